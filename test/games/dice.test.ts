import fc from 'fast-check';
import { expect, test } from 'vitest';
import { distribution } from '../../src/engine/model/dice.ts';
import { faultOf, printed } from '../template/support.ts';

test('a distribution agrees with a count of every roll', () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 4 }),
      fc.integer({ min: 2, max: 8 }),
      fc.integer({ min: -5, max: 5 }),
      (dice, sides, plus) => {
        let totals = [plus];
        for (let die = 0; die < dice; die++)
          totals = totals.flatMap((total) => Array.from({ length: sides }, (_, face) => total + face + 1));
        const counted = [...new Set(totals)].map((total) => [total, totals.filter((each) => each === total).length]);
        expect(distribution({ dice, sides, plus }).map(({ total, ways }) => [total, ways])).toEqual(counted);
      },
    ),
  );
});

test.each([
  ['{{ways "3d6" 13}} {{ways "3d6" 2}} {{outcomes "3d6"}}', '21 0 216'],
  ['{{ways-at-least "2d6" 10}} {{ways-at-most "2d6+1" 4}}', '6 3'],
  ['{{chance "d20" 7}} {{at-least "d4" 2}} {{at-most "D4 - 1" 0}}', '0.05 0.75 0.25'],
  ['{{#each (distribution "2d2")}}{{total}}={{ways}}/{{of}} {{/each}}', '2=1/4 3=2/4 4=1/4'],
  ['{{percent (chance "3d6" 13) 1}} {{percent 0.25 1}} {{percent -0.33}}', '9.7% 25% −33%'],
  ['{{percent 0}} {{percent 0.004}} {{percent 0.996}} {{percent 1}}', '0% <1% >99% 100%'],
  ['{{percent 0.0001 1}} {{percent 0.5 symbol=false}}', '<0.1% 50'],
])('%s prints %s', async (content, expected) => {
  expect(await printed(content)).toBe(expected);
});

test('the percent sign stands where the language puts it', async () => {
  expect(await printed('{{percent 0.25}}', { deck: { language: 'tr' } })).toBe('%25');
});

test.each([
  ['{{ways "three dice" 3}}', '"3d6"'],
  ['{{ways "0d6" 3}}', '"3d6"'],
  ['{{ways "99d6" 3}}', 'fewer dice'],
  ['{{ways "999999999d1" 3}}', 'fewer dice'],
])('%s is refused', async (content, hint) => {
  expect(await faultOf(`<textbox>${content}</textbox>`)).toMatchObject({
    code: 'bad-argument',
    line: 2,
    hint: expect.stringContaining(hint),
  });
});
