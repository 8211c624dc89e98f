import { forward } from '../../base/files.ts';
import { LIMITS } from '../../base/limits.ts';
import { closest, counted, grouped } from '../../base/messages.ts';
import { isPicturePath, pictureName } from '../../base/picture-paths.ts';
import { describePlace, Fault, type Place, type Problems, type Report } from '../../base/problems.ts';
import { slug } from '../../base/strings.ts';
import { describeValue, type Fields, isScalar, placeOf, placeOfKey, type Value } from '../../base/values.ts';
import { combinations } from '../combination.ts';
import { copiesOf, type Game, type LooseCard } from '../game.ts';
import { countIn } from './columns.ts';

const LONGEST_ID = 100;

/** An id may have any spelling, but it is one line. */
export const idIn = ({ id }: Fields) =>
  textOf(id)
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim() || undefined;

const textOf = (value: Value | undefined) => (isScalar(value) ? String(value) : '');

export function refuseTooManyCards<Item>(items: readonly Item[], place: (item: Item) => Place): void {
  const tooMany = items[LIMITS.cards];
  if (tooMany !== undefined)
    throw new Fault('over-limit', place(tooMany), `a deck can have ${counted(LIMITS.cards, 'card')}`, 'split it');
}

const rowFaults = new WeakMap<Fields, readonly Parameters<Report>[]>();

/** Holds a row's faults back, so that they are reported with its card, and not at all if the row is no card. */
export function withFaults(fields: Fields, faults: readonly Parameters<Report>[]): Fields {
  if (faults.length > 0) rowFaults.set(fields, faults);
  return fields;
}

/** Gives each set of fields its id, name and count. Under rules, a card must have a name and an id of its own. */
export function makeCards(
  records: readonly Fields[],
  problems: Problems,
  hasRules = false,
  components?: ReadonlyMap<Fields, string>,
): LooseCard[] {
  refuseTooManyCards(records, placeOf);
  const owners = new Map<string, Fields>();
  for (const fields of records.toReversed()) owners.set(idIn(fields) ?? '', fields);
  const repeats = new Map<string, number>();
  const unusedId = (base: string, fields: Fields) => {
    let repeat = repeats.get(base) ?? 1;
    const candidate = () => (repeat === 1 ? base : `${base}-${repeat}`);
    while (owners.has(candidate())) repeat++;
    repeats.set(base, repeat);
    owners.set(candidate(), fields);
    return candidate();
  };
  // A tile and a coin may both be called 5, and a number after the id would shift as others are added.
  const apart = (base: string, fields: Fields) => {
    const own = components?.get(fields);
    return own !== undefined && components?.get(owners.get(base) ?? fields) !== own ? `${slug(own)}-${base}` : base;
  };

  const isNamed = records.some(({ name }) => name !== undefined);
  const cards = records.map((fields): LooseCard => {
    if (isPicturePath(fields.face)) fields.name ??= pictureName(fields.face);
    const given = idIn(fields);
    const name = isScalar(fields.name) ? String(fields.name) : (given ?? '');
    const first = given === undefined ? undefined : owners.get(given);
    const combination = combinations.get(fields);
    const wanted = given ?? apart(combination?.id ?? slug(name || textOf(fields.text)), fields);
    const id = given !== undefined && first === fields ? given : unusedId(wanted, fields);
    const report = problems.about({ id, name });
    for (const fault of rowFaults.get(fields) ?? []) report(...fault);
    checkName(fields, hasRules || (isNamed && !combination), hasRules, report);
    checkId(fields, first, id, hasRules, report);
    checkSingleValues(fields, report);
    const count = countOf(fields, report);
    if (isScalar(fields.name)) fields.name = name;
    if (typeof fields.art === 'string') fields.art = forward(fields.art);
    fields.id = given ?? id;
    fields.count = count;
    return { id, name, count, fields, hasDerivedId: given === undefined, combination };
  });
  if (copiesOf(cards) > LIMITS.copies) {
    const commonest = cards.reduce((most, card) => (card.count > most.count ? card : most));
    const message = `the deck has ${counted(copiesOf(cards), 'copy', 'copies')}, and ${grouped(LIMITS.copies)} can be printed`;
    const hint = 'lower the counts, and print the file several times';
    throw new Fault('over-limit', placeOf(commonest.fields, 'count'), message, hint);
  }
  return cards;
}

