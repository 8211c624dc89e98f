// Divides a piece that is larger than the paper into tiles. Lengths are from the top left corner of the piece's trim.
//
// Neighbours share a strip of art, and their join lies within it. A tile is cut along its left and top joins, and laid
// over the flaps that its neighbours have past their right and bottom ones.

import { type Box, boxOf, grow, intersection, type Mm, portrait, type Size, turned } from '../../base/geometry.ts';
import type { Side } from '../../model/game.ts';
import { outlineOf } from '../../model/outline.ts';
import { isSilhouette, isTwoSided, PRINT_DEFAULTS } from '../../model/print-settings.ts';
import { encloses, flattened, type Segment } from '../../scene/polygon.ts';
import { orientationOf, type Part, SHEET_TOLERANCE, type Sheet, type Tiling } from './slots.ts';
import { LANE_HEIGHT } from './small-print.ts';

/** No piece is tiled over more sheets than this. */
export const MOST_TILES = 1000;

/** The most art that is cut off at a join, as bleed is. */
const LEAD: Mm = 3;
/** What the small print needs along one edge. */
const LANE: Mm = LANE_HEIGHT + 0.4;
/** What the marks and the small print take beside a window, where there is room. */
const BORDER: Mm = 10;
/** A tile that has nothing further in than this is a sliver. */
const SLIVER: Mm = 8;

/** The least side of a tile on the key that holds its name. */
export const KEY_CELL: Mm = 2.8;
/** The part of a flap's width that the key must leave clear. */
const FLAP_CLEARANCE: Mm = 1.4;
const AMPLE_KEY: Mm = 45;

/** The tiling that takes the fewest sheets. Returns undefined if the paper is too small for any. */
export function planTiles(part: Part, side: Side = 'face'): Tiling | undefined {
  const { component, print } = part;
  const upright = portrait(print.paper);
  const isAllowed = (page: Size) =>
    print.turn !== false ||
    page.width === page.height ||
    orientationOf(page) === (print.orientation ?? orientationOf(page));
  const pages = print.orientation === 'landscape' ? [turned(upright), upright] : [upright, turned(upright)];
  const edges = flattened(outlineOf(component, side), (isCurve, length) => (isCurve ? Math.ceil(length / 5) : 1));
  // Larger tiles move the joins outwards, which may leave a shape's corners empty.
  const shares = component.shape.kind === 'rectangle' ? [0] : [0, 0.5, 1];
  const stretches = shares.flatMap((width) => shares.map((height) => ({ width, height })));
  const ranked = pages
    .filter(isAllowed)
    .flatMap((page) =>
      stretches.flatMap((stretch) =>
        LANES.flatMap((lane) => {
          const tiling = tilingOn(page, { ...part, side }, edges, stretch, lane);
          if (!tiling) return [];
          const { tiles, columns, rows, key } = tiling;
          const slivers = tiles.filter(({ cell }) => !touches(edges, grow(cell, -SLIVER))).length;
          const joins = (columns - 1) * component.size.height + (rows - 1) * component.size.width;
          const sheets = tiles.length + Number(key === 'sheet');
          return { tiling, cost: [sheets, slivers, stretch.width + stretch.height, Number(key === 'flaps'), joins] };
        }),
      ),
    )
    .sort((one, other) => one.cost.map((cost, at) => cost - (other.cost[at] ?? 0)).find(Boolean) ?? 0);
  return ranked[0]?.tiling;
}

/** The small print goes above the tiles or beside them, whichever takes fewer. */
const LANES: readonly Size[] = [
  { width: 0, height: LANE },
  { width: LANE, height: 0 },
];

function tilingOn(
  page: Size,
  part: Part & { readonly side: Side },
  edges: readonly Segment[],
  stretch: Size,
  lane: Size,
): Tiling | undefined {
  const { component, print } = part;
  const printable = grow(boxOf(page), -print.margin);
  const flap = print.overlap - Math.min(LEAD, 0.3 * print.overlap);
  const [across, down] = (['width', 'height'] as const).map((axis) =>
    divide(component.size[axis], printable[axis] - lane[axis], stretch[axis], flap, part),
  );
  if (!across || !down || across.spans.length * down.spans.length > MOST_TILES) return undefined;
  const tiles = down.spans
    .flatMap((y, row) =>
      across.spans.map((x, column) => ({
        name: `${lettersOf(column)}${row + 1}`,
        column,
        row,
        cell: { x: x.from, y: y.from, width: x.to - x.from, height: y.to - y.from },
        window: { x: x.start, y: y.start, width: across.size, height: down.size },
      })),
    )
    .filter(({ cell }) => touches(edges, grow(cell, -0.01)));
  const [columns, rows] = [across.spans.length, down.spans.length];
  const { window, spare } = placeWindow({ width: across.size, height: down.size }, printable, columns, rows);
  const isOnFlaps = fitsOnFlap(Math.min(columns, rows), flap);
  const key = tiles.length > 1 ? (spare ?? (isOnFlaps ? 'flaps' : 'sheet')) : undefined;
  return { ...part, page, window, columns, rows, tiles, flap, key };
}

