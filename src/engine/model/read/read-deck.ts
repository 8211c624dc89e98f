import { basename, extname, resolve } from 'pathe';
import type { DeckFiles } from '../../base/files.ts';
import { closest, listed, listedInQuotes } from '../../base/messages.ts';
import { attempt, ignoreProblems, type Problems, reportFault, startOfFile, UsageError } from '../../base/problems.ts';
import {
  type Fields,
  fieldsWithSpans,
  isFields,
  placeOf,
  placeOfKey,
  spansAllAt,
  spansOf,
  type Value,
  withSpans,
} from '../../base/values.ts';
import { type Component, cardsComponent, type Game, inComponent, type LooseCard } from '../game.ts';
import { type Settings, settingsSchema } from '../settings.ts';
import { conform } from '../settings-file.ts';
import { CARD_SIZES, isSameSize, type NamedSize, namedSize, POKER } from '../sizes.ts';
import { makeCards } from './cards.ts';
import { applyDefaults, CardCollector, isPath, type ReadingFlags } from './collect-cards.ts';
import type { ReadContext } from './columns.ts';
import { checkComponentNames, componentOf } from './components.ts';
import { type DeckFacts, PLAIN_DECK } from './deck-facts.ts';
import { findCards, noteChoice } from './document-cards.ts';
import { type FileRequest, isSpreadsheet, readDocument } from './read-file.ts';

const RULES_FILE = 'rules.yaml';

/** Cards that no file lists, and the size that they seem to have. */
export interface UnlistedCards {
  readonly records: Fields[];
  readonly size: NamedSize;
}

interface ReadOptions extends ReadingFlags, Pick<FileRequest, 'parseYaml'> {
  /** Called once the settings are read, since they name the rules, which decide how the cards are read. */
  factsFor?(settings: Settings): Promise<DeckFacts>;
  /** Fallbacks for settings that the file does not have. */
  readonly settings?: Pick<Settings, 'columns' | 'language'>;
  /** Called if the main file has settings and no cards. */
  unlisted?(): Promise<UnlistedCards | undefined>;
}

/** Reads a deck from its main file. Returns undefined if that, or a file of its cards, cannot be read at all. */
export async function readDeck(
  files: DeckFiles,
  path: string,
  problems: Problems,
  options: ReadOptions = {},
): Promise<Game | undefined> {
  const { report } = problems;
  const isLone = isSpreadsheet(path);
  const { encoding, parseYaml } = options;
  const data = isLone ? [] : attempt(report, () => readDocument(files, { path, encoding, parseYaml }, report));
  if (data === undefined) return undefined;
  const file = deckFileOf(data, files.label(path), (words) => problems.note(`In ${path}, ${words}`));
  const isNamed =
    isMainFile(path) && Array.isArray(file.cards) && file.cards.some((card) => isFields(card) && 'name' in card);
  const isForeign = file !== data || (Object.keys(file).every((key) => key === 'cards') && !isNamed);
  // A spreadsheet has nowhere to name its rules.
  if (isLone && files.has(RULES_FILE)) file.rules = RULES_FILE;
  const settings = conform(settingsSchema, file, report);
  if (!settings) return undefined;
  const deck = (await options.factsFor?.(settings)) ?? PLAIN_DECK;
  const reading = withSpans({ ...options.settings, ...settings }, spansOf(settings));
  const collector = new CardCollector(files, reading, options, deck, problems);
  const named = Object.entries(settings.components ?? {});
  const collecting = isLone
    ? collector.fromFile({ file: path })
    : collector.fromList(path, (settings.cards ?? []) as Value[], isForeign);
  const collected = await collecting.catch((error) => reportFault(error, report));
  const listsNoCards = !isLone && settings.cards === undefined && named.length === 0;
  const unlisted = listsNoCards ? await options.unlisted?.() : undefined;
  if (unlisted) applyDefaults(unlisted.records, settings.defaults);
  const lists = [unlisted?.records ?? collected];
  checkComponentNames(settings, report);
  for (const [, own] of named) lists.push(await collector.fromComponent(path, own));
  if (!lists.every((list) => list !== undefined)) return undefined;
  if (!isLone) collector.reportUnmetColumns();
  const loose = attempt(report, () => makeCards(lists.flat(), problems, deck.hasRules));
  if (!loose) return undefined;
  if (options.sheet !== undefined && !collector.filesRead.some(({ sheet }) => sheet !== undefined))
    throw new UsageError(`there is no sheet "${options.sheet}", as the deck has no workbook`, 'leave out --sheet');
  const [own = [], ...others] = lists.map((list) => loose.splice(0, list.length));
  if (own.length === 0 && named.length === 0 && !problems.fails()) {
    const beside = listsNoCards && spreadsheetIn(files);
    const hint = beside
      ? `add the line "cards: ${beside}"`
      : 'list them under "cards:", or in rows below a row of headings';
    report('no-cards', placeOf(file, 'cards'), 'the deck has no cards', hint);
  }
  const stated = namedSize(settings.size ?? '', CARD_SIZES) ?? unlisted?.size;
  const main = { ...cardsComponent(sizeNamedBy(own, stated, deck, problems), settings.print?.bleed), settings };
  const parts: [Component, LooseCard[]][] = own.length > 0 || named.length === 0 ? [[main, own]] : [];
  for (const [index, [name, written]] of named.entries()) {
    const component = attempt(report, () => componentOf(name, written, settings, stated ?? POKER));
    const cards = others[index] ?? [];
    if (!component) return undefined;
    if (cards.length === 0 && !problems.fails()) {
      const hint = 'list them under its "cards:", or name the file that holds them';
      report('no-cards', placeOfKey(settings.components ?? {}, name), `the component "${name}" has no cards`, hint);
    }
    parts.push([component, cards]);
  }
  const [first = main, ...more] = parts.map(([component]) => component);
  const fileName = basename(path, extname(path));
  return {
    title: settings.title ?? (fileName === 'cards' ? basename(resolve(files.folder)) : fileName),
    language: Intl.getCanonicalLocales(settings.language ?? collector.language ?? 'en')[0] ?? 'en',
    settings,
    components: [first, ...more],
    cards: parts.flatMap(([component, cards]) => inComponent(cards, component)),
    files: collector.filesRead,
    languageFields: [...collector.languageFields.values()],
  };
}

