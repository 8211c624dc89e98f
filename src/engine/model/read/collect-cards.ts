import { basename, dirname } from 'pathe';
import { remember } from '../../base/collections.ts';
import { type DeckFiles, forward, kindOfPath } from '../../base/files.ts';
import { LIMITS } from '../../base/limits.ts';
import { listedInQuotes, suggestion } from '../../base/messages.ts';
import { isPicturePath } from '../../base/picture-paths.ts';
import { attempt, type Complaint, Fault, type Problems, type Report, reportFault } from '../../base/problems.ts';
import {
  describeValue,
  type Fields,
  fieldsWithSpans,
  isFields,
  isObject,
  newFields,
  placeOf,
  spansOf,
  spansWithin,
  type Value,
  valueAt,
  withSpans,
} from '../../base/values.ts';
import type { ColumnReading, DeckFile, LanguageField } from '../game.ts';
import { type CardFile, cardFileSchema, type PieceSettings, type Settings } from '../settings.ts';
import { conform } from '../settings-file.ts';
import type { NamedSize } from '../sizes.ts';
import { type CardBatch, placeholderFinder } from './assign-fields.ts';
import { refuseTooManyCards } from './cards.ts';
import { splitLists } from './cell-syntax.ts';
import { ColumnMap, type ReadContext } from './columns.ts';
import type { DeckFacts } from './deck-facts.ts';
import { borrowSpan, findCards, noteChoice, renameKeys } from './document-cards.ts';
import type { Origin } from './origin.ts';
import {
  type FileRequest,
  isSpreadsheet,
  isWorkbook,
  readDocument,
  readTables,
  splitSheet,
  unreadSheets,
} from './read-file.ts';
import { loosely } from './vocabulary.ts';

/** The flags that say how to read the cards. They win over the deck's settings, but not over one file's own. */
export interface ReadingFlags {
  readonly sheet?: string;
  readonly encoding?: string;
}

/** Cards that no file lists, and the size that they seem to have. */
export interface PictureCards {
  readonly records: Fields[];
  readonly size: NamedSize;
}

export interface CollectorOptions extends ReadingFlags, Pick<FileRequest, 'parseYaml'> {
  readonly origins?: Origin[];
  /** Returns undefined if the folder holds no finished cards, or none whose name fits `pattern`. */
  picturesIn?(folder: string, pattern?: string): Promise<PictureCards | undefined>;
}

/** Splits `game.xlsx#Tokens`, or `game.json#tokens`. */
function splitFile(typed: string): { path: string; sheet?: string } {
  const [, path, sheet] = /^(.*?\.(?:json|ya?ml))#([^#]+)$/i.exec(typed) ?? [];
  return path === undefined ? splitSheet(typed) : { path, sheet };
}

export const isPath = (item: unknown): item is string =>
  typeof item === 'string' && /\.[a-z]{3,7}$/i.test(splitFile(item).path);

/** `tool_*.png` or `tools/*`, but not text with **emphasis**. */
const isPattern = (item: string) =>
  item.includes('*') && (isPicturePath(item) || isPath(item) || /^[^*\s]*\*$/.test(item));

const namesFile = (item: Value | undefined): item is Fields =>
  isFields(item) &&
  typeof item.file === 'string' &&
  (isSpreadsheet(splitSheet(item.file).path) || /\.(ya?ml|json|xls)$/i.test(splitFile(item.file).path)) &&
  !('name' in item || 'id' in item);

