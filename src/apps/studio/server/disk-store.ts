import { accessSync, constants, readdirSync, rmdirSync } from 'node:fs';
import { basename, dirname, join, relative } from 'pathe';
import { sameBytes } from '../../../engine/base/bytes.ts';
import { isInside } from '../../../engine/base/files.ts';
import { errorMessage, systemReason } from '../../../engine/base/messages.ts';
import { Fault, UsageError } from '../../../engine/base/problems.ts';
import type { FileChange } from '../../../engine/edit/draft.ts';
import { nodeHost } from '../../../hosts/node/index.ts';
import { watchDisk } from '../../../hosts/node/watcher.ts';
import { Outdated, type Store, Unsaved } from '../backend/studio.ts';

const { files } = nodeHost;

export const diskStore = (folder: string): Store => ({
  home: folder,
  id: folder,
  isInstalled: true,
  watch: watchDisk,
  async save(changes) {
    const real = files.realPath(folder);
    const own = changes.map((change) => ({ ...change, path: destinationOf(real, change.path) }));
    const output = nodeHost.output(real);
    try {
      for (const { path, before, after } of own) {
        if (before) refuseIfLocked(real, path);
        if (after) output.write(path, after);
        else output.remove(path);
      }
      if (output.claim() || own.some((change) => hasChanged(real, change))) throw new Outdated();
      output.commit();
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      const message = errorMessage(error).replace(/^it\b/, relative(real, error.place.file) || 'the folder');
      throw new Unsaved(message, 'mend that, and it will be saved; the files are as they were');
    } finally {
      output.discard();
    }
    for (const { path, after } of own) if (!after) removeIfEmpty(real, dirname(path));
  },
});

/** Follows links, which a stranger's deck could bring. A hidden folder is another program's, as `.git` is. */
function destinationOf(folder: string, path: string): string {
  const refusal = () => new UsageError(`${path} is hidden, or leads out of the game's folder`, 'choose another name');
  const followed = (whole: string): string => {
    if (files.status(whole)) return files.realPath(whole);
    if (files.isLink(whole)) throw refusal();
    return join(followed(dirname(whole)), basename(whole));
  };
  const real = followed(join(folder, path));
  const way = relative(folder, real);
  if (!isInside(folder, real) || /(^|\/)\.(?!gitignore$)/.test(way)) throw refusal();
  return way;
}

/** Renaming would replace even a file that is marked as read-only. */
function refuseIfLocked(folder: string, path: string): void {
  try {
    if (files.status(join(folder, path))) accessSync(join(folder, path), constants.W_OK);
  } catch (error) {
    throw new Unsaved(`${path} cannot be written: ${systemReason(error)}`, 'allow that, and it will be saved');
  }
}

function hasChanged(folder: string, { path, before }: FileChange): boolean {
  const whole = join(folder, path);
  return !sameBytes(before, files.status(whole) && files.read(whole));
}

function removeIfEmpty(folder: string, path: string): void {
  if (path === '.' || !files.status(join(folder, path)) || readdirSync(join(folder, path)).length > 0) return;
  rmdirSync(join(folder, path));
  removeIfEmpty(folder, dirname(path));
}
