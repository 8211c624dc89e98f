import { sum } from '../../base/collections.ts';
import { mix, WHITE } from '../../base/colour.ts';
import { type Mm, polyline, rectangle } from '../../base/geometry.ts';
import type { Place } from '../../base/problems.ts';
import { WORDS } from '../../model/translation/words.ts';
import { filled, type Structure, solidStroke, stroked } from '../../scene/nodes.ts';
import { type Backdrop, bisect, type Graphics, joinGraphics, movedGraphics, type Slice, sliceOf } from '../paginate.ts';
import { type BlockOf, type Inlines, type RulebookBlock, textOf } from './blocks.ts';
import { setBoxContents, setChart, setIllustration, setLabelled, setPictures } from './figures.ts';
import { type Measure, type RulebookGalley, SetText, type TypeStyle } from './typesetting.ts';

// Sets the rulebook's blocks into the galley. Figures have a file of their own.
const HEADINGS = [
  { scale: 1.9, before: 1.5, after: 0.55 },
  { scale: 1.35, before: 1.1, after: 0.25 },
  { scale: 1.05, before: 0.9, after: 0.15 },
] as const;
const PARAGRAPH_GAP = 0.5;
const ITEM_GAP = 0.25;
const BOX_GAP = 0.75;
/** A call-out of no more slices than this is never split. */
const SHORT_CALLOUT = 10;

/** Unlike a gap, a slice that draws this is kept at the top of a page. */
const DRAW_NOTHING = () => ({ nodes: [] });

export function setBlocks(
  galley: RulebookGalley,
  blocks: readonly RulebookBlock[],
  measure: Measure,
  gap = PARAGRAPH_GAP,
) {
  const canSpan = measure === galley.column;
  const tables = new Map<RulebookBlock, ReturnType<typeof planTable>>();
  for (const block of blocks) if (block.kind === 'table') tables.set(block, planTable(galley, block, measure, canSpan));
  for (const [index, block] of blocks.entries()) {
    const followsHeading = blocks[index - 1]?.kind === 'heading';
    if (index > 0) galley.skip(block.kind === 'paragraph' || block.kind === 'list' ? gap : BOX_GAP);
    if (block.kind === 'heading') {
      let next = index;
      while (blocks[next]?.kind === 'heading') next++;
      const headed = blocks[next];
      // A heading goes across the page with what it heads.
      const spans = canSpan && headed && (headed.kind === 'chart' || tables.get(headed)?.isWide);
      setHeading(galley, block, spans ? galley.wide : measure);
    } else if (block.kind === 'paragraph') setParagraph(galley, block.words, measure);
    else if (block.kind === 'list') setList(galley, block, measure);
    else if (block.kind === 'callout') setCallout(galley, block, measure);
    else if (block.kind === 'table') tables.get(block)?.set();
    else if (block.kind === 'pictures') setPictures(galley, block, measure);
    else if (block.kind === 'contents') setBoxContents(galley, block, measure);
    else if (block.kind === 'illustration') setIllustration(galley, block, measure);
    else if (block.kind === 'labelled') setLabelled(galley, block, measure);
    else if (block.kind === 'chart') setChart(galley, block, canSpan ? galley.wide : measure, !followsHeading);
    else if (block.kind === 'rule') setRule(galley, measure);
    else galley.addIn(measure, { height: 0, span: 'page-break' });
    if (!['heading', 'paragraph', 'list'].includes(block.kind)) galley.skip(BOX_GAP);
  }
}

function setHeading(galley: RulebookGalley, heading: BlockOf<'heading'>, measure: Measure): void {
  const { theme } = galley;
  const { scale, before, after } = HEADINGS[heading.level - 1] ?? HEADINGS[2];
  const start = galley.slices.length;
  const fonts = heading.level <= 2 ? theme.headingFonts : theme.fonts;
  const style = { scale, fonts, bold: true, italic: heading.level > 3, colour: theme.colour, lineHeight: 1.12 };
  galley.skip(before);
  new SetText(galley, heading.words, style, measure.width).addTo(
    measure,
    { type: `H${heading.level}`, parent: measure.parent },
    { title: textOf(heading.words), anchor: heading.anchor, level: heading.level },
  );
  if (heading.level === 1) {
    galley.skip(0.15, true);
    setRule(galley, measure);
  }
  galley.keep(start);
  galley.skip(after, true);
}

function setRule(galley: RulebookGalley, measure: Measure): void {
  const line = filled(galley.strip(measure, 0, 0.3), mix(galley.theme.colour, WHITE, 0.45));
  galley.addIn(measure, sliceOf(line, 0.3));
}

function setParagraph(galley: RulebookGalley, words: Inlines, measure: Measure): void {
  new SetText(galley, words, {}, measure.width).addTo(measure, { type: 'P', parent: measure.parent });
  // A paragraph that ends in a colon stays with the list or table that it introduces.
  if (/[:：]$/.test(textOf(words))) galley.keep(galley.slices.length - 1);
}

