import { remember, unique } from '../../base/collections.ts';
import { listedInQuotes } from '../../base/messages.ts';
import {
  type Fields,
  fieldsWithSpans,
  isFields,
  isScalar,
  type Key,
  newFields,
  placeOfKey,
  type Spans,
  spansAllAt,
  spansOf,
  spansWithin,
  type Value,
  withSpans,
} from '../../base/values.ts';
import { combinations } from '../combination.ts';
import { assignFields, type CardBatch, placeholderFinder } from './assign-fields.ts';
import { SINGLE_FIELDS } from './cards.ts';
import { ColumnContent, IGNORE, type ReadContext } from './columns.ts';
import { languageOf } from './language-columns.ts';
import { headingWords, isUsualName } from './vocabulary.ts';

// Finds the cards in a YAML or JSON file, which may have been made for another program, and names their fields.

const CARDS = /^(all)?(cards|cardlist|karten|cartes|cartas|carte|kaarten|karty|карты|カート)$/;
/** A shorter list of words beside the cards is more likely their tags or their authors. */
const FEWEST_TEXTS = 5;

interface CardList {
  /** The items have not been checked, and may not all be cards. */
  readonly list: Value[];
  /** The keys whose lists were joined, if there were several. */
  readonly groups?: readonly string[];
  /** The keys of other lists, which are not read. */
  readonly others?: readonly string[];
}

/** YAML reads a sentence with a colon in it as one field. Among sentences, such a field counts as one. */
const isSplitText = (item: Value) =>
  isFields(item) &&
  Object.values(item).length === 1 &&
  Object.entries(item).every(([key, text]) => isScalar(text) && !isUsualName(key));
const isTextList = (value: Value | undefined, fewest: number) =>
  Array.isArray(value) &&
  value.length >= fewest &&
  value.every((item) => isScalar(item) || isSplitText(item)) &&
  value.filter(isScalar).length > value.length / 2;
const isCardList = (value: Value | undefined) => Array.isArray(value) && value.some(isFields) && !isTextList(value, 1);
const cardsKeyOf = (owner: Fields) =>
  Object.keys(owner).find((key) => CARDS.test(headingWords(key).join('')) && typeof owner[key] === 'object');

/** A card has plain values of its own. A container of cards has none, or has a key such as `cards`. */
function holdsCards(value: Value | undefined): boolean {
  if (!isFields(value)) return isCardList(value);
  const key = cardsKeyOf(value);
  const inner = Object.values(value);
  if (key !== undefined && holdsCards(value[key])) return true;
  return !inner.some(isScalar) && inner.some((each) => isFields(each) || isCardList(each));
}

export function findCards(data: Value | undefined): CardList | undefined {
  if (Array.isArray(data)) return fromList(data);
  if (!isFields(data)) return undefined;
  const named = cardsKeyOf(data);
  const among = (read: readonly string[], found: CardList | undefined) => {
    const others = Object.keys(data).filter(
      (key) => !read.includes(key) && (isCardList(data[key]) || isTextList(data[key], 3)),
    );
    return found && { ...found, others: [...others, ...(found.others ?? [])] };
  };
  if (named !== undefined) return among([named], findCards(data[named]));
  const keys = Object.keys(data).filter((key) => data[key] !== undefined);
  const holders = keys.filter((key) => holdsCards(data[key]));
  const cards = keys.filter((key) => isFields(data[key]) && !holders.includes(key));
  if (cards.length > Math.max(holders.length, holders.length > 0 ? 2 : 0)) {
    const ids = keys.filter((key) => isFields(data[key]));
    return listOf(data, ids, (key) => keyed(data, key, data[key] as Fields, 'id'));
  }
  const fewest = holders.length > 0 ? FEWEST_TEXTS : 1;
  const groups = keys.filter((key) => holders.includes(key) || isTextList(data[key], /card/i.test(key) ? 1 : fewest));
  if (groups.length === 1) return among(groups, findCards(data[groups[0] ?? '']));
  if (groups.length > 0) return among(groups, joined(groups.map((key) => [key, findCards(data[key])?.list ?? []])));
  if (keys.length < FEWEST_TEXTS || !keys.every((key) => isScalar(data[key]))) return undefined;
  return listOf(data, keys, (key) => keyed(data, key, textCard(data, key), 'name'));
}

export function noteChoice({ groups, others = [] }: CardList, note: ReadContext['note']): void {
  if (groups) note(`the cards are those under ${listedInQuotes(groups, 'and')}.`);
  if (others.length > 0)
    note(
      `what is under ${listedInQuotes(others, 'and')} is not taken for cards. To print it, move it to a file of its own.`,
    );
}

function fromList(list: Value[]): CardList {
  if (isTextList(list, 1)) return listOf(list, [...list.keys()], (index) => textCard(list, index));
  const sets = list.filter(isFields).filter((each) => isCardList(each[cardsKeyOf(each) ?? '']));
  if (sets.length === 0 || sets.length < list.length) return { list };
  return joined(sets.map((set, index) => [String(set.name ?? set.title ?? index + 1), findCards(set)?.list ?? []]));
}

