import { strFromU8, strToU8 } from 'fflate';
import { dirname } from 'pathe';
import type { Code } from '../../base/codes.ts';
import { eachAtOnce, RecentMap, remember, unique } from '../../base/collections.ts';
import type { DeckFiles } from '../../base/files.ts';
import type { Box, Size } from '../../base/geometry.ts';
import type { Host, PictureCache, PictureHeader, PictureInput, Pixels } from '../../base/host.ts';
import { LIMITS } from '../../base/limits.ts';
import { Loader } from '../../base/loader.ts';
import { listed, systemReason } from '../../base/messages.ts';
import { isDataUri, isWebAddress, PictureSearch, unescaped } from '../../base/picture-paths.ts';
import { attempt, type Complaint, Fault, type Place, type Report } from '../../base/problems.ts';
import type { SceneNode } from '../nodes.ts';
import { PictureSource, type SourceContext } from './source.ts';

const HEADERS_AT_ONCE = 8;
export const ADDRESS_HINT = "download the picture into the deck's folder, and write its file name instead";

/** What layout needs of the host, and the host takes time to give. */
export interface Assets {
  /** By real path or data URI. */
  readonly headers: Loader<HeaderReading>;
  /** SVG art as plain paths, by its markup. */
  readonly simplifiedArt: Loader<string | undefined>;
}

/** What an effect needs of the stages that come after the scene. */
export interface SceneTools {
  svgOf(nodes: readonly SceneNode[], view: Box, size: Size): Promise<string>;
  /** The same for nodes that print alike, on any computer. */
  keyOf(nodes: readonly SceneNode[]): Promise<string>;
}

/** The raster pictures that a deck has asked for. Each is opened once, and a fault in one is reported once. */
export class PictureLibrary {
  cache: PictureCache | undefined;
  sceneTools: SceneTools | undefined;
  /** By real path or by data URI. */
  private readonly sources = new Map<string, PictureSource | undefined>();
  private readonly realPaths = new RecentMap<string, string>(1000);
  private readonly checks = new Map<PictureSource, () => Promise<void>>();
  private readonly search: PictureSearch;

  constructor(
    private readonly files: DeckFiles,
    readonly report: Report,
    readonly assets: Assets = {
      headers: new Loader((source) => readHeader(files.host, source)),
      simplifiedArt: new Loader((svg) => files.host.pictures.simplifyArt(svg)),
    },
  ) {
    this.search = new PictureSearch(files);
  }

  get host(): Host {
    return this.files.host;
  }

  get isEmpty(): boolean {
    return this.sources.size === 0;
  }

  /** From now on, prepared pictures are kept in this folder for the next run. */
  cacheIn(outputFolder: string): void {
    this.cache = this.host.pictures.cacheIn(outputFolder);
  }

  /** Loads the headers of the pictures that some paths or names may stand for. It reports nothing, as they may go unused. */
  async preload(names: Iterable<string>): Promise<void> {
    const sourcesOf = (name: string) => {
      const exact = isDataUri(name) ? name : this.files.peek(name);
      return exact ?? this.search.candidates(name).flatMap((path) => this.files.peek(path) ?? []);
    };
    const sources = unique(names)
      .filter((name) => !isWebAddress(name))
      .flatMap(sourcesOf);
    await eachAtOnce(new Set(sources), HEADERS_AT_ONCE, (source) => this.assets.headers.load(source));
  }

  mayFind(written: string): boolean {
    return !isWebAddress(written) && this.search.candidates(written).length > 0;
  }

  /** The path as it is written or, if nothing is there, that of the deck's one picture that it can mean. */
  find(written: string): string {
    // A drawing program writes a link as a file: address.
    const path = written.replace(/^file:(\/\/)?(.*)/is, (_, __, rest) => unescaped(rest));
    // A path that leads out of the deck does not mean a file of the same name inside it.
    if (/^(data:|\.\.\/)/i.test(path) || isWebAddress(path)) return written;
    if (this.realPaths.has(path) || this.files.mayRead(path)) return path;
    const [found, another] = this.search.candidates(path);
    if (found === undefined || another !== undefined) return written;
    const where = found.includes('/') ? `${dirname(found)}/` : "the deck's folder";
    this.files.onGuess?.(`Pictures that are not named by their exact path were found in ${where}.`);
    return found;
  }

