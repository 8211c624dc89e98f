import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { basename, dirname, join, resolve } from 'pathe';
import { remember } from '../../engine/base/collections.ts';
import type { FileStatus, FileSystem, FolderEntry, Output } from '../../engine/base/host.ts';
import { bytesOf, stagedOutput } from '../../engine/base/staged-output.ts';

interface File {
  /** A function stands for a file that is unpacked when it is first read. */
  content: Uint8Array | (() => Uint8Array);
  readonly size: number;
  readonly savedAt: number;
}

const failure = (code: string, path: string) => Object.assign(new Error(`${code}: ${path}`), { code });
const checksumOf = (bytes: Uint8Array) => bytesToHex(sha256(bytes));

/** Works a thing out once for each file, although each reading of it gives a new view of its bytes. */
export function oncePerFile<Value>(make: (bytes: Uint8Array) => Value): (bytes: Uint8Array) => Value {
  const known = new WeakMap<ArrayBufferLike, Map<string, Value>>();
  return (bytes) => {
    const views = remember(known, bytes.buffer, () => new Map<string, Value>());
    return remember(views, `${bytes.byteOffset} ${bytes.length}`, () => make(bytes));
  };
}

const knownChecksum = oncePerFile(checksumOf);

/** Files and folders in memory, with no links. */
export class MemoryFiles implements FileSystem {
  private readonly files = new Map<string, File>();
  /** The names in each folder. */
  private readonly folders = new Map([[resolve('/'), new Set<string>()]]);
  private clock = 0;

  status(path: string): FileStatus | undefined {
    const identity = resolve(path);
    const file = this.files.get(identity);
    if (file) return { kind: 'file', size: file.size, savedAt: file.savedAt, identity };
    return this.folders.has(identity) ? { kind: 'folder', size: 0, savedAt: 0, identity } : undefined;
  }

  isLink(): boolean {
    return false;
  }

  realPath(path: string): string {
    if (!this.status(path)) throw failure('ENOENT', path);
    return resolve(path);
  }

  list(folder: string): FolderEntry[] {
    const names = this.folders.get(this.realPath(folder));
    if (!names) throw failure('ENOTDIR', folder);
    return [...names].sort().map((name) => ({ name, kind: this.files.has(resolve(folder, name)) ? 'file' : 'folder' }));
  }

  read(path: string, length?: number): Uint8Array {
    const file = this.files.get(this.realPath(path));
    if (!file) throw failure('EISDIR', path);
    if (typeof file.content === 'function') file.content = file.content();
    return file.content.subarray(0, length);
  }

  checksum(path: string): string {
    return knownChecksum(this.read(path));
  }

  /** Makes the folders that lead to the file too. */
  write(path: string, content: Uint8Array | string): void {
    const bytes = bytesOf(content);
    this.add(path, bytes, bytes.length);
  }

  /** Adds a file whose content may be made only when it is read. */
  add(path: string, content: File['content'], size: number): void {
    this.refuseToWrite(path);
    this.makeFolder(dirname(resolve(path))).add(basename(path));
    // Two saves in one millisecond still have an order.
    this.clock = Math.max(Date.now(), this.clock + 1);
    this.files.set(resolve(path), { content, size, savedAt: this.clock });
  }

  /** Gives the names in the folder. */
  makeFolder(folder: string): Set<string> {
    return remember(this.folders, resolve(folder), () => {
      this.makeFolder(dirname(resolve(folder))).add(basename(folder));
      return new Set();
    });
  }

  /** Removes a file, or a folder with all that is in it. */
  remove(path: string): void {
    const whole = resolve(path);
    for (const name of this.folders.get(whole) ?? []) this.remove(join(whole, name));
    this.files.delete(whole);
    this.folders.delete(whole);
    this.folders.get(dirname(whole))?.delete(basename(whole));
  }

  /** Where only files are stored, a folder lasts as long as it has one. */
  removeEmptyFolders(top: string): void {
    for (const { name, kind } of this.status(top) ? this.list(top) : []) {
      if (kind === 'file') continue;
      this.removeEmptyFolders(join(top, name));
      if (this.list(join(top, name)).length === 0) this.remove(join(top, name));
    }
  }

  output(folder: string): Output {
    return stagedOutput(folder, this, checksumOf);
  }

  refuseToWrite(path: string): void {
    if (this.folders.has(resolve(path))) throw failure('EISDIR', path);
    for (let folder = dirname(resolve(path)); !this.folders.has(folder); folder = dirname(folder))
      if (this.files.has(folder)) throw failure('ENOTDIR', path);
  }
}
