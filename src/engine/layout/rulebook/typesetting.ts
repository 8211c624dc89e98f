import { splitIntoRuns } from '../../base/collections.ts';
import { BLACK, type Colour, mix, parseColour, rgb, WHITE } from '../../base/colour.ts';
import {
  type Box,
  fitInto,
  fromPoints,
  type Mm,
  type Path,
  parseLength,
  rectangle,
  type Size,
} from '../../base/geometry.ts';
import { suggestion, unknownFont } from '../../base/messages.ts';
import { placeOf } from '../../base/values.ts';
import { type Bookmark, filled, group, type Link, type SceneNode, type Structure } from '../../scene/nodes.ts';
import type { Edition } from '../../template/edition.ts';
import { withLook } from '../../template/elements/shared/text-spans.ts';
import { reportFontProblems } from '../../template/font-problems.ts';
import type { Icon } from '../../template/resources.ts';
import { describeLack } from '../../text/font-problems.ts';
import { type Align, PLAIN_STYLE, type Span, type TextLayout, type TextLine } from '../../text/model.ts';
import { type Backdrop, Galley, type Graphics, joinGraphics, movedGraphics, type Slice } from '../paginate.ts';
import type { Inline, Inlines } from './blocks.ts';

/** The rulebook's look, from the deck's `rulebook` settings and the size of the page. */
interface Theme {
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
  const count = Math.max(1, Math.min(settings.columns ?? 2, mostColumns));
  const columnWidth = (area.width - GUTTER * (count - 1)) / count;
  const columns = Array.from({ length: count }, (_, index) => index * (columnWidth + GUTTER));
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
    columns: typesetter.rightToLeft ? columns.toReversed() : columns,
    columnWidth,
    rightToLeft: typesetter.rightToLeft,
  };
}

/** The width in which blocks are set: a column, the whole page, or the inside of a list or a call-out. */
export interface Measure {
  /** Measured from the side at which lines start. */
  readonly indent: Mm;
  readonly width: Mm;
  readonly isWide?: boolean;
  readonly backdrops: readonly Backdrop[];
  readonly parent?: Structure;
}

export class RulebookGalley extends Galley {
  readonly column: Measure;
  readonly wide: Measure;
  private space = 0;
  private isSpaceFixed = false;

  constructor(
    readonly edition: Edition,
    readonly theme: Theme,
    /** The headings that links may lead to. */
    readonly anchors: ReadonlySet<string>,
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

  addIn(measure: Measure, slice: Omit<Slice, 'spaceBefore' | 'backdrops'>): void {
    this.slices.push({
      span: measure.isWide ? 'wide' : undefined,
      ...slice,
      spaceBefore: this.space,
      backdrops: measure.backdrops,
    });
    this.space = 0;
    this.isSpaceFixed = false;
  }

  /** Sets a few words that no author wrote, such as a list's marker or a page number. */
  label(text: string | number, style: TypeStyle): SetText {
    const words = typeof text === 'number' ? this.edition.resources.text.numbers.format(text) : text;
    return new SetText(this, [{ text: words, place: () => ({ file: '' }) }], style);
  }

  /** The left edge of something that stands `offset` from the start of a measure. */
  left(measure: Measure, offset = 0, width = measure.width): Mm {
    const whole = measure.isWide ? this.theme.area.width : this.theme.columnWidth;
    return this.theme.rightToLeft ? whole - measure.indent - offset - width : measure.indent + offset;
  }

  /** A rectangle across a measure. */
  strip(measure: Measure, y: Mm, height: Mm, radius?: Mm): Path {
    return rectangle({ x: this.left(measure), y, width: measure.width, height }, radius);
  }
}

/** Whatever is left out is as in the body text. */
export interface TypeStyle {
  readonly scale?: number;
  readonly fonts?: readonly string[];
  readonly bold?: boolean;
  readonly italic?: boolean;
  readonly colour?: Colour;
  readonly align?: Align;
  readonly lineHeight?: number;
}

interface SpanTag {
  readonly inline: Inline;
  readonly icon?: Icon;
}

const LINE_HEIGHT = 1.25;
const WEB_ADDRESS = /^(https?:\/\/|mailto:)\S+$/i;

export class SetText {
  readonly width: Mm;
  readonly height: Mm;
  readonly lines: readonly TextLine<SpanTag>[];

  /** Without a width the words are only measured, and nothing is reported. */
  constructor(
    private readonly galley: RulebookGalley,
    private readonly words: Inlines,
    private readonly style: TypeStyle,
    width?: Mm,
  ) {
    const { theme, edition } = galley;
    const { scale = 1, align = 'start', lineHeight = LINE_HEIGHT } = style;
    const frame = { width, size: theme.size * scale, align, lineHeight, paragraphGap: 0, hyphenate: true };
    const spans = words.flatMap((inline) => this.spanOf(inline));
    const layout = edition.resources.typesetter.layout(spans, frame);
    this.width = layout.width;
    this.height = layout.height;
    this.lines = layout.lines;
    if (width !== undefined) this.reportProblems(layout);
  }

