import { join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { cardFingerprints } from '../../src/engine/checks/sign-off/fingerprint.ts';
import { objectsOf } from '../export/pdf-x.ts';
import { diagnosticsOf, memoryDeck, scrollwork } from '../support/deck.ts';
import { namesIn, readBytes } from '../support/host.ts';
import { readPdf, renderPdfPage } from '../support/pdf.ts';
import { attemptToDraw, draw, FACE, fault, faultOf, leavesOf, svg } from './support.ts';

const SIDE = 30;
const square = (more, fill = 'red') => `<rect x="10" y="10" width="10" height="10" fill="${fill}" ${more}/>`;
const WIDE = `filterUnits="userSpaceOnUse" x="0" y="0" width="${SIDE}" height="${SIDE}"`;
const through = (steps) =>
  `<filter id="f" ${WIDE} color-interpolation-filters="sRGB">${steps}</filter>${square('filter="url(#f)"')}`;

const deckOf = (body, cards: object[] = [{ name: 'Knight' }], files = {}) =>
  memoryDeck({
    'cards.yaml': JSON.stringify({ size: `${SIDE}x${SIDE}mm`, cards }),
    [FACE]: svg(body, `viewBox="0 0 ${SIDE} ${SIDE}"`),
    ...files,
  });

async function written(deck, ending, ...command) {
  const out = join(deck, 'out');
  await scrollwork(...command, deck, '--out', out);
  const name = namesIn(out, { recursive: true }).find((each) => ending.test(each));
  return readBytes(join(out, name));
}

const pdfOf = (deck, ...flags) => written(deck, /cards.*\.pdf$/, 'build', '--backs', 'none', ...flags);

/** Gives the colour at a point of the first card's PNG, on white. */
async function painted(deck) {
  const png = await written(deck, /001.*\.png$/, 'export', 'png', '--dpi', '127');
  const { data, info } = await sharp(png).flatten({ background: 'white' }).raw().toBuffer({ resolveWithObject: true });
  return (x, y) => [...data.subarray(3 * (5 * y * info.width + 5 * x)).subarray(0, 3)];
}

const near = (...levels) => levels.map((level) => expect.closeTo(level, -1));
const kindsIn = ({ face }) => leavesOf(face).map(({ kind, fill }) => (kind === 'shape' && !fill ? 'unpainted' : kind));

const HARD = '<feColorMatrix in="SourceAlpha" values="0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 127 0" result="hard"/>';
const MOVED = '<feOffset dx="4" dy="4"/><feGaussianBlur stdDeviation="0.3"/>';
const BLUE = '<feColorMatrix values="0 0 0 0 0 0 0 0 0 0 0 0 0 0 1 0 0 0 1 0"/>';

describe('a shadow', () => {
  test.each([
    ['drop-shadow()', square('style="filter: drop-shadow(4 4 0.3 {{colour}})"')],
    ['<feDropShadow>', through('<feDropShadow dx="4" dy="4" stdDeviation="0.3mm" flood-color="{{colour}}"/>')],
    [
      "Figma's steps",
      through(`<feFlood flood-opacity="0" result="fix"/>${HARD}${MOVED}<feComposite in2="hard" operator="out"/>${BLUE}
        <feBlend in2="fix" result="shadow"/><feBlend in="SourceGraphic" in2="shadow"/>`),
    ],
    [
      "Inkscape's steps",
      through(`<feFlood flood-color="blue"/><feComposite in2="SourceGraphic" operator="in"/>${MOVED}
        <feComposite in="SourceGraphic" operator="over"/>`),
    ],
  ])('from %s is a picture under a shape that stays vector', async (_, body) => {
    expect(kindsIn(await draw(body, { card: { colour: 'blue' } }))).toEqual(['picture', 'shape']);
    const at = await painted(deckOf(body, [{ name: 'Knight', colour: 'blue' }]));
    expect([at(17, 17), at(22, 22), at(22, 11)]).toEqual([near(255, 0, 0), near(0, 0, 255), near(255, 255, 255)]);
  });

  test('inside a shape is a picture over it', async () => {
    const body = through(`<feFlood flood-color="blue"/><feComposite in2="SourceGraphic" operator="out"/>${MOVED}
      <feComposite in2="SourceGraphic" operator="atop"/>`);
    expect(kindsIn(await draw(body))).toEqual(['shape', 'picture']);
    const at = await painted(deckOf(body));
    expect([at(17, 17), at(12, 12), at(8, 8)]).toEqual([near(255, 0, 0), near(0, 0, 255), near(255, 255, 255)]);
  });

  test('that many cards have is stored once, shows in pdf.js, and is left out in low ink', async () => {
    const cards = ['A', 'B', 'C'].map((name) => ({ name }));
    const deck = deckOf(`${square('filter="drop-shadow(4 4 1 blue)"')}<textbox>{{name}}</textbox>`, cards);
    const pdf = await pdfOf(deck);
    const pictures = (bytes) => bytes.toString('latin1').match(/\/SMask \d/g) ?? [];
    expect(pictures(pdf)).toHaveLength(1);
    const { pixels: data } = await renderPdfPage(pdf, 1, 30);
    expect(data.some((red, at) => at % 4 === 0 && red < 60 && data[at + 2] > 240)).toBe(true);
    expect(pictures(await pdfOf(deckOf(square('filter="drop-shadow(4 4 1 blue)"')), '--low-ink'))).toHaveLength(0);
  });

  test('takes no room in a row', async () => {
    const row = (more) => draw(`<row><circle r="2" ${more}/><circle r="2"/></row>`);
    expect((await row('filter="drop-shadow(3 3 1)"')).boxes).toEqual((await row('')).boxes);
  });

  test.each([
    ['press', 'black', 'white', true],
    ['drivethru', 'cmyk(0 0 0 100)', 'white', true],
    ['press', 'black', 'navy', false],
  ])('for %s, in %s on %s, is black ink alone: %s', async (target, colour, ground, isBlackAlone) => {
    const body = `<rect x="-4" y="-4" width="99" height="99" fill="${ground}"/>
      ${square(`filter="drop-shadow(1 1 1 ${colour})"`, 'white')}`;
    const deck = memoryDeck({ 'cards.yaml': 'cards: [{ name: A }]', [FACE]: svg(body) });
    const [{ stream }] = objectsOf(await written(deck, /cards\.pdf$/, 'export', target)).having(/Image.*CMYK/s);
    const hasInk = (ink) => stream.some((level, at) => at % 4 === ink && level > 50);
    expect([0, 3].map(hasInk)).toEqual([!isBlackAlone, true]);
  });

  test('is no fault at the edge of a card, or for having few pixels', async () => {
    const body = '<rect x="6" y="6" width="18" height="18" filter="drop-shadow(0 5 3 black)"/>';
    const { diagnostics } = JSON.parse((await scrollwork('export', 'press', deckOf(body), '--json')).stdout);
    expect(diagnostics).toEqual([]);
  });
});

test('blurred text is a picture, and can still be found', async () => {
  const deck = deckOf('<textbox x="5" y="5" filter="blur(0.4)">{{name}}</textbox>');
  const pdf = await pdfOf(deck);
  expect(pdf.toString('latin1')).toContain('/SMask');
  expect(JSON.stringify((await readPdf(pdf)).pages)).toContain('Knight');
});

test('a displacement follows the colours of a translucent map', async () => {
  const map = '<feFlood flood-color="rgb(255 128 0)" flood-opacity="0.5"/>';
  const move = '<feDisplacementMap in="SourceGraphic" scale="10" xChannelSelector="R" yChannelSelector="G"/>';
  const at = await painted(deckOf(through(map + move)));
  expect([at(6, 11), at(16, 15)]).toEqual([near(255, 0, 0), near(255, 255, 255)]);
});

test("CSS's changes of colour leave shapes vector", async () => {
  const fillWith = async (filter) => (await draw(square(`filter="${filter}"`))).shapes[0].fill.rgb;
  expect(await fillWith('grayscale(1)')).toEqual([54, 54, 54]);
  expect(await fillWith('invert() brightness(50%)')).toEqual([0, 128, 128]);
  expect(await fillWith('hue-rotate(0.5turn)')).toEqual([0, 109, 109]);
});

describe('a tint', () => {
  /** Three upright bands of 10 mm, and a clear one. */
  const bands = (...levels) =>
    sharp(Buffer.from([...levels.flatMap((level) => [level, level, level, 255]), 0, 0, 0, 0]), {
      raw: { width: 4, height: 1, channels: 4 },
    })
      .resize(320, 320, { fit: 'fill', kernel: 'nearest' })
      .png()
      .toBuffer();
  const tintedBands = async (more, ...levels) => {
    const body = `<rect width="30" height="30" fill="lime"/><image href="a.png" width="28" height="28" ${more}/>`;
    const at = await painted(deckOf(body, [{ name: 'A', colour: '#c80000' }], { 'a.png': await bands(...levels) }));
    return [3, 10, 17, 24].map((x) => at(x, 10));
  };

  test('colours the greys of a picture, and keeps its black, white and transparency', async () => {
    // The shadow's picture is made from the tinted one.
    expect(await tintedBands('tint="{{colour}}" filter="drop-shadow(0 1)"', 0, 128, 255)).toEqual([
      near(0, 0, 0),
      near(200, 0, 0),
      near(255, 255, 255),
      near(0, 255, 0),
    ]);
  });

  test('is taken by a picture of one colour, as strongly as it says', async () => {
    expect((await tintedBands('tint="{{colour}} 50%"', 0, 0, 0))[1]).toEqual(near(100, 0, 0));
  });

  test('from an empty cell is none', async () => {
    const others = [{ name: 'Other', colour: 'blue' }];
    expect((await draw(square('tint="{{colour}} 50%"'), { others })).shapes[0].fill.rgb).toEqual([255, 0, 0]);
  });
});

test('a sign-off follows what a filter is and what it is on, but not how they are written', async () => {
  const faceOf = async (body) => {
    const { edition } = await draw(body);
    return (await cardFingerprints(edition, edition.game.cards[0])).face;
  };
  const blurred = await faceOf(square('filter="blur(1)"'));
  // Users' approvals hold this.
  expect(blurred).toBe('f3ce70174d7efe5b');
  expect(await faceOf(`<g style="filter: blur(1mm)"><g>${square('')}</g></g>`)).toBe(blurred);
  expect(await faceOf(square('filter="blur(1.1)"'))).not.toBe(blurred);
  expect(await faceOf(square('filter="blur(1)"', 'blue'))).not.toBe(blurred);
});

describe('what is wrong is reported', () => {
  test.each([
    [square('filter="dropshadow(1 1)"'), 'bad-attribute', 'drop-shadow'],
    [square('filter="drop-shadow(1 1 blak)"'), 'bad-attribute', 'drop-shadow(0.4'],
    [square('filter="url(#gone)"'), 'bad-attribute', 'id="gone"'],
    [square('tint="redd"'), 'bad-attribute', 'a colour'],
    [square('filter="drop-shadow(1 1 spot(Gold, 0 20 90 10))"'), 'lost-plate', 'cmyk'],
    ['<text><tspan filter="blur(1)">a</tspan></text>', 'unsupported-svg', 'whole text'],
    [through(''), 'bad-filter', '<feDropShadow>'],
    [through('<feGaussianBlur stdDeviation="wide"/>'), 'bad-filter', 'lengths'],
    [through('<feOffset/><feGausianBlur/>'), 'bad-filter', 'feGaussianBlur'],
    [through('<feOffset in="SourceGrafic"/>'), 'bad-filter', 'SourceGraphic'],
    [through('<feColorMatrix values="1 0 0"/>'), 'bad-filter', '20'],
    [through('<feBlend in2="BackgroundImage"/>'), 'bad-filter', 'mix-blend-mode'],
  ])('%s', async (body, code, hint) => {
    expect(await faultOf(body)).toMatchObject(fault(code, 2, hint));
  });

  test.each(['../secret.png', 'file:///secret.png'])('an <feImage> cannot show %s', async (href) => {
    expect(await faultOf(through(`<feImage href="${href}"/>`))).toMatchObject({ code: 'outside-root' });
  });

  test('an <feImage> of the element that it filters ends', async () => {
    const { problems } = await attemptToDraw(`<g id="a">${through('<feImage href="#a"/>')}</g>`);
    expect(problems()).toMatchObject([{ code: 'bad-filter' }]);
  });

  test('shadows within shadows, without end', async () => {
    const body = `${'<g filter="drop-shadow(1 1 1)">'.repeat(20)}${square('')}${'</g>'.repeat(20)}`;
    expect(await faultOf(body)).toMatchObject(fault('over-limit', 2, 'take some'));
  });

  test('a blurred picture inside a filter', async () => {
    const create = { width: 9, height: 9, channels: 3, background: 'red' } as const;
    const files = { 'a.png': await sharp({ create }).png().toBuffer() };
    const body = '<filter id="f"><feColorMatrix/></filter><image href="a.png" width="20" filter="url(#f)"/>';
    expect(await diagnosticsOf(deckOf(body, undefined, files))).toMatchObject([{ code: 'low-resolution' }]);
  });
});
