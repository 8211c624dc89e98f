import { LIMITS } from '../../../base/limits.ts';
import type { Key } from '../../../base/values.ts';

/** How a column's cells are written: `tags[]` holds lists, and `extra (yaml)` anything at all. */
export type CellForm = 'plain' | 'list' | 'yaml';

export interface ColumnHeading {
  /** A number is a position in a list. */
  readonly path: readonly Key[];
  readonly form: CellForm;
  /** It is in quotes, so it names its field letter for letter. */
  readonly isExact: boolean;
}

const SUFFIXES = { plain: '', list: '[]', yaml: ' (yaml)' } as const;
const STEP = String.raw`"(?:[^"\\\p{Cc}]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*"|[^\s."](?:[^."]*[^\s."])?`;
const PATH = new RegExp(String.raw`^(?!\d)(?:${STEP})(?:\.(?:${STEP}))*$`, 'u');
const LONGEST_PATH = 2000;

/** `Hit Points ` becomes `hit-points`. */
const fieldName = (words: string) => words.normalize('NFC').toLowerCase().replace(/\s+/g, '-');

export function parseHeading(typed: string): ColumnHeading {
  const text = typed.replace(/[\u200b\ufeff]/g, '').trim();
  const form = (['list', 'yaml'] as const).find((each) => text.toLowerCase().endsWith(SUFFIXES[each])) ?? 'plain';
  const words = text.slice(0, text.length - SUFFIXES[form].length).trim();
  // The dots of `No.` and `Max. HP` lead to no inner field.
  const steps = words.length <= LONGEST_PATH && PATH.test(words) ? words.match(new RegExp(STEP, 'gu')) : undefined;
  if (!steps || steps.length > LIMITS.depth) return { path: [fieldName(words)], form, isExact: false };
  const keyOf = (step: string): Key =>
    step.startsWith('"') ? String(JSON.parse(step)) : /^\d{1,5}$/.test(step) ? Number(step) : fieldName(step);
  return { path: steps.map(keyOf), form, isExact: words.startsWith('"') };
}

/** JSON that a CSV file and a workbook both keep letter for letter. */
export const portableJson = (value: unknown): string =>
  JSON.stringify(value).replace(/[\p{C}\p{Zl}\p{Zp}]|_(?=x[\da-f]{4}_)/giu, (character) =>
    character
      .split('')
      .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
      .join(''),
  );

export function formatHeading({ path, form, isExact }: ColumnHeading): string {
  const isBare = (key: string) => /^\p{L}[\p{L}\p{M}\p{N}_-]*$/u.test(key) && fieldName(key) === key && !/_x/.test(key);
  const step = (key: Key) => (typeof key === 'number' || (isBare(key) && !isExact) ? key : portableJson(key));
  return path.map(step).join('.') + SUFFIXES[form];
}
