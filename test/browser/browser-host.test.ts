// @module-tag long
// Runs the engine inside Chromium, and holds what it writes to what it writes in Node.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inflateSync } from 'node:zlib';
import sharp from 'sharp';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import writeExcelFile from 'write-excel-file/node';
import {
  BLUE,
  expectColours,
  firstCard,
  GREEN,
  grainy,
  imagesIn,
  painted,
  quarters,
  RED,
  WHITE,
  withFace,
  YELLOW,
} from '../pictures/support.ts';
import { findChromium } from '../preview/chromium.mjs';
import { onPage, pictureOf, TAB } from '../shapes/support.ts';
import { copyExpansion, makeDeck, ROOT, scrollwork } from '../support/deck.ts';
import { builtExpansion } from '../support/expansion.ts';
import { readPdf, renderPdfPage } from '../support/pdf.ts';
import { engineInChromium, filesIn } from './support.ts';

async function inNode(files, ...command) {
  const folder = makeDeck(files);
  const { status, stderr } = await scrollwork(...command, folder);
  expect(status, stderr).toBe(0);
  return Object.fromEntries(
    Object.entries(filesIn(folder)).filter(([path]) => !files[path] && !path.includes('.picture-cache')),
  );
}

/** Of 255, over all channels. */
function meanDifference(one, other) {
  expect(one.length).toBe(other.length);
  return one.reduce((sum, value, at) => sum + Math.abs(value - other[at]), 0) / one.length;
}

/** What a PDF draws: its streams unpacked, without the bookkeeping that depends on how long they are when packed. */
const streamsOf = (pdf) =>
  Array.from(
    Buffer.from(pdf)
      .toString('latin1')
      .matchAll(/<<((?:(?!endobj)[\s\S])*?)>>\s*stream\n([\s\S]*?)\nendstream/g),
  )
    .filter(([, dictionary]) => !/\/(XRef|Metadata)/.test(dictionary))
    .map(([, dictionary, data]) =>
      dictionary.includes('FlateDecode') ? inflateSync(Buffer.from(data, 'latin1')).toString('latin1') : data,
    );

const BOX = 'x="10" y="10" width="40" height="20"';
const withPicture = (name, content) => withFace(`<image href="${name}" ${BOX}/>`, { [name]: content });
const corners = (at) => [at(14, 13), at(46, 13), at(14, 27), at(46, 27)];
const upright = () => quarters(800, 400);
const svg = (content) => `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 20">${content}</svg>`;
const CARDS = 'output/en/cards-a4.pdf';

