// Sets the words of one paragraph, heading or cell.
import { splitIntoRuns } from '../../base/collections.ts';
import { BLACK, type Colour } from '../../base/colour.ts';
import { boxOf, fitInto, type Mm, rectangle } from '../../base/geometry.ts';
import { suggestion } from '../../base/messages.ts';
import { EMPHASIS_STYLES } from '../../model/card-text/runs.ts';
import { cardsInPlay } from '../../model/game.ts';
import { cardPicture, withoutText } from '../../scene/card-picture.ts';
import { type Bookmark, filled, group, type Link, type SceneNode, type Structure } from '../../scene/nodes.ts';
import { withLook } from '../../template/elements/shared/text-spans.ts';
import { reportFontProblems } from '../../template/font-problems.ts';
import type { Icon } from '../../template/resources.ts';
import { describeLack } from '../../text/font-problems.ts';
import {
  type Align,
  type FrameShape,
  PLAIN_STYLE,
  type Span,
  type TextLayout,
  type TextLine,
} from '../../text/model.ts';
import { type Graphics, joinGraphics, movedGraphics } from '../paginate.ts';
import { anchorOf, type Inline, type InlinePicture, type Inlines } from './blocks.ts';
import type { Measure, RulebookGalley } from './typesetting.ts';

/** Whatever is left out is as in the body text. */
export interface TypeStyle {
  readonly scale?: number;
  readonly fonts?: readonly string[];
  readonly bold?: boolean;
  readonly italic?: boolean;
  readonly colour?: Colour;
  readonly align?: Align;
  readonly lineHeight?: number;
  readonly shape?: FrameShape;
  /** The index gives a heading's page in bold, and passes over a `listing`, such as the contents. */
  readonly role?: 'heading' | 'listing';
}

interface SpanTag {
  readonly inline: Inline;
  readonly icon?: Icon;
}

const LINE_HEIGHT = 1.25;
/** A picture in a line is this many ems high, unless it is given a width. */
const PICTURE_HEIGHT = 1.15;
const WEB_ADDRESS = /^(https?:\/\/|mailto:)\S+$/i;

export class SetText {
  readonly width: Mm;
  readonly height: Mm;
  readonly lines: readonly TextLine<SpanTag>[];
  private readonly words: Inlines;

  /** Without a width the words are only measured, and nothing is reported. */
  constructor(
    private readonly galley: RulebookGalley,
    written: Inlines,
    private readonly style: TypeStyle,
    width?: Mm,
  ) {
    const { theme, edition } = galley;
    const { scale = 1, align = 'start', lineHeight = LINE_HEIGHT, shape, role } = style;
    const { references } = galley.apparatus;
    const marked =
      (width !== undefined && role !== 'listing' && references.index?.mark(written, role === 'heading')) || written;
    this.words = marked.map((inline, at) => this.withNumber(inline, marked[at - 1], marked[at + 1]));
    const frame = { width, size: theme.size * scale, align, lineHeight, paragraphGap: 0, hyphenate: true, shape };
    const spans = this.words.flatMap((inline) => this.spanOf(inline, width));
    const layout = edition.resources.typesetter.layout(spans, frame);
    this.width = layout.width;
    this.height = width === undefined ? layout.height : references.heightFor(written[0], layout.height);
    this.lines = layout.lines;
    if (width !== undefined) this.reportProblems(layout);
  }

  /** Gives its anchors and footnotes to the next slice, which is to draw all its lines. */
  carried(): this {
    this.galley.carry(this.words);
    return this;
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
    const last = this.lines.at(-1);
    if (!last) this.carried();
    for (const [index, line] of this.lines.entries()) {
      this.galley.carry(line.items.map(({ tag }) => tag.inline));
      const linesLeft = this.lines.length - 1 - index;
      this.galley.addIn(measure, {
        height: line.height + (line === last ? this.height - (line.top + line.height) : 0),
        keepWithNext: linesLeft > 0 && (index === 0 || linesLeft === 1),
        bookmark: index === 0 ? bookmark : undefined,
        draw: () => movedGraphics(this.drawLine(line, structure), x, -line.top),
      });
    }
  }

