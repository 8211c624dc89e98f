import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fromPoints, toPoints } from '../../src/engine/base/geometry.ts';
import { readLines, setIn } from './support.ts';

const set = setIn('en');

describe('shrinking', () => {
  const word = fc.constantFrom('a', 'the', 'mercenary', 'extraordinarily', 'pays', '25@', 'fortifications,', 'gold.\n');
  const text = fc.array(word, { minLength: 1, maxLength: 40, size: 'max' }).map((words) => words.join(' '));
  const frame = fc.record({
    width: fc.integer({ min: 10, max: 60 }),
    height: fc.integer({ min: 16, max: 40 }),
    maxLines: fc.integer({ min: 3, max: 14 }),
    paragraphGap: fc.constantFrom(0, 0.5),
    hyphenate: fc.boolean(),
  });

  it('gives the largest size that fits, or the smallest if none does', () => {
    const sizes = Array.from({ length: 25 }, (_, step) => fromPoints(12 - step / 4));
    fc.assert(
      fc.property(text, frame, (words, box) => {
        const fitting = sizes.find((size) => {
          const { width, height, lines } = set(words, { ...box, size });
          return width <= box.width + 1e-4 && height <= box.height + 1e-4 && lines.length <= box.maxLines;
        });
        const layout = set(words, { ...box, size: fromPoints(12), minSize: fromPoints(6) });
        expect(layout.size).toBeCloseTo(fitting ?? fromPoints(6), 6);
        expect(layout.excess > 0).toBe(fitting === undefined);
      }),
      { numRuns: 150 },
    );
  });

  it('reaches a smallest size that is not on a quarter point', () => {
    const { width } = set('Guard', { size: fromPoints(7.1) });
    const layout = set('Guard', { width, size: fromPoints(9), minSize: fromPoints(7.1) });
    expect([toPoints(layout.size), layout.excess]).toEqual([expect.closeTo(7.1), 0]);
  });

  it('ends for an absurd range of sizes', () => {
    expect(set('Guard', { width: 20, size: 1e12, minSize: 0 }).width).toBeCloseTo(20, 0);
  });

  it('comes before hyphenation in a title, and after it in body text', () => {
    const box = { width: set('Extraordinarily').width * 0.9, hyphenate: true };
    expect(readLines(set('Extraordinarily', { ...box, minSize: 2, maxLines: 2 }))).toEqual(['Extraordinarily']);
    expect(set('Extraordinarily', { ...box, minSize: 2.9, maxLines: 2 })).toMatchObject({
      lines: { length: 2 },
      excess: 0,
    });
    expect(set('Extraordinarily', { ...box, minSize: 2, height: 30 }).size).toBe(3);
  });
});

describe('a single line', () => {
  it('fits a frame as high as its type size', () => {
    expect(set('25', { height: 3 })).toMatchObject({ size: 3, height: 3, excess: 0 });
    expect(set('25', { height: 2.9 }).excess).toBeGreaterThan(0);
  });
});

describe('text that does not fit', () => {
  it('says about how much to cut, and is all there', () => {
    const text = 'Half the fee goes to each shield. '.repeat(8).trim();
    const box = { width: 50, height: 12, minSize: 2.5 };
    const layout = set(text, box);
    expect(layout.size).toBe(2.5);
    expect(layout.tooWide).toBeUndefined();
    expect(readLines(layout).join(' ')).toBe(text);
    expect(set(text.slice(0, -layout.excess - 5), box).excess).toBe(0);
    expect(set(text.slice(0, -layout.excess + 5), box).excess).toBeGreaterThan(0);
  });

  it('names a word that is too wide', () => {
    const layout = set('an unbreakable word', { width: set('unbreak').width });
    expect(layout.tooWide).toBe('unbreakable');
    expect(layout.excess).toBeGreaterThanOrEqual(4);
  });
});