/** Collects the cards of a deck's list, and of the files that it names. */
export class CardCollector {
  readonly filesRead: DeckFile[] = [];
  readonly origins: Origin[];
  readonly languageFields = new Map<string, LanguageField>();
  /** The language of the cards, if their headings name it. */
  language: string | undefined;
  /** The size of the finished cards in a folder that the last list named. */
  pictureSize: NamedSize | undefined;
  /** Each card as a `where:` sees it, which is without the defaults of the component that it might join. */
  readonly unjoined = new Map<Fields, Fields>();
  private readonly columns: ColumnMap;
  /** The workbooks of which a component names no sheet. */
  private readonly guessedWorkbooks = new Set<string>();
  /** Several components may read one file. */
  private readonly tables = new Map<string, ReturnType<typeof readTables>>();
  private readonly documents = new Map<string, ReturnType<typeof readDocument>>();
  /** The settings of the component that is being read, which lie between a file's own and the deck's. */
  private part: { readonly own: PieceSettings; readonly columns: ColumnMap };
  /** The same settings, but undefined for the top-level cards. */
  private reader: PieceSettings | undefined;
  private readonly report: Report;
  /** How many cards `each:` has made so far. */
  private generated = 0;

  constructor(
    private readonly files: DeckFiles,
    private readonly settings: Settings,
    private readonly flags: CollectorOptions,
    private deck: DeckFacts,
    private readonly problems: Problems,
  ) {
    this.origins = flags.origins ?? [];
    this.columns = new ColumnMap(settings.columns);
    this.part = { own: {}, columns: this.columns };
    this.report = problems.report;
  }

  async fromComponent(path: string, own: PieceSettings, items: Value[]): Promise<Fields[] | undefined> {
    this.part = { own, columns: new ColumnMap(own.columns, this.columns) };
    this.deck = { ...this.deck, isDesigned: this.deck.isDesignedFor(own), hasBacks: this.deck.hasBacksFor(own) };
    this.reader = own;
    this.pictureSize = undefined;
    // The top-level cards have been counted once already.
    const before = this.generated;
    if (!own.cards) this.generated = 0;
    const records = await this.fromList(path, items, false).catch((error) => reportFault(error, this.report));
    if (!own.cards) this.generated = before;
    if (records) this.part.columns.reportUnmet(this.report);
    return records;
  }

  /** Once all is read, reports the deck's own `columns:` that no file has, and the sheets that no component names. */
  reportUnread(): void {
    this.columns.reportUnmet(this.report);
    for (const [path, sheets] of unreadSheets(this.filesRead))
      if (this.guessedWorkbooks.has(path))
        this.problems.note(
          `In ${path}, no component reads ${listedInQuotes(sheets)}. To print a sheet, name it as in "${path}#${sheets[0]}".`,
        );
  }

  /** Reads the `cards:` list of the main file. Returns undefined if a file that it names cannot be read. */
  async fromList(path: string, items: Value[], isForeign: boolean): Promise<Fields[] | undefined> {
    const records: Fields[] = [];
    const own: Fields[] = [];
    const made = await this.generatedFrom(items, this.contextFor(path, this.part.columns));
    if (!made) return this.addUnmade({ path, encoding: this.flags.encoding }, items);
    let isWhole = true;
    for (const [index, item] of items.entries()) {
      if (typeof item === 'string' && item !== '' && kindOfPath(this.files.host, this.files.label(item)) === 'folder') {
        for (const fields of await this.fromFolder(forward(item), placeOf(items, index))) records.push(fields);
        continue;
      }
      if (typeof item === 'string' && isPattern(item) && !this.files.has(item)) {
        const typed = forward(item);
        for (const fields of await this.fromFolder(dirname(typed), placeOf(items, index), basename(typed)))
          records.push(fields);
        continue;
      }
      if (isPicturePath(item) || (!isPath(item) && !namesFile(item))) {
        for (const fields of made.get(item) ?? this.cardAt(items, index)) {
          own.push(fields);
          records.push(fields);
        }
        continue;
      }
      const entry = isPath(item) ? { file: item } : conform(cardFileSchema, item, this.report);
      const cards = entry && (await this.fromFile(entry, placeOf(items, index)));
      isWhole &&= cards !== undefined;
      for (const fields of cards ?? []) records.push(fields);
      refuseTooManyCards(records, placeOf);
    }
    // Cards that were written for Scrollwork mean what they say.
    const deck = isForeign && made.size === 0 ? this.deck : { ...this.deck, isDesigned: true };
    const context = { ...this.contextFor(path, this.part.columns), deck };
    const batch = renameKeys(own, context);
    this.addBatch(batch, { path }, context, {}, 0);
    this.addOrigin({ path, encoding: this.flags.encoding }, { ...batch, list: items });
    return isWhole ? records : undefined;
  }

