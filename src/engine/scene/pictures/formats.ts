import { closeSync, openSync, readSync } from 'node:fs';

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

function startOf(input: string | Uint8Array): string {
  if (typeof input !== 'string') return Buffer.from(input.subarray(0, START_BYTES)).toString('latin1');
  const start = Buffer.alloc(START_BYTES);
  const file = openSync(input, 'r');
  try {
    return start.toString('latin1', 0, readSync(file, start));
  } finally {
    closeSync(file);
  }
}

/** Why a file is of no usable kind. The decoder knows more kinds, some of which can refer to other files. */
export function formatFault(input: string | Uint8Array): string | undefined {
  const start = startOf(input);
  if (USABLE.test(start)) return undefined;
  return OTHERS.find(([pattern]) => pattern.test(start))?.[1] ?? 'is not a picture';
}
