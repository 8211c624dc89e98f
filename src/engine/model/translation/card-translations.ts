import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { remember } from '../../base/collections.ts';
import { withoutControls } from '../../base/decode.ts';
import { counted } from '../../base/messages.ts';
import type { Complaint, Report } from '../../base/problems.ts';
import { isScalar, type Key, placeOf, valueAt } from '../../base/values.ts';
import type { PoEntry } from '../../formats/po.ts';
import type { Card, Game } from '../game.ts';
import { hasWords, type SourceString, type Translated } from './strings.ts';

/** A translation that is given as card data: in a language column, or in a second file of the same cards. */
export interface CardTranslation extends Translated {
  readonly card: Card;
  /** The card's field that it translates. */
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
    if (typeof value === 'object' && value !== null) {
      const keys: Key[] = Array.isArray(value) ? [...value.keys()] : Object.keys(value);
      return keys.flatMap((inner) => walk(value, inner, [...path, inner]));
    }
    const text = isScalar(value) ? withoutControls(String(value)).trim().normalize('NFC') : '';
    if (text === '') return [];
    const [original, source] = [card.fields, sources].map((fields) => path.reduce<unknown>(valueAt, fields));
    const place = (snippet?: string) => placeOf(owner, at, snippet);
    const madeFor = hasWords(source) ? source.trim() : undefined;
    return [{ card, field, path: path.join('.'), original, madeFor, text, place }];
  };
  return walk(holder, key, [field]);
}

/** What a deck's own language columns say in one language. */
export function translationsInColumns({ cards, languageFields = [] }: Game, language: string): CardTranslation[] {
  const columns = languageFields.filter((each) => each.language === language);
  return cards.flatMap((card) => columns.flatMap(({ field, of }) => translationsAt(card, of, card.fields, field)));
}

export const differsFromSource = ({ text, original }: CardTranslation): boolean =>
  hasWords(text) && text !== String(original).trim().normalize('NFC');

/** Finds the string that each translation is for, and reports those that have none. Cards may share a label. */
export function assignTranslations(
  all: readonly CardTranslation[],
  strings: readonly SourceString[],
  report: Report,
): Map<SourceString, CardTranslation> {
  const byKey = new Map(strings.map((string) => [string.key, string]));
  const labels = new Map(strings.filter(({ key }) => key.startsWith('label.')).map((label) => [label.text, label]));
  const assigned = new Map<SourceString, CardTranslation>();
  const unusable = new Map<string, CardTranslation[]>();
  for (const translation of all) {
    const string =
      byKey.get(`card.${translation.card.id}.${translation.path}`) ?? labels.get(String(translation.original));
    const first = string && assigned.get(string);
    if (!string) {
      if (differsFromSource(translation))
        remember(unusable, `${hasWords(translation.original)} ${translation.field}`, () => []).push(translation);
    } else if (!first || !differsFromSource(first)) assigned.set(string, translation);
    else if (differsFromSource(translation) && translation.text !== first.text) {
      const message = `"${string.text}" is "${translation.text}" here, and "${first.text}" for ${first.card.name}, which prints on both`;
      report('two-translations', translation.place(), message, 'use the same words for every card');
    }
  }
  for (const some of unusable.values()) {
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

const markOf = (text: string) => `column-${bytesToHex(sha256(utf8ToBytes(text.trim().normalize('NFC')))).slice(0, 8)}`;

const referencesOf = ({ references }: PoEntry) => references?.split(/\s+/) ?? [];

/** A column's words are used if the entry has none, or only what the column used to say. */
export function columnOverrides(entry: PoEntry | undefined, { text }: Translated): boolean {
  const own = entry?.translation.trim().normalize('NFC');
  return !entry || !own || (own !== text && referencesOf(entry).includes(markOf(own)));
}

export const twoTranslations = (key: string, language: string): Complaint => [
  `the catalogue has another translation of ${key}, so this one does not print`,
  `to keep the catalogue's, empty this; to take the columns', run "scrollwork translate ${language} --import" with the name of this file`,
];

/** An entry that agrees with its column gets a hash of the words, which later shows which of the two was edited. */
export function withColumn(entry: PoEntry, column: Translated | undefined): PoEntry {
  if (!column) return entry;
  const overridden = { ...entry, translation: column.text, isFuzzy: false, previousSource: undefined };
  const result = columnOverrides(entry, column) ? overridden : entry;
  const mark = markOf(column.text);
  if (markOf(result.translation) !== mark || referencesOf(entry).includes(mark)) return result;
  return { ...result, references: [...referencesOf(entry).filter((each) => !COLUMN_MARK.test(each)), mark].join(' ') };
}
