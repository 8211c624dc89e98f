import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { library, marksOf, readLines, setIn, span, spans } from './support.ts';

const set = setIn('en');
const german = setIn('de');
const { capHeight } = library.pick('Alegreya', 400, false);
const widthOf = (text: string) => set(text).width;

describe('breaking', () => {
  it('fills each line, and gives trailing spaces no width', () => {
    const layout = set('one two   three four ', { width: widthOf('three four') });
    expect(readLines(layout)).toEqual(['one two', 'three four']);
    expect(layout.lines[0]?.width).toBeCloseTo(widthOf('one two'));
  });

  it('holds a no-break space, a word of two styles and an icon with its neighbours together', () => {
    expect(readLines(set('a 10\u00a0gold 5@, b', { width: 1 }))).toEqual(['a', '10\u00a0gold', '5@,', 'b']);
    expect(readLines(set([span('sea'), span('men', { weight: 700 })], { width: 1 }))).toEqual(['seamen']);
  });

  it('takes a tab for a space, and any line end for a line end', () => {
    expect(readLines(set('a\tb\r\nc\n\nd\u2028e\n'))).toEqual(['a b', 'c', '', 'd', 'e']);
  });

  it.each([[[]], [[span('')]], [[span(' \n')]]])('gives no lines for empty text %#', (text) => {
    expect(set(text, { width: 10, height: 1 })).toMatchObject({ lines: [], width: 0, height: 0, excess: 0 });
  });
});

describe('hyphenation', () => {
  const hyphenated = (text: string, like: string, setter = german) =>
    readLines(setter(text, { width: widthOf(like) + 0.2, hyphenate: true }));

  it('divides a word that is wider than the line', () => {
    expect(hyphenated('Söldnerhauptmann', 'Söldnerhaupt-')).toEqual(['Söldnerhaupt-', 'mann']);
  });

  it('fills a very loose line but leaves a fairly full one', () => {
    expect(hyphenated('Ein Söldnerhauptmann kam', 'Ein Söldnerhaupt-')).toEqual(['Ein Söldnerhaupt-', 'mann kam']);
    const full = 'Am Morgen kam dann endlich der';
    expect(hyphenated(`${full} Söldner an`, `${full} Söld-`)).toEqual([full, 'Söldner an']);
  });

  it('leaves two letters only where the word cannot fit otherwise', () => {
    expect(hyphenated('zu Abende da', 'zu Aben-')).toEqual(['zu', 'Abende', 'da']);
    expect(hyphenated('Schwerte', 'Schwer-')).toEqual(['Schwer-', 'te']);
  });

  it('follows exceptions in any letter case', () => {
    const listed = setIn({ language: 'de-AT', hyphenation: ['söldner-hauptmann', 'Kriegsschiff'] });
    expect(hyphenated('Söldnerhauptmann!', 'Söldnerhaupt-', listed)).toEqual(['Söldner-', 'hauptmann!']);
    expect(hyphenated('Kriegsschiff', 'Kriegs-', listed)).toEqual(['Kriegsschiff']);
    expect(hyphenated('Handelsschiff', 'Handels-', listed)).toEqual(['Handels-', 'schiff']);
  });

  it.each([{ language: 'de', hyphenation: false }, { language: 'sw' }] as const)('is off for %j', (settings) => {
    expect(hyphenated('Söldnerhauptmann', 'Söldnerhaupt-', setIn(settings))).toEqual(['Söldnerhauptmann']);
  });

  it('shows a soft hyphen only at a break', () => {
    expect(readLines(set('sea\u00adfarer'))).toEqual(['seafarer']);
    expect(readLines(set('sea\u00adfarer', { width: widthOf('seafar') }))).toEqual(['sea-', 'farer']);
  });
});

