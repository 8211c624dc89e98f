// Aligns a broken line in its frame, and turns its words into positioned runs, icons and rules.
import { sum } from '../base/collections.ts';
import type { Mm } from '../base/geometry.ts';
import type { Fit, StackedLine } from './fitting.ts';
import type { Font, Glyph } from './fonts/open-type.ts';
import type { BrokenLine } from './line-breaker.ts';
import type { Align, LineItem, Span, TextLine } from './model.ts';
import { MARKER_GAP, type Pieces, type TextPiece, type Word } from './paragraphs.ts';
import { visualOrder } from './scripts.ts';

/** Scripts without spaces, which are justified wherever a line could break. */
const UNSPACED = /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3000-\u9fff]/;

/** In ems. */
const LINE_THICKNESS = 0.05;
const RULE_THICKNESS = 0.04;
const UNDERLINE_DROP = 0.13;
/** The height of a strike-through, as a share of the cap height. */
const STRIKE_HEIGHT = 0.4;
/** A press may lose a thinner line. */
const MIN_THICKNESS: Mm = 0.12;

interface Placement {
  readonly size: Mm;
  readonly width: Mm;
  readonly align: Align;
  readonly rightToLeft: boolean;
  readonly indented: { readonly width: Mm; readonly rightToLeft: boolean };
  /** The main font's cap height, in ems. */
  readonly capHeight: number;
  /** In ems. */
  readonly raise: number;
}

/** Neighbouring pieces that become one item. Its lengths are multiples of the type size. */
interface PieceGroup<Tag> {
  readonly span: Span<Tag>;
  readonly level: number;
  readonly font: Font | undefined;
  readonly scale: number;
  /** In reading order. */
  readonly words: (readonly Glyph[])[];
  width: number;
  x: number;
}

/** Lists and quotations line up on one edge, and are aligned in the frame as a whole. */
export function indentedBlock({ lines, size }: Fit<unknown>, rightToLeftLanguage: boolean): Placement['indented'] {
  let width = 0;
  let rightToLeftLead = 0;
  for (const { line } of lines) {
    if (line.paragraph.indent === 0) continue;
    width = Math.max(width, line.width * size);
    rightToLeftLead += line.paragraph.rightToLeft ? line.width : -line.width;
  }
  return { width, rightToLeft: rightToLeftLead === 0 ? rightToLeftLanguage : rightToLeftLead > 0 };
}

export function placeLine<Tag>({ line, top, height, room }: StackedLine<Tag>, inFrame: Placement): TextLine<Tag> {
  const placement = room ? { ...inFrame, width: room.width } : inFrame;
  const edge = room?.x ?? 0;
  const { size, capHeight, indented } = placement;
  const { indent, marker, rule, align = placement.align } = line.paragraph;
  const slack = placement.width / size - line.width;
  const justified = align === 'justify' && line.ending === 'wrap' && slack > 0;
  const gaps = justified ? stretchableGaps(line) : undefined;
  const width = gaps?.size ? placement.width : line.width * size;
  const isInBlock = indent > 0 && (align === placement.align || align === 'justify');
  const block = !isInBlock ? width : align === 'justify' ? placement.width : indented.width;
  const spare = room ? Math.max(0, room.width - block) : placement.width - block;
  const indentation = (room ? Math.min(block, room.width) : block) - width;
  const x = edge + spare * shareOnLeft(align, placement) + (indented.rightToLeft ? indentation : 0);
  const baseline = top + (height + capHeight * size * line.scale) / 2 - placement.raise * size * line.scale;

  const start = indented.rightToLeft ? x : x + indent * size;
  let items = itemsOf(groupPieces(line.words, gaps, slack), start, baseline, placement);
  if (marker && line.words[0]?.start === 0) {
    const groups = groupPieces(marker(indented.rightToLeft));
    const left = indented.rightToLeft
      ? x + width - (indent - MARKER_GAP) * size
      : start - (MARKER_GAP + sum(groups.map((group) => group.width))) * size;
    items = itemsOf(groups, left, baseline, placement).concat(items);
  }
  if (rule) items.push(ruleOf(rule, edge, top + height / 2, placement.width, RULE_THICKNESS * size));
  return { top, height, baseline, x, width, items };
}

