import { join } from 'node:path';
import { Output } from '../core/output.ts';
import { Problems, reportFault, UsageError } from '../core/problems.ts';
import { counted } from '../core/suggest.ts';
import { placeOf } from '../deck/values.ts';
import { canonicalLanguage, LOCALES, localeFiles } from '../project/languages.ts';
import { openProject, type Project } from '../project/project.ts';
import type { DeckLocation } from '../project/source.ts';
import { stringsOf } from '../project/strings.ts';
import type { Catalogue } from '../translate/model.ts';
import { noteFor } from '../translate/notes.ts';
import { readPo, writePo } from '../translate/po.ts';
import { updateCatalogue } from '../translate/update.ts';
import { type CheckResult, resultOf } from './check.ts';
import { roomsOf } from './rooms.ts';

export interface TranslateOptions extends DeckLocation {
  readonly language: string;
}

export interface TranslateResult extends CheckResult {
  /** Undefined if nothing could be done. */
  readonly catalogue?: {
    readonly path: string;
    readonly change: 'created' | 'updated' | 'unchanged';
    readonly translated: number;
    readonly stale: number;
    readonly missing: number;
    readonly obsolete: number;
  };
}

/** Creates or updates a language's catalogue. */
export async function translate(options: TranslateOptions): Promise<TranslateResult> {
  const language = canonicalLanguage(options.language);
  if (!language)
    throw new UsageError(`"${options.language}" is not a language code`, 'use one such as de, fr or pt-BR');
  const problems = new Problems();
  const project = await openProject(options, problems);
  // Strings that cannot be read would be taken for removed ones.
  if (!project || problems.fails()) return resultOf(problems, {});
  const { deck, files } = project;
  if (language === deck.language) {
    throw new UsageError(
      `the deck is already written in ${language}`,
      'name the language to translate into; "language:" in cards.yaml says the one that it is in',
    );
  }
  warnOfDerivedIds(project, problems);
  const output = new Output(files.folder);
  try {
    const path = localeFiles(project, '.po').get(language) ?? `${LOCALES}/${language}.po`;
    const old = files.has(path) ? readPo(files.text(path)) : undefined;
    const rooms = await roomsOf(project);
    const facts = { title: deck.title, language, sourceLanguage: deck.language };
    const catalogue = updateCatalogue(
      old,
      stringsOf(project).all,
      (string) => noteFor(string, rooms.get(string.text), language),
      facts,
    );
    const text = writePo(catalogue);
    // Compared as Scrollwork would write both, so that a file which an editor wraps its own way is left alone.
    const change = !old ? 'created' : writePo(old) === text ? 'unchanged' : 'updated';
    if (change !== 'unchanged') {
      output.write(path, text);
      output.commit();
    }
    return { ...resultOf(problems, {}), catalogue: { path: join(files.folder, path), change, ...tally(catalogue) } };
  } catch (error) {
    reportFault(error, problems.report);
    return resultOf(problems, {});
  } finally {
    output.discard();
  }
}

function tally({ entries }: Catalogue) {
  const live = entries.filter(({ isObsolete }) => !isObsolete);
  const missing = live.filter(({ translation }) => translation.trim() === '').length;
  const stale = live.filter(({ translation, isFuzzy }) => isFuzzy && translation.trim() !== '').length;
  return { translated: live.length - missing - stale, stale, missing, obsolete: entries.length - live.length };
}

function warnOfDerivedIds({ deck }: Project, { report }: Problems): void {
  const derived = deck.cards.filter(({ hasDerivedId }) => hasDerivedId);
  const [first] = derived;
  if (!first) return;
  const message = `${counted(derived.length, 'card has an id', 'cards have ids')} made from the name, so a renamed card may lose its translations`;
  report('derived-id', placeOf(first.fields, 'name'), message, `give each card an id, such as "${first.id}"`);
}
