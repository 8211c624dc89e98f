import { counted, listedInQuotes, suggestion } from '../../base/messages.ts';
import type { Problems } from '../../base/problems.ts';
import { placeOf, placeOfKey } from '../../base/values.ts';
import { type Card, copiesOf, deckOf } from '../../model/game.ts';
import { nounFor } from '../../model/piece-kind.ts';
import type { Project } from '../../template/project.ts';

/** Compares the numbers of copies with the `totals:` of the rules model. */
export function checkTotals({ game: { cards, components }, rules }: Project, problems: Problems): void {
  const totals = rules?.file.totals;
  if (!totals) return;
  const { report } = problems;
  const uncounted = idsWithBadCount(problems);
  const compare = (
    owner: object,
    key: string,
    wanted: number,
    chosen: readonly Card[],
    subject: string,
    aside = '',
  ) => {
    const copies = copiesOf(chosen);
    if (copies === wanted || chosen.some(({ id }) => uncounted.has(id))) return;
    const change = `${copies < wanted ? 'add' : 'take out'} ${counted(Math.abs(copies - wanted), 'copy', 'copies')}`;
    const message = `${subject} has ${counted(copies, nounFor(chosen))}, not ${wanted}`;
    report('wrong-total', placeOf(owner, key), message, `${change}, or change this total${aside}`);
  };
  const compareBy = (field: string, known: readonly string[], wanted: Record<string, number> = {}) => {
    const idOf = ({ fields, component }: Card) => (field === 'component' ? component.name : String(fields[field]));
    const isUnknown = (id: string) => known.length > 0 && !known.includes(id);
    // A card with a misspelt category or type may be the one that a total lacks.
    const hasStray = cards.some((card) => problems.hasErrorOn(card) && isUnknown(idOf(card)));
    for (const [id, total] of Object.entries(wanted)) {
      const chosen = cards.filter((card) => idOf(card) === id);
      if (isUnknown(id))
        report('bad-rule', placeOfKey(wanted, id), `there is no ${field} "${id}"`, suggestion(id, known));
      else if (!hasStray) compare(wanted, id, total, chosen, `the ${field} ${id}`);
    }
  };
  const names = components.map(({ name }) => name);
  const deck = deckOf(cards);
  const apart = names.filter((name) => !deck.some(({ component }) => component.name === name));
  const aside =
    apart.length > 0 ? `. It leaves out ${listedInQuotes(apart, 'and')}, whose totals go under "components:"` : '';
  if (totals.cards !== undefined) compare(totals, 'cards', totals.cards, deck, 'the deck', aside);
  compareBy('component', names, totals.components);
  compareBy('category', Object.keys(rules.vocabulary.get('categories') ?? {}), totals.categories);
  compareBy('type', [...rules.types.keys()], totals.types);
}

export const idsWithBadCount = (problems: Problems): Set<string> =>
  new Set(problems.list().flatMap(({ code, cards }) => (code === 'bad-count' ? cards.map(({ id }) => id) : [])));
