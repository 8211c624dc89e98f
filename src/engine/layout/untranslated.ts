import { counted } from '../base/messages.ts';
import type { Edition } from '../template/edition.ts';

/** A catalogue may go without the words that few files print, so such a file says when they are left in English. */
export function describeUntranslated(edition: Edition, words: Readonly<Record<string, string>>): string | undefined {
  const { project, game, label, name } = edition;
  const missing = Object.values(words).filter((each) => !label(each)).length;
  if (missing === 0 || game.language.split('-')[0] === 'en') return undefined;
  const where = project.translation ? `run "scrollwork translate ${name}"` : `add "words:" to locales/${name}.yaml`;
  return `${counted(missing, 'of its labels is', 'of its labels are')} not translated: ${where}`;
}
