import fc from 'fast-check';
import * as hb from 'harfbuzzjs';
import { describe, expect, it } from 'vitest';
import { pathBounds } from '../../src/engine/base/geometry.ts';
import { BUNDLED_FACES, FontLibrary, signFonts } from '../../src/engine/text/fonts/library.ts';
import { Font, faceReader } from '../../src/engine/text/fonts/open-type.ts';
import { SCRIPTS } from '../../src/engine/text/scripts.ts';
import { namesIn, testHost } from '../support/host.ts';
import { bundledFile, fixture, idsOf, library, runsOf, setIn, span } from './support.ts';

const open = (...names: string[]) => FontLibrary.open(testHost, names.map(fixture));
const glyphOf = (font: Font, letter: string) => font.handle.nominalGlyph(letter.charCodeAt(0)) ?? 0;

describe('the shipped fonts', () => {
  it('are all in the table', () => {
    const files = namesIn(new URL('../../fonts', import.meta.url)).filter((name) =>
      /\.(ttf|otf|ttc|woff2?)$/.test(name),
    );
    const signs = [400, 700].flatMap((weight) => [...signFonts(testHost, '♠', weight)]);
    const known = [
      ...BUNDLED_FACES.map(({ file }) => file),
      ...new Set(signs.map((font) => `${font.postscriptName}.ttf`)),
    ];
    expect(known.sort()).toEqual(files.sort());
  });

  it.each(BUNDLED_FACES)('$file is what the table says', (listed) => {
    const face = faceReader(testHost, bundledFile(listed.file).read())(0);
    const { family, weight, italic, byteLength } = listed;
    expect(face).toMatchObject({ family, weight, italic });
    expect(face.bytes.length).toBe(byteLength);
    expect(new Font(face).has(SCRIPTS.find(({ code }) => code === listed.script)?.sample ?? '')).toBe(true);
  });

  it('never fall back on the sans-serif one', () => {
    expect(library.has('Barlow Semi Condensed')).toBe(true);
    expect(library.fallbacks('Latn')).not.toContain('Barlow Semi Condensed');
  });

  it('keep their order when a deck has copies of them', async () => {
    const copied = await FontLibrary.open(testHost, BUNDLED_FACES.map(({ file }) => bundledFile(file)).reverse());
    expect(copied.families()).toEqual(library.families());
    expect(copied.pick('Amiri', 400, false).id).toBe(library.pick('Amiri', 400, false).id);
  });
});

describe('choosing a font', () => {
  it('knows families in any letter case, and takes generic and unknown ones for the default', () => {
    expect(['grenze GOTISCH', 'sans-serif', 'Serif', 'Papyrus'].map((name) => library.has(name))).toEqual([
      true,
      true,
      true,
      false,
    ]);
    expect(library.pick('monospace', 700, true).postscriptName).toBe('Alegreya-BoldItalic');
    expect(library.pick('Papyrus', 400, false).postscriptName).toBe('Alegreya-Regular');
  });

  it('matches weights as CSS does, and slant before weight', async () => {
    const fonts = await open('collection.ttc');
    const weights = [100, 350, 400, 500, 550, 900].map((weight) => fonts.pick('Fixture Set', weight, false).weight);
    expect(weights).toEqual([300, 300, 500, 500, 900, 900]);
    expect(fonts.pick('Fixture Set', 900, true)).toMatchObject({ weight: 400, italic: true });
  });

  it('gives the upright face where there is no italic', () => {
    expect(library.pick('Amiri', 700, true)).toMatchObject({ weight: 700, italic: false });
  });

  it('lists a deck’s families first, once, by their typographic names', async () => {
    const fonts = await open('plain.ttf', 'plain.ttf', 'packed.woff');
    expect(fonts.families()).toEqual(['Fixture Sans', ...library.families()]);
  });

  it.each(['variable.ttf', 'variable-cff2.otf'])('makes an instance of %s for each weight', async (file) => {
    const fonts = await open(file);
    const at = (weight: number) => fonts.pick('Fixture Variable', weight, false);
    const glyph = glyphOf(at(400), 'm');
    expect(at(650).advance(glyph)).toBeGreaterThan(at(400).advance(glyph));
    expect(at(650).id).not.toBe(at(400).id);
    expect(at(1000)).toBe(at(900));
  });
});

