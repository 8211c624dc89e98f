import { remember, unique } from '../../../base/collections.ts';
import { attempt, ignoreProblems } from '../../../base/problems.ts';
import { type Fields, isFields, isScalar, type Key, type Value } from '../../../base/values.ts';
import type { OutputRow } from '../../../formats/table.ts';
import { BUILT_IN_FIELDS } from '../../game.ts';
import type { Field } from '../../rules/rules.ts';
import { assignFields } from '../assign-fields.ts';
import { type CellForm, cellValue, formatHeading, portableJson } from '../cell-syntax.ts';
import { ColumnContent } from '../columns.ts';
import { type DeckFacts, NO_SHAPES, PLAIN_DECK, shapeOfField } from '../deck-facts.ts';
import { loosely } from '../vocabulary.ts';
import { sourceColumn } from './row-reader.ts';

interface Entry {
  readonly row: number;
  readonly value: Value;
  /** The value's shape with the deck's rules and without, since the sheet may be read either way. */
  readonly shapes: readonly (Field | undefined)[];
}

interface Branch {
  readonly entries: Entry[];
  readonly parts: Map<Key, Branch>;
}

interface Column {
  readonly path: readonly Key[];
  readonly entries: readonly Entry[];
}

const FIRST = ['id', 'name', 'count', 'type', 'category'];

/** What a CSV file or a workbook would drop or change. */
const FRAGILE = /^\s|\s$|^$|(?![\n\t\u200b-\u200f])\p{C}|_x[\da-f]{4}_/iu;

const newBranch = (): Branch => ({ entries: [], parts: new Map() });

/** Cards as a row of headings and a row each, in the plainest form that reads back to the same cards. */
export function recordsTable(records: readonly Fields[], deck: DeckFacts): OutputRow[] {
  const root: Branch = { entries: [], parts: new Map(FIRST.map((name) => [name, newBranch()])) };
  for (const [row, fields] of records.entries()) {
    const declared = deck.shapesOf(String(fields.type));
    for (const [name, value] of Object.entries(fields))
      add(root, name, row, value, [shapeOfField(declared, name), shapeOfField(NO_SHAPES, name)]);
  }
  const columns = columnsOf(root, []);
  // Without a name column, another would be taken for it.
  if (!columns.some(({ path }) => path[0] === 'name')) columns.unshift({ path: ['name'], entries: [] });
  const guessed = guessedColumns(columns, records.length);
  const known = [...BUILT_IN_FIELDS, ...deck.declared];
  const rows = records.map((): OutputRow => columns.map(() => undefined));
  const headings = columns.map(({ path, entries }, column) => {
    const name = String(path[0]);
    const fits = (form: CellForm) => entries.every((entry) => survives(entry, form, name));
    const form = fits('plain') ? 'plain' : fits('list') ? 'list' : 'yaml';
    for (const { row, value } of entries) rows[row]?.splice(column, 1, cellFor(value, form));
    const isMistakable = known.some((each) => each !== name && loosely(each) === loosely(name));
    return formatHeading({ path, form, isExact: isMistakable || guessed.has(column) });
  });
  return [headings, ...rows];
}

/** The columns that would be read as another field, unless their headings are in quotes. */
function guessedColumns(columns: readonly Column[], height: number): Set<number> {
  const guessed = new Set<number>();
  const sources = columns.map(({ path, entries }) => {
    const content = new ColumnContent(Array.from({ length: height }, (_, at) => String(entries[at]?.value ?? '')));
    return sourceColumn({ path, form: 'plain', isExact: false }, path.join('.'), () => content);
  });
  // Once one heading is in quotes, another column may be guessed in its place.
  for (let before = -1; guessed.size > before; ) {
    before = guessed.size;
    const offered = sources.map((source, at) => ({ ...source, isExact: guessed.has(at) }));
    const { assignments } = assignFields(offered, { deck: PLAIN_DECK, isTable: true, isInText: () => false });
    for (const [at, { field }] of assignments.entries()) if (field !== sources[at]?.field) guessed.add(at);
  }
  return guessed;
}

function add(owner: Branch, key: Key, row: number, value: Value | undefined, shapes: Entry['shapes']): void {
  if (value === undefined) return;
  const branch = remember(owner.parts, key, newBranch);
  if (Array.isArray(value) && value.length > 0 && value.every(isFields)) {
    const inner = shapes.map((shape) => shape?.of);
    for (const [index, item] of value.entries()) add(branch, index + 1, row, item, inner);
  } else if (isFields(value) && Object.values(value).some((inner) => inner !== undefined)) {
    for (const [name, inner] of Object.entries(value)) {
      const innerShapes = shapes.map((shape) => shape?.fields?.get(name));
      add(branch, name, row, inner, innerShapes);
    }
  } else branch.entries.push({ row, value, shapes });
}

const columnsOf = ({ entries, parts }: Branch, path: readonly Key[]): Column[] => [
  ...(entries.length > 0 ? [{ path, entries }] : []),
  ...[...parts].flatMap(([key, part]) => columnsOf(part, [...path, key])),
];

function cellFor(value: Value, form: CellForm): string | number {
  if (form === 'yaml') return portableJson(value);
  if (typeof value === 'number') return value;
  if (isScalar(value)) return String(value);
  const isWord = (item: Value) =>
    typeof item === 'number' || (typeof item === 'string' && /^\p{L}[^,;\n]*$/u.test(item));
  return Array.isArray(value) && value.length > 0 && value.every(isWord) ? value.join(', ') : portableJson(value);
}

function survives({ value, shapes }: Entry, form: CellForm, name: string): boolean {
  const text = String(cellFor(value, form));
  if (FRAGILE.test(text)) return false;
  if (name === 'assumed' && form === 'plain' && text === 'all') return value === 'all';
  // A name or an id is turned into text anyway when its card is made.
  const plain = (each: unknown) => (name === 'name' || name === 'id' ? String(each) : JSON.stringify(each));
  return unique(shapes).every((shape) => {
    const read = attempt(ignoreProblems, () => cellValue({ text, form, place: () => ({ file: '' }) }, shape));
    return read !== undefined && plain(read) === plain(value);
  });
}