  /** Fills in a page's or a footnote's number, and leads a link to its anchor. */
  private withNumber(inline: Inline, before: Inline | undefined, after: Inline | undefined): Inline {
    const { edition, theme, apparatus } = this.galley;
    const { references } = apparatus;
    const { format, comma } = edition.resources.text.numbers;
    const { pageOf, note, link, text } = inline;
    if (note) {
      const anchor = anchorOf('note', note.number);
      references.linked.add(anchor);
      const mark = (before?.note ? comma.trim() : '') + format(note.number);
      // The marks of direction keep it apart from a number before it, as in 3¹.
      const isolated = theme.rightToLeft ? `\u200f${mark}\u200f` : mark;
      return {
        ...inline,
        text: isolated,
        link: `#${anchor}`,
        bold: false,
        italic: false,
        look: EMPHASIS_STYLES.superscript,
      };
    }
    if (pageOf !== undefined) {
      const anchor = references.find(pageOf);
      const [page = 0] = anchor ? references.pagesOf(anchor) : [];
      return { ...inline, text: anchor ? format(page) : '?', link: anchor ? `#${anchor}` : link };
    }
    const anchor = link?.startsWith('#') && references.find(link.slice(1));
    if (anchor) references.linked.add(anchor);
    // A mark must not start a line, nor "page" end one.
    const joined = inline.isIcon
      ? text
      : after?.note
        ? text.trimEnd()
        : after?.pageOf
          ? text.replace(/(?<=[\p{L}\p{M}.]) $/u, '\u00a0')
          : text;
    return anchor || joined !== text ? { ...inline, text: joined, link: anchor ? `#${anchor}` : link } : inline;
  }

  private drawLine({ items, top, height }: TextLine<SpanTag>, structure: Structure | undefined): Graphics {
    const { theme, edition } = this.galley;
    const links: Link[] = [];
    const nodes = splitIntoRuns(
      items,
      ({ tag: { inline } }, { tag: first }) =>
        inline.link === first.inline.link && inline.picture === first.inline.picture,
    ).map((part) => {
      const { link: to, note, picture } = part[0].tag.inline;
      const parent = note && structure ? { type: 'Reference', parent: structure } : structure;
      const own = to && parent ? { type: 'Link', parent } : parent;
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
      return group(drawn, { structure: picture && own ? { type: 'Figure', parent: own, alt: picture.alt } : own });
    });
    return { nodes, links };
  }

  private spanOf(inline: Inline, room = Infinity): Span<SpanTag>[] {
    const { theme, edition } = this.galley;
    const { fonts = theme.fonts, bold, italic = false } = this.style;
    const plain = {
      ...PLAIN_STYLE,
      families: fonts,
      weight: bold || inline.bold ? 700 : 400,
      italic: italic !== Boolean(inline.italic),
    };
    const style = withLook(plain, inline.look);
    if (inline.entry) return [];
    if (inline.picture) {
      const icon = this.iconOf(inline.picture, inline.place);
      const [aspect, size] = [icon.viewBox.width / icon.viewBox.height, theme.size * (this.style.scale ?? 1)];
      const { width = PICTURE_HEIGHT * aspect * size } = inline.picture;
      const height = Math.min(width, room, theme.columnWidth, (theme.area.height / 2) * aspect) / aspect / size;
      // A line is as tall as its largest type.
      const scale = Math.max(1, height / PICTURE_HEIGHT);
      return [
        {
          text: '',
          style: { ...plain, scale },
          tag: { inline, icon },
          icon: { width: (aspect * height) / scale, height: height / scale },
        },
      ];
    }
    if (!inline.isIcon) return [{ text: inline.text, style, tag: { inline } }];
    const place = () => inline.place(`:${inline.text}:`);
    const icon = edition.resources.icons.need(inline.text, place, edition.report, true);
    if (!icon) return [];
    const { width, height } = icon.viewBox;
    return [{ text: '', style, tag: { inline, icon }, icon: { width: width / height, height: 1 } }];
  }

  private iconOf(picture: InlinePicture, place: Inline['place']): Icon {
    const { edition } = this.galley;
    if ('path' in picture)
      return edition.resources.icons.picture(picture.path, () => place(picture.path), edition.report);
    const { card, side } = picture;
    const { size } = card.component;
    const draw = () => [cardPicture(withoutText(edition[side](card)), card.component, size.width, side)];
    return { viewBox: boxOf(size), draw };
  }

  private reportProblems(layout: TextLayout<SpanTag>): void {
    const { apparatus, edition } = this.galley;
    const { references } = apparatus;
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
    for (const { link, place, pageOf, note } of this.words) {
      if (pageOf !== undefined && !references.find(pageOf)) {
        const isCard = cardsInPlay(edition.project.game).some(({ id }) => [id, anchorOf('card', id)].includes(pageOf));
        report('broken-link', place(), ...references.describeUnknown(pageOf, isCard));
      }
      if (link === undefined || note || this.style.role === 'listing' || WEB_ADDRESS.test(link)) continue;
      if (link.startsWith('#') && references.names.has(link.slice(1))) continue;
      const known = [...references.names].map((anchor) => `#${anchor}`);
      const hint = suggestion(link, known, 'link to #heading, or to an address that starts with https://');
      report('broken-link', place(link), `the link to "${link}" leads nowhere`, hint);
    }
  }
}

/** Sets a few words that no author wrote, such as a list's marker or a page number. */
export function setLabel(galley: RulebookGalley, text: string | number, style: TypeStyle): SetText {
  const words = typeof text === 'number' ? galley.edition.resources.text.numbers.format(text) : text;
  return new SetText(galley, [{ text: words, place: () => ({ file: '' }) }], style);
}
