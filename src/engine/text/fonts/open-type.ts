import * as hb from 'harfbuzzjs';
import { remember } from '../../base/collections.ts';
import { type Box, joinPaths, type Path, parsePath, scaling, transformPath } from '../../base/geometry.ts';
import type { Host } from '../../base/host.ts';

// Reads a font file with HarfBuzz: the faces in it, and their metrics, outlines and subsets.
const NAME_IDS = { family: 1, postscript: 6, typographicFamily: 16 };
const NORMAL_WIDTH_CLASS = 5;
const ITALIC_OR_OBLIQUE = 0x201;

export interface Face {
  /** Supplies the subsetter. */
  readonly host: Host;
  /** The plain OpenType file, in which the face has the number `index`. */
  readonly bytes: Uint8Array;
  readonly index: number;
  readonly fingerprint: string;
  readonly handle: hb.Face;
  readonly family: string;
  /** The family as a word processor lists it, such as "Source Sans Light". */
  readonly menuFamily: string;
  readonly postscriptName: string;
  readonly weight: number;
  readonly italic: boolean;
  /** 0 unless the face is condensed or expanded. */
  readonly widthDeviation: number;
  readonly outlines: 'truetype' | 'cff';
  /** Whether it has glyphs in colour, whose plain outlines may be empty. */
  readonly hasColour: boolean;
  readonly axes: Readonly<Record<string, hb.AxisInfo>>;
}

/** Sign-offs record this as part of a font's id, so it must never change. */
export const fingerprintOf = (host: Host, bytes: Uint8Array): string => host.hash([bytes], 'sha1').slice(0, 12);

/** Gives a function that opens the faces of a plain OpenType file, and throws the reason if one cannot be printed. */
export function faceReader(host: Host, bytes: Uint8Array): (index: number) => Face {
  const blob = new hb.Blob(bytes);
  const fingerprint = fingerprintOf(host, bytes);
  return (index) => {
    const handle = new hb.Face(blob, index);
    const has = (table: string) => handle.referenceTable(table) !== undefined;
    const lacking = ['cmap', 'head', 'hhea', 'hmtx', 'maxp'].find((table) => !has(table));
    if (lacking) throw new Error(`it has no ${lacking} table`);
    if (!['glyf', 'CFF ', 'CFF2'].some(has)) throw new Error('it has no outlines, only pictures');
    const family = nameOf(handle, NAME_IDS.typographicFamily) || nameOf(handle, NAME_IDS.family);
    if (!family) throw new Error('it has no family name');
    return {
      host,
      bytes,
      index,
      fingerprint,
      handle,
      family,
      menuFamily: nameOf(handle, NAME_IDS.family) || family,
      postscriptName: (nameOf(handle, NAME_IDS.postscript) || family).replace(/[^\w.+-]/g, '') || 'Font',
      outlines: has('glyf') ? 'truetype' : 'cff',
      hasColour: ['COLR', 'SVG ', 'CBDT', 'sbix'].some(has),
      axes: handle.getAxisInfos(),
      ...styleOf(handle),
    };
  };
}

function nameOf(face: hb.Face, id: number): string {
  const names = face.listNames().filter(({ nameId }) => nameId === id);
  const name = names.find(({ language }) => /^en\b/.test(language)) ?? names[0];
  return name ? face.getName(id, name.language).trim() : '';
}

function styleOf(face: hb.Face) {
  const field = (tag: string, offset: number) => {
    const table = face.referenceTable(tag);
    return ((table?.[offset] ?? 0) << 8) | (table?.[offset + 1] ?? 0);
  };
  const macStyle = field('head', 44);
  const weightClass = field('OS/2', 4) || (macStyle & 1 ? 700 : 400);
  return {
    // Some old fonts count their weights from 1 to 9.
    weight: weightClass < 10 ? weightClass * 100 : weightClass,
    italic: (field('OS/2', 62) & ITALIC_OR_OBLIQUE) !== 0 || (macStyle & 2) !== 0,
    widthDeviation: Math.abs((field('OS/2', 6) || NORMAL_WIDTH_CLASS) - NORMAL_WIDTH_CLASS),
  };
}

type Axes = Readonly<Record<string, number>>;

const DEFAULT_CAP_HEIGHT = 0.7;
const MAX_VARIANTS = 32;
const NO_INK = /[\s\p{Default_Ignorable_Code_Point}]/u;

const noVariants = (): Glyph[] => [];

/** Lengths are in ems, with y pointing down, so that one shaped word serves every size. */
export interface Glyph {
  readonly id: number;
  /** The first glyph of a cluster carries all of its characters, and the others none. */
  readonly text: string;
  readonly advance: number;
  readonly dx: number;
  readonly dy: number;
}

