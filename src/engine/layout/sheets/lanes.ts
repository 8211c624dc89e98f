import {
  type Box,
  grow,
  IDENTITY,
  type Matrix,
  type Mm,
  multiply,
  rotation,
  transformBox,
  translation,
} from '../../base/geometry.ts';
import { group, type SceneNode } from '../../scene/nodes.ts';
import { TOLERANCE } from './grid.ts';
import type { Piece } from './words.ts';

/** The height of a lane along the edge of the printable area. */
export const LANE_HEIGHT: Mm = 3;

/** Along a lane, between what is put there and anything else. */
const SPACING: Mm = 2;

/** A strip of the page that one line of small print can go in. */
export interface Lane {
  readonly box: Box;
  /** Degrees clockwise that the print is turned. */
  readonly turn: 0 | 90 | -90;
}

export function edgeLanes(printable: Box): Record<'top' | 'bottom' | 'left' | 'right', Lane> {
  const { x, y, width, height } = printable;
  const [tall, wide] = [Math.min(LANE_HEIGHT, height), Math.min(LANE_HEIGHT, width)];
  return {
    top: { box: { x, y, width, height: tall }, turn: 0 },
    bottom: { box: { x, y: y + height - tall, width, height: tall }, turn: 0 },
    left: { box: { x, y, width: wide, height }, turn: -90 },
    right: { box: { x: x + width - wide, y, width: wide, height }, turn: 90 },
  };
}

/** Makes a piece for the room there is; undefined if that is too little. */
export type PieceMaker = (width: Mm, height: Mm) => Piece | undefined;

/** Finds blank paper for small print. */
export class BlankSpace {
  readonly nodes: SceneNode[] = [];

  constructor(private taken: readonly Box[]) {}

  /** Puts all the pieces in the first lane with room for them, or else none of them anywhere. */
  put(lanes: readonly Lane[], ...pieces: readonly PieceMaker[]): void {
    for (const lane of lanes) {
      const trial = new BlankSpace(this.taken);
      if (!pieces.every((make) => trial.putIn(lane, make))) continue;
      this.taken = trial.taken;
      this.nodes.push(...trial.nodes);
      return;
    }
  }

  private putIn({ box, turn }: Lane, make: PieceMaker): boolean {
    // Turned so that the lane runs from left to right.
    const [level, toPage]: [Matrix, Matrix] = turn ? [rotation(-turn), rotation(turn)] : [IDENTITY, IDENTITY];
    const lane = transformBox(level, box);
    const taken = turn ? this.taken.map((each) => transformBox(level, each)) : this.taken;
    for (const [start, end] of freeStretches(lane, taken)) {
      const piece = make(end - start, lane.height);
      if (!piece || piece.width > end - start + TOLERANCE || piece.height > lane.height + TOLERANCE) continue;
      const transform = multiply(toPage, translation(start, lane.y + (lane.height - piece.height) / 2));
      this.nodes.push(group([piece.node], { transform }));
      this.taken = [...this.taken, transformBox(toPage, { ...lane, x: start, width: piece.width })];
      return true;
    }
    return false;
  }
}

function freeStretches(lane: Box, taken: readonly Box[]): [Mm, Mm][] {
  const inTheWay = taken
    .filter(({ y, height }) => y < lane.y + lane.height - TOLERANCE && y + height > lane.y + TOLERANCE)
    .map((box) => grow(box, SPACING))
    .sort((one, other) => one.x - other.x);
  const laneEnd = lane.x + lane.width;
  const stretches: [Mm, Mm][] = [];
  let start = lane.x;
  for (const { x, width } of inTheWay) {
    stretches.push([start, Math.min(x, laneEnd)]);
    start = Math.max(start, x + width);
  }
  stretches.push([start, laneEnd]);
  return stretches.filter(([from, to]) => to - from > SPACING);
}
