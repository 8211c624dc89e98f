import { remember } from '../../base/cache.ts';
import {
  type Fields,
  isFields,
  isScalar,
  type Key,
  type Spans,
  spansOf,
  type Value,
  withSpans,
} from '../../base/values.ts';
import { languageOf } from '../language-fields.ts';
import { assignFields, type FieldAssignments, placeholderFinder } from './assign-fields.ts';
import { SINGLE_FIELDS } from './cards.ts';
import { ColumnContent } from './column-content.ts';
import { IGNORE, isUsualName, type ReadContext } from './field-names.ts';

/** Some programs put all that a card says under one of these. */
const WRAPPERS = ['fields', 'attributes', 'properties', 'data', 'card', 'content'];

const keysOf = (records: readonly Fields[]) => [...new Set(records.flatMap(Object.keys))];
const isWords = (value: Value | undefined) => Array.isArray(value) && value.every(isScalar);

/** Applies `columns:` and the usual names to the cards of a YAML or JSON file. */
export function renameKeys(records: readonly Fields[], context: ReadContext): FieldAssignments {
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
    { ...context, isTable: false, isInText: placeholderFinder(() => records.flatMap(Object.values)) },
  );
  for (const [index, { field, keepsOwn }] of assigned.assignments.entries())
    if (field !== keys[index]) rename(records, keys[index] ?? '', field, keepsOwn);
  return assigned;
}

/** Another program's card may have `name: {en: …, de: …}`, or a list where one word is needed. */
function reshape(fields: Fields): void {
  for (const [key, value] of Object.entries(fields)) {
    const languages = isFields(value) ? Object.keys(value) : [];
    if (isFields(value) && languages.length > 0 && languages.every(languageOf)) {
      delete fields[key];
      for (const language of languages) {
        fields[`${key}_${language}`] = value[language];
        borrowSpan(fields, `${key}_${language}`, spansOf(value), language);
      }
    } else if (
      isFields(value) &&
      WRAPPERS.includes(key) &&
      !('name' in fields) &&
      Object.keys(value).some(isUsualName)
    ) {
      delete fields[key];
      for (const inner of Object.keys(value).filter((each) => !(each in fields))) {
        fields[inner] = value[inner];
        borrowSpan(fields, inner, spansOf(value), inner);
      }
    } else if (SINGLE_FIELDS.includes(key) && typeof value === 'object') {
      if (isWords(value) && (key === 'type' || key === 'category')) fields[key] = [value].flat().join(' ');
      else rename([fields], key, `${key} details`, false);
    }
  }
}

/** Gives a field the place of what stands under `key` elsewhere. */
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
