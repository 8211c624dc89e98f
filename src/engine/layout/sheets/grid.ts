import type { Mm, Size } from '../../base/geometry.ts';
import { portrait, turned } from '../../base/geometry.ts';
import type { SheetSettings } from '../../model/print-settings.ts';

/** A line through the middle of the page, which the sheet is turned or folded about. */
export type Axis = 'horizontal' | 'vertical';

/** Where the fronts go on a sheet. */
export interface Grid {
  /** The paper, turned the way that it is used. */
  readonly page: Size;
  readonly columns: number;
  readonly rows: number;
  /** The top left corner of the first card's trim. */
  readonly origin: readonly [Mm, Mm];
  /** From one card to the next. */
  readonly pitch: Size;
  /** In a gutterfold the fronts lie before this line, and the backs after it. */
  readonly fold?: Axis;
}

/** The blank paper on each side of a fold. */
export const FOLD_GUTTER: Mm = 3;

/** Three poker cards fill Letter exactly, which floating point would round down to two. */
export const FIT_TOLERANCE: Mm = 1e-6;

/** The grid that holds the most cards, upright on a tie; undefined if not even one fits. */
export function planGrid(card: Size, print: SheetSettings): Grid | undefined {
  const paper = portrait(print.paper);
  const best = (fold?: Axis) => {
    const upright = gridOn(paper, card, print, fold);
    const lying = gridOn(turned(paper), card, print, fold);
    const grid = capacity(lying) > capacity(upright) ? lying : upright;
    return capacity(grid) > 0 ? grid : undefined;
  };
  // A card too tall to stand foot to foot with its back may still fit beside it.
  return print.backs === 'gutterfold' ? (best('horizontal') ?? best('vertical')) : best();
}

export const orientationOf = ({ width, height }: Size) => (width > height ? 'landscape' : 'portrait');

export const capacity = ({ columns, rows }: Grid): number => columns * rows;

function gridOn(page: Size, card: Size, print: SheetSettings, fold: Axis | undefined): Grid {
  const across = fit(page.width, card.width, print, fold === 'vertical');
  const down = fit(page.height, card.height, print, fold === 'horizontal');
  return {
    page,
    columns: across.count,
    rows: down.count,
    origin: [across.start, down.start],
    pitch: { width: across.pitch, height: down.pitch },
    fold,
  };
}

/** Cards along one side of the page: centred on it, or up against the gutter. */
function fit(paper: Mm, card: Mm, { bleed, gap, margin }: SheetSettings, folded: boolean) {
  const pitch = card + 2 * bleed + gap;
  const room = folded ? paper / 2 - FOLD_GUTTER - margin : paper - 2 * margin;
  const count = Math.max(0, Math.floor((room + gap + FIT_TOLERANCE) / pitch));
  const spare = room - (count * pitch - gap);
  return { count, pitch, start: margin + (folded ? spare : spare / 2) + bleed };
}
