import { basename, extname, resolve } from 'node:path';
import type { DeckFiles } from '../core/files.ts';
import { attempt, ignoreProblems, type Problems, reportFault, UsageError } from '../core/problems.ts';
import { CARD_SIZES, type NamedSize, namedSize, POKER } from '../core/sizes.ts';
import { makeCards } from './cards.ts';
import { conform } from './conform.ts';
import type { Deck } from './deck.ts';
import { Gatherer, type ReadingFlags } from './gather.ts';
import { type Model, NO_MODEL } from './model.ts';
import { type FileRequest, isSpreadsheet, readDocument } from './read-file.ts';
import { type Settings, settingsSchema } from './settings.ts';
import { type Fields, isFields, newFields, originOf, placeOf, type Value, withOrigin } from './values.ts';

const RULES_FILE = 'rules.yaml';

/** Cards that no file lists, and the size that they seem to have. */
export interface UnlistedCards {
  readonly records: Fields[];
  readonly size: NamedSize;
}

interface ReadOptions extends ReadingFlags, Pick<FileRequest, 'parseYaml'> {
  /** Asked once the settings are read, since the rules model decides how the cards are. */
  modelFor?(settings: Settings): Promise<Model>;
  /** Asked if the main file has only settings. */
  unlisted?(): UnlistedCards | undefined;
}

/** Reads a deck from its main file. Undefined if that, or a file of its cards, cannot be read at all. */
export async function readDeck(
  files: DeckFiles,
  path: string,
  problems: Problems,
  options: ReadOptions = {},
): Promise<Deck | undefined> {
  const { report } = problems;
  const isLone = isSpreadsheet(path);
  const { encoding, parseYaml } = options;
  const data = isLone ? [] : attempt(report, () => readDocument(files, { path, encoding, parseYaml }, report));
  if (data === undefined) return undefined;
  const file = isFields(data) ? data : listAsDeck(data, files.label(path));
  // A spreadsheet has nowhere to name its rules.
  if (isLone && files.has(RULES_FILE)) file.rules = RULES_FILE;
  const settings = conform(settingsSchema, file, report);
  if (!settings) return undefined;
  const gatherer = new Gatherer(files, settings, options, (await options.modelFor?.(settings)) ?? NO_MODEL, report);
  const gathering = isLone ? gatherer.fromFile({ file: path }) : gatherer.fromList((settings.cards ?? []) as Value[]);
  const listed = await gathering.catch((error) => reportFault(error, report));
  const unlisted = isLone || settings.cards !== undefined ? undefined : options.unlisted?.();
  const records = unlisted?.records ?? listed;
  const cards = records && attempt(report, () => makeCards(records, problems));
  if (!cards) return undefined;
  if (options.sheet !== undefined && !gatherer.read.some(({ sheet }) => sheet !== undefined))
    throw new UsageError(`there is no sheet "${options.sheet}", as the deck has no workbook`, 'leave out --sheet');
  if (cards.length === 0 && !problems.fails()) {
    const beside = isLone || settings.cards !== undefined ? undefined : spreadsheetIn(files);
    const hint = beside
      ? `add the line "cards: ${beside}"`
      : 'list them under "cards:", or in rows below a row of headings';
    report('no-cards', placeOf(file, 'cards'), 'the deck has no cards', hint);
  }
  const fileName = basename(path, extname(path));
  return {
    title: settings.title ?? (fileName === 'cards' ? basename(resolve(files.folder)) : fileName),
    language: Intl.getCanonicalLocales(settings.language ?? 'en')[0] ?? 'en',
    size: namedSize(settings.size ?? '', CARD_SIZES) ?? unlisted?.size ?? POKER,
    settings,
    cards,
    files: isLone ? gatherer.read : [{ path }, ...gatherer.read],
  };
}

/** The first in the deck's folder, for a hint. */
export const spreadsheetIn = (files: DeckFiles): string | undefined =>
  attempt(ignoreProblems, () => files.list('.', 0))?.find((name) => /\.(csv|tsv|xlsx)$/i.test(name));

function listAsDeck(cards: Value[], file: string): Fields {
  const start = () => ({ file, line: 1, column: 1 });
  return withOrigin(Object.assign(newFields(), { cards }), originOf(cards) ?? { value: start, key: start });
}