/** One face at one weight. Its metrics are in ems, with y pointing up as in the font file. */
export class Font {
  /** Differs between fonts that draw differently, and is the same on every run and machine. */
  readonly id: string;
  readonly family: string;
  readonly postscriptName: string;
  readonly weight: number;
  readonly italic: boolean;
  readonly outlines: Face['outlines'];
  readonly ascent: number;
  /** Negative. */
  readonly descent: number;
  readonly capHeight: number;
  readonly unitsPerEm: number;
  readonly handle: hb.Font;
  readonly #face: Face;
  readonly #axes: Axes;
  readonly #coverage = new Map<string, boolean>();
  readonly #advances = new Map<number, number>();
  readonly #bounds = new Map<number, Box | undefined>();
  readonly #outlines = new Map<number, Path>();
  readonly #variants = new Map<number, Glyph[]>();

  constructor(face: Face, axes: Axes = {}) {
    const settings = Object.entries(axes);
    this.#face = face;
    this.#axes = axes;
    this.handle = new hb.Font(face.handle);
    if (settings.length > 0) this.handle.setVariations(settings.map(([axis, value]) => new hb.Variation(axis, value)));
    this.family = face.family;
    this.postscriptName = [face.postscriptName, ...settings.map(([axis, value]) => `${value}${axis}`)].join('_');
    this.id = `${this.postscriptName}-${face.fingerprint}-${face.index}`;
    this.weight = axes.wght ?? face.weight;
    this.italic = face.italic || Boolean(axes.ital ?? axes.slnt);
    this.outlines = face.outlines;
    this.unitsPerEm = face.handle.upem;
    const { ascender, descender } = this.handle.hExtents();
    this.ascent = ascender / this.unitsPerEm;
    this.descent = -Math.abs(descender) / this.unitsPerEm;
    this.capHeight = this.measureCapHeight();
  }

  has(character: string): boolean {
    return remember(this.#coverage, character, () => {
      const glyph = this.handle.nominalGlyph(character.codePointAt(0) ?? 0);
      if (!glyph) return false;
      return !this.#face.hasColour || NO_INK.test(character) || this.outline(glyph).steps !== '';
    });
  }

  /** Returns one object for all glyphs that are set alike, so that a deck's words take little memory. */
  intern(glyph: Glyph): Glyph {
    const { id, text, advance, dx, dy } = glyph;
    const variants = remember(this.#variants, id, noVariants);
    for (const known of variants)
      if (known.advance === advance && known.text === text && known.dx === dx && known.dy === dy) return known;
    if (variants.length < MAX_VARIANTS) variants.push(glyph);
    return glyph;
  }

  advance(glyph: number): number {
    return remember(this.#advances, glyph, () => this.handle.glyphHAdvance(glyph) / this.unitsPerEm);
  }

  /** In ems with y pointing down, ready for a scene. The same glyph gives the same object. */
  outline(glyph: number): Path {
    return remember(this.#outlines, glyph, () => {
      const path = parsePath(this.handle.glyphToPath(glyph)) ?? joinPaths([]);
      return transformPath(scaling(1 / this.unitsPerEm, -1 / this.unitsPerEm), path);
    });
  }

  /** The box around the outline, which is much cheaper to get. Undefined for a glyph with no ink. */
  bounds(glyph: number): Box | undefined {
    return remember(this.#bounds, glyph, () => {
      const { xBearing = 0, yBearing = 0, width = 0, height = 0 } = this.handle.glyphExtents(glyph) ?? {};
      const em = this.unitsPerEm;
      return width === 0 ? undefined : { x: xBearing / em, y: -yBearing / em, width: width / em, height: -height / em };
    });
  }

  /** A static OpenType file with only these glyphs, which keep their numbers. */
  subset(glyphs: readonly number[]): Uint8Array {
    const bytes = subsetFont(this.#face, this.#axes, glyphs);
    if (!bytes) throw new Error(`The font ${this.postscriptName} is damaged and cannot be embedded`);
    return bytes;
  }

  // The H is measured first, because many free fonts declare a cap height that their letters do not have.
  private measureCapHeight(): number {
    const capital = this.handle.nominalGlyph('H'.charCodeAt(0));
    const measured = capital && this.handle.glyphExtents(capital)?.yBearing;
    const units = measured || this.handle.getMetricPosition(hb.MetricsTag.CAP_HEIGHT);
    return units && units > 0 ? units / this.unitsPerEm : DEFAULT_CAP_HEIGHT;
  }
}

// HarfBuzz's subsetter cuts a font down to the glyphs in use. It comes as bare WebAssembly.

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
function subsetFont(file: Face, axes: Axes, glyphs: readonly number[]): Uint8Array | undefined {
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

export const canBeEmbedded = (face: Face): boolean => subsetFont(face, {}, [1, 2, 3]) !== undefined;

function fileOf(hb: Subsetter, face: Pointer): Uint8Array | undefined {
  const blob = hb.hb_face_reference_blob(face);
  const start = hb.hb_blob_get_data(blob, 0);
  const bytes = new Uint8Array(hb.memory.buffer.slice(start, start + hb.hb_blob_get_length(blob)));
  hb.hb_blob_destroy(blob);
  return bytes.length > 0 ? bytes : undefined;
}
