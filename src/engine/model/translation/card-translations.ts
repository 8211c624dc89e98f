import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { groupBy, unique } from '../../base/collections.ts';
import { counted, listed } from '../../base/messages.ts';
import { type Complaint, Fault, type Report, startOfFile } from '../../base/problems.ts';
import { isObject, isScalar, type Key, placeOf, valueAt } from '../../base/values.ts';
import type { PoEntry } from '../../formats/po.ts';
import type { Card, Game } from '../game.ts';
import { certaintyOf, mayMean } from '../read/vocabulary.ts';
import { comparable, hasWords, type SourceString, type Translated } from './strings.ts';

/** A translation that is given as card data: in a language column, or in a second file of the same cards. */
export interface CardTranslation extends Translated {
  readonly card: Card;
  readonly field: string;
  /** The field, and the path to this text within it. */
  readonly path: string;
  /** What the card has there. */
  readonly original: unknown;
  /** The source text that it was made for, if its file says. */
  readonly madeFor?: string;
}

/** The texts that `holder` has under `key`, as translations of a card's field. `sources` has their source texts. */
export function translationsAt(
  card: Card,
  field: string,
  holder: object,
  key: string,
  sources?: object,
): CardTranslation[] {
  const walk = (owner: object, at: Key, path: readonly Key[]): CardTranslation[] => {
    const value = valueAt(owner, at);
    if (isObject(value)) {
      const keys: Key[] = Array.isArray(value) ? [...value.keys()] : Object.keys(value);
      return keys.flatMap((inner) => walk(value, inner, [...path, inner]));
    }
    const text = isScalar(value) ? comparable(String(value)) : '';
    if (text === '') return [];
    const [original, source] = [card.fields, sources].map((fields) => path.reduce<unknown>(valueAt, fields));
    const place = (snippet?: string) => placeOf(owner, at, snippet);
    const madeFor = hasWords(source) ? source.trim() : undefined;
    return [{ card, field, path: path.join('.'), original, madeFor, text, place }];
  };
  return walk(holder, key, [field]);
}

export function translationsInColumns({ cards, languageFields = [] }: Game, language: string): CardTranslation[] {
  const columns = languageFields.filter((each) => each.language === language);
  return cards.flatMap((card) => columns.flatMap(({ field, of }) => translationsAt(card, of, card.fields, field)));
}

const normalised = (text: string) => text.trim().normalize('NFC');

export const differsFromSource = ({ text, original }: CardTranslation) =>
  hasWords(text) && text !== normalised(String(original));

/** Finds the string that each translation is for, and reports those that have none. Cards may share a label. */
export function assignTranslations(
  all: readonly CardTranslation[],
  strings: readonly SourceString[],
  report: Report,
): Map<SourceString, CardTranslation> {
  const byKey = new Map(strings.map((string) => [string.key, string]));
  const labels = new Map(strings.filter(({ key }) => key.startsWith('label.')).map((label) => [label.text, label]));
  const assigned = new Map<SourceString, CardTranslation>();
  const unusable: CardTranslation[] = [];
  for (const translation of all) {
    const string =
      byKey.get(`card.${translation.card.id}.${translation.path}`) ?? labels.get(String(translation.original));
    const first = string && assigned.get(string);
    if (!string) {
      if (differsFromSource(translation)) unusable.push(translation);
    } else if (!first || !differsFromSource(first)) assigned.set(string, translation);
    else if (differsFromSource(translation) && translation.text !== first.text) {
      const message = `"${string.text}" is "${translation.text}" here, and "${first.text}" for ${first.card.name}, which prints on both`;
      report('two-translations', translation.place(), message, 'use the same words for every card');
    }
  }
  for (const some of groupBy(unusable, ({ original, field }) => `${hasWords(original)} ${field}`).values()) {
    const [first] = some;
    if (!first) continue;
    const what = `${counted(some.length, 'translation')} of ${first.field} cannot be used`;
    const [why, hint] = hasWords(first.original)
      ? [
          'that field is not translated',
          `add "translate: [${first.field}]" to cards.yaml, or print it with {{t ${first.field}}}`,
        ]
      : ['the card has no words there to translate', `give the card its ${first.field} in its own language too`];
    report('misplaced-translation', first.place(), `${what}, since ${why}`, hint);
  }
  return assigned;
}

const COLUMN_MARK = /^column-[\da-f]{8}$/;

