import type { Report } from '../../base/problems.ts';
import { suggestion } from '../../base/suggest.ts';
import { placeOfKey } from '../../base/values.ts';
import type { DeckFacts } from './model.ts';
import { meaningsOf, type Role } from './vocabulary.ts';

/** What `columns:` maps a heading to, to leave that column out. */
export const IGNORE = 'ignore';

/** Makes `Hit Points`, `hit_points` and `hitPoints` alike. */
export const loosely = (name: string): string =>
  name
    .normalize('NFC')
    .toLowerCase()
    .replace(/[\s_\u200b-]/g, '');

const MAIN_ROLES: readonly Role[] = ['name', 'count', 'text', 'type', 'flavor', 'art', 'front', 'back'];
const OTHER_FIELDS = ['id', 'category', 'template', 'assumed', 'allow'];

/** Whether a heading names a built-in field, in any language. */
export const isUsualName = (heading: string): boolean =>
  OTHER_FIELDS.includes(loosely(heading)) ||
  (heading.length <= 40 &&
    meaningsOf(heading).some(({ role, certainty }) => MAIN_ROLES.includes(role) && certainty !== 'maybe'));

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
export interface ReadContext {
  readonly columns: ColumnMap;
  readonly deck: DeckFacts;
  /** The deck's `language`, if it states one. */
  readonly language?: string;
  /** Hears what was guessed or left out, as the rest of a sentence that starts with the file's name. */
  note?(words: string): void;
}
