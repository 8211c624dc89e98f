import { LIMITS } from '../../base/limits.ts';
import { Fault, type Place, SourceText } from '../../base/problems.ts';
import {
  isFields,
  type Key,
  numberFrom,
  placeOf,
  spansAllAt,
  typedValue,
  type Value,
  valueAt,
  withSpans,
} from '../../base/values.ts';
import { brokenFormula, type CellDetail, isFormulaError } from '../../formats/table.ts';
import { readYaml } from '../../formats/yaml/read-yaml.ts';
import type { Field, FieldSet } from '../rules/rules.ts';
import { isNumeric } from './deck-facts.ts';

// How a spreadsheet's headings name fields, and how its cells spell numbers, lists and sets of fields.

/** How a column's cells are written: `tags[]` holds lists, and `extra (yaml)` anything at all. */
export type CellForm = 'plain' | 'list' | 'yaml';

export interface ColumnHeading {
  /** A number is a position in a list. */
  readonly path: readonly Key[];
  readonly form: CellForm;
  /** The heading is in quotes, so it names its field letter for letter. */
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
export const portableJson = (value: unknown) =>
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

/** Matches `{cost: 2` and `[{cost: 2`, but not `[Action]` or `{T}`, which could be prose. */
export const STARTS_AS_FIELDS = /^(\[\s*)?\{\s*"?[\p{L}\p{N}_-]+"?:[\s"\d]/u;

interface Cell extends CellDetail {
  /** The text is trimmed, and never empty. */
  readonly text: string;
  readonly form: CellForm;
  readonly place: () => Place;
  readonly hasDecimalCommas?: boolean;
}

export const cellValue = (cell: Cell, shape: Field | undefined): Value => placedAt(readCell(cell, shape), cell.place);

function readCell(cell: Cell, shape: Field | undefined): Value {
  const { text, form, place } = cell;
  if (isFormulaError(text)) throw new Fault('formula-error', place(), ...brokenFormula(text));
  if (form === 'yaml') return needYaml(text, place);
  if (form === 'list' || shape?.kind === 'list') return listFrom(text, shape?.of, place);
  if (shape?.kind === 'group') return groupFrom(text, place);
  if (isNumeric(shape)) return numberIn(cell);
  if (shape) return typedValue(shape.kind === 'text' ? (markupOf(cell) ?? text) : text);
  // This is how a spreadsheet shows a tick box.
  if (text === 'TRUE' || text === 'FALSE') return text === 'TRUE';
  return (STARTS_AS_FIELDS.test(text) ? inlineYaml(text) : undefined) ?? typedValue(markupOf(cell) ?? text);
}

/** The cell as card text with tags, if a part of it is bold or italic. */
export function markupOf({ stretches }: CellDetail = {}): string | undefined {
  const marked = stretches?.map(({ text, style }) => {
    const words = text.trim();
    // A backslash at the end would escape the closing tag.
    const safe = /(?<!\\)(\\\\)*\\$/.test(words) && text.endsWith('\\') ? `${words}\\` : words;
    return (
      words && text.replace(words, () => [...style].reduceRight((inner, tag) => `<${tag}>${inner}</${tag}>`, safe))
    );
  });
  return marked?.join('').trim();
}

function numberIn({ text, number, hasDecimalCommas, place }: Cell): Value {
  if (hasDecimalCommas && /^[-+]?[1-9]\d{0,2}\.\d{3}$/.test(text)) {
    const hint = `write ${text.replace('.', '')} if the point marks thousands, or ${text}0 if it marks decimals`;
    throw new Fault('wrong-kind', place(), `${text} could be either of two numbers`, hint);
  }
  return number !== undefined && numberFrom(text) === undefined ? number : typedValue(text);
}

function placedAt<Placed extends Value | undefined>(value: Placed, place: () => Place): Placed {
  if (typeof value !== 'object') return value;
  for (const inner of Object.values(value)) placedAt(inner, place);
  return withSpans(value, spansAllAt(place));
}

/** Reads YAML that was typed into a cell, or returns undefined if it has any mistake. */
export function inlineYaml(text: string): Value | undefined {
  let isSound = true;
  const value = readYaml(new SourceText('', text), () => {
    isSound = false;
  });
  return isSound ? value : undefined;
}

function needYaml(text: string, place: () => Place): Value {
  const value = inlineYaml(text);
  if (value !== undefined) return value;
  const hint =
    'write a list as [a, b] and fields as {name: value, name: value}, with quotes around text that has a comma';
  throw new Fault('syntax', place(), 'this is no list or set of fields that can be read', hint);
}

/** `{attack: 2, defence: 1}`, with or without its braces, or with a field on each line. */
function groupFrom(text: string, place: () => Place): Value {
  if (text.startsWith('{')) return needYaml(text, place);
  if (!/^[^\s:]+: /.test(text)) return text;
  return needYaml(text.includes('\n') ? text : `{${text}}`, place);
}

function listFrom(text: string, item: Field | undefined, place: () => Place): Value {
  const parts = (separator: RegExp) => text.split(separator).flatMap((part) => part.trim() || []);
  if (item?.kind === 'text') {
    const list = text.startsWith('[') ? inlineYaml(text) : undefined;
    return Array.isArray(list) ? list : parts(/\n/);
  }
  if (text.startsWith('[')) return needYaml(text, place);
  if (item?.kind === 'group') {
    if (text.startsWith('{')) return needYaml(`[${text.replace(/\}[\s;]*\{/g, '}, {')}]`, place);
    return parts(/[\n;]/).map((part) => groupFrom(part, place));
  }
  if (isNumeric(item)) return numbersFrom(text, item?.kind === 'number', place);
  const items = parts(text.includes('\n') ? /[,;]?\n/ : text.includes(';') ? /;/ : /,/);
  return items.map((part) => (item?.kind === 'list' ? listFrom(part, item.of, place) : typedValue(part)));
}

function numbersFrom(text: string, mayHaveDecimals: boolean, place: () => Place): Value[] {
  if (mayHaveDecimals && /^[-+]?\d+,\d+$/.test(text)) {
    const hint = `write ${text.replace(',', '.')} for one, or ${text.replace(',', '/')} for two`;
    throw new Fault('wrong-kind', place(), `${text} could be one number or two`, hint);
  }
  const hasDecimalCommas = mayHaveDecimals && /[\s/;|]/.test(text);
  const items = text.replace(/\s+/g, ' ').split(hasDecimalCommas ? / ?(?:[/;|]|, ) ?| / : / ?[/;|,] ?| /);
  return items.map(typedValue);
}

/** In YAML and JSON, splits a text where a list of numbers or ids is declared: such items hold no separator. */
export function splitLists(owner: object, shapes: FieldSet): void {
  for (const [name, shape] of shapes) splitList(owner, name, shape);
}

function splitList(owner: object, key: Key, { kind, of, fields }: Field): void {
  const value = valueAt(owner, key);
  if (isFields(value) && fields) splitLists(value, fields);
  if (kind !== 'list' || !of) return;
  if (Array.isArray(value)) for (const index of value.keys()) splitList(value, index, of);
  if (typeof value !== 'string' || !(isNumeric(of) || of.refers !== undefined || of.kind === 'icon')) return;
  const place = () => placeOf(owner, key);
  const items = listFrom(value.trim(), of, place);
  if (isNumeric(of) && ![items].flat().every((item) => numberFrom(item) !== undefined)) return;
  Reflect.set(owner, key, placedAt(items, place));
}
