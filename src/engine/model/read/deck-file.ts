// Tells a deck's own settings from a file of cards that was made for another program.

import { basename } from 'pathe';
import { closest, listedInQuotes } from '../../base/messages.ts';
import { startOfFile } from '../../base/problems.ts';
import { type Fields, fieldsWithSpans, isFields, spansAllAt, spansOf, type Value } from '../../base/values.ts';
import { CUT_SETTINGS, componentSchema, settingsSchema } from '../settings.ts';
import { isPath } from './collect-cards.ts';
import type { ReadContext } from './columns.ts';
import { findCards, noteChoice } from './document-cards.ts';
import { isSpreadsheet, splitSheet } from './read-file.ts';

/** Other programs' files have the keys `components`, `extends`, `style` and `shape` too, so their names alone show nothing. */
const SETTINGS = Object.keys(settingsSchema.shape).filter(
  (name) => !['components', 'extends', 'style', ...CUT_SETTINGS].includes(name),
);
/** Another program's file may have these keys too, so they do not show that a file is a deck's settings. */
const COMMON_KEYS = ['cards', 'title', 'language'];

export const MAIN_FILES = ['cards.yaml', 'cards.yml'];

export const isMainFile = (file: string) => MAIN_FILES.includes(basename(file));

/** `coins: coins.csv`, or a size beside a misspelt `cards`. Read as another program's, either would print a blank card. */
function isMistyped(component: Value | undefined): boolean {
  if (!isFields(component)) return isPath(component) && isSpreadsheet(splitSheet(component).path);
  const isCut = typeof (component.size ?? component.shape) === 'string';
  return isCut && Object.keys(component).some((key) => closest(key, ['cards', 'where']));
}

/** In another program's file, sets with nothing but lists of `cards` are the piles of one deck. */
function hasComponents({ components }: Fields, file: string): boolean {
  const values = Object.values(isFields(components) ? components : {});
  const parts = values.filter(isFields);
  const keys = parts.flatMap(Object.keys);
  const hasCards = keys.includes('cards') || keys.includes('where');
  const isAllKnown = keys.every((key) => key in componentSchema.shape);
  if (isMainFile(file))
    return hasCards || values.some(isMistyped) || (isAllKnown && (keys.includes('shape') || keys.includes('size')));
  const isTelling = ({ cards, shape, size, where }: Fields) =>
    isPath(cards) || [shape, size, where].some((value) => typeof value === 'string');
  return hasCards && isAllKnown && parts.some(isTelling);
}

/** Whether a file is meant as a deck's settings, so that a key which is none of them is a mistake. */
function isSettings(data: Fields, file: string): boolean {
  const keys = Object.keys(data).filter((key) => !COMMON_KEYS.includes(key));
  const others = keys.filter((key) => !SETTINGS.includes(key));
  const isMisspelt = (key: string) => key.toLowerCase() !== 'cards' && !isFields(data[key]) && closest(key, SETTINGS);
  return (
    typeof data.format === 'number' ||
    hasComponents(data, file) ||
    (isMainFile(file) && (Array.isArray(data.cards) || others.some(isMisspelt))) ||
    (typeof data.cards === 'string' && isPath(data.cards)) ||
    keys.length >= 2 * others.length ||
    (keys.length <= 4 && others.some(isMisspelt) && ('cards' in data || !findCards(data)))
  );
}

/** The settings of a main file, with its cards as a list wherever it has them. */
export function deckFileOf(data: Fields | Value[], file: string, note: ReadContext['note']): Fields {
  if (Array.isArray(data)) {
    const cards = data.some(isPath) ? data : (findCards(data)?.list ?? data);
    return fieldsWithSpans({ cards }, spansOf(cards) ?? spansAllAt(() => startOfFile(file)));
  }
  const isOwn = isSettings(data, file);
  const found = isOwn ? isFields(data.cards) && findCards(data.cards) : findCards(data);
  if (!found) return data;
  const { list, groups } = found;
  noteChoice(found, note);
  if (isOwn) return Object.assign(data, { cards: list });
  const listed = Array.isArray(data.components) ? data.components.filter(isFields) : [];
  if (listed.some(({ cards, size, shape, where }) => (cards ?? where) && (size ?? shape)))
    note('"components" is a list, so its sizes and shapes are not used. Write each under its name, as in "coins:".');
  else if (isMainFile(file) && isFields(data.components))
    note('no component has a "cards:" indented below its name, so all are read as one deck of cards.');
  const unused = Object.keys(data).filter(
    (key) =>
      [...SETTINGS, 'extends', 'shape'].includes(key) && !['cards', 'title'].includes(key) && !groups?.includes(key),
  );
  if (unused.length > 0 && !list.some((card) => isFields(card) && unused.includes(String(card.id))))
    note(
      `only the cards are read, and not ${listedInQuotes(unused)}. To have it read as a deck's settings, add "format: 1".`,
    );
  return fieldsWithSpans({ cards: list, ...(typeof data.title === 'string' && { title: data.title }) }, spansOf(data));
}
