import { basename, dirname, isAbsolute, join, normalize, parse, relative, resolve } from 'pathe';
import { declaredEncoding, decodeText, type EncodingHints, guessCodePage, unicodeOf } from './bytes.ts';
import type { Host } from './host.ts';
import { LIMITS } from './limits.ts';
import { errorCode, suggestion, systemReason } from './messages.ts';
import { isPicturePath } from './picture-paths.ts';
import { attempt, Fault, ignoreProblems, type Place, SourceText, UsageError } from './problems.ts';

/** A backslash separates folders on every system, as it does for pathe. */
export const forward = (path: string): string => path.replaceAll('\\', '/');
const DRIVE = /^[a-z]:/i;
const PATH_OPTIONS = ['deck', 'root', 'out', 'folder', 'export', 'import', 'icc', 'old', 'since'];

/** Apps pass typed options through this, so that the engine and the disk take each path for the same file. */
export function withForwardPaths<Options extends object>(options: Options): Options {
  const paths = Object.entries(options).filter(
    ([name, value]) => PATH_OPTIONS.includes(name) && typeof value === 'string',
  );
  return { ...options, ...Object.fromEntries(paths.map(([name, path]) => [name, forward(path)])) };
}

export function kindOfPath({ files }: Host, path: string): 'file' | 'folder' | undefined {
  const kind = files.status(path)?.kind;
  return kind === 'other' ? undefined : kind;
}

/** The same for one file through any link, and in another letter case. Undefined if there is no such file. */
export function identityOf({ files }: Host, path: string): string | undefined {
  const status = files.status(path);
  return status?.kind === 'file' ? status.identity : undefined;
}

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith('../') && !isAbsolute(way);
}

/** Whether `root` is a folder with `path` in it, once links are followed. */
export const isReallyInside = (host: Host, root: string, path: string): boolean =>
  kindOfPath(host, root) === 'folder' && isInside(host.files.realPath(root), host.files.realPath(path));

/** What an expansion finds in its base game's folder. Cards, rulebook, catalogues and approvals are each deck's own. */
const isShared = (path: string) => /^(templates|fonts)(\/|$)/.test(normalize(path)) || isPicturePath(path);

/** Reads a deck's files, and refuses any outside its root. Paths are relative to the deck's folder. */
export class DeckFiles {
  /** The paths of the files that have been asked for and found. */
  readonly used = new Set<string>();
  /** Called with a note whenever an encoding or a picture's path had to be guessed. */
  onGuess?: (note: string) => void;
  /** For an expansion: its base game's files, which stand in for the templates, fonts and pictures that it lacks. */
  base?: DeckFiles;
  private readonly realRoot: string;

  constructor(
    readonly host: Host,
    readonly folder: string,
    readonly root = folder,
  ) {
    this.realRoot = this.host.files.realPath(root);
  }

  /** How messages name a file: as the user would type it from the current folder. */
  label(path: string): string {
    return this.holderOf(path).ownLabel(path);
  }

  /** Where a path leads from this deck's own folder. Every way of reading starts here. */
  ownLabel(path: string): string {
    return isAbsolute(path) ? forward(path) : join(this.folder, forward(path));
  }

  /** The nearest deck that has something at a path. If none has, this one. */
  holderOf(path: string): DeckFiles {
    if (!this.base || !isShared(path)) return this;
    const holds = (files: DeckFiles) => {
      const label = files.ownLabel(path);
      return files.isWithinRoot(label) && kindOfPath(this.host, label) !== undefined;
    };
    return this.withBases().find(holds) ?? this;
  }

  /** The deck in whose folder a file lies, given by its label. One deck's folder may hold another's. */
  ownerOf(file: string): DeckFiles {
    if (!this.base) return this;
    const around = this.withBases().filter(({ folder }) => isInside(resolve(folder), resolve(file)));
    return around.sort((one, other) => resolve(other.folder).length - resolve(one.folder).length)[0] ?? this;
  }

  /** This deck's files, its base's, and so on. */
  withBases(): DeckFiles[] {
    return [this, ...(this.base?.withBases() ?? [])];
  }

  has(path: string): boolean {
    return kindOfPath(this.host, this.label(path)) === 'file';
  }

  /** The files in a folder and below it, sorted, without hidden ones, and then a base's. A missing folder is empty. */
  list(folder: string, depth?: number): string[] {
    const own = this.listOwn(folder, depth);
    return this.base && isShared(folder) ? [...new Set([...own, ...this.base.list(folder, depth)])] : own;
  }

  listOwn(folder: string, depth = 8): string[] {
    if (depth < 0 || kindOfPath(this.host, this.ownLabel(folder)) !== 'folder') return [];
    return this.guarded(folder, undefined, (real) => this.host.files.list(real))
      .filter(({ name }) => !name.startsWith('.'))
      .flatMap((entry) =>
        entry.kind === 'folder'
          ? this.listOwn(`${folder}/${entry.name}`, depth - 1).map((name) => `${entry.name}/${name}`)
          : [entry.name],
      )
      .sort();
  }

  /** `from` is where the deck names the file. */
  read(path: string, from?: Place, limit: number = LIMITS.fileBytes): Uint8Array {
    return this.withFile(path, from, limit, (real) => this.host.files.read(real));
  }

  /** The real path of a file, for a library that reads it by itself. */
  realPath(path: string): string {
    return this.withFile(path, undefined, LIMITS.fileBytes, (real) => real);
  }

  /** The real path of a file that may be read, without counting the file as used. */
  peek(path: string): string | undefined {
    const holder = this.holderOf(path);
    const label = holder.ownLabel(path);
    const real = holder.isWithinRoot(label) && this.has(path) ? this.host.files.realPath(label) : undefined;
    return real !== undefined && isInside(holder.realRoot, real) ? real : undefined;
  }

