// Notes which files a deck asked for, and notices when they change.

import { relative, resolve } from 'pathe';
import { remember } from '../../engine/base/collections.ts';
import { DeckFiles, isInside } from '../../engine/base/files.ts';
import type { FileSystem } from '../../engine/base/host.ts';
import type { Place, SourceText } from '../../engine/base/problems.ts';

export const IGNORED_FOLDERS = ['output', 'node_modules', 'dist'];
export const TEMPORARY_FILE = /^[.#]|^~\$|(~|\.tmp|\.swp|\.crswap|\.bak)$/i;

/** A stamp differs once a file is written, or a folder gains or loses an entry. */
function stampOf(files: FileSystem, path: string): string {
  try {
    const status = files.status(path);
    if (!status) return 'missing';
    if (status.kind !== 'folder') return [status.identity, status.size, status.savedAt, status.changedAt].join();
    return files
      .list(path)
      .flatMap(({ name }) => (TEMPORARY_FILE.test(name) || IGNORED_FOLDERS.includes(name) ? [] : name))
      .join('/');
  } catch {
    return 'unreadable';
  }
}

/** The stamp that each path had when it was first asked for. */
export class FileStamps extends Map<string, string> {
  constructor(private readonly files: FileSystem) {
    super();
  }

  note(path: string): void {
    if (!this.has(path)) this.set(path, stampOf(this.files, path));
  }

  changed(): string[] {
    return [...this].flatMap(([path, stamp]) => (stampOf(this.files, path) === stamp ? [] : path));
  }

  haveChanged(): boolean {
    return [...this].some(([path, stamp]) => stampOf(this.files, path) !== stamp);
  }
}

/** Notes every path that is asked for, whether it exists or not. Only those need watching. */
export class WatchedFiles extends DeckFiles {
  // One reading of a deck asks for each template several times, and in the studio each keystroke is a reading.
  private readonly labels = new Map<string, string>();
  private readonly templates = new Map<string, SourceText>();

  constructor(
    { host, folder, root, base }: DeckFiles,
    private readonly stamps: FileStamps,
  ) {
    super(host, folder, root);
    this.base = base && new WatchedFiles(base, stamps);
  }

  override ownLabel(path: string): string {
    return remember(this.labels, path, () => {
      const label = super.ownLabel(path);
      const whole = resolve(label);
      if ([this.root, this.folder].some((folder) => isInside(resolve(folder), whole))) this.stamps.note(whole);
      return label;
    });
  }

  override text(path: string, from?: Place): SourceText {
    const read = () => super.text(path, from);
    return path.endsWith('.hbs') ? remember(this.templates, path, read) : read();
  }

  /** A deck of pictures looks into the folders beside them, and a build must not count as an edit. */
  override listOwn(folder: string, depth?: number): string[] {
    const [top = ''] = relative(this.folder, super.ownLabel(folder)).split('/');
    return IGNORED_FOLDERS.includes(top)
      ? new DeckFiles(this.host, this.folder, this.root).listOwn(folder, depth)
      : super.listOwn(folder, depth);
  }
}
