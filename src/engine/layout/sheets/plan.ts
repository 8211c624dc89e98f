import type { Mm, Size } from '../../base/geometry.ts';
import { describeSize, parseLength, rounded } from '../../base/length.ts';
import { Fault } from '../../base/problems.ts';
import { placeOf } from '../../base/values.ts';
import type { Game } from '../../model/game.ts';
import { describeOffset, isShift, isTwoSided, parseOffset, type SheetSettings } from '../../model/print-settings.ts';
import { PAPER_SIZES } from '../../model/sizes.ts';
import { capacity, FIT_TOLERANCE, type Grid, orientationOf, planGrid } from './grid.ts';
import { backSlots } from './slots.ts';

/** Says why not even one card fits, and what would. A gap lies only between cards, so it is never the cause. */
export function tooLarge({ settings }: Game, size: Size, print: SheetSettings): Fault {
  const fitsWith = (changes: Partial<SheetSettings>) => planGrid(size, { ...print, ...changes }) !== undefined;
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
  const what = `a card of ${describeSize(size)}${bleed}${isFolded ? ' beside its back' : ''}`;
  const own = settings.print ?? {};
  const written = causes.find((name) => parseLength(String(own[name])) === print[name]);
  return new Fault(
    'card-too-large',
    written ? placeOf(own, written) : placeOf(settings, 'size'),
    `${what} does not fit on ${print.paper.name} paper with a margin of ${rounded(print.margin)} mm`,
    `use ${remedies.join(', or ')}`,
  );
}

/** The least distance from a back on a full sheet to the edge of the paper. Negative if it is over the edge. */
function clearanceOfBacks(card: Size, grid: Grid, print: SheetSettings): Mm {
  const { width, height } = grid.page;
  return backSlots(grid, card, capacity(grid), print).reduce(
    (least, { trim: { x, y } }) => Math.min(least, x, y, width - x - card.width, height - y - card.height),
    Infinity,
  );
}

export function refuseBacksOffPaper({ settings }: Game, size: Size, grid: Grid, print: SheetSettings): void {
  if (!isTwoSided(print.backs) || !isShift(print.backOffset)) return;
  const over = -clearanceOfBacks(size, grid, print);
  if (over <= FIT_TOLERANCE) return;
  const own = settings.print ?? {};
  const isWritten = String(parseOffset(own['back-offset'] ?? '')) === String(print.backOffset);
  throw new Fault(
    'card-too-large',
    isWritten ? placeOf(own, 'back-offset') : placeOf(settings, 'size'),
    `a back offset of ${describeOffset(print.backOffset)} mm pushes backs ${rounded(over)} mm off the ${print.paper.name} paper`,
    'write decimals with a point, as in 0.75,0; measure it again with "scrollwork calibrate"; or leave more room with a larger --margin',
  );
}

/** What a back offset does to these sheets. It names their orientation, since an offset is measured for one. */
export function describeShift(card: Size, grid: Grid, print: SheetSettings): string | undefined {
  if (!isShift(print.backOffset)) return undefined;
  if (!isTwoSided(print.backs)) return 'back-offset is not used, since the sheets are one-sided';
  const shifted = `backs shifted by ${describeOffset(print.backOffset)} mm on ${orientationOf(grid.page)} sheets`;
  const into = rounded(print.margin - clearanceOfBacks(card, grid, print));
  return into > 0 ? `${shifted}, and ${into} mm into the margin, where the printer may cut them short` : shifted;
}
