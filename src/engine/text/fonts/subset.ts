// Cuts a font down to the glyphs in use, with HarfBuzz's subsetter, which comes as bare WebAssembly.
import type { Host } from '../../base/host.ts';

/** A plain OpenType file, and the number of one of its faces. */
export interface FaceSource {
  /** Supplies the subsetter. */
  readonly host: Host;
  readonly bytes: Uint8Array;
  readonly index: number;
}

type Pointer = number;

interface Subsetter {
  readonly memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(length: number): Pointer;
  free(data: Pointer): void;
  hb_blob_create(data: Pointer, length: number, mode: number, user: Pointer, destroy: Pointer): Pointer;
  hb_blob_destroy(blob: Pointer): void;
  hb_blob_get_data(blob: Pointer, length: Pointer): Pointer;
  hb_blob_get_length(blob: Pointer): number;
  hb_face_create(blob: Pointer, index: number): Pointer;
  hb_face_destroy(face: Pointer): void;
  hb_face_reference_blob(face: Pointer): Pointer;
  hb_set_add(set: Pointer, value: number): void;
  hb_subset_input_create_or_fail(): Pointer;
  hb_subset_input_destroy(input: Pointer): void;
  hb_subset_input_glyph_set(input: Pointer): Pointer;
  hb_subset_input_set(input: Pointer, which: number): Pointer;
  hb_subset_input_set_flags(input: Pointer, flags: number): void;
  hb_subset_input_pin_all_axes_to_default(input: Pointer, face: Pointer): number;
  hb_subset_input_pin_axis_location(input: Pointer, face: Pointer, axis: number, value: number): number;
  hb_subset_or_fail(face: Pointer, input: Pointer): Pointer;
}

const WRITABLE_MEMORY = 2;
const DROPPED_TABLES_SET = 3;
const FLAGS =
  0x1 | // No hinting
  0x2 | // Keep the glyphs' numbers
  0x4 | // Inline CFF subroutines
  0x40 | // Keep the outline of .notdef
  0x4000 | // CFF2 to CFF, since PDF has no CFF2
  0x8000; // An identity charset, through which PDF finds the glyphs of a CID-keyed font
const DROPPED_TABLES = 'GSUB GPOS GDEF BASE MATH STAT COLR CPAL CBDT CBLC sbix VORG vhea vmtx gasp'.split(' ');

const tagNumber = (tag: string) => [...tag.padEnd(4)].reduce((bits, letter) => bits * 256 + letter.charCodeAt(0), 0);

let subsetter: Subsetter | undefined;

function loadSubsetter(host: Host): Subsetter {
  const code = new Uint8Array(host.files.read(host.bundled('dist/harfbuzz-subset.wasm', 'harfbuzzjs')));
  const loaded = new WebAssembly.Instance(new WebAssembly.Module(code)).exports as unknown as Subsetter;
  loaded._initialize();
  return loaded;
}

/**
 * Returns undefined if the font is damaged. Glyphs keep their numbers, since this build of HarfBuzz does not tell how
 * it would renumber them; the empty slots compress to almost nothing.
 */
export function subsetFont(
  file: FaceSource,
  axes: Readonly<Record<string, number>>,
  glyphs: readonly number[],
): Uint8Array | undefined {
  subsetter ??= loadSubsetter(file.host);
  const hb = subsetter;
  const data = hb.malloc(file.bytes.length);
  if (data === 0) return undefined;
  new Uint8Array(hb.memory.buffer).set(file.bytes, data);
  const blob = hb.hb_blob_create(data, file.bytes.length, WRITABLE_MEMORY, 0, 0);
  const face = hb.hb_face_create(blob, file.index);

  const input = hb.hb_subset_input_create_or_fail();
  hb.hb_subset_input_set_flags(input, FLAGS);
  for (const glyph of glyphs) hb.hb_set_add(hb.hb_subset_input_glyph_set(input), glyph);
  for (const tag of DROPPED_TABLES) hb.hb_set_add(hb.hb_subset_input_set(input, DROPPED_TABLES_SET), tagNumber(tag));
  hb.hb_subset_input_pin_all_axes_to_default(input, face);
  for (const [axis, value] of Object.entries(axes)) {
    hb.hb_subset_input_pin_axis_location(input, face, tagNumber(axis), value);
  }

  const subset = hb.hb_subset_or_fail(face, input);
  const bytes = subset === 0 ? undefined : fileOf(hb, subset);
  hb.hb_face_destroy(subset);
  hb.hb_subset_input_destroy(input);
  hb.hb_face_destroy(face);
  hb.hb_blob_destroy(blob);
  hb.free(data);
  return bytes;
}

export const canBeEmbedded = (face: FaceSource): boolean => subsetFont(face, {}, [1, 2, 3]) !== undefined;

function fileOf(hb: Subsetter, face: Pointer): Uint8Array | undefined {
  const blob = hb.hb_face_reference_blob(face);
  const start = hb.hb_blob_get_data(blob, 0);
  const bytes = new Uint8Array(hb.memory.buffer.slice(start, start + hb.hb_blob_get_length(blob)));
  hb.hb_blob_destroy(blob);
  return bytes.length > 0 ? bytes : undefined;
}
