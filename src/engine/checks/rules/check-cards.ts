import { counted, listed } from '../../base/english.ts';
import { isPicturePath } from '../../base/picture-paths.ts';
import type { Problems, Report } from '../../base/problems.ts';
import { suggestion } from '../../base/suggest.ts';
import { asList, describeValue, placeOf, placeOfKey } from '../../base/values.ts';
import { BUILT_IN_FIELDS, type Card, copiesOf, type Game } from '../../model/game.ts';
import type { Field, Rules } from '../../model/rules/model.ts';
import { fieldsFor } from '../../model/rules/settle-kinds.ts';
import { checkTerm } from '../../model/rules/vocabulary.ts';
import { FieldChecker, type References } from './check-fields.ts';

export function checkCards(
  { cards, languageFields = [] }: Game,
  rules: Rules,
  references: References,
  problems: Problems,
): void {
  const anyTypeFields = [...rules.types.values()].flatMap(({ fields }) => [...fields.keys()]);
  for (const card of cards) {
    const report = problems.about(card);
    const type = checkType(card, rules, report);
    const declared = new Map<string, Field>([['name', { kind: 'text', required: true }], ...fieldsFor(card, rules)]);
    // With its type in doubt, a card is not told off for that type's fields as well.
    const allowed = [...BUILT_IN_FIELDS, ...languageFields.map(({ field }) => field), ...(type ? [] : anyTypeFields)];
    if (isPicturePath(card.fields.face)) allowed.push('face');
    new FieldChecker(rules, references, report).fields(
      card.fields,
      declared,
      type ? `a card of the type ${type}` : 'a card',
      allowed,
    );
    checkCategory(card, rules, report);
    checkAssumed(card, [...declared.keys(), ...allowed], report);
  }
}

function checkType({ fields }: Card, { types, fileName }: Rules, report: Report): string | undefined {
  const type = String(fields.type);
  if (types.has(type)) return type;
  if (types.size === 0) return undefined;
  const place = placeOf(fields, 'type');
  if (fields.type === undefined)
    report('missing-field', place, 'this card has no type', `add "type:" with ${listed([...types.keys()])}`);
  else
    report(
      'unknown-type',
      place,
      `${fileName} has no type ${describeValue(fields.type)}`,
      suggestion(type, types.keys()),
    );
  return undefined;
}

function checkCategory({ fields }: Card, rules: Rules, report: Report): void {
  const allowed = rules.types.get(String(fields.type))?.categories ?? [];
  const place = () => placeOf(fields, 'category');
  if (fields.category === undefined) {
    if (allowed.length > 0)
      report('missing-field', place(), 'this card has no category', `add "category:" with ${listed(allowed)}`);
  } else if (checkTerm(rules, 'categories', fields, 'category', report)) {
    if (allowed.length === 0 || allowed.includes(String(fields.category))) return;
    const message = `a card of the type ${fields.type} cannot be in the category ${fields.category}`;
    report('wrong-category', place(), message, `use ${listed(allowed)}, or change the type`);
  }
}

function checkAssumed({ fields }: Card, known: readonly string[], report: Report): void {
  const { assumed } = fields;
  for (const [index, name] of asList(assumed).entries()) {
    if (name === 'all' || (typeof name === 'string' && known.includes(name))) continue;
    const place = Array.isArray(assumed) ? placeOf(assumed, index) : placeOf(fields, 'assumed');
    report(
      'unknown-field',
      place,
      `${describeValue(name)} is listed as assumed, but is not a field of this card`,
      suggestion(String(name), known),
    );
  }
}

/** The ids of the cards whose count could not be read. */
export const withBadCount = (problems: Problems): Set<string> =>
  new Set(problems.list().flatMap(({ code, cards }) => (code === 'bad-count' ? cards.map(({ id }) => id) : [])));

export function checkTotals(cards: readonly Card[], rules: Rules, problems: Problems): void {
  const { report } = problems;
  const { totals } = rules.file;
  if (!totals) return;
  const uncounted = withBadCount(problems);
  const compare = (owner: object, key: string, wanted: number, chosen: readonly Card[], subject: string) => {
    const copies = copiesOf(chosen);
    if (copies === wanted || chosen.some(({ id }) => uncounted.has(id))) return;
    const change = `${copies < wanted ? 'add' : 'take out'} ${counted(Math.abs(copies - wanted), 'copy', 'copies')}`;
    report(
      'wrong-total',
      placeOf(owner, key),
      `${subject} has ${counted(copies, 'card')}, not ${wanted}`,
      `${change}, or change this total`,
    );
  };
  if (totals.cards !== undefined) compare(totals, 'cards', totals.cards, cards, 'the deck');
  const parts = [
    {
      field: 'category',
      wanted: totals.categories ?? {},
      known: Object.keys(rules.vocabulary.get('categories') ?? {}),
    },
    { field: 'type', wanted: totals.types ?? {}, known: [...rules.types.keys()] },
  ];
  for (const { field, wanted, known } of parts) {
    // A faulty card that is in no part may be the one that a part lacks.
    const hasStray = cards.some(
      (card) => problems.hasErrorOn(card) && known.length > 0 && !known.includes(String(card.fields[field])),
    );
    for (const [id, total] of Object.entries(wanted)) {
      if (known.length > 0 && !known.includes(id)) {
        report('bad-rule', placeOfKey(wanted, id), `there is no ${field} "${id}"`, suggestion(id, known));
      } else if (!hasStray)
        compare(
          wanted,
          id,
          total,
          cards.filter(({ fields }) => String(fields[field]) === id),
          `the ${field} ${id}`,
        );
    }
  }
}
