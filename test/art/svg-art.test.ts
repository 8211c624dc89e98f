// @module-tag long
import { join } from 'node:path';
import { inflateSync } from 'node:zlib';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { diagnosticsOf, memoryDeck, ROOT, scrollwork } from '../support/deck.ts';
import { namesIn, readBytes, writeFile } from '../support/host.ts';
import { readPdf, renderPdfPage } from '../support/pdf.ts';

const sample = (name) => readBytes(join(ROOT, 'test/art/samples', name));
const SIDE = 200;
const svg = (body, root = 'viewBox="0 0 100 100"') =>
  `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" ${root}>\n${body}</svg>`;
const SQUARE = '<rect width="100" height="100"/>';
const filtered = (body) => `<filter id="f"><feOffset/></filter><g filter="url(#f)">${body}</g>`;

// One card fills the middle of the sheet, and the art is its middle two inches.
const deckWith = (art, files = {}, element = 'image href="art/a.svg"') =>
  memoryDeck({
    'cards.yaml': 'size: 3x3in\nprint: { paper: 5x5in }\ncards: [{ name: One }]',
    'templates/cards/default.svg.hbs': `<svg><${element} x="0.5in" y="0.5in" width="2in" height="2in" fill="red"/></svg>`,
    'art/a.svg': art,
    ...files,
  });

async function printed(folder) {
  const { status, stderr } = await scrollwork('build', folder);
  expect(status, stderr).toBe(0);
  const [, name] = /(cards-\S+\.pdf)/.exec(namesIn(join(folder, 'output/en')).join(' '));
  const pdf = readBytes(join(folder, 'output/en', name));
  const { width, height, pixels } = await renderPdfPage(pdf, 1, SIDE / 2);
  const art = await sharp(Buffer.from(pixels), { raw: { width, height, channels: 4 } })
    .extract({ left: (width - SIDE) / 2, top: (height - SIDE) / 2, width: SIDE, height: SIDE })
    .removeAlpha()
    .raw()
    .toBuffer();
  const colourAt = (x, y) =>
    [...art.subarray(3 * (SIDE * 2 * y + 2 * x)).subarray(0, 3)].map((value) => Math.round(value / 255));
  return {
    pdf,
    art,
    colourAt,
    stderr,
    widthInPixels: Number(/\/Subtype \/Image[^>]*?\/Width (\d+)/.exec(pdf.toString('latin1'))?.[1] ?? 0),
  };
}

/** The share of values that differ by more than the smoothing of edges explains. */
const unlike = (one, other) => one.filter((value, at) => Math.abs(value - other[at]) > 64).length / one.length;

test.each([
  ['illustrator', undefined],
  ['figma', undefined],
  ['inkscape', undefined],
  ['inkscape-markers', undefined],
  ['figma-effects', 'a filter and a blend mode and a mask'],
  ['inkscape-pattern', 'a pattern and markers'],
])('%s prints as a browser shows it', async (name, effects) => {
  const { art, stderr, widthInPixels } = await printed(deckWith(sample(`${name}.svg`)));
  const shown = await sharp(sample(`${name}.png`))
    .raw()
    .toBuffer();
  expect(unlike(art, shown)).toBeLessThan(0.003);
  expect(art.reduce((sum, value, at) => sum + Math.abs(value - shown[at]), 0) / art.length).toBeLessThan(2.5);
  expect(widthInPixels).toBe(effects ? 600 : 0);
  if (effects) expect(stderr).toContain(`art/a.svg has ${effects}, so it prints as pixels`);
  else expect(stderr).not.toContain('warning');
});

test.each([
  ['width="25.4mm" height="25.4mm"', 96],
  ['width="72pt" height="72pt"', 96],
  ['width="50px" height="50px"', 50],
  ['width="100%" height="100%" viewBox="0 0 8 8"', 8],
])('a drawing of %s is %d units wide', async (root, units) => {
  const { colourAt } = await printed(deckWith(svg(`<rect width="${units / 2}" height="${units}"/>`, root)));
  expect([colourAt(48, 98), colourAt(52, 98)]).toEqual([
    [0, 0, 0],
    [1, 1, 1],
  ]);
});

test('nested selectors stay vector', async () => {
  const { colourAt, widthInPixels } = await printed(
    deckWith(svg(`<style>g > rect { fill: blue }</style><g>${SQUARE}</g>`)),
  );
  expect([colourAt(50, 50), widthInPixels]).toEqual([[0, 0, 1], 0]);
});

test.each([
  ['grey', '<mask id="m"><rect width="50" height="50" fill="grey"/></mask>'],
  ['with a black hole', '<mask id="m"><rect width="50" height="50" fill="white"/><circle r="9"/></mask>'],
  [
    'cut by its region',
    '<mask id="m" maskUnits="userSpaceOnUse" x="0" y="0" width="9" height="9"><circle r="50" fill="white"/></mask>',
  ],
])('a mask that is %s is not taken for a clip', async (_name, mask) => {
  expect(await diagnosticsOf(deckWith(svg(`${mask}\n<g mask="url(#m)">${SQUARE}</g>`)))).toMatchObject([
    { code: 'rasterised-svg', file: 'art/a.svg', line: 3 },
  ]);
});

