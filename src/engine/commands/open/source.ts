import { basename, dirname, join } from 'pathe';
import { isEncoding } from '../../base/bytes.ts';
import { DeckFiles, isReallyInside, kindOfPath } from '../../base/files.ts';
import type { Host } from '../../base/host.ts';
import { isPicturePath } from '../../base/picture-paths.ts';
import { attempt, ignoreProblems, type Problems, UsageError } from '../../base/problems.ts';
import { placeOf } from '../../base/values.ts';
import { asPattern } from '../../model/card-text/parse.ts';
import { applyWaivers, type Game } from '../../model/game.ts';
import type { ReadingFlags } from '../../model/read/collect-cards.ts';
import { deckFactsOf } from '../../model/read/deck-facts.ts';
import { NO_CACHE, type ProjectCache } from '../../model/read/project-cache.ts';
import { MAIN_FILES, readDeck, spreadsheetIn } from '../../model/read/read-deck.ts';
import { isSpreadsheet, splitDeckPath } from '../../model/read/read-file.ts';
import { applyDeclaredKinds, type Rules } from '../../model/rules/rules.ts';
import type { Settings } from '../../model/settings.ts';
import type { Source } from '../../template/project.ts';
import { ENDING, nameIn } from '../../template/templates.ts';
import { cardPicturesIn, filesIn, pictureCards, readPictureDeck } from './picture-deck.ts';

export interface DeckLocation extends ReadingFlags {
  /** A file of cards, or a folder with a cards.yaml. The default is the current folder. */
  readonly deck?: string;
  /** The folder whose files the deck may read. The default is the deck's own. */
  readonly root?: string;
  /** An expression that the cards of this run must fit. */
  readonly where?: string;
  /** The command line as it was typed, for a hint that gives it again with more. */
  readonly typed?: readonly string[];
  /** For a copy of an expansion that has no base game beside it: the files of the deck that it is a copy of. */
  readonly original?: DeckFiles;
}

/** A shell splits a flag's value at a space, and the rest is then taken for the deck. */
const SEVERAL_WORDS: Readonly<Record<string, string>> = {
  '--where': '"cost > 3", in quotes',
  '--sort': 'type,-cost, with no spaces and a - to descend',
  '--component': '"big coins,tiles", in quotes and with commas',
  '--only': 'scout,archer, with no spaces',
};

/** A folder of finished card images has no main file. */
export function locateDeck(
  host: Host,
  { deck = '.', root, typed = [] }: DeckLocation,
): { files: DeckFiles; main?: string } {
  const kind = kindOfPath(host, deck);
  if (!kind) {
    const flag = typed[typed.indexOf(deck) - 2] ?? '';
    const split = Object.hasOwn(SEVERAL_WORDS, flag)
      ? `; if it is part of ${flag}, write that as in ${flag} ${SEVERAL_WORDS[flag]}`
      : '';
    throw new UsageError(
      `there is no file or folder "${deck}"`,
      `name a file of cards, or a folder with a cards.yaml${split}`,
    );
  }
  const folder = kind === 'folder' ? deck : dirname(deck);
  const main = kind === 'file' ? basename(deck) : MAIN_FILES.find((name) => kindOfPath(host, join(folder, name)));
  const files = new DeckFiles(host, folder);
  if (!main && cardPicturesIn(files).length === 0) {
    const example = spreadsheetIn(files);
    const below = example ? undefined : filesIn(files, '.', 1).find(isPicturePath);
    throw new UsageError(
      `there is no cards.yaml in ${deck === '.' ? 'this folder' : `"${deck}"`}`,
      below
        ? `name the file of your cards, or a folder with finished cards directly in it, as in: scrollwork build ${join(folder, dirname(below))}`
        : `name the file of your cards, as in: scrollwork build ${join(folder, example ?? 'my-cards.csv')}`,
    );
  }
  if (root !== undefined && !isReallyInside(host, root, folder)) {
    throw new UsageError(
      `--root "${root}" is not a folder that holds the deck`,
      "name the deck's folder or one above it",
    );
  }
  return { files: new DeckFiles(host, folder, root), main };
}

