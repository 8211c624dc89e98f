import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { lookDigest } from '../../src/apps/live/pictures.ts';
import { WHITE } from '../../src/engine/base/colour.ts';
import { boxOf, rectangle } from '../../src/engine/base/geometry.ts';
import { cardFingerprints } from '../../src/engine/checks/sign-off/fingerprint.ts';
import { writePdf } from '../../src/engine/output/pdf/write-pdf.ts';
import { withBlendsOfInk } from '../../src/engine/output/press/blends.ts';
import { rasterise } from '../../src/engine/output/rasterise.ts';
import { inLowInk } from '../../src/engine/scene/low-ink/low-ink.ts';
import { filled, moved } from '../../src/engine/scene/nodes.ts';
import { memoryDeck, scrollwork } from '../support/deck.ts';
import { readBytes, testHost } from '../support/host.ts';
import { renderPdfPage } from '../support/pdf.ts';
import { attemptToDraw, draw, FACE, faultOf, svg } from './support.ts';

const PAGE = boxOf({ width: 20, height: 20 });
const PIXELS_A_MM = 4;
const [RED, BLUE, PAPER, BLACK] = [
  [255, 0, 0],
  [0, 0, 255],
  [255, 255, 255],
  [0, 0, 0],
];

const square = (attributes) => `<rect width="20" height="20" ${attributes}/>`;
const half = (attributes) => `<rect width="10" height="20" ${attributes}/>`;
const STRIPES =
  '<pattern id="p" width="4" height="4" patternUnits="userSpaceOnUse"><rect width="2" height="4" fill="{{colour}}"/></pattern>';
const picture = await sharp({ create: { width: 300, height: 300, channels: 3, background: 'blue' } })
  .png()
  .toBuffer();
const EMBEDDED = `data:image/svg+xml;base64,${btoa('<svg viewBox="0 0 2 2"><rect width="1" height="2" fill="blue"/></svg>')}`;
const I = '<text x="4" y="18" font-size="24" font-weight="bold" text-anchor="start">{{letter}}</text>';

async function pdfOf(nodes) {
  const chunks = [];
  await writePdf(testHost, { title: 'Test', language: 'en', pages: [{ ...PAGE, nodes }] }, (chunk) =>
    chunks.push(chunk),
  );
  return Buffer.concat(chunks);
}

const sampler = (data) => (x, y) => {
  const at = 4 * (Math.floor(y * PIXELS_A_MM) * PAGE.width * PIXELS_A_MM + Math.floor(x * PIXELS_A_MM));
  return [...data.subarray(at, at + 3)];
};
const inPng = async (nodes) => sampler((await rasterise(testHost, nodes, PAGE, { width: 80, height: 80 }, WHITE)).data);
const inPdf = async (nodes) => sampler((await renderPdfPage(await pdfOf(nodes), 1, 25.4 * PIXELS_A_MM)).pixels);
const near = (colour) =>
  colour.map((level) => expect.toSatisfy((found) => Math.abs(found - level) <= 14, `about ${level}`));

const faceOf = async (body) =>
  (await draw(body, { card: { colour: 'red', letter: 'I', art: 'blue.png' }, files: { 'blue.png': picture } })).face;