function setList(galley: RulebookGalley, { start, items }: BlockOf<'list'>, measure: Measure): void {
  const { theme, edition } = galley;
  const list: Structure = { type: 'L', parent: measure.parent };
  const style = { bold: true, colour: theme.colour };
  const markers = items.map((_, index) =>
    galley.label(start === undefined ? '•' : `${edition.resources.text.numbers.format(start + index)}.`, style),
  );
  const markerWidth = markers.reduce((widest, { width }) => Math.max(widest, width), 0.6 * theme.size);
  const indent = Math.min(markerWidth + 0.5 * theme.size, measure.width / 4);
  for (const [index, marker] of markers.entries()) {
    const item: Structure = { type: 'LI', parent: list };
    const first = galley.slices.length;
    const inner = {
      ...measure,
      indent: measure.indent + indent,
      width: measure.width - indent,
      parent: { type: 'LBody', parent: item },
    };
    if (index > 0) galley.skip(ITEM_GAP);
    setBlocks(galley, items[index] ?? [], inner, ITEM_GAP);
    if (galley.slices.length === first) galley.addIn(inner, { height: marker.height, draw: DRAW_NOTHING });
    const slice = galley.slices[first];
    const x = galley.left(measure, markerWidth - marker.width, marker.width);
    const draw = slice?.draw ?? DRAW_NOTHING;
    if (slice)
      slice.draw = () => joinGraphics([movedGraphics(marker.draw({ type: 'Lbl', parent: item }), x, 0), draw()]);
  }
}

function setCallout(galley: RulebookGalley, { look, blocks }: BlockOf<'callout'>, measure: Measure): void {
  const { colour, tint, size } = galley.theme;
  const padding = Math.min(0.7 * size, measure.width / 8);
  const isOutlined = look === 'example' || look === 'tip';
  const isStressed = look !== 'note' && !isOutlined;
  const backdrop: Backdrop = {
    draw(y, height) {
      const box = galley.strip(measure, y, height, isStressed ? 0 : 1);
      if (isOutlined) return [stroked(box, solidStroke(0.25, mix(colour, WHITE, 0.45)))];
      const bar = filled(rectangle({ x: galley.left(measure, 0, 0.9), y, width: 0.9, height }), colour);
      return [filled(box, tint), ...(isStressed ? [bar] : [])];
    },
  };
  const inner = {
    ...measure,
    indent: measure.indent + padding,
    width: measure.width - 2 * padding,
    backdrops: [...measure.backdrops, backdrop],
    parent: { type: 'BlockQuote', parent: measure.parent },
  };
  const start = galley.slices.length;
  galley.addIn(inner, { height: 0.6 * padding, keepWithNext: true, draw: DRAW_NOTHING });
  galley.skip(0, true);
  setBlocks(galley, blocks, inner);
  galley.keep(galley.slices.length - start <= SHORT_CALLOUT ? start : galley.slices.length - 1);
  galley.skip(0, true);
  galley.addIn(inner, { height: 0.6 * padding, draw: DRAW_NOTHING });
}

/** The brackets keep this apart from any anchor that an author can write. */
export const CONTENTS_ANCHOR = '(contents)';

const CONTENTS_INDENT = 3.5;
/** This is wide enough for any page number, so filling in the numbers cannot change the pagination. */
const NUMBER_EMS = 2;

/** Sets the list of contents. `pageNumbers` is read when the slices are drawn, so it can be filled after pagination. */
export function setContents(
  galley: RulebookGalley,
  headings: readonly BlockOf<'heading'>[],
  pageNumbers: ReadonlyMap<string, number>,
  place: () => Place,
): void {
  const { theme, edition, column, wide } = galley;
  const list: Structure = { type: 'TOC' };
  const contents = [{ text: edition.say(WORDS.contents), place }];
  setHeading(galley, { kind: 'heading', level: 1, anchor: CONTENTS_ANCHOR, words: contents }, wide);
  for (const [index, { level, anchor, words }] of headings.entries()) {
    const style = { scale: level === 1 ? 1 : 0.92, bold: level === 1, lineHeight: 1.2 };
    const indent = (level - 1) * CONTENTS_INDENT;
    const width = column.width - indent - NUMBER_EMS * theme.size;
    const unlinked = words.map((inline) => ({ ...inline, link: undefined }));
    const title = new SetText(galley, unlinked, style, width);
    const last = title.lines.at(-1);
    if (!last) continue;
    const draw = () => {
      const structure: Structure = { type: 'Link', parent: { type: 'TOCI', parent: list } };
      const number = galley.label(pageNumbers.get(anchor) ?? 0, style);
      const xAt = (offset: Mm) => galley.left(column, offset, 0);
      const numberAt = column.width - number.width;
      const leader = stroked(
        polyline([xAt(numberAt - 1.5), last.baseline, xAt(indent + last.width + 1.5), last.baseline]),
        { ...solidStroke(0.3, mix(theme.colour, WHITE, 0.4)), cap: 'round', dash: [0.01, 1.2] },
      );
      const box = { x: 0, y: 0, width: column.width, height: title.height };
      return joinGraphics([
        movedGraphics(title.draw(structure), galley.left(column, indent, width), 0),
        movedGraphics(number.draw(structure), galley.left(column, numberAt, number.width), last.top),
        { nodes: [leader], links: [{ to: `#${anchor}`, box, structure }] },
      ]);
    };
    galley.skip(level === 1 ? 0.3 : 0);
    galley.addIn(column, { height: title.height, keepWithNext: (headings[index + 1]?.level ?? 0) > level, draw });
  }
  galley.skip(0.9);
  setRule(galley, wide);
}

