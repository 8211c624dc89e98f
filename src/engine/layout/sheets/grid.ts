import { type Mm, portrait, type Size, turned } from '../../base/geometry.ts';
import type { SheetSettings } from '../../model/print-settings.ts';
import { type Arrangement, type Axis, FOLD_GUTTER, type Planner, SHEET_TOLERANCE } from './slots.ts';

/** Plans rows and columns, so that every cut is straight. The paper is upright unless it holds more lying down. */
export const planGrid: Planner = ({ size }, print) => {
  const paper = portrait(print.paper);
  const best = (fold?: Axis) => {
    const upright = gridOn(paper, size, print, fold);
    const lying = gridOn(turned(paper), size, print, fold);
    const grid = lying.slots.length > upright.slots.length ? lying : upright;
    return grid.slots.length > 0 ? grid : undefined;
  };
  // A card too tall to stand foot to foot with its back may still fit beside it.
  return print.backs === 'gutterfold' ? (best('horizontal') ?? best('vertical')) : best();
};

function gridOn(page: Size, { width, height }: Size, print: SheetSettings, fold: Axis | undefined): Arrangement {
  const xs = startsAlong(page.width, width, print, fold === 'vertical');
  const ys = startsAlong(page.height, height, print, fold === 'horizontal');
  const indexAt = (column: number, row: number) =>
    xs[column] === undefined || ys[row] === undefined ? undefined : row * xs.length + column;
  const slots = ys.flatMap((y, row) =>
    xs.map((x, column) => ({
      front: { trim: { x, y, width, height }, turn: 0 },
      neighbours: {
        left: indexAt(column - 1, row),
        top: indexAt(column, row - 1),
        right: indexAt(column + 1, row),
        bottom: indexAt(column, row + 1),
      },
    })),
  );
  return { page, fold, slots };
}

/** Where each trim starts along one side of the page. The pieces are centred, or lie against the gutter of a fold. */
function startsAlong(paper: Mm, piece: Mm, { bleed, gap, margin }: SheetSettings, isFolded: boolean): Mm[] {
  const pitch = piece + 2 * bleed + gap;
  const room = isFolded ? paper / 2 - FOLD_GUTTER - margin : paper - 2 * margin;
  const count = Math.max(0, Math.floor((room + gap + SHEET_TOLERANCE) / pitch));
  const spare = room - (count * pitch - gap);
  const first = margin + (isFolded ? spare : spare / 2) + bleed;
  return Array.from({ length: count }, (_, index) => first + index * pitch);
}