/** Equal windows along one side. `stretch` is the share of the spare room that they take up. */
function divide(length: Mm, room: Mm, stretch: number, flap: Mm, { print: { bleed, overlap } }: Part) {
  const painted = length + 2 * bleed;
  if (room <= 0 || (painted > room && room < 2 * overlap)) return undefined;
  const count = painted <= room ? 1 : Math.ceil((painted - overlap) / (room - overlap) - SHEET_TOLERANCE);
  if (count > MOST_TILES) return undefined;
  const least = (painted - overlap) / count + overlap;
  const size = least + stretch * (room - least);
  const startOf = (index: number) => -bleed - (count * (size - least)) / 2 + index * (size - overlap);
  const joinBefore = (index: number) => (index === 0 ? 0 : index === count ? length : startOf(index) + overlap - flap);
  const spans = Array.from({ length: count }, (_, at) => ({
    start: startOf(at),
    from: joinBefore(at),
    to: joinBefore(at + 1),
  }));
  return spans.every(({ from, to }) => to > from) ? { size, spans } : undefined;
}

/** A, B … Z, AA, as in a spreadsheet. */
const lettersOf = (column: number): string =>
  (column >= 26 ? lettersOf(Math.floor(column / 26) - 1) : '') + String.fromCharCode(65 + (column % 26));

/** Whether any of the shape lies in the box. */
function touches(edges: readonly Segment[], box: Box): boolean {
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const crosses = ([x1, y1, x2, y2]: Segment) => {
    const [right, down] = [Math.abs(x2 - x1), Math.abs(y2 - y1)];
    const isNear = intersection(box, { x: Math.min(x1, x2), y: Math.min(y1, y2), width: right, height: down });
    return isNear && 2 * Math.abs((x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)) <= right * box.height + down * box.width;
  };
  return box.width > 0 && box.height > 0 && (encloses(edges, [x, y]) || edges.some(crosses));
}

/** Moves the window aside if that leaves room for the key below it or beside it. */
function placeWindow(size: Size, printable: Box, columns: number, rows: number): { window: Box; spare?: Box } {
  const [wide, tall] = [printable.width - size.width, printable.height - size.height];
  // Room that is too little for two lanes is kept in one piece.
  const centred = (spare: Mm) => (spare < 2 * LANE ? Math.min(spare, LANE) : spare / 2);
  const middle = { ...size, x: printable.x + centred(wide), y: printable.y + centred(tall) };
  const ways = [BORDER, LANE].flatMap((border) => {
    const inner = grow(printable, -(LANE + border) / 2);
    const [below, beside] = [printable.y + size.height + 2 * border, printable.x + size.width + 2 * border];
    return [
      {
        window: { ...middle, y: printable.y + border },
        spare: { ...inner, y: below, height: inner.y + inner.height - below },
      },
      {
        window: { ...middle, x: printable.x + border },
        spare: { ...inner, x: beside, width: inner.x + inner.width - beside },
      },
    ]
      .filter(({ spare }) => spare.width >= (columns + 1) * KEY_CELL && spare.height >= (rows + 1) * KEY_CELL)
      .sort((one, other) => depthOf(other.spare) - depthOf(one.spare));
  });
  return ways[0] ?? { window: middle };
}

const depthOf = ({ width, height }: Size) => Math.min(width, height, AMPLE_KEY);

/** Whether a flap is wide enough for a key with so many tiles across it. */
export const fitsOnFlap = (count: number, flap: Mm): boolean =>
  count * KEY_CELL <= flap - FLAP_CLEARANCE + SHEET_TOLERANCE;

/** The sheets of one copy. Paper that is printed on one side only gives the back tiles of its own. */
export function tileSheets(front: Tiling): Sheet[] {
  // A machine cannot cut what is glued together afterwards.
  const print = isSilhouette(front.print.marks) ? { ...front.print, marks: PRINT_DEFAULTS.marks } : front.print;
  const back = print.backs === 'none' || isTwoSided(print.backs) ? undefined : planTiles(front, 'back');
  return [front, ...(back ? [back] : [])].flatMap((tiling) => {
    const lies = print.orientation ?? orientationOf(tiling.page);
    const page = lies === orientationOf(tiling.page) ? tiling.page : turned(tiling.page);
    const tiles = [...(tiling.key === 'sheet' ? [undefined] : []), ...tiling.tiles];
    return tiles.map((tile, at) => ({
      print,
      page,
      slots: [],
      tiled: { tiling, tile, isFirst: at === 0 && tiling === front },
    }));
  });
}
