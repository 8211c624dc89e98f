import { join } from 'pathe';
import type { Host } from '../base/host.ts';
import { listed } from '../base/messages.ts';
import { Fault, Problems, reportFault, UsageError } from '../base/problems.ts';
import { type SharedFile, saveAll, sharedFileOf, untilSaved } from '../base/shared-file.ts';
import { type Catalogue, type PoFile, readPoFile, writePo } from '../formats/po.ts';
import { warnOfDerivedIds } from '../model/read/cards.ts';
import {
  assignTranslations,
  type CardTranslation,
  translationsInColumns,
  twoTranslations,
  withColumn,
} from '../model/translation/card-translations.ts';
import {
  FIELDS_HEADER,
  fieldsOfCatalogue,
  metadataOf,
  newCatalogue,
  updateCatalogue,
} from '../model/translation/catalogue.ts';
import type { ImportedString } from '../model/translation/exchange/format.ts';
import { exchangeFormatOf, readImport, refuseToLoseWork } from '../model/translation/exchange/index.ts';
import { isSameText, mergeImport, type ReplacedTranslation } from '../model/translation/exchange/merge.ts';
import { noteFor } from '../model/translation/notes.ts';
import { DeckNotation, type SourceString } from '../model/translation/strings.ts';
import type { Project } from '../template/project.ts';
import { characterLimits } from './character-limits.ts';
import { type CheckResult, resultOf } from './check.ts';
import { type ImportedCards, importCards } from './import-cards.ts';
import { exportedFile } from './list.ts';
import { canonicalLanguage, LOCALES, localeFiles } from './open/languages.ts';
import { openProject } from './open/project.ts';
import type { DeckLocation } from './open/source.ts';
import { proseFields, stringsOf } from './open/strings.ts';
import { refuseOtherDeck } from './other-deck.ts';

export interface TranslateOptions extends DeckLocation {
  readonly language: string;
  /** A file to take translations from: one that was exported, or one of the cards in that language. */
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
  readonly imported?: {
    readonly path: string;
    readonly changed: number;
    readonly replaced: readonly ReplacedTranslation[];
  };
  readonly exported?: string;
}

/** Creates or updates a language's catalogue. */
export async function translate(host: Host, options: TranslateOptions): Promise<TranslateResult> {
  const language = canonicalLanguage(options.language);
  if (!language)
    throw new UsageError(`"${options.language}" is not a language code`, 'use one such as de, fr or pt-BR');
  const problems = new Problems();
  const project = await openProject(host, options, problems);
  // Strings that cannot be read would be taken for removed ones.
  if (!project || problems.fails()) return resultOf(problems, {});
  const { game, files } = project;
  if (language === game.language) {
    throw new UsageError(
      `the deck is already written in ${language}`,
      'name the language to translate into; "language:" in cards.yaml says the one that it is in',
    );
  }
  warnOfDerivedIds(project.game, 'a renamed card may lose its translations', problems.report);
  // How the deck was read is for `build` to say.
  const told = problems.notes().length;
  const result = () => ({ ...resultOf(problems, {}), notes: problems.notes().slice(told) });
  try {
    const path = localeFiles(project, '.po').get(language) ?? `${LOCALES}/${language}.po`;
    const first = files.has(path) ? readPoFile(files, path) : undefined;
    if (first) await refuseOtherDeck(project, first);
    const cards =
      options.import === undefined ? undefined : await importCards(project, options.import, language, problems);
    const returned =
      cards || options.import === undefined ? [] : await readImport(host, options.import, language, problems.report);
    refuseOtherLanguage(returned, language, project);
    const rooms = await characterLimits(project, language);
    const job = { project, language, path, first, cards, returned, rooms, options, problems };
    const saved = await untilSaved(() => update(job));
    return { ...result(), ...saved };
  } catch (error) {
    reportFault(error, problems.report);
    return result();
  }
}

interface Job {
  readonly project: Project;
  readonly language: string;
  readonly path: string;
  /** The catalogue as it was when the run began. */
  readonly first?: Catalogue;
  readonly cards?: ImportedCards;
  readonly returned: readonly ImportedString[];
  readonly rooms: ReadonlyMap<string, number>;
  readonly options: TranslateOptions;
  readonly problems: Problems;
}

