// Lays out punchboards. Each layout needs a steel die, which costs about what one more sheet in every box does.

import { groupBy, unique } from '../../base/collections.ts';
import { type Box, boxOf, contains, grow, intersection, type Mm, union } from '../../base/geometry.ts';
import type { Component } from '../../model/game.ts';
import { PRINT_DEFAULTS, type SheetSettings } from '../../model/print-settings.ts';
import type { NamedSize } from '../../model/sizes.ts';
import { effortOf, packingsOf } from './packing.ts';
import { best } from './plan.ts';
import { SHEET_TOLERANCE, type Sheet, slotAt } from './slots.ts';

export interface Punchboard {
  readonly size: NamedSize;
  /** From one die line to the next. */
  readonly gap: Mm;
  /** From a die line to the sheet's own outline. */
  readonly margin: Mm;
  /** Half the gap at most. */
  readonly bleed: Mm;
}

/** Pieces by their component. */
type Counts = ReadonlyMap<Component, number>;

/** The room that each piece takes, with half the gap all round, is measured as its bleed. */
const settingsOf = (
  { size, margin, gap, bleed }: Punchboard,
  { settings }: Pick<Component, 'settings'>,
): SheetSettings => ({
  ...PRINT_DEFAULTS,
  paper: size,
  backs: 'separate',
  turn: settings.print?.turn,
  margin,
  bleed,
  gap: gap - 2 * bleed,
});

const around = (boxes: readonly Box[]) =>
  boxes.reduce<Box | undefined>(union, undefined) ?? boxOf({ width: 0, height: 0 });

/** The largest rectangles that are left of some when a box is taken. They may overlap. */
function leftOf(free: readonly Box[], taken: Box): Box[] {
  const [right, bottom] = [taken.x + taken.width, taken.y + taken.height];
  const parts = free.flatMap((area) =>
    intersection(area, grow(taken, -SHEET_TOLERANCE))
      ? [
          { ...area, width: taken.x - area.x },
          { ...area, height: taken.y - area.y },
          { ...area, x: right, width: area.x + area.width - right },
          { ...area, y: bottom, height: area.y + area.height - bottom },
        ].filter(({ width, height }) => width > 0 && height > 0)
      : area,
  );
  const isWithin = (part: Box, at: number) =>
    parts.some((other, index) => index !== at && contains(other, part) && (index < at || !contains(part, other)));
  return parts.filter((part, at) => !isWithin(part, at));
}

/** One sheet with as many of the pieces as it holds. Small ones fill the room that large ones leave. */
function filled(board: Punchboard, wanted: Counts): Sheet {
  const { size, margin, gap, bleed } = board;
  let free = [grow(boxOf(size), bleed - margin)];
  const placed: { box: Box; component: Component }[] = [];
  const extent = ({ size }: Component) => size.width * size.height;
  for (const [component, copies] of [...wanted].sort(([one], [other]) => extent(other) - extent(one))) {
    for (let left = copies; left > 0; ) {
      const ways = free.flatMap((area) =>
        packingsOf(component, settingsOf(board, component), area).map((packing) => {
          const boxes = packing.boxes.slice(0, left).map((box) => ({ ...box, x: area.x + box.x, y: area.y + box.y }));
          const { y, width, height } = grow(around(boxes), gap / 2);
          // Of the ways that place as many, one that lies close together and ends high leaves most room.
          const taken = (width * height) / size.width + (y + height + effortOf(packing)) / 4;
          return { boxes, worth: boxes.length - taken / (2 * size.height) };
        }),
      );
      const { boxes } = best(ways, ({ worth }) => worth) ?? {};
      if (!boxes) break;
      for (const box of boxes) placed.push({ box, component });
      for (const row of groupBy(boxes, ({ y }) => y).values()) free = leftOf(free, grow(around(row), gap - bleed));
      left -= boxes.length;
    }
  }
  const paper = { page: size, print: settingsOf(board, { settings: {} }) };
  const all = around(placed.map(({ box }) => box));
  const [right, down] = [(size.width - all.width) / 2 - all.x, (size.height - all.height) / 2 - all.y];
  const slots = placed.map(({ box, component }) =>
    slotAt({ ...box, x: box.x + right, y: box.y + down }, { component, print: paper.print }, paper),
  );
  return { ...paper, slots };
}

export const fitsPunchboard = (board: Punchboard, component: Component): boolean =>
  filled(board, new Map([[component, 1]])).slots.length > 0;

/** What is not on a sheet. */
function without(counts: Counts, { slots }: Sheet): Counts {
  const left = new Map(counts);
  for (const { component } of slots) left.set(component, (left.get(component) ?? 0) - 1);
  return new Map([...left].filter(([, copies]) => copies > 0));
}

/** The fewest sheets, from `least` to `most`, that hold all the pieces with one die. */
function onOneDie(board: Punchboard, counts: Counts, least: number, most: number): Sheet[] | undefined {
  for (let sheets = least; sheets <= most; sheets++) {
    const share = new Map(Array.from(counts, ([component, copies]) => [component, Math.ceil(copies / sheets)]));
    const sheet = filled(board, share);
    if (without(share, sheet).size === 0) return Array(sheets).fill(sheet);
  }
  return undefined;
}

/**
 * The sheets for some pieces, each of which must fit. Those that share a die are one object, and the last of them may
 * have slots to spare. It takes the fewest sheets and dies together that it finds, and of those the fewest sheets.
 */
export function planPunchboards(board: Punchboard, counts: Counts): Sheet[] {
  const full: { sheet: Sheet; left: Counts }[] = [];
  for (let left = counts; left.size > 0; ) {
    const last = full.at(-1)?.sheet;
    const canRepeat =
      last &&
      [...groupBy(last.slots, ({ component }) => component)].every(
        ([component, { length }]) => length <= (left.get(component) ?? 0),
      );
    const sheet = canRepeat ? last : filled(board, left);
    if (sheet.slots.length === 0) throw new RangeError('A piece is larger than its punchboard');
    full.push({ sheet, left });
    left = without(left, sheet);
  }
  const sheets = full.map(({ sheet }) => sheet);
  const dies = unique(sheets).length;
  // From any new die on, one die might do for all that is left.
  const plans = full.flatMap(({ sheet, left }, at) => {
    const rest =
      sheets.indexOf(sheet) === at && onOneDie(board, left, sheets.length - at, sheets.length - at + dies - 1);
    return rest ? [[...sheets.slice(0, at), ...rest]] : [];
  });
  return best([sheets, ...plans], (plan) => -(plan.length * 1.001 + unique(plan).length)) ?? [];
}
