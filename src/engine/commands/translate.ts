import { join } from 'pathe';
import { remember, unique } from '../base/collections.ts';
import type { DeckFiles } from '../base/files.ts';
import type { Host } from '../base/host.ts';
import { asTyped, counted, listed } from '../base/messages.ts';
import { type CheckResult, Fault, Problems, reportFault, UsageError } from '../base/problems.ts';
import { type SharedFile, saveAll, sharedFileOf, untilSaved } from '../base/shared-file.ts';
import type { ImportedString } from '../formats/exchange.ts';
import { type Catalogue, isWrittenAs, type PoEntry, type PoFile, poSource, readPo, writePo } from '../formats/po.ts';
import { warnOfDerivedIds } from '../model/read/cards.ts';
import { type KnownTranslations, namesNote } from '../model/translation/base-strings.ts';
import {
  assignTranslations,
  type CardTranslation,
  translationsInColumns,
  twoTranslations,
  withColumn,
} from '../model/translation/card-translations.ts';
import {
  entriesByKey,
  FIELDS_HEADER,
  fieldsOfCatalogue,
  limitsNoted,
  liveEntries,
  metadataOf,
  newCatalogue,
  noteFor,
  updateCatalogue,
} from '../model/translation/catalogue.ts';
import { deckStrings } from '../model/translation/deck-strings.ts';
import { exchangeFormatOf, refuseToLoseWork } from '../model/translation/exchange/index.ts';
import { mergeImport, type ReplacedTranslation } from '../model/translation/exchange/merge.ts';
import { DeckNotation, isSameText, type SourceString } from '../model/translation/strings.ts';
import type { Project, Source } from '../template/project.ts';
import { exportedFile } from './list.ts';
import { type ImportedCards, importFile, mayHoldCards, wrongLanguage } from './open/import-cards.ts';
import { canonicalLanguage, LOCALES, localeFiles } from './open/languages.ts';
import { filesIn } from './open/picture-deck.ts';
import { openProject } from './open/project.ts';
import { proseFields, stringsOf } from './open/project-strings.ts';
import { type DeckLocation, readSource } from './open/source.ts';
import { translationsOfBase } from './open/translate-project.ts';
import { characterLimits } from './shared/character-limits.ts';
import { stringsOn } from './shared/component-strings.ts';
import { componentsNamed, type ProgressOptions } from './shared/options.ts';

export interface TranslateOptions extends DeckLocation, ProgressOptions {
  readonly language: string;
  /** A file to take translations from: one that was exported, or one of the cards in that language. */
  readonly import?: string;
  /** A file to write the strings to, after any import. */
  readonly export?: string;
  /** Imports and exports only the strings of these components. The catalogue keeps them all. */
  readonly component?: readonly string[];
}

interface TranslateResult extends CheckResult {
  /** It is absent if an error kept the catalogue from being saved. */
  readonly catalogue?: ReturnType<typeof countEntries> & {
    readonly path: string;
    readonly change: 'created' | 'updated' | 'unchanged';
  };
  readonly imported?: {
    readonly path: string;
    readonly changed: number;
    readonly replaced: readonly ReplacedTranslation[];
  };
  readonly exported?: string;
  /** The counts for the components that were named. */
  readonly chosen?: ReturnType<typeof countEntries>;
}