const SCALE = 0.9;
const PADDING = { across: 1.4, down: 0.8 };
/** A table of several columns spans the page when, in a column, its lines would wrap more than this many times over. */
const MOST_CROWDING = 1.5;

const cellStyle = ({ aligns }: BlockOf<'table'>, row: number, cell: number): TypeStyle => ({
  scale: SCALE,
  lineHeight: 1.18,
  bold: row === 0,
  align: aligns[cell],
});

/** Puts each word on a line of its own, to find how narrow a column can be. */
const wordPerLine = (words: Inlines): Inlines =>
  words.map((inline) => (inline.isIcon ? inline : { ...inline, text: inline.text.replaceAll(' ', '\n') }));

/** Decides whether a table spans the page, which must be known before the heading above it is set. */
function planTable(galley: RulebookGalley, table: BlockOf<'table'>, column: Measure, canSpan: boolean) {
  const widest = (arrange: (words: Inlines) => Inlines) =>
    table.aligns.map((_, cell) => {
      let width = 1;
      for (const [row, cells] of table.rows.entries())
        width = Math.max(width, new SetText(galley, arrange(cells[cell] ?? []), cellStyle(table, row, cell)).width);
      return width + 2 * PADDING.across + 0.01;
    });
  const natural = widest((words) => words);
  const least = sum(natural) <= column.width ? natural : widest(wordPerLine);
  const isWide =
    canSpan && (sum(least) > column.width || (natural.length > 2 && sum(natural) > MOST_CROWDING * column.width));
  const measure = isWide ? galley.wide : column;
  return { isWide, set: () => setTable(galley, table, measure, columnWidths(measure.width, natural, least)) };
}

function columnWidths(room: Mm, natural: readonly Mm[], least: readonly Mm[]): Mm[] {
  if (sum(natural) <= room) return natural.map((width) => (width * room) / sum(natural));
  if (sum(least) >= room) return least.map((width) => (width * room) / sum(least));
  // Short columns stay whole, and the long ones wrap.
  const widthsUnder = (cap: Mm) => natural.map((width, cell) => Math.max(least[cell] ?? 0, Math.min(width, cap)));
  return widthsUnder(bisect(room, 0.01, (cap) => sum(widthsUnder(cap)) > room).low);
}

function setTable(galley: RulebookGalley, table: BlockOf<'table'>, measure: Measure, widths: readonly Mm[]): void {
  const { theme, edition } = galley;
  const whole: Structure = { type: 'Table', parent: measure.parent };
  const band = (y: Mm, height: Mm, fill = theme.tint) => filled(galley.strip(measure, y, height), fill);
  // A header with no words in it is how Markdown writes a table without one.
  const hasHeader = table.rows[0]?.some((words) => words.length > 0);
  let header: Slice | undefined;
  for (const [row, cells] of table.rows.entries()) {
    if (row === 0 && !hasHeader) continue;
    const texts = widths.map(
      (width, cell) => new SetText(galley, cells[cell] ?? [], cellStyle(table, row, cell), width - 2 * PADDING.across),
    );
    const height = Math.max(SCALE * theme.size, ...texts.map((words) => words.height)) + 2 * PADDING.down;
    if (height + (header?.height ?? 0) > theme.area.height) {
      const place = cells.flat()[0]?.place() ?? table.place();
      const message = 'this row of the table is taller than a page';
      edition.problems.report('text-overflow', place, message, 'split it into several rows');
    }
    const draw = (parent?: Structure): Graphics => {
      const line =
        row === 0 ? band(height - 0.3, 0.3, theme.colour) : band(height - 0.12, 0.12, mix(theme.colour, WHITE, 0.65));
      const words = texts.map((each, cell) => {
        const width = (widths[cell] ?? 0) - 2 * PADDING.across;
        const x = galley.left(measure, sum(widths.slice(0, cell)) + PADDING.across, width);
        const y = row === 0 ? height - PADDING.down - each.height : PADDING.down;
        return movedGraphics(each.draw(parent && { type: row === 0 ? 'TH' : 'TD', parent }), x, y);
      });
      return joinGraphics([{ nodes: row === 0 ? [band(0, height), line] : [line] }, ...words]);
    };
    const rowsLeft = table.rows.length - 1 - row;
    const keepWithNext = rowsLeft > 0 && (row <= 1 || rowsLeft === 1 || table.rows.length <= 6);
    galley.addIn(measure, { height, header, keepWithNext, draw: () => draw({ type: 'TR', parent: whole }) });
    if (row === 0) header = { height, backdrops: measure.backdrops, draw: () => draw() };
  }
}
