// Chooses how the paper lies and how pieces are packed on it.

import { type Box, grow, type Mm, portrait, turned, union } from '../../base/geometry.ts';
import type { Component } from '../../model/game.ts';
import { type PrintSettings, type SheetSettings, sheetSettings } from '../../model/print-settings.ts';
import { effortOf, packingsOf } from './packing.ts';
import { areasOn } from './room.ts';
import {
  type Axis,
  OVERRUN,
  orientationOf,
  type Paper,
  type Part,
  SHEET_TOLERANCE,
  type Sheet,
  slotAt,
} from './slots.ts';
import { LANE } from './small-print.ts';

/** Between the pieces of two components, so that their backs can run over and scissors can part them. */
const BETWEEN_PARTS: Mm = 2 * OVERRUN;

/** The first item that scores best. */
export const best = <Item>(items: readonly Item[], score: (item: Item) => number): Item | undefined =>
  items.reduce<Item | undefined>((most, item) => (most && score(most) >= score(item) ? most : item), undefined);

function papersFor(print: SheetSettings, fold?: Axis): Paper[] {
  const upright = portrait(print.paper);
  return [upright, turned(upright)]
    .filter((page) => page.width === page.height || orientationOf(page) === (print.orientation ?? orientationOf(page)))
    .map((page) => ({ print, page, fold }));
}

/** A card too tall to stand foot to foot with its back may still fit beside it. */
const foldsFor = ({ backs }: SheetSettings) =>
  backs === 'gutterfold' ? (['horizontal', 'vertical'] as const) : [undefined];

/** The paper is upright unless it holds more upright pieces lying down. Turned pieces then fill it as well either way. */
function paperFor({ component, print }: Part): Paper | undefined {
  for (const mustStand of [true, false]) {
    for (const fold of foldsFor(print)) {
      const papers = papersFor(print, fold).map((paper) => {
        const packings = areasOn(paper.page, print, fold).flatMap((area) => packingsOf(component, print, area));
        const counts = packings.map(({ boxes, isUpright }) => (isUpright || !mustStand ? boxes.length : 0));
        return { paper, count: Math.max(0, ...counts) };
      });
      const chosen = best(papers, ({ count }) => count);
      if (chosen?.count) return chosen.paper;
    }
  }
  return undefined;
}

const extentOf = (boxes: readonly Box[], bleed: Mm): Box =>
  grow(boxes.reduce<Box | undefined>(union, undefined) ?? { x: 0, y: 0, width: 0, height: 0 }, bleed);

const withoutLane = (area: Box): Box => ({ ...area, y: area.y + LANE, height: area.height - LANE });

/**
 * A full sheet of one component, packed in the way that is easiest to cut of those that take the fewest sheets for
 * `copies`. Returns undefined if not even one piece fits.
 */
export function planSheet(component: Component, settings: PrintSettings, copies = Infinity): Sheet | undefined {
  const print = sheetSettings(component, settings);
  const part = { component, print };
  const paper = paperFor(part);
  if (!paper) return undefined;
  const { page, fold } = paper;
  const areas = areasOn(page, print, fold);
  const packings = [...areas, ...areas.map(withoutLane)].flatMap((area) =>
    packingsOf(component, print, area).map((packing) => {
      const { boxes } = packing;
      // The pieces are centred, or lie against the gutter of a fold.
      const extent = extentOf(boxes, print.bleed);
      const x = area.x + (area.width - extent.width) / (fold === 'vertical' ? 1 : 2);
      const y = area.y + (area.height - extent.height) / (fold === 'horizontal' ? 1 : 2);
      // Small pieces would fill the paper, and leave no room for the label and the ruler.
      const isCrowded = component.isNamed && Math.max(x, y) + SHEET_TOLERANCE < print.margin + LANE;
      return { boxes, right: x - extent.x, down: y - extent.y, cost: effortOf(packing) + (isCrowded ? 0.5 : 0) };
    }),
  );
  const worth = (count: number) => (copies === Infinity ? count : -Math.ceil(copies / count));
  const chosen = best(packings, ({ boxes, cost }) => worth(boxes.length) - cost);
  if (!chosen) return undefined;
  const slots = chosen.boxes.map((box) =>
    slotAt({ ...box, x: box.x + chosen.right, y: box.y + chosen.down }, part, paper),
  );
  return { ...paper, slots };
}

/** Repeats a full sheet, and fills the last one as far as the copies go. */
export function repeated(full: Sheet, copies: number): Sheet[] {
  const left = copies % full.slots.length;
  const sheets: Sheet[] = Array(Math.floor(copies / full.slots.length)).fill(full);
  return left > 0 ? [...sheets, { ...full, slots: full.slots.slice(0, left) }] : sheets;
}

export interface CountedPart extends Part {
  readonly copies: number;
}

/** Sheets that hold several components, each in a band below the last. Returns undefined if a piece does not fit. */
export function planShared(parts: readonly CountedPart[], settings: SheetSettings): Sheet[] | undefined {
  // Bleed may lie outside a cutter's marks, so the least of it says how far out all the pieces may go.
  const print = { ...settings, bleed: Math.min(...parts.map((part) => part.print.bleed)) };
  const plans = foldsFor(print)
    .flatMap((fold) => papersFor(print, fold))
    .flatMap((paper) => areasOn(paper.page, print, paper.fold).map((area) => ({ paper, area })));
  const ways = [...plans.map(({ paper, area }) => ({ paper, area: withoutLane(area) })), ...plans];
  const fitting = [false, true]
    .flatMap((isTight) => ways.map(({ paper, area }) => inBands(parts, paper, area, isTight)))
    .filter((sheets) => sheets !== undefined);
  return best(fitting, (sheets) => -sheets.length);
}

/** Each band is the easiest to cut or, if `isTight`, the shallowest. */
function inBands(parts: readonly CountedPart[], paper: Paper, area: Box, isTight: boolean): Sheet[] | undefined {
  const sheets: Sheet[] = [];
  let [slots, top]: [Sheet['slots'], Mm] = [[], 0];
  for (const [at, { component, print, copies }] of parts.entries()) {
    const part = { component, print };
    const between = Math.max(BETWEEN_PARTS + print.bleed, print.gap, parts[at + 1]?.print.gap ?? 0);
    for (let left = copies; left > 0; ) {
      const bands = packingsOf(component, print, { width: area.width, height: area.height - top }).map((packing) => {
        const boxes = packing.boxes.slice(0, left);
        const { y, height } = extentOf(boxes, print.bleed);
        return { boxes, depth: y + height, effort: effortOf(packing) };
      });
      const band = best(
        bands,
        ({ boxes, depth, effort }) => boxes.length - (isTight ? depth / (2 * area.height) : effort),
      );
      if (!band && top === 0) return undefined;
      const placed = band?.boxes.map((box) =>
        slotAt({ ...box, x: area.x + box.x, y: area.y + top + box.y }, part, paper),
      );
      const isAlone = slots.length === 0;
      slots = [...slots, ...(placed ?? [])];
      left -= placed?.length ?? 0;
      top += (band?.depth ?? 0) + between;
      if (left === 0) break;
      const sheet = { ...paper, slots };
      sheets.push(sheet);
      // A full sheet of one component is planned once. The last is planned anew, since others may join it.
      for (; isAlone && left > slots.length; left -= slots.length) sheets.push(sheet);
      [slots, top] = [[], 0];
    }
  }
  return [...sheets, { ...paper, slots }];
}
