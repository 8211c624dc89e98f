// The ways in which pieces of one shape can lie in an area.

import { type Box, type Mm, type Size, turned } from '../../base/geometry.ts';
import type { Component } from '../../model/game.ts';
import { HEXAGON_RATIO } from '../../model/outline.ts';
import { isFoldOver, type SheetSettings } from '../../model/print-settings.ts';
import { cutSizeOf, SHEET_TOLERANCE, transpose } from './slots.ts';

export interface Packing {
  /** The box around each piece as it is cut out, from the area's top left corner and in the order of filling. */
  readonly boxes: readonly Box[];
  /** Whether every piece stands as it is drawn. */
  readonly isUpright: boolean;
  /** Whether some lie one way and some the other, which is more work to cut. */
  readonly isMixed: boolean;
}

/** Lists the packings that hold a piece at all. */
export function packingsOf(component: Component, print: SheetSettings, area: Size): Packing[] {
  const size = cutSizeOf(component, print);
  const { kind } = component.shape;
  const nests = (kind === 'circle' || kind === 'hexagon') && !isFoldOver(print.backs);
  const ways = nests ? nested : blocks;
  const all = [
    ...ways(size, print, area, kind === 'circle'),
    ...ways(turned(size), print, turned(area), kind === 'circle').map((way) => way.map((part) => part.map(transpose))),
  ].map((parts) => {
    const boxes = parts.flatMap((part) => part.sort((one, other) => one.y - other.y || one.x - other.x));
    return { boxes, isUpright: boxes.every(({ width }) => width === size.width), isMixed: parts.length > 1 };
  });
  return all.filter(({ boxes, isUpright }) => boxes.length > 0 && (isUpright || print.turn !== false));
}

/** Tells packings that take the same paper apart. It is less than 1. */
export const effortOf = ({ isUpright, isMixed }: Packing): number => (isMixed ? 0.2 : isUpright ? 0 : 0.1);

/** How many lengths fit in `room`, each with its bleed, when they start `pitch` apart. */
const countIn = (room: Mm, length: Mm, pitch: Mm, { bleed }: SheetSettings) =>
  Math.max(0, 1 + Math.floor((room - length - 2 * bleed + SHEET_TOLERANCE) / pitch));

const pitchOf = (length: Mm, { bleed, gap }: SheetSettings) => length + 2 * bleed + gap;

function row(size: Size, print: SheetSettings, width: Mm, x: Mm, y: Mm): Box[] {
  const pitch = pitchOf(size.width, print);
  return Array.from({ length: countIn(width - x, size.width, pitch, print) }, (_, column) => ({
    x: x + print.bleed + column * pitch,
    y: y + print.bleed,
    width: size.width,
    height: size.height,
  }));
}

/** A grid of upright pieces, one of turned pieces, and the best pair of both. One straight cut parts such a pair. */
function blocks(size: Size, print: SheetSettings, area: Size): Box[][][] {
  const across = ({ width }: Size) => countIn(area.width, width, pitchOf(width, print), print);
  const down = ({ height }: Size, top: Mm) => countIn(area.height - top, height, pitchOf(height, print), print);
  const grid = (piece: Size, top: Mm, length = down(piece, top)) =>
    Array.from({ length }, (_, at) => row(piece, print, area.width, 0, top + at * pitchOf(piece.height, print))).flat();
  const [lying, pitch] = [turned(size), pitchOf(size.height, print)];
  const held = (rows: number) => rows * across(size) + down(lying, rows * pitch) * across(lying);
  let rows = down(size, 0);
  for (let fewer = rows - 1; fewer > 0; fewer--) if (held(fewer) > held(rows)) rows = fewer;
  return [[grid(size, 0)], [grid(lying, 0)], [grid(size, 0, rows), grid(lying, rows * pitch)]];
}

/** Rows of which every second one is shifted into the hollows of the last. Hexagons stand on a point for that. */
function nested(size: Size, print: SheetSettings, area: Size, isRound: boolean): Box[][][] {
  const piece = size.width <= size.height ? size : turned(size);
  const pitch = pitchOf(piece.width, print);
  const rows = (shift: Mm, step: Mm) =>
    Array.from({ length: countIn(area.height, piece.height + 2 * overhang, step, print) }, (_, at) =>
      row(piece, print, area.width, (at % 2) * shift, overhang + at * step),
    ).flat();
  // A hexagon's bleed reaches further at its points.
  const overhang = isRound ? 0 : print.bleed * (HEXAGON_RATIO - 1);
  if (!isRound) return [[rows(pitch / 2, pitch / HEXAGON_RATIO)]];
  // A circle can also be shifted by just the room that a row leaves, so that no row loses one.
  const spare = (area.width + print.gap) % pitch;
  return [pitch / 2, Math.min(spare, pitch / 2), 0].map((shift) => [rows(shift, Math.sqrt(pitch ** 2 - shift ** 2))]);
}
