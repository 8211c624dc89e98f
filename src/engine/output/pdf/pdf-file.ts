// The one file that knows pdfkit, which only numbers, compresses and indexes the objects that it is given.

import PDFDocument from 'pdfkit';
import { joinBytes } from '../../base/bytes.ts';
import type { Host } from '../../base/host.ts';

/** An indirect object. */
export interface Ref {
  readonly id: number;
}

/** A plain string is written as a name; use `pdfText` for text. An undefined entry is left out. */
export type PdfValue = string | number | boolean | Date | PdfText | Ref | Dictionary | readonly PdfValue[];

export interface Dictionary {
  readonly [key: string]: PdfValue | undefined;
}

export interface PdfText {
  readonly charCodeAt: unknown;
}

/** A PDF string, as opposed to a name. */
export const pdfText = (value: string): PdfText => new String(value);

interface FileSettings {
  readonly title: string;
  readonly language: string;
  readonly created: Date;
  readonly viewerPreferences: Dictionary;
  /** Replaces pdfkit's version and metadata, for a standard that lays them down. */
  readonly metadata?: { readonly version: string; readonly info: Dictionary; readonly xmp?: string };
}

export interface PageObject {
  /** In points. */
  readonly size: readonly [number, number];
  readonly content: Uint8Array;
  readonly resources: Dictionary;
  readonly entries: Dictionary;
}

/** An object that others can refer to before it is known what it holds. */
export interface ReservedObject {
  readonly ref: Ref;
  fill(dictionary: Dictionary, stream?: Uint8Array): void;
}

/** Compressing a shorter stream saves nothing, and costs as much time as a long one. */
const SHORTEST_COMPRESSED = 160;

/** Takes the bytes as pdfkit makes them, since its stream has no `read()` in a browser and its events come late. */
class Kit extends PDFDocument<{ readonly chunks: Uint8Array[] }> {
  override push(chunk: Uint8Array | null): void {
    if (chunk) this.options.chunks.push(chunk);
  }
}

export class PdfFile {
  private readonly kit: Kit;
  private readonly compressor: PageCompressor;

  constructor(
    readonly host: Host,
    { title, language, created, viewerPreferences, metadata }: FileSettings,
    private readonly write: (chunk: Uint8Array) => void,
  ) {
    this.compressor = new PageCompressor(host);
    this.kit = new Kit({
      chunks: [],
      pdfVersion: metadata?.version ?? '1.7',
      objectStreams: !metadata,
      autoFirstPage: false,
      font: null,
      lang: language,
      info: { Title: title, Creator: 'Scrollwork', CreationDate: created },
    });
    // pdfkit ends this object itself.
    this.kit._root.data.ViewerPreferences = this.kit.ref(viewerPreferences);
    // pdfkit would also end the structure tree, which we end ourselves.
    this.kit.endMarkings = () => undefined;
    if (metadata) this.replaceMetadata(metadata.info, metadata.xmp);
  }

  /** pdfkit's own Info cannot hold a name, and its XMP lacks what PDF/X asks for. */
  private replaceMetadata(info: Dictionary, xmp: string | undefined): void {
    this.kit.info = {};
    this.kit.endMetadata = () => {
      this.kit._info = this.add(info);
      if (!xmp) return;
      const { ref, fill } = this.reserve();
      fill({ Type: 'Metadata', Subtype: 'XML' }, new TextEncoder().encode(xmp));
      this.kit._root.data.Metadata = ref;
    };
  }

  add(dictionary: Dictionary, stream?: Uint8Array): Ref {
    const ref = this.kit.ref({ ...dictionary });
    if (stream && stream.length < SHORTEST_COMPRESSED) ref.compress = false;
    ref.end(stream);
    // What is written need not stay in memory for as long as something refers to it.
    ref.data = {};
    return ref;
  }

  addArray(items: readonly PdfValue[]): Ref {
    const ref = this.kit.ref({});
    Object.assign(ref, { data: items }).end();
    return ref;
  }

  reserve(): ReservedObject {
    const ref = this.kit.ref({});
    const fill = (dictionary: Dictionary, stream?: Uint8Array) => {
      ref.data = { ...dictionary };
      if (stream) ref.compress = false;
      ref.end(stream);
    };
    return { ref, fill };
  }

  /** Writes the page and every object before it. In a long file, the page's content follows a little later. */
  async addPage({ size, content, resources, entries }: PageObject): Promise<Ref> {
    this.kit.addPage({ size, margin: 0 });
    const { page } = this.kit;
    // pdfkit has begun the stream, and would end it with the page, compressed at the usual level.
    const stream = Object.assign(page.content, { buffer: [], compress: false, data: { Filter: 'FlateDecode' } });
    page.content = { end: () => this.compressor.add(content, (compressed) => stream.end(compressed)) };
    page.resources.data = { ...resources };
    Object.assign(page.dictionary.data, { UserUnit: undefined }, entries);
    this.kit.flushPages();
    page.dictionary.data = {};
    await this.compressor.keepUp();
    this.drain();
    return page.dictionary;
  }

  async end(catalogue: Dictionary, destinations?: Dictionary): Promise<void> {
    await this.compressor.finish();
    const { data } = this.kit._root;
    Object.assign(data, catalogue);
    if (destinations) data.Names.data.Dests = this.add(destinations);
    this.kit.end();
    this.drain();
  }

  /** Hands what has been added so far to `write`. */
  drain(): void {
    const { chunks } = this.kit.options;
    if (chunks.length > 0) this.write(joinBytes(chunks.splice(0)));
  }
}

/** Most of a large file is its pages, on which the usual level takes twice the time to save a tenth. */
const PAGE_COMPRESSION = 3;

/** Waking another thread costs as much as compressing a page, so that pays only in a long file, for many pages at once. */
const FIRST_PAGES = 200;
const BATCH = 16;

type Store = (compressed: Uint8Array) => void;

/** When a page is stored depends only on its number, never on timing, so a file always has the same bytes. */
class PageCompressor {
  private count = 0;
  private waiting: { readonly content: Uint8Array; readonly store: Store }[] = [];
  private running: Promise<() => void>[] = [];

  constructor(private readonly host: Host) {}

  add(content: Uint8Array, store: Store): void {
    if (++this.count <= FIRST_PAGES) store(this.host.deflate(content, PAGE_COMPRESSION));
    else this.waiting.push({ content, store });
  }

  /** To be awaited after each page. */
  async keepUp(): Promise<void> {
    if (this.waiting.length >= BATCH) await this.nextBatch();
  }

  async finish(): Promise<void> {
    while (this.waiting.length + this.running.length > 0) await this.nextBatch();
  }

  private async nextBatch(): Promise<void> {
    for (const store of await Promise.all(this.running)) store();
    this.running = this.waiting.map(async ({ content, store }) => {
      const compressed = await this.host.deflateInBackground(content, PAGE_COMPRESSION);
      return () => store(compressed);
    });
    this.waiting = [];
  }
}
