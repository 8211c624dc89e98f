import type { HunspellFactory } from 'hunspell-asm';
import type { Size } from './geometry.ts';

/** The engine's only way to reach files, pictures and the rest of the outside. What layout calls is synchronous. */
export interface Host {
  readonly files: FileSystem;
  readonly pictures: PictureTools;
  readonly libraries: Libraries;
  /** Other cores, for a host that can use them. */
  workers?(): Promise<Workers>;
  /** Starts a set of files in a folder, which replace the earlier ones together or not at all. */
  output(folder: string): Output;
  /** Where `files` has a file that ships with Scrollwork, or with a package that it depends on. */
  bundled(path: string, inPackage?: string): string;
  /** The address by which another program on this computer can open a file or folder. */
  fileUrl(path: string): string;
  /** Gives `work` the path of a copy of a folder as it was at a git revision. Throws a UsageError if there is none. */
  withRevision<Result>(folder: string, revision: string, work: (copy: string) => Promise<Result>): Promise<Result>;
  /** The latest git revisions that added or removed a line with this word in a file. A host with no git lacks it. */
  revisionsWith?(file: string, word: string): string[];
  /** Undefined if the work was stopped. A host that cannot stop work lets it run. */
  withTimeLimit<Result>(seconds: number, work: () => Result): { result: Result } | undefined;
  /** Lets the host handle other events during long work, such as Ctrl-C. */
  pause(): Promise<void>;
  /** The date to write into files, if the user has set one. */
  date(): Date | undefined;
  /** In hexadecimal, of the parts joined. The default is SHA-256. */
  hash(parts: Iterable<string | Uint8Array>, algorithm?: 'sha1' | 'sha256' | 'md5'): string;
  base64(bytes: Uint8Array): string;
  /** In zlib's format. */
  deflate(bytes: Uint8Array, level?: number): Uint8Array;
  /** The same, on another thread if there is one. */
  deflateInBackground(bytes: Uint8Array, level?: number): Promise<Uint8Array>;
}

export interface Workers {
  /** How many are worth starting. */
  readonly most: number;
  /** Calls `start` once the work has lasted long enough to repay a worker, unless the function that this gives is called. */
  whenWorthStarting(start: () => void): () => void;
  start(): Worker;
}

export interface Worker {
  /** Has `buildLanguage` run with these options and write into `output`. Undefined if that fails in any way. */
  run(options: object, output: Output): Promise<unknown>;
  stop(): void;
}

export interface FileStatus {
  readonly kind: 'file' | 'folder' | 'other';
  readonly size: number;
  /** In milliseconds. */
  readonly savedAt: number;
  /** When anything about it last changed, where a program can write a file and keep its `savedAt`. */
  readonly changedAt?: number;
  /** The same for one file through any link, and in another letter case. */
  readonly identity: string;
}

export interface FolderEntry {
  readonly name: string;
  /** A link is `other`, wherever it leads. */
  readonly kind: FileStatus['kind'];
}

/** What fails throws an error with a POSIX `code`, such as `ENOENT`. */
export interface FileSystem {
  /** Follows links. Undefined if there is nothing there, or it cannot be seen. */
  status(path: string): FileStatus | undefined;
  /** True even of a link that leads nowhere. */
  isLink(path: string): boolean;
  /** Absolute, with links followed. */
  realPath(path: string): string;
  list(folder: string): FolderEntry[];
  /** With `length`, only so much of its start. */
  read(path: string, length?: number): Uint8Array;
  /** SHA-256 in hexadecimal, of a file that may be larger than memory allows. */
  checksum(path: string): string;
}

export type WriteChunk = (chunk: Uint8Array | string) => void;

/** Files that are written aside until they are committed. Paths start from `folder`, and what fails throws a Fault. */
export interface Output {
  readonly folder: string;
  write(path: string, content: Uint8Array | string): void;
  stream<Result>(path: string, produce: (write: WriteChunk) => Promise<Result>): Promise<Result>;
  remove(path: string): void;
  /** Of a file that has been written, as `FileSystem.checksum` will give it. */
  checksum(path: string): string;
  /** Claims the folder until the commit. Gives the name of another run's claim, if there is one. */
  claim(): string | undefined;
  /** Moves the files into place, and gives their paths. */
  commit(): string[];
  /** Drops whatever has not been committed. */
  discard(): void;
}

