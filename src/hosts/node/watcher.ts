// Notes which files a deck asked for, and notices when they change.

import { type FSWatcher, readdirSync, realpathSync, statSync, watch } from 'node:fs';
import { dirname, relative, resolve, sep } from 'node:path';
import { DeckFiles, isInside, kindOfPath } from '../../engine/base/files.ts';
import { nodeHost } from './index.ts';

/** An editor saves in several steps, a few milliseconds apart. */
const DEBOUNCE_MS = 12;
/** Network drives and some containers send no events. */
const POLL_MS = 1000;

const IGNORED_FOLDERS = ['output', 'node_modules', 'dist'];
const TEMPORARY_FILE = /^[.#]|^~\$|(~|\.tmp|\.swp|\.crswap|\.bak)$/i;

/** A stamp differs once a file is written, or a folder gains or loses an entry. */
function stampOf(path: string): string {
  try {
    const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
    if (!stats) return 'missing';
    if (!stats.isDirectory()) return [stats.ino, stats.size, stats.mtimeNs, stats.ctimeNs].join();
    return readdirSync(path)
      .filter((name) => !TEMPORARY_FILE.test(name) && !IGNORED_FOLDERS.includes(name))
      .join('/');
  } catch {
    return 'unreadable';
  }
}

/** The stamp that each path had when it was first asked for. */
export class FileStamps extends Map<string, string> {
  note(path: string): void {
    if (!this.has(path)) this.set(path, stampOf(path));
  }

  haveChanged(): boolean {
    return [...this].some(([path, stamp]) => stampOf(path) !== stamp);
  }
}

/** Notes every path that is asked for, whether it exists or not. Only those need watching. */
export class WatchedFiles extends DeckFiles {
  constructor(
    { host, folder, root, base }: DeckFiles,
    private readonly stamps: FileStamps,
  ) {
    super(host, folder, root);
    this.base = base && new WatchedFiles(base, stamps);
  }

  override ownLabel(path: string): string {
    const label = super.ownLabel(path);
    const whole = resolve(label);
    if ([this.root, this.folder].some((folder) => isInside(resolve(folder), whole))) this.stamps.note(whole);
    return label;
  }

  /** A deck of pictures looks into the folders beside them, and a build must not count as an edit. */
  override listOwn(folder: string, depth?: number): string[] {
    const [top = ''] = relative(this.folder, super.ownLabel(folder)).split(sep);
    return IGNORED_FOLDERS.includes(top)
      ? new DeckFiles(this.host, this.folder, this.root).listOwn(folder, depth)
      : super.listOwn(folder, depth);
  }
}

/** Calls `onChange` when some paths may have changed. It watches their folders, so a save by renaming is seen too. */
export class Watcher {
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
