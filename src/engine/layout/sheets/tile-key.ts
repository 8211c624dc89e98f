// The key of a tiled piece: a small map of how its tiles join.

import { BLACK, type Colour, rgb, WHITE } from '../../base/colour.ts';
import {
  type Box,
  boxOf,
  clamp,
  type Mm,
  rectangle,
  type Size,
  scaling,
  transformBox,
  transformPath,
} from '../../base/geometry.ts';
import { outlineOf } from '../../model/outline.ts';
import { WORDS } from '../../model/translation/words.ts';
import { filled, group, moved, type SceneNode, solidStroke, stroked } from '../../scene/nodes.ts';
import { type SizedNode, setPlain } from '../plain-text.ts';
import type { Tile, Tiling } from './slots.ts';
import type { SheetWords } from './small-print.ts';
import { KEY_CELL } from './tiles.ts';

const INK = rgb(60, 60, 60);
const GROUND = rgb(215, 215, 215);
const LINE = solidStroke(0.15, INK);
const LARGEST_CELL: Mm = 16;
const GAP: Mm = 4;
const TEXT_WIDTH = { least: 28, most: 110 };

/** The map, as large as fits in `room`, with `own` picked out. It is out of scale only where the names need that. */
export function keyMap({ typesetter }: SheetWords, tiling: Tiling, own: Tile | undefined, room: Size): SizedNode {
  const { component, side, columns, rows, tiles } = tiling;
  const { size } = component;
  const scale = Math.min(
    Math.min(room.width, columns * LARGEST_CELL) / size.width,
    Math.min(room.height, rows * LARGEST_CELL) / size.height,
  );
  const width = Math.min(room.width, Math.max(scale * size.width, 1.4 * columns * KEY_CELL));
  const height = Math.min(room.height, Math.max(scale * size.height, rows * KEY_CELL));
  const toMap = scaling(width / size.width, height / size.height);
  const typeSize = clamp(0.4 * Math.min(width / columns, height / rows), 0.65 * KEY_CELL, 4.5);
  const named = (text: string, cell: Box, colour: Colour) => {
    const name = setPlain(typesetter, [{ text, colour, weight: 700 }], { size: typeSize });
    return moved(name.node, cell.x + (cell.width - name.width) / 2, cell.y + (cell.height - name.height) / 2);
  };
  const outline = transformPath(toMap, outlineOf(component, side));
  const cells = tiles.flatMap((tile) => {
    const cell = transformBox(toMap, tile.cell);
    const path = rectangle(cell);
    return tile === own
      ? [filled(path, INK), named(tile.name, cell, WHITE)]
      : [stroked(path, LINE), named(tile.name, cell, BLACK)];
  });
  const ground = [filled(rectangle(boxOf({ width, height })), WHITE), filled(outline, GROUND)];
  return { node: group([...ground, ...cells]), width, height };
}

/** The map in spare room, with the piece's `name` and how to put it together, as far as they fit. */
export function keyIn(words: SheetWords, tiling: Tiling, own: Tile | undefined, name: string, room: Box): SceneNode {
  const { typesetter } = words;
  const map = keyMap(words, tiling, own, room);
  const isBeside = room.width > room.height;
  const [x, y] = isBeside ? [map.width + GAP, 0] : [0, map.height + GAP];
  const frame = { width: Math.min(room.width - x, TEXT_WIDTH.most), height: room.height - y, size: 3.2, minSize: 2.2 };
  const heading = { text: `${[own?.name, name].filter(Boolean).join(' · ')}\n`, weight: 700, scale: 1.4 };
  const steps = { text: words.say(tiling.flap > 0 ? WORDS.glueTiles : WORDS.tapeTiles), colour: INK };
  const text = (frame.width < TEXT_WIDTH.least ? [] : [[heading, steps], [heading]])
    .map((spans) => setPlain(typesetter, spans, { ...frame, paragraphGap: 0.3 }))
    .find(({ layout }) => layout.excess <= 0 && layout.missing.length === 0);
  return moved(group([map.node, ...(text ? [moved(text.node, x, y)] : [])]), room.x, room.y);
}