  /** Where a picture really is. Reports a path that leads to none, or to one that the deck may not read. */
  locate(path: string, place: () => Place, report: Report): string | undefined {
    if (/^[a-z][a-z\d+.-]+:(?! )/i.test(path) || isWebAddress(path)) {
      const hint = isWebAddress(path) ? ADDRESS_HINT : "save the picture in the deck's folder, and give its path";
      report('outside-root', place(), `${path.slice(0, 80)} is an address, and nothing is fetched from one`, hint);
      return undefined;
    }
    try {
      return remember(this.realPaths, path, () => this.files.realPath(path));
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      if (error.code === 'missing-file') report('missing-picture', place(), ...this.lack(path, error.hint));
      else report(error.code, place(), error.message, error.hint);
      return undefined;
    }
  }

  /** From a path or a data URI. Undefined, and reported, if there is nothing to draw. */
  open(path: string, place: () => Place, report: Report): PictureSource | undefined {
    if (isDataUri(path)) return this.opened(path, 'the embedded picture', place);
    const real = this.locate(path, place, report);
    const file = () => ({ file: this.files.label(path) });
    return real === undefined ? undefined : this.opened(real, path, file);
  }

  /** Adds a picture that is no file, such as painted SVG art, so that it is verified too. */
  adopt(source: PictureSource): void {
    this.sources.set(`made:${this.sources.size}`, source);
  }

  /** Keeps a check that needs a picture's pixels, since layout cannot wait for them. */
  whenVerified(source: PictureSource, check: () => Promise<void>): void {
    this.checks.set(source, check);
  }

  /** Decodes the pictures that no output has decoded, so that damage is reported. */
  async verify(): Promise<void> {
    const checks = [...this.checks.values()];
    this.checks.clear();
    await Promise.all(checks.map((check) => check()));
    await Promise.all(Array.from(this.sources.values(), (source) => source?.verify()));
  }

  private lack(path: string, hint: string): Complaint {
    const several = this.search.candidates(path);
    if (several.length > 1) return [`${path} may be any of ${several.length} pictures`, `write ${listed(several)}`];
    const isForeign = /^[a-z]:\//i.test(path);
    return [`there is no picture ${path}`, isForeign ? "copy it into the deck's folder, where it will be found" : hint];
  }

  private opened(source: string, name: string, place: () => Place): PictureSource | undefined {
    return remember(this.sources, source, () =>
      attempt(this.report, () => new PictureFile(name, source, this.assets.headers.get(source), place(), this)),
    );
  }
}

const START_BYTES = 64;

const USABLE = /^(\x89PNG|\xff\xd8\xff|RIFF.{4}WEBP|II[*+]\0|MM\0[*+]|.{4}ftyp.*avi[fs])/s;

const OTHERS: readonly (readonly [RegExp, string])[] = [
  [/^$/, 'is empty'],
  [/^GIF8/, 'is a GIF'],
  [/^BM/, 'is a BMP'],
  [/^8BPS/, 'is a Photoshop file'],
  [/^\W*(\?xml|svg)/, 'is an SVG, which must be a file whose name ends in .svg'],
  [/^%PDF/, 'is a PDF'],
  [/^.{4}ftyp(hei|hev|mif)/s, 'is a HEIC'],
  [/^version https:\/\/git-lfs/, 'is a Git LFS pointer, and not the picture itself'],
  [/^\W*(!doctype html|html)/i, 'is a web page, and not the picture on it'],
];

type Refusal = readonly [code: Code, predicate: string, hint: string];
type HeaderReading = PictureHeader | Refusal;

