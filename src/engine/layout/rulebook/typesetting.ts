import { type Colour, mix, parseColour, rgb, WHITE } from '../../base/colour.ts';
import { type Box, fromPoints, type Mm, type Path, parseLength, rectangle, type Size } from '../../base/geometry.ts';
import { unknownFont } from '../../base/messages.ts';
import { placeOf } from '../../base/values.ts';
import type { Structure } from '../../scene/nodes.ts';
import type { Edition } from '../../template/edition.ts';
import { type Backdrop, Galley, type Slice } from '../paginate.ts';
import type { Footnote, Inlines } from './blocks.ts';
import type { References } from './references.ts';

/** The rulebook's look, from the deck's `rulebook` settings and the size of the page. */
export interface Theme {
  readonly fonts: readonly string[];
  readonly headingFonts: readonly string[];
  readonly size: Mm;
  readonly colour: Colour;
  readonly tint: Colour;
  /** Where on a page the text goes. */
  readonly area: Box;
  /** The left edges of the columns within the area, in reading order. */
  readonly columns: readonly Mm[];
  readonly columnWidth: Mm;
  /** The same for the index, whose lines are short. */
  readonly narrow: { readonly columns: readonly Mm[]; readonly width: Mm };
  readonly rightToLeft: boolean;
}

const MARGINS = { side: 16, top: 24, foot: 22 };
const GUTTER = 7;
const NARROWEST_COLUMN = 50;
/** A page narrower than this, such as A5, gets smaller type. */
const SMALL_PAGE = 170;

export function themeOf({ game, resources, problems }: Edition, page: Size): Theme {
  const settings = game.settings.rulebook ?? {};
  const { fonts, typesetter } = resources;
  const familyOf = (key: 'font' | 'heading-font') => {
    const family = settings[key];
    if (family === undefined || fonts.has(family)) return family;
    problems.report('unknown-font', placeOf(settings, key), ...unknownFont(family, fonts.families()));
    return undefined;
  };
  const body = [familyOf('font') ?? []].flat();
  const shrink = Math.min(1, page.width / 140, page.height / 200);
  const [side, top, foot] = [MARGINS.side * shrink, MARGINS.top * shrink, MARGINS.foot * shrink];
  const area = { x: side, y: top, width: page.width - 2 * side, height: page.height - top - foot };
  const mostColumns = Math.floor((area.width + GUTTER) / (NARROWEST_COLUMN + GUTTER));
  const divided = (count: number) => {
    const width = (area.width - GUTTER * (count - 1)) / count;
    const columns = Array.from({ length: count }, (_, index) => index * (width + GUTTER));
    return { width, columns: typesetter.rightToLeft ? columns.toReversed() : columns };
  };
  const { columns, width: columnWidth } = divided(Math.max(1, Math.min(settings.columns ?? 2, mostColumns)));
  const colour = parseColour(settings.colour ?? '') ?? rgb(52, 73, 107);
  const typed = settings['font-size'];
  const size = typeof typed === 'number' ? fromPoints(typed) : (parseLength(typed ?? '') ?? fromPoints(11));
  return {
    fonts: body,
    headingFonts: [familyOf('heading-font') ?? [], body].flat(),
    size: page.width < SMALL_PAGE ? size * 0.85 : size,
    colour,
    tint: parseColour(settings.tint ?? '') ?? mix(colour, WHITE, 0.9),
    area,
    columns,
    columnWidth,
    narrow: divided(Math.max(1, mostColumns)),
    rightToLeft: typesetter.rightToLeft,
  };
}

/** The width in which blocks are set: a column, the whole page, or the inside of a list or a call-out. */
export interface Measure {
  /** Measured from the side at which lines start. */
  readonly indent: Mm;
  readonly width: Mm;
  readonly isWide?: boolean;
  readonly isNarrow?: boolean;
  readonly backdrops: readonly Backdrop[];
  readonly parent?: Structure;
}

/** Unlike a gap, a slice that draws this is kept at the top of a page. */
export const DRAW_NOTHING = () => ({ nodes: [] });

/** The share of a column that the footnotes of one line may take before the rest may go on in the next. */
const UNBROKEN_NOTES = 0.25;

/** What the galleys of one setting of the book share. */
export interface Apparatus {
  readonly references: References;
  slicesOf(note: Footnote, isWide: boolean): readonly Slice[];
}