  /** Draws all lines from the top left corner. Without a structure, they are tagged as decoration. */
  draw(structure?: Structure): Graphics {
    // An empty cell is a cell all the same: without it, those after it would be read under the wrong headings.
    if (structure && this.lines.every(({ items }) => items.length === 0)) return { nodes: [group([], { structure })] };
    return joinGraphics(this.lines.map((line) => this.drawLine(line, structure)));
  }

  /** Adds each line as a slice. Neither the first nor the last is left alone in a column. */
  addTo(measure: Measure, structure: Structure, bookmark?: Bookmark): void {
    const x = this.galley.left(measure);
    for (const [index, line] of this.lines.entries()) {
      const linesLeft = this.lines.length - 1 - index;
      this.galley.addIn(measure, {
        height: line.height,
        keepWithNext: linesLeft > 0 && (index === 0 || linesLeft === 1),
        bookmark: index === 0 ? bookmark : undefined,
        draw: () => movedGraphics(this.drawLine(line, structure), x, -line.top),
      });
    }
  }

  private drawLine({ items, top, height }: TextLine<SpanTag>, structure: Structure | undefined): Graphics {
    const { theme, edition } = this.galley;
    const links: Link[] = [];
    const nodes = splitIntoRuns(items, (item, first) => item.tag.inline.link === first.tag.inline.link).map((part) => {
      const to = part[0].tag.inline.link;
      const own = to && structure ? { type: 'Link', parent: structure } : structure;
      if (to) {
        const boxes = part.map((item) => (item.kind === 'run' ? item.run : item.box));
        const left = Math.min(...boxes.map(({ x }) => x));
        const right = Math.max(...boxes.map(({ x, width }) => x + width));
        links.push({ to, box: { x: left, y: top, width: right - left, height }, structure: own });
      }
      const fill = to ? theme.colour : (this.style.colour ?? BLACK);
      const drawn = part.flatMap((item): SceneNode | [] => {
        if (item.kind === 'run') return { kind: 'text', runs: [item.run], fill };
        if (item.kind === 'rule') return filled(rectangle(item.box), fill);
        const { icon } = item.tag;
        if (!icon) return [];
        const transform = fitInto(icon.viewBox, item.box);
        return group(icon.draw(fill, undefined, edition.resources), { transform, role: 'symbol' });
      });
      return group(drawn, { structure: own });
    });
    return { nodes, links };
  }

  private spanOf(inline: Inline): Span<SpanTag>[] {
    const { theme, edition } = this.galley;
    const { fonts = theme.fonts, bold, italic = false } = this.style;
    const plain = {
      ...PLAIN_STYLE,
      families: fonts,
      weight: bold || inline.bold ? 700 : 400,
      italic: italic !== Boolean(inline.italic),
    };
    const style = withLook(plain, inline.look);
    if (!inline.isIcon) return [{ text: inline.text, style, tag: { inline } }];
    const place = () => inline.place(`:${inline.text}:`);
    const icon = edition.resources.icons.need(inline.text, place, edition.report, true);
    if (!icon) return [];
    const { width, height } = icon.viewBox;
    return [{ text: '', style, tag: { inline, icon }, icon: { width: width / height, height: 1 } }];
  }

  private reportProblems(layout: TextLayout<SpanTag>): void {
    const { anchors, edition } = this.galley;
    const { report } = edition.problems;
    const { tooWide } = layout;
    reportFontProblems(layout, (tag) => tag.inline, edition.resources, report);
    const [first] = this.words;
    if (first) for (const lack of layout.lackingStyles) report('missing-style', first.place(), ...describeLack(lack));
    const wide = tooWide && (this.words.find(({ text }) => text.includes(tooWide)) ?? this.words[0]);
    if (wide) {
      const message = `"${tooWide.slice(0, 40)}" is too wide for its column`;
      report('text-overflow', wide.place(tooWide), message, 'shorten it, or put a space or a soft hyphen in it');
    }
    for (const { link, place } of this.words) {
      if (link === undefined || WEB_ADDRESS.test(link) || (link.startsWith('#') && anchors.has(link.slice(1))))
        continue;
      const known = [...anchors].map((anchor) => `#${anchor}`);
      const hint = suggestion(link, known, 'link to #heading, or to an address that starts with https://');
      report('broken-link', place(link), `the link to "${link}" leads nowhere`, hint);
    }
  }
}