/** Reads the catalogue as it is by now, changes it and saves it. */
async function update(job: Job): Promise<Omit<TranslateResult, keyof CheckResult>> {
  const { project, language, path, cards, returned, rooms, options, problems } = job;
  const { game, files } = project;
  const file = sharedFileOf(files, path);
  const old = files.has(path) ? readPoFile(files, path) : undefined;
  const facts = { title: game.title, language, sourceLanguage: game.language };
  const start = old ?? newCatalogue(facts, returned.find(({ metadata }) => metadata)?.metadata);
  const had = fieldsOfCatalogue(start);
  const wordy = proseFields(project);
  // A catalogue that was complete without these stays so, unless its deck asks for them.
  const added = old && had.length === 0 ? [] : wordy;
  const strings = stringsOf(project, [...had, ...added, ...(cards?.fields ?? [])]);
  const fields = [...new Set([...had, ...strings.fields])];
  const left = wordy.filter((field) => !fields.includes(field));
  if (left.length > 0)
    problems.note(
      `To have ${listed(left, 'and')} translated too, add "translate: [${left.join(', ')}]" to cards.yaml.`,
    );
  const columns = assignTranslations(translationsInColumns(game, language), strings.all, problems.report);
  const byKey = new Map(Array.from(columns, ([{ key }, column]) => [key, column]));
  const withColumns = ({ entries, ...rest }: Catalogue): Catalogue => ({
    ...rest,
    entries: entries.map((entry) => (entry.isObsolete ? entry : withColumn(entry, byKey.get(entry.key)))),
  });
  const headers = {
    ...start.headers,
    ...(fields.length > 0 && { [FIELDS_HEADER]: fields.join(', ') }),
  };
  const notation = new DeckNotation(game.settings.replace);
  const noteOf = (string: SourceString) => noteFor(string, language, notation, rooms.get(string.text));
  let catalogue = updateCatalogue({ ...start, headers }, strings.all, noteOf, facts);
  let imported: TranslateResult['imported'];
  // A file of cards may be the deck's own, and what it brings is then counted as imported.
  if (!cards) catalogue = withColumns(catalogue);
  if (options.import !== undefined) {
    const rows = cards ? rowsOf(assignTranslations(cards.given, strings.all, problems.report), catalogue) : returned;
    const { catalogue: merged, changed, replaced } = mergeImport(catalogue, rows, problems.report);
    if (problems.fails()) return {};
    if (old) refuseClash(job.first, old, merged);
    [catalogue, imported] = [withColumns(merged), { path: options.import, changed, replaced }];
  }
  for (const { key, translation, isObsolete } of catalogue.entries) {
    const column = isObsolete ? undefined : byKey.get(key);
    if (column && !isSameText(column.text, translation))
      problems.report('two-translations', column.place(), ...twoTranslations(key, language));
  }
  const text = writePo(catalogue);
  // Compared as Scrollwork would write both, so that a file which an editor wraps its own way is left alone.
  const change = !old ? 'created' : writePo(old) === text ? 'unchanged' : 'updated';
  const contents: [SharedFile, string | Uint8Array][] = change === 'unchanged' ? [] : [[file, text]];
  const exported = options.export;
  if (exported !== undefined) {
    const { entries } = catalogue;
    const target = exportedFile(project, exported);
    const isLater = savedAt(files.host, exported) > savedAt(files.host, file.path);
    await refuseToLoseWork(files.host, exported, language, { entries, exported: isLater ? old?.entries : undefined });
    const handout = { ...facts, entries, metadata: metadataOf(catalogue, facts) };
    // First, as it is the likelier to be open in another program.
    contents.unshift([target, await exchangeFormatOf(exported).write(handout, exported)]);
  }
  saveAll(contents);
  return { catalogue: { path: join(files.folder, path), change, ...tally(catalogue) }, imported, exported };
}

/** Where a file has only a copy of the source text, a translation that the catalogue has is better. */
function rowsOf(placed: ReadonlyMap<SourceString, CardTranslation>, { entries }: Catalogue): ImportedString[] {
  const done = new Set(entries.filter((entry) => !entry.isObsolete && entry.translation !== '').map(({ key }) => key));
  return [...placed]
    .filter(([{ key, text }, given]) => given.text !== text || !done.has(key))
    .map(([{ key, text }, given]) => ({
      key,
      source: given.madeFor ?? text,
      translation: given.text,
      isObsolete: false,
      flags: [],
      place: () => given.place(),
    }));
}

const savedAt = ({ files }: Host, path: string) => files.status(path)?.savedAt ?? 0;

/** Whoever started an import meant it to replace what was there then, and not what someone has typed since. */
function refuseClash(first: Catalogue | undefined, latest: PoFile, merged: Catalogue): void {
  const [then, next] = [first?.entries ?? [], merged.entries].map(
    (entries) => new Map(entries.flatMap((entry) => (entry.isObsolete ? [] : [[entry.key, entry.translation]]))),
  );
  const clash = latest.entries.find(
    ({ key, translation, isObsolete }) =>
      !isObsolete && ![then?.get(key), next?.get(key) ?? translation].includes(translation) && translation !== '',
  );
  if (!clash) return;
  const message = `this translation of ${clash.key} was saved during the import, which has another`;
  throw new Fault(
    'changed-meanwhile',
    latest.placeOf(clash.key),
    message,
    "to take the imported file's, run this again",
  );
}

/** Translation tools add a region, so `de-DE` passes for `de`, unless the deck has a catalogue for that too. */
function refuseOtherLanguage(returned: readonly ImportedString[], language: string, project: Project): void {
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
