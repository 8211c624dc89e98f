import { describe, expect, it } from 'vitest';
import { BLACK, WHITE } from '../../src/engine/base/colour.ts';
import { fromPoints, rotation } from '../../src/engine/base/geometry.ts';
import { group, type SceneNode, solidStroke, type Text } from '../../src/engine/scene/nodes.ts';
import { FontLibrary } from '../../src/engine/text/fonts/library.ts';
import { readBytes, testHost } from '../support/host.ts';
import { readPdf } from '../support/pdf.ts';
import { difference, MOST_DIFFERENCE, streamsOf } from './inspect.ts';
import { FEATURES, line, pdfOf } from './scenes.ts';

const pageOf = async (...nodes: SceneNode[]) => (await readPdf(await pdfOf([nodes]))).pages[0];

/** The same glyphs, standing for other characters. */
const retyped = (text: Text, change: (typed: string) => string): Text => ({
  ...text,
  runs: text.runs.map((run) => ({
    ...run,
    words: run.words.map((word) => word.map((glyph) => ({ ...glyph, text: change(glyph.text) }))),
  })),
});

describe('text in a PDF', () => {
  it('is where the scene has it, at its size and as wide', async () => {
    const text = line('AVATAR, To. Wavy office work', 4, 20, fromPoints(9));
    const [run] = text.runs;
    const { items } = await pageOf(text);
    expect(items).toEqual([
      {
        text: 'AVATAR, To. Wavy office work',
        x: expect.closeTo(4, 1),
        y: expect.closeTo(run.y, 1),
        width: expect.closeTo(run.width, 1),
        size: expect.closeTo(9, 2),
        rotation: 0,
      },
    ]);
  });

  it.each([90, 180, 270])('turns by %i degrees with its group', async (degrees) => {
    const { items } = await pageOf(group([line('Turned', 20, 20, 4)], { transform: rotation(degrees, 25, 25) }));
    expect(items).toMatchObject([{ text: 'Turned', rotation: degrees }]);
  });

  it.each([
    ['ligatures', 'en', 'affluent office'],
    ['other alphabets', 'ru', 'Наёмники Ωμέγα'],
    ['Arabic with a ligature', 'ar', 'السلام عليكم لا إله'],
    ['Arabic with vowels', 'ar', 'بِسْمِ اللَّهِ'],
    ['a number in Arabic', 'ar', 'ادفع ٢٥ ذهبا'],
    ['a number in Hebrew', 'he', 'שלום עולם 25 זהב'],
    ['Hebrew with vowels', 'he', 'שָׁלוֹם עוֹלָם'],
    ['a vowel that Devanagari draws first', 'hi', 'किताबें'],
    ['stacked Thai marks', 'th', 'น้ำที่ป่า'],
  ])('reads back as typed: %s', async (_name, language, typed) => {
    expect((await pageOf(line(typed, 2, 10, 4, language))).text).toBe(typed);
  });

  it('survives codes that are brackets, backslashes and line ends in a PDF string', async () => {
    const typed = String.fromCharCode(...Array.from({ length: 94 }, (_, index) => 33 + index));
    expect((await pageOf(line(typed, 1, 10, 0.9))).text).toBe(typed);
  });

  it('gives a cluster of several glyphs its text as a whole', async () => {
    const streams = streamsOf(await pdfOf([[line('कि', 2, 10, 4, 'hi')]]));
    expect(streams.join()).toContain('/ActualText<FEFF0915093f>');
  });

  it('finds one glyph under each of its meanings', async () => {
    const lower = retyped(line('WAR', 2, 20, 4), (typed) => typed.toLowerCase());
    expect((await pageOf(line('WAR', 2, 10, 4), lower)).text).toBe('WAR\nwar');
  });

  it.each(['outlined text', 'text with a gradient outline', 'gradient text', 'fading text'])(
    'is found once in %s',
    async (name) => expect((await pageOf(...FEATURES[name])).text).toBe('Wave'),
  );

  it('is found when only its outline shows', async () => {
    const hollow = { ...line('Hollow', 2, 10, 12), fill: { ...WHITE, alpha: 0 }, outline: solidStroke(0.4, BLACK) };
    const nodes = [hollow, line('Solid', 2, 30, 12)];
    expect((await pageOf(...nodes)).text).toBe('Hollow\nSolid');
    expect(await difference(nodes)).toBeLessThan(MOST_DIFFERENCE);
  });

  it('embeds only the glyphs that are used', async () => {
    expect((await pdfOf([[line('Few letters', 2, 10, 4)]])).length).toBeLessThan(8000);
  });
});

describe.each([
  ['plain.ttf', 'badge'],
  ['cff.otf', 'café'],
  ['variable.ttf', 'café'],
  ['variable-cff2.otf', 'café'],
  ['japanese.otf', '傭兵'],
])('text in %s', async (name, typed) => {
  const read = () => readBytes(new URL(`../text/fonts/${name}`, import.meta.url));
  const fonts = await FontLibrary.open(testHost, [{ name, read }]);
  const nodes = [line(typed, 2, 2, 15, 'en', fonts), retyped(line(typed, 2, 26, 15, 'en', fonts), () => 'x')];

  it('is drawn and found under two meanings', async () => {
    expect(nodes[0].runs.map(({ font }) => font.family)).toEqual([expect.stringContaining('Fixture')]);
    expect((await pageOf(...nodes)).text).toBe(`${typed}\n${'x'.repeat(typed.length)}`);
    expect(await difference(nodes)).toBeLessThan(MOST_DIFFERENCE);
  });
});