describe.each([
  [
    'a mask by luminance',
    `<mask id="m">${half('fill="lime"')}</mask>${square('mask="url(#m)"')}`,
    [5, 5, [73, 73, 73]],
    [15, 5, PAPER],
  ],
  [
    'a mask by alpha',
    `<mask id="m" style="mask-type:alpha">${half('')}</mask>${square('fill="red" mask="url(#m)"')}`,
    [5, 5, RED],
    [15, 5, PAPER],
  ],
  [
    'a mask with a region',
    `<mask id="m" x="0" width="0.5">${square('fill="white"')}</mask>${square('mask="url(#m)"')}`,
    [5, 5, BLACK],
    [15, 5, PAPER],
  ],
  [
    'a picture as a mask',
    `<mask id="m" mask-type="alpha"><image href="{{art}}" width="10" height="10"/></mask>${square('fill="red" mask="url(#m)"')}`,
    [5, 5, RED],
    [15, 5, PAPER],
  ],
  [
    'a picture inside letters',
    `<clipPath id="c">${I}</clipPath><image href="{{art}}" width="20" height="20" clip-path="url(#c)"/>`,
    [8, 10, BLUE],
    [16, 10, PAPER],
  ],
  [
    'a clip of a clip',
    `<clipPath id="a">${half('')}</clipPath><clipPath id="b" clip-path="url(#a)"><rect width="20" height="10"/></clipPath>${square('clip-path="url(#b)"')}`,
    [5, 5, BLACK],
    [15, 5, PAPER],
    [5, 15, PAPER],
  ],
  ['a pattern', `${STRIPES}${square('fill="url(#p)"')}`, [9, 5, RED], [11, 5, PAPER]],
  [
    'a pattern on a line',
    `${STRIPES}<path d="M0 10H20" stroke="url(#p)" stroke-width="6"/>`,
    [9, 10, RED],
    [11, 10, PAPER],
    [9, 3, PAPER],
  ],
  ['a faint pattern', `${STRIPES}${square('fill="url(#p)" opacity="0.5"')}`, [9, 5, [255, 128, 128]], [11, 5, PAPER]],
  [
    "Figma's picture fill",
    `${half('fill="url(#p)"')}<defs><pattern id="p" patternContentUnits="objectBoundingBox" width="1" height="1"><use href="#i" transform="scale(0.01)"/></pattern><image id="i" width="100" height="100" href="{{art}}"/></defs>`,
    [5, 15, BLUE],
    [15, 15, PAPER],
  ],
  [
    'a blend',
    `${half('fill="yellow"')}${square('fill="cyan" style="mix-blend-mode:multiply"')}`,
    [5, 5, [0, 255, 0]],
    [15, 5, [0, 255, 255]],
  ],
  [
    'an isolated blend',
    `${half('fill="yellow"')}<g style="isolation:isolate">${square('fill="red" style="mix-blend-mode:difference"')}</g>`,
    [5, 5, RED],
  ],
  [
    'a gradient that reflects',
    `<linearGradient id="g" x2="0.25" spreadMethod="reflect"><stop offset="0.5" stop-color="red"/><stop offset="0.5" stop-color="blue"/></linearGradient>${square('fill="url(#g)"')}`,
    [6, 5, BLUE],
    [9, 5, RED],
    [14, 5, BLUE],
  ],
  [
    'a gradient from a circle',
    `<radialGradient id="g" fr="0.25"><stop offset="0.5" stop-color="red"/><stop offset="0.5" stop-color="blue"/></radialGradient>${square('fill="url(#g)"')}`,
    [16.5, 10, RED],
    [18.5, 10, BLUE],
  ],
  [
    'arrowheads',
    '<marker id="a" orient="auto-start-reverse" overflow="visible"><path d="M0 -3L5 0L0 3Z" fill="context-stroke"/></marker><path d="M10 6V14" stroke="red" marker-start="url(#a)" marker-end="url(#a)"/>',
    [11, 5, RED],
    [11, 14.5, RED],
    [11.5, 10, PAPER],
  ],
  [
    'a blend inside a filter',
    `${square('fill="lime"')}<g filter="drop-shadow(4 0 0 black)">${half('fill="red" style="mix-blend-mode:multiply"')}</g>`,
    [2, 5, RED],
    [7, 5, RED],
    [12, 5, BLACK],
  ],
  ['a turn about a point', half('transform="rotate(180)" transform-origin="10 10"'), [15, 5, BLACK], [5, 5, PAPER]],
  [
    'a nested selector',
    `<style>g > rect { fill: blue } rect { fill: red }</style>${square('')}<g>${half('')}</g>`,
    [5, 5, BLUE],
    [15, 5, RED],
  ],
  [
    'a switch',
    `<switch><foreignObject requiredExtensions="x"/>${square('systemLanguage="de"')}${half('fill="red" systemLanguage="fr, en-GB"')}${square('')}</switch>`,
    [5, 5, RED],
    [15, 5, PAPER],
  ],
  ['an embedded drawing', `<image href="${EMBEDDED}" width="20" height="20"/>`, [5, 5, BLUE], [15, 5, PAPER]],
])('%s', (_, body, ...spots) => {
  test.each([
    ['PDF', inPdf],
    ['PNG', inPng],
  ])('is right in %s', async (_, paint) => {
    const at = await paint([await faceOf(body)]);
    expect(spots.map(([x, y]) => at(x, y))).toEqual(spots.map(([, , colour]) => near(colour)));
  });
});

