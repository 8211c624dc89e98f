import { counted, grouped } from '../core/english.ts';
import { LIMITS } from '../core/limits.ts';
import { isPicturePath, pictureName } from '../core/picture-paths.ts';
import { describePlace, type Place } from '../core/place.ts';
import { Fault, type Problems, type Report } from '../core/problems.ts';
import { slug } from '../core/slug.ts';
import { closest } from '../core/suggest.ts';
import { type Card, copiesOf } from './deck.ts';
import { describeValue, type Fields, isScalar, numberFrom, placeOf, placeOfKey, type Value } from './values.ts';

const ID = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]{0,99}$/u;

export function refuseTooManyCards<Item>(items: readonly Item[], place: (item: Item) => Place): void {
  const tooMany = items[LIMITS.cards];
  if (tooMany !== undefined)
    throw new Fault('over-limit', place(tooMany), `a deck can have ${counted(LIMITS.cards, 'card')}`, 'split it');
}

/** Gives each set of fields its id, name and count. */
export function makeCards(records: readonly Fields[], problems: Problems): Card[] {
  refuseTooManyCards(records, placeOf);
  const owners = new Map<string, Fields>();
  for (const fields of records.toReversed()) if (isScalar(fields.id)) owners.set(String(fields.id), fields);
  const repeats = new Map<string, number>();
  const unusedId = (base: string, fields: Fields) => {
    let repeat = repeats.get(base) ?? 1;
    const candidate = () => (repeat === 1 ? base : `${base}-${repeat}`);
    while (owners.has(candidate())) repeat++;
    repeats.set(base, repeat);
    owners.set(candidate(), fields);
    return candidate();
  };

  const cards = records.map((fields): Card => {
    if (isPicturePath(fields.face)) fields.name ??= pictureName(fields.face);
    const given = isScalar(fields.id) ? String(fields.id) : undefined;
    const name = isScalar(fields.name) ? String(fields.name) : (given ?? '');
    const first = given === undefined ? undefined : owners.get(given);
    const id = given !== undefined && first === fields ? given : unusedId(given ?? slug(name), fields);
    const report = problems.about({ id: given ?? id, name });
    checkIdentity(fields, first, report);
    checkSingleValues(fields, report);
    const count = countOf(fields, report);
    if (isScalar(fields.name)) fields.name = name;
    if (typeof fields.art === 'string') fields.art = fields.art.replaceAll('\\', '/');
    Object.assign(fields, { id, count });
    return { id, name, count, fields, hasDerivedId: given === undefined };
  });
  if (copiesOf(cards) > LIMITS.copies) {
    const commonest = cards.reduce((most, card) => (card.count > most.count ? card : most));
    const message = `the deck has ${counted(copiesOf(cards), 'copy', 'copies')}, and ${grouped(LIMITS.copies)} can be printed`;
    throw new Fault(
      'over-limit',
      placeOf(commonest.fields, 'count'),
      message,
      'lower the counts, and print the file several times',
    );
  }
  return cards;
}

function checkIdentity(fields: Fields, firstWithId: Fields | undefined, report: Report): void {
  const { id, name } = fields;
  if (id === undefined && (name === undefined || name === '')) {
    const slip = closest('name', 'name' in fields ? [] : Object.keys(fields));
    if (slip === undefined) report('missing-field', placeOf(fields, 'name'), 'this card has no name', 'give it a name');
    else report('missing-field', placeOfKey(fields, slip), 'this card has no name', `write "name" for "${slip}"`);
  }
  if (name !== undefined && !isScalar(name)) {
    report('wrong-kind', placeOf(fields, 'name'), `name must be text, not ${describeValue(name)}`, 'put it in quotes');
  }
  if (id === undefined) return;
  if (!isScalar(id) || !ID.test(String(id))) {
    const hint = `use letters, digits, - and _, as in "${slug(String(isScalar(id) ? id : name))}"`;
    report('bad-id', placeOf(fields, 'id'), `${describeValue(id)} cannot be an id`, hint);
  } else if (firstWithId && firstWithId !== fields) {
    const message = `the id "${id}" is already used at ${describePlace(placeOf(firstWithId, 'id'))}`;
    report(
      'duplicate-id',
      placeOf(fields, 'id'),
      message,
      'give this card another id, or raise the count of the first',
    );
  }
}

/** These choose a template or a picture, so they cannot be lists. */
function checkSingleValues(fields: Fields, report: Report): void {
  for (const name of ['type', 'category', 'template', 'back', 'art']) {
    if (typeof fields[name] !== 'object') continue;
    report(
      'wrong-kind',
      placeOf(fields, name),
      `${name} must be one word, not ${describeValue(fields[name])}`,
      'give one value',
    );
  }
}

function countOf(fields: Fields, report: Report): number {
  if (fields.count === undefined) {
    if ('count' in fields) {
      report(
        'blank-count',
        placeOf(fields, 'count'),
        'the count is blank, so one copy prints',
        'write 1, or 0 to leave the card out',
      );
    }
    return 1;
  }
  const count = numberFrom(withoutTimes(fields.count));
  if (count === undefined || !Number.isInteger(count) || count < 0) {
    const message = `the count must be a whole number of 0 or more, not ${describeValue(fields.count)}`;
    report('bad-count', placeOf(fields, 'count'), message, 'write how many copies to print, such as 2');
  } else if (count > LIMITS.copies) {
    report(
      'over-limit',
      placeOf(fields, 'count'),
      `at most ${counted(LIMITS.copies, 'copy', 'copies')} can be printed`,
      'lower the count',
    );
  } else return count;
  return 1;
}

const withoutTimes = (count: Value) => (typeof count === 'string' ? count.replace(/^\s*[x×]|[x×]\s*$/i, '') : count);