/** The packages of the dictionaries that ship: American and British. */
export type EnglishDictionary = 'dictionary-en' | 'dictionary-en-gb';

/** Hunspell's affixes and words, in UTF-8. */
export type DictionaryFiles = Readonly<Record<'aff' | 'dic', Uint8Array>>;

/** Too large to load for every deck, and needed at moments that cannot wait. */
export interface Libraries {
  /** Which of some encodings the bytes are likeliest in, by jschardet's names. The first, if none fits. */
  guessEncoding(bytes: Uint8Array, among: string[]): string | undefined;
  /** Puts soft hyphens into a word. `patterns` is a language as the hyphen package names it, if it has that one. */
  hyphenator(patterns: string): ((word: string) => string) | undefined;
  unpackWoff2(font: Uint8Array): Promise<Uint8Array>;
  hunspell(): Promise<HunspellFactory>;
  dictionary(name: EnglishDictionary): DictionaryFiles;
  /** The studio as one file of HTML. */
  studioPage(): Uint8Array;
}

/** Upright, in 8-bit sRGB, with alpha as a fourth channel where there is any. */
export interface Pixels extends Size {
  readonly channels: 3 | 4;
  readonly data: Uint8Array;
  /** Whether the colours are already multiplied by their alpha. */
  readonly isPremultiplied?: boolean;
}

/** What can be known of a picture without decoding it. Its size is in pixels, once it is upright. */
export interface PictureHeader extends Size {
  readonly hasAlpha: boolean;
  /** Such as `jpeg` or `png`. */
  readonly format: string;
  /** Such as `srgb`, `rgb16` or `cmyk`. */
  readonly space: string;
}

/** A picture's real path, or its bytes. */
export type PictureInput = string | Uint8Array;

interface PngSettings {
  /** From 0 to 9. */
  readonly compression?: number;
  readonly dpi?: number;
  readonly dropsAlpha?: boolean;
}

/** Keeps prepared pictures between runs. It only saves time, so whatever goes wrong with it counts as a miss. */
export interface PictureCache {
  get(key: string): Promise<Uint8Array | undefined>;
  set(key: string, content: Uint8Array): Promise<void>;
}

export interface PictureTools {
  /** How many pictures are worth working on at once. */
  readonly atOnce: number;
  /** Changes whenever the same calls could give other results. */
  version(): string;
  /** The cache that goes with an output folder, if the host keeps any. */
  cacheIn(folder: string): PictureCache | undefined;
  /** SHA-256 in hexadecimal. The cache spares reading a file that has not changed. */
  checksum(path: string, cache?: PictureCache): Promise<string>;
  header(input: PictureInput): Promise<PictureHeader | 'damaged' | 'unsupported'>;
  /** Stretched to `size`. Undefined if the picture is damaged. */
  decode(input: PictureInput, header: PictureHeader, size: Size): Promise<Pixels | undefined>;
  toPng(pixels: Pixels, settings?: PngSettings): Promise<Uint8Array>;
  /** At quality 90, with colour at full resolution if the encoder can. */
  toJpeg(pixels: Pixels): Promise<Uint8Array>;
  /** One byte a pixel, as on white paper. */
  toGrey(pixels: Pixels): Promise<Uint8Array>;
  /** Four bytes a pixel, by the ICC profile at a path. Alpha is dropped. Throws if the profile is of no use. */
  toCmyk(pixels: Pixels, profile: string): Promise<Uint8Array>;
  /** A Gaussian blur of one byte a pixel. */
  blur(plane: Uint8Array, size: Size, sigma: number): Promise<Uint8Array>;
  /** Paints SVG that the engine wrote, in four channels. resvg draws it right only on a canvas as large as `canvas`. */
  rasterise(svg: string, size: Size, canvas: Size): Promise<Pixels>;
  /** Paints a stranger's SVG, which may hang or crash a renderer, as RGBA that is not premultiplied. */
  paintArt(svg: string): Promise<Uint8Array | 'too slow' | 'failed'>;
  /** Paints SVG that the engine wrote around a stranger's filter, with resvg, as RGBA that is premultiplied. */
  paintEffect(svg: string): Promise<Uint8Array | 'too slow' | 'failed'>;
  /** A stranger's SVG with its markers and style sheets turned into plain paths. Undefined if that fails. */
  simplifyArt(svg: string): Promise<string | undefined>;
}