  /** Reads a folder of finished cards. `from` is where the deck names it, if it does. */
  async fromFolder(folder: string, from?: FileRequest['from'], pattern?: string): Promise<Fields[]> {
    const { records = [], size } = (await this.flags.picturesIn?.(folder, pattern)) ?? {};
    const hint = 'put a picture for each card in it, and no spreadsheet; or name a file';
    if (!size && from && pattern) {
      const where = folder === '.' ? "the deck's folder" : `the folder ${folder}`;
      this.report(
        'no-cards',
        from,
        `no picture in ${where} fits ${pattern}`,
        "a * stands for part of a picture's own name, as in tools/tool_*.png",
      );
    } else if (!size && from) this.report('no-cards', from, `the folder ${folder} has no finished cards`, hint);
    this.pictureSize ??= size;
    this.fillIn(records, {}, []);
    return records;
  }

  async fromFile(entry: CardFile, from?: FileRequest['from']): Promise<Fields[] | undefined> {
    const { settings, flags, report } = this;
    const { path, sheet: own = entry.sheet } = splitFile(entry.file);
    const { own: part } = this.part;
    const name = own ?? part.sheet ?? flags.sheet ?? settings.sheet;
    const setter = part.sheet !== undefined ? part : flags.sheet === undefined ? settings : undefined;
    const place = own !== undefined ? from : setter && placeOf(setter, 'sheet');
    const encoding = entry.encoding ?? part.encoding ?? flags.encoding ?? settings.encoding;
    const sheet = name === undefined ? undefined : { name, place };
    const request = { path, from, sheet, encoding, language: settings.language, parseYaml: flags.parseYaml };
    const context = this.contextFor(path, new ColumnMap(entry.columns, this.part.columns));
    const { sheet: key } = splitFile(entry.file);
    if (own !== undefined && from && !isWorkbook(path) && key === undefined)
      report('unknown-sheet', from, `${path} has no sheets`, 'take out "sheet:", or name an XLSX or ODS file');
    try {
      const records = isSpreadsheet(path)
        ? await this.fromSpreadsheet(request, context, entry)
        : await this.fromDocument(request, context, entry, key);
      if (records) context.columns.reportUnmet(report);
      return records;
    } catch (error) {
      return reportFault(error, report);
    }
  }

  private contextFor(path: string, columns: ColumnMap): ReadContext {
    const note = (words: string) => this.problems.note(`In ${path}, ${words}`);
    return { columns, deck: this.deck, language: this.settings.language, note };
  }

  private async fromSpreadsheet(request: FileRequest, context: ReadContext, entry: CardFile): Promise<Fields[]> {
    const key = JSON.stringify([request.path, request.sheet?.name, request.encoding]);
    // Another component may yet read the sheets that this one leaves.
    const isOnlyReader = !this.settings.components || request.sheet !== undefined;
    if (!isOnlyReader) this.guessedWorkbooks.add(request.path);
    const read = () =>
      readTables(this.files, request, this.report, isOnlyReader ? context : { ...context, note: () => undefined });
    const { tables, sheets } = await (this.settings.components ? remember(this.tables, key, read) : read());
    const { tableRecords } = await import('./table/table-records.ts');
    const { path } = request;
    return tables.flatMap((table) => {
      const { sheet } = table;
      const isOneOfSeveral = tables.length > 1 || (this.settings.components && sheets && sheets.length > 1);
      const own = isOneOfSeveral ? this.contextFor(`the sheet "${sheet}" of ${path}`, context.columns) : context;
      // Cards from several sheets must be told apart once they are cut.
      const pile = tables.length > 1 && !this.deck.isDesigned ? { category: sheet } : {};
      return tableRecords(table, own, this.report).flatMap((batch) => {
        this.addBatch(batch, { path, ...(sheets && { sheet, sheets }) }, own, entry);
        this.addOrigin(request, batch, entry, pile);
        applyDefaults(this.withUnjoined(batch.records), pile);
        return batch.records;
      });
    });
  }