const markOf = (text: string) => `column-${bytesToHex(sha256(utf8ToBytes(normalised(text)))).slice(0, 8)}`;

const referencesOf = ({ references }: PoEntry) => references?.split(/\s+/) ?? [];

/** A column's words are used if the entry has none, or only what the column used to say. */
export function columnOverrides(entry: PoEntry | undefined, { text }: Pick<Translated, 'text'>): boolean {
  const own = entry && normalised(entry.translation);
  return !entry || !own || (own !== text && referencesOf(entry).includes(markOf(own)));
}

export const twoTranslations = (key: string, language: string): Complaint => [
  `the catalogue has another translation of ${key}, so this one does not print`,
  `to keep the catalogue's, empty this; to take the columns', run "scrollwork translate ${language} --import" with the name of this file`,
];

/** An entry that agrees with its column gets a hash of the words, which later shows which of the two was edited. */
export function withColumn(entry: PoEntry, column: Pick<Translated, 'text'> | undefined): PoEntry {
  if (!column) return entry;
  const overridden = { ...entry, translation: column.text, isFuzzy: false, previousSource: undefined };
  const result = columnOverrides(entry, column) ? overridden : entry;
  const mark = markOf(column.text);
  if (markOf(result.translation) !== mark || referencesOf(entry).includes(mark)) return result;
  return { ...result, references: [...referencesOf(entry).filter((each) => !COLUMN_MARK.test(each)), mark].join(' ') };
}

interface Pairing {
  /** The deck's card for each of the other file's that has one. */
  readonly pairs: ReadonlyMap<Card, Card>;
  /** The field that they were matched by. Without one, they were matched by order. */
  readonly by?: string;
}

/** This share of another file's cards may be unknown or differ, and it still counts as a file of the same cards. */
const MAX_MISMATCH = 0.1;

/** Finds the deck's cards in another file of them. `untranslated` are the fields that may read the same in both. */
export function pairCards(
  own: readonly Card[],
  others: readonly Card[],
  untranslated: readonly string[],
  file: string,
): Pairing {
  const hasIds = (cards: readonly Card[]) => cards.some(({ hasDerivedId }) => !hasDerivedId);
  const isEnough = ({ size }: Pairing['pairs']) => size >= others.length * (1 - MAX_MISMATCH);
  if (hasIds(others)) {
    const exact = pairsBy(own, others, ({ id }) => id);
    const loose = pairsBy(own, others, looseId);
    // The files of two components may use the same id, and then the rest of the file says which is meant.
    const components = own.some(({ component }) => component.isNamed) ? groupBy(own, ({ component }) => component) : [];
    const inOne = Array.from(components, ([, cards]) => pairsBy(cards, others, looseField('id')));
    const pairs = [...inOne, exact, loose].reduce((most, each) => (each.size > most.size ? each : most));
    if (pairs.size > (hasIds(own) ? 0 : others.length / 2)) return { pairs, by: 'id' };
    if (hasIds(own)) throw refusal(file, "no card in this file has the id of one of the deck's");
  }
  // The ids may stand under a heading in the other language.
  const mayHoldIds = (name: string) => mayMean(name, 'serial') || certaintyOf(name, 'count') === 'maybe';
  for (const by of hasIds(own) ? fieldNames(others).filter(mayHoldIds) : []) {
    const pairs = pairsBy(own, others, looseId, looseField(by));
    if (!untranslated.includes(by) && isEnough(pairs)) return { pairs, by };
  }
  // A number such as a cost tells a few cards apart only by chance, and then says no more than their order does.
  for (const by of untranslated) {
    const pairs = pairsBy(own, others, looseField(by));
    const identifies = others.length === own.length || others.some(({ fields }) => typeof fields[by] === 'string');
    if (identifies && isEnough(pairs)) return { pairs, by };
  }
  return { pairs: pairsByOrder(own, others, untranslated, file) };
}

const tableOf = ({ fields }: Card) => {
  const { file, cell = '' } = placeOf(fields);
  return `${file} ${cell.slice(0, cell.lastIndexOf('"') + 1)}`;
};

