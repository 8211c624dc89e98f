import { PSEUDO } from '../../base/language.ts';
import { listed } from '../../base/messages.ts';
import { attempt, ignoreProblems, Problems, UsageError } from '../../base/problems.ts';
import { checkSheetWords } from '../../checks/translation/sheet-words.ts';
import { checkTranslatable } from '../../checks/translation/translatable.ts';
import { basesOf } from '../../model/game.ts';
import { Edition, type EditionSettings } from '../../template/edition.ts';
import type { Project } from '../../template/project.ts';
import {
  canonicalLanguage,
  checkLocaleNames,
  columnLanguages,
  isSameLanguage,
  localeOf,
  translatedLanguages,
} from './languages.ts';

export interface LanguageOptions {
  /** A language's code, `all` or `pseudo`. The default is the deck's own language. */
  readonly lang?: string;
}

/** The languages that are asked for. It also reports what would keep any language from being whole. */
export function languagesFor(project: Project, { lang }: LanguageOptions, { report, note }: Problems): string[] {
  const own = project.game.language;
  const columns = columnLanguages(project);
  const others = columns.filter((each) => each !== own);
  if (lang === undefined && others.length > 0)
    note(
      `The columns for ${listed(others, 'and')} are translations. To use them, add --lang ${others[0]}, or --lang all.`,
    );
  if (columns.includes(own)) {
    const setting = 'If the plain columns are in another language, name that in cards.yaml, as in "language: fr".';
    note(`The columns for ${own} do not print, since the deck is taken to be in ${own} already. ${setting}`);
  }
  attempt(report, () => checkLocaleNames(project, report));
  checkTranslatable(project, report);
  if (lang === undefined || lang === PSEUDO) return [lang ?? own];
  const all = [...new Set([own, ...(attempt(report, () => translatedLanguages(project)) ?? [])])];
  if (lang === 'all') noteLanguagesOfBase(project, all, note);
  if (lang === 'all') return all;
  const named = lang.split(',').map((typed) => {
    const language = canonicalLanguage(typed.trim());
    if (language && all.includes(language)) return language;
    const start = language ? `, or start it with: scrollwork translate ${language}` : '';
    throw new UsageError(
      `this deck is not translated into "${typed}"`,
      `use ${listed([...all, 'all', PSEUDO])}${start}`,
    );
  });
  return [...new Set(named)];
}

function noteLanguagesOfBase({ base }: Project, own: readonly string[], note: Problems['note']): void {
  const ofBase = base ? (attempt(ignoreProblems, () => translatedLanguages(base)) ?? []) : [];
  const others = ofBase.filter((each) => !own.includes(each));
  if (others.length > 0)
    note(
      `The base game is also in ${listed(others, 'and')}. To follow it, start with: scrollwork translate ${others[0]}`,
    );
}

/** Returns undefined if the language's catalogue cannot be read. */
export async function editionIn(
  project: Project,
  language: string,
  problems: Problems,
  settings?: EditionSettings,
): Promise<Edition | undefined> {
  const isOwn = language === project.game.language;
  const within = isOwn ? problems : problems.inLanguage(language);
  const isAsWritten = isOwn && basesOf(project.game).every((base) => isSameLanguage(base.language, language));
  const translated = isAsWritten
    ? project
    : (await import('./translate-project.ts')).translateProject(project, language, within);
  if (!translated) return undefined;
  const locale = await localeOf(project, translated.game.language, problems);
  const marksFaults = settings?.marksFaults || language === PSEUDO;
  const edition = new Edition(translated, within, { ...settings, locale, marksFaults });
  checkSheetWords(edition);
  return edition;
}

export async function* editionsFor(
  project: Project,
  options: LanguageOptions,
  problems: Problems,
  settings?: EditionSettings,
) {
  for (const language of languagesFor(project, options, problems)) {
    const edition = await editionIn(project, language, problems, settings);
    if (edition) yield edition;
  }
}

/** The languages that a run skips because none was named. They are mentioned, so that nobody takes them for checked. */
export const languagesLeftOut = (project: Project, { lang }: LanguageOptions): string[] =>
  lang === undefined ? languagesFor(project, { lang: 'all' }, new Problems()).slice(1) : [];
