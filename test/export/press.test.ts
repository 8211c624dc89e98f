import { join } from 'node:path';
import sharp from 'sharp';
import { beforeAll, describe, expect, it } from 'vitest';
import { colourText, mix, parseColour, WHITE } from '../../src/engine/base/colour.ts';
import { diagnosticsOf, makeDeck, memoryDeck, ROOT, scrollwork } from '../support/deck.ts';
import { namesIn, readBytes } from '../support/host.ts';
import { readPdf, renderPdfPage } from '../support/pdf.ts';
import { boxOf, faultsOf, hasGhostscript, mostInkWritten, objectsOf, platesOf } from './pdf-x.ts';

const X1A = 'PDF/X-1a:2003';
const BLEED = 3.175;
const svg = (inside) => `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63.5 88.9">${inside}</svg>`;
const filled = (width, height, background) =>
  sharp({ create: { width, height, channels: background.alpha ? 4 : 3, background } })
    .png()
    .toBuffer();

/** Every kind of transparency, over and under text. */
const VEILS = svg(`
  <linearGradient id="fade"><stop offset="0" stop-color="red" stop-opacity="0"/><stop offset="1" stop-color="navy"/></linearGradient>
  <linearGradient id="night"><stop offset="0" stop-color="black"/><stop offset="1" stop-color="#003"/></linearGradient>
  <rect x="-4" y="-4" width="72" height="97" fill="url(#night)"/>
  <rect x="5" y="5" width="53" height="14" fill="cmyk(10 0 90 0)"/>
  <textbox x="6" y="6" width="50" height="10" font-size="18pt">Veiled {{name}}</textbox>
  <rect x="30" y="4" width="28" height="9" fill="url(#fade)"/>
  <image href="dark.png" x="40" y="22" width="10" height="10"/>
  <g opacity="0.6"><circle cx="20" cy="32" r="9" fill="white" stroke="red"/><textbox x="12" y="29" width="25" height="9" font-size="14pt" fill="yellow" stroke="black" stroke-width="0.4">Grouped</textbox></g>
  <rect x="5" y="44" width="53" height="38" fill="white" fill-opacity="0.8"/>
  <textbox x="7" y="45" width="50" height="22" font-size="50pt" font-weight="bold">HH</textbox>
  <image href="clear.png" x="44" y="60" width="10" height="10"/>
  <textbox x="7" y="72" width="50" height="8" font-size="12pt" opacity="0.5">Faded</textbox>`);

const CARDS = 'title: Veils & <masks>\ncards:\n  - { name: One, count: 2 }\n  - { name: Two, category: red }\n';

async function exported(folder, target, ...flags) {
  const { status, stderr } = await scrollwork('export', target, folder, ...flags);
  expect(stderr).toBe('');
  expect(status).toBe(0);
  return (name = 'cards.pdf') => readBytes(join(folder, 'output/en', target, name));
}

let deck;
const files = {};
beforeAll(async () => {
  const back = (words) => svg(`<textbox x="9" y="9" width="40" height="9">${words}</textbox>`);
  deck = memoryDeck({
    'cards.yaml': CARDS,
    'rulebook.md': '# Rules\n\n## Setup\n\nSee [the site](https://example.org).\n\n## Play\n\nDeal.\n',
    'templates/cards/default.svg.hbs': VEILS,
    'templates/backs/default.svg.hbs': back('Plain back'),
    'templates/backs/red.svg.hbs': back('Red back'),
    'dark.png': await filled(120, 120, { r: 8, g: 4, b: 16 }),
    'clear.png': await filled(120, 120, { r: 255, g: 128, b: 0, alpha: 0.5 }),
  });
  const press = await exported(deck, 'press');
  Object.assign(files, {
    drivethru: (await exported(deck, 'drivethru'))(),
    press: press(),
    rulebook: press('rulebook.pdf'),
  });
});

const sidesIn = async (bytes) =>
  (await readPdf(bytes)).pages.map(({ text }) => /(Plain|Red) back|One|Two/.exec(text)[0]);
const broken = (bytes, from, to) => {
  const text = bytes.toString('latin1');
  expect(text).toMatch(from);
  return Buffer.from(text.replace(from, to), 'latin1');
};