describe('placing', () => {
  it.each([
    ['start', 0],
    ['center', 0.5],
    ['end', 1],
    ['justify', 0],
  ] as const)('aligns to %s, within the longest line if there is no width', (align, share) => {
    expect(set('one', { width: 40, align }).lines[0]?.x).toBeCloseTo((40 - widthOf('one')) * share);
    expect(set('one\nthree', { align }).lines[0]?.x).toBeCloseTo((widthOf('three') - widthOf('one')) * share);
  });

  it('justifies wrapped lines only', () => {
    const { lines } = set('pay 5 @ now everywhere\u2028to the\nbank', { width: 22, align: 'justify' });
    const ends = lines.map((line) => marksOf(line).at(-1)?.right);
    expect(ends).toEqual([22, ...['everywhere', 'to the', 'bank'].map(widthOf)].map((end) => expect.closeTo(end)));
  });

  it('makes a line as high as its largest type, with a gap between paragraphs only', () => {
    const layout = set([span('a\u2028b'), span('C', { scale: 2 }), span('\nd')], { lineHeight: 1.5, paragraphGap: 1 });
    expect(layout.lines.map(({ top, height }) => [top, height])).toEqual([
      [0, 4.5],
      [4.5, 9],
      [16.5, 4.5],
    ]);
    expect(layout.height).toBe(21);
  });

  it('centres capitals and icons in their line', () => {
    const [line] = set('H@', { lineHeight: 2 }).lines;
    expect(line?.baseline).toBeCloseTo(3 + (3 * capHeight) / 2);
    expect(line?.items[1]).toMatchObject({
      box: { x: expect.closeTo(widthOf('H')), y: expect.closeTo(1.5), width: 3, height: 3 },
    });
  });
});

describe('whatever the text', () => {
  const token = fc.constantFrom(
    ...['office', 'extraordinary', 'Söldner', 'стража', 'مُرْتَزِقَة', 'שלום', 'ทหารรับจ้าง', 'खिलाड़ी', '龍', '😀', 'e\u0301'],
    ...['−33%', '3/7', '(', ')', ',', '@', ' ', ' ', ' ', '\n', '\u2028', '\u00a0', '\u00ad', '\u200b'],
  );
  const styled = fc
    .tuple(fc.array(token), fc.constantFrom(400, 700), fc.constantFrom(1, 1.5))
    .map(([tokens, weight, scale]) => ({ text: tokens.join(''), weight, scale }));
  const frame = fc.record({
    width: fc.integer({ min: 2, max: 60 }),
    hyphenate: fc.boolean(),
    align: fc.constantFrom('start', 'center', 'justify'),
  });
  const setter = fc.constantFrom(set, german, setIn('ar'));
  const inked = (text: string) => text.replace(/[-\s\u00ad\u200b]/g, '');

  it('none of it is lost, and its glyphs stand side by side within their line', () => {
    fc.assert(
      fc.property(setter, fc.array(styled, { maxLength: 4 }), frame, (setText, parts, box) => {
        const text = parts.flatMap(({ text, ...style }) =>
          spans(text).map((part) => ({ ...part, style: { ...part.style, ...style } })),
        );
        const layout = setText(text, box);
        expect(inked(readLines(layout).join(''))).toBe(inked(parts.map((part) => part.text).join('')));
        for (const line of layout.lines) {
          const marks = marksOf(line);
          expect(marks.filter(({ left }, index) => left < (marks[index - 1]?.right ?? line.x) - 0.5)).toEqual([]);
          expect(marks.at(-1)?.right ?? line.x).toBeCloseTo(line.x + line.width);
        }
        expect(layout.excess > 0).toBe(layout.width > box.width + 1e-4);
      }),
      { numRuns: 500 },
    );
  });

  it('it gets a layout, in which a blank glyph is always reported', () => {
    fc.assert(
      fc.property(setter, fc.string({ unit: 'binary' }), frame, (setText, text, box) => {
        const { lines, missing, height } = setText(text, box);
        const blanks = lines.flatMap(({ items }) =>
          items.filter((item) => item.kind === 'run' && item.run.words.flat().some(({ id }) => id === 0)),
        );
        expect(blanks.length > 0).toBe(missing.length > 0);
        expect(height).toBeCloseTo(lines.length * 3.6);
      }),
      { numRuns: 500 },
    );
  });
});
