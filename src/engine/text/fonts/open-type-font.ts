import * as hb from 'harfbuzzjs';
import { remember } from '../../base/cache.ts';
import { type Box, scaling } from '../../base/geometry.ts';
import { joinPaths, type Path, parsePath, transformPath } from '../../base/path.ts';
import type { Font, FontSubset, Glyph } from '../model.ts';
import type { Face } from './face.ts';
import { subsetFont } from './subset.ts';

const USUAL_CAP_HEIGHT = 0.7;
const MOST_VARIANTS = 32;
const NO_INK = /[\s\p{Default_Ignorable_Code_Point}]/u;

const noVariants = (): Glyph[] => [];

/** A face, with the axes of a variable font set. */
export class OpenTypeFont implements Font {
  readonly id: string;
  readonly family: string;
  readonly postscriptName: string;
  readonly weight: number;
  readonly italic: boolean;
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

  /** One object for glyphs that are set alike, so that a deck's words take little memory. */
  shared(glyph: Glyph): Glyph {
    const { id, text, advance, dx, dy } = glyph;
    const variants = remember(this.#variants, id, noVariants);
    for (const known of variants)
      if (known.advance === advance && known.text === text && known.dx === dx && known.dy === dy) return known;
    if (variants.length < MOST_VARIANTS) variants.push(glyph);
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

  subset(glyphs: readonly number[]): FontSubset {
    const bytes = subsetFont(this.#face, this.#axes, glyphs);
    if (!bytes) throw new Error(`The font ${this.postscriptName} is damaged and cannot be embedded`);
    return { bytes, outlines: this.#face.outlines, glyphs: new Map([0, ...glyphs].map((glyph) => [glyph, glyph])) };
  }

  // The H comes first, because many free fonts declare a cap height that their letters do not have.
  private measureCapHeight(): number {
    const capital = this.handle.nominalGlyph('H'.charCodeAt(0));
    const measured = capital && this.handle.glyphExtents(capital)?.yBearing;
    const units = measured || this.handle.getMetricPosition(hb.MetricsTag.CAP_HEIGHT);
    return units && units > 0 ? units / this.unitsPerEm : USUAL_CAP_HEIGHT;
  }
}
