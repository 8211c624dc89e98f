import { describe, expect, test } from 'vitest';
import { memoryDeck } from '../support/deck.ts';
import { containing, FACE, findingsIn, findingsOf, NEEDS, preflightDeck } from './support.ts';

const BLOCK = { 'templates/icons/block.svg': '<svg viewBox="0 0 10 10"><rect width="10" height="10"/></svg>' };
const cards = (...lines) => ({ 'cards.yaml': `cards:\n${lines.map((line) => `  - ${line}\n`).join('')}` });
const THREE = cards('{ name: Axe }', '{ name: Wide wooden shield }', '{ name: Jar of very old pickles }');
const ALL_THREE = ['axe', 'wide-wooden-shield', 'jar-of-very-old-pickles'];

describe('the card size', () => {
  const sizeFindings = (size, sizes) =>
    preflightDeck(memoryDeck({ 'cards.yaml': `title: A\nsize: ${size}\ncards: [{ name: Axe }]` }), {
      who: 'Acme',
      sizes,
    });

  test('is refused at its line, with those that are made', async () => {
    expect(await sizeFindings('euro-poker', ['poker', 'tarot'])).toMatchObject([
      {
        code: 'unsupported-size',
        severity: 'error',
        place: { line: 2, column: 7 },
        message: 'Acme does not make cards of 63 × 88 mm',
        hint: 'set "size:" to poker (63.5 × 88.9 mm) or tarot (69.85 × 120.65 mm); the nearest is poker',
      },
    ]);
  });

  test('goes by its lengths, and is free where no sizes are listed', async () => {
    expect(await sizeFindings('2.5x3.5in', ['tarot', 'poker'])).toEqual([]);
    expect(await sizeFindings('50x50mm', undefined)).toEqual([]);
  });
});

describe('the safe zone', () => {
  test.each([
    ['x="3.1" y="20"', 'x="3.18" y="20"', '3.1 mm from the left edge'],
    ['x="20" y="-1"', 'x="20" y="3.18"', '1 mm past the top edge'],
    ['x="50.4" y="76"', 'x="50.32" y="75.72"', '3.1 mm from the right edge and 2.9 mm from the bottom edge'],
  ])('an icon at %s is outside it', async (bad, good, where) => {
    expect(await findingsOf(`  <icon name="block" size="10" ${bad}/>`, BLOCK)).toMatchObject([
      { code: 'outside-safe-zone', file: FACE, at: [2, 3], hint: containing(`"block" is ${where};`), cards: ['axe'] },
    ]);
    expect(await findingsOf(`<icon name="block" size="10" ${good}/>`, BLOCK)).toEqual([]);
  });

  test('one text box is one finding, whatever each card says', async () => {
    expect(await findingsOf('<textbox x="1" y="20" width="50">{{name}}</textbox>', THREE)).toMatchObject([
      { code: 'outside-safe-zone', at: [2, 1], hint: containing('"Axe" is 0.95 mm from the left'), cards: ALL_THREE },
    ]);
  });

  test('only ink counts, so a box may span the card until its text does', async () => {
    const box = '<textbox y="20" width="63.5" align="center" font-size="7">{{name}}</textbox>';
    const found = await findingsOf(box, cards('{ name: Axe }', '{ name: MMMMMMMMMM }'));
    expect(found).toMatchObject([{ code: 'outside-safe-zone', cards: ['mmmmmmmmmm'] }]);
  });

  test.each([
    ['decoration', '<g role="art"><icon name="block" x="2" y="20" size="9"/><text x="1" y="40">Hi</text></g>'],
    ['a turned disc, whose box is not', '<icon name="disc" x="4" y="20" size="20" transform="rotate(45 14 30)"/>'],
    [
      'what a round clip leaves',
      '<clipPath id="c"><circle cx="20" cy="40" r="19"/></clipPath><icon name="block" x="1" y="17" size="12" clip-path="url(#c)"/>',
    ],
  ])('is kept by %s', async (_what, markup) => {
    const disc = { 'templates/icons/disc.svg': '<svg viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>' };
    expect(await findingsOf(markup, { ...BLOCK, ...disc })).toEqual([]);
  });

  test('follows transforms and clips', async () => {
    const markup = `<clipPath id="c"><rect x="1" y="12" width="9" height="2"/></clipPath>
<g transform="scale(2)" clip-path="url(#c)"><icon name="block" y="10" size="12"/></g>`;
    expect(await findingsOf(markup, BLOCK)).toMatchObject([{ at: [3, 45], hint: containing('2 mm from the left') }]);
  });

  test('can be waived', async () => {
    const deck = cards('{ name: Axe, allow: { outside-safe-zone: it is meant to be cut } }');
    expect(await findingsOf('<text x="1" y="20">Hi</text>', deck)).toEqual([]);
  });
});