test('a card does not blend with what lies under it on a sheet', async () => {
  const nodes = [filled(rectangle(PAGE), WHITE), await faceOf(square('fill="red" style="mix-blend-mode:difference"'))];
  for (const paint of [inPdf, inPng]) expect((await paint(nodes))(5, 5)).toEqual(near(RED));
});

test("a turned pattern's cell is larger than its step, or Poppler shows seams", async () => {
  const face = await faceOf(`${STRIPES}${square('fill="url(#p)" transform="rotate(45)"')}`);
  expect((await pdfOf([face])).toString('latin1')).toMatch(/\/BBox \[0 0 4\.004 4\.004\]\s*\/XStep 4\s/);
});

test('a tile and a mask that cards share are stored once', async () => {
  const body = `${STRIPES}<mask id="m">${half('fill="white"')}</mask><g mask="url(#m)">${square('fill="url(#p)"')}</g>`;
  const { faces } = await draw(body, { card: { colour: 'red' }, others: [{ name: 'Page', colour: 'red' }] });
  const forms = async (cards) =>
    (await pdfOf(cards.map((face, index) => moved(face, index, 0)))).toString('latin1').match(/\/Form\b/g).length;
  expect(await forms(faces)).toBe(await forms(faces.slice(0, 1)));
});

test.each([
  ['pattern', `${STRIPES}${square('fill="url(#p)"')}`, { colour: 'red' }, { colour: 'blue' }],
  ['mask', `<mask id="m" fill="white">${I}</mask>${square('mask="url(#m)"')}`, { letter: 'I' }, { letter: 'J' }],
  ['blend', square('style="mix-blend-mode:{{mode}}"'), { mode: 'screen' }, { mode: 'hue' }],
])('the sign-off and the studio tell cards apart by their %s alone', async (_, body, card, other) => {
  const { edition, faces } = await draw(body, {
    card,
    others: [
      { name: 'Same', ...card },
      { name: 'Other', ...other },
    ],
  });
  const signed = await Promise.all(
    edition.game.cards.map(async (each) => (await cardFingerprints(edition, each)).face),
  );
  const looks = await Promise.all(faces.map((face) => lookDigest(testHost, { nodes: [face], box: PAGE })));
  for (const [first, same, different] of [signed, looks])
    expect([same === first, different === first]).toEqual([true, false]);
});

test('in low ink, a blend stays pale and a pattern keeps its gaps', async () => {
  const at = await inPng([
    inLowInk(await faceOf(`${square('fill="navy"')}${half('fill="white" style="mix-blend-mode:difference"')}`)),
  ]);
  expect(Math.min(...at(5, 5))).toBeGreaterThan(200);
  const striped = await inPng([inLowInk(await faceOf(`${STRIPES}${square('fill="url(#p)"')}`))]);
  expect(striped(11, 5)).toEqual(PAPER);
  expect(striped(9, 5)[1]).toSatisfy((green) => green > 200 && green < 255);
});

test.each([
  ['clip', `<clipPath id="c">${I}</clipPath>`, 'clip-path'],
  ['clip of two texts', `<clipPath id="c">${I}${I.replace('x="4"', 'x="12"')}</clipPath>`, 'clip-path'],
  ['mask', `<mask id="c" fill="white">${I}</mask>`, 'mask'],
])('in low ink, letters that a %s cuts out of a picture stay readable', async (_, cut, attribute) => {
  const face = await faceOf(`${cut}<image href="{{art}}" width="20" height="20" ${attribute}="url(#c)"/>`);
  const at = await inPng([inLowInk(face)]);
  expect([at(8, 10), at(1, 10)]).toEqual([near([50, 50, 50]), PAPER]);
});

