// The list of what is in the box, which `{{components}}` prints.
import type { Place } from '../../base/problems.ts';
import { type Card, printedCards } from '../../model/game.ts';
import { WORDS } from '../../model/translation/words.ts';
import { componentData } from '../../template/contents.ts';
import type { Edition } from '../../template/edition.ts';
import { fieldPhrase } from '../plain-text.ts';
import { copiesIn, pilesOf } from '../selection.ts';
import { type BlockOf, type Inlines, phraseInlines, type RulebookBlock } from './blocks.ts';

const withCopies = (cards: readonly Card[]) => cards.map((card) => ({ card, copies: card.count }));

/** A card that has no category has a row of its own. */
function rowsOf(edition: Edition, cards: readonly Card[]) {
  const rows = pilesOf(edition, withCopies(cards)).flatMap(({ category, label, cards: members }) =>
    category === ''
      ? members.map(({ card, copies }) => ({
          first: card,
          copies,
          label: fieldPhrase(edition, card.fields, 'name', card.name || card.id),
        }))
      : { first: members[0]?.card, copies: copiesIn(members), label },
  );
  const byFirstCard = new Map(rows.map((row) => [row.first, row]));
  return cards.flatMap((card) => byFirstCard.get(card) ?? []);
}

/** The copies in each category, in the deck's order. */
export function countTable(
  edition: Edition,
  cards: readonly Card[],
  title: string,
  place: () => Place,
): BlockOf<'table'> {
  const { text } = edition.resources;
  const plain = (words: string, bold = false): Inlines => [{ text: words, bold, place }];
  const rows = rowsOf(edition, cards);
  const header = [plain(title), plain(edition.say(WORDS.copies))];
  const body = rows.map(({ label, copies }) => [
    phraseInlines(() => label, text, edition.problems.report),
    plain(text.numbers.format(copies)),
  ]);
  const total = [plain(edition.say(WORDS.total), true), plain(text.numbers.format(copiesIn(rows)), true)];
  return { kind: 'table', aligns: ['start', 'end'], rows: [header, ...body, total], place };
}

/** A line for each component, followed by the copies in each of its categories. */
export function contentsList(edition: Edition, hasPictures: boolean, place: () => Place): RulebookBlock {
  const { project, problems, resources } = edition;
  const { text } = resources;
  const items = project.game.components.flatMap((component) => {
    const cards = printedCards(project.game.cards).filter((card) => card.component === component);
    if (cards.length === 0) return [];
    const { line } = componentData(project.game, component, edition.label);
    const piles = pilesOf(edition, withCopies(cards));
    const isSorted = piles.length > 1 && piles.every(({ category }) => category !== '');
    const parts = (isSorted ? piles : []).flatMap(({ label, cards: own }, index) => [
      { text: index === 0 ? ' (' : text.numbers.comma, place },
      ...phraseInlines(() => label, text, problems.report),
      { text: `\u00a0×\u00a0${text.numbers.format(copiesIn(own))}${index === piles.length - 1 ? ')' : ''}`, place },
    ]);
    const words = phraseInlines(() => line, text, problems.report).map((inline) => ({ ...inline, bold: true }));
    return { cards, words: [...words, ...parts] };
  });
  if (hasPictures) return { kind: 'contents', items };
  return { kind: 'list', items: items.map(({ words }) => [{ kind: 'paragraph', words }]) };
}
