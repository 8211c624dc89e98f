import type { Problems } from '../core/problems.ts';
import { editionIn } from '../pipeline/languages.ts';
import { Edition, type EditionSettings } from '../project/edition.ts';
import { localeOf } from '../project/languages.ts';
import type { Project } from '../project/project.ts';
import type { LocaleSettings } from '../translate/locale.ts';

/** The deck in a language, with a frame around whatever does not fit. Undefined if its catalogue cannot be read. */
export async function markingEdition(
  project: Project,
  language: string,
  problems: Problems,
  settings: EditionSettings,
): Promise<{ edition: Edition; locale: LocaleSettings } | undefined> {
  const plain = await editionIn(project, language, problems, settings);
  if (!plain) return undefined;
  const locale = await localeOf(project, plain.deck.language, problems);
  return { locale, edition: new Edition(plain.project, plain.problems, { ...settings, locale, marksFaults: true }) };
}
