// @module-tag long
import { join } from 'node:path';
import sharp from 'sharp';
import { beforeAll, describe, expect, it } from 'vitest';
import { colourText, mix, parseColour, WHITE } from '../../src/engine/base/colour.ts';
import { diagnosticsOf, edit, memoryDeck, scrollwork } from '../support/deck.ts';
import { namesIn, readBytes } from '../support/host.ts';
import { readPdf } from '../support/pdf.ts';
import { faultsOf, hasGhostscript, objectsOf } from './pdf-x.ts';
import { separationsOf } from './separations.ts';
import { picture } from './support.ts';

const RED = "spot('PANTONE 186 C', 0 100 81 4)";
const TEMPLATE = 'templates/cards/default.svg.hbs';
const svg = (inside) => `<svg xmlns="http://www.w3.org/2000/svg">\n${inside}</svg>`;
const deckOf = (inside, settings = '', files = {}) =>
  memoryDeck({
    'cards.yaml': `${settings}\ncards:\n  - name: HH\n    ink: spot("PANTONE 186 C", 0 100 81 4)\n`,
    [TEMPLATE]: svg(inside),
    ...files,
  });
const square = (x, y, rest) => `<rect x="${x}" y="${y}" width="8" height="8" ${rest}/>`;
const tiled = (inside) =>
  `<pattern id="p" width="8" height="8" patternUnits="userSpaceOnUse">${inside}</pattern><rect x="8" y="8" width="24" height="24" fill="url(#p)"/>`;
