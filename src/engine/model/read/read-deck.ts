import { basename, extname, resolve } from 'pathe';
import type { DeckFiles } from '../../base/files.ts';
import { attempt, ignoreProblems, type Problems, type Report, reportFault, UsageError } from '../../base/problems.ts';
import { type Fields, isFields, placeOf, placeOfKey, spansOf, type Value, withSpans } from '../../base/values.ts';
import { CARDS, type Component, cardsComponent, type Game, inComponent, type LooseCard } from '../game.ts';
import { isInherited } from '../inherit.ts';
import { adviseOnSettings } from '../misplaced.ts';
import { isOutlinePath, type Settings, settingsSchema } from '../settings.ts';
import { conform } from '../settings-file.ts';
import { CARD_SIZES, namedSize, POKER, pieceSize } from '../sizes.ts';
import { makeCards } from './cards.ts';
import { CardCollector, type CollectorOptions, copyOf } from './collect-cards.ts';
import { checkComponentNames, componentOf, type OutlineReader } from './components.ts';
import { type DeckFacts, PLAIN_DECK } from './deck-facts.ts';
import { deckFileOf, isMainFile } from './deck-file.ts';
import { readTopLevelShape } from './one-deck.ts';
import { isSpreadsheet, readDocument } from './read-file.ts';
import type { Part, Reading } from './reading.ts';
import { sizeNamedBy } from './size-column.ts';

export { isMainFile, MAIN_FILES } from './deck-file.ts';

const RULES_FILE = 'rules.yaml';

interface ReadOptions extends CollectorOptions {
  /** Called for an expansion. Gives its settings over its base game's, or nothing if that cannot be read. */
  extend?(settings: Settings): Promise<Settings | undefined>;
  /** Called once the settings are read, since they name the rules, which decide how the cards are read. */
  factsFor?(settings: Settings): Promise<DeckFacts>;
  /** Called if a component's shape is an SVG file. Without it, only the cards matter, and they are rectangles. */
  outlineReader?(): Promise<OutlineReader>;
  /** Fallbacks for settings that the file does not have. */
  readonly settings?: Pick<Settings, 'columns' | 'language'>;
}

/** Reads a deck from its main file. Returns undefined if that, or a file of its cards, cannot be read at all. */
export async function readDeck(
  files: DeckFiles,
  path: string,
  problems: Problems,
  options: ReadOptions = {},
): Promise<Game | undefined> {
  const main = readMainFile(files, path, problems, options);
  const written = main?.settings;
  const settings = written?.extends !== undefined && options.extend ? await options.extend(written) : written;
  if (!main || !settings) return undefined;
  const deck = (await options.factsFor?.(settings)) ?? PLAIN_DECK;
  const withFallbacks = withSpans({ ...options.settings, ...settings }, spansOf(settings));
  const collector = new CardCollector(files, withFallbacks, options, deck, problems);
  const hasOutline = Object.values(settings.components ?? {}).some(({ shape }) => isOutlinePath(shape));
  const readOutline = hasOutline ? await options.outlineReader?.() : undefined;
  const reading = { files, path, settings, deck, collector, problems, readOutline };
  const parts = await readParts(reading, main.isForeign);
  const records = parts?.flatMap((part) => part.records);
  const owners = settings.components && new Map(parts?.flatMap((part) => part.records.map((one) => [one, part.name])));
  const loose = records && attempt(problems.report, () => makeCards(records, problems, deck.hasRules, owners));
  if (!parts || !loose) return undefined;
  if (options.sheet !== undefined && !collector.filesRead.some(({ sheet }) => sheet !== undefined))
    throw new UsageError(`there is no sheet "${options.sheet}", as the deck has no workbook`, 'leave out --sheet');
  const made = parts.flatMap((part) => {
    const cards = loose.splice(0, part.records.length);
    const isAsked = part.own && !isInherited(settings.components ?? {}, part.name);
    const isLeftOut = cards.length === 0 && !isAsked && parts.length > 1;
    // A size that was refused is not missing as well.
    const report: Report = (code, ...rest) => {
      if (code !== 'missing-setting' || !main.mistaken.includes(part.name)) problems.report(code, ...rest);
    };
    return isLeftOut ? [] : { cards, component: attempt(report, () => componentFor(part, cards, reading)) };
  });
  const [first, ...more] = made.flatMap(({ component }) => component ?? []);
  if (!first || made.some(({ component }) => !component)) return undefined;
  const fileName = basename(path, extname(path));
  return {
    title: settings.title ?? (fileName === 'cards' ? basename(resolve(files.folder)) : fileName),
    language: Intl.getCanonicalLocales(settings.language ?? collector.language ?? 'en')[0] ?? 'en',
    settings,
    components: [first, ...more],
    cards: made.flatMap(({ component = first, cards }) => inComponent(cards, component)),
    files: collector.filesRead,
    origins: collector.origins,
    languageFields: [...collector.languageFields.values()],
  };
}