/** Returns undefined if the cards cannot be read at all. `expansions` are the main files that led to this one. */
export async function readSource(
  host: Host,
  location: DeckLocation,
  problems: Problems,
  cache = NO_CACHE,
  expansions: readonly string[] = [],
): Promise<Source | undefined> {
  const { encoding } = location;
  if (encoding !== undefined && !isEncoding(encoding))
    throw new UsageError(`there is no encoding "${encoding}"`, 'name one such as windows-1250 or shift_jis');
  const { path, sheet = location.sheet } = splitDeckPath(host, location.deck);
  const { files: located, main } = locateDeck(host, { ...location, deck: path });
  const files = cache.files(located);
  files.onGuess = problems.note;
  let rules: Rules | undefined;
  let base: Source | undefined;
  const extend = async (settings: Settings) => {
    const { extendedSettings, locateBase } = await import('./base-game.ts');
    const chain = [...expansions, files.label(main ?? '')];
    const there = attempt(problems.report, () => locateBase({ ...location, files, settings, chain }, cache));
    base = there && (await readSource(host, there, problems.ofBase(), cache, chain));
    if (!there || !base || base.lacksRules) return undefined;
    if (there.main !== undefined && base.files.folder !== files.folder)
      warnOfUnreadSettings(base.files, there.main, problems);
    files.base = base.files;
    return extendedSettings(settings, files, base);
  };
  const factsFor = async (settings: Settings) => {
    rules = await rulesOf(files, settings, base, problems, cache);
    return deckFactsOf(files, rules, settings);
  };
  const outlineReader = async () =>
    (await import('../../template/outline/read-outline.ts')).outlineReader(files, problems.note);
  const picturesIn = (folder: string, pattern?: string) => pictureCards(files, problems, folder, pattern);
  const own =
    main === undefined
      ? await readPictureDeck(files, problems)
      : await readDeck(files, main, problems, {
          sheet,
          encoding,
          extend,
          factsFor,
          outlineReader,
          picturesIn,
          origins: expansions.length === 0 ? cache.origins : undefined,
          parseYaml: cache.parseYaml,
        });
  if (!own) return undefined;
  const isBaseFile = (file: string) => files.ownerOf(file) !== files;
  const game = base ? { ...own, base: base.game, isBaseFile } : own;
  if (main !== undefined && expansions.length === 0) warnOfUnreadSettings(files, main, problems);
  applyWaivers(game, problems);
  if (rules) applyDeclaredKinds(game.cards, rules);
  if (game.cards.some(({ fields }) => fields.back !== undefined && !isPicturePath(fields.back)))
    (await import('../../model/read/pair-backs.ts')).pairBacks(game, backTemplatesIn(files, game), problems);
  const source = { files, game, rules, base, lacksRules: (game.settings.rules ?? base?.rules) !== undefined && !rules };
  if (base) (await import('./base-game.ts')).checkIdsAgainstBase(source, problems);
  if (location.where === undefined || source.lacksRules) return source;
  const { idsWhere } = await import('./where-flag.ts');
  return { ...source, game: { ...game, fitting: idsWhere(location.where, source) } };
}

function backTemplatesIn(files: DeckFiles, { settings }: Game) {
  const listed = attempt(ignoreProblems, () => files.list('templates/backs')) ?? [];
  const names = new Set(listed.filter((name) => name.endsWith(ENDING)).map((name) => name.slice(0, -ENDING.length)));
  const ofComponents = new Set(Object.keys(settings.components ?? {}).flatMap((name) => nameIn(names, name) ?? []));
  return { has: (name: string) => nameIn(names, name) !== undefined, isShared: names.size > ofComponents.size };
}

/** A cards.yaml with cards of its own is another deck. */
const LISTS_CARDS = /\bcards["']?\s*:|^(?:- |\[)/m;

/** A spreadsheet that is named by itself would print at another size, or in another language, than its deck says. */
function warnOfUnreadSettings(files: DeckFiles, main: string, { report, note }: Problems): void {
  const settings = MAIN_FILES.includes(main) ? undefined : MAIN_FILES.find((name) => files.has(name));
  const source = settings === undefined ? undefined : attempt(ignoreProblems, () => files.text(settings));
  if (!source?.text.trim()) return;
  const at = source.text.search(new RegExp(`(?<![\\w./-])${asPattern(main)}(?![\\w.-])`));
  const message = `${main} was named by itself, so the settings in this file are not used`;
  if (at >= 0) report('unused-settings', source.placeAt(at, main.length), message, 'name the folder instead');
  else if (!LISTS_CARDS.test(source.text))
    report('unused-settings', source.placeAt(0), message, `add the line "cards: ${main}", and name the folder instead`);
  else if (isSpreadsheet(main) && files.has('rules.yaml'))
    note(`${main} is held to the rules.yaml beside it. If it is another game, move it to a folder of its own.`);
}

async function rulesOf(
  files: DeckFiles,
  settings: Settings,
  base: Source | undefined,
  { report }: Problems,
  cache: ProjectCache,
) {
  const path = settings.rules;
  if (base?.rules) return (await import('./base-game.ts')).rulesOver(base.rules, base.game, files, settings, report);
  if (path === undefined) return undefined;
  const { readRules } = await import('../../model/rules/read-rules.ts');
  return attempt(report, () => cache.parsed(files.text(path, placeOf(settings, 'rules')), readRules, report));
}
