// What the typesetter takes and gives: styled spans and a frame in, lines of positioned glyphs out.
import type { Box, Matrix, Mm, Path } from '../base/geometry.ts';
import type { Font, Glyph } from './fonts/open-type.ts';

/** Glyphs of one font and size from left to right, starting at `x` on the baseline `y`. */
export interface GlyphRun {
  readonly font: Font;
  readonly size: Mm;
  readonly x: Mm;
  readonly y: Mm;
  readonly width: Mm;
  readonly rightToLeft: boolean;
  /** The glyphs, word by word. Every use of a word shares one list, so an output can cache by it. */
  readonly words: readonly (readonly Glyph[])[];
  /** Only on a path: for each glyph, what moves it there from where it would stand on a straight line. */
  readonly bends?: readonly Matrix[];
}

export function glyphsOf({ words }: GlyphRun): Glyph[] {
  const glyphs: Glyph[] = [];
  for (const word of words) for (const glyph of word) glyphs.push(glyph);
  return glyphs;
}

export interface TextStyle {
  /** In order of choice. Other fonts supply the letters that these lack. */
  readonly families: readonly string[];
  readonly weight: number;
  readonly italic: boolean;
  /** The size as a multiple of the box's type size. */
  readonly scale: number;
  /** In ems. */
  readonly letterSpacing: number;
  readonly transform: 'none' | 'uppercase' | 'lowercase';
  readonly smallCaps: boolean;
  /** OpenType features, on top of `lnum`, which is on unless it is switched off here. */
  readonly features: Readonly<Record<string, number>>;
  readonly underline?: boolean;
  readonly strike?: boolean;
  /** How far the text is raised above the baseline, in ems. */
  readonly rise?: number;
  /** Indents a paragraph that begins in this style, by a multiple of the box's type size. */
  readonly indent?: number;
  /** Aligns a paragraph that begins in this style. */
  readonly align?: Align;
  /**
   * A `break` ends a paragraph unless one has just ended, and a `gap` leaves space too; the text of both is `\n`. A
   * `marker` hangs in the indent of the words after it. A `rule` is a line across the frame, whatever its text.
   */
  readonly role?: 'break' | 'gap' | 'marker' | 'rule';
}

/** The lightest weight that counts as bold. */
export const SEMIBOLD = 600;

export const PLAIN_STYLE: TextStyle = {
  families: [],
  weight: 400,
  italic: false,
  scale: 1,
  letterSpacing: 0,
  transform: 'none',
  smallCaps: false,
  features: {},
};

/** Text in one style. `tag` is the caller's own data, such as a paint, and comes back on the span's line items. */
export interface Span<Tag> {
  /** `\n` ends a paragraph, and U+2028 only a line. */
  readonly text: string;
  readonly style: TextStyle;
  readonly tag: Tag;
  /** Makes the span an icon of this size in ems, which wraps like a letter. Its text is ignored. */
  readonly icon?: { readonly width: number; readonly height: number };
}

export type Align = 'start' | 'center' | 'end' | 'justify' | 'left' | 'right';

/** The part of a frame's width that a line may take, from the frame's left edge. */
export interface LineRoom {
  readonly x: Mm;
  readonly width: Mm;
}

/** Narrows the lines of a frame that has a width, so that its text flows round something. */
export interface FrameShape {
  /** Lines that begin below this have the frame's whole width. */
  readonly depth: Mm;
  /** The room of a line that lies between two heights. A line whose first word has no room there moves down. */
  roomBetween(top: Mm, bottom: Mm): LineRoom;
  /** The share of the frame's spare height that goes above the text. Shaped text cannot be moved once it is set. */
  readonly valign?: number;
}

export interface TextFrame {
  /** Without a width, lines end only where the text says, and align within the longest. */
  readonly width?: Mm;
  readonly height?: Mm;
  readonly maxLines?: number;
  readonly size: Mm;
  /** The text shrinks in quarter points as far as this. */
  readonly minSize?: Mm;
  readonly align: Align;
  /** A multiple of the type size. */
  readonly lineHeight: number;
  /** A multiple of the type size. */
  readonly paragraphGap: number;
  readonly hyphenate: boolean;
  /** Forces the direction of every paragraph, whatever its letters and the language. */
  readonly rightToLeft?: boolean;
  /** Makes the spaces at the end of a paragraph a part of its last line. */
  readonly keepsSpaces?: boolean;
  readonly shape?: FrameShape;
}

export type LineItem<Tag> =
  | { readonly kind: 'run'; readonly run: GlyphRun; readonly tag: Tag }
  | { readonly kind: 'icon'; readonly box: Box; readonly bend?: Matrix; readonly tag: Tag }
  /** A rule between paragraphs, or a line under or through words. Its `path` stands for the box if it is bent. */
  | { readonly kind: 'rule'; readonly box: Box; readonly path?: Path; readonly tag: Tag };

/** Positions are from the frame's top left corner. */
export interface TextLine<Tag> {
  readonly top: Mm;
  readonly height: Mm;
  readonly baseline: Mm;
  readonly x: Mm;
  readonly width: Mm;
  /** In reading order. */
  readonly items: readonly LineItem<Tag>[];
}

/** A bold or italic that was asked for, and that the family in which the text is set does not have. */
export interface LackingStyle {
  readonly family: string;
  readonly style: 'bold' | 'italic' | 'bold italic';
}

/** A word that is set, wholly or partly, in a fallback font. */
export interface MixedWord<Tag> {
  readonly word: string;
  readonly families: readonly string[];
  readonly tag: Tag;
}

export interface TextLayout<Tag> {
  readonly lines: readonly TextLine<Tag>[];
  readonly size: Mm;
  /** The width of the longest line. */
  readonly width: Mm;
  readonly height: Mm;
  /** About how many characters must go for the text to fit; 0 if it does. */
  readonly excess: number;
  /** A word that is wider than the frame even at the smallest size. */
  readonly tooWide?: string;
  /** Characters that no font has, each once. */
  readonly missing: readonly { readonly character: string; readonly tag: Tag }[];
  readonly lackingStyles: readonly LackingStyle[];
  readonly mixedWords: readonly MixedWord<Tag>[];
}

export const runsOf = ({ lines }: TextLayout<unknown>): GlyphRun[] =>
  lines.flatMap(({ items }) => items.flatMap((item) => (item.kind === 'run' ? item.run : [])));

/** Stands for an icon in a paragraph's text. */
export const ICON_CHARACTER = '\ufffc';
export const LINE_SEPARATOR = '\u2028';
export const SOFT_HYPHEN = '\u00ad';
