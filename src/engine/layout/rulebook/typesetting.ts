import { BLACK, type Colour } from '../../base/colour.ts';
import { fitInto, type Mm } from '../../base/geometry.ts';
import { suggestion } from '../../base/messages.ts';
import { rectangle } from '../../base/path.ts';
import { group, type SceneNode, type Structure } from '../../scene/nodes.ts';
import type { Bookmark, Link } from '../../scene/page.ts';
import type { Edition } from '../../template/edition.ts';
import { withLook } from '../../template/elements/shared/text-spans.ts';
import { reportFontProblems } from '../../template/font-problems.ts';
import type { Icon } from '../../template/resources.ts';
import { describeLack } from '../../text/font-problems.ts';
import { type Align, PLAIN_STYLE, type Span, type TextLayout, type TextLine } from '../../text/model.ts';
import { type Backdrop, Galley, type Graphics, joinGraphics, movedGraphics, type Slice } from '../galley.ts';
import type { Inline, Inlines } from './blocks.ts';
import type { Theme } from './theme.ts';

// The rulebook's galley, and the setting of words into its lines.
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

/** Words broken into lines. */
export class SetText {
  private readonly layout: TextLayout<SpanTag>;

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
    this.layout = edition.resources.typesetter.layout(
      words.flatMap((inline) => this.spanOf(inline)),
      frame,
    );
    if (width !== undefined) this.reportProblems();
  }

  get width(): Mm {
    return this.layout.width;
  }

  get height(): Mm {
    return this.layout.height;
  }

  get lines(): readonly TextLine<SpanTag>[] {
    return this.layout.lines;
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
    // Neighbouring items with the same link make one part.
    const parts: { to?: string; nodes: SceneNode[]; left: Mm; right: Mm }[] = [];
    for (const item of items) {
      const { inline, icon } = item.tag;
      const fill = inline.link ? theme.colour : (this.style.colour ?? BLACK);
      const { x, width } = item.kind === 'run' ? item.run : item.box;
      const part = parts.length > 0 && parts.at(-1)?.to === inline.link ? parts.pop() : undefined;
      const nodes = part?.nodes ?? [];
      if (item.kind === 'run') nodes.push({ kind: 'text', runs: [item.run], fill });
      else if (item.kind === 'rule') nodes.push({ kind: 'shape', path: rectangle(item.box), fill });
      else if (icon) {
        const transform = fitInto(icon.viewBox, item.box);
        nodes.push(group(icon.draw(fill, undefined, edition.resources), { transform, role: 'symbol' }));
      }
      const left = Math.min(x, part?.left ?? x);
      const right = Math.max(x + width, part?.right ?? x);
      parts.push({ to: inline.link, nodes, left, right });
    }
    const links: Link[] = [];
    const nodes = parts.map(({ to, nodes, left, right }) => {
      const own = to && structure ? { type: 'Link', parent: structure } : structure;
      if (to) links.push({ to, box: { x: left, y: top, width: right - left, height }, structure: own });
      return group(nodes, { structure: own });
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
    const icon = edition.resources.icons.need(
      inline.text,
      () => inline.place(`:${inline.text}:`),
      edition.report,
      true,
    );
    if (!icon) return [];
    const { width, height } = icon.viewBox;
    return [{ text: '', style, tag: { inline, icon }, icon: { width: width / height, height: 1 } }];
  }

  private reportProblems(): void {
    const { anchors, edition } = this.galley;
    const { report } = edition.problems;
    const { tooWide } = this.layout;
    reportFontProblems(this.layout, (tag) => tag.inline, edition.resources, report);
    const [first] = this.words;
    if (first)
      for (const lack of this.layout.lackingStyles) report('missing-style', first.place(), ...describeLack(lack));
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