/** Creates or updates a language's catalogue. */
export async function translate(host: Host, options: TranslateOptions): Promise<TranslateResult> {
  const language = canonicalLanguage(options.language);
  if (!language)
    throw new UsageError(`"${options.language}" is not a language code`, 'use one such as de, fr or pt-BR');
  const problems = new Problems();
  const project = await openProject(host, options, problems);
  // Strings that cannot be read would be taken for removed ones.
  if (!project || problems.fails()) return problems.result();
  const { game, files } = project;
  if (language === game.language) {
    throw new UsageError(
      `the deck is already written in ${language}`,
      'name the language to translate into; "language:" in cards.yaml says the one that it is in',
    );
  }
  const components = componentsNamed(game, options.component);
  // The cards of an `each:` share strings whose keys hold no id, unless the deck asks for them card by card.
  const keyed = game.cards.filter(({ combination }) => !combination || game.settings.translate?.includes('name'));
  warnOfDerivedIds({ ...game, cards: keyed }, 'a renamed card may lose its translations', problems.report);
  // The notes on how the deck was read are left to `build`.
  const notesOfReading = problems.notes().length;
  const result = () => ({ ...problems.result(), notes: problems.notes().slice(notesOfReading) });
  try {
    const path = localeFiles(project, '.po').get(language) ?? `${LOCALES}/${language}.po`;
    const readCatalogue = readerOf(files, path);
    const first = readCatalogue();
    if (first) await refuseOtherDeck(project, first);
    const { cards, strings: importedStrings = [] } =
      options.import === undefined ? {} : await importFile(project, options.import, language, components, problems);
    refuseOtherLanguage(importedStrings, language, project);
    const inherited = translationsOfBase(project, language, problems);
    if (!inherited) return result();
    let measured: ReturnType<Job['measure']> | undefined;
    const measure = () => (measured ??= characterLimits(project, language, options.progress));
    const isChosen = options.component && (await stringsOn(project, components));
    const job = {
      isChosen,
      project,
      inherited,
      language,
      path,
      first,
      readCatalogue,
      cards,
      importedStrings,
      measure,
      options,
      problems,
    };
    const saved = await untilSaved(() => update(job));
    return { ...result(), ...saved };
  } catch (error) {
    reportFault(error, problems.report);
    return result();
  }
}

/** Reads a catalogue afresh each time, but parses it again only if its text has changed. */
function readerOf(files: DeckFiles, path: string): () => PoFile | undefined {
  const parsed = new Map<string, PoFile>();
  return () => {
    const source = files.has(path) ? poSource(files, path) : undefined;
    return source && remember(parsed, source.text, () => readPo(source));
  };
}

interface Job {
  readonly project: Project;
  /** What its base game has translated. */
  readonly inherited: KnownTranslations;
  readonly language: string;
  readonly path: string;
  /** The catalogue as it was when the run began. */
  readonly first?: Catalogue;
  readCatalogue(): PoFile | undefined;
  readonly cards?: ImportedCards;
  readonly importedStrings: readonly ImportedString[];
  /** For each text, how many characters fit in its place. */
  measure(): Promise<ReadonlyMap<string, number>>;
  /** Set if components were named. */
  readonly isChosen?: (string: SourceString) => boolean;
  readonly options: TranslateOptions;
  readonly problems: Problems;
}