  private async fromDocument(request: FileRequest, context: ReadContext, entry: CardFile, key?: string) {
    const { path, from } = request;
    const read = () => readDocument(this.files, request, this.report);
    const shared = this.settings.components && remember(this.documents, `${request.encoding} ${path}`, read);
    const whole = this.settings.components ? shared && copyOf(shared) : read();
    const data = key === undefined || !whole ? whole : valueUnder(whole, key, request);
    const found = findCards(data);
    if (!found) {
      if (data && from) this.report('no-cards', from, `${entry.file} has no list of cards`, 'list them under "cards:"');
      return undefined;
    }
    const { list } = found;
    // The lists of a deck's own settings are no cards.
    if (!(isFields(data) && data.format)) noteChoice(found, context.note);
    const made = await this.generatedFrom(list, context);
    if (!made) return this.addUnmade(request, list);
    const records = list.flatMap((item, index) => made.get(item) ?? this.cardAt(list, index));
    const deck = made.size === 0 ? this.deck : { ...this.deck, isDesigned: true };
    const batch = renameKeys(records, { ...context, deck });
    this.addBatch(batch, { path }, context, entry);
    this.addOrigin(request, { ...batch, list }, entry);
    return records;
  }

  /** The cards that each item with an `each:` stands for. Returns undefined after reporting mistakes in them. */
  private async generatedFrom(list: readonly Value[], { columns, note }: ReadContext) {
    const made = new Map<Value, Fields[]>();
    const cards = list.filter(isFields);
    const items = cards.filter(({ each }) => isObject(each));
    const isInText = placeholderFinder(() => cards.flatMap(Object.values));
    if (items.length === 0 || this.deck.readsEach() || columns.has('each') || isInText('each')) return made;
    const { generateCards, isGenerator, isIdle } = await import('./each.ts');
    const { components, extends: base, defaults = {} } = this.settings;
    // Only a deck that could have been written before `each:` made cards may mean a field by it.
    const mayBeField = !this.deck.hasRules && !components && base === undefined;
    const isInDefaults = placeholderFinder(() => Object.values(defaults));
    const isWanted = (name: string) => this.deck.isRead(name) || isInDefaults(name);
    const generators = items.filter(isGenerator).filter((item) => {
      if (!mayBeField || !isIdle(item, isWanted)) return true;
      const [name] = Object.keys(item.each ?? {});
      note(`"each" is read as a field. To make a card for each ${name}, write {${name}} in the name, text or id.`);
      return false;
    });
    for (const item of generators) {
      const records = attempt(this.report, () => generateCards(item, LIMITS.cards - this.generated));
      if (records) made.set(item, records);
      this.generated += records?.length ?? 0;
    }
    return generators.every((item) => made.has(item)) ? made : undefined;
  }

  /** Records a file as read, at index `at` of `filesRead`, and applies the defaults to its cards. */
  private addBatch(
    batch: CardBatch,
    file: DeckFile,
    context: ReadContext,
    own: Partial<CardFile>,
    at = this.filesRead.length,
  ): void {
    const { records, assignments: columns } = batch;
    const readBy = this.settings.components && new Set([this.reader]);
    const entry = { ...file, columns, ...(readBy && { readBy }) };
    const known = readBy && this.filesRead.find((each) => JSON.stringify(each) === JSON.stringify(entry));
    if (known) known.readBy?.add(this.reader);
    else this.filesRead.splice(at, 0, entry);
    for (const note of batch.notes) context.note(note);
    for (const each of batch.languageFields) this.languageFields.set(each.field, each);
    this.language ??= batch.language;
    this.fillIn(records, own, columns);
    const isUncounted = (fields: Fields) => 'count' in fields && fields.count === undefined;
    if (isSpreadsheet(file.path) && records.length > 1 && records.every(isUncounted)) {
      for (const fields of records) delete fields.count;
      context.note('no card has a count, so each prints once.');
    }
    if (this.deck.hasRules)
      for (const fields of this.withUnjoined(records)) {
        attempt(this.report, () => splitLists(fields, this.deck.shapesOf(String(fields.type))));
      }
  }

