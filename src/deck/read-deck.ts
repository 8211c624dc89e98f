import { basename, extname, resolve } from 'node:path';
import type { DeckFiles } from '../core/files.ts';
import { attempt, type Problems, reportFault, UsageError } from '../core/problems.ts';
import { CARD_SIZES, namedSize, POKER } from '../core/sizes.ts';
import { makeCards } from './cards.ts';
import { conform } from './conform.ts';
import type { Deck } from './deck.ts';
import { Gatherer, type ReadingFlags } from './gather.ts';
import { type Model, NO_MODEL } from './model.ts';
import { type FileRequest, isSpreadsheet, readDocument } from './read-file.ts';
import { type Settings, settingsSchema } from './settings.ts';
import { type Fields, isFields, newFields, originOf, placeOf, type Value, withOrigin } from './values.ts';

const RULES_FILE = 'rules.yaml';

interface ReadOptions extends ReadingFlags, Pick<FileRequest, 'parseYaml'> {
  /** Asked once the settings are read, since the rules model decides how the cards are. */
  modelFor?(settings: Settings): Promise<Model>;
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
  const records = await gathering.catch((error) => reportFault(error, report));
  const cards = records && attempt(report, () => makeCards(records, problems));
  if (!cards) return undefined;
  if (options.sheet !== undefined && !gatherer.read.some(({ sheet }) => sheet !== undefined))
    throw new UsageError(`there is no sheet "${options.sheet}", as the deck has no workbook`, 'leave out --sheet');
  if (cards.length === 0 && !problems.fails()) {
    report(
      'no-cards',
      placeOf(file, 'cards'),
      'the deck has no cards',
      'list them under "cards:", or in rows below a row of headings',
    );
  }
  const fileName = basename(path, extname(path));
  return {
    title: settings.title ?? (fileName === 'cards' ? basename(resolve(files.folder)) : fileName),
    language: Intl.getCanonicalLocales(settings.language ?? 'en')[0] ?? 'en',
    size: namedSize(settings.size ?? '', CARD_SIZES) ?? POKER,
    settings,
    cards,
    files: isLone ? gatherer.read : [{ path }, ...gatherer.read],
  };
}

function listAsDeck(cards: Value[], file: string): Fields {
  const start = () => ({ file, line: 1, column: 1 });
  return withOrigin(Object.assign(newFields(), { cards }), originOf(cards) ?? { value: start, key: start });
}
