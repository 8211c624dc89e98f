import { rgb } from '../base/colour.ts';
import { boxOf, grow, joinPaths, rectangle, type Size } from '../base/geometry.ts';
import type { Host } from '../base/host.ts';
import { type Component, SIDES, type Side } from '../model/game.ts';
import { outlineOf } from '../model/outline.ts';
import { type SceneNode, solidStroke, stroked } from '../scene/nodes.ts';
import { rasteriseGrid } from './rasterise.ts';

const GROUND = rgb(228, 226, 222);
const EDGE = rgb(0, 0, 0, 0.3);
/** The area of a poker card 200 pixels wide. */
const THUMBNAIL_PIXELS = 200 * 280;
/** Queueing this many keeps the other cores busy while this one writes the PDF. */
const MOST_QUEUED = 12;
/** The limit for all the thumbnails together. */
const MOST_PIXELS = 16_000_000;
const BEST_ASPECT = 1.5;

/** Every face and then every back, trimmed, in a grid on one PNG. */
export async function contactSheet(
  host: Host,
  sides: Record<Side, readonly (() => SceneNode)[]>,
  component: Component,
) {
  const { size } = component;
  const tiles = SIDES.flatMap((side) => {
    const trim = trimOf(component, side);
    return sides[side].map((draw) => () => [draw(), ...trim]);
  });
  const cell = thumbnailSize(size, tiles.length);
  const gap = Math.ceil(Math.min(cell.width, cell.height) / 20);
  const columns = bestColumns(tiles.length, cell);
  const rows = Math.max(1, Math.ceil(tiles.length / columns));
  const grid = { columns, rows, cell, gap, ground: GROUND };
  const sheet = await rasteriseGrid(host, tiles, boxOf(size), grid, MOST_QUEUED);
  return host.pictures.toPng(sheet);
}

function thumbnailSize(card: Size, count: number): Size {
  let area = THUMBNAIL_PIXELS;
  while (area * count > MOST_PIXELS) area /= 2;
  const scale = Math.sqrt(area / (card.width * card.height));
  return { width: Math.max(1, Math.round(card.width * scale)), height: Math.max(1, Math.round(card.height * scale)) };
}

/** Painting the ground over the corners is much cheaper than clipping the card. The edge sets off a white one. */
function trimOf(component: Component, side: Side): SceneNode[] {
  const { size } = component;
  const shorter = Math.min(size.width, size.height);
  const card = outlineOf(component, side);
  return [
    stroked(card, solidStroke(shorter / 150, EDGE)),
    { kind: 'shape', path: joinPaths([rectangle(grow(boxOf(size), 1)), card]), evenOdd: true, fill: GROUND },
  ];
}

/** Weighs the picture's shape against the holes in its last row. */
function bestColumns(count: number, cell: Size): number {
  const ugliness = (columns: number) => {
    const rows = Math.ceil(count / columns);
    const aspect = (columns * cell.width) / (rows * cell.height);
    return Math.abs(Math.log(aspect / BEST_ASPECT)) + (0.4 * (columns * rows - count)) / columns;
  };
  let best = 1;
  for (let columns = 2; columns <= count; columns++) if (ugliness(columns) < ugliness(best)) best = columns;
  return best;
}