const png = (inside) =>
  sharp(Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="99" height="99">${inside}</svg>`))
    .png()
    .toBuffer();

async function exported(deck, target, ...flags) {
  const { status, stderr } = await scrollwork('export', target, deck, ...flags);
  expect(status, stderr).toBe(0);
  return (name = 'cards.pdf') => readBytes(join(deck, 'output/en', target, name));
}

const found = async (deck, target = 'press') =>
  (await diagnosticsOf(deck, '--target', target)).map(({ code, line }) => `${code} ${line}`);

describe('spot()', () => {
  it.each([
    'spot("PANTONE 186 C", 0 100 81 4)',
    'Spot( PANTONE  186 C , 0, 100%, 81, 4 )',
    'spot(“PANTONE 186 C”,0 100 81 4)',
  ])('reads %s', (text) => {
    expect(colourText(parseColour(text))).toBe(RED);
  });

  it.each([
    'spot(Red)',
    'spot(Red, 0 100 81)',
    'spot(All, 0 0 0 9)',
    'spot(, 0 0 0 9)',
    'spot(Red, 0 0 0 9, 120%)',
    'spot(Red, 0 0 0 9 40)',
  ])('refuses %s', (text) => {
    expect(parseColour(text)).toBeUndefined();
  });

  it('keeps its ink in a tint, and not in another mix', () => {
    const tint = colourText(mix(WHITE, parseColour(RED), 0.4));
    expect(parseColour(tint).spot).toMatchObject({ name: 'PANTONE 186 C', tint: 0.4 });
    expect(mix(parseColour(RED), parseColour('blue'), 0.5).spot).toBeUndefined();
  });

  it('says which quotes to use in an attribute', async () => {
    const [{ line, hint }] = await diagnosticsOf(deckOf(square(5, 5, 'fill="spot("Red", 0 100 81 4)"')));
    expect([line, hint]).toEqual([2, expect.stringContaining('single quotes')]);
  });
});

describe('a card with inks and finishes', () => {
  let deck;
  let press;
  beforeAll(async () => {
    const inside = `
      <linearGradient id="two"><stop offset="0.2" stop-color="{{ink}}"/><stop offset="0.5" stop-color="spot(Grün #2, 80 0 99 0)"/>
        <stop offset="0.6" stop-color="spot(Grün #2, 80 0 99 0)"/><stop offset="0.8" stop-color="cmyk(0 0 60 0)"/></linearGradient>
      <mask id="half">${square(41, 41, 'fill="white"')}</mask>
      <g opacity="0.4">${square(5, 29, 'plate="White"')}${square(17, 29, 'fill="none"')}</g>
      <rect x="-4" y="-4" width="72" height="97" fill="cmyk(30 0 0 0)"/>
      ${square(5, 5, 'fill="{{ink}}"')}${square(17, 5, `fill="{{mix ink 'white' 0.6}}"`)}
      ${square(29, 5, 'fill="cmyk(0 100 0 0)" overprint="true"')}${square(41, 5, 'fill="{{ink}}" overprint="true"')}
      ${square(5, 17, 'fill="#ffcc00" plate="Foil"')}${square(9, 17, 'fill="cmyk(0 50 0 0)"')}
      ${square(29, 17, 'plate="Shine"')}${square(33, 17, 'fill="cmyk(0 50 0 0)"')}
      <image href="cut-out.png" x="5" y="41" width="8" height="8" plate="Foil"/>
      <image href="mask.png" x="17" y="41" width="8" height="8" plate="Shine"/>
      ${square(45, 41, 'plate="Shine" mask="url(#half)"')}
      <rect x="5" y="53" width="50" height="5" fill="url(#two)"/>
      <textbox x="5" y="62" width="50" height="20" font-size="40pt" fill="gold" plate="Foil">{{name}}</textbox>`;
    deck = deckOf(inside, 'plates: { Shine: varnish }', {
      'cut-out.png': await png('<rect width="50" height="99" fill="orange"/>'),
      'mask.png': await png('<rect width="99" height="99" fill="white"/><rect width="99" height="50"/>'),
    });
    press = (await exported(deck, 'press'))();
  });

  it.skipIf(!hasGhostscript)('puts each on its own plate', async () => {
    const { at, plates } = await separationsOf(press);
    expect(Object.keys(plates).sort()).toEqual([
      'Black',
      'Cyan',
      'Foil',
      'Grün #2',
      'Magenta',
      'PANTONE 186 C',
      'Shine',
      'White',
      'Yellow',
    ]);
    expect([at(9, 9), at(21, 9)]).toEqual([{ 'PANTONE 186 C': 100 }, { 'PANTONE 186 C': 40 }]);
    expect([at(33, 9), at(45, 9)]).toEqual([
      { Cyan: 30, Magenta: 100 },
      { Cyan: 30, 'PANTONE 186 C': 100 },
    ]);
    expect([at(7, 21), at(11, 21)]).toEqual([{ Cyan: 30, Foil: 100 }, { Magenta: 50 }]);
    expect([at(31, 21), at(35, 21)]).toEqual([
      { Cyan: 30, Shine: 100 },
      { Magenta: 50, Shine: 100 },
    ]);
    expect(at(9, 33)).toEqual({ Cyan: 30, White: 40 });
    expect([at(7, 45), at(11, 45)]).toEqual([{ Cyan: 30, Foil: 100 }, { Cyan: 30 }]);
    expect([at(21, 43), at(21, 47)]).toEqual([{ Cyan: 30, Shine: 100 }, { Cyan: 30 }]);
    expect([at(47, 45), at(51, 45)]).toEqual([{ Cyan: 30, Shine: 100 }, { Cyan: 30 }]);
    expect([at(7, 55), at(32.5, 55), at(53, 55)]).toEqual([
      { 'PANTONE 186 C': 100 },
      { 'Grün #2': 100 },
      { Yellow: 60 },
    ]);
  });

  it('is PDF/X-4, with its foil as text', async () => {
    expect(faultsOf(press, 'PDF/X-4')).toEqual([]);
    expect((await readPdf(press)).pages[0].text).toBe('HH');
  });

  it('gives DriveThruCards process inks alone, and says so', async () => {
    const bytes = (await exported(deck, 'drivethru'))();
    expect(faultsOf(bytes, 'PDF/X-1a:2003')).toEqual([]);
    expect(objectsOf(bytes).having(/Separation|DeviceN|\/OP /)).toEqual([]);
    expect((await diagnosticsOf(deck, '--target', 'drivethru')).map(({ message }) => message)).toEqual(
      expect.arrayContaining([
        'DriveThruCards has no plates, so "Shine" is left out',
        'DriveThruCards has no plates, so "Foil" prints in the colours that it is drawn in',
        'DriveThruCards has no spot inks, so "PANTONE 186 C" prints as its stand-in',
      ]),
    );
  });

  it('shows foil in a picture, leaves varnish out, and multiplies overprint', async () => {
    await exported(deck, 'png', '--dpi', '127');
    const folder = join(deck, 'output/en/png');
    const { at } = await picture(
      join(
        folder,
        namesIn(folder, { recursive: true }).find((name) => name.endsWith('.png')),
      ),
    );
    const colourAt = (x, y) => at(5 * x, 5 * y).slice(0, 6);
    expect(colourAt(7, 21)).toBe('ffcc00');
    expect(colourAt(31, 21)).toBe(colourAt(25, 21));
    expect(Number.parseInt(colourAt(33, 9).slice(0, 2), 16)).toBeLessThan(0xc0);
  });

  it('names its plates in the proof', async () => {
    await scrollwork('proof', deck, '--compact');
    const folder = join(deck, 'output/en');
    const { pages } = await readPdf(
      readBytes(
        join(
          folder,
          namesIn(folder).find((name) => name.startsWith('proof')),
        ),
      ),
    );
    expect(pages.map(({ text }) => text.replace(/\s+/g, ' ')).join()).toContain(
      'Plates on the face: PANTONE 186 C, Grün #2, White (hatched blue), Foil, Shine (hatched pink)',
    );
  });
});

it.skipIf(!hasGhostscript)('keeps a shadow off a plate, and prints that of a foil', async () => {
  const shadow = 'filter="drop-shadow(4 4 0.1 black)"';
  const deck = deckOf(square(5, 5, `plate="Foil" ${shadow}`) + square(25, 5, `plate="Varnish" ${shadow}`));
  const { at } = await separationsOf((await exported(deck, 'press'))());
  expect([at(7, 7), at(15, 15), at(27, 7), at(35, 15)]).toEqual([{ Foil: 100 }, { Black: 100 }, { Varnish: 100 }, {}]);
});

it.skipIf(!hasGhostscript)('blends inside a pattern as it does outside one', async () => {
  const blend = (y) => square(0, y, 'fill="red"') + square(0, y, 'fill="white" style="mix-blend-mode: difference"');
  const { at } = await separationsOf((await exported(deckOf(tiled(blend(0)) + blend(40)), 'press'))());
  expect(at(4, 44).Black).toBeUndefined();
  expect(at(20, 20)).toEqual(at(4, 44));
});

it.each([
  ['<text x="9" y="9" font-size="4">A</text>', '1/0'],
  [square(9, 9, 'fill="cmyk(0 0 0 50)"') + square(9, 19, `fill="${RED}"`), '1+1/0'],
  [square(9, 9, 'fill="black"'), '4/0'],
])('specifies the inks of %s as %s', async (inside, inks) => {
  const read = await exported(deckOf(inside), 'press', '--spec');
  expect(new TextDecoder().decode(read('quote/specification.txt'))).toContain(`inks ${inks}`);
});

it('puts a word of a text on a plate', async () => {
  const deck = deckOf('<textbox x="9" y="9" width="40" height="9">One <b plate="Foil">two</b></textbox>');
  const { operators } = objectsOf((await exported(deck, 'press'))());
  expect(operators.match(/ k$| scn$/gm)).toEqual([' k', ' scn']);
});

it("gives a rulebook's picture of a card none of the card's plates", async () => {
  const inside = square(5, 5, 'plate="Foil"') + square(5, 20, 'plate="Varnish"') + square(5, 35, 'fill="{{ink}}"');
  const read = await exported(deckOf(inside, '', { 'rulebook.md': '# Rules\n\n{{card "hh"}}\n' }), 'press');
  expect(objectsOf(read()).having(/Separation/)).toHaveLength(3);
  expect(objectsOf(read('rulebook.pdf')).having(/Separation/)).toEqual([]);
});

it.each([
  [RED, []],
  ["spot('PANTONE 109 C', 0 9 100 0)", ['lost-plate 3']],
])('says whether the built-in design loses %s', async (ink, findings) => {
  expect(await found(memoryDeck({ 'cards.yaml': `cards:\n  - name: One\n    colour: ${ink}\n` }))).toEqual(findings);
});

it('prints a piece of the built-in design in its spot ink', async () => {
  const deck = memoryDeck({ 'cards.yaml': `cards:\n  - name: One\n    colour: ${RED}\n` });
  expect(objectsOf((await exported(deck, 'press'))()).file).toContain('/Separation /PANTONE#20186#20C');
});

it.each([
  ['a varnish moves', 'x="5"', 'x="6"'],
  ['a plate is renamed', 'Varnish', 'Gloss'],
  ['an ink is renamed', '186 C', '187 C'],
  ['overprint is taken off', 'overprint="true"', ''],
])('reopens a sign-off when %s', async (_, from, to) => {
  const deck = deckOf(square(5, 5, 'plate="Varnish"') + square(20, 5, `fill="${RED}" overprint="true"`));
  await scrollwork('approve', deck);
  expect(await diagnosticsOf(deck, '--approved')).toEqual([]);
  edit(deck, TEMPLATE, from, to);
  expect(await diagnosticsOf(deck, '--approved')).toMatchObject([{ code: 'not-approved' }]);
});

describe('preflight', () => {
  const text = (rest) => `<textbox x="9" y="9" width="30" height="9" ${rest}>{{name}}</textbox>`;
  it.each([
    ['ink-clash 3', `${square(5, 5, `fill="${RED}"`)}\n${square(5, 5, 'fill="spot(Pantone 186c, 0 100 81 4)"')}`],
    ['ink-clash 3', `${square(5, 5, `fill="${RED}"`)}\n${square(5, 5, 'fill="spot(PANTONE 186 C, 0 90 81 4)"')}`],
    ['ink-clash 3', `${square(5, 5, 'plate="Foil"')}\n${square(5, 5, 'plate="foil"')}`],
    ['white-overprint 3', `<g overprint="true">\n${text('fill="white"')}</g>`],
    ['faint-plate 3', `<g opacity="0.5">\n${square(5, 5, 'plate="Foil"')}</g>`],
    ['faint-plate 3', `<g style="mix-blend-mode: screen">\n${square(5, 5, 'plate="Foil"')}</g>`],
    ['tiny-type 2', text('font-size="6pt" plate="Foil"')],
    ['hairline 2', '<path d="M9 9H30" stroke="red" stroke-width="0.15" plate="Spot UV"/>'],
    ['lost-plate 2', square(9, 9, `fill="${RED}" filter="blur(1)"`)],
    ['lost-plate 2', square(9, 9, `fill="${RED}" filter="brightness(80%)"`)],
    ['lost-plate 2', square(9, 9, `fill="${RED}" tint="blue 30%"`)],
    ['lost-plate 2', square(9, 9, `fill="blue" tint="${RED} 30%"`)],
    ['', square(9, 9, `fill="${RED}" tint="blue"`) + square(9, 9, `fill="blue" tint="${RED}" filter="opacity(50%)"`)],
    ['lost-plate 3', tiled(`\n${square(0, 0, 'plate="Foil"')}`)],
    ['', tiled(square(0, 0, `fill="${RED}"`))],
    ['lost-plate 2', square(9, 9, 'fill="{{mix ink \'black\' 0.3}}"')],
    ['', square(9, 9, 'fill="{{mix ink \'white\' 0.3}}"')],
    ['bad-attribute 2', square(9, 9, 'plate="Black"')],
    ['', square(5, 5, 'fill="cmyk(99 99 99 99)" plate="Foil"') + square(5, 5, 'fill="spot(Ink, 99 99 99 99)"')],
    ['', text('font-size="7pt" fill="white" plate="Foil"') + square(5, 5, 'opacity="0.5" plate="White"')],
  ])('finds "%s" in %s', async (finding, inside) => {
    expect((await found(deckOf(inside))).join()).toBe(finding);
  });
});

describe.skipIf(!hasGhostscript)('--die', () => {
  const ground = svg('<rect x="-4" y="-4" width="99" height="99" fill="cmyk(30 0 0 0)"/>');
  const files = { [TEMPLATE]: ground, 'templates/backs/default.svg.hbs': ground };

  it('follows round corners, over the art and in a file of its own', async () => {
    const read = await exported(deckOf('', 'size: 30x30mm\ncorner: 6mm', files), 'press', '--die');
    const { at } = await separationsOf(read(), 1, 400);
    const corner = 6 - 6 * Math.SQRT1_2;
    expect([at(15, 0), at(corner, corner), at(0, 0)]).toEqual([
      { Cyan: 30, Dieline: 100 },
      { Cyan: 30, Dieline: 100 },
      { Cyan: 30 },
    ]);
    expect((await separationsOf(read('outlines/cards.pdf'), 1, 400)).at(15, 0)).toEqual({ Dieline: 100 });
    expect(faultsOf(read(), 'PDF/X-4')).toEqual([]);
  });

  it("takes the deck's name for it, and is mirrored on the back with its scores", async () => {
    const shape = `<svg xmlns="http://www.w3.org/2000/svg" width="30mm" height="30mm" viewBox="0 0 30 30" fill="none" stroke="black">
      <path d="M0 0H10V10H30V30H0Z"/><path d="M0 10H10" stroke-dasharray="1 1"/></svg>`;
    const deck = deckOf('', 'shape: tab.svg\nplates: { CutContour: die }', { ...files, 'tab.svg': shape });
    const bytes = (await exported(deck, 'press', '--die'))();
    const cuts = async (page, ...spots) => {
      const { at } = await separationsOf(bytes, page, 400);
      return spots.map((spot) => at(...spot).CutContour ?? 0);
    };
    expect(await cuts(1, [5, 0], [25, 0], [1, 10], [2.5, 10])).toEqual([100, 0, 100, 0]);
    expect(await cuts(2, [25, 0], [5, 0], [29, 10], [27.5, 10])).toEqual([100, 0, 100, 0]);
  });
});