describe('drivethru', () => {
  it('is PDF/X-1a, with the page that the printer asks for', () => {
    expect(faultsOf(files.drivethru, X1A)).toEqual([]);
    for (const page of objectsOf(files.drivethru).pages)
      expect([boxOf(page, 'MediaBox'), boxOf(page, 'TrimBox')]).toEqual([
        [0, 0, 198, 270],
        [9, 9, 189, 261],
      ]);
  });

  it('has the back and then the front of every copy', async () => {
    expect(await sidesIn(files.drivethru)).toEqual(['Plain back', 'One', 'Plain back', 'One', 'Red back', 'Two']);
  });

  it('keeps veiled, grouped and faded words as text', async () => {
    const { text } = (await readPdf(files.drivethru)).pages[1];
    for (const words of ['Veiled One', 'Grouped', 'HH', 'Faded']) expect(text).toContain(words);
  });

  it('writes no colour or pixel over 240%, though the art comes close', () => {
    expect(mostInkWritten(files.drivethru)).toBeGreaterThan(230);
    expect(mostInkWritten(files.drivethru)).toBeLessThanOrEqual(240);
  });

  it.skipIf(!hasGhostscript)('puts on the plates what a RIP blends from the unflattened file', () => {
    const [flat, live] = [platesOf(files.drivethru, 2), platesOf(files.press, 1)];
    expect(flat.peak).toBeLessThanOrEqual(240);
    let [different, all] = [0, 0];
    for (let x = 0.5; x < 69; x += 0.7) {
      for (let y = 0.5; y < 95; y += 0.7, all++)
        if (flat.at(x, y).some((ink, at) => Math.abs(ink - live.at(x, y)[at]) > 4)) different++;
    }
    // Edges are smoothed in one and not in the other.
    expect(different / all).toBeLessThan(0.03);
    expect(flat.at(BLEED + 31, BLEED + 16)).toEqual([10, 0, 90, 0]);
  });

  it.skipIf(!hasGhostscript)('keeps black text on a translucent panel to the black plate', () => {
    const { at } = platesOf(files.drivethru, 2);
    const across = Array.from({ length: 100 }, (_, step) => at(BLEED + 7 + step / 4, BLEED + 53)).filter(
      (inks) => inks[3] > 60,
    );
    expect(across.length).toBeGreaterThan(15);
    expect(new Set(across.map(String))).toEqual(new Set(['0,0,0,100']));
  });

  it('stays within the limit at the sharp edges of a picture that is flattened', async () => {
    const words = Buffer.from(
      '<svg xmlns="http://www.w3.org/2000/svg" width="816" height="1110"><path d="M0 0H816V1110H0Z" fill="white"/><path d="M99 99h300v7h-293v300h-7Z"/></svg>',
    );
    const folder = memoryDeck({ 'a.png': await sharp(words).png().toBuffer() });
    await scrollwork('export', 'drivethru', folder);
    const bytes = readBytes(join(folder, 'output/en/drivethru/cards.pdf'));
    expect(mostInkWritten(bytes)).toBeLessThanOrEqual(240);
    // Those are the pixels of a euro-poker card, and of no poker card.
    expect(boxOf(objectsOf(bytes).pages[0], 'TrimBox')[2]).toBeCloseTo(9 + (63 * 72) / 25.4);
  });

  it('darkens a colour with translucent black, and keeps that to black ink on paper', async () => {
    const shadow = (y) => `<textbox x="9" y="${y}" width="40" height="9" opacity="0.6">{{name}}</textbox>`;
    const inksOn = async (ground) => {
      const folder = memoryDeck({
        'cards.yaml': CARDS,
        'templates/cards/default.svg.hbs': svg(
          `<rect x="5" y="5" width="50" height="20" fill="${ground}"/>${shadow(9)}`,
        ),
      });
      return objectsOf((await exported(folder, 'press'))()).operators.includes('0 0 0 1 k');
    };
    expect([await inksOn('ivory'), await inksOn('#b03028')]).toEqual([true, false]);
  });

  it('refuses a colour over the limit, which press only warns of', async () => {
    const folder = memoryDeck({
      'cards.yaml': CARDS,
      'templates/cards/default.svg.hbs': svg('<rect x="9" y="9" width="5" height="5" fill="cmyk(100 100 100 100)"/>'),
    });
    const { status, stderr } = await scrollwork('export', 'drivethru', folder);
    expect([status, namesIn(folder).includes('output')]).toEqual([1, false]);
    expect(stderr).toContain('error[too-much-ink]');
    expect((await scrollwork('export', 'press', folder)).stderr).toContain('warning[too-much-ink]');
    // The ink tests can fail: this is a file with a small patch of 400%.
    const heavy = readBytes(join(folder, 'output/en/press/cards.pdf'));
    expect(mostInkWritten(heavy)).toBe(400);
    if (hasGhostscript) expect(platesOf(heavy, 1).peak).toBe(400);
  });
});