describe('for a press', () => {
  const overlay = `${half('fill="teal"')}<g transform="translate(2 2)">${square('fill="orange" opacity="0.6" style="mix-blend-mode:exclusion"')}</g>`;

  test('a blend of light becomes a picture that looks the same', async () => {
    const face = await faceOf(overlay);
    const nodes = withBlendsOfInk(testHost, [face], PAGE);
    const [before, after] = [await inPng([face]), await inPng(nodes)];
    expect([after(5, 5), after(15, 5), after(1, 1)]).toEqual([before(5, 5), before(15, 5), before(1, 1)].map(near));
    expect((await pdfOf(nodes)).toString('latin1')).not.toContain('/BM');
  });

  test.each([
    ['press', ['/BM /Multiply', '/Luminosity', '/PatternType 1']],
    ['drivethru', ['/PatternType 1']],
  ])('%s keeps what its standard allows, and nothing in RGB', async (target, kept) => {
    const mask = `<mask id="m"><image href="{{art}}" width="4" height="4"/></mask>`;
    const small = (attributes) => `<rect width="4" height="4" ${attributes}/>`;
    const art = [
      small('fill="url(#p)" x="20"'),
      small('mask="url(#m)"'),
      ...['multiply', 'hue'].map((mode) => small(`style="mix-blend-mode:${mode}"`)),
    ];
    const deck = memoryDeck({
      'cards.yaml': 'cards: [{ name: A, colour: red, art: blue.png }]',
      'blue.png': picture,
      [FACE]: svg(`${STRIPES}${mask}<g transform="translate(20 20)">${art.join('')}</g>`),
    });
    await scrollwork('export', target, deck);
    const pdf = readBytes(`${deck}/output/en/${target}/cards.pdf`).toString('latin1');
    expect([...new Set(pdf.match(/\/BM \/\w+|\/Luminosity|\/PatternType 1|\/DeviceRGB/g))].sort()).toEqual(kept);
  });
});

test("Illustrator's entities are read", async () => {
  const template = `<!DOCTYPE svg [ <!ENTITY st0 "fill:red;"> ]>${svg(square('style="&st0;"'))}`;
  const { face, problems } = await attemptToDraw('', { files: { [FACE]: template } });
  expect([problems(), (await inPng([face]))(5, 5)]).toEqual([[], RED]);
});

test.each([
  [`<mask id="m">${square('mask="url(#m)"')}</mask>${square('mask="url(#m)"')}`, 'ignored-svg', 'leads back'],
  [
    `<pattern id="p" width="1" height="1">${square('fill="url(#p)"')}</pattern>${square('fill="url(#p)"')}`,
    'ignored-svg',
    'leads back',
  ],
  [`<pattern id="p"/>${square('fill="url(#p)"')}`, 'ignored-svg', 'needs a width'],
  [
    `<pattern id="p" width="3" height="3">${half('')}</pattern>${square('fill="url(#p)"')}`,
    'unknown-attribute',
    '3 times',
  ],
  [
    `<pattern id="p" width="900" height="900" patternUnits="userSpaceOnUse"/>${square('fill="url(#p)"')}`,
    'over-limit',
    'tile',
  ],
  ['<pattern id="p" width="1" height="1"/><path d="M0 5H9" stroke="url(#p)"/>', 'broken-reference', 'level'],
  [`<g id="m"/>${square('mask="url(#m)"')}`, 'bad-attribute', 'not a <mask>'],
  [square('style="mix-blend-mode:multipy"'), 'bad-attribute', 'multipy'],
  [square('mix-blend-mode="multiply"'), 'unknown-attribute', 'a browser'],
  [square('paint-order="stroke fil"'), 'unknown-attribute', 'stroke fil'],
  [
    `<linearGradient id="g" x2="0.0001" spreadMethod="repeat"><stop/><stop offset="1"/></linearGradient>${square('fill="url(#g)"')}`,
    'over-limit',
    'repeats',
  ],
])('%s is reported', async (body, code, words) => {
  expect(await faultOf(body)).toMatchObject({ code, message: expect.stringContaining(words) });
});
