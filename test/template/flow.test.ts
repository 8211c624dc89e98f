import { expect, test } from 'vitest';
import { draw, fault, faultOf, PT } from './support.ts';

const A = '<rect width="10" height="4"/>';
const B = '<rect width="6" height="8"/>';
const corners = async (body, options) => (await draw(body, options)).boxes.map(([x, y]) => `${x},${y}`).join(' ');

test.each([
  [`<row x="1" y="2" gap="3">${A}${B}</row>`, '1,2 14,2'],
  [`<column gap="1" padding="2 3">${A}${B}</column>`, '3,2 3,7'],
  [`<row width="30" justify="center" align="center">${A}${B}</row>`, '7,2 17,0'],
  [`<row width="30" justify="end" align="end">${A}${B}</row>`, '14,4 24,0'],
  [`<column height="30" justify="space-between">${A}${A}${A}</column>`, '0,0 0,13 0,26'],
  [`<row width="20" gap="1" wrap="true">${A}${B}${A}</row>`, '0,0 11,0 0,9'],
  [`<row width="40"><g grow="1"/>${A}<g grow="3"/>${B}</row>`, '6,0 34,0'],
  [`<row><circle cx="50" cy="50" r="2"/>${A}</row>`, '0,0 4,0'],
  [`<row><g width="9" height="9"><circle cx="5" cy="5" r="2"/></g>${A}</row>`, '3,3 9,0'],
  [`<row gap="1"><title>t</title><rect width="5" height="5" display="none"/>${A}</row>`, '0,0'],
  [`<column width="30"><row justify="end">${A}</row>${B}</column>`, '20,0 0,4'],
  [`<row>{{#each (range 1 0)}}${A}{{/each}}</row>`, ''],
])('%s', async (body, expected) => {
  expect(await corners(body)).toBe(expected);
});

test('only text boxes, rows and columns stretch', async () => {
  const { boxes } = await draw(`<row background="red">${B}<textbox width="9" background="red">a</textbox>${A}</row>`);
  expect(boxes).toEqual([
    [0, 0, 25, 8],
    [0, 0, 6, 8],
    [6, 0, 9, 8],
    [15, 0, 10, 4],
  ]);
});

test("a border lies over its children's backgrounds", async () => {
  const { shapes } = await draw(`<row border="red" background="gold">${A}</row>`);
  expect(shapes.map(({ stroke }) => stroke !== undefined)).toEqual([false, false, true]);
});

test('a long text wraps in the room that its neighbours leave', async () => {
  const { lines, runs } = await draw(`<row width="30">${A}<textbox>one two three four five six</textbox></row>`);
  expect(lines.length).toBeGreaterThan(1);
  expect(runs.filter(({ x, right }) => x < 9.99 || right > 30.01)).toEqual([]);
});

test('text shrinks so that its column fits', async () => {
  const { runs } = await draw(`<column width="30" height="10">${A}<textbox min-size="4pt">a<br/>b</textbox></column>`);
  expect(runs[0].size / PT).toBeCloseTo(7);
});

test.each([
  [`<row width="15">${A}${B}</row>`, '1 mm'],
  [`<row height="5">${A}${B}</row>`, '3 mm'],
  [`<column height="10">${A}${B}</column>`, '2 mm'],
  [`<row width="12" height="8" wrap="true">${A}${B}</row>`, '4 mm'],
  [`<column width="15"><row>${A}${B}</row></column>`, '1 mm'],
])('%s does not fit', async (body, excess) => {
  expect(await faultOf(body)).toMatchObject({
    ...fault('layout-overflow', 2, 'more room'),
    message: expect.stringContaining(excess),
  });
});

const arabic = { deck: { language: 'ar' } };

test.each([
  [`<row width="30">${A}${B}</row>`, '20,0 14,0'],
  [`<row width="30" direction="ltr">${A}${B}</row>`, '0,0 10,0'],
  [`<column width="30" align="start" padding="0 0 0 2">${A}${B}</column>`, '18,0 22,4'],
  [`{{#if @rtl}}${A}{{/if}}`, '0,0'],
])('right to left: %s', async (body, expected) => {
  expect(await corners(body, arabic)).toBe(expected);
});

test('right to left, text starts at the right unless its box says otherwise', async () => {
  const boxes = ['', 'align="left"', 'direction="ltr"'].map((each) => `<textbox width="30" ${each}>12</textbox>`);
  const { runs } = await draw(boxes.join(''), arabic);
  expect([runs[0].right, runs[1].x, runs[2].x]).toEqual([30, 0, 0].map((each) => expect.closeTo(each)));
});
