import { isLanguage } from '../../base/language.ts';
import { suggestion, unknownFont } from '../../base/messages.ts';
import { attempt, type Place, type Problems, type Report } from '../../base/problems.ts';
import { placeOf, placeOfKey } from '../../base/values.ts';
import { joined, type Merge, mergeSets, overlaid } from '../../model/inherit.ts';
import type { LocaleSettings } from '../../model/translation/locale.ts';
import { BUNDLE_WORDS, WORDS } from '../../model/translation/words.ts';
import type { Locale } from '../../template/edition.ts';
import type { Project, Source } from '../../template/project.ts';

export const LOCALES = 'locales';

/** `pt_br` becomes `pt-BR`; undefined for what is no language. */
export function canonicalLanguage(typed: string): string | undefined {
  const tag = typed.replaceAll('_', '-');
  return isLanguage(tag) ? Intl.getCanonicalLocales(tag)[0] : undefined;
}

/** Whether two tags differ at most in their region. */
export function isSameLanguage(one: string, other: string): boolean {
  if (one === other || one.split('-')[0] !== other.split('-')[0]) return one === other;
  return new Intl.Locale(one).maximize().script === new Intl.Locale(other).maximize().script;
}

/** The paths of a deck's files of one kind in locales/, by their language. */
export function localeFiles({ files }: Source, ending: '.po' | '.yaml'): Map<string, string> {
  const names = files.list(LOCALES, 0).filter((name) => name.endsWith(ending));
  return new Map(
    names.flatMap((name) => {
      const language = canonicalLanguage(name.slice(0, -ending.length));
      return language ? [[language, `${LOCALES}/${name}`]] : [];
    }),
  );
}

/** The languages whose columns, such as `name_de`, have something in them. */
export function columnLanguages({ game: { languageFields = [], cards } }: Source): string[] {
  const filled = languageFields.filter(({ field }) => cards.some(({ fields }) => (fields[field] ?? '') !== ''));
  return [...new Set(filled.map(({ language }) => language))];
}

/** The languages that have a catalogue, and then those that have only columns. */
export const translatedLanguages = (source: Source): string[] => [
  ...new Set([...localeFiles(source, '.po').keys(), ...columnLanguages(source)]),
];

/** Warns of the files in locales/ that would be passed over. */
export function checkLocaleNames(source: Source, report: Report): void {
  const used = [...localeFiles(source, '.po').values(), ...localeFiles(source, '.yaml').values()];
  for (const name of source.files.list(LOCALES, 0)) {
    const [, ending] = /\.(po|ya?ml)$/i.exec(name) ?? [];
    if (!ending || used.includes(`${LOCALES}/${name}`)) continue;
    const example = /po/i.test(ending) ? 'de.po or pt-BR.po' : 'de.yaml or pt-BR.yaml';
    const hint = `keep one such file for each language, named by its code, as in ${example}`;
    report('misnamed-locale', { file: source.files.label(`${LOCALES}/${name}`) }, 'this file is not used', hint);
  }
}

/** A language's settings, over those of the base game. */
export async function localeOf(project: Project, language: string, problems: Problems): Promise<Locale> {
  const own = await ownLocale(project, language, problems);
  const base = project.base && (await localeOf(project.base, language, problems.ofBase()));
  if (!base) return own;
  const merge: Merge = (theirs, mine, key) =>
    Array.isArray(theirs) && Array.isArray(mine) ? joined(theirs, mine) : mergeSets(theirs, mine, key);
  return Object.assign(overlaid<LocaleSettings>(base, own, merge), { base });
}

/** Reads and checks locales/LANGUAGE.yaml, if there is one. */
async function ownLocale(project: Project, language: string, { report }: Problems): Promise<LocaleSettings> {
  const source = attempt(report, () => {
    const path = localeFiles(project, '.yaml').get(language);
    return path === undefined ? undefined : project.files.text(path);
  });
  const locale = (source && (await import('../../model/translation/locale.ts')).readLocale(source, report)) ?? {};
  const { fonts } = project;
  const checkFamily = (family: string, place: Place) => {
    if (family !== '*' && !fonts.has(family)) report('unknown-font', place, ...unknownFont(family, fonts.families()));
  };
  for (const section of [locale.fonts ?? {}, locale.sizes ?? {}, locale.raise ?? {}])
    for (const family of Object.keys(section)) checkFamily(family, placeOfKey(section, family));
  for (const families of Object.values(locale.fonts ?? {}))
    for (const [index, family] of families.entries()) checkFamily(family, placeOf(families, index));
  const own: string[] = [...Object.values(WORDS), ...Object.values(BUNDLE_WORDS)];
  for (const words of Object.keys(locale.words ?? {}).filter((each) => !own.includes(each))) {
    const hint = suggestion(words, own, 'take them from the list in the manual, under Translations');
    report('unknown-setting', placeOfKey(locale.words ?? {}, words), `Scrollwork never prints "${words}"`, hint);
  }
  return locale;
}