/** Reads the catalogue afresh, changes it and saves it. It runs again if someone else saves the file meanwhile. */
async function update(job: Job): Promise<Omit<TranslateResult, keyof CheckResult>> {
  const { project, language, path, cards, importedStrings, options, problems } = job;
  const { game, files } = project;
  const file = sharedFileOf(files, path);
  const old = job.readCatalogue();
  const info = { title: game.title, language, sourceLanguage: game.language };
  const start = old ?? newCatalogue(info, importedStrings.find(({ metadata }) => metadata)?.metadata);
  const { strings: all, fields } = stringsToTranslate(job, fieldsOfCatalogue(start), !old);
  const strings = job.inherited.leftTo(liveEntries(start), all);
  const columns = assignTranslations(translationsInColumns(game, language), strings, problems.report);
  const byKey = new Map(Array.from(columns, ([{ key }, column]) => [key, column]));
  const withColumns = ({ entries, ...rest }: Catalogue): Catalogue => ({
    ...rest,
    entries: entries.map((entry) => (entry.isObsolete ? entry : withColumn(entry, byKey.get(entry.key)))),
  });
  const headers = fields.length > 0 ? { ...start.headers, [FIELDS_HEADER]: fields.join(', ') } : start.headers;
  const notation = new DeckNotation(game.settings.replace);
  const names = job.inherited.names();
  // Measuring lays out the whole game, which is over half of an import's time. A file that is sent out needs it afresh.
  const isOnlyImport = options.import !== undefined && options.export === undefined;
  const limits = (isOnlyImport && limitsNoted(start, strings)) || (await job.measure());
  const noteOf = (string: SourceString) =>
    [noteFor(string, language, notation, limits.get(string.text)), ...namesNote(string, names)].join('\n');
  let catalogue = updateCatalogue({ ...start, headers }, strings, noteOf, info);
  const others = new Set(strings.flatMap((string) => (job.isChosen?.(string) === false ? string.key : [])));
  let imported: TranslateResult['imported'];
  // A file of cards may be the deck's own, and what it brings is then counted as imported.
  if (!cards) catalogue = withColumns(catalogue);
  if (options.import !== undefined) {
    const rows = cards
      ? importedFromCards(assignTranslations(cards.translations, strings, problems.report), catalogue)
      : importedStrings;
    const {
      catalogue: merged,
      changed,
      replaced,
    } = mergeImport(
      catalogue,
      rows.filter(({ key }) => !others.has(key)),
      problems.report,
    );
    const skipped = rows.filter(({ key, translation }) => others.has(key) && translation.trim() !== '').length;
    if (skipped > 0)
      problems.note(
        `Left out ${counted(skipped, 'translation')} of other parts of the game. To take them too, leave out --component.`,
      );
    if (problems.fails()) return {};
    if (old && old !== job.first) refuseConcurrentEdit(job.first, old, merged);
    [catalogue, imported] = [withColumns(merged), { path: options.import, changed, replaced }];
  }
  for (const { key, translation } of liveEntries(catalogue)) {
    const column = byKey.get(key);
    if (column && !isSameText(column.text, translation))
      problems.report('two-translations', column.place(), ...twoTranslations(key, language));
  }
  const text = writePo(catalogue);
  // Both are compared as Scrollwork would write them, so that a file which an editor wraps its own way is left alone.
  const change = !old ? 'created' : isWrittenAs(old, text) ? 'unchanged' : 'updated';
  const contents: [SharedFile, string | Uint8Array][] = change === 'unchanged' ? [] : [[file, text]];
  const chosen = job.isChosen && {
    ...catalogue,
    entries: liveEntries(catalogue).filter(({ key }) => !others.has(key)),
  };
  const exported = options.export;
  if (exported !== undefined && /\.html?$/i.test(exported)) {
    if (chosen) throw new UsageError("a translator's file holds the whole game", 'leave out --component');
    const { translatorFile } = await import('./shared/translator-file.ts');
    const target = exportedFile(project, exported);
    contents.unshift([target, await translatorFile(project, { ...options, language }, { path, text }, exported)]);
  } else if (exported !== undefined) {
    const { entries } = catalogue;
    const target = exportedFile(project, exported);
    const isLater = savedAt(files.host, exported) > savedAt(files.host, file.path);
    await refuseToLoseWork(files.host, exported, language, entries, isLater ? old?.entries : undefined);
    const sent = { ...info, entries: chosen?.entries ?? entries, metadata: metadataOf(catalogue, info) };
    // The export is saved first, as it is the likelier to be open in another program.
    contents.unshift([target, await exchangeFormatOf(exported).write(sent, exported)]);
  }
  saveAll(contents);
  return {
    catalogue: { path: join(files.folder, path), change, ...countEntries(catalogue) },
    imported,
    exported,
    ...(chosen && { chosen: countEntries(chosen) }),
  };
}

/** `listedFields` are those that the catalogue's header names. Gives the strings, and the fields for that header. */
function stringsToTranslate({ project, cards, problems }: Job, listedFields: readonly string[], isNew: boolean) {
  const prose = proseFields(project);
  // A catalogue that was complete without the prose fields stays so, unless its deck asks for them.
  const added = isNew || listedFields.length > 0 ? prose : [];
  const strings = stringsOf(project, [...listedFields, ...added, ...(cards?.fields ?? [])]);
  const fields = unique([...listedFields, ...strings.fields]);
  const left = prose.filter((field) => !fields.includes(field));
  if (left.length > 0) {
    const setting = `translate: [${left.join(', ')}]`;
    problems.note(`To have ${listed(left, 'and')} translated too, add "${setting}" to cards.yaml.`);
  }
  return { strings: strings.all, fields };
}

