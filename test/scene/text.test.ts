import { expect, test } from 'vitest';
import { draw } from './support.ts';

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
