import { basename, extname, resolve } from 'node:path';
import type { DeckFiles } from '../core/files.ts';
import type { Place } from '../core/place.ts';
import { attempt, Fault, type Problems, type Report, reportFault } from '../core/problems.ts';
import { CARD_SIZES, type NamedSize, namedSize } from '../core/sizes.ts';
import { makeCards } from './cards.ts';
import { refuseCodeFence } from './code-fence.ts';
import { conform } from './conform.ts';
import type { Deck } from './deck.ts';
import { refuseNewerFormat } from './format.ts';
import { readYaml } from './read-yaml.ts';
import { settingsSchema } from './settings.ts';
import { tableRecords } from './table/table-records.ts';
import {
  describeValue,
  type Fields,
  isFields,
  newFields,
  originOf,
  placeOf,
  type Value,
  withOrigin,
} from './values.ts';

const POKER: NamedSize = { name: 'poker', width: 63.5, height: 88.9 };

/** Reads a deck from its main file. Undefined if that, or a file of its cards, cannot be read at all. */
export async function readDeck(files: DeckFiles, path: string, problems: Problems): Promise<Deck | undefined> {
  const { report } = problems;
  const data = await readData(files, path, undefined, report);
  if (data === undefined) return undefined;
  const file = isFields(data) ? data : listAsDeck(data, files.label(path));
  const settings = conform(settingsSchema, file, report);
  const records = settings && (await gatherRecords(files, (settings.cards ?? []) as Value[], report));
  const cards = records && attempt(report, () => makeCards(records, problems));
  if (!settings || !cards) return undefined;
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
  };
}

function listAsDeck(cards: Value[], file: string): Fields {
  const start = () => ({ file, line: 1, column: 1 });
  return withOrigin(Object.assign(newFields(), { cards }), originOf(cards) ?? { value: start, key: start });
}

async function readData(files: DeckFiles, path: string, from: Place | undefined, report: Report) {
  const extension = extname(path).toLowerCase();
  const place = from ?? { file: files.label(path), line: 1, column: 1 };
  const read = () => {
    const source = files.text(path, from);
    refuseCodeFence(source);
    return source;
  };
  try {
    if (['.csv', '.tsv', '.txt'].includes(extension)) {
      const { readCsv } = await import('./table/read-csv.ts');
      return tableRecords(readCsv(read()), report);
    }
    if (!['.yaml', '.yml', '.json'].includes(extension)) {
      throw new Fault(
        'unreadable-file',
        place,
        `cards cannot be read from "${path}"`,
        'name a YAML, JSON, CSV or TSV file',
      );
    }
    const data = readYaml(read(), report);
    if (isFields(data)) refuseNewerFormat(data);
    if (data === undefined || typeof data === 'object') return data;
    throw new Fault(
      'wrong-kind',
      place,
      `${path} holds only ${describeValue(data)}`,
      'write "cards:" and list the cards below it',
    );
  } catch (error) {
    return reportFault(error, report);
  }
}

/** The cards of a list, and of the files that it names. */
async function gatherRecords(files: DeckFiles, items: Value[], report: Report): Promise<Fields[] | undefined> {
  const records: Fields[] = [];
  let isWhole = true;
  const take = (list: Value[], index: number) => {
    const item = list[index];
    if (isFields(item)) records.push(item);
    else report('wrong-kind', placeOf(list, index), ...notACard(item));
  };
  for (const [index, item] of items.entries()) {
    if (typeof item !== 'string' || !/\.[a-z]{3,7}$/i.test(item)) {
      take(items, index);
      continue;
    }
    const data = await readData(files, item, placeOf(items, index), report);
    const list = isFields(data) ? data.cards : data;
    if (Array.isArray(list)) for (const inner of list.keys()) take(list, inner);
    else isWhole = false;
    if (data && !Array.isArray(list))
      report('no-cards', placeOf(items, index), `${item} has no list of cards`, 'list them under "cards:"');
  }
  return isWhole ? records : undefined;
}

function notACard(item: Value | undefined): [message: string, hint: string] {
  if (item === '') return ['nothing follows this dash', 'take it out, or write "- name: …"'];
  const hint = /^\w+:\S/.test(String(item)) ? 'put a space after the colon' : 'write it as "- name: …"';
  return [`a card cannot be ${describeValue(item)}`, hint];
}
