import { expect, test } from 'vitest';
import { draw, fault, faultOf, PT } from './support.ts';

const LONG = 'The mercenaries march at dawn and take half of all the gold that they find.';
const box = (attributes, content = '{{text}}', text = LONG) =>
  draw(`<textbox ${attributes}>${content}</textbox>`, { card: { text } });
const run = async (...given) => (await box(...given)).runs[0];
const ids = ({ glyphs }) => glyphs.map(({ id }) => id);

test('text is black 9 pt Alegreya on one line', async () => {
  const { runs, lines } = await box('');
  expect(lines).toEqual([LONG]);
  expect(runs[0]).toMatchObject({
    size: expect.closeTo(9 * PT),
    fill: { rgb: [0, 0, 0] },
    font: { family: 'Alegreya', weight: 400 },
  });
});

test('text wraps within its box, a line-height apart', async () => {
  const { runs, lines } = await box('x="5" width="30" line-height="2" hyphenate="false"');
  expect(lines.join(' ')).toBe(LONG);
  expect(Math.max(...runs.map(({ right }) => right))).toBeLessThan(35.01);
  expect(runs.at(-1).y - runs[0].y).toBeCloseTo((lines.length - 1) * 18 * PT);
  expect(lines.length).toBeGreaterThan(2);
});

test('a long word is hyphenated unless that is off', async () => {
  expect((await box('width="14"', 'internationalization')).lines[0]).toMatch(/[-‐]$/);
  const problem = await faultOf('<textbox width="14" hyphenate="false">internationalization</textbox>');
  expect(problem).toMatchObject(fault('text-overflow', 2, 'min-size'));
});

test('text shrinks in quarter points, and no further than it must', async () => {
  const points = (await run('width="40" height="9" font-size="12pt" min-size="5pt"')).size / PT;
  expect(points * 4).toBeCloseTo(Math.round(points * 4));
  const problem = await faultOf(`<textbox width="40" height="9" font-size="${points + 0.25}pt">{{text}}</textbox>`, {
    card: { text: LONG },
  });
  expect(problem).toMatchObject(fault('text-overflow', 7, 'default.svg.hbs:2', 'cards.yaml'));
});

test('max-lines shrinks text too', async () => {
  expect((await box('width="40" max-lines="2" min-size="4pt"')).lines).toHaveLength(2);
});

test.each([
  ['start', 0],
  ['left', 0],
  ['center', 0.5],
  ['end', 1],
  ['right', 1],
])('align="%s"', async (align, share) => {
  const { x, width } = await run(`x="10" width="40" align="${align}"`, 'Gold');
  expect(x).toBeCloseTo(10 + (40 - width) * share);
});

test('justified lines reach the edge, except the last', async () => {
  const { runs } = await box('width="40" align="justify"');
  expect(runs.findLast(({ y }) => y === runs[0].y).right).toBeCloseTo(40);
  expect(runs.at(-1).right).toBeLessThan(39);
});

test.each([
  ['top', 10 + 5.4 * PT],
  ['middle', 20],
  ['bottom', 30 - 5.4 * PT],
])('valign="%s" centres capitals in their line', async (valign, middle) => {
  const { y, size, font } = await run(`y="10" height="20" valign="${valign}"`, 'H');
  expect(y - (font.capHeight * size) / 2).toBeCloseTo(middle);
});

test('white space collapses, <br/> breaks, and paragraph-gap parts paragraphs', async () => {
  const { lines, runs } = await box('paragraph-gap="0.5"', '\n  a \n b <br/>\n c ');
  expect(lines).toEqual(['a b', 'c']);
  expect(runs.at(-1).y - runs[0].y).toBeCloseTo(1.7 * 9 * PT);
});

test('emphasis comes from the template and from card text', async () => {
  const { runs } = await box(
    '',
    '<b>a</b><i>b</i>{{text}}<tspan fill="red" font-size="2em" opacity=".5">d</tspan>',
    '**c**',
  );
  expect(runs.map(({ text, font }) => [text, font.weight, font.italic])).toEqual([
    ['a', 700, false],
    ['b', 400, true],
    ['c', 700, false],
    ['d', 400, false],
  ]);
  expect(runs[3]).toMatchObject({ fill: { rgb: [255, 0, 0] }, size: expect.closeTo(18 * PT), opacity: 0.5 });
});

test('type settings pass down from a group', async () => {
  const settings =
    'font-family="Nope, Alegreya" font-weight="bold" font-style="italic" text-transform="uppercase" align="end" stroke="red" stroke-width=".4"';
  const { runs } = await draw(
    `<g ${settings}><g><textbox width="30">ab<tspan display="none">c</tspan></textbox></g></g>`,
  );
  expect(runs).toMatchObject([
    {
      text: expect.stringMatching(/^ab$/i),
      right: expect.closeTo(30),
      font: { weight: 700, italic: true },
      outline: { width: 0.4 },
    },
  ]);
  expect(ids(runs[0])).toEqual(ids(await run('font-weight="700" font-style="italic"', 'AB')));
});

test('letter-spacing is a length or a share of the size', async () => {
  const advance = async (spacing) => (await run(`font-size="4" letter-spacing="${spacing}"`, 'HH')).glyphs[0].advance;
  expect((await advance('1')) - (await advance('0'))).toBeCloseTo(0.25);
  expect(await advance('0.25em')).toBeCloseTo(await advance('1'));
});

test.each([
  ['font-variant="small-caps"', 'a'],
  [`font-feature-settings='"lnum" 0'`, '3'],
])('%s picks other glyphs', async (attribute, text) => {
  expect(ids(await run(attribute, text))).not.toEqual(ids(await run('', text)));
});

test('a box with no size is as large as its text and padding', async () => {
  const { shapes, runs } = await box('x="5" y="6" padding="1 2 3 4" background="gold"', 'Gold');
  expect(runs[0].x).toBeCloseTo(9);
  expect(shapes[0].box).toEqual({
    x: 5,
    y: 6,
    width: expect.closeTo(runs[0].width + 6),
    height: expect.closeTo(10.8 * PT + 4),
  });
});

test('a border has its width and round corners', async () => {
  const { shapes } = await box('width="9" height="9" border="red" border-width="1" rx="2"', '');
  expect(shapes).toMatchObject([
    { stroke: { width: 1, paint: { rgb: [255, 0, 0] } }, path: { steps: expect.stringContaining('C') } },
  ]);
});

test('a character that no font has is reported in the data', async () => {
  expect(await faultOf('<textbox>{{text}}</textbox>', { card: { text: 'a \ue600' } })).toMatchObject(
    fault('missing-glyph', 7, 'icon', 'cards.yaml'),
  );
});
