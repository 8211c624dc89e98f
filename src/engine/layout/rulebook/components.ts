import type { Place } from '../../base/place.ts';
import { WORDS } from '../../model/translation/words.ts';
import type { Edition } from '../../template/edition.ts';
import { fieldPhrase } from '../deck-words.ts';
import { pilesOf } from '../piles.ts';
import { copiesIn } from '../selection.ts';
import type { Table, Words } from './blocks.ts';
import { wordsOf } from './card-words.ts';

/** A card that has no category has a row of its own. */
function rowsOf(edition: Edition) {
  const cards = edition.game.cards.map((card) => ({ card, copies: card.count }));
  const rows = pilesOf(edition, cards).flatMap(({ category, label, cards: members }) =>
    category === ''
      ? members.map(({ card, copies }) => ({
          first: card,
          copies,
          label: fieldPhrase(edition, card.fields, 'name', card.name || card.id),
        }))
      : { first: members[0]?.card, copies: copiesIn(members), label },
  );
  const byFirstCard = new Map(rows.map((row) => [row.first, row]));
  return edition.game.cards.flatMap((card) => byFirstCard.get(card) ?? []);
}

/** The copies in each category, in the deck's order. */
export function componentTable(edition: Edition, place: () => Place): Table {
  const { text } = edition.resources;
  const plain = (words: string, bold = false): Words => [{ text: words, bold, place }];
  const rows = rowsOf(edition);
  const header = [plain(edition.say(WORDS.cards)), plain(edition.say(WORDS.copies))];
  const body = rows.map(({ label, copies }) => [
    wordsOf(() => label, text, edition.problems.report),
    plain(text.numbers.format(copies)),
  ]);
  const total = [plain(edition.say(WORDS.total), true), plain(text.numbers.format(copiesIn(rows)), true)];
  return { kind: 'table', aligns: ['start', 'end'], rows: [header, ...body, total], place };
}