/** A figure that text goes round. It lies between two distances from the start of the column. */
interface Obstacle {
  readonly from: Mm;
  readonly to: Mm;
  readonly isAtStart: boolean;
  /** How far it reaches below the last slice. */
  depth: Mm;
}

export class RulebookGalley extends Galley {
  readonly column: Measure;
  readonly wide: Measure;
  obstacle: Obstacle | undefined;
  /** These are for the next slice. */
  readonly anchors: string[] = [];
  startsColumn = false;
  private readonly notes: Footnote[] = [];
  private space = 0;
  private isSpaceFixed = false;

  constructor(
    readonly edition: Edition,
    readonly theme: Theme,
    readonly apparatus: Apparatus,
  ) {
    super();
    this.column = { indent: 0, width: theme.columnWidth, backdrops: [] };
    this.wide = { indent: 0, width: theme.area.width, backdrops: [], isWide: true };
  }

  /** Asks for space before the next slice. The largest request wins, as with CSS margins, unless one is `fixed`. */
  skip(ems: number, fixed = false): void {
    if (fixed || !this.isSpaceFixed) this.space = Math.max(fixed ? 0 : this.space, ems * this.theme.size);
    this.isSpaceFixed ||= fixed;
  }

  /** Gives the anchors and footnotes of some words to the next slice. */
  carry(words: Inlines): void {
    for (const { anchors = [], note } of words) {
      this.anchors.push(...anchors);
      if (note) this.notes.push(note);
    }
  }

  addIn(measure: Measure, slice: Omit<Slice, 'spaceBefore' | 'backdrops'>): void {
    const { space, obstacle, startsColumn } = this;
    const shared = {
      span: measure.isWide ? ('wide' as const) : measure.isNarrow ? ('narrow' as const) : undefined,
      backdrops: measure.backdrops,
    };
    const cited = this.notes.splice(0).flatMap((note) => this.apparatus.slicesOf(note, Boolean(measure.isWide)));
    const notes = [...cited, ...(slice.notes ?? [])];
    let height = 0;
    const tooLong = notes.findIndex((note, index) => {
      height += note.height;
      return index > 0 && height > UNBROKEN_NOTES * this.theme.area.height;
    });
    const rest = tooLong < 0 ? [] : notes.splice(tooLong);
    if (obstacle) obstacle.depth -= space + slice.height;
    if (obstacle && obstacle.depth <= 0) this.obstacle = undefined;
    const keepWithNext = slice.keepWithNext || this.obstacle !== undefined;
    const anchors = [...this.anchors.splice(0), ...(slice.anchors ?? [])];
    this.slices.push({ ...shared, ...slice, spaceBefore: space, keepWithNext, anchors, notes, startsColumn });
    // A column may end between two lines of a long footnote, since each hangs from a slice of no height.
    for (const note of rest)
      this.slices.push({ ...shared, height: 0, header: slice.header, notes: [note], draw: DRAW_NOTHING });
    this.space = 0;
    this.isSpaceFixed = false;
    this.startsColumn = false;
  }

  /** What a figure leaves of a measure at the next slice, and for how far down. */
  beside(measure: Measure): Measure & { depth: Mm } {
    const { from = 0, to = 0, isAtStart, depth = 0 } = this.obstacle ?? {};
    if (depth <= this.space) return { ...measure, depth: 0 };
    const indent = Math.max(measure.indent, isAtStart ? to : 0);
    const end = Math.min(measure.indent + measure.width, isAtStart ? Infinity : from);
    return { ...measure, indent, width: end - indent, depth: depth - this.space };
  }

  /** Goes on below a figure that has text beside it. */
  clear(measure: Measure): void {
    if (!this.obstacle) return;
    const { space, isSpaceFixed, obstacle } = this;
    this.space = 0;
    this.addIn(measure, { height: obstacle.depth, draw: DRAW_NOTHING });
    [this.space, this.isSpaceFixed] = [space, isSpaceFixed];
  }

  /** The left edge of something that stands `offset` from the start of a measure. */
  left(measure: Measure, offset = 0, width = measure.width): Mm {
    const { area, narrow, columnWidth } = this.theme;
    const whole = measure.isWide ? area.width : measure.isNarrow ? narrow.width : columnWidth;
    return this.theme.rightToLeft ? whole - measure.indent - offset - width : measure.indent + offset;
  }

  /** A rectangle across a measure. */
  strip(measure: Measure, y: Mm, height: Mm, radius?: Mm): Path {
    return rectangle({ x: this.left(measure), y, width: measure.width, height }, radius);
  }
}
