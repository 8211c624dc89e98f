import { readdirSync, statSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import { DeckFiles, isInside } from '../../engine/base/files.ts';

const NOT_THE_DECKS = ['output', 'node_modules', 'dist'];
const PASSING = /^[.#]|^~\$|(~|\.tmp|\.swp|\.crswap|\.bak)$/i;

/** Differs once a file is written, or a folder gains or loses an entry. */
function stampOf(path: string): string {
  try {
    const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
    if (!stats) return 'missing';
    if (!stats.isDirectory()) return [stats.ino, stats.size, stats.mtimeNs, stats.ctimeNs].join();
    return readdirSync(path)
      .filter((name) => !PASSING.test(name) && !NOT_THE_DECKS.includes(name))
      .join('/');
  } catch {
    return 'unreadable';
  }
}

/** Paths as they were when they were first asked for. */
export class Stamps {
  private readonly stamps = new Map<string, string>();

  note(path: string): void {
    if (!this.stamps.has(path)) this.stamps.set(path, stampOf(path));
  }

  paths(): string[] {
    return [...this.stamps.keys()];
  }

  haveChanged(): boolean {
    for (const [path, stamp] of this.stamps) if (stampOf(path) !== stamp) return true;
    return false;
  }
}

/** Notes every path that is asked for, be it there or not. Those are all that need watching. */
export class WatchedFiles extends DeckFiles {
  constructor(
    { host, folder, root }: DeckFiles,
    private readonly stamps: Stamps,
  ) {
    super(host, folder, root);
  }

  /** Every way of reading starts here. */
  override label(path: string): string {
    const label = super.label(path);
    const whole = resolve(label);
    if ([this.root, this.folder].some((folder) => isInside(resolve(folder), whole))) this.stamps.note(whole);
    return label;
  }

  /** A deck of pictures looks into the folders beside them, and a build must not count as an edit. */
  override list(folder: string, depth?: number): string[] {
    const [top = ''] = relative(this.folder, super.label(folder)).split(sep);
    return NOT_THE_DECKS.includes(top)
      ? new DeckFiles(this.host, this.folder, this.root).list(folder, depth)
      : super.list(folder, depth);
  }
}
