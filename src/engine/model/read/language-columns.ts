import type { SourceColumn } from './column-content.ts';
import { headingWords, surelyMeans } from './vocabulary.ts';

/** A column whose heading names a language, as `name_de` does. */
interface NamedColumn {
  readonly column: SourceColumn;
  /** The heading without the language. */
  readonly base: string;
  readonly key: string;
  readonly language: string;
}

export interface PairedLanguages {
  /** Columns in other languages, each with the column that it translates. */
  readonly translations: Map<SourceColumn, { of: SourceColumn; language: string }>;
  /** Columns that print, with their headings less the language. */
  readonly bases: Map<SourceColumn, string>;
  /** That of the columns that print, where every heading names a language. */
  readonly language?: string;
}

const mainRoleOf = (heading: string) =>
  (['name', 'text', 'flavor', 'type'] as const).find((role) => surelyMeans(heading, role));

/** Finds the column that each one translates. `stated` is the deck's own language, if it says. */
export function pairLanguages(
  named: readonly NamedColumn[],
  columns: readonly SourceColumn[],
  stated: string | undefined,
): PairedLanguages {
  const paired: PairedLanguages = { translations: new Map(), bases: new Map() };
  // A word and its translation, as on a vocabulary card, are both meant to print.
  if (!named.some(({ base }) => mainRoleOf(base) && mainRoleOf(base) !== 'type')) return paired;
  const others = columns.filter((each) => !named.some(({ column }) => column === each));
  // `Nom FR` translates `Name`.
  const plain = ({ key, base }: NamedColumn) =>
    others.find(({ heading }) => headingWords(heading).join('') === key) ??
    others.find(({ heading }) => mainRoleOf(base) && mainRoleOf(heading) === mainRoleOf(base));
  const unpaired = named.filter((each) => !plain(each));
  const own = unpaired.find(({ language }) => language.split('-')[0] === (stated ?? 'en').split('-')[0]) ?? unpaired[0];
  const owns = unpaired.filter((each) => each.language === own?.language);
  for (const each of named) {
    const { column, base, key, language } = each;
    const isSame = (other: NamedColumn) => mainRoleOf(base) && mainRoleOf(other.base) === mainRoleOf(base);
    const source = plain(each) ?? (owns.find((other) => other.key === key) ?? owns.find(isSame))?.column;
    if (source === column) paired.bases.set(column, base);
    else if (source) paired.translations.set(column, { of: source, language });
  }
  return stated === undefined && unpaired.length === named.length ? { ...paired, language: own?.language } : paired;
}
