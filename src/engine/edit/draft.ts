import { basename, dirname, relative, resolve } from 'pathe';
import { decodeText, type EncodingHints, guessCodePage, sameBytes, unicodeOf } from '../base/bytes.ts';
import { DeckFiles, isInside } from '../base/files.ts';
import type { FileSystem, Host, PictureInput } from '../base/host.ts';
import { UsageError } from '../base/problems.ts';
import { type Splice, spliceBetween } from '../base/splice.ts';
import { bytesOf, stagedOutput } from '../base/staged-output.ts';
import { splicedBytes } from './text-file.ts';

/** Undefined stands for no file. The path starts from the deck's folder. */
export interface FileChange {
  readonly path: string;
  readonly before: Uint8Array | undefined;
  readonly after: Uint8Array | undefined;
}

/** What an edit was to change is no longer as the user saw it. */
export class Clash extends UsageError {
  constructor(
    message: string,
    /** What stands there now. */
    readonly theirs?: string,
  ) {
    super(message, 'choose which version to keep');
  }
}

/**
 * Changes to a deck's files that are not saved yet. A path starts from the deck's folder, or is absolute, as the `file` of
 * a place is. Nothing outside the folder can be changed.
 */
export class Draft {
  /** Reads the deck with these changes in it. What a command writes through this host joins them. */
  readonly host: Host;
  private readonly touched = new Map<string, { before: Uint8Array | undefined; after: Uint8Array | undefined }>();
  private readonly hints = new Map<string, EncodingHints>();

  /** `folder` is absolute. */
  constructor(
    private readonly saved: Host,
    readonly folder: string,
  ) {
    const { pictures } = saved;
    const drafted = (input: PictureInput) => (typeof input === 'string' && this.written(input)) || input;
    this.host = {
      ...saved,
      files: this.fileSystem(),
      output: (to) => stagedOutput(to, this, (bytes) => saved.hash([bytes])),
      pictures: {
        ...pictures,
        cacheIn: () => undefined,
        checksum: async (path) => this.host.files.checksum(path),
        header: (input) => pictures.header(drafted(input)),
        decode: (input, ...rest) => pictures.decode(drafted(input), ...rest),
      },
    };
  }

  has(path: string): boolean {
    return this.host.files.status(resolve(this.folder, path))?.kind === 'file';
  }

  bytes(path: string): Uint8Array {
    const { after } = this.entryOf(path);
    if (!after) throw new UsageError(`there is no file ${this.nameOf(path)}`, 'it may have been moved or deleted');
    return after;
  }

  /** As the engine reads it, so its spans fit. The hints also hold for later splices. */
  text(path: string, hints?: EncodingHints): string {
    if (hints) this.hints.set(this.nameOf(path), hints);
    return decodeText(this.bytes(path), this.encodingOf(path));
  }

  splice(path: string, splices: readonly Splice[]): void {
    this.write(path, splicedBytes(this.nameOf(path), this.bytes(path), this.encodingOf(path), splices));
  }

  /** Changes only the stretch that differs. A new file is in UTF-8. */
  setText(path: string, text: string): void {
    if (this.has(path)) this.splice(path, [spliceBetween(this.text(path), text)]);
    else this.write(path, text);
  }

  write(path: string, content: Uint8Array | string): void {
    this.entryOf(path).after = bytesOf(content);
  }

  remove(path: string): void {
    this.entryOf(path).after = undefined;
  }

  changes(): FileChange[] {
    return [...this.touched].flatMap(([whole, { before, after }]) =>
      sameBytes(before, after) ? [] : { path: relative(this.folder, whole), before, after },
    );
  }

  /** The path from the deck's folder. */
  nameOf(path: string): string {
    return relative(this.folder, resolve(this.folder, path));
  }

  encodingOf(path: string): string {
    const [bytes, hints] = [this.bytes(path), this.hints.get(this.nameOf(path))];
    return unicodeOf(bytes) ?? hints?.encoding ?? guessCodePage(this.saved, bytes, hints?.language);
  }

  /** A file is read once, so that whatever changes it meanwhile is noticed on saving. */
  private entryOf(path: string) {
    const whole = resolve(this.folder, path);
    if (!isInside(this.folder, whole) || whole === this.folder)
      throw new UsageError(`${this.nameOf(path)} is outside the game's folder`, 'copy it into the folder to edit it');
    let entry = this.touched.get(whole);
    if (!entry) {
      const before = this.saved.files.status(whole) && new DeckFiles(this.saved, this.folder).read(this.nameOf(path));
      entry = { before, after: before };
      this.touched.set(whole, entry);
    }
    return entry;
  }

  /** The new content of a file: null if it was removed, and undefined if it is as it was. */
  private written(path: string): Uint8Array | null | undefined {
    const entry = this.touched.get(resolve(path));
    return entry && entry.after !== entry.before ? (entry.after ?? null) : undefined;
  }

  private fileSystem(): FileSystem {
    const { files, hash } = this.saved;
    const newBelow = (folder: string) =>
      [...this.touched.keys()].filter((path) => this.written(path) && path.startsWith(`${resolve(folder)}/`));
    const isNew = (path: string) => !files.status(path) && Boolean(this.written(path) || newBelow(path)[0]);
    const missing = (path: string) => Object.assign(new Error(`ENOENT: ${path}`), { code: 'ENOENT' });
    const read: FileSystem['read'] = (path, length) => {
      const bytes = this.written(path);
      if (bytes === null) throw missing(path);
      return bytes ? bytes.subarray(0, length) : files.read(path, length);
    };
    return {
      status: (path) => {
        const [bytes, saved] = [this.written(path), files.status(path)];
        const fresh = { savedAt: Date.now(), identity: saved?.identity ?? resolve(path) };
        if (bytes !== undefined) return bytes ? { ...fresh, kind: 'file', size: bytes.length } : undefined;
        return saved ?? (isNew(path) ? { ...fresh, kind: 'folder', size: 0 } : undefined);
      },
      isLink: (path) => files.isLink(path),
      realPath: (path) => {
        if (this.written(path) === null) throw missing(path);
        return isNew(path) ? resolve(this.host.files.realPath(dirname(path)), basename(path)) : files.realPath(path);
      },
      list: (folder) => {
        const entries = new Map((isNew(folder) ? [] : files.list(folder)).map((entry) => [entry.name, entry]));
        for (const path of newBelow(folder)) {
          const [name = '', below] = relative(folder, path).split('/');
          entries.set(name, { name, kind: below ? 'folder' : 'file' });
        }
        return [...entries.values()].filter(({ name }) => this.written(resolve(folder, name)) !== null);
      },
      read,
      checksum: (path) => (this.written(path) === undefined ? files.checksum(path) : hash([read(path)])),
    };
  }
}
