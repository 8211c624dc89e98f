import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromPoints } from '../../src/engine/base/geometry.ts';
import { breakPoints, breakPointsByRule } from '../../src/engine/text/break-points.ts';
import { FontLibrary } from '../../src/engine/text/fonts/library.ts';
import { PLAIN_STYLE } from '../../src/engine/text/model.ts';
import { Typesetter } from '../../src/engine/text/typesetter.ts';
import { nodeHost } from '../../src/hosts/node/index.ts';

const textOf = (parts, size) =>
  fc.array(fc.constantFrom(...parts), { minLength: 1, ...size }).map((all) => all.join(''));

test("plain words break where Unicode's rules break them", () => {
  const text = textOf([...'aZ7éÿɏЯё\ufffc', ' ', ' ', ' ', ...',.;:!?', '×', '-']);
  fc.assert(
    fc.property(text, (each) => {
      expect(breakPoints(each)).toEqual(breakPointsByRule(each));
    }),
    { numRuns: 5000 },
  );
});

test('shrinking passes over no size that fits', async () => {
  const typesetter = new Typesetter(await FontLibrary.open(nodeHost, []), { language: 'en' });
  const text = textOf(['a ', 'Wave ', 'office ', 'international ', 'of ', '\n', 'mmm  '], {
    minLength: 8,
    maxLength: 40,
  });
  const fitsLargest = (words, width, height, letterSpacing) => {
    const spans = [{ text: words, style: { ...PLAIN_STYLE, letterSpacing }, tag: undefined }];
    const frame = { width, height, align: 'start', lineHeight: 1.2, paragraphGap: 0, hyphenate: true };
    const sizes = Array.from({ length: 25 }, (_, step) => fromPoints(12 - step / 4));
    const largest = sizes.find((size) => typesetter.layout(spans, { ...frame, size }).excess === 0) ?? sizes.at(-1);
    expect(typesetter.layout(spans, { ...frame, size: sizes[0], minSize: sizes.at(-1) }).size).toBeCloseTo(largest, 6);
  };
  fc.assert(
    fc.property(
      text,
      fc.integer({ min: 10, max: 60 }),
      fc.integer({ min: 16, max: 30 }),
      fc.constantFrom(0, 0.2, -0.03),
      fitsLargest,
    ),
  );
});

test('a label is set alike however often, and in whatever frames, it came before', async () => {
  const fonts = await FontLibrary.open(nodeHost, []);
  const seasoned = new Typesetter(fonts, { language: 'en' });
  const usual = { width: 12, height: 9, size: 4, align: 'start', lineHeight: 1.2, paragraphGap: 0, hyphenate: true };
  const changes = {
    width: 20,
    height: 3,
    maxLines: 1,
    size: 3,
    minSize: 2,
    align: 'end',
    lineHeight: 1,
    paragraphGap: 1,
    hyphenate: false,
  };
  const frames = [usual, ...Object.entries(changes).map(([name, value]) => ({ ...usual, [name]: value }))];
  for (const tag of [1, 2, 3]) {
    const spans = [{ text: 'To international\nwaters', style: PLAIN_STYLE, tag }];
    for (const frame of frames)
      expect(seasoned.layout(spans, frame)).toEqual(new Typesetter(fonts, { language: 'en' }).layout(spans, frame));
  }
});
