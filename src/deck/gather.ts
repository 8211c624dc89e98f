import type { DeckFiles } from '../core/files.ts';
import { attempt, type Complaint, type Report, reportFault } from '../core/problems.ts';
import { refuseTooManyCards } from './cards.ts';
import { conform } from './conform.ts';
import type { DeckFile } from './deck.ts';
import { ColumnMap, type Naming, renameFields } from './field-names.ts';
import { splitLists } from './inline-values.ts';
import type { Model } from './model.ts';
import { type FileRequest, isSpreadsheet, isWorkbook, readDocument, readSpreadsheet, splitSheet } from './read-file.ts';
import { type CardFile, cardFileSchema, type Settings } from './settings.ts';
import { describeValue, type Fields, isFields, placeOf, type Value } from './values.ts';

/** What flags say of how to read the cards. They win over the deck's settings, but not over one file's own. */
export interface ReadingFlags {
  /** The sheet to take from a workbook. */
  readonly sheet?: string;
  /** The encoding of a text file that is not in Unicode. */
  readonly encoding?: string;
}

const isPath = (item: unknown): item is string =>
  typeof item === 'string' && /\.[a-z]{3,7}$/i.test(splitSheet(item).path);

const namesFile = (item: Value | undefined): item is Fields =>
  isFields(item) &&
  typeof item.file === 'string' &&
  (isSpreadsheet(splitSheet(item.file).path) || /\.(ya?ml|json|xls|ods)$/i.test(item.file)) &&
  !('name' in item || 'id' in item);

/** Collects the cards of a deck's list, and of the files that it names. */
export class Gatherer {
  readonly read: DeckFile[] = [];
  private readonly columns: ColumnMap;

  constructor(
    private readonly files: DeckFiles,
    private readonly settings: Settings,
    private readonly flags: ReadingFlags & Pick<FileRequest, 'parseYaml'>,
    private readonly model: Model,
    private readonly report: Report,
  ) {
    this.columns = new ColumnMap(settings.columns);
  }

  /** Undefined if a file cannot be read. */
  async fromList(items: Value[]): Promise<Fields[] | undefined> {
    const records: Fields[] = [];
    const own: Fields[] = [];
    let isWhole = true;
    for (const [index, item] of items.entries()) {
      if (!isPath(item) && !namesFile(item)) {
        const card = this.cardAt(items, index);
        own.push(...card);
        records.push(...card);
        continue;
      }
      const entry = isPath(item) ? { file: item } : conform(cardFileSchema, item, this.report);
      const cards = entry && (await this.fromFile(entry, placeOf(items, index)));
      isWhole &&= cards !== undefined;
      for (const fields of cards ?? []) records.push(fields);
      refuseTooManyCards(records, placeOf);
    }
    this.settle(own, { columns: this.columns, model: this.model });
    if (isWhole) this.columns.reportUnmet(this.report);
    return isWhole ? records : undefined;
  }

  async fromFile(entry: CardFile, from?: FileRequest['from']): Promise<Fields[] | undefined> {
    const { files, settings, flags, report } = this;
    const { path, sheet: own = entry.sheet } = splitSheet(entry.file);
    const name = own ?? flags.sheet ?? settings.sheet;
    const place = own !== undefined ? from : flags.sheet === undefined ? placeOf(settings, 'sheet') : undefined;
    const encoding = entry.encoding ?? flags.encoding ?? settings.encoding;
    const sheet = name === undefined ? undefined : { name, place };
    const request = { path, from, sheet, encoding, language: settings.language, parseYaml: flags.parseYaml };
    const naming = { columns: new ColumnMap(entry.columns, this.columns), model: this.model };
    if (own !== undefined && from && !isWorkbook(path))
      report('unknown-sheet', from, `${path} has no sheets`, 'take out "sheet:", or name an XLSX file');
    try {
      const { records, file } = isSpreadsheet(path)
        ? await readSpreadsheet(files, request, naming, report)
        : { records: this.fromDocument(request, naming), file: { path } };
      this.read.push(file);
      if (records) naming.columns.reportUnmet(report);
      return records;
    } catch (error) {
      return reportFault(error, report);
    }
  }

  private fromDocument(request: FileRequest, naming: Naming): Fields[] | undefined {
    const data = readDocument(this.files, request, this.report);
    const list = isFields(data) ? data.cards : data;
    if (Array.isArray(list))
      return this.settle(
        list.flatMap((_, index) => this.cardAt(list, index)),
        naming,
      );
    if (data && request.from)
      this.report('no-cards', request.from, `${request.path} has no list of cards`, 'list them under "cards:"');
    return undefined;
  }

  private settle(records: Fields[], naming: Naming): Fields[] {
    renameFields(records, naming);
    for (const fields of records)
      attempt(this.report, () => splitLists(fields, this.model.shapesOf(String(fields.type))));
    return records;
  }

  private cardAt(list: Value[], index: number): Fields[] {
    const item = list[index];
    if (isFields(item)) return [item];
    this.report('wrong-kind', placeOf(list, index), ...notACard(item));
    return [];
  }
}

function notACard(item: Value | undefined): Complaint {
  if (item === '') return ['nothing follows this dash', 'take it out, or write "- name: …"'];
  const hint = /^\w+:\S/.test(String(item)) ? 'put a space after the colon' : 'write it as "- name: …"';
  return [`a card cannot be ${describeValue(item)}`, hint];
}
