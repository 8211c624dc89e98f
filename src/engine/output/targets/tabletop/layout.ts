// Where things lie on the table, in its own units. The player looks along z, with x to the right.

import { sum } from '../../../base/collections.ts';
import type { Size } from '../../../base/geometry.ts';

/** The middle of an object. */
export interface Spot {
  readonly x: number;
  readonly z: number;
}

/** The objects of one component, which lie together in rows. */
export interface Block {
  /** The room that each takes. */
  readonly place: Size;
  /** Whether its rows are full however wide they get. */
  readonly isUnbroken?: boolean;
  readonly objects: readonly ((spot: Spot) => object)[];
}

const MOST_IN_A_ROW = 8;
const GAP = 0.5;
/** Between components. */
const AISLE = 1;
/** Leaves room for the books and the players on the game's large tables. */
const WIDEST = 44;

function gridOf({ place, isUnbroken, objects }: Block) {
  const [across, away] = [place.width + GAP, place.height + GAP];
  const columns = Math.max(
    1,
    Math.min(objects.length, MOST_IN_A_ROW, isUnbroken ? Infinity : Math.floor(WIDEST / across)),
  );
  const rows = Math.ceil(objects.length / columns);
  return {
    width: columns * across + AISLE,
    height: rows * away + AISLE,
    around: ({ x, z }: Spot) =>
      objects.map((objectAt, index) =>
        objectAt({
          x: x + ((index % columns) - (columns - 1) / 2) * across,
          z: z + ((rows - 1) / 2 - Math.floor(index / columns)) * away,
        }),
      ),
  };
}

type Grid = ReturnType<typeof gridOf>;

const widthOf = (shelf: readonly Grid[]) => sum(shelf.map(({ width }) => width));
const heightOf = (shelf: readonly Grid[]) => Math.max(...shelf.map(({ height }) => height));

/** Puts shelves one behind another, and each one's grids side by side, all around `x`. */
function arrange(shelves: readonly (readonly Grid[])[], x: number): object[] {
  let far = sum(shelves.map(heightOf)) / 2;
  return shelves.flatMap((shelf) => {
    const z = far - heightOf(shelf) / 2;
    far -= heightOf(shelf);
    let left = x - widthOf(shelf) / 2;
    return shelf.flatMap(({ width, around }) => {
      left += width;
      return around({ x: left - width / 2, z });
    });
  });
}

/** The pieces lie around the middle of the table, and the books to their right. Nothing overlaps. */
export function layOut(pieces: readonly Block[], books: readonly Block[]): object[] {
  const shelves: Grid[][] = [];
  // The deepest go furthest, so a board lies behind the cards, and what shares a shelf is of a size.
  for (const grid of pieces.map(gridOf).sort((one, other) => other.height - one.height)) {
    const last = shelves.at(-1);
    if (last && widthOf([...last, grid]) <= WIDEST) last.push(grid);
    else shelves.push([grid]);
  }
  const beside = books.map((book) => [gridOf(book)]);
  const x = (Math.max(...shelves.map(widthOf)) + Math.max(0, ...beside.map(widthOf))) / 2;
  return [...arrange(shelves, 0), ...arrange(beside, x)];
}