export const spreadsheetIn = (files: DeckFiles): string | undefined =>
  attempt(ignoreProblems, () => files.list('.', 0))?.find((name) => /\.(csv|tsv|xlsx|ods)$/i.test(name));

/** Other programs' files have a key `components` too, so only its content shows whether it is a setting. */
const SETTINGS = Object.keys(settingsSchema.shape).filter((name) => name !== 'components');
/** Another program's file may have these keys too, so they do not show that a file is a deck's settings. */
const COMMON_KEYS = ['cards', 'title', 'language'];

export const MAIN_FILES = ['cards.yaml', 'cards.yml'];

export const isMainFile = (file: string) => MAIN_FILES.includes(basename(file));

const hasComponents = ({ components }: Fields) =>
  isFields(components) && Object.values(components).some((own) => isFields(own) && ('cards' in own || 'where' in own));

/** Whether a file is meant as a deck's settings, so that a key which is none of them is a mistake. */
function isSettings(data: Fields, file: string): boolean {
  const keys = Object.keys(data).filter((key) => !COMMON_KEYS.includes(key));
  const others = keys.filter((key) => !SETTINGS.includes(key));
  const isMisspelt = (key: string) => key.toLowerCase() !== 'cards' && !isFields(data[key]) && closest(key, SETTINGS);
  return (
    typeof data.format === 'number' ||
    hasComponents(data) ||
    (isMainFile(file) && (Array.isArray(data.cards) || others.some(isMisspelt))) ||
    (typeof data.cards === 'string' && isPath(data.cards)) ||
    keys.length >= 2 * others.length ||
    (keys.length <= 4 && others.some(isMisspelt) && ('cards' in data || !findCards(data)))
  );
}

/** The settings of a main file, with its cards as a list wherever it has them. */
function deckFileOf(data: Fields | Value[], file: string, note: ReadContext['note']): Fields {
  if (Array.isArray(data)) {
    const cards = data.some(isPath) ? data : (findCards(data)?.list ?? data);
    return fieldsWithSpans({ cards }, spansOf(cards) ?? spansAllAt(() => startOfFile(file)));
  }
  const isOwn = isSettings(data, file);
  const found = isOwn ? isFields(data.cards) && findCards(data.cards) : findCards(data);
  if (!found) return data;
  const { list, groups } = found;
  noteChoice(found, note);
  if (isOwn) return Object.assign(data, { cards: list });
  const unused = Object.keys(data).filter(
    (key) => SETTINGS.includes(key) && !['cards', 'title'].includes(key) && !groups?.includes(key),
  );
  if (unused.length > 0 && !list.some((card) => isFields(card) && unused.includes(String(card.id))))
    note(
      `only the cards are read, and not ${listedInQuotes(unused)}. To have it read as a deck's settings, add "format: 1".`,
    );
  return fieldsWithSpans({ cards: list, ...(typeof data.title === 'string' && { title: data.title }) }, spansOf(data));
}

const SIZE_HEADINGS = ['size', 'card-size', 'format'];

/** Without its unit, `10x10` is more likely a creature's size than a card's. */
const sizeIn = (value: unknown) =>
  typeof value === 'string' && /[a-z]{2}\s*$/i.test(value) ? namedSize(value, CARD_SIZES) : undefined;

/** Chooses the cards' size. A column of sizes decides it if they all agree, and gets a warning if they do not. */
function sizeNamedBy(cards: readonly LooseCard[], stated: NamedSize | undefined, deck: DeckFacts, problems: Problems) {
  const printed = cards.filter(({ count }) => count > 0);
  const field = SIZE_HEADINGS.find((name) => {
    const given = printed.flatMap(({ fields }) => fields[name] ?? []);
    return given.length > 0 && given.every(sizeIn) && !deck.declared.includes(name) && !deck.isRead(name);
  });
  const usual = stated ?? POKER;
  if (field === undefined) return usual;
  const sizes = printed.map(({ fields }) => sizeIn(fields[field]) ?? usual);
  const [first = usual] = sizes;
  const isOne = sizes.every((size) => isSameSize(size, first));
  if (isOne && !stated && !deck.isDesigned) {
    problems.note(`The cards are ${first.name} size, as their "${field}" says.`);
    return first;
  }
  const odd = printed.find((_, index) => !isSameSize(sizes[index], usual));
  if (odd) {
    const names = listed([...new Set(sizes.map(({ name }) => name))], 'and');
    const hint = isOne
      ? `write "size: ${first.name}" in cards.yaml`
      : 'a build has one size: move the cards of each size to a file or a sheet of their own, with this column, and build each with its own --out folder';
    const message = `the cards ask for ${names}, and all print at ${usual.name} size`;
    problems.report('mixed-sizes', placeOf(odd.fields, field), message, hint);
  }
  return usual;
}