describe('press', () => {
  it('is PDF/X-4, front then back, and so is the rulebook', async () => {
    expect([faultsOf(files.press, 'PDF/X-4'), faultsOf(files.rulebook, 'PDF/X-4')]).toEqual([[], []]);
    expect(await sidesIn(files.press)).toEqual(['One', 'Plain back', 'One', 'Plain back', 'Two', 'Red back']);
    expect((await readPdf(files.press)).metadata.title).toBe('Veils & <masks>');
    expect(files.press.toString()).toContain('Veils &#38; &#60;masks&#62;');
    for (const page of objectsOf(files.rulebook).pages)
      expect(boxOf(page, 'TrimBox').map(Math.round)).toEqual([9, 9, 9 + 595, 9 + 842]);
  });

  it('passes on the inks that a template gives', async () => {
    const face =
      svg(`<linearGradient id="g"><stop stop-color="cmyk(100 0 0 0)"/><stop offset="1" stop-color="device-cmyk(0 0.5 25% 0)"/></linearGradient>
      <rect x="9" y="9" width="9" height="9" fill="cmyk(12.5, 34, 56, 7)" stroke="{{mix "cmyk(0 80 0 0)" "white" 0.5}}"/>
      <rect x="9" y="29" width="9" height="9" fill="url(#g)"/><rect x="29" y="29" width="9" height="9"/>
      <textbox x="9" y="50" width="40" height="9" fill="cmyk(30 0 0 100)">{{name}}</textbox>`);
    const folder = memoryDeck({ 'cards.yaml': CARDS, 'templates/cards/default.svg.hbs': face });
    const { operators, file } = objectsOf((await exported(folder, 'press'))());
    for (const written of ['.125 .34 .56 .07 k', '0 .4 0 0 K', '.3 0 0 1 k', '.6 .4 .4 1 k'])
      expect(operators).toContain(written);
    expect(file).toMatch(/\/C0 \[1 0 0 0\]\s+\/C1 \[0 0.5 0.25 0\]/);
  });

  it('takes the profile and the bleed that it is given', async () => {
    const profile = readBytes(join(ROOT, 'assets/colour/tr003-240.icc'));
    profile.write('mine', 80, 'latin1');
    const folder = makeDeck({ 'cards.yaml': CARDS, 'mine.icc': profile });
    const bytes = (await exported(folder, 'press', '--icc', join(folder, 'mine.icc'), '--bleed', '0.25in'))();
    const { having, pages, file } = objectsOf(bytes);
    expect(having(/\/N 4/)[0].stream.equals(profile)).toBe(true);
    expect(file).toContain('/OutputConditionIdentifier (Custom)');
    expect(boxOf(pages[0], 'TrimBox')).toEqual([18, 18, 198, 270]);
    expect(faultsOf(bytes, 'PDF/X-4')).toEqual([]);
  });

  it.each([
    ['is not an ICC profile', () => 'hello'],
    ['is for RGB', (profile) => Buffer.concat([profile.subarray(0, 16), Buffer.from('RGB '), profile.subarray(20)])],
    ['is damaged', (profile) => profile.subarray(0, 3000)],
  ])('refuses a profile that %s', async (words, spoil) => {
    const folder = makeDeck({
      'cards.yaml': CARDS,
      'bad.icc': spoil(readBytes(join(ROOT, 'assets/colour/tr003-240.icc'))),
    });
    const { status, stderr } = await scrollwork('export', 'press', folder, '--icc', join(folder, 'bad.icc'));
    expect(status).toBe(1);
    expect(stderr).toMatch(new RegExp(`error\\[bad-profile\\].*bad.icc\\n.*${words}`));
  });

  it('refuses a blurred picture, unless that is waived', async () => {
    const blurred = async (waiver) =>
      memoryDeck({
        'cards.yaml': `cards:\n  - { name: One, art: small.png${waiver} }\n`,
        'small.png': await filled(40, 40, { r: 9, g: 9, b: 9 }),
      });
    const severities = async (...given) =>
      (await diagnosticsOf(...given)).map(({ code, severity }) => `${severity} ${code}`);
    expect(await severities(await blurred(''), '--target', 'mpc')).toEqual(['warning low-resolution']);
    expect(await severities(await blurred(''), '--target', 'press')).toEqual(['error low-resolution']);
    expect(await severities(await blurred(', allow: { low-resolution: pixel art }'), '--target', 'press')).toEqual([]);
  });

  it('shows what the PNG shows', async () => {
    await exported(deck, 'png', '--bleed', `${BLEED}`, '--dpi', '72');
    const png = await sharp(readBytes(join(deck, 'output/en/png/001-one.png')))
      .greyscale()
      .raw()
      .toBuffer();
    for (const [bytes, page] of [
      [files.press, 1],
      [files.drivethru, 2],
    ]) {
      const { pixels, width, height } = await renderPdfPage(bytes, page, 72);
      const pdf = await sharp(pixels, { raw: { width, height, channels: 4 } })
        .removeAlpha()
        .greyscale()
        .raw()
        .toBuffer();
      expect(pdf.length).toBe(png.length);
      // Ink is never as dark as a screen's black.
      expect(png.filter((level, at) => Math.abs(level - pdf[at]) > 64).length / png.length).toBeLessThan(0.02);
    }
  });
});

