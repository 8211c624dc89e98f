import { type Box, type Mm, multiply, rotation, type Size, translation } from '../../base/geometry.ts';
import { rectangle } from '../../base/path.ts';
import type { SheetSettings } from '../../model/print-settings.ts';
import { type Group, group } from '../../scene/nodes.ts';
import type { Axis, Grid } from './grid.ts';

/** The place of one card on a page. */
export interface Slot {
  readonly trim: Box;
  /** All that the card may paint. */
  readonly painted: Box;
  /** Upside down. */
  readonly turned: boolean;
}

/** How far a back with no bleed runs on where it has no neighbour, so that a little drift shows no white. */
const OVERRUN: Mm = 2;

export const frontSlots = (grid: Grid, card: Size, count: number, { bleed }: SheetSettings): Slot[] =>
  fill(grid, card, count, bleed, bleed);

/** In the order of their fronts. Places are mirrored about the middle of the page; the art never is. */
export function backSlots(grid: Grid, card: Size, count: number, print: SheetSettings): Slot[] {
  const axis = turningAxis(grid, print);
  // The offset corrects a printer's drift between the two sides, and a gutterfold is all on one.
  const [right, down] = grid.fold ? [0, 0] : print.backOffset;
  const behind = (box: Box): Box => {
    const { x, y } = mirror(box, grid.page, axis);
    return { ...box, x: x + right, y: y + down };
  };
  return fill(grid, card, count, print.bleed, print.bleed || OVERRUN).map(({ trim, painted }) => ({
    trim: behind(trim),
    painted: behind(painted),
    turned: axis === 'horizontal',
  }));
}

/** Gives what puts a card in a slot, clipped so that it cannot paint over a neighbour. */
export function placer({ trim, painted, turned }: Slot): (card: Group) => Group {
  const shift = translation(trim.x, trim.y);
  const transform = turned ? multiply(shift, rotation(180, trim.width / 2, trim.height / 2)) : shift;
  const clip = { path: rectangle(painted) };
  return (card) => group([group([card], { transform })], { clip });
}

/** The line that the paper is turned over about. */
export function turningAxis(
  { fold, page }: Pick<Grid, 'fold' | 'page'>,
  { backs }: Pick<SheetSettings, 'backs'>,
): Axis {
  if (fold) return fold;
  const portrait = page.height >= page.width;
  return backs === (portrait ? 'duplex-short' : 'duplex-long') ? 'horizontal' : 'vertical';
}

export const mirror = (box: Box, page: Size, axis: Axis): Box =>
  axis === 'vertical' ? { ...box, x: page.width - box.x - box.width } : { ...box, y: page.height - box.y - box.height };

/** Row by row. Art runs `inner` past the trim towards a neighbour, and `outer` where there is none. */
function fill({ columns, origin, pitch }: Grid, { width, height }: Size, count: number, inner: Mm, outer: Mm): Slot[] {
  return Array.from({ length: count }, (_, index) => {
    const [column, row] = [index % columns, Math.floor(index / columns)];
    const trim = { x: origin[0] + column * pitch.width, y: origin[1] + row * pitch.height, width, height };
    const left = column > 0 ? inner : outer;
    const top = row > 0 ? inner : outer;
    const right = column + 1 < columns && index + 1 < count ? inner : outer;
    const bottom = index + columns < count ? inner : outer;
    const size = { width: left + width + right, height: top + height + bottom };
    return { trim, painted: { x: trim.x - left, y: trim.y - top, ...size }, turned: false };
  });
}