  /** Whether there is such a file inside the root. */
  mayRead(path: string): boolean {
    return attempt(ignoreProblems, () => this.realPath(path)) !== undefined;
  }

  identitiesRead(): ReadonlySet<string | undefined> {
    const labels = this.withBases().flatMap((files) => Array.from(files.used, (path) => files.label(path)));
    return new Set(labels.flatMap((label) => identityOf(this.host, label) ?? []));
  }

  private withFile<Result>(
    path: string,
    from: Place | undefined,
    limit: number,
    use: (real: string) => Result,
  ): Result {
    return this.holderOf(path).guarded(path, from, (real) => {
      const status = this.host.files.status(real);
      const place = from ?? { file: this.label(path) };
      if (status?.kind !== 'file') throw new Fault('unreadable-file', place, `${path} is not a file`, 'name a file');
      const tooLarge = `${path} is larger than ${limit / 2 ** 20} MB`;
      if (status.size > limit) throw new Fault('over-limit', place, tooLarge, 'split it or make it smaller');
      this.used.add(path);
      return use(real);
    });
  }

  text(path: string, from?: Place): SourceText {
    return this.decode(path, this.read(path, from, LIMITS.dataBytes));
  }

  /** `hints` are given for a file of cards, whose encoding the deck can name. */
  decode(path: string, bytes: Uint8Array, hints?: EncodingHints): SourceText {
    const known = unicodeOf(bytes) ?? hints?.encoding;
    const encoding = known ?? guessCodePage(this.host, bytes, hints?.language);
    const text = decodeText(bytes, encoding);
    if (known === undefined) {
      const words = text.slice(0, 100_000).match(/\p{L}{0,12}[^\p{ASCII}]\p{L}{0,12}/gu) ?? [];
      const word = words.find(({ length }) => length > 2) ?? /[^\p{ASCII}]/u.exec(text)?.[0];
      const setting = hints ? ', or name its encoding with --encoding, or with "encoding:" in cards.yaml' : '';
      this.onGuess?.(
        `${path} is guessed to be in ${encoding}, as in "${word}". If that is wrong, save it as UTF-8${setting}.`,
      );
    }
    return new SourceText(this.label(path), text);
  }

  /** For a file that names its own encoding near its start, which `declaration` captures. */
  declaredText(path: string, declaration: RegExp): SourceText {
    const bytes = this.read(path, undefined, LIMITS.dataBytes);
    const encoding = declaredEncoding(bytes, declaration) ?? guessCodePage(this.host, bytes);
    return new SourceText(this.label(path), decodeText(bytes, encoding));
  }

  private guarded<Result>(path: string, from: Place | undefined, use: (real: string) => Result): Result {
    const label = this.ownLabel(path);
    const place = from ?? { file: label };
    const hint = 'move it inside, or allow a wider folder with --root';
    const outside = () => new Fault('outside-root', place, `${path} is outside the deck's folder`, hint);
    const missing = () => new Fault('missing-file', place, `there is no file ${path}`, this.hintFor(path));
    // On a system without drives, a path from Windows leads nowhere.
    if (!this.isWithinRoot(label)) throw DRIVE.test(path) && !DRIVE.test(this.realRoot) ? missing() : outside();
    try {
      const real = this.host.files.realPath(label);
      if (!isInside(this.realRoot, real)) throw outside();
      return use(real);
    } catch (error) {
      if (error instanceof Fault) throw error;
      if (errorCode(error) === 'ENOENT') throw missing();
      const message = `${path} cannot be read: ${systemReason(error)}`;
      throw new Fault('unreadable-file', place, message, 'check its name and permissions');
    }
  }

  /** Decided without the disk, so that a deck cannot learn what exists elsewhere. */
  isWithinRoot(label: string): boolean {
    return [resolve(this.root), resolve(this.folder), this.realRoot].some((root) => isInside(root, resolve(label)));
  }

  private hintFor(path: string): string {
    if (path.includes('*')) return 'name one file; only "cards:" takes several pictures, as in "cards: tool_*.png"';
    const missing = this.ownLabel(path);
    const otherwise =
      this.base && isShared(path) ? this.base.hintFor(path) : "check its name; a path starts from the deck's folder";
    try {
      const folder = this.host.files.realPath(dirname(missing));
      const names = isInside(this.realRoot, folder) ? this.host.files.list(folder).map(({ name }) => name) : [];
      return suggestion(basename(missing), names, otherwise);
    } catch {
      return otherwise;
    }
  }
}

/** For reading a file that the user names on the command line, which may be anywhere. */
export const filesAround = (host: Host, path: string): DeckFiles =>
  new DeckFiles(host, dirname(path), parse(resolve(path)).root);

export const readNamedFile = (host: Host, path: string): Uint8Array => filesAround(host, path).read(basename(path));

/** The output folder beside a deck. A link of that name is refused, since a stranger's deck could bring one. */
export function outputBeside({ files }: Host, deckFolder: string): string {
  const folder = join(deckFolder, 'output');
  if (!files.isLink(folder)) return folder;
  throw new UsageError(`${folder} is a link, which could lead anywhere`, 'to write there, name it with --out');
}

/** For a host's Output: whatever fails in `work` becomes a Fault that names the file. */
export function writing<Result>(folder: string, path: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw new Fault(
      'unwritable-output',
      { file: join(folder, path) },
      `it cannot be written: ${systemReason(error)}`,
      'mend that, or choose another folder; the earlier files are as they were',
    );
  }
}

export function refuseToLeave(folder: string, path: string): void {
  if (!isInside(folder, join(folder, path))) throw new Error('it would be outside the output folder');
}
