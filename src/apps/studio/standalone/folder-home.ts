// A game in a folder that the user picked, in the browsers that allow that.

import { basename, dirname } from 'pathe';
import { grouped } from '../../../engine/base/messages.ts';
import { UsageError } from '../../../engine/base/problems.ts';
import { type Home, isOfGame } from './home.ts';

declare global {
  interface Window {
    showDirectoryPicker?(options: { id: string; mode: 'readwrite' }): Promise<FileSystemDirectoryHandle>;
  }
  interface FileSystemDirectoryHandle {
    queryPermission?(options: { mode: 'readwrite' }): Promise<PermissionState>;
    requestPermission?(options: { mode: 'readwrite' }): Promise<PermissionState>;
  }
}

/** The whole game is held in memory, and someone may pick all of their documents. */
const MOST = { files: 5000, bytes: 2 ** 30 };

const unlessMissing = (error: unknown) => {
  if (!(error instanceof DOMException && error.name === 'NotFoundError')) throw error;
  return undefined;
};

export function folderHome(id: string, top: FileSystemDirectoryHandle): Home {
  const folderAt = async (path: string, create = false): Promise<FileSystemDirectoryHandle> =>
    path === '.' ? top : (await folderAt(dirname(path), create)).getDirectoryHandle(basename(path), { create });
  const fileAt = async (path: string, create = false) =>
    (await folderAt(dirname(path), create)).getFileHandle(basename(path), { create });
  const remove = async (path: string) => (await folderAt(dirname(path))).removeEntry(basename(path));

  /** The browser writes to a file beside it, and moves that into place on closing. */
  async function put(path: string, bytes: Uint8Array | undefined): Promise<void> {
    if (!bytes) return remove(path).catch(unlessMissing);
    const stream = await (await fileAt(path, true)).createWritable();
    await new Blob([bytes as BlobPart]).stream().pipeTo(stream);
  }

  return {
    id,
    async stamps() {
      const stamps = new Map<string, string>();
      let bytes = 0;
      const walk = async (folder: FileSystemDirectoryHandle, way: string) => {
        for await (const [name, entry] of folder.entries()) {
          if (!isOfGame(way + name)) continue;
          if (entry.kind === 'directory') await walk(entry, `${way}${name}/`).catch(unlessMissing);
          const file = entry.kind === 'file' && (await entry.getFile().catch(unlessMissing));
          if (!file) continue;
          stamps.set(way + name, `${file.size} ${file.lastModified}`);
          bytes += file.size;
          if (stamps.size > MOST.files || bytes > MOST.bytes)
            throw new UsageError(
              `the folder ${top.name} has more than ${grouped(MOST.files)} files, or more than 1 GB`,
              'pick a folder that holds only the game, or run "scrollwork studio" in it',
            );
        }
      };
      await walk(top, '');
      return stamps;
    },
    read: (path) =>
      fileAt(path)
        .then(async (file) => (await file.getFile()).bytes())
        .catch(unlessMissing),
    async write(changes) {
      for (const [index, { path, after }] of changes.entries()) {
        try {
          await put(path, after);
        } catch (error) {
          // A new file is there, and empty, even if writing it failed.
          for (const done of changes.slice(0, index + 1)) await put(done.path, done.before).catch(() => undefined);
          throw error;
        }
      }
    },
  };
}