test("text is set in the deck's fonts, and looks the same among effects", async () => {
  const fonts = { 'fonts/a.ttf': readBytes(join(ROOT, 'test/text/fonts/plain.ttf')) };
  const text =
    `<text transform="matrix(1 0 0 1 5 40)" style="font-family:'FixtureSans-Regular';font-size:30px">ham` +
    '<tspan x="0" y="40" fill="blue" font-family="Alegreya-Bold">burg</tspan></text>';
  const [vector, raster] = [
    await printed(deckWith(svg(text), fonts)),
    await printed(deckWith(svg(filtered(text)), fonts)),
  ];
  expect((await readPdf(vector.pdf)).pages[0].text).toMatch(/ham\s*burg/);
  expect(unlike(vector.art, Buffer.alloc(vector.art.length, 255))).toBeGreaterThan(0.03);
  expect(unlike(vector.art, raster.art)).toBeLessThan(0.01);
});

const plain = (background) => sharp({ create: { width: 600, height: 600, channels: 3, background } });

test.each([
  ['plain', (body) => body],
  ['filtered', filtered],
])('%s art shows a linked picture as it is now', async (_name, wrap) => {
  const art = svg(wrap('<image width="100" height="100" xlink:href="my%20photo.webp"/>'));
  const folder = deckWith(art, { 'art/my photo.webp': await plain('blue').webp().toBuffer() });
  expect((await printed(folder)).colourAt(50, 50)).toEqual([0, 0, 1]);
  writeFile(join(folder, 'art/my photo.webp'), await plain('lime').webp().toBuffer());
  expect((await printed(folder)).colourAt(50, 50)).toEqual([0, 1, 0]);
});

test("Figma's picture fill is drawn", async () => {
  const data = (await plain('blue').png().toBuffer()).toString('base64');
  const art = svg(`<circle cx="50" cy="50" r="50" fill="url(#p)"/><defs>
    <pattern id="p" patternContentUnits="objectBoundingBox" width="1" height="1"><use xlink:href="#i" transform="scale(0.00166667)"/></pattern>
    <image id="i" width="600" height="600" xlink:href="data:image/png;base64,${data}"/></defs>`);
  const { colourAt } = await printed(deckWith(art));
  expect([colourAt(50, 50), colourAt(3, 3)]).toEqual([
    [0, 0, 1],
    [1, 1, 1],
  ]);
});

test("the deck's own icon may have effects, and still takes its colour", async () => {
  const icons = { 'templates/icons/own.svg': svg(filtered('<rect width="100" height="100" fill="currentColor"/>')) };
  expect((await printed(deckWith('', icons, 'icon name="own"'))).colourAt(50, 50)).toEqual([1, 0, 0]);
});

test.each([
  ['plain', (body) => body],
  ['filtered', filtered],
])('text in an absent font is set in the usual one in %s art, with a warning', async (_name, wrap) => {
  const deckIn = (family) => deckWith(svg(wrap(`<text y="50" font-size="40" font-family="${family}">Light</text>`)));
  const folder = deckIn('Arial');
  expect(await diagnosticsOf(folder)).toContainEqual(
    expect.objectContaining({ code: 'replaced-font', line: 2, message: expect.stringMatching(/"Arial".*Alegreya/) }),
  );
  const { art } = await printed(folder);
  expect(unlike(art, Buffer.alloc(art.length, 255))).toBeGreaterThan(0.02);
  expect(unlike(art, (await printed(deckIn('Alegreya'))).art)).toBe(0);
});

test.each([
  ['style="font: italic bold 14.4px/1.2 Alegreya, serif"', []],
  ['class="a"', []],
  ['font-size="large" font-weight="bold" font-style="italic"', []],
  ['style="font: italic 700 condensed 14.4px Alegreya"', ['replaced-font']],
  ['style="font: italic bold 14.4px Arial, sans-serif"', ['replaced-font']],
])('text in art may have %s', async (attributes, codes) => {
  const deckOf = (own) =>
    deckWith(svg(`<style>.a{font:bold italic 10.8pt serif}</style><text y="50" ${own}>Light</text>`));
  const speltOut = await printed(deckOf('font-size="14.4" font-weight="bold" font-style="italic"'));
  expect((await diagnosticsOf(deckOf(attributes))).map(({ code }) => code)).toEqual(codes);
  expect(unlike((await printed(deckOf(attributes))).art, speltOut.art)).toBe(0);
});

test('art is read in the encoding that it declares', async () => {
  const art = `<?xml version="1.0" encoding="ISO-8859-7"?>${svg('<text y="50">\xe1\xf9</text>')}`;
  expect((await readPdf((await printed(deckWith(Buffer.from(art, 'latin1')))).pdf)).pages[0].text).toContain('αω');
});

