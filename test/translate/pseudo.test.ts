import { join } from 'node:path';
import { expect, it } from 'vitest';
import { rgb } from '../../src/engine/base/colour.ts';
import { pseudoTranslate } from '../../src/engine/model/translation/pseudo.ts';
import { memoryDeck, ROOT, scrollwork } from '../support/deck.ts';
import { contentOf } from '../template/support.ts';
import { editionOf, pdfOf, textOf, tinyDeck } from './languages-support.ts';

it('makes a text a third longer', () => {
  const text = 'Each player draws two cards and then puts one of them back on top of the pile.';
  expect(pseudoTranslate({ text, syntax: 'card-text' }).length / text.length).toBeCloseTo(4 / 3, 1);
});

it.each([
  ['card-text', 'Pay **{cost}** :coin: <i>at once</i>\\n{effect.percent, abs}'],
  ['card-text', 'Take {count, plural, =0 {nothing} one {# card} other {# cards}}'],
  ['markdown', 'See [this](#the-end), [that][last], <https://example.com> &amp; {{card "mill"}}<br>'],
  ['markdown', 'Take {{plural n one="# card" other=\'# cards\'}}'],
])('leaves the markup of %s as it is: %s', (syntax, text) => {
  const withoutWords = (words) => words.replace(/[‹›]|\p{L}*[^\0-~‹›]\p{L}*/gu, '');
  const prose = /\b(Pay|at|once|Take|nothing|See|this|that)\b|(?<=# )cards?/g;
  expect(withoutWords(pseudoTranslate({ text, syntax }))).toBe(text.replace(prose, ''));
});

it('marks a tight box in magenta, leaves an escaped word plain, and still writes', async () => {
  const folder = tinyDeck({
    card: { name: 'Watermills' },
    face: '<textbox x="5" y="5" width="17" height="5" font-size="10pt">{{name}}</textbox><textbox x="5" y="30">Cost</textbox>',
  });
  const { status, stderr } = await scrollwork('build', folder, '--lang', 'pseudo');
  expect([status, stderr]).toEqual([0, expect.stringContaining('warning[text-overflow]')]);
  expect(textOf(await pdfOf(folder, 'pseudo'))).toMatch(/‹Ŵå.*Cost/);
  const marksIn = async (language) => {
    const edition = await editionOf(folder, language);
    return contentOf(edition.face(edition.game.cards[0])).shapes.map(({ stroke }) => stroke.paint);
  };
  expect(await marksIn('pseudo')).toEqual([rgb(255, 0, 200)]);
  expect(await marksIn('en')).toEqual([]);
});

it(
  'leaves no untranslated word on any page of the expansion',
  { tags: 'long' },
  async () => {
    const folder = memoryDeck();
    const { status, stderr } = await scrollwork('build', ROOT, '--lang', 'pseudo', '--out', join(folder, 'output'));
    expect(status, stderr).toBe(0);
    for (const name of ['cards-a4', 'charts-a4', 'rulebook-a4']) {
      const text = textOf(await pdfOf(folder, 'pseudo', name));
      expect(text).toContain('éř');
      // Only b, f, m, q, v and x stay as they are. Dice are written as 2d6 in every language.
      // The index has a plain capital over each group.
      expect(
        text
          .replace(/\dd\d|(?<= )[A-Z](?= )/g, '')
          .match(/\S*[acdeg-lnopr-uwyz]\S*/gi)
          ?.slice(0, 20),
        name,
      ).toBeUndefined();
    }
  },
  60_000,
);