function joined(groups: readonly (readonly [name: string, cards: Value[]])[]): CardList {
  const list = groups.flatMap(([name, cards]) =>
    cards.flatMap((item, index) => {
      const card = isFields(item) ? item : item === '' ? undefined : textCard(cards, index);
      return card ? Object.assign(card, { category: card.category ?? name }) : [];
    }),
  );
  return { list, groups: groups.map(([name]) => name) };
}

const listOf = <Each extends Key>(owner: object, keys: readonly Each[], cardAt: (key: Each) => Fields): CardList => ({
  list: withSpans(keys.map(cardAt), spansOf(owner)),
});

function textCard(owner: object, key: Key): Fields {
  const item: Value = Reflect.get(owner, key);
  const text = isFields(item) ? Object.entries(item).flat().join(': ') : item;
  return fieldsWithSpans({ text }, spansWithin(owner, key));
}

/** The key comes first among the fields, as it does in the file. */
function keyed(owner: Fields, key: string, card: Fields, field: 'id' | 'name'): Fields {
  if (card[field] !== undefined) return card;
  const fields = withSpans(Object.assign(newFields(), { [field]: key }, card, { [field]: key }), spansOf(card));
  const atKey = spansAllAt(() => placeOfKey(owner, key));
  borrowSpan(fields, field, atKey, key);
  return fields;
}

/** Some programs nest all of a card's fields under one of these keys. */
const WRAPPERS = ['fields', 'attributes', 'properties', 'data', 'card', 'content'];

const keysOf = (records: readonly Fields[]) => unique(records.flatMap(Object.keys));
const isWords = (value: Value | undefined) => Array.isArray(value) && value.every(isScalar);

/** Applies `columns:` and the usual names to the cards of a YAML or JSON file. */
export function renameKeys(records: readonly Fields[], context: ReadContext): CardBatch {
  const { columns, deck } = context;
  if (!deck.isDesigned) for (const fields of records) reshape(fields);
  const typed = new Map<string, string>();
  for (const key of keysOf(records)) {
    const field = columns.fieldFor(key);
    if (field !== undefined) typed.set(field, key);
    if (field !== undefined && field !== key) rename(records, key, field, false);
  }
  const keys = keysOf(records);
  const contents = new Map<string, ColumnContent>();
  const isGenerated = (name: string) => records.some((fields) => name in (combinations.get(fields)?.values ?? {}));
  const assigned = assignFields(
    keys.map((key) => ({
      heading: typed.get(key) ?? key,
      label: `"${typed.get(key) ?? key}"`,
      field: key,
      isExact: typed.has(key),
      isSingle: records.every((fields) => fields[key] === undefined || isScalar(fields[key])),
      content: () =>
        remember(contents, key, () => new ColumnContent(records.map((fields) => String(fields[key] ?? '').trim()))),
    })),
    { ...context, isTable: false, isGenerated, isInText: placeholderFinder(() => records.flatMap(Object.values)) },
  );
  for (const [index, { field, keepsOwn }] of assigned.assignments.entries())
    if (field !== keys[index]) rename(records, keys[index] ?? '', field, keepsOwn);
  return { ...assigned, records };
}

/** Another program's card may have `name: {en: …, de: …}`, or a list where one word is needed. */
function reshape(fields: Fields): void {
  const lift = (from: Fields, key: string, field: string) => {
    fields[field] = from[key];
    borrowSpan(fields, field, spansOf(from), key);
  };
  for (const [key, value] of Object.entries(fields)) {
    const inner = isFields(value) ? Object.keys(value) : [];
    if (isFields(value) && inner.length > 0 && inner.every(languageOf)) {
      delete fields[key];
      for (const language of inner) lift(value, language, `${key}_${language}`);
    } else if (isFields(value) && WRAPPERS.includes(key) && !('name' in fields) && inner.some(isUsualName)) {
      delete fields[key];
      for (const name of inner) if (!(name in fields)) lift(value, name, name);
    } else if (SINGLE_FIELDS.includes(key) && typeof value === 'object') {
      if (isWords(value) && (key === 'type' || key === 'category')) fields[key] = [value].flat().join(' ');
      else rename([fields], key, `${key} details`, false);
    }
  }
}

/** Makes diagnostics about a field point at `key` in the lender's spans, where its value was really written. */
export function borrowSpan(fields: Fields, field: string, lender: Spans | undefined, key: Key): void {
  const own = spansOf(fields);
  if (!own || !lender) return;
  withSpans(fields, {
    value: (asked, snippet) => (asked === field ? lender.value(key, snippet) : own.value(asked, snippet)),
    key: (asked) => (asked === field ? lender.key(key) : own.key(asked)),
  });
}

function rename(records: readonly Fields[], key: string, field: string, keepsKey: boolean): void {
  for (const fields of records) {
    if (!(key in fields) || field in fields) continue;
    if (field !== IGNORE) fields[field] = fields[key];
    if (!keepsKey) delete fields[key];
    borrowSpan(fields, field, spansOf(fields), key);
  }
}
