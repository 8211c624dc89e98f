// Reads a font file with HarfBuzz: the faces in it, and their metrics and outlines.
import * as hb from 'harfbuzzjs';
import { remember } from '../../base/collections.ts';
import { type Box, scaling } from '../../base/geometry.ts';
import type { Host } from '../../base/host.ts';
import { joinPaths, type Path, parsePath, transformPath } from '../../base/path.ts';
import type { Font, Glyph } from '../model.ts';
import { type FaceSource, subsetFont } from './subset.ts';

const NAME_IDS = { family: 1, postscript: 6, typographicFamily: 16 };
const NORMAL_WIDTH_CLASS = 5;
const ITALIC_OR_OBLIQUE = 0x201;

export interface Face extends FaceSource {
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
  readonly outlines: Font['outlines'];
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

function styleOf(face: hb.Face): Pick<Face, 'weight' | 'italic' | 'widthDeviation'> {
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

const DEFAULT_CAP_HEIGHT = 0.7;
const MAX_VARIANTS = 32;
const NO_INK = /[\s\p{Default_Ignorable_Code_Point}]/u;

const noVariants = (): Glyph[] => [];

/** A face, with the axes of a variable font set. */
export class OpenTypeFont implements Font {
  readonly id: string;
  readonly family: string;
  readonly postscriptName: string;
  readonly weight: number;
  readonly italic: boolean;
  readonly outlines: Font['outlines'];
  readonly ascent: number;
  readonly descent: number;
  readonly capHeight: number;
  readonly unitsPerEm: number;
  readonly handle: hb.Font;
  readonly #face: Face;
  readonly #axes: Readonly<Record<string, number>>;
  readonly #coverage = new Map<string, boolean>();
  readonly #advances = new Map<number, number>();
  readonly #bounds = new Map<number, Box | undefined>();
  readonly #outlines = new Map<number, Path>();
  readonly #variants = new Map<number, Glyph[]>();

  constructor(face: Face, axes: Readonly<Record<string, number>> = {}) {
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

  outline(glyph: number): Path {
    return remember(this.#outlines, glyph, () => {
      const path = parsePath(this.handle.glyphToPath(glyph)) ?? joinPaths([]);
      return transformPath(scaling(1 / this.unitsPerEm, -1 / this.unitsPerEm), path);
    });
  }

  bounds(glyph: number): Box | undefined {
    return remember(this.#bounds, glyph, () => {
      const { xBearing = 0, yBearing = 0, width = 0, height = 0 } = this.handle.glyphExtents(glyph) ?? {};
      const em = this.unitsPerEm;
      return width === 0 ? undefined : { x: xBearing / em, y: -yBearing / em, width: width / em, height: -height / em };
    });
  }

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
