import { describe, expect, it } from 'vitest';
import { type Path, pathBounds } from '../../src/engine/base/geometry.ts';
import { idsOf, marksOf, readLines, runsOf, seenLines, setIn, span } from './support.ts';

const backwards = (word: string) => [...word].reverse().join('');

/** Tells a round bracket by the side that its top leans to. */
function bracketDrawnBy(outline: Path): string {
  const { x = 0, width = 0 } = pathBounds(outline) ?? {};
  const heights = outline.points.filter((_, index) => index % 2 === 1);
  const xAtTop = outline.points[2 * heights.indexOf(Math.min(...heights))] ?? 0;
  return xAtTop > x + width / 2 ? '(' : ')';
}

describe.each([
  ['ar', 'دفع', 'ذهب'],
  ['he', 'שלם', 'זהב'],
])('in %s', (language, pay, gold) => {
  const set = setIn(language);
  const [payAsSeen, goldAsSeen] = [backwards(pay), backwards(gold)];

  it.each(['25', '−33%', '-33%', '+1', '3/7', '1,200.5', '٢٥', 'Varangian Guard', '@'])(
    '%s reads from left to right between words that run from the right',
    (middle) => {
      const layout = set(`${pay} ${middle} ${gold}`);
      expect(seenLines(layout)).toEqual([`${goldAsSeen} ${middle} ${payAsSeen}`]);
      expect(readLines(layout)).toEqual([`${pay} ${middle} ${gold}`]);
    },
  );

  it('a signed number keeps its sign when it stands alone or changes style', () => {
    expect(seenLines(set('−33%'))).toEqual(['−33%']);
    expect(seenLines(set([span(`${pay} +`), span('1', { weight: 700 })]))).toEqual([`+1 ${payAsSeen}`]);
  });

  it('an icon follows its number on the left', () => {
    expect(seenLines(set(`${pay} 25 @.`))).toEqual([`.@ 25 ${payAsSeen}`]);
  });

  it('brackets are mirrored', () => {
    const brackets = runsOf(set(`(${pay})`)).flatMap(({ font, glyphs }) =>
      glyphs.filter(({ text }) => /[()]/.test(text)).map(({ id, text }) => [text, bracketDrawnBy(font.outline(id))]),
    );
    expect(brackets).toEqual([
      [')', '('],
      ['(', ')'],
    ]);
  });

  it('lines start on the right and are ordered one by one', () => {
    const layout = set(`${pay} Varangian Guard ${gold}`, { width: set(`${pay} Varangian`).width + 1 });
    expect(seenLines(layout)).toEqual([`Varangian ${payAsSeen}`, `${goldAsSeen} Guard`]);
    for (const line of layout.lines) expect(marksOf(line).at(-1)?.right).toBeCloseTo(layout.width + 1);
  });

  it('end means left, and left and right mean what they say', () => {
    const x = (align: 'end' | 'left' | 'right') => set(pay, { width: 40, align }).lines[0]?.x;
    expect([x('end'), x('left')]).toEqual([0, 0]);
    expect(x('right')).toBeCloseTo(40 - set(pay).width);
  });

  it('an untranslated paragraph keeps its own order but starts on the right', () => {
    const layout = set('3 ships (at sea).', { width: 60 });
    expect(seenLines(layout)).toEqual(['3 ships (at sea).']);
    expect(layout.lines[0]?.x).toBeCloseTo(60 - layout.width);
  });

  it('its words run from the right within English, and so does a whole paragraph', () => {
    const english = setIn('en');
    expect(seenLines(english(`Say ${pay} ${gold}!`))).toEqual([`Say ${goldAsSeen} ${payAsSeen}!`]);
    expect(seenLines(english(`${pay} ${gold}!`))).toEqual([`!${goldAsSeen} ${payAsSeen}`]);
  });
});

it('takes the hyphen after a Hebrew prefix for no minus', () => {
  expect(seenLines(setIn('he')('ב-3'))).toEqual(['3-ב']);
});

describe('Arabic letters', () => {
  const set = setIn('ar');

  it('join across a change of paint', () => {
    const divided = idsOf(set([span('د'), span('ف'), span('ع')]));
    expect(divided).toEqual(idsOf(set('دفع')).reverse());
    expect(divided[1]).not.toBe(idsOf(set('ف'))[0]);
  });

  it('are not spaced out', () => {
    expect(set([span('دفع', { letterSpacing: 0.2 })]).width).toBe(set('دفع').width);
  });
});
