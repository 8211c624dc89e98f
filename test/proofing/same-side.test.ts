import { expect, test } from 'vitest';
import { cardFingerprints } from '../../src/engine/checks/sign-off/fingerprint.ts';
import { isSameSide } from '../../src/engine/checks/sign-off/same-side.ts';
import { memoryDeck, openEdition } from '../support/deck.ts';

const BOX = '<rect x="5" y="5" width="10" height="10"/>';
const DOT = '<circle cx="30" cy="30" r="2"/>';
const text = (content, more = '') => `<textbox y="40" width="50" ${more}>${content}</textbox>`;
const clipped = (content, width = 20) =>
  `<clipPath id="c"><rect width="${width}" height="20"/></clipPath><g clip-path="url(#c)">${content}</g>`;

async function versionWith(content) {
  const edition = await openEdition(
    memoryDeck({
      'cards.yaml': 'cards: [{ name: Ace }]\n',
      'templates/cards/default.svg.hbs': `<svg xmlns="http://www.w3.org/2000/svg">${content}</svg>`,
    }),
  );
  return [edition, edition.game.cards[0]];
}

test.each([
  ['nothing changed', true, BOX + text('one two'), BOX + text('one two')],
  ['another grouping', true, BOX + DOT, `<g><g>${BOX}</g>${DOT}</g>`],
  ['letters in more pieces', true, text('one two') + DOT, text('one <tspan fill="#000">two</tspan>') + DOT],
  ['a mark that a clip hides', true, clipped(BOX) + DOT, clipped(DOT + BOX) + DOT],
  ['a mark more at the end', false, BOX, BOX + DOT],
  ['a letter more at the end', false, text('one'), text('ones')],
  [
    'type that shrinks to its old size',
    true,
    text('one', 'font-size="9pt"'),
    text('one', 'font-size="10pt" min-size="9pt" height="0.1"'),
  ],
  ['another size of type', false, text('one', 'font-size="9pt"'), text('one', 'font-size="10pt"')],
  ['another order', false, BOX + DOT, DOT + BOX],
  ['a moved group', false, BOX, `<g transform="translate(1 0)">${BOX}</g>`],
  ['another clip', false, clipped(BOX), clipped(BOX, 9)],
  ['a faded group', false, BOX + DOT, `<g opacity="0.5">${BOX}${DOT}</g>`],
  ['overprint', false, BOX, `<g overprint="true">${BOX}</g>`],
  ['another font', false, text('one'), text('one', 'font-family="Amiri"')],
])('a comparison of sides agrees with their fingerprints: %s', async (_, isSame, ...contents) => {
  const [one, other] = await Promise.all(contents.map(versionWith));
  expect((await cardFingerprints(...one)).face === (await cardFingerprints(...other)).face).toBe(isSame);
  expect([await isSameSide(one, other, 'face', 1), await isSameSide(other, one, 'face', 1)]).toEqual([isSame, isSame]);
});
