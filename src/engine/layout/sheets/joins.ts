// The marks at a tile's joins. Each lies on paper that is cut off or covered, so none shows on the finished piece.

import { BLACK, WHITE } from '../../base/colour.ts';
import {
  type Box,
  contains,
  ellipse,
  grow,
  joinPaths,
  type Matrix,
  type Mm,
  multiply,
  polyline,
  rectangle,
  rotation,
  transformBox,
  transformPath,
  translation,
} from '../../base/geometry.ts';
import { isTwoSided } from '../../model/print-settings.ts';
import { WORDS } from '../../model/translation/words.ts';
import { filled, group, type SceneNode, solidStroke, stroked } from '../../scene/nodes.ts';
import { type SizedNode, setCaption } from '../plain-text.ts';
import type { Tile, Tiling } from './slots.ts';
import type { SheetWords } from './small-print.ts';
import { keyMap } from './tile-key.ts';
import { fitsOnFlap, KEY_CELL } from './tiles.ts';

const LINE: Mm = 0.25;
const DASHES = [solidStroke(LINE, WHITE), { ...solidStroke(LINE), dash: [2, 1.2] }];
/** Between a mark and the paper that stays in sight. */
const CLEAR: Mm = 0.1;
/** How far a line to cut runs on past the art. */
const OVERSHOOT: Mm = 6;
const ARROW: Mm = 3.5;
/** Where the arrows stand along a flap, with the label and the key between them. */
const ARROWS = [0.06, 0.5, 0.94];
const [LABEL_AT, KEY_AT] = [0.28, 0.72];
const TARGET = { least: 0.8, most: 2.5, clear: 0.5 };
const TYPE_SIZE: Mm = 2.1;
const LABEL_HEIGHT: Mm = 2.5;

/** Marks are worked out for the upright joins; the level ones are the same with x and y exchanged. */
const WAYS = [
  { isLevel: false, toPiece: [1, 0, 0, 1, 0, 0] },
  { isLevel: true, toPiece: [0, 1, 1, 0, 0, 0] },
] as const satisfies readonly { isLevel: boolean; toPiece: Matrix }[];

