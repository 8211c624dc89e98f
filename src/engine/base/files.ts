import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, parse, relative, resolve, sep } from 'node:path';
import { decodeDeclared, decodeText, type EncodingHints, encodingOf } from './decode.ts';
import { LIMITS } from './limits.ts';
import { type Place, SourceText } from './place.ts';
import { attempt, Fault, ignoreProblems } from './problems.ts';
import { suggestion } from './suggest.ts';
import { errorCode, systemReason } from './system-error.ts';

export function kindOfPath(path: string): 'file' | 'folder' | undefined {
  try {
    const stats = statSync(path);
    return stats.isDirectory() ? 'folder' : stats.isFile() ? 'file' : undefined;
  } catch {
    return undefined;
  }
}

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** Whether `root` is a folder with `path` in it, once links are followed. */
export const holds = (root: string, path: string): boolean =>
  kindOfPath(root) === 'folder' && isInside(realpathSync(root), realpathSync(path));

/** The one door through which a deck's files are read. Paths are relative to the deck's folder. */
export class DeckFiles {
  /** The paths of the files that have been asked for and found. */
  readonly used = new Set<string>();
  /** Hears of each file whose encoding had to be guessed. */
  onGuess?: (note: string) => void;
  private readonly realRoot: string;

  constructor(
    readonly folder: string,
    readonly root = folder,
  ) {
    this.realRoot = realpathSync(root);
  }

  /** How a file is named in messages: as the user would type it from where they stand. */
  label(path: string): string {
    const portable = path.replaceAll('\\', '/');
    return isAbsolute(portable) ? portable : join(this.folder, portable);
  }

  has(path: string): boolean {
    return kindOfPath(this.label(path)) === 'file';
  }

  /** The files in a folder and below it, sorted, without hidden ones. A missing folder is empty. */
  list(folder: string, depth = 8): string[] {
    if (depth < 0 || kindOfPath(this.label(folder)) !== 'folder') return [];
    return this.guarded(folder, undefined, (real) => readdirSync(real, { withFileTypes: true }))
      .filter(({ name }) => !name.startsWith('.'))
      .flatMap((entry) =>
        entry.isDirectory()
          ? this.list(`${folder}/${entry.name}`, depth - 1).map((name) => `${entry.name}/${name}`)
          : [entry.name],
      )
      .sort();
  }

  /** `from` is where the deck names the file. */
  read(path: string, from?: Place, limit: number = LIMITS.fileBytes): Uint8Array {
    return this.withFile(path, from, limit, (real) => readFileSync(real));
  }

  /** For a library that reads a file itself, a piece at a time. */
  realPath(path: string): string {
    return this.withFile(path, undefined, LIMITS.fileBytes, (real) => real);
  }

  /** Whether there is such a file inside the root. */
  mayRead(path: string): boolean {
    return attempt(ignoreProblems, () => this.realPath(path)) !== undefined;
  }

  private withFile<Result>(
    path: string,
    from: Place | undefined,
    limit: number,
    use: (real: string) => Result,
  ): Result {
    return this.guarded(path, from, (real) => {
      const stats = statSync(real);
      const place = from ?? { file: this.label(path) };
      if (!stats.isFile()) throw new Fault('unreadable-file', place, `${path} is not a file`, 'name a file');
      if (stats.size > limit) {
        throw new Fault(
          'over-limit',
          place,
          `${path} is larger than ${limit / 2 ** 20} MB`,
          'split it or make it smaller',
        );
      }
      this.used.add(path);
      return use(real);
    });
  }

  text(path: string, from?: Place): SourceText {
    return this.decode(path, this.read(path, from, LIMITS.dataBytes));
  }

  /** `hints` are given for a file of cards, whose encoding the deck can name. */
  decode(path: string, bytes: Uint8Array, hints?: EncodingHints): SourceText {
    const { encoding, isGuess } = encodingOf(bytes, hints);
    const text = decodeText(bytes, encoding);
    if (isGuess) {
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
    return new SourceText(this.label(path), decodeDeclared(this.read(path, undefined, LIMITS.dataBytes), declaration));
  }

  private guarded<Result>(path: string, from: Place | undefined, use: (real: string) => Result): Result {
    const label = this.label(path);
    const place = from ?? { file: label };
    const outside = () =>
      new Fault(
        'outside-root',
        place,
        `${path} is outside the deck's folder`,
        'move it inside, or allow a wider folder with --root',
      );
    // Checked before the disk is asked, so that a deck cannot learn what exists elsewhere.
    if (![resolve(this.root), resolve(this.folder), this.realRoot].some((root) => isInside(root, resolve(label))))
      throw outside();
    try {
      const real = realpathSync(label);
      if (!isInside(this.realRoot, real)) throw outside();
      return use(real);
    } catch (error) {
      if (error instanceof Fault) throw error;
      if (errorCode(error) === 'ENOENT')
        throw new Fault('missing-file', place, `there is no file ${path}`, this.hintFor(label));
      throw new Fault(
        'unreadable-file',
        place,
        `${path} cannot be read: ${systemReason(error)}`,
        'check its name and permissions',
      );
    }
  }

  private hintFor(missing: string): string {
    const otherwise = "check its name; a path starts from the deck's folder";
    try {
      const folder = realpathSync(dirname(missing));
      return isInside(this.realRoot, folder)
        ? suggestion(basename(missing), readdirSync(folder), otherwise)
        : otherwise;
    } catch {
      return otherwise;
    }
  }
}

/** The door to a file that the user names on the command line, which may be anywhere. */
export const filesAround = (path: string): DeckFiles => new DeckFiles(dirname(path), parse(resolve(path)).root);

export const readNamedFile = (path: string): Uint8Array => filesAround(path).read(basename(path));
