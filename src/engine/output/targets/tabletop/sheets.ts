import type { Size } from '../../../base/geometry.ts';
import { MM_PER_INCH } from '../../../base/length.ts';
import type { Pile } from '../../../layout/piles.ts';
import type { Selection } from '../../../layout/selection.ts';
import type { PixelSize } from '../../rasterise.ts';

export interface SheetGrid {
  readonly columns: number;
  readonly rows: number;
  readonly cell: PixelSize;
}

/** One slot for each card, however many copies it has. */
export interface SheetPlan extends SheetGrid {
  readonly pile: Pile;
  readonly cards: Selection['cards'];
}

export interface Sheet extends SheetPlan {
  readonly faceUrl: string;
  readonly backUrl: string;
  /** Whether the back is a sheet with the same grid, and not one picture. */
  readonly hasOwnBacks: boolean;
}

/** Tabletop Simulator takes no other grid. */
const GRID = { least: 2, columns: 10, rows: 7 };
const MOST_PIXELS = 4096;
const MOST_DPI = 300;

/** As few sheets as hold the pile, filled evenly. */
export function planSheets(pile: Pile, size: Size): SheetPlan[] {
  const count = Math.ceil(pile.cards.length / (GRID.columns * GRID.rows));
  const start = (sheet: number) => Math.ceil((sheet * pile.cards.length) / count);
  return Array.from({ length: count }, (_, sheet) => {
    const cards = pile.cards.slice(start(sheet), start(sheet + 1));
    return { pile, cards, ...bestGrid(cards.length, size) };
  });
}

/** The grid with the sharpest cards, and then with the fewest empty slots. */
function bestGrid(count: number, { width, height }: Size): SheetGrid {
  const grids: SheetGrid[] = [];
  for (let columns = GRID.least; columns <= GRID.columns; columns++) {
    const rows = Math.max(GRID.least, Math.ceil(count / columns));
    const scale = Math.min(MOST_DPI / MM_PER_INCH, MOST_PIXELS / columns / width, MOST_PIXELS / rows / height);
    const pixels = (length: number) => Math.max(1, Math.floor(length * scale + 1e-6));
    if (rows <= GRID.rows) grids.push({ columns, rows, cell: { width: pixels(width), height: pixels(height) } });
  }
  const slots = ({ columns, rows }: SheetGrid) => columns * rows;
  return grids.reduce((best, grid) =>
    (grid.cell.width - best.cell.width || slots(best) - slots(grid)) > 0 ? grid : best,
  );
}