/** In the piece's coordinates, as `printable` is. The small print must avoid the boxes that are `taken`. */
export function joinMarks(words: SheetWords, tiling: Tiling, tile: Tile, printable: Box) {
  const { print, flap, tiles, columns, rows } = tiling;
  const nodes: SceneNode[] = [];
  const taken: Box[] = [];
  let hasKey = tiling.key !== 'flaps';

  for (const { isLevel, toPiece } of WAYS) {
    const [cell, paper] = [transformBox(toPiece, tile.cell), transformBox(toPiece, printable)];
    const neighbour = (by: number) =>
      tiles.find(
        ({ column, row }) => column === tile.column + (isLevel ? 0 : by) && row === tile.row + (isLevel ? by : 0),
      );
    const draw = (box: Box, ...shapes: SceneNode[]) => {
      nodes.push(group(shapes, { transform: toPiece }));
      taken.push(transformBox(toPiece, box));
    };
    /** Puts an item's middle at `x`, a share of the way along the join, if it is all on the paper. */
    const put = ({ node, width, height }: SizedNode, x: Mm, share: number, isTurned: boolean) => {
      const middle = transformBox(toPiece, { x, y: cell.y + share * cell.height, width: 0, height: 0 });
      const onPiece = multiply(translation(middle.x, middle.y), rotation(isTurned ? -90 : 0));
      const transform = multiply(onPiece, translation(-width / 2, -height / 2));
      const box = transformBox(transform, { x: 0, y: 0, width, height });
      if (!contains(printable, box)) return;
      nodes.push(group([node], { transform }));
      taken.push(box);
    };
    const label = (text: string, x: Mm) => {
      const item = labelOf(words, text, 0.36 * cell.height);
      if (item) put(item, x, LABEL_AT, !isLevel);
    };
    /** `away` is the side of the line that is cut off. */
    const cutLine = (x: Mm, away: 1 | -1, text: string) => {
      const at = x + away * (CLEAR / 2 + LINE / 2);
      const line = { ...grow(transformBox(toPiece, tile.window), OVERSHOOT), x: at, width: 0 };
      const path = polyline([at, line.y, at, line.y + line.height]);
      draw(line, ...DASHES.map((stroke) => stroked(path, stroke)));
      label(text, x + away * (CLEAR + LINE + LABEL_HEIGHT / 2));
    };
    /** Both tiles have the whole target, and the upper one's is cut in half. `y` is where the room for it begins. */
    const target = (x: Mm, y: Mm, room: Mm) => {
      const radius = Math.min(TARGET.most, Math.abs(room) / 2 - TARGET.clear);
      const middle = y + Math.sign(room) * (TARGET.clear + radius);
      if (radius >= TARGET.least)
        draw(grow({ x, y: middle, width: 0, height: 0 }, radius), ...targetAt(x, middle, radius));
    };
    const targets = (x: Mm) => {
      const [index, count] = isLevel ? [tile.column, columns] : [tile.row, rows];
      const end = cell.y + cell.height;
      if (index === 0) target(x, cell.y, paper.y - cell.y);
      if (index === count - 1) target(x, end, paper.y + paper.height - end);
      // Rows are made first, so a level join has nothing to match on the flaps between columns.
      else if (!isLevel) target(x, end, flap > 0 ? flap - 1 : paper.y + paper.height - end);
    };

    const [before, after] = [neighbour(-1), neighbour(1)];
    const cutFor = (other?: Tile) => (other ? words.say(WORDS.join, { tile: other.name }) : words.say(WORDS.cut));
    const [place, places] = isLevel ? [tile.row, rows] : [tile.column, columns];
    // An edge is cut even if its neighbour is left out, or its blank margin would cover a tile across the corner.
    if (place > 0) cutLine(cell.x, -1, cutFor(before));
    if (before) targets(cell.x);
    if (place === places - 1) continue;
    const join = cell.x + cell.width;
    if (flap === 0) cutLine(join, 1, cutFor(after));
    // From behind, a flap lies on top, where its blank margin would hide the next tile.
    else if (isTwoSided(print.backs)) cutLine(join + (6 / 7) * flap, 1, cutFor());
    if (after && flap > 0) {
      for (const share of ARROWS)
        nodes.push(group(arrowAt(join + CLEAR, cell.y + share * cell.height, flap), { transform: toPiece }));
      label(words.say(WORDS.flap, { tile: after.name }), join + Math.max(2 * CLEAR + LABEL_HEIGHT / 2, 0.4 * flap));
    }
    if (after) targets(join);
    // The key stands upright on whichever flap allows it, and lies along the flap of a single row or column.
    const [acrossFlap, alongFlap] = isLevel ? [rows, columns] : [columns, rows];
    const isUpright = fitsOnFlap(acrossFlap, flap);
    if (hasKey || !(isUpright || alongFlap === 1)) continue;
    const [thick, long] = [(isUpright ? acrossFlap : 1) * KEY_CELL, 0.36 * cell.height];
    const room = isLevel === isUpright ? { width: long, height: thick } : { width: thick, height: long };
    put(keyMap(words, tiling, tile, room), join + 3 * CLEAR + thick / 2, KEY_AT, !isUpright);
    hasKey = true;
  }
  return { nodes, taken };
}

/** Words on a white ground, since they may lie on the art. */
function labelOf({ typesetter }: SheetWords, text: string, most: Mm): SizedNode | undefined {
  const words = setCaption(typesetter, text, TYPE_SIZE, most);
  if (!words) return undefined;
  const scale = Math.min(1, LABEL_HEIGHT / words.height);
  const size = { width: scale * words.width + 2, height: LABEL_HEIGHT };
  const ground = filled(rectangle({ x: 0, y: 0, ...size }, 0.6), WHITE);
  return { ...size, node: group([ground, group([words.node], { transform: [scale, 0, 0, scale, 1, 0] })]) };
}

/** Black within white, so that it shows on any art. It points to the left. */
function arrowAt(x: Mm, y: Mm, flap: Mm): SceneNode[] {
  const length = Math.min(ARROW, 0.7 * flap);
  const head = (long: Mm, wide: Mm) => polyline([x, y, x + long, y - wide, x + long, y + wide], true);
  return [filled(head(1.15 * length, 0.85 * length), WHITE), filled(head(length, 0.45 * length), BLACK)];
}

/** A disc with two black quarters, on which a slip of a hair's breadth shows. */
function targetAt(x: Mm, y: Mm, radius: Mm): SceneNode[] {
  const path = ellipse(x, y, radius);
  const quarter = rectangle({ x, y, width: radius, height: radius });
  const quarters = filled(joinPaths([quarter, transformPath(rotation(180, x, y), quarter)]), BLACK);
  return [filled(path, WHITE), group([quarters], { clip: { path } }), stroked(path, solidStroke(0.15))];
}
