// Chooses the planner for a component's sheets, and explains what does not fit.

import { describeSize, type Mm, parseLength, rounded } from '../../base/geometry.ts';
import { attempt, Fault, type Report } from '../../base/problems.ts';
import { placeOf } from '../../base/values.ts';
import type { Component, Game, PieceShape } from '../../model/game.ts';
import {
  describeOffset,
  isShift,
  isTwoSided,
  type PrintSettings,
  parseOffset,
  type SheetSettings,
  sheetSettings,
} from '../../model/print-settings.ts';
import { PAPER_SIZES } from '../../model/sizes.ts';
import { planGrid } from './grid.ts';
import { orientationOf, type Planner, SHEET_TOLERANCE, type SheetPlan, withBacks } from './slots.ts';

const PLANNERS: Readonly<Record<PieceShape['kind'], Planner>> = {
  rectangle: planGrid,
  circle: planGrid,
  hexagon: planGrid,
  outline: planGrid,
};

/** Returns undefined if not even one piece fits. */
export function planSheet(component: Component, settings: PrintSettings): SheetPlan | undefined {
  const print = sheetSettings(component, settings);
  const arrangement = PLANNERS[component.shape.kind](component, print);
  return arrangement && withBacks(arrangement, component, print);
}

/** Throws a `Fault` if the pieces, or their backs, do not fit on the paper. */
export function printablePlan(game: Game, component: Component, print: PrintSettings): SheetPlan {
  const plan = planSheet(component, print);
  if (!plan) throw tooLarge(game, component, sheetSettings(component, print));
  refuseBacksOffPaper(game, plan);
  return plan;
}

export function checkSheetsFit(game: Game, print: PrintSettings, report: Report): void {
  for (const component of game.components) attempt(report, () => printablePlan(game, component, print));
}

/** Says what a back offset does to these sheets. It names their orientation, since an offset is measured for one. */
export function describeShift(plan: SheetPlan): string | undefined {
  const { backOffset, backs, margin } = plan.print;
  if (!isShift(backOffset)) return undefined;
  if (!isTwoSided(backs)) return 'back-offset is not used, since the sheets are one-sided';
  const shifted = `backs shifted by ${describeOffset(backOffset)} mm on ${orientationOf(plan.page)} sheets`;
  const into = rounded(margin - clearanceOfBacks(plan));
  return into > 0 ? `${shifted}, and ${into} mm into the margin, where the printer may cut them short` : shifted;
}

/** Says why not even one card fits, and what would. A gap lies only between cards, so it is never the cause. */
function tooLarge({ settings }: Game, component: Component, print: SheetSettings): Fault {
  const fitsWith = (changes: Partial<PrintSettings>) => planSheet(component, { ...print, ...changes }) !== undefined;
  const causes = (['bleed', 'margin'] as const).filter((name) => fitsWith({ [name]: 0 }));
  const most = (name: 'bleed' | 'margin') => {
    let tenths = Math.floor(10 * Math.min(print[name], print.paper.width));
    while (tenths > 0 && !fitsWith({ [name]: tenths / 10 })) tenths--;
    return `--${name} ${tenths / 10}mm${tenths > 0 ? ' or less' : ''}`;
  };
  const [larger] =
    Object.entries(PAPER_SIZES)
      .sort(([, one], [, other]) => one.width * one.height - other.width * other.height)
      .find(([name, paper]) => fitsWith({ paper: { name, ...paper } })) ?? [];
  const isFolded = print.backs === 'gutterfold';
  const remedies = [
    ...causes.map(most),
    ...(causes.length === 0 && fitsWith({ bleed: 0, margin: 0 }) ? ['less --bleed and less --margin'] : []),
    ...(isFolded && fitsWith({ backs: 'separate' }) ? ['--backs separate'] : []),
    `larger paper${larger ? `, as in --paper ${larger}` : ' with --paper'}`,
  ];
  const bleed = print.bleed > 0 ? ` with ${rounded(print.bleed)} mm of bleed` : '';
  const what = `a card of ${describeSize(component.size)}${bleed}${isFolded ? ' beside its back' : ''}`;
  const own = settings.print ?? {};
  const written = causes.find((name) => parseLength(String(own[name])) === print[name]);
  return new Fault(
    'card-too-large',
    written ? placeOf(own, written) : placeOf(settings, 'size'),
    `${what} does not fit on ${print.paper.name} paper with a margin of ${rounded(print.margin)} mm`,
    `use ${remedies.join(', or ')}`,
  );
}

/** The least distance from a back on a full sheet to the edge of the paper. It is negative past the edge. */
const clearanceOfBacks = ({ page, slots }: SheetPlan): Mm =>
  slots.reduce(
    (least, { back: { trim } }) =>
      Math.min(least, trim.x, trim.y, page.width - trim.x - trim.width, page.height - trim.y - trim.height),
    Infinity,
  );

function refuseBacksOffPaper({ settings }: Game, plan: SheetPlan): void {
  const { print } = plan;
  if (!isTwoSided(print.backs) || !isShift(print.backOffset)) return;
  const over = -clearanceOfBacks(plan);
  if (over <= SHEET_TOLERANCE) return;
  const own = settings.print ?? {};
  const isWritten = String(parseOffset(own['back-offset'] ?? '')) === String(print.backOffset);
  throw new Fault(
    'card-too-large',
    isWritten ? placeOf(own, 'back-offset') : placeOf(settings, 'size'),
    `a back offset of ${describeOffset(print.backOffset)} mm pushes backs ${rounded(over)} mm off the ${print.paper.name} paper`,
    'write decimals with a point, as in 0.75,0; measure it again with "scrollwork calibrate"; or leave more room with a larger --margin',
  );
}