test.each([
  ['a filter', '<rect width="100" height="100" filter="url(#gone)"/>', 0],
  ['a filter in a class', '<style>.a { filter: url("#gone") }</style><rect class="a" width="100" height="100"/>', 0],
  ['a filter beside one that is there', `${filtered('<g/>')}<g style="filter:url(#gone)">${SQUARE}</g>`, 600],
  ['a mask', `<g mask="url(#gone)">${SQUARE}</g>`, 0],
  ['a clip', `<g clip-path="url(#gone)">${SQUARE}</g>`, 0],
  ['a marker', '<path d="M0 0H100V100H0" marker-end="url(#gone)"/>', 0],
  ['a paint', `${SQUARE}<circle r="99" fill="url(#gone)"/>`, 0],
  ['a use', `${SQUARE}<use href="#gone"/>`, 0],
])('art prints without %s that it does not have, with a warning', async (_name, body, pixels) => {
  const { colourAt, stderr, widthInPixels } = await printed(deckWith(svg(body)));
  expect([colourAt(50, 50), widthInPixels]).toEqual([[0, 0, 0], pixels]);
  expect(stderr).toMatch(/broken-reference.*"gone"|"gone".*broken-reference/s);
});

const BLUE = '<rect id="a" width="100" height="100" fill="blue"/>';
const RED = BLUE.replace('blue', 'red');
const MARKER =
  '<marker id="m" refX="2" refY="2" markerWidth="4" markerHeight="4"><path d="M0 0H4V4H0" fill="red"/></marker>';

test.each([
  ['what is for another language is left out', svg(`${BLUE}<g systemLanguage="ru">${RED}</g>`)],
  ['a page may have a colour', svg('', 'viewBox="-9 -9 20 20" style="background-color: rgb(0, 0, 255)"')],
  ['x is not inherited', svg(`<g x="50">${BLUE.replace('id="a"', 'x="inherit"')}</g>`)],
  ['the first of two ids counts', svg(`<defs>${BLUE}${RED}</defs><use href="#a"/>`)],
  ['a CMYK value after a colour is passed over', svg(BLUE.replace('blue', 'blue icc-color(swop, 1, 1, 0, 0)'))],
  [
    'a viewBox is stretched over the page if it says so',
    svg(
      '<rect width="100" height="10" fill="blue"/>',
      'width="9" height="9" viewBox="0 0 100 10" preserveAspectRatio="none"',
    ),
  ],
  [
    'letters take no markers',
    svg(`${BLUE}${MARKER}<text y="40" font-size="40" fill="blue" stroke-width="40" marker-mid="url(#m)">OO</text>`),
  ],
  [
    'a stroke may lie over its markers',
    svg(
      `${MARKER}<path d="M0 20H20H99" stroke="blue" stroke-width="9" marker-mid="url(#m)" paint-order="fill markers"/>`,
    ),
  ],
])('%s', async (_name, art) => {
  expect((await printed(deckWith(art))).colourAt(20, 20)).toEqual([0, 0, 1]);
});

test('a line of no length with square caps prints as a square', async () => {
  const { colourAt } = await printed(
    deckWith(svg('<path d="M50 50h0" stroke="blue" stroke-width="20" stroke-linecap="square"/>')),
  );
  expect([colourAt(41, 41), colourAt(58, 58), colourAt(62, 50)].map(String)).toEqual(['0,0,1', '0,0,1', '1,1,1']);
});

test.each([
  [0, '[0 0 1]', '[1 0 0]'],
  [1, '[1 0 0]', '[0 0 1]'],
])('a bar that is filled to %d has only one colour in the PDF', async (offset, shown, hidden) => {
  const stops = ['red', 'blue'].map((colour) => `<stop offset="${offset}" stop-color="${colour}"/>`).join('');
  const { pdf } = await printed(
    deckWith(svg(`<linearGradient id="g">${stops}</linearGradient><g fill="url(#g)">${SQUARE}</g>`)),
  );
  const packed = pdf.toString('latin1').matchAll(/\/ObjStm.*?stream\n(.*?)\nendstream/gs);
  const objects = [pdf, ...Array.from(packed, ([, bytes]) => inflateSync(Buffer.from(bytes, 'latin1')))].join('');
  expect([objects.includes(shown), objects.includes(hidden)]).toEqual([true, false]);
});

test.each([
  [filtered('<image width="9" height="9" href="gone.png"/>'), 'missing-picture'],
  [filtered('<foreignObject/>'), 'unsupported-svg'],
  ['<text kerning="2">ab</text>', 'unknown-attribute'],
  ['<text style="unicode-bidi:bidi-override">ab</text>', 'unsupported-svg'],
  ['<switch><foreignObject/></switch>', 'unsupported-svg'],
  ['<flowRoot><flowPara>a</flowPara></flowRoot>', 'unsupported-svg'],
  ['<text><textPath href="#a">a</textPath></text>', 'broken-reference'],
  ['<meshgradient id="m"/><rect width="9" height="9" fill="url(#m)"/>', 'unsupported-svg'],
])('%s is reported', async (body, code) => {
  expect(await diagnosticsOf(deckWith(svg(body)))).toContainEqual(
    expect.objectContaining({ code, file: 'art/a.svg', line: 2 }),
  );
});
