import { expect, test } from 'vitest';
import { multiply } from '../../src/engine/base/geometry.ts';
import { draw, leavesOf } from './support.ts';

test.each([
  ['text-anchor="start"', 0],
  ['text-anchor="middle"', 0.5],
  ['text-anchor="end"', 1],
  ['direction="rtl"', 1],
])('<text %s> stands on its baseline', async (anchor, share) => {
  const [{ x, y, width }] = (await draw(`<text x="30" y="20" ${anchor}>{{name}}</text>`)).runs;
  expect([x + width * share, y]).toEqual([expect.closeTo(30), expect.closeTo(20)]);
});

test('a central baseline centres capitals', async () => {
  const [{ y, size, font }] = (await draw('<text y="20" dominant-baseline="central">H</text>')).runs;
  expect(y - (font.capHeight * size) / 2).toBeCloseTo(20);
});

test('each <tspan> with an x is anchored by itself', async () => {
  const { runs } = await draw(
    '<text y="9" text-anchor="end">\n<tspan x="30">One</tspan>\n<tspan x="30" dy="5">Three</tspan>\n</text>',
  );
  expect(runs.map(({ right, y }) => [right, y])).toEqual([
    [expect.closeTo(30), expect.closeTo(9)],
    [expect.closeTo(30), expect.closeTo(14)],
  ]);
});

test('a raised <tspan> stays in its line, with the space before it', async () => {
  const [plain, raised] = await Promise.all(
    ['', 'dy="-1"'].map(
      async (shift) => (await draw(`<text x="30" y="9" text-anchor="middle">HH <tspan ${shift}>H</tspan></text>`)).runs,
    ),
  );
  expect(raised[0].x).toBeCloseTo(plain[0].x, 1);
  expect(raised.at(-1).right).toBeCloseTo(plain.at(-1).right, 1);
  expect(raised.at(-1).y).toBeCloseTo(8);
});

const lettersOf = async (body, options) =>
  (await draw(body, options)).runs.flatMap(({ glyphs, x, y, size }) => {
    let pen = x;
    return glyphs.flatMap(({ text, advance }) => {
      const at = [text, +pen.toFixed(3) + 0, +y.toFixed(3) + 0];
      pen += advance * size;
      return text.trim() ? [at] : [];
    });
  });

test.each([
  [
    'the first letter decides the anchor',
    '<text x="30" y="9"><tspan text-anchor="end">One</tspan> two</text>',
    '<text x="30" y="9" text-anchor="end">One two</text>',
  ],
  [
    'a first <tspan> with a y has its own anchor',
    '<text x="30"><tspan y="9" text-anchor="middle">One</tspan></text>',
    '<text x="30" y="9" text-anchor="middle">One</text>',
  ],
  [
    "a first <tspan>'s dy replaces the text's, and its x leaves the text's dx",
    '<text x="1" y="9" dx="2" dy="5"><tspan x="10" dy="1">One</tspan></text>',
    '<text x="12" y="10">One</text>',
  ],
  [
    'a space between two <tspan>s has the size of what holds it',
    '<text y="9" font-size="8"><tspan font-size="3">a</tspan> <tspan font-size="3" dx="1e-6">b</tspan></text>',
    '<text y="9" font-size="8"><tspan font-size="3">a</tspan> <tspan font-size="3">b</tspan></text>',
  ],
  [
    'a space before a new line counts in the anchor',
    '<text x="30" y="9" text-anchor="end">a <tspan x="30" y="19">b</tspan></text>',
    '<g text-anchor="end"><text x="30" y="9" xml:space="preserve">a </text><text x="30" y="19">b</text></g>',
  ],
  [
    'letters kern across a change of colour',
    '<text x="30" y="9" text-anchor="middle" letter-spacing="1">A<tspan fill="red">V</tspan>A</text>',
    '<text x="30" y="9" text-anchor="middle" letter-spacing="1">AVA</text>',
  ],
  [
    'each letter may have a position, through any <tspan>',
    '<text x="1 11 21" y="9" dy="0 2"><tspan>a<tspan x="15">b</tspan></tspan>cd</text>',
    '<text x="1" y="9">a</text><text x="15" y="11">b</text><text x="21" y="11">cd</text>',
  ],
  [
    'a line whose value is empty keeps its room',
    '<text y="1"><tspan x="5" dy="4">{{default "" ""}}</tspan><tspan x="5" dy="4">b</tspan></text>',
    '<text x="5" y="9">b</text>',
  ],
  [
    'a text from right to left goes on to the left',
    '<text x="30" y="9" direction="rtl">باب <tspan dx="1e-6">دار</tspan></text>',
    '<text x="30" y="9" direction="rtl">باب دار</text>',
  ],
])('%s', async (_name, written, speltOut) => {
  const sorted = async (body) => (await lettersOf(body)).sort((one, other) => one[2] - other[2] || one[1] - other[1]);
  const expected = await sorted(speltOut);
  expect(expected.length).toBeGreaterThan(0);
  expect(await sorted(written)).toEqual(expected);
});

test('kept spaces take room', async () => {
  const gapOf = async (attribute) => (await lettersOf(`<text ${attribute}>a  b</text>`))[1][1];
  const [[, [, none]], one] = [await lettersOf('<text font-kerning="none">ab</text>'), await gapOf('')];
  expect(await gapOf('xml:space="preserve"')).toBeCloseTo(2 * one - none);
});

test.each([
  ['middle', ({ font, glyphs }) => -font.bounds(glyphs[0].id).y / 2],
  ['text-before-edge', ({ font }) => font.ascent],
  ['text-after-edge', ({ font }) => font.descent],
])("the baseline %s follows the font's measures, in a <tspan> too", async (baseline, heightOf) => {
  const { runs } = await draw(`<text y="20">H<tspan dominant-baseline="${baseline}">x</tspan></text>`);
  expect(runs.map(({ y }) => y)).toEqual([expect.closeTo(20), expect.closeTo(20 + heightOf(runs[1]) * runs[1].size)]);
});

test('one gradient spans all the lines of a text', async () => {
  const { face } = await draw(
    '<linearGradient id="g" x2="0" y2="1"><stop/><stop offset="1" stop-color="red"/></linearGradient>' +
      '<text y="10" font-size="4" fill="url(#g)">a<tspan x="0" dy="20">b</tspan></text>',
  );
  const [first, second] = leavesOf(face).map(({ matrix, fill }) => multiply(matrix, fill.transform));
  expect(second).toEqual(first.map((value) => expect.closeTo(value)));
  expect(first[3]).toBeGreaterThan(24);
});
