import { type FSWatcher, realpathSync, watch } from 'node:fs';
import { dirname } from 'node:path';
import { kindOfPath } from '../../engine/base/files.ts';
import { nodeHost } from '../../hosts/node/index.ts';

/** An editor saves in several steps, a few milliseconds apart. */
const SETTLE_MS = 12;
/** Network drives and some containers send no events. */
const POLL_MS = 1000;

/** Says when it is worth looking at some paths again. It watches their folders, so a save by renaming is seen too. */
export class Watcher {
  private readonly watchers = new Map<string, FSWatcher>();
  private readonly poll: NodeJS.Timeout;
  private settling: NodeJS.Timeout | undefined;

  constructor(
    private readonly paths: () => readonly string[],
    private readonly onStir: () => void,
  ) {
    this.poll = setInterval(() => {
      this.follow();
      this.stir();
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
    clearTimeout(this.settling);
    for (const folder of this.watchers.keys()) this.forget(folder);
  }

  private watch(folder: string): void {
    try {
      const watcher = watch(folder, (event, name) => {
        // The folder itself may have been replaced, and a watcher stays with the old one.
        if (event === 'rename' && name && folder.endsWith(name)) this.forget(folder);
        this.stir();
      });
      this.watchers.set(
        folder,
        watcher.on('error', () => this.forget(folder)),
      );
    } catch {
      // The system has no watchers left, or the folder has just gone. Polling covers both.
    }
  }

  private forget(folder: string): void {
    this.watchers.get(folder)?.close();
    this.watchers.delete(folder);
  }

  private stir(): void {
    this.settling ??= setTimeout(() => {
      this.settling = undefined;
      this.onStir();
    }, SETTLE_MS);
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
