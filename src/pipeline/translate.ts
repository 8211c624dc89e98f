import { join } from 'node:path';
import { Output } from '../core/output.ts';
import { Fault, Problems, reportFault, UsageError } from '../core/problems.ts';
import { warnOfDerivedIds } from '../deck/derived-ids.ts';
import { canonicalLanguage, LOCALES, localeFiles } from '../project/languages.ts';
import { openProject, type Project } from '../project/project.ts';
import type { DeckLocation } from '../project/source.ts';
import { stringsOf } from '../project/strings.ts';
import { aboutOf, withAbout } from '../translate/exchange/about.ts';
import { formatOf, readReturned } from '../translate/exchange/formats.ts';
import { mergeReturned, type Replacement } from '../translate/exchange/merge.ts';
import type { ReturnedString } from '../translate/exchange/model.ts';
import { refuseToLoseWork } from '../translate/exchange/unimported.ts';
import type { Catalogue } from '../translate/model.ts';
import { noteFor } from '../translate/notes.ts';
import { readPoFile, writePo } from '../translate/po.ts';
import { updateCatalogue } from '../translate/update.ts';
import { type CheckResult, resultOf } from './check.ts';
import { writeExport } from './export-cards.ts';
import { roomsOf } from './rooms.ts';

export interface TranslateOptions extends DeckLocation {
  readonly language: string;
  /** An XLSX, CSV or XLIFF file to take translations from. */
  readonly import?: string;
  /** One to write the strings to, after any import. */
  readonly export?: string;
}

interface TranslateResult extends CheckResult {
  /** Undefined if nothing could be done. */
  readonly catalogue?: {
    readonly path: string;
    readonly change: 'created' | 'updated' | 'unchanged';
    readonly translated: number;
    readonly stale: number;
    readonly missing: number;
    readonly obsolete: number;
  };
  readonly imported?: { readonly path: string; readonly changed: number; readonly replaced: readonly Replacement[] };
  readonly exported?: string;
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
  warnOfDerivedIds(project.deck, 'a renamed card may lose its translations', problems.report);
  const output = new Output(files.folder);
  try {
    const path = localeFiles(project, '.po').get(language) ?? `${LOCALES}/${language}.po`;
    const old = files.has(path) ? readPoFile(files, path) : undefined;
    const rooms = await roomsOf(project);
    const facts = { title: deck.title, language, sourceLanguage: deck.language };
    let catalogue = updateCatalogue(
      old,
      stringsOf(project).all,
      (string) => noteFor(string, rooms.get(string.text), language),
      facts,
    );
    let imported: TranslateResult['imported'];
    if (options.import !== undefined) {
      const returned = await readReturned(options.import, language, problems.report);
      refuseOtherLanguage(returned, language, project);
      if (!old) catalogue = withAbout(catalogue, facts, returned.find(({ about }) => about)?.about);
      const merged = mergeReturned(catalogue, returned, problems.report);
      if (problems.fails()) return resultOf(problems, {});
      [catalogue, imported] = [
        merged.catalogue,
        { path: options.import, changed: merged.changed, replaced: merged.replaced },
      ];
    }
    const text = writePo(catalogue);
    // Compared as Scrollwork would write both, so that a file which an editor wraps its own way is left alone.
    const change = !old ? 'created' : writePo(old) === text ? 'unchanged' : 'updated';
    if (change !== 'unchanged') output.write(path, text);
    const exported = options.export;
    if (exported !== undefined) {
      await refuseToLoseWork(exported, language, catalogue);
      const handout = { ...facts, entries: catalogue.entries, about: aboutOf(catalogue, facts) };
      writeExport(project, exported, await formatOf(exported).write(handout, exported));
    }
    output.commit();
    const summary = { path: join(files.folder, path), change, ...tally(catalogue) } as const;
    return { ...resultOf(problems, {}), catalogue: summary, imported, exported };
  } catch (error) {
    reportFault(error, problems.report);
    return resultOf(problems, {});
  } finally {
    output.discard();
  }
}

/** Translation tools add a region, so `de-DE` passes for `de`, unless the deck has a catalogue for that too. */
function refuseOtherLanguage(returned: readonly ReturnedString[], language: string, project: Project): void {
  const wanted = new Intl.Locale(language);
  for (const [typed, { place }] of new Map(returned.map((each) => [each.language, each]))) {
    const named = typed === undefined ? language : canonicalLanguage(typed);
    if (named === language) continue;
    if (named && !localeFiles(project, '.po').has(named)) {
      const found = new Intl.Locale(named);
      const isAlike = found.language === wanted.language && found.maximize().script === wanted.maximize().script;
      if (isAlike && (!found.region || !wanted.region || found.region === wanted.region)) continue;
    }
    const hint = `import it with "scrollwork translate ${named ?? 'LANGUAGE'}", or correct the language in the file`;
    throw new Fault('wrong-language', place('language'), `this file is for ${typed}, not ${language}`, hint);
  }
}

function tally({ entries }: Catalogue) {
  const live = entries.filter(({ isObsolete }) => !isObsolete);
  const missing = live.filter(({ translation }) => translation.trim() === '').length;
  const stale = live.filter(({ translation, isFuzzy }) => isFuzzy && translation.trim() !== '').length;
  return { translated: live.length - missing - stale, stale, missing, obsolete: entries.length - live.length };
}
