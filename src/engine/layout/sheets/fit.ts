// Explains what does not fit on the paper.

import { describeSize, type Mm, parseLength, rounded } from '../../base/geometry.ts';
import { Fault } from '../../base/problems.ts';
import { placeOf } from '../../base/values.ts';
import type { Component, Game } from '../../model/game.ts';
import {
  describeOffset,
  isFoldOver,
  isShift,
  isTwoSided,
  type PrintSettings,
  parseOffset,
  type SheetSettings,
} from '../../model/print-settings.ts';
import { PAPER_SIZES } from '../../model/sizes.ts';
import { planSheet } from './plan.ts';
import { orientationOf, SHEET_TOLERANCE, type Sheet } from './slots.ts';

/** Says what a back offset does to these sheets. It names their orientation, since an offset is measured for one. */
export function describeShift(plan: Sheet): string | undefined {
  const { backOffset, backs, margin } = plan.print;
  if (!isShift(backOffset)) return undefined;
  if (!isTwoSided(backs)) return 'back-offset is not used, since the sheets are one-sided';
  const shifted = `backs shifted by ${describeOffset(backOffset)} mm on ${orientationOf(plan.page)} sheets`;
  const into = rounded(margin - clearanceOfBacks(plan));
  return into > 0 ? `${shifted}, and ${into} mm into the margin, where the printer may cut them short` : shifted;
}

/** Says why not even one card fits, and what would. A gap lies only between cards, so it is never the cause. */
export function tooLarge({ settings }: Game, component: Component, print: SheetSettings): Fault {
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
  const isFolded = print.backs === 'gutterfold' || isFoldOver(print.backs);
  const remedies = [
    ...causes.map(most),
    ...(causes.length === 0 && fitsWith({ bleed: 0, margin: 0 }) ? ['less --bleed and less --margin'] : []),
    ...(isFolded && fitsWith({ backs: 'separate' }) ? ['--backs separate'] : []),
    ...(print.orientation && fitsWith({ orientation: undefined }) ? ['no fixed orientation'] : []),
    `larger paper${larger ? `, as in --paper ${larger}` : ' with --paper'}`,
  ];
  const bleed = print.bleed > 0 ? ` with ${rounded(print.bleed)} mm of bleed` : '';
  const what = `a ${component.isNamed ? 'piece' : 'card'} of ${describeSize(component.size)}${bleed}${isFolded ? ' beside its back' : ''}`;
  const [written] = causes.flatMap((name) =>
    [component.settings.print ?? {}, settings.print ?? {}]
      .filter((own) => parseLength(String(own[name])) === print[name])
      .map((own) => placeOf(own, name)),
  );
  return new Fault(
    'card-too-large',
    written ?? placeOf(component.settings, 'size'),
    `${what} does not fit on ${print.paper.name} paper with a margin of ${rounded(print.margin)} mm`,
    `use ${remedies.join(', or ')}`,
  );
}

/** The least distance from a back on a full sheet to the edge of the paper. It is negative past the edge. */
const clearanceOfBacks = ({ page, slots }: Sheet): Mm =>
  slots
    .filter(({ print }) => isTwoSided(print.backs))
    .reduce(
      (least, { back: { trim } }) =>
        Math.min(least, trim.x, trim.y, page.width - trim.x - trim.width, page.height - trim.y - trim.height),
      Infinity,
    );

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