function checkName(fields: Fields, isExpected: boolean, isNeeded: boolean, report: Report): void {
  const { id, name } = fields;
  if (id === undefined && (name === undefined || name === '')) {
    const typo = closest('name', 'name' in fields || !isExpected ? [] : Object.keys(fields));
    if (typo) report('missing-field', placeOfKey(fields, typo), 'this card has no name', `write "name" for "${typo}"`);
    else if (isNeeded) report('missing-field', placeOf(fields, 'name'), 'this card has no name', 'give it a name');
  }
  if (name !== undefined && !isScalar(name))
    report('wrong-kind', placeOf(fields, 'name'), `name must be text, not ${describeValue(name)}`, 'put it in quotes');
}

function checkId(fields: Fields, first: Fields | undefined, ownId: string, hasRules: boolean, report: Report): void {
  const { id } = fields;
  if (id === undefined) return;
  const place = () => placeOf(fields, 'id');
  if (!isScalar(id) || String(id).length > LONGEST_ID) {
    const hint = `give one word or line of at most ${LONGEST_ID} characters`;
    report('bad-id', place(), `${describeValue(id)} cannot be an id`, hint);
  } else if (first && first !== fields) {
    const used = `the id "${id}" is already used at ${describePlace(placeOf(first, 'id'))}`;
    const hint = 'give this card another id, or raise the count of the first';
    if (hasRules) report('duplicate-id', place(), used, hint);
    else report('repeated-id', place(), `${used}, so commands know this card as "${ownId}"`, hint);
  }
}

/** These fields choose a template or a picture, so they cannot be lists. */
export const SINGLE_FIELDS = ['type', 'category', 'template', 'back', 'art'];

function checkSingleValues(fields: Fields, report: Report): void {
  for (const name of SINGLE_FIELDS) {
    if (typeof fields[name] !== 'object') continue;
    const message = `${name} must be one word, not ${describeValue(fields[name])}`;
    report('wrong-kind', placeOf(fields, name), message, 'give one value');
  }
}

function countOf(fields: Fields, report: Report): number {
  if (fields.count === undefined) {
    if ('count' in fields) {
      const hint = 'write 1, or 0 to leave the card out';
      report('blank-count', placeOf(fields, 'count'), 'the count is blank, so one copy prints', hint);
    }
    return 1;
  }
  const count = countIn(fields.count);
  if (count === undefined || !Number.isInteger(count) || count < 0) {
    const message = `the count must be a whole number of 0 or more, not ${describeValue(fields.count)}`;
    report('bad-count', placeOf(fields, 'count'), message, 'write how many copies to print, such as 2');
  } else if (count > LIMITS.copies) {
    const message = `at most ${counted(LIMITS.copies, 'copy', 'copies')} can be printed`;
    report('over-limit', placeOf(fields, 'count'), message, 'lower the count');
  } else return count;
  return 1;
}

/** Translations and approvals are keyed by id. `risk` says what renaming a card would cost. */
export function warnOfDerivedIds({ cards }: Game, risk: string, report: Report): void {
  const derived = cards.filter(({ hasDerivedId, name, combination }) => hasDerivedId && (name || !combination));
  const [first] = derived;
  if (!first) return;
  const message = `${counted(derived.length, 'card has an id', 'cards have ids')} made from the name, so ${risk}`;
  const hint = first.combination
    ? 'add a word as "id:" beside "each:", and each card gets its values after that word'
    : `give each card an id, such as "${first.id}"`;
  report('derived-id', placeOf(first.fields, 'name'), message, hint);
}