function readMainFile(files: DeckFiles, path: string, { report, note }: Problems, options: ReadOptions) {
  const isLone = isSpreadsheet(path);
  const { encoding, parseYaml } = options;
  const data = isLone ? [] : attempt(report, () => readDocument(files, { path, encoding, parseYaml }, report));
  if (data === undefined) return undefined;
  const file = deckFileOf(data, files.label(path), (words) => note(`In ${path}, ${words}`));
  const isNamed =
    isMainFile(path) && Array.isArray(file.cards) && file.cards.some((card) => isFields(card) && 'name' in card);
  const isForeign = file !== data || (Object.keys(file).every((key) => key === 'cards') && !isNamed);
  // A spreadsheet has nowhere to name its rules.
  if (isLone && files.has(RULES_FILE)) file.rules = RULES_FILE;
  readTopLevelShape(file, report);
  const written = Object.entries(isFields(file.components) ? file.components : {}).flatMap(([name, own]) =>
    isFields(own) ? { name, own, keys: Object.keys(own) } : [],
  );
  const settings = conform(settingsSchema, file, report, adviseOnSettings);
  const mistaken = written.filter(({ own, keys }) => keys.some((key) => !(key in own))).map(({ name }) => name);
  return settings && { settings, isForeign, mistaken };
}

/** The top-level cards, and then each component's. */
async function readParts(reading: Reading, isForeign: boolean): Promise<readonly Part[] | undefined> {
  const { path, settings, collector, problems } = reading;
  const { report } = problems;
  const items = (settings.cards ?? []) as Value[];
  // Reading changes the cards, so the copies come first.
  const named = Object.entries(settings.components ?? {}).map(([name, own]) => {
    const list = own.cards ?? copyOf(items);
    return { name, own, list: list as Value[] };
  });
  const parts: (Part | undefined)[] = [];
  const collect = async (part: Pick<Part, 'name' | 'own'>, work: Promise<Fields[] | undefined>) => {
    const records = await work.catch((error) => reportFault(error, report));
    parts.push(records && { ...part, records, size: collector.pictureSize });
  };
  if (isSpreadsheet(path)) await collect({ name: CARDS }, collector.fromFile({ file: path }));
  else if (settings.cards === undefined && named.length === 0)
    await collect({ name: CARDS }, collector.fromFolder('.'));
  else await collect({ name: CARDS }, collector.fromList(path, items, isForeign));
  checkComponentNames(settings, report);
  for (const { name, own, list } of named) await collect({ name, own }, collector.fromComponent(path, own, list));
  if (!parts.every((part) => part !== undefined)) return undefined;
  if (!isSpreadsheet(path)) collector.reportUnread();
  return named.length > 0 ? (await import('./split-cards.ts')).splitCards(parts, reading) : parts;
}

function componentFor(part: Part, cards: readonly LooseCard[], reading: Reading): Component {
  const { settings, problems } = reading;
  const { name, own } = part;
  if (cards.length === 0 && !problems.fails()) reportNoCards(part, reading);
  const stated = namedSize(settings.size ?? '', CARD_SIZES) ?? part.size;
  if (!own) return { ...cardsComponent(sizeNamedBy(cards, stated, reading), settings.print?.bleed), settings };
  const given = own.size === undefined ? (part.size ?? stated) : pieceSize(String(own.size));
  const isRectangle = (own.shape ?? 'rectangle') === 'rectangle';
  const usual = isRectangle ? sizeNamedBy(cards, given, reading, name) : POKER;
  return componentOf(name, own, settings, usual, reading.readOutline);
}

function reportNoCards({ name, own }: Part, { files, settings, problems: { report } }: Reading): void {
  if (!own) {
    const beside = settings.cards === undefined && spreadsheetIn(files);
    const hint = beside
      ? `add the line "cards: ${beside}"`
      : 'list them under "cards:", or in rows below a row of headings';
    report('no-cards', placeOf(settings, 'cards'), 'the deck has no cards', hint);
  } else if (own.where !== undefined && (own.cards ?? settings.cards)) {
    const hint = 'change the expression; capitals count, and a number has no quotes';
    report('no-cards', placeOf(own, 'where'), `no card fits this, so "${name}" has none`, hint);
  } else {
    const hint = 'list them under its "cards:", name the file that holds them, or choose them with "where:"';
    report('no-cards', placeOfKey(settings.components ?? {}, name), `the component "${name}" has no cards`, hint);
  }
}

export const spreadsheetIn = (files: DeckFiles): string | undefined =>
  attempt(ignoreProblems, () => files.list('.', 0))?.find((name) => /\.(csv|tsv|xlsx|ods)$/i.test(name));
