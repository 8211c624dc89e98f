// A sheet's label, ruler and credit. They go wherever the pieces and the marks leave blank paper.

import {
  type Box,
  grow,
  IDENTITY,
  joinPaths,
  type Matrix,
  type Mm,
  multiply,
  polyline,
  rotation,
  transformBox,
  translation,
} from '../../base/geometry.ts';
import { group, type SceneNode, solidStroke, stroked } from '../../scene/nodes.ts';
import type { Typesetter } from '../../text/typesetter.ts';
import type { SizedNode } from '../plain-text.ts';
import type { Registration } from './registration.ts';
import { type Edge, SHEET_TOLERANCE } from './slots.ts';

export const RULER_LENGTH: Mm = 50;

const RULER_HEIGHT: Mm = 2.2;
const RULER_LINE: Mm = 0.12;

/** The height of a lane along the edge of the printable area. */
export const LANE_HEIGHT: Mm = 3;

/** What a lane takes from the pieces, with room for the width of a mark. */
export const LANE: Mm = LANE_HEIGHT + 0.2;

/** The space along a lane between small print and anything else. */
const SPACING: Mm = 2;

const TYPE_SIZE: Mm = 2.4;
const CREDIT_SIZE: Mm = 2.1;

export type SheetSide = 'fronts' | 'backs' | 'both';

/** What a sheet says, translated, and the means to set it in type. */
export interface SheetWords {
  label(sheet: number, sheets: number, side: SheetSide): string;
  /** Such as "50 mm. Print at actual size." */
  readonly ruler: string;
  /** The icons' credit, which is empty if they need none. */
  readonly credit: string;
  readonly fold: string;
  /** The lines that say what to type into a cutter's program: its marks, and where the cut lines lie. */
  cutter?(marks: Registration, lines: Box): string[];
  /** Gathers the names of what found no room on a front. */
  readonly leftOut?: Set<string>;
  /** Any other of Scrollwork's own words. */
  say(words: string, values?: object): string;
  readonly typesetter: Typesetter;
  /** Sets one line, shrunk a little if needed. It returns undefined if the line cannot fit. */
  set(text: string, size: Mm, maxWidth: Mm): SizedNode | undefined;
}

interface SmallPrintPage {
  /** The other side of the same sheet has the ruler and the credit already. */
  readonly labelOnly: boolean;
  readonly printable: Box;
  /** The paper that cards and marks cover. */
  readonly taken: readonly Box[];
  readonly foldLane?: Lane;
  readonly cutter?: { readonly marks: Registration; readonly lines: Box };
}

/** Whatever finds no blank paper is left out. */
export function smallPrint(page: SmallPrintPage, label: string, words: SheetWords): SceneNode[] {
  const { top, bottom, left, right } = edgeLanes(page.printable);
  const space = new BlankSpace(page.taken);
  const line = (text: string, size = TYPE_SIZE): NodeForRoom => {
    return (width, height) => {
      const item = words.set(text, size, width);
      // Some scripts need a taller line than the lane has.
      return item && item.height > height ? words.set(text, (0.99 * size * height) / item.height, width) : item;
    };
  };
  if (page.foldLane) space.put([page.foldLane], line(words.fold));
  const hasLabel = space.put([top, left, bottom, right], line(label));
  for (const text of (page.cutter && words.cutter?.(page.cutter.marks, page.cutter.lines)) ?? [])
    space.put([top, bottom, left, right], line(text));
  if (page.labelOnly) return space.nodes;
  if (!hasLabel) words.leftOut?.add('the label');
  if (!space.put([bottom, right, top, left], () => RULER, line(words.ruler))) words.leftOut?.add('the ruler');
  if (words.credit && !space.put([top, bottom, left, right], line(words.credit, CREDIT_SIZE)))
    words.leftOut?.add("the icons' credit");
  return space.nodes;
}

/** A strip of the page that one line of small print can go in. */
export interface Lane {
  readonly box: Box;
  /** Degrees clockwise that the print is turned. */
  readonly turn: 0 | 90 | -90;
}

function edgeLanes(printable: Box): Record<Edge, Lane> {
  const { x, y, width, height } = printable;
  const [tall, wide] = [Math.min(LANE_HEIGHT, height), Math.min(LANE_HEIGHT, width)];
  return {
    top: { box: { x, y, width, height: tall }, turn: 0 },
    bottom: { box: { x, y: y + height - tall, width, height: tall }, turn: 0 },
    left: { box: { x, y, width: wide, height }, turn: -90 },
    right: { box: { x: x + width - wide, y, width: wide, height }, turn: 90 },
  };
}

/** Draws an item for the room that there is, or returns undefined if that is too little. */
type NodeForRoom = (width: Mm, height: Mm) => SizedNode | undefined;

class BlankSpace {
  readonly nodes: SceneNode[] = [];

  constructor(private taken: readonly Box[]) {}

  /** Puts all the items in the first lane with room for them, or else none of them anywhere. */
  put(lanes: readonly Lane[], ...items: readonly NodeForRoom[]): boolean {
    for (const lane of lanes) {
      const trial = new BlankSpace(this.taken);
      if (!items.every((make) => trial.putIn(lane, make))) continue;
      this.taken = trial.taken;
      this.nodes.push(...trial.nodes);
      return true;
    }
    return false;
  }

  private putIn({ box, turn }: Lane, make: NodeForRoom): boolean {
    // The search is done with the page turned so that the lane runs from left to right.
    const [level, toPage]: [Matrix, Matrix] = turn ? [rotation(-turn), rotation(turn)] : [IDENTITY, IDENTITY];
    const lane = transformBox(level, box);
    const taken = turn ? this.taken.map((each) => transformBox(level, each)) : this.taken;
    for (const [start, end] of freeStretches(lane, taken)) {
      const item = make(end - start, lane.height);
      if (!item || item.width > end - start + SHEET_TOLERANCE || item.height > lane.height + SHEET_TOLERANCE) continue;
      const transform = multiply(toPage, translation(start, lane.y + (lane.height - item.height) / 2));
      this.nodes.push(group([item.node], { transform }));
      this.taken = [...this.taken, transformBox(toPage, { ...lane, x: start, width: item.width })];
      return true;
    }
    return false;
  }
}

function freeStretches(lane: Box, taken: readonly Box[]): [Mm, Mm][] {
  const inTheWay = taken
    .filter(({ y, height }) => y < lane.y + lane.height - SHEET_TOLERANCE && y + height > lane.y + SHEET_TOLERANCE)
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

function drawRuler(): SizedNode {
  const [left, foot] = [RULER_LINE / 2, RULER_HEIGHT - RULER_LINE / 2];
  const ticks = Array.from({ length: RULER_LENGTH + 1 }, (_, mm) => {
    const share = mm % 10 === 0 ? 1 : mm % 5 === 0 ? 0.65 : 0.35;
    return polyline([left + mm, foot, left + mm, foot - share * (RULER_HEIGHT - RULER_LINE)]);
  });
  const path = joinPaths([polyline([left, foot, left + RULER_LENGTH, foot]), ...ticks]);
  return { node: stroked(path, solidStroke(RULER_LINE)), width: RULER_LENGTH + RULER_LINE, height: RULER_HEIGHT };
}

/** Shows whether the page was scaled, which a PDF viewer may do whatever the file asks. */
export const RULER = drawRuler();
