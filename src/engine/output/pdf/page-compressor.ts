import { promisify } from 'node:util';
import { deflate, deflateSync } from 'node:zlib';

/** Most of a large file is its pages, on which the usual level takes twice the time to save a tenth. */
const QUICKLY = { level: 3 };

/** Waking another thread costs as much as compressing a page, so that pays only in a long file, for many pages at once. */
const FIRST_PAGES = 200;
const BATCH = 16;

type Store = (compressed: Uint8Array) => void;

const deflated = promisify(deflate);

/** Compresses the content of pages. When each is stored depends on its number alone, so a file is always the same bytes. */
export class PageCompressor {
  private count = 0;
  private waiting: { readonly content: Uint8Array; readonly store: Store }[] = [];
  private running: Promise<() => void>[] = [];

  add(content: Uint8Array, store: Store): void {
    if (++this.count <= FIRST_PAGES) store(deflateSync(content, QUICKLY));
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
      const compressed = await deflated(content, QUICKLY);
      return () => store(compressed);
    });
    this.waiting = [];
  }
}
