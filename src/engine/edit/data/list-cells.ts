// How a value of a YAML or JSON file shows in a cell, and what value a cell's text stands for.

import { isScalar, typedValue, type Value } from '../../base/values.ts';
import { flowText } from '../../formats/yaml/write.ts';
import { inlineYaml, STARTS_AS_FIELDS } from '../../model/read/cell-syntax.ts';
import { looksLikeSentence } from '../../model/read/columns.ts';
import { isNumeric } from '../../model/read/deck-facts.ts';
import type { Field } from '../../model/rules/rules.ts';
import type { StoredColumn } from './stored.ts';

const isItem = (item: Value) => isScalar(item) && /^(?![\s[])[^\n]*\S$/.test(String(item));

/** Single values that can be told apart when each has a line. */
export const isPlainList = (value: Value | undefined): value is Value[] => Array.isArray(value) && value.every(isItem);

/** Sentences get a line each. */
const isOfLines = (value: Value | undefined) =>
  isPlainList(value) && value.map(String).some((item) => item.includes(',') || looksLikeSentence(item));

export function textOfValue(value: Value | undefined): string {
  if (typeof value !== 'object') return String(value ?? '');
  return isPlainList(value) ? value.join(isOfLines(value) ? '\n' : ', ') : flowText(value, { syntax: 'flow' });
}

interface Surroundings extends Pick<StoredColumn, 'holds'> {
  readonly old: Value | undefined;
  readonly shape: Field | undefined;
  /** The column has its numbers in quotes. */
  readonly quotesNumbers: boolean;
}

export const isQuotedNumber = (value: Value | undefined) => typeof value === 'string' && typedValue(value) !== value;

/** Text that is no sound list or set of fields stays text, and the checks say what is wrong with it. */
export function valueOfText(text: string, { old, shape, holds, quotesNumbers }: Surroundings): Value | undefined {
  if (text === '') return undefined;
  const isDeclared = shape?.kind === 'list' || shape?.kind === 'group';
  const isDeep = isDeclared || typeof old === 'object' || (holds !== undefined && (!shape || old === undefined));
  if (isDeep ? /^\s*[[{]/.test(text) : !shape && STARTS_AS_FIELDS.test(text)) {
    const value = inlineYaml(text);
    if (typeof value === 'object') return value;
    if (!isPlainList(old)) return text;
  }
  const isList = shape?.kind === 'list' || isPlainList(old) || (holds === 'list' && old === undefined);
  if (isList && shape?.of?.kind !== 'group') {
    const isLines = text.includes('\n') || isOfLines(old) || shape?.of?.kind === 'text' || shape?.kind === 'text';
    const items = text.split(isLines ? '\n' : ',').flatMap((item) => item.trim() || []);
    return items.map((item) => (Array.isArray(old) && old.some(isQuotedNumber) ? item : typedValue(item)));
  }
  const isWords = shape !== undefined && !isNumeric(shape) && shape.kind !== 'boolean';
  const wasBare = typeof old === 'number' || typeof old === 'boolean';
  return !wasBare && (isWords || quotesNumbers || isQuotedNumber(old)) ? text : typedValue(text);
}