/** A sheet that is split among components has its rows in another order than the game has its cards. */
function asListed(cards: readonly Card[]): readonly Card[] {
  const rowOf = ({ fields }: Card) => {
    const { line = 0, cell } = placeOf(fields);
    return Number(cell?.match(/\d+$/) ?? line);
  };
  if (cards.every(({ component }) => component === cards[0]?.component)) return cards;
  return [...groupBy(cards, tableOf).values()].flatMap((rows) => rows.sort((one, other) => rowOf(one) - rowOf(other)));
}

/** Refuses if the cards' numbers show that the two files are in different orders. */
function pairsByOrder(cards: readonly Card[], theirs: readonly Card[], untranslated: readonly string[], file: string) {
  const [own, others] = [asListed(cards), asListed(theirs)];
  const byFile = groupBy(own, ({ fields }) => placeOf(fields).file);
  const ways = [
    [own],
    [...byFile.values()],
    [...groupBy(own, tableOf).values()],
    [...groupBy(own, ({ component }) => component).values()],
  ];
  const fitting = ways.map((lists) => lists.filter(({ length }) => length === others.length));
  const [rows, ambiguous] = fitting.find(({ length }) => length > 0) ?? [];
  const alike = fitting.at(-1) ?? [];
  if (alike.length > 1) {
    const names = listed(
      alike.map(([card]) => card?.component.name ?? ''),
      'and',
    );
    const message = `no ids say which cards these are, and ${names} have as many`;
    throw new Fault('unreadable-file', startOfFile(file), message, 'say which with --component, or give the cards ids');
  }
  if (!rows || ambiguous) {
    const sizes = `this file has ${counted(others.length, 'card')} and the deck has ${own.length}`;
    throw refusal(file, `${sizes}, and no ids say which is which`);
  }
  const pairs = new Map(others.flatMap((other, index) => (rows[index] ? [[other, rows[index]] as const] : [])));
  const numbers = others.some(({ count }) => count !== 1) ? ['count', ...untranslated] : untranslated;
  const differs = ([other, card]: [Card, Card], name: string) =>
    typeof card.fields[name] === 'number' &&
    typeof other.fields[name] === 'number' &&
    card.fields[name] !== other.fields[name];
  const mismatches = [...pairs].filter((pair) => numbers.some((name) => differs(pair, name)));
  const [first] = mismatches;
  if (first && mismatches.length > others.length * MAX_MISMATCH)
    throw refusal(
      file,
      `the cards have no ids, and are in another order: "${first[0].name}" has other numbers than "${first[1].name}"`,
    );
  // Under another heading, the same numbers in another order are evidence too.
  const numbersIn = (cards: readonly Card[], name: string) =>
    cards.map(({ fields }) => (typeof fields[name] === 'number' ? fields[name] : ''));
  const lists = fieldNames(rows).map((name) => numbersIn(rows, name));
  for (const name of fieldNames(others)) {
    const list = numbersIn(others, name);
    const alike = lists.filter((each) => String(each.toSorted()) === String(list.toSorted()));
    if (alike.length > 0 && !alike.some((each) => String(each) === String(list)))
      throw refusal(
        file,
        `no ids say which card is which, and the numbers under "${name}" are in another order than the deck's`,
      );
  }
  return pairs;
}

/** A spreadsheet turns 01001 into 1001. */
function simplified(value: unknown): string {
  const text = isScalar(value) ? String(value).trim() : '';
  return text.toLowerCase().replace(/^0+(?=\d+$)/, '');
}

type KeyOf = (card: Card) => string;

const looseId: KeyOf = ({ id }) => simplified(id);
const looseField = (name: string) => (card: Card) => simplified(card.fields[name]);

export const fieldNames = (cards: readonly Card[]) => unique(cards.flatMap(({ fields }) => Object.keys(fields)));

const refusal = (file: string, message: string) =>
  new Fault('unreadable-file', startOfFile(file), message, 'give each card the same id in both files');

function pairsBy(own: readonly Card[], others: readonly Card[], ownKey: KeyOf, otherKey = ownKey): Map<Card, Card> {
  const unique = (cards: readonly Card[], keyOf: KeyOf) => {
    const byKey = new Map<string, Card | undefined>();
    for (const card of cards) byKey.set(keyOf(card), byKey.has(keyOf(card)) ? undefined : card);
    byKey.delete('');
    return byKey;
  };
  const known = unique(own, ownKey);
  const pairs = new Map<Card, Card>();
  for (const [value, other] of unique(others, otherKey)) {
    const card = known.get(value);
    if (other && card) pairs.set(other, card);
  }
  return pairs;
}
