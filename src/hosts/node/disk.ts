import { createHash } from 'node:crypto';
import {
  closeSync,
  type Dirent,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  realpathSync,
  type Stats,
  statSync,
} from 'node:fs';
import type { FileSystem } from '../../engine/base/host.ts';

const CHUNK_BYTES = 2 ** 18;

const kindOf = (entry: Pick<Dirent | Stats, 'isFile' | 'isDirectory'>) =>
  entry.isFile() ? 'file' : entry.isDirectory() ? 'folder' : 'other';

function unlessRefused<Result>(ask: () => Result): Result | undefined {
  try {
    return ask();
  } catch {
    return undefined;
  }
}

/** The chunks share one buffer. */
function* chunksOf(path: string, length: number): Generator<Uint8Array> {
  const [file, chunk] = [openSync(path, 'r'), Buffer.allocUnsafe(length)];
  try {
    for (let read = readSync(file, chunk); read > 0; read = readSync(file, chunk)) yield chunk.subarray(0, read);
  } finally {
    closeSync(file);
  }
}

export function hash(parts: Iterable<string | Uint8Array>, algorithm = 'sha256'): string {
  const state = createHash(algorithm);
  for (const part of parts) state.update(part);
  return state.digest('hex');
}

export const disk: FileSystem = {
  status(path) {
    const stats = unlessRefused(() => statSync(path, { bigint: true, throwIfNoEntry: false }));
    if (!stats) return undefined;
    // Some network drives number no files.
    const identity = stats.ino === 0n ? realpathSync.native(path) : `${stats.dev} ${stats.ino}`;
    const [savedAt, changedAt] = [Number(stats.mtimeNs) / 1e6, Number(stats.ctimeNs) / 1e6];
    return { kind: kindOf(stats), size: Number(stats.size), savedAt, changedAt, identity };
  },
  isLink: (path) => unlessRefused(() => lstatSync(path, { throwIfNoEntry: false }))?.isSymbolicLink() === true,
  realPath: (path) => realpathSync(path),
  list: (folder) =>
    readdirSync(folder, { withFileTypes: true }).map((entry) => ({ name: entry.name, kind: kindOf(entry) })),
  read(path, length) {
    if (length === undefined) return readFileSync(path);
    const [start = new Uint8Array()] = chunksOf(path, length);
    return start;
  },
  checksum: (path) => hash(chunksOf(path, CHUNK_BYTES)),
};

let onTemporaryFiles: (() => void) | undefined;

/** Calls `listener` just before this process first has temporary files that it would have to clear away. */
export function beforeTemporaryFiles(listener: () => void): void {
  onTemporaryFiles = listener;
}

/** Calls `clear` if the process exits, until the function that this gives is called. */
export function clearAtExit(clear: () => void): () => void {
  onTemporaryFiles?.();
  onTemporaryFiles = undefined;
  process.on('exit', clear);
  return () => process.off('exit', clear);
}