  private addOrigin(
    { path, from, encoding, language }: FileRequest,
    { records, assignments: columns, layout, list }: CardBatch & Pick<Origin, 'layout' | 'list'>,
    own?: CardFile,
    pile?: object,
  ): void {
    const defaults = [own?.defaults, this.part.own.defaults, this.settings.defaults, pile];
    this.origins.push({ path, from, hints: { encoding, language }, records, columns, defaults, layout, list });
  }

  /** A list with a mistake in an `each:` gives no cards, but an editor still shows it. */
  private addUnmade(request: FileRequest, list: readonly Value[]): undefined {
    const records = list.filter(isFields);
    const context = { ...this.contextFor(request.path, this.part.columns), deck: { ...this.deck, isDesigned: true } };
    this.addOrigin(request, { ...renameKeys(records, context), list });
  }

  private fillIn(records: readonly Fields[], own: Partial<CardFile>, columns: readonly ColumnReading[]): void {
    applyDefaults(records, own.defaults, columns);
    if (this.part.own.where !== undefined) for (const fields of records) this.unjoined.set(fields, copyOf(fields));
    applyDefaults(records, this.part.own.defaults, columns);
    applyDefaults(this.withUnjoined(records), this.settings.defaults, columns);
  }

  private withUnjoined(records: readonly Fields[]): readonly Fields[] {
    if (this.unjoined.size === 0) return records;
    return records.concat(records.map((fields) => this.unjoined.get(fields)).filter(isFields));
  }

  private cardAt(list: Value[], index: number): Fields[] {
    const item = list[index];
    if (isFields(item)) return [item];
    if (isPicturePath(item)) return [fieldsWithSpans({ face: item }, spansWithin(list, index))];
    this.report('wrong-kind', placeOf(list, index), ...notACard(item));
    return [];
  }
}

/** `key` may be a path, as in `pieces.tokens`. */
function valueUnder(data: Value, key: string, { path, from }: FileRequest): Value {
  return (valueAt(data, key) === undefined ? key.split('.') : [key]).reduce((owner, name) => {
    const value = valueAt(owner, name) as Value | undefined;
    if (value !== undefined) return value;
    const hint = suggestion(name, isFields(owner) ? Object.keys(owner) : []);
    throw new Fault('no-cards', from ?? { file: path }, `${path} has nothing under "${key}"`, hint);
  }, data);
}

function notACard(item: Value | undefined): Complaint {
  if (item === '') return ['nothing follows this dash', 'take it out, or write "- name: …"'];
  const hint = /^\w+:\S/.test(String(item)) ? 'put a space after the colon' : 'write it as "- name: …"';
  return [`a card cannot be ${describeValue(item)}`, hint];
}

/** Each card needs its own copy of a default, since card text looks up the card that a list belongs to. */
export function copyOf<Kind extends Value>(value: Kind): Kind;
export function copyOf(value: Value): Value {
  if (Array.isArray(value)) return withSpans(value.map(copyOf), spansOf(value));
  if (!isFields(value)) return value;
  const copy = newFields();
  for (const [name, inner] of Object.entries(value)) copy[name] = inner === undefined ? inner : copyOf(inner);
  return withSpans(copy, spansOf(value));
}

/** Fills the fields that cards leave empty. A default may be given under a column's heading. */
function applyDefaults(records: readonly Fields[], defaults: object = {}, columns: readonly ColumnReading[] = []) {
  for (const [name, value] of Object.entries(defaults as Fields)) {
    if (value === undefined) continue;
    const column =
      columns.find(({ field }) => field === name) ?? columns.find(({ heading }) => loosely(heading) === loosely(name));
    const field = column?.field ?? name;
    for (const fields of records) {
      if (fields[field] !== undefined) continue;
      fields[field] = copyOf(value);
      borrowSpan(fields, field, spansOf(defaults), name);
    }
  }
}
