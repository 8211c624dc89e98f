// How near a back offset brings the backs to the edge of the paper.

import { type Mm, quarterTurn, rounded, transformBox } from '../../base/geometry.ts';
import { Fault } from '../../base/problems.ts';
import { placeOf } from '../../base/values.ts';
import type { Component, Game } from '../../model/game.ts';
import { describeOffset, isShift, isTwoSided, parseOffset } from '../../model/print-settings.ts';
import { behind, orientationOf, SHEET_TOLERANCE, type Sheet } from './slots.ts';

/** Says what a back offset does to these sheets. It names their orientation, since an offset is measured for one. */
export function describeShift(plan: Sheet): string | undefined {
  const { backOffset, backs, margin } = plan.print;
  if (!isShift(backOffset)) return undefined;
  if (!isTwoSided(backs)) return 'back-offset is not used, since the sheets are one-sided';
  const shifted = `backs shifted by ${describeOffset(backOffset)} mm on ${orientationOf(plan.page)} sheets`;
  const into = rounded(margin - clearanceOfBacks(plan));
  return into > 0 ? `${shifted}, and ${into} mm into the margin, where the printer may cut them short` : shifted;
}

/** The least distance from a back on a full sheet to the edge of the paper. It is negative past the edge. */
function clearanceOfBacks(sheet: Sheet): Mm {
  const { page, slots, tiled } = sheet;
  const backs = slots.filter(({ print }) => isTwoSided(print.backs)).map(({ back }) => back.trim);
  if (tiled) {
    const { window, page: upright } = tiled.tiling;
    backs.push(behind(upright.width === page.width ? window : transformBox(quarterTurn(page, 'face'), window), sheet));
  }
  return backs.reduce(
    (least, { x, y, width, height }) => Math.min(least, x, y, page.width - x - width, page.height - y - height),
    Infinity,
  );
}

export function refuseBacksOffPaper({ settings }: Game, component: Component, plan: Sheet): void {
  const { print } = plan;
  if (!isTwoSided(print.backs) || !isShift(print.backOffset)) return;
  const over = -clearanceOfBacks(plan);
  if (over <= SHEET_TOLERANCE) return;
  const own = (component.settings.print?.['back-offset'] ? component.settings : settings).print ?? {};
  const isWritten = String(parseOffset(own['back-offset'] ?? '')) === String(print.backOffset);
  throw new Fault(
    'card-too-large',
    isWritten ? placeOf(own, 'back-offset') : placeOf(component.settings, 'size'),
    `a back offset of ${describeOffset(print.backOffset)} mm pushes backs ${rounded(over)} mm off the ${print.paper.name} paper`,
    'write decimals with a point, as in 0.75,0; measure it again with "scrollwork calibrate"; or leave more room with a larger --margin',
  );
}