function itemsOf<Tag>(groups: PieceGroup<Tag>[], x: Mm, baseline: Mm, placement: Placement): LineItem<Tag>[] {
  let pen = 0;
  for (const group of visualOrder(groups)) {
    group.x = pen;
    pen += group.width;
  }
  const items: LineItem<Tag>[] = [];
  for (const group of groups) {
    const { span } = group;
    const { scale, rise = 0, underline, strike } = span.style;
    const size = placement.size * scale;
    const left = x + group.x * placement.size;
    const y = baseline - rise * size;
    const width = group.width * placement.size;
    items.push(itemOf(group, left, y, placement));
    if (underline) items.push(ruleOf(span, left, y + UNDERLINE_DROP * size, width, LINE_THICKNESS * size));
    if (strike)
      items.push(ruleOf(span, left, y - STRIKE_HEIGHT * placement.capHeight * size, width, LINE_THICKNESS * size));
  }
  return items;
}

function ruleOf<Tag>({ tag }: Span<Tag>, x: Mm, middle: Mm, width: Mm, thickness: Mm): LineItem<Tag> {
  const height = Math.max(MIN_THICKNESS, thickness);
  return { kind: 'rule', box: { x, y: middle - height / 2, width, height }, tag };
}

function shareOnLeft(align: Align, { rightToLeft }: Placement): number {
  if (align === 'center') return 0.5;
  if (align === 'left' || align === 'right') return align === 'left' ? 0 : 1;
  return (align === 'end') === rightToLeft ? 0 : 1;
}

/** The words after which a justified line is widened. */
function stretchableGaps<Tag>({ paragraph: { text }, words }: BrokenLine<Tag>): Set<Word<Tag>> {
  const stretches = ({ spaces, end }: Word<Tag>) => spaces.length > 0 || UNSPACED.test(text.slice(end - 1, end + 1));
  return new Set(words.slice(0, -1).filter((word) => word.pieces.length > 0 && stretches(word)));
}

function groupPieces<Tag>(words: readonly Word<Tag>[], gaps?: Set<Word<Tag>>, slack = 0): PieceGroup<Tag>[] {
  const groups: PieceGroup<Tag>[] = [];
  const last = words.at(-1);
  for (const word of words) {
    if (gaps?.has(word)) addPieces(groups, withWiderEnd([...word.pieces, ...word.spaces], slack / gaps.size));
    else {
      addPieces(groups, word.pieces);
      if (word !== last) addPieces(groups, word.spaces);
    }
  }
  return groups;
}

function addPieces<Tag>(groups: PieceGroup<Tag>[], pieces: Pieces<Tag>): void {
  for (const { span, level, width, run } of pieces) {
    let group = groups.at(-1);
    const isAlike = run && group?.font === run.font && group.scale === run.scale;
    if (!group || !isAlike || group.span !== span || group.level !== level) {
      group = { span, level, font: run?.font, scale: run?.scale ?? 1, words: [], width: 0, x: 0 };
      groups.push(group);
    }
    if (run) group.words.push(run.glyphs);
    group.width += width;
  }
}

const withWiderEnd = <Tag>(pieces: Pieces<Tag>, extra: number) =>
  pieces.map((piece, index) => (index === pieces.length - 1 ? widened(piece, extra) : piece));

function widened<Tag>(piece: TextPiece<Tag>, extra: number): TextPiece<Tag> {
  const { run, span, width } = piece;
  const last = run?.glyphs.at(-1);
  if (!run || !last) return { ...piece, width: width + extra };
  const glyphs = run.glyphs.with(-1, { ...last, advance: last.advance + extra / (span.style.scale * run.scale) });
  return { ...piece, width: width + extra, run: { ...run, glyphs } };
}

function itemOf<Tag>(group: PieceGroup<Tag>, x: Mm, baseline: Mm, placement: Placement): LineItem<Tag> {
  const { span, font } = group;
  const size = placement.size * span.style.scale * group.scale;
  if (!font) {
    const width = (span.icon?.width ?? 0) * size;
    const height = (span.icon?.height ?? 0) * size;
    const y = baseline - (placement.capHeight * size + height) / 2;
    return { kind: 'icon', box: { x, y, width, height }, tag: span.tag };
  }
  const rightToLeft = group.level % 2 === 1;
  const words = rightToLeft ? group.words.toReversed() : group.words;
  const run = { font, size, x, y: baseline, width: group.width * placement.size, rightToLeft, words };
  return { kind: 'run', run, tag: span.tag };
}
