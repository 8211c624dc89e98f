import { expect, test } from 'vitest';
import { pathBounds } from '../../src/engine/base/geometry.ts';
import { attemptToDraw, draw } from './support.ts';

const BOX = 'x="10" y="10" width="40" height="20"';
const DRAWN = [10, 10, 40, 20];

test.each([
  ['a negative width', `<rect width="-5" height="5"/><rect ${BOX}/>`, [DRAWN]],
  ['a negative radius', '<ellipse cx="5" cy="5" rx="-1" ry="2"/>', [[3, 3, 4, 4]]],
  ['a <use> of its own group', `<g id="a"><rect ${BOX}/><use href="#a" x="1"/></g>`, [DRAWN]],
  ['a shape in a shape', `<rect ${BOX}><circle r="1"/></rect>`, [DRAWN]],
  [
    'a marker that inherits itself',
    `<g marker-end="url(#m)"><marker id="m" overflow="visible"><path d="M0 0H1V1"/></marker><path d="M0 0H5V5"/></g>`,
    [
      [0, 0, 5, 5],
      [5, 5, 1, 1],
    ],
  ],
])('%s is passed over with a warning', async (_name, body, expected) => {
  const { boxes, problems } = await attemptToDraw(body);
  expect(boxes).toEqual(expected);
  expect(problems()).toMatchObject([{ code: 'ignored-svg', severity: 'warning' }]);
});

test("a corner's name for a line's ends, and negative dashes, leave a plain line", async () => {
  const { shapes, problems } = await attemptToDraw(
    '<path d="M0 0H9" stroke="red" stroke-linecap="miter" stroke-dasharray="2 -1"/>',
  );
  expect(shapes[0].stroke).toMatchObject({ cap: 'butt', dash: [] });
  expect(problems().map(({ code }) => code)).toEqual(['ignored-svg', 'ignored-svg']);
});

const clipOf = (node) => node.clip ?? node.children?.map(clipOf).find(Boolean);

test.each([
  ['circle()', [19, 9, 22, 22]],
  ['circle() fill-box', [20, 10, 20, 20]],
  ['circle(5 at left top) fill-box', [5, 5, 10, 10]],
  ['ellipse(25% 50%) fill-box', [20, 10, 20, 20]],
  ['inset(1 2 3 round 1) fill-box', [12, 11, 36, 16]],
  ['polygon(0 0, 50% 0, 0 100%) fill-box', [10, 10, 20, 20]],
  ['inset(0) view-box', [0, 0, 63.5, 88.9]],
])('clip-path="%s"', async (shape, expected) => {
  const { face } = await draw(`<rect ${BOX} stroke="red" stroke-width="2" clip-path="${shape}"/>`);
  const { x, y, width, height } = pathBounds(clipOf(face).path);
  expect([x, y, width, height]).toEqual(expected.map((each) => expect.closeTo(each)));
});

test("a viewBox lies on a page of the card's shape as the template says", async () => {
  const root = 'width="63.5mm" height="88.9mm" viewBox="0 0 10 10" preserveAspectRatio="xMidYMax"';
  expect((await draw('<rect width="10" height="10"/>', { root })).boxes).toEqual([[0, 25.4, 63.5, 63.5]]);
});

test.each([
  ['<text y="9" stroke="red">a</text>', undefined, ['behind its letters']],
  ['<text y="9" stroke="red" paint-order="stroke">a</text><textbox stroke="red">a</textbox>', undefined, []],
  [`<rect ${BOX} fill="rgb(0, 50%, 0)"/>`, undefined, ['cannot mix']],
  [`<rect ${BOX} fill="rgba(0, 50, 0, 50%)"/>`, undefined, []],
  ['<rect width="750" height="1050"/>', '', ['viewBox']],
  ['<rect x="-3" y="-3" width="70" height="95"/>', '', []],
  [
    '<clipPath id="c" clipPathUnits="objectBoundingBox"><rect width="1" height="0.5"/></clipPath><text y="9" clip-path="url(#c)">a</text>',
    undefined,
    ['whole lines'],
  ],
])('where a browser would differ, %s has a note and no warning', async (body, root, words) => {
  const { edition } = await draw(body, { root });
  expect(edition.problems.notes()).toEqual(words.map((each) => expect.stringContaining(each)));
});
