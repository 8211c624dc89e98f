import { join } from 'node:path';
import { inflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { FontLibrary } from '../../src/engine/text/fonts/library.ts';
import { diagnosticsOf, memoryDeck, ROOT, scrollwork } from '../support/deck.ts';
import { readBytes, testHost } from '../support/host.ts';
import { readPdf, renderPdfPage } from '../support/pdf.ts';

const fixture = (name) => readBytes(join(ROOT, 'test/text/fonts', name));
const TEMPLATE = 'templates/cards/default.svg.hbs';

const deckWith = (fonts, attributes, text = 'hamburg 12', more = {}) =>
  memoryDeck({
    'cards.yaml': `cards:\n  - name: One\n    text: "${text}"\n`,
    [TEMPLATE]: `<svg>\n<textbox x="5" y="5" font-size="24pt" ${attributes}>{{text}}</textbox></svg>`,
    ...Object.fromEntries(fonts.map((name) => [`fonts/${name}`, fixture(name)])),
    ...more,
  });

async function built(folder) {
  expect(await scrollwork('build', folder, '--strict')).toMatchObject({ status: 0 });
  return readBytes(join(folder, 'output/en/cards-a4.pdf'));
}

/** The names of the fonts whose outlines are in a PDF. */
function embedded(pdf) {
  const packed = pdf.toString('latin1').matchAll(/\/ObjStm.*?stream\n(.*?)\nendstream/gs);
  const text = [pdf, ...Array.from(packed, ([, bytes]) => inflateSync(Buffer.from(bytes, 'latin1')))].join('');
  const descriptors = text.matchAll(/\/FontName ?\/[A-Z]{6}\+([^\s/]+)[^>]*\/FontFile[23]/g);
  return Array.from(descriptors, ([, name]) => name);
}

test.each([
  ['plain.ttf', 'font-family="Fixture Sans"', 'FixtureSans-Regular'],
  ['packed.woff', 'font-family="fixture sans"', 'FixtureSans-Regular'],
  ['packed.woff2', `font-family="'Fixture Sans', serif"`, 'FixtureSans-Regular'],
  ['cff.otf', 'font-family="Fixture Compact"', 'FixtureCompact-Regular'],
  ['collection.ttc', 'font-family="Fixture Set" font-weight="300"', 'FixtureSet-Light'],
  ['collection.ttc', 'font-family="Fixture Set" font-weight="bold"', 'FixtureSet-Black'],
  ['collection.ttc', 'font-family="Fixture Set" font-style="italic"', 'FixtureSet-It'],
  ['collection.ttc', 'font-family="FixtureSet-Black"', 'FixtureSet-Black'],
  ['plain.ttf', 'font-family="Fixture Sans Legacy"', 'FixtureSans-Regular'],
  ['variable.ttf', 'font-family="Fixture Variable" font-weight="650"', 'FixtureVariable-Upright_650wght'],
  ['variable-cff2.otf', 'font-family="Fixture Variable" font-weight="bold"', 'FixtureVariable-Upright_700wght'],
])('%s is found by %s, and embedded', async (file, attributes, name) => {
  const pdf = await built(deckWith([file], attributes));
  expect(embedded(pdf).filter((each) => each.startsWith('Fixture'))).toEqual([name]);
  expect((await readPdf(pdf)).pages[0].text).toContain('hamburg 12');
});

test.each(['variable.ttf', 'variable-cff2.otf'])('%s prints darker at a greater weight', async (file) => {
  const inkOf = async (weight, text) => {
    const pdf = await built(deckWith([file], `font-family="Fixture Variable" font-weight="${weight}"`, text));
    return (await renderPdfPage(pdf, 1, 50)).pixels.reduce((sum, value) => sum + 255 - value, 0);
  };
  const marks = await inkOf(200, '');
  const light = (await inkOf(200)) - marks;
  expect(light).toBeGreaterThan(0);
  expect((await inkOf(900)) - marks).toBeGreaterThan(2.5 * light);
});

test("a deck's font supplies the letters that no shipped font has", async () => {
  expect(embedded(await built(deckWith(['japanese.otf'], '', '傭兵')))).toContainEqual(
    expect.stringContaining('FixtureJapanese'),
  );
});

test('an added font does not take over letters that a shipped font has', async () => {
  const fonts = await FontLibrary.open(testHost, [{ name: 'plain.ttf', read: () => fixture('plain.ttf') }]);
  expect(fonts.fallbacks('Cyrl').slice(0, 2)).toEqual(['Alegreya', 'Fixture Sans']);
  expect(fonts.fallbacks('Arab').slice(0, 3)).toEqual(['Alegreya', 'Amiri', 'Fixture Sans']);
  const pdf = await built(deckWith(['plain.ttf', 'japanese.otf'], 'font-family="Fixture Japanese"', 'hamburg'));
  expect(embedded(pdf)).not.toContain('FixtureSans-Regular');
});

test.each([
  ['font-family="Fixture Snas"', 'a', 'unknown-font', TEMPLATE, 'Fixture Snas', '"Fixture Sans"'],
  ['font-family="Garamond"', 'a', 'unknown-font', TEMPLATE, 'Garamond', 'fonts folder'],
  ['', '傭', 'missing-glyph', 'cards.yaml', 'U+50AD', 'fonts folder'],
  ['font-family="Fixture Sans"', 'a **b**', 'missing-style', TEMPLATE, '"Fixture Sans" has no bold', 'fonts folder'],
  ['font-family="Grenze Gotisch"', '*a*', 'missing-style', TEMPLATE, 'has no italic', 'italic file'],
])('%s with %s is %s', async (attributes, text, code, file, message, hint) => {
  expect(await diagnosticsOf(deckWith(['plain.ttf'], attributes, text))).toMatchObject([
    { code, file, message: expect.stringContaining(message), hint: expect.stringContaining(hint) },
  ]);
});

test('a style that a font lacks is reported in the rulebook too', async () => {
  const folder = deckWith(['plain.ttf'], '', '', {
    'cards.yaml': 'rulebook: { font: Fixture Sans }\ncards: [{ name: One, text: a }]',
    'rulebook.md': 'plain\n\nand *slanted*\n',
  });
  expect(await diagnosticsOf(folder)).toContainEqual(
    expect.objectContaining({ code: 'missing-style', file: 'rulebook.md', line: 3 }),
  );
});

test.each(['plain.ttf', 'cff.otf', 'collection.ttc', 'packed.woff', 'packed.woff2'])(
  'a %s that is cut short is named',
  async (name) => {
    const folder = deckWith([], '', 'a', { [`fonts/${name}`]: fixture(name).subarray(0, 900) });
    expect(await diagnosticsOf(folder)).toMatchObject([
      { code: 'broken-font', file: `fonts/${name}`, hint: expect.stringContaining('download it again') },
    ]);
  },
);
