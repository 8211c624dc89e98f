import type { Size } from '../../base/geometry.ts';
import { type ChangedCard, type Changes, fieldChanges, wordChanges } from '../../model/changes.ts';
import { BOOKS, type Card, SIDES } from '../../model/game.ts';
import { wordsIn } from '../../scene/glyphs.ts';
import type { Edition } from '../../template/edition.ts';
import { bookLooksOf, lookOf } from './looks.ts';

/** Without an old edition, everything is new. `watch` hands the cards on, and so can show progress. */
export async function compare(
  old: Edition | undefined,
  edition: Edition,
  paper: Size,
  watch: (cards: readonly Card[]) => Iterable<Card>,
): Promise<Changes> {
  const earlier = new Map(old?.game.cards.map((card) => [card.id, card]));
  const [added, changed]: [Card[], ChangedCard[]] = [[], []];
  for (const card of watch(edition.game.cards)) {
    const before = earlier.get(card.id);
    earlier.delete(card.id);
    const change = old && before && (await changeOf(old, before, edition, card));
    if (!change) added.push(card);
    else if (change.fields.length + change.sides.length > 0) changed.push(change);
  }
  const [then, now] = [old && (await bookLooksOf(old, paper)), await bookLooksOf(edition, paper)];
  return { added, removed: [...earlier.values()], changed, books: BOOKS.filter((name) => then?.[name] !== now[name]) };
}

async function changeOf(old: Edition, before: Card, edition: Edition, card: Card): Promise<ChangedCard> {
  const fields = fieldChanges(before.fields, card.fields);
  // A card with no copies is never drawn.
  if (before.count === 0 || card.count === 0) return { card, old: before, fields, sides: [] };
  const [then, now] = [await lookOf(old, before), await lookOf(edition, card)];
  const sides = SIDES.filter((side) => then[side] !== now[side]);
  const isUnexplained = sides.includes('face') && fields.every(({ field }) => field === 'count');
  const [was, is] = isUnexplained ? [wordsIn(old.face(before)), wordsIn(edition.face(card))] : [];
  // A face with no words at all could not be drawn, which is reported.
  const words = was && is ? wordChanges(was, is) : [];
  return { card, old: before, fields, sides, printed: words.some(({ kind }) => kind !== 'same') ? words : undefined };
}
