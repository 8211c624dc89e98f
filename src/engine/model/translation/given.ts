import { createHash } from 'node:crypto';
import { remember } from '../../base/cache.ts';
import { counted } from '../../base/english.ts';
import type { Complaint, Report } from '../../base/problems.ts';
import { isScalar, type Key, placeOf, valueAt } from '../../base/values.ts';
import type { Card, Game } from '../game.ts';
import { cleaned } from './exchange/model.ts';
import { hasWords } from './keys.ts';
import type { Entry, SourceString, Translated } from './model.ts';

/** A translation that is given as card data: in a language column, or in a second file of the same cards. */
export interface Given extends Translated {
  readonly card: Card;
  /** The card's field that it translates. */
  readonly field: string;
  /** The field, and the way to this text within it. */
  readonly path: string;
  /** What the card has there. */
  readonly original: unknown;
  /** What it was made for, if its file says. */
  readonly madeFor?: string;
}

/** The texts that `holder` has under `key`, as translations of a card's field. `sources` holds what they were made for. */
export function givenAt(card: Card, field: string, holder: object, key: string, sources?: object): Given[] {
  const walk = (owner: object, at: Key, path: readonly Key[]): Given[] => {
    const value = valueAt(owner, at);
    if (typeof value === 'object' && value !== null) {
      const keys: Key[] = Array.isArray(value) ? [...value.keys()] : Object.keys(value);
      return keys.flatMap((inner) => walk(value, inner, [...path, inner]));
    }
    const text = isScalar(value) ? cleaned(String(value)).trim().normalize('NFC') : '';
    if (text === '') return [];
    const [original, source] = [card.fields, sources].map((fields) => path.reduce<unknown>(valueAt, fields));
    const place = (snippet?: string) => placeOf(owner, at, snippet);
    return [
      {
        card,
        field,
        path: path.join('.'),
        original,
        madeFor: hasWords(source) ? source.trim() : undefined,
        text,
        place,
      },
    ];
  };
  return walk(holder, key, [field]);
}

/** What a deck's own language columns say in one language. */
export function givenInColumns({ cards, languageFields = [] }: Game, language: string): Given[] {
  const columns = languageFields.filter((each) => each.language === language);
  return cards.flatMap((card) => columns.flatMap(({ field, of }) => givenAt(card, of, card.fields, field)));
}

export const isChanged = ({ text, original }: Given): boolean =>
  hasWords(text) && text !== String(original).trim().normalize('NFC');

/** Finds each one's string. A word that many cards share, such as a type, is one label. Reports what would be lost. */
export function placeGiven(
  all: readonly Given[],
  strings: readonly SourceString[],
  report: Report,
): Map<SourceString, Given> {
  const byKey = new Map(strings.map((string) => [string.key, string]));
  const labels = new Map(strings.filter(({ key }) => key.startsWith('label.')).map((label) => [label.text, label]));
  const placed = new Map<SourceString, Given>();
  const lost = new Map<string, Given[]>();
  for (const given of all) {
    const string = byKey.get(`card.${given.card.id}.${given.path}`) ?? labels.get(String(given.original));
    const first = string && placed.get(string);
    if (!string) {
      if (isChanged(given)) remember(lost, `${hasWords(given.original)} ${given.field}`, () => []).push(given);
    } else if (!first || !isChanged(first)) placed.set(string, given);
    else if (isChanged(given) && given.text !== first.text) {
      const message = `"${string.text}" is "${given.text}" here, and "${first.text}" for ${first.card.name}, which prints on both`;
      report('two-translations', given.place(), message, 'use the same words for every card');
    }
  }
  for (const some of lost.values()) {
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
  return placed;
}

const MARK = /^column-[\da-f]{8}$/;

const markOf = (text: string) =>
  `column-${createHash('sha256').update(text.trim().normalize('NFC')).digest('hex').slice(0, 8)}`;

const referencesOf = ({ references }: Entry) => references?.split(/\s+/) ?? [];

/** Whether a column's words come before an entry's: it has none, or only what the column used to say. */
export function yieldsTo(entry: Entry | undefined, { text }: Translated): boolean {
  const own = entry?.translation.trim().normalize('NFC');
  return !entry || !own || (own !== text && referencesOf(entry).includes(markOf(own)));
}

export const twoTranslations = (key: string, language: string): Complaint => [
  `the catalogue has another translation of ${key}, so this one does not print`,
  `to keep the catalogue's, empty this; to take the columns', run "scrollwork translate ${language} --import" with the name of this file`,
];

/** An entry that agrees with its column is marked so. When the two next differ, the mark shows which was edited. */
export function withColumn(entry: Entry, column: Translated | undefined): Entry {
  const isTaken = column !== undefined && yieldsTo(entry, column);
  const result = isTaken ? { ...entry, translation: column.text, isFuzzy: false, previousSource: undefined } : entry;
  if (!column || markOf(result.translation) !== markOf(column.text)) return result;
  const mark = markOf(column.text);
  if (referencesOf(entry).includes(mark)) return result;
  return { ...result, references: [...referencesOf(entry).filter((each) => !MARK.test(each)), mark].join(' ') };
}