describe.skipIf(!findChromium() && !process.env.SCROLLWORK_NEEDS_BROWSER)('the engine in Chromium', () => {
  let engine;
  beforeAll(async () => {
    engine = await engineInChromium();
  });
  afterAll(() => engine?.close());

  it.for(['en', 'ar'])('builds the whole expansion in %s as Node does', { tags: ['journey'] }, async (lang) => {
    const deck = filesIn(copyExpansion());
    const [browser, built] = await Promise.all([
      engine.run('build', deck, { lang, strict: true }),
      builtExpansion(lang),
    ]);
    const node = Object.fromEntries(
      Object.entries(filesIn(built)).map(([name, bytes]) => [`output/${lang}/${name}`, bytes]),
    );
    expect(browser).toMatchObject({ ok: true, diagnostics: [] });
    const names = ['cards', 'charts', 'markers', 'rulebook'].map((name) => `output/${lang}/${name}-a4.pdf`);
    expect([Object.keys(browser.files).sort(), Object.keys(node).sort()]).toEqual([names, names]);
    for (const name of names) {
      const both = [browser.files[name], node[name]];
      // Every page, font and drawing is the same instructions, which is stricter than comparing pixels.
      const [ours, theirs] = both.map(streamsOf);
      expect(theirs.length).toBeGreaterThan(10);
      expect([ours.length, ours.findIndex((stream, index) => stream !== theirs[index])], name).toEqual([
        theirs.length,
        -1,
      ]);
      if (lang !== 'en') continue;
      const [read, wanted] = await Promise.all(both.map((pdf) => readPdf(pdf)));
      expect(read).toEqual(wanted);
      const [seen, expected] = await Promise.all(both.map((pdf) => renderPdfPage(pdf, 1, 40)));
      expect(meanDifference(seen.pixels, expected.pixels)).toBe(0);
    }
  });

  it.each([
    ['a PNG', () => upright().png()],
    ['a JPEG', () => upright().jpeg()],
    ['a WebP', () => upright().webp()],
    ['an AVIF', () => upright().avif({ effort: 0 })],
    ['a rotated JPEG', () => upright().rotate(270).withMetadata({ orientation: 6 }).jpeg()],
    ['a rotated PNG', () => upright().rotate(270).withMetadata({ orientation: 6 }).png()],
    ['16 bits of Display P3', () => upright().withIccProfile('p3').toColourspace('rgb16').png()],
  ])('prints %s upright and in its colours', async (_, make) => {
    const { diagnostics, files } = await engine.run('build', withPicture('a.png', await make().toBuffer()));
    expect(diagnostics).toEqual([]);
    expectColours(corners(await firstCard(files[CARDS])), [RED, GREEN, BLUE, YELLOW]);
  });

  it('lets the card show through a transparent picture, and keeps a photograph small', async () => {
    const half = await painted(800, 400, (x) => [...RED, x < 400 ? 255 : 0])
      .png()
      .toBuffer();
    const face = `<image href="a.png" ${BOX}/><image href="b.jpg" x="10" y="40" width="40" height="20"/>`;
    const { files } = await engine.run(
      'build',
      withFace(face, { 'a.png': half, 'b.jpg': await grainy(800, 400).jpeg().toBuffer() }),
    );
    expectColours(corners(await firstCard(files[CARDS])), [RED, WHITE, RED, WHITE]);
    expect(imagesIn(Buffer.from(files[CARDS]))).toContain('473x237 DeviceRGB DCTDecode');
  });

  it.each([
    [
      'a rotated WebP',
      () => upright().withMetadata({ orientation: 6 }).webp().toBuffer(),
      'a.png is in a format that this browser cannot read',
    ],
    ['a TIFF', () => upright().tiff().toBuffer(), 'a.png is in a format that this browser cannot read'],
    [
      'a PNG that is cut short',
      async () => (await grainy(800, 400).png().toBuffer()).subarray(0, 9000),
      'a.png is damaged or cut short',
    ],
    [
      'a JPEG that is cut short',
      async () => (await grainy(800, 400).jpeg().toBuffer()).subarray(0, 9000),
      'a.png is damaged or cut short',
    ],
  ])('refuses %s, and writes nothing', async (_, make, message) => {
    expect(await engine.run('build', withPicture('a.png', await make()))).toEqual(
      expect.objectContaining({
        ok: false,
        diagnostics: [expect.objectContaining({ code: 'broken-picture', message })],
        files: {},
      }),
    );
  });

  it.each([
    [
      'markers',
      '<marker id="m" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1" fill="red"/></marker><path d="M5 5H30" stroke="blue" stroke-width="3" marker-end="url(#m)"/>',
      {},
    ],
    [
      'a blur',
      '<filter id="f"><feGaussianBlur stdDeviation="1"/></filter><circle cx="20" cy="10" r="7" fill="green" filter="url(#f)"/>',
      {},
    ],
    ["a template's filter", '<circle cx="20" cy="10" r="7" fill="green"/>', {}, 'drop-shadow(4 0 1 red) blur(1)'],
    ['a picture in low ink', undefined, { lowInk: true }],
  ])('draws %s as Node does', async (_, art, options, filter = 'none') => {
    const deck = art
      ? withFace(`<image href="a.svg" ${BOX} filter="${filter}"/>`, { 'a.svg': svg(art) })
      : withPicture('a.png', await upright().png().toBuffer());
    const [{ files }, node] = [
      await engine.run('build', deck, options),
      await inNode(deck, 'build', ...(art ? [] : ['--low-ink'])),
    ];
    const [name] = Object.keys(node);
    const [seen, wanted] = await Promise.all([files, node].map((each) => firstCard(each[name])));
    const points = Array.from({ length: 200 }, (_, index) => [11 + 2 * (index % 20), 11 + 2 * Math.floor(index / 20)]);
    expect(points.filter((point) => Math.min(...wanted(...point)) < 240).length).toBeGreaterThan(10);
    expectColours(
      points.map((point) => seen(...point)),
      points.map((point) => wanted(...point)),
      14,
    );
    expect(imagesIn(Buffer.from(files[name])).length).toBe(imagesIn(node[name]).length);
  });

  it("exports a printer's PNGs with Node's size, resolution and look", async () => {
    // The clipped group reaches so far that resvg needs a larger canvas.
    const far =
      '<clipPath id="c"><rect x="-5" y="40" width="80" height="20"/></clipPath><g clip-path="url(#c)"><rect x="-300" y="45" width="400" height="10" fill="teal"/></g>';
    const deck = withFace(`<image href="a.png" ${BOX}/>${far}<text x="10" y="75" font-size="6">One</text>`, {
      'cards.yaml': 'title: Far\ncards: [{ name: One }]',
      'a.png': await upright().png().toBuffer(),
    });
    const [{ files }, node] = [
      await engine.run('exportDeck', deck, { target: 'mpc' }),
      await inNode(deck, 'export', 'mpc'),
    ];
    expect(Object.keys(files).sort()).toEqual(Object.keys(node).sort());
    const pictures = Object.keys(node).filter((name) => name.endsWith('.png'));
    expect(pictures).toHaveLength(2);
    for (const name of pictures) {
      const [ours, theirs] = [sharp(files[name]), sharp(node[name])];
      const { width, height, density, channels } = await theirs.metadata();
      expect(await ours.metadata()).toMatchObject({ width, height, density, channels });
      expect(meanDifference(await ours.raw().toBuffer(), await theirs.raw().toBuffer())).toBeLessThan(0.5);
    }
  });

  it('separates colours into the inks that Node does', async () => {
    const fills = ['#c82828', '#289646', '#3246a0'].map(
      (fill, at) => `<rect x="10" y="${10 + 20 * at}" width="40" height="15" fill="${fill}"/>`,
    );
    const deck = withFace(fills.join(''));
    const [{ files }, node] = [
      await engine.run('exportDeck', deck, { target: 'press' }),
      await inNode(deck, 'export', 'press'),
    ];
    const [ours, theirs] = [files, node].map((each) =>
      streamsOf(each['output/en/press/cards.pdf'])
        .flatMap((stream) => stream.match(/([\d.]+ ){4}k\b/g) ?? [])
        .flatMap((inks) => inks.split(' ').slice(0, 4).map(Number)),
    );
    expect([ours.length, theirs.length]).toEqual([12, 12]);
    for (const [at, ink] of theirs.entries()) expect(Math.abs(ours[at] - ink)).toBeLessThan(0.02);
  });

  it('cuts a piece out along its drawn outline and its bleed, on a clear ground', async () => {
    const deck = {
      'cards.yaml': 'components: { tabs: { cards: [{ name: A }], shape: tab.svg } }',
      'tab.svg': onPage(`<path d="${TAB}"/>`),
      'templates/cards/tabs.svg.hbs': '<svg><rect x="-9" y="-9" width="99" height="99" fill="red"/></svg>',
    };
    const { files } = await engine.run('exportDeck', deck, { target: 'png', bleed: 3, dpi: 100 });
    const { at } = await pictureOf(files['output/en/png/tabs/001-a.png'], 66);
    expect([at(50, 9.5), at(50, 10.5)]).toEqual(['clear', 'ff0000']);
  });

  it('reads an old code page, a workbook and a WOFF2 font, and hyphenates', async () => {
    const font = readFileSync(join(ROOT, 'test/text/fonts/packed.woff2'));
    const rows = await writeExcelFile([['name'], ['Mühle']]).toBuffer();
    const deck = withFace(
      '<textbox x="5" y="5" width="22" height="70" font-size="5" hyphenate="true">{{name}}</textbox><text x="30" y="80" font-size="4" font-family="Fixture Sans">badge</text>',
      {
        'cards.yaml': 'title: Mills\nlanguage: de\ncards: [old.csv, more.xlsx]\n',
        'old.csv': Buffer.from('name\nGrößenwahnsinnige Bürgermeisterin\n', 'latin1'),
        'more.xlsx': rows,
        'fonts/own.woff2': font,
      },
    );
    const [browser, node] = [await engine.run('build', deck), await inNode(deck, 'build')];
    const [read, wanted] = await Promise.all(
      [browser.files, node].map((files) => readPdf(files['output/de/cards-a4.pdf'])),
    );
    expect(browser.diagnostics).toEqual([]);
    expect(read).toEqual(wanted);
    expect(read.pages[0].text).toMatch(/Größen[\s\S]*[-\u00ad]\n[\s\S]*Mühle/);
  });

  it("writes the catalogue that Node does, and a translator's workbook", async () => {
    const deck = { 'cards.yaml': 'title: Mills\ncards:\n  - { id: mill, name: Mill, text: Grind corn. }\n' };
    const { files } = await engine.run('translate', deck, { language: 'de', export: '/deck/de.xlsx' });
    expect(Buffer.from(files['locales/de.po']).toString()).toBe(
      (await inNode(deck, 'translate', 'de'))['locales/de.po'].toString(),
    );
    const { status, stderr } = await scrollwork(
      'translate',
      'de',
      makeDeck(deck),
      '--import',
      join(makeDeck(files), 'de.xlsx'),
    );
    expect(status, stderr).toBe(0);
  });

  it('says that it cannot read git', () =>
    expect(engine.run('diff', { 'cards.yaml': 'cards: [{ name: A }]' }, { old: 'HEAD' })).rejects.toThrow(
      /cannot read git/,
    ));

  it('has made no request', () => expect(engine.requests).toEqual([]));
});
