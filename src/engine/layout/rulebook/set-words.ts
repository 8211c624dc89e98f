import type { Colour } from '../../base/colour.ts';
import { fitInto, type Mm } from '../../base/geometry.ts';
import { rectangle } from '../../base/path.ts';
import { suggestion } from '../../base/suggest.ts';
import { group, type SceneNode, type Structure } from '../../scene/nodes.ts';
import type { Link } from '../../scene/page.ts';
import { withLook } from '../../template/elements/text-style.ts';
import { reportFontProblems } from '../../template/font-problems.ts';
import type { Icon } from '../../template/icons.ts';
import { describeLack } from '../../text/font-problems.ts';
import { type Align, PLAIN_STYLE, type Span, type TextLayout, type TextLine } from '../../text/model.ts';
import type { Heading, Inline, Words } from './blocks.ts';
import { type Galley, joinMarks, type Marks, type Measure, movedMarks } from './galley.ts';

/** How some words look. What is left out is as in the body text. */
export interface Look {
  readonly scale?: number;
  readonly fonts?: readonly string[];
  readonly bold?: boolean;
  readonly italic?: boolean;
  readonly colour?: Colour;
  readonly align?: Align;
  readonly lineHeight?: number;
  readonly hyphenate?: boolean;
}

interface Ink {
  readonly inline: Inline;
  readonly icon?: Icon;
}

const LINE_HEIGHT = 1.25;
const WEB_ADDRESS = /^(https?:\/\/|mailto:)\S+$/i;

/** Words broken into lines. */
export class SetWords {
  private readonly layout: TextLayout<Ink>;

  /** Without a width, they are only measured. */
  constructor(
    private readonly galley: Galley,
    private readonly words: Words,
    private readonly look: Look,
    width?: Mm,
  ) {
    const { theme, edition } = galley;
    const { scale = 1, align = 'start', lineHeight = LINE_HEIGHT, hyphenate = true } = look;
    const frame = { width, size: theme.size * scale, align, lineHeight, paragraphGap: 0, hyphenate };
    this.layout = edition.resources.typesetter.layout(
      words.flatMap((inline) => this.spanOf(inline)),
      frame,
    );
    if (width !== undefined) this.check();
  }

  get width(): Mm {
    return this.layout.width;
  }

  get height(): Mm {
    return this.layout.height;
  }

  get lines(): readonly TextLine<Ink>[] {
    return this.layout.lines;
  }

  /** All lines, from the top left corner. Without a structure, they are decoration. */
  draw(structure?: Structure): Marks {
    // An empty cell is a cell all the same: without it, those after it would be read under the wrong headings.
    if (structure && this.lines.every(({ items }) => items.length === 0)) return { nodes: [group([], { structure })] };
    return joinMarks(this.lines.map((line) => this.drawLine(line, structure)));
  }

  /** Adds each line as a slice. Neither the first nor the last is left alone in a column. */
  addTo(measure: Measure, structure: Structure, heading?: Heading): void {
    const x = this.galley.left(measure);
    for (const [index, line] of this.lines.entries()) {
      const left = this.lines.length - 1 - index;
      this.galley.add(measure, {
        height: line.height,
        keepWithNext: left > 0 && (index === 0 || left === 1),
        heading: index === 0 ? heading : undefined,
        draw: () => movedMarks(this.drawLine(line, structure), x, -line.top),
      });
    }
  }

  private drawLine({ items, top, height }: TextLine<Ink>, structure: Structure | undefined): Marks {
    const { theme, edition } = this.galley;
    const parts: { to?: string; nodes: SceneNode[]; left: Mm; right: Mm }[] = [];
    for (const item of items) {
      const { inline, icon } = item.tag;
      const fill = inline.link ? theme.colour : (this.look.colour ?? theme.ink);
      const { x, width } = item.kind === 'run' ? item.run : item.box;
      const part = parts.length > 0 && parts.at(-1)?.to === inline.link ? parts.pop() : undefined;
      const nodes = part?.nodes ?? [];
      if (item.kind === 'run') nodes.push({ kind: 'text', runs: [item.run], fill });
      else if (item.kind === 'rule') nodes.push({ kind: 'shape', path: rectangle(item.box), fill });
      else if (icon)
        nodes.push(
          group(icon.draw(fill, undefined, edition.resources), {
            transform: fitInto(icon.viewBox, item.box),
            role: 'symbol',
          }),
        );
      parts.push({
        to: inline.link,
        nodes,
        left: Math.min(x, part?.left ?? x),
        right: Math.max(x + width, part?.right ?? x),
      });
    }
    const links: Link[] = [];
    const nodes = parts.map(({ to, nodes, left, right }) => {
      const own = to && structure ? { type: 'Link', parent: structure } : structure;
      if (to) links.push({ to, box: { x: left, y: top, width: right - left, height }, structure: own });
      return group(nodes, { structure: own });
    });
    return { nodes, links };
  }

  private spanOf(inline: Inline): Span<Ink>[] {
    const { theme, edition } = this.galley;
    const { fonts = theme.fonts, bold, italic = false } = this.look;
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
    return icon
      ? [
          {
            text: '',
            style,
            tag: { inline, icon },
            icon: { width: icon.viewBox.width / icon.viewBox.height, height: 1 },
          },
        ]
      : [];
  }

  private check(): void {
    const { anchors, edition } = this.galley;
    const { report } = edition.problems;
    const { tooWide } = this.layout;
    reportFontProblems(this.layout, (tag) => tag.inline, edition.resources, report);
    const [first] = this.words;
    if (first)
      for (const lack of this.layout.lackingStyles) report('missing-style', first.place(), ...describeLack(lack));
    const wide = tooWide && (this.words.find(({ text }) => text.includes(tooWide)) ?? this.words[0]);
    if (wide)
      report(
        'text-overflow',
        wide.place(tooWide),
        `"${tooWide.slice(0, 40)}" is too wide for its column`,
        'shorten it, or put a space or a soft hyphen in it',
      );
    for (const { link, place } of this.words) {
      if (link === undefined || WEB_ADDRESS.test(link) || (link.startsWith('#') && anchors.has(link.slice(1))))
        continue;
      const known = [...anchors].map((anchor) => `#${anchor}`);
      report(
        'broken-link',
        place(link),
        `the link to "${link}" leads nowhere`,
        suggestion(link, known, 'link to #heading, or to an address that starts with https://'),
      );
    }
  }
}