/** Where a file has only a copy of the source text, a translation that the catalogue has is better. */
function importedFromCards(
  translations: ReadonlyMap<SourceString, CardTranslation>,
  catalogue: Catalogue,
): ImportedString[] {
  const entries = entriesByKey(catalogue);
  return [...translations]
    .filter(([{ key, text }, given]) => given.text !== text || !entries.get(key)?.translation)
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
function refuseConcurrentEdit(first: Catalogue | undefined, latest: PoFile, merged: Catalogue): void {
  const [then, next] = [entriesByKey(first), entriesByKey(merged)];
  const clash = liveEntries(latest).find(
    ({ key, translation }) =>
      !['', then.get(key)?.translation, next.get(key)?.translation ?? translation].includes(translation),
  );
  if (!clash) return;
  const message = `this translation of ${clash.key} was saved during the import, which has another`;
  const hint = "to take the imported file's, run this again";
  throw new Fault('changed-meanwhile', latest.placeOf(clash.key), message, hint);
}

/** Translation tools add a region, so `de-DE` passes for `de`, unless the deck has a catalogue for that too. */
function refuseOtherLanguage(importedStrings: readonly ImportedString[], language: string, project: Project): void {
  const wanted = new Intl.Locale(language);
  for (const [typed, { place }] of new Map(importedStrings.map((each) => [each.language, each]))) {
    const named = typed === undefined ? language : canonicalLanguage(typed);
    if (named === language) continue;
    if (named && !localeFiles(project, '.po').has(named)) {
      const given = new Intl.Locale(named);
      const isAlike = given.language === wanted.language && given.maximize().script === wanted.maximize().script;
      if (isAlike && (!given.region || !wanted.region || given.region === wanted.region)) continue;
    }
    throw wrongLanguage(place('language'), typed, language, named ?? 'LANGUAGE');
  }
}

function countEntries(catalogue: Catalogue) {
  const live = liveEntries(catalogue);
  const missing = live.filter(({ translation }) => translation.trim() === '').length;
  const stale = live.filter(({ translation, isFuzzy }) => isFuzzy && translation.trim() !== '').length;
  const obsolete = catalogue.entries.length - live.length;
  return { translated: live.length - missing - stale, stale, missing, obsolete };
}

/**
 * Decks in one folder share its catalogues, and updating one for the wrong deck would make its entries obsolete. A
 * catalogue does not name its deck, so that the deck can be renamed. It belongs to another deck if it has that one's
 * title, or mostly that one's cards. A copy that was kept before an edit has neither.
 */
async function refuseOtherDeck(source: Source, catalogue: PoFile): Promise<void> {
  const neighbours = neighboursOf(source);
  if (neighbours.length === 0) return;
  const live = liveEntries(catalogue);
  const title = live.find(({ key }) => key === 'deck.title')?.source;
  const entries = live.filter(({ key }) => key === 'deck.title' || key.startsWith('card.'));
  const own = entriesOfDeck(source, entries, fieldsOfCatalogue(catalogue));
  const isRetitled = title !== undefined && title !== source.game.title;
  const isMostlyOther = 2 * own.size < entries.length;
  if (!isRetitled && !isMostlyOther) return;
  const { files } = source;
  for (const name of neighbours) {
    const location = { deck: files.label(name), root: files.root };
    const other = await readSource(files.host, location, new Problems()).catch((error) => {
      if (!(error instanceof UsageError)) throw error;
    });
    if (!other) continue;
    const theirs = entriesOfDeck(other, entries, fieldsOfCatalogue(catalogue));
    const lost = [...theirs].find((entry) => !own.has(entry) && entry.key !== 'deck.title');
    if (!lost || !((isRetitled && other.game.title === title) || (isMostlyOther && theirs.size > own.size))) continue;
    throw new Fault(
      'other-deck',
      catalogue.placeOf(lost.key),
      `this catalogue is for ${name}, whose strings would become obsolete`,
      `give each deck a folder of its own, or list both under "cards:" in one cards.yaml; if ${asTyped(name)} is only an old copy, move it away`,
    );
  }
}

/** The entries whose key and source text a deck now has. */
function entriesOfDeck({ game, rules }: Source, entries: readonly PoEntry[], fields: readonly string[]): Set<PoEntry> {
  const own = new Set(deckStrings(game, rules, fields).map(({ key, text }) => `${key}\n${text}`));
  return new Set(entries.filter(({ key, source }) => own.has(`${key}\n${source}`)));
}

/** The files beside a deck that may be decks too, and the other sheets of its workbook. */
function neighboursOf({ files, game }: Source): string[] {
  const [main] = game.files ?? [];
  const names = filesIn(files, '.', 0).filter((name) => name !== main?.path && mayHoldCards(name));
  const sheets = main?.sheets?.filter((sheet) => sheet !== main.sheet).map((sheet) => `${main.path}#${sheet}`);
  return [...names, ...(sheets ?? [])];
}