describe('the checklist fails a file that is broken on purpose', () => {
  it.each([
    ['version', /^%PDF-1.4/, '%PDF-1.7'],
    ['title', /\/Title /, '/Tytle '],
    ['dates', /\/ModDate/, '/MadDate'],
    ['trapped', /\/Trapped \/False/, '/Trapped (False)'],
    ['id', /\/ID \[/, '/IQ ['],
    ['encryption', /\/ID \[/, '/Encrypt 1 0 R /ID ['],
    ['intent', /\/S \/GTS_PDFX/, '/S /GTS_PDFA'],
    ['profile', /\/DestOutputProfile/, '/Nothing'],
    ['fonts', /\/FontFile2/, '/Nothing'],
    ['boxes', /\/TrimBox \[9 9 189/, '/TrimBox [9 9 199'],
    ['actions', /\/TrimBox/, '/Annots [] /TrimBox'],
    ['inks', /\/DeviceCMYK/, '/DeviceRGB'],
    ['declared', /X-1a:2003/, 'X-3:2003'],
    ['opaque', /\/BitsPerComponent/, '/SMask 1 0 R /BitsPerComponent'],
  ])('%s', (rule, from, to) => {
    expect(faultsOf(broken(files.drivethru, from, to), X1A)).toEqual([rule]);
  });

  it('in its XMP, or as the other standard', () => {
    expect(faultsOf(broken(files.press, /<xmpMM:VersionID>/, '<xmpMM:VersionXX>'), 'PDF/X-4')).toEqual(['xmp']);
    expect(faultsOf(files.press, X1A)).toEqual(['version', 'declared', 'opaque']);
  });
});

describe('a colour in inks', () => {
  it.each(['cmyk(1 2 3)', 'cmyk(0 0 0 101)', 'device-cmyk(60 40 40 100)', 'cmyk(-1 0 0 0)', 'cmyk()'])(
    'cannot be %s',
    (typed) => {
      expect(parseColour(typed)).toBeUndefined();
    },
  );

  it('looks like print on a screen, and tints in inks', () => {
    expect(parseColour('cmyk(0 0 0 0)').rgb).toEqual([255, 255, 255]);
    expect(parseColour('CMYK(100% 0 0 0 / 0.5)')).toMatchObject({ rgb: [0, 171, 235], alpha: 0.5, cmyk: [1, 0, 0, 0] });
    expect(colourText(mix(parseColour('cmyk(0 80 0 10)'), WHITE, 0.75))).toBe('cmyk(0 20 0 2.5)');
  });
});
