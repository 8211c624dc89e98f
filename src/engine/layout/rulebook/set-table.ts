import { sum } from '../../base/collections.ts';
import { mix, WHITE } from '../../base/colour.ts';
import type { Mm } from '../../base/geometry.ts';
import { filled, type Structure } from '../../scene/nodes.ts';
import { bisect, type Graphics, joinGraphics, movedGraphics, type Slice } from '../paginate.ts';
import type { BlockOf, Inlines } from './blocks.ts';
import { SetText, type TypeStyle } from './set-text.ts';
import type { Measure, RulebookGalley } from './typesetting.ts';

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
export function planTable(galley: RulebookGalley, table: BlockOf<'table'>, column: Measure, canSpan: boolean) {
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
    const texts = widths.map((width, cell) =>
      new SetText(galley, cells[cell] ?? [], cellStyle(table, row, cell), width - 2 * PADDING.across).carried(),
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
