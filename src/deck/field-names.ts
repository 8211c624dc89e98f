import type { Report } from '../core/problems.ts';
import { suggestion } from '../core/suggest.ts';
import { BUILT_IN_FIELDS } from './deck.ts';
import type { Model } from './model.ts';
import { type Fields, isScalar, type Key, originOf, placeOfKey, withOrigin } from './values.ts';

/** The usual names for built-in fields. Where a file has several, the earliest here is taken. */
const ALIASES: Readonly<Record<string, readonly string[]>> = {
  count: ['qty', 'quantity', 'copies', 'duplication', 'numberofcopies', '#ofcopies', '#copies'],
  name: ['cardname', 'title', 'cardtitle'],
  type: ['cardtype'],
  text: ['rulestext', 'cardtext', 'description', 'effect'],
  flavor: ['flavour', 'flavortext', 'flavourtext'],
  art: ['image', 'picture', 'artwork', 'illustration', 'icon', 'gameicon'],
};

/** What `columns:` maps a heading to, to leave that column out. */
export const IGNORE = 'ignore';

/** Makes `Hit Points`, `hit_points` and `hitPoints` alike. */
export const loosely = (name: string): string =>
  name
    .normalize('NFC')
    .toLowerCase()
    .replace(/[\s_\u200b-]/g, '');

const USUAL = new Set([...BUILT_IN_FIELDS, ...Object.values(ALIASES).flat()]);

export const isUsualName = (heading: string): boolean => USUAL.has(loosely(heading));

/** Of these names, those that stand for a built-in field, each with that field. */
export function aliasesAmong(names: readonly string[], declared: readonly string[]): Map<string, string> {
  const found = new Map<string, string>();
  for (const [field, aliases] of Object.entries(ALIASES)) {
    if (names.includes(field)) continue;
    const [alias] = [field, ...aliases].flatMap((each) =>
      names.filter((name) => loosely(name) === each && !declared.includes(name)),
    );
    if (alias !== undefined) found.set(alias, field);
  }
  return found;
}

type Mapping = Readonly<Record<string, string>>;

/** A `columns:` setting. It notes the headings that it meets, so as to report the entries that meet none. */
export class ColumnMap {
  private readonly entries: readonly (readonly [heading: string, field: string])[];
  private readonly fields: ReadonlyMap<string, string>;
  private readonly met = new Map<string, string>();

  constructor(
    private readonly mapping: Mapping = {},
    private readonly wider?: ColumnMap,
  ) {
    this.entries = Object.entries(mapping);
    this.fields = new Map(this.entries.map(([heading, field]) => [loosely(heading), field]));
  }

  has(heading: string): boolean {
    return this.fields.has(loosely(heading)) || Boolean(this.wider?.has(heading));
  }

  fieldFor(heading: string): string | undefined {
    this.met.set(loosely(heading), heading);
    const inherited = this.wider?.fieldFor(heading);
    return this.fields.get(loosely(heading)) ?? inherited;
  }

  reportUnmet(report: Report): void {
    for (const [heading, field] of this.entries) {
      if (this.met.has(loosely(heading))) continue;
      const hint = this.met.has(loosely(field))
        ? `put the heading first, as in "${field}: ${heading}"`
        : suggestion(heading, this.met.values());
      report('unknown-column', placeOfKey(this.mapping, heading), `no column is headed "${heading}"`, hint);
    }
  }
}

/** How one file's headings or keys become fields. */
export interface Naming {
  readonly columns: ColumnMap;
  readonly model: Model;
}

/** A field that is read under another name keeps its own as well, if a template or a card's text asks for it. */
export const isAskedFor = (name: string, model: Model, texts: readonly unknown[]): boolean =>
  texts.some((text) => typeof text === 'string' && (text.includes(`{${name}}`) || text.includes(`{${name},`))) ||
  model.isUsed(name);

/** Applies `columns:` and the usual names to the cards of a YAML or JSON file. */
export function renameFields(records: readonly Fields[], { columns, model }: Naming): void {
  const names = [...new Set(records.flatMap(Object.keys))];
  const mapped = new Map(names.map((name) => [name, columns.fieldFor(name)]));
  for (const [name, field] of mapped) if (field !== undefined && field !== name) rename(records, name, field, false);
  const present = names.map((name) => mapped.get(name) ?? name);
  const kept = [...model.declared, ...[...mapped.values()].flatMap((field) => field ?? [])];
  for (const [name, field] of aliasesAmong(present, kept)) {
    if (!records.every((fields) => fields[name] === undefined || isScalar(fields[name]))) continue;
    rename(records, name, field, isAskedFor(name, model, records.flatMap(Object.values)));
  }
}

function rename(records: readonly Fields[], name: string, field: string, keepsName: boolean): void {
  for (const fields of records) {
    if (!(name in fields) || field in fields) continue;
    if (field !== IGNORE) fields[field] = fields[name];
    if (!keepsName) delete fields[name];
    const origin = originOf(fields);
    const typed = (key: Key) => (key === field ? name : key);
    withOrigin(
      fields,
      origin && {
        value: (key, snippet) => origin.value(key === undefined ? key : typed(key), snippet),
        key: (key) => origin.key(typed(key)),
      },
    );
  }
}