describe('tiny type', () => {
  const text = (attributes) => `<text x="20" y="20" ${attributes}>Small</text>`;

  test('is blamed on the size, wherever that is given', async () => {
    expect(await findingsOf(`<g font-size="4.9pt">\n${text('')}${text('')}</g>`)).toMatchObject([
      { code: 'tiny-type', at: [2, 4], message: 'this text prints at 4.9 pt, and Acme needs 5 pt' },
    ]);
    expect(await findingsOf(text('font-size="{{small}}"'), cards('{ name: Axe, small: 4pt }'))).toMatchObject([
      { code: 'tiny-type', file: 'cards.yaml', marked: '4pt' },
    ]);
  });

  test('is measured as it prints', async () => {
    expect(await findingsOf(text('font-size="9pt" transform="scale(0.5)"'))).toMatchObject([
      { message: containing('4.5 pt') },
    ]);
    for (const fine of ['"5pt"', '"3pt" transform="scale(2)"', '"5pt" transform="scale(0.6 1)"', '"2pt" role="art"'])
      expect(await findingsOf(text(`font-size=${fine}`))).toEqual([]);
  });

  test('that has shrunk is blamed once on min-size, for the cards that shrank too far', async () => {
    const box = '<textbox x="9" y="9" width="12" max-lines="1" font-size="9pt" min-size="2pt">{{name}}</textbox>';
    expect(await findingsOf(box, THREE)).toMatchObject([
      { code: 'tiny-type', marked: 'min-size="2pt"', cards: ['wide-wooden-shield', 'jar-of-very-old-pickles'] },
    ]);
  });
});

describe('hairlines', () => {
  test.each([
    ['<path d="M9 9H40" stroke="red" stroke-width="0.24pt"/>', 'stroke-width="0.24pt"', 0.24],
    [
      '<g stroke-width="0.4pt"><path d="M9 20H40" stroke="red" transform="scale(1 0.5)"/></g>',
      'stroke-width="0.4pt"',
      0.2,
    ],
    ['<rect x="9" y="9" width="30" height="0.2pt"/>', '<rect', 0.2],
    ['<row x="9" y="9" width="0.1pt" height="30" background="red"/>', '<row', 0.1],
    ['<row x="9" y="9" width="9" height="9" border="red" border-width="0.1pt"/>', 'border-width="0.1pt"', 0.1],
  ])('%s is one', async (markup, marked, points) => {
    expect(await findingsOf(markup)).toMatchObject([
      { code: 'hairline', marked, message: `this line prints ${points} pt thick, and Acme needs 0.25 pt` },
    ]);
  });

  test.each([
    '<path d="M9 9H40" stroke="red" stroke-width="0.25pt"/>',
    '<path d="M20 9H40" stroke="red" stroke-width="0.25pt" transform="scale(0.5 1)"/>',
    '<rect x="9" y="9" width="30" height="0.25pt"/>',
    '<rect x="9" y="9" width="9" height="9" fill="red" stroke="red" stroke-width="0.01"/>',
    '<path d="M9 9H40" stroke="red" stroke-width="0.01" role="art"/>',
    '<icon name="fine" x="9" y="9" size="5"/>',
  ])('%s is none', async (markup) => {
    const fine = '<svg viewBox="0 0 9 9"><path d="M1 1H8" stroke="red" stroke-width="0.01"/></svg>';
    expect(await findingsOf(markup, { 'templates/icons/fine.svg': fine })).toEqual([]);
  });
});

describe('ink', () => {
  const SQUARE = 'x="9" y="9" width="9" height="9"';
  const USES = [
    ['fill', (paint) => `<g ${paint} role="art"><rect ${SQUARE}/><rect ${SQUARE}/></g>`],
    ['stroke', (paint) => `<rect ${SQUARE} ${paint}/>`],
    ['fill', (paint) => `<text x="9" y="9" ${paint}>Dark</text>`],
    ['fill', (paint) => `<icon name="crown" x="9" y="9" size="9" ${paint}/>`],
    [
      'stop-color',
      (paint) =>
        `<linearGradient id="g"><stop/><stop offset="1" ${paint}/></linearGradient><rect ${SQUARE} fill="url(#g)"/>`,
    ],
  ];

  test.each(USES)('over the limit is found in a %s (%#)', async (name, use) => {
    const marked = `${name}="cmyk(61 40 40 100)"`;
    expect(await findingsOf(use(marked))).toMatchObject([
      { code: 'too-much-ink', marked, message: 'cmyk(61 40 40 100) is 241% ink, and Acme takes at most 240%' },
    ]);
    expect(await findingsOf(use(`${name}="cmyk(60 40 40 100)"`))).toEqual([]);
  });

  test('is blamed on the card that gives the colour', async () => {
    const deck = cards('{ name: Axe, ink: "cmyk(0 0 0 100)" }', '{ name: Tar, ink: "cmyk(70 70 60 100)" }');
    const markup = `<rect ${SQUARE} fill="{{ink}}"/>`;
    expect(await findingsOf(markup, deck)).toMatchObject([{ file: 'cards.yaml', at: [3, 23], cards: ['tar'] }]);
    expect(await findingsOf(markup, deck, { ...NEEDS, inkLimit: 300 })).toEqual([]);
  });
});

test('a shared back is reported for every card', async () => {
  const back = { 'templates/backs/default.svg.hbs': '<svg>\n<text x="1" y="20">Back</text></svg>' };
  expect(await findingsIn({ ...back, ...THREE })).toMatchObject([
    { code: 'outside-safe-zone', file: 'templates/backs/default.svg.hbs', at: [2, 1], cards: ALL_THREE },
  ]);
});

test('what a target does not ask for is not checked', async () => {
  const markup = `<rect width="63.5" height="40" fill="cmyk(99 99 99 99)"/>
<text x="1" y="50" font-size="3pt">Hi</text><rect x="9" y="60" width="30" height="0.01"/>`;
  expect((await findingsOf(markup)).map(({ code }) => code).sort()).toEqual([
    'hairline',
    'outside-safe-zone',
    'short-bleed',
    'tiny-type',
    'too-much-ink',
  ]);
  expect(await findingsOf(markup, {}, { who: 'Acme' })).toEqual([]);
});
