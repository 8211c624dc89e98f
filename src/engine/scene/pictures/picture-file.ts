import { strFromU8, strToU8 } from 'fflate';
import type { Code } from '../../base/codes.ts';
import type { Size } from '../../base/geometry.ts';
import type { Host, PictureHeader, PictureInput, Pixels } from '../../base/host.ts';
import { LIMITS } from '../../base/limits.ts';
import { systemReason } from '../../base/messages.ts';
import { isDataUri } from '../../base/picture-paths.ts';
import type { Place } from '../../base/place.ts';
import { Fault } from '../../base/problems.ts';
import { PictureSource, type SourceContext } from './source.ts';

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
/** A picture's header, or why the picture is of no use. */
export type HeaderReading = PictureHeader | Refusal;

const DAMAGED: Refusal = ['broken-picture', 'is damaged or cut short', 'save it or copy it again'];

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

function inputOf(source: string): PictureInput {
  if (!isDataUri(source)) return source;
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
export class PictureFile extends PictureSource {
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
    const {
      input,
      context: { host, cache },
    } = this;
    this.knownDigest ??=
      typeof input === 'string'
        ? host.pictures.checksum(input, cache).catch(() => '')
        : Promise.resolve(host.hash([input]));
    return this.knownDigest;
  }
}
