import { remember } from '../../core/cache.ts';
import type { Place } from '../../core/place.ts';
import { Phrase, phraseAt } from '../../deck/card-text/resolve.ts';
import { type Card, copiesOf } from '../../deck/deck.ts';
import { type Fields, isFields } from '../../deck/values.ts';
import type { Edition } from '../../project/edition.ts';
import { WORDS } from '../../translate/words.ts';
import type { Table, Words } from './blocks.ts';
import { wordsOf } from './values.ts';

/** The copies in each category, or of each card if there are no categories. */
export function componentTable(edition: Edition, place: () => Place): Table {
  const { deck, project, resources, problems } = edition;
  const { text } = resources;
  const plain = (words: string, bold = false): Words => [{ text: words, bold, place }];
  const named = (owner: Fields, key: string, words = String(owner[key])) =>
    wordsOf(() => phraseAt(words, owner, key, text, new Phrase('', owner, place)), text, problems.report);
  const printed = deck.cards.filter(({ count }) => count > 0);
  const groups = new Map<string, Card[]>();
  for (const card of printed)
    remember(groups, card.fields.category === undefined ? `#${card.id}` : String(card.fields.category), () => []).push(
      card,
    );
  const rows = [...groups].map(([key, cards]) => {
    const term = project.rules?.vocabulary.get('categories')?.[key];
    const fields = cards[0]?.fields ?? {};
    const name = isFields(term)
      ? named(term, 'name')
      : fields.category === undefined
        ? named(fields, 'name')
        : named(fields, 'category', project.translation?.label(key)?.text);
    return [name, plain(text.numbers.format(copiesOf(cards)))];
  });
  const header = [plain(edition.say(WORDS.cards)), plain(edition.say(WORDS.copies))];
  const total = [plain(edition.say(WORDS.total), true), plain(text.numbers.format(copiesOf(printed)), true)];
  return { kind: 'table', aligns: ['start', 'end'], rows: [header, ...rows, total], place };
}
