import { type FSWatcher, realpathSync, watch } from 'node:fs';
import { dirname } from 'node:path';
import { kindOfPath } from '../../engine/base/files.ts';
import { nodeHost } from './index.ts';

/** An editor saves in several steps, a few milliseconds apart. */
const DEBOUNCE_MS = 12;
/** Network drives and some containers send no events. */
const POLL_MS = 1000;

/** Calls `onChange` when some paths may have changed. It watches their folders, so a save by renaming is seen too. */
export const watchDisk = (paths: () => readonly string[], onChange: () => void) => new Watcher(paths, onChange);

class Watcher {
  private readonly watchers = new Map<string, FSWatcher>();
  private readonly poll: NodeJS.Timeout;
  private pending: NodeJS.Timeout | undefined;

  constructor(
    private readonly paths: () => readonly string[],
    private readonly onChange: () => void,
  ) {
    this.poll = setInterval(() => {
      this.follow();
      this.scheduleChange();
    }, POLL_MS);
  }

  /** Watches the paths as they now are, and no others. */
  follow(): void {
    const folders = new Set(this.paths().map(nearestFolder));
    for (const folder of this.watchers.keys()) if (!folders.has(folder)) this.forget(folder);
    for (const folder of folders) if (!this.watchers.has(folder)) this.watch(folder);
  }

  close(): void {
    clearInterval(this.poll);
    clearTimeout(this.pending);
    for (const folder of this.watchers.keys()) this.forget(folder);
  }

  private watch(folder: string): void {
    try {
      const watcher = watch(folder, (event, name) => {
        // The folder itself may have been replaced, and a watcher stays with the old one.
        if (event === 'rename' && name && folder.endsWith(name)) this.forget(folder);
        this.scheduleChange();
      });
      watcher.on('error', () => this.forget(folder));
      this.watchers.set(folder, watcher);
    } catch {
      // The system has no watchers left, or the folder has just gone. Polling covers both.
    }
  }

  private forget(folder: string): void {
    this.watchers.get(folder)?.close();
    this.watchers.delete(folder);
  }

  private scheduleChange(): void {
    this.pending ??= setTimeout(() => {
      this.pending = undefined;
      this.onChange();
    }, DEBOUNCE_MS);
  }
}

/** The folder itself, or the one that holds the file, or would hold it. */
function nearestFolder(path: string): string {
  try {
    const real = realpathSync.native(path);
    return kindOfPath(nodeHost, real) === 'folder' ? real : dirname(real);
  } catch {
    return dirname(path) === path ? path : nearestFolder(dirname(path));
  }
}