describe.each([
  ['plain.ttf', 'Fixture Sans', 'truetype', 'badge'],
  ['packed.woff', 'Fixture Sans', 'truetype', 'badge'],
  ['packed.woff2', 'Fixture Sans', 'truetype', 'badge'],
  ['collection.ttc', 'Fixture Set', 'truetype', 'café'],
  ['cff.otf', 'Fixture Compact', 'cff', 'café'],
  ['variable.ttf', 'Fixture Variable', 'truetype', 'café'],
  ['variable-cff2.otf', 'Fixture Variable', 'cff', 'café'],
  ['japanese.otf', 'Fixture Japanese', 'cff', '傭兵'],
])('%s', (file, family, outlines, word) => {
  const set = async () => setIn('en', await open(file))([span(word, { families: [family], weight: 700 })]);

  it('sets text', async () => {
    const layout = await set();
    expect(runsOf(layout).map(({ font }) => font.family)).toEqual([family]);
    expect(idsOf(layout)).toHaveLength(word.length);
    expect(idsOf(layout)).not.toContain(0);
  });

  it('gives a static subset that draws the same glyphs and no others', async () => {
    const font = (await open(file)).pick(family, 700, false);
    const glyphs = idsOf(await set());
    const subset = font.subset(glyphs);
    const face = faceReader(testHost, subset)(0);
    const small = new Font(face);
    expect(font.outlines).toBe(outlines);
    expect(['GPOS', 'fvar', 'CFF2'].filter((table) => face.handle.referenceTable(table))).toEqual([]);
    for (const glyph of glyphs) {
      // HarfBuzz leaves CFF2 advances at the default weight's, which is harmless since a PDF lists its own.
      if (!file.includes('cff2')) expect(small.advance(glyph)).toBeCloseTo(font.advance(glyph), 2);
      expect(pathBounds(small.outline(glyph))?.width).toBeCloseTo(pathBounds(font.outline(glyph))?.width ?? 0, 2);
    }
    expect(new hb.Face(new hb.Blob(subset)).collectUnicodes().length).toBeLessThanOrEqual(word.length);
  });
});

describe('a font', () => {
  const font = library.pick('Alegreya', 400, false);

  it('has outlines in ems with y pointing down', () => {
    const glyph = glyphOf(font, 'H');
    expect(pathBounds(font.outline(glyph))?.y).toBeCloseTo(-font.capHeight, 2);
    expect(font.outline(glyph)).toBe(font.outline(glyph));
    expect(font.outline(glyphOf(font, ' ')).steps).toBe('');
  });

  it('has metrics in ems with y pointing up', () => {
    expect(font.capHeight).toBeCloseTo(0.64, 1);
    expect(font.ascent).toBeGreaterThan(font.capHeight);
    expect(font.descent).toBeLessThan(0);
  });
});

describe('broken files', () => {
  const formats = ['plain.ttf', 'packed.woff', 'packed.woff2', 'collection.ttc', 'cff.otf', 'variable.ttf'];

  it('are named with a reason, while the others load', async () => {
    const locked = () => {
      throw new Error('permission denied');
    };
    const fonts = await FontLibrary.open(testHost, [
      { name: 'page.ttf', read: () => Buffer.from('<!doctype html>') },
      { name: 'empty.ttf', read: () => new Uint8Array() },
      { name: 'locked.ttf', read: locked },
      fixture('plain.ttf'),
    ]);
    expect(fonts.broken).toEqual([
      { name: 'page.ttf', reason: 'it is not a TTF, OTF, TTC, WOFF or WOFF2 font' },
      { name: 'empty.ttf', reason: 'it is not a TTF, OTF, TTC, WOFF or WOFF2 font' },
      { name: 'locked.ttf', reason: 'permission denied' },
    ]);
    expect(fonts.has('Fixture Sans')).toBe(true);
  });

  it.each(formats)('include half of %s', async (name) => {
    const bytes = fixture(name).read();
    const fonts = await FontLibrary.open(testHost, [{ name, read: () => bytes.subarray(0, bytes.length / 2) }]);
    expect(fonts.broken).toEqual([{ name, reason: 'it is cut short or damaged' }]);
  });

  it('include a WOFF with one wrong byte in a packed table', async () => {
    const whole = Buffer.from(fixture('packed.woff').read());
    const record = whole.indexOf('glyf');
    const [start, length] = [whole.readUInt32BE(record + 4), whole.readUInt32BE(record + 8)];
    for (let at = start + 200; at < start + length; at += 50) {
      const bytes = Uint8Array.from(whole, (byte, index) => (index === at ? byte ^ 1 : byte));
      const fonts = await FontLibrary.open(testHost, [{ name: 'bad.woff', read: () => bytes }]);
      expect(fonts.broken).toEqual([{ name: 'bad.woff', reason: 'it is cut short or damaged' }]);
    }
    expect(length).toBeGreaterThan(1000);
  });

  it('include one that claims to unpack to gigabytes', async () => {
    const bytes = Buffer.from(fixture('packed.woff').read());
    bytes.writeUInt32BE(4e9, 16);
    const fonts = await FontLibrary.open(testHost, [{ name: 'huge.woff', read: () => bytes }]);
    expect(fonts.broken[0]?.reason).toBe('it unpacks to more than 200 MB');
  });

  it('are reported or can be used, whichever bytes are wrong', async () => {
    const damage = fc.array(fc.tuple(fc.nat(700), fc.nat(255)), { minLength: 1, maxLength: 8 });
    await fc.assert(
      fc.asyncProperty(
        fc.constantFrom(...formats.filter((name) => !name.endsWith('.ttc'))),
        damage,
        async (name, changes) => {
          const bytes = Buffer.from(fixture(name).read());
          for (const [offset, value] of changes) bytes[offset] = value;
          const fonts = await FontLibrary.open(testHost, [{ name, read: () => bytes }]);
          const layout = setIn('en', fonts)([span('café 12', { families: fonts.families() })]);
          expect(layout.width).toBeGreaterThanOrEqual(0);
          for (const { font, glyphs } of runsOf(layout)) {
            expect(font.subset(glyphs.map(({ id }) => id)).length).toBeGreaterThan(0);
          }
        },
      ),
      { numRuns: 400 },
    );
  });
});
