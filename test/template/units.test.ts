import { expect, test } from 'vitest';
import { draw, PT } from './support.ts';

test('lengths are millimetres unless they have a unit, and may lie in the bleed', async () => {
  expect((await draw('<rect x="-3mm" y="1cm" width="1in" height="36pt"/>')).boxes).toEqual([[-3, 10, 25.4, 12.7]]);
});

test.each(['viewBox="0 0 750 1050"', 'width="750" height="1050"', 'width="750px" height="1050px"'])(
  '%s is scaled to the card, and points stay points',
  async (root) => {
    const body = '<rect x="300" width="150" height="10mm"/><textbox x="300" font-size="12pt">a</textbox>';
    const { boxes, runs } = await draw(body, { root });
    expect(boxes).toEqual([[25.4, 0, 12.7, 10]]);
    expect([runs[0].x, runs[0].size]).toEqual([expect.closeTo(25.4), expect.closeTo(12 * PT)]);
  },
);

test.each(['', 'width="100%" height="100%"', 'viewBox="-3 -3 69.5 94.9"'])('<svg %s> is not scaled', async (root) => {
  expect((await draw('<rect x="1" y="2" width="3" height="4"/>', { root })).boxes).toEqual([[1, 2, 3, 4]]);
});