export const DAMAGED: Refusal = ['broken-picture', 'is damaged or cut short', 'save it or copy it again'];

/** `source` is a real path that the deck may read, or a data URI. */
export async function readHeader({ files, pictures }: Host, source: string): Promise<HeaderReading> {
  const input = inputOf(source);
  let start: string;
  try {
    start = strFromU8(
      typeof input === 'string' ? files.read(input, START_BYTES) : input.subarray(0, START_BYTES),
      true,
    );
  } catch (error) {
    return ['unreadable-file', `cannot be read: ${systemReason(error)}`, 'check its permissions'];
  }
  // The decoder knows more kinds than these, and some of them can refer to other files.
  if (!USABLE.test(start)) {
    const kind = OTHERS.find(([pattern]) => pattern.test(start))?.[1] ?? 'is not a picture';
    return ['broken-picture', kind, 'save it as PNG, JPEG, WebP, AVIF or TIFF'];
  }
  const header = await pictures.header(input);
  if (header === 'damaged') return DAMAGED;
  if (header === 'unsupported')
    return [
      'broken-picture',
      'is in a format that this browser cannot read',
      'save it as PNG or JPEG, or use the command line',
    ];
  const { width, height } = header;
  if (width * height <= LIMITS.picturePixels) return header;
  const size = `has ${width} × ${height} pixels, and the limit is ${LIMITS.picturePixels / 1e6} megapixels`;
  return ['over-limit', size, 'scale it down; a poker card needs only 750 × 1050'];
}

const inputOf = (source: string): PictureInput => (isDataUri(source) ? bytesOf(source) : source);

/** If this is the data URI of an SVG file, a function that reads it. Inkscape embeds a drawing so. */
export function embeddedSvg(source: string): (() => Uint8Array) | undefined {
  if (!isDataUri(source) || !/^\W*(\?xml|svg|!--|!DOCTYPE svg)/.test(strFromU8(bytesOf(source.slice(0, 200)), true)))
    return undefined;
  return () => bytesOf(source);
}

function bytesOf(source: string): Uint8Array {
  // Drawing programs break the data into lines, and some escape the breaks.
  const data = source
    .slice(source.indexOf(',') + 1)
    .replace(/%([\da-f]{2})/gi, (_, code) => String.fromCharCode(Number(`0x${code}`)));
  return /^[^,]*;\s*base64,/i.test(source) ? fromBase64(data) : strToU8(data, true);
}

/** Skips what is not Base64, where `atob` would throw. Real damage shows when the picture is decoded. */
function fromBase64(text: string): Uint8Array {
  const digits = text
    .replace(/=.*/s, '')
    .replaceAll('-', '+')
    .replaceAll('_', '/')
    .replace(/[^A-Za-z\d+/]/g, '');
  return strToU8(atob(digits.length % 4 === 1 ? digits.slice(0, -1) : digits), true);
}

/** A picture that the deck holds, as a file or as a data URI. */
class PictureFile extends PictureSource {
  private knownDigest: Promise<string> | undefined;
  private readonly input: PictureInput;

  /** Throws a Fault if the picture is of no use. */
  constructor(name: string, source: string, reading: HeaderReading, place: Place, context: SourceContext) {
    if (!('width' in reading)) throw new Fault(reading[0], place, `${name} ${reading[1]}`, reading[2]);
    super(name, place, context, reading);
    this.input = inputOf(source);
  }

  async decode(size: Size): Promise<Pixels | undefined> {
    const { host, report } = this.context;
    const pixels = await host.pictures.decode(this.input, this.header, size);
    const [code, predicate, hint] = DAMAGED;
    if (!pixels) report(code, this.place, `${this.name} ${predicate}`, hint);
    return pixels;
  }

  digest(): Promise<string> {
    const { host, cache } = this.context;
    this.knownDigest ??=
      typeof this.input === 'string'
        ? host.pictures.checksum(this.input, cache).catch(() => '')
        : Promise.resolve(host.hash([this.input]));
    return this.knownDigest;
  }
}
