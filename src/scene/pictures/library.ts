import { RecentMap, remember } from '../../core/cache.ts';
import type { DeckFiles } from '../../core/files.ts';
import type { Place } from '../../core/place.ts';
import { Fault, type Report, reportFault } from '../../core/problems.ts';
import { systemReason } from '../../core/system-error.ts';
import { PictureCache } from './picture-cache.ts';
import { PictureFile } from './picture-file.ts';
import type { PictureSource } from './source.ts';

/** The raster pictures that a deck has asked for. Each is opened once, and a fault in one is reported once. */
export class PictureLibrary {
  cache: PictureCache | undefined;
  /** By real path or by data URI. */
  private readonly sources = new Map<string, PictureSource | undefined>();
  private readonly realPaths = new RecentMap<string, string>(1000);

  constructor(
    private readonly files: DeckFiles,
    readonly report: Report,
  ) {}

  get isEmpty(): boolean {
    return this.sources.size === 0;
  }

  /** From now on, prepared pictures are kept in this folder for the next run. */
  cacheIn(outputFolder: string): void {
    this.cache = new PictureCache(outputFolder);
  }

  /** Where a picture really is. Reports a path that leads to none, or to one that the deck may not read. */
  locate(path: string, place: () => Place, report: Report): string | undefined {
    if (/^([a-z][a-z\d+.-]+:|\/\/)/i.test(path)) {
      const hint = "save the picture in the deck's folder, and give its path";
      report('outside-root', place(), `${path.slice(0, 80)} is an address, and nothing is fetched from one`, hint);
      return undefined;
    }
    try {
      return remember(this.realPaths, path, () => this.files.realPath(path));
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      if (error.code === 'missing-file') report('missing-picture', place(), `there is no picture ${path}`, error.hint);
      else report(error.code, place(), error.message, error.hint);
      return undefined;
    }
  }

  /** From a path or a data URI. Undefined, and reported, if there is nothing to draw. */
  open(path: string, place: () => Place, report: Report): PictureSource | undefined {
    if (/^data:/i.test(path)) return this.source(path, 'the embedded picture', () => dataOf(path), place);
    const real = this.locate(path, place, report);
    const file = () => ({ file: this.files.label(path) });
    return real === undefined ? undefined : this.source(real, path, () => real, file);
  }

  /** Takes in a picture that was made elsewhere, so that it is verified too. */
  adopt(source: PictureSource): void {
    this.sources.set(`made:${this.sources.size}`, source);
  }

  /** Decodes whatever no output has, so that damage is reported. */
  async verify(): Promise<void> {
    await Promise.all(Array.from(this.sources.values(), (source) => source?.verify()));
  }

  private source(key: string, name: string, input: () => string | Uint8Array, place: () => Place) {
    return remember(this.sources, key, () => {
      try {
        return new PictureFile(name, input(), place(), this);
      } catch (error) {
        if (!(error instanceof Error && 'syscall' in error)) return reportFault(error, this.report);
        const message = `${name} cannot be read: ${systemReason(error)}`;
        this.report('unreadable-file', place(), message, 'check its permissions');
        return undefined;
      }
    });
  }
}

/** Drawing programs break the data into lines, and some escape the breaks. */
const dataOf = (uri: string): Uint8Array =>
  Buffer.from(
    uri.slice(uri.indexOf(',') + 1).replace(/%([\da-f]{2})/gi, (_, code) => String.fromCharCode(Number(`0x${code}`))),
    /^[^,]*;\s*base64,/i.test(uri) ? 'base64' : 'latin1',
  );
