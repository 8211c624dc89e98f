import { remember } from '../../base/collections.ts';
import { type Size, turned } from '../../base/geometry.ts';
import { describeSize } from '../../base/length.ts';
import { listed } from '../../base/messages.ts';
import type { Place } from '../../base/place.ts';
import type { Report } from '../../base/problems.ts';
import { placeOf } from '../../base/values.ts';
import type { Game } from '../../model/game.ts';
import { CARD_SIZES, isSameSize, namedSize } from '../../model/sizes.ts';
import type { SceneNode } from '../../scene/nodes.ts';
import { cardEdge } from './card-edge.ts';
import type { Finding, PreflightCheck, PrintNeeds, Rasterise } from './check.ts';
import { hairlines } from './hairlines.ts';
import { ink } from './ink.ts';
import { madeUpBleed } from './made-up-bleed.ts';
import { safeZone } from './safe-zone.ts';
import { shortBleed } from './short-bleed.ts';
import { tinyType } from './tiny-type.ts';

export const PREFLIGHT_CHECKS: readonly PreflightCheck[] = [
  safeZone,
  shortBleed,
  madeUpBleed,
  cardEdge,
  tinyType,
  hairlines,
  ink,
];

/** Reports a card size that the printer does not make. Sizes are compared by their lengths, either way up. */
export function preflightSize({ components, settings }: Game, { who, sizes }: PrintNeeds, report: Report): void {
  if (!sizes) return;
  const made = sizes.flatMap((name) => namedSize(name, CARD_SIZES) ?? []);
  for (const { size } of components) {
    if (made.some((each) => isSameSize(each, size) || isSameSize(turned(each), size))) continue;
    report(
      'unsupported-size',
      placeOf(settings, 'size'),
      `${who} does not make cards of ${describeSize(size)}`,
      `set "size:" to ${listed(made.map((each) => `${each.name} (${describeSize(each)})`))}`,
    );
  }
}

/** Many cards share one back. */
const known = new WeakMap<SceneNode, Map<string, Promise<Finding[]>>>();

/**
 * Checks a face, a back or a page, drawn in millimetres from the top left corner of its trim.
 * `fallback` is the place of whatever does not know its own.
 */
export async function preflightSide(
  side: SceneNode,
  size: Size,
  needs: PrintNeeds,
  report: Report,
  fallback: () => Place,
  rasterise: Rasterise,
): Promise<void> {
  const byNeeds = remember(known, side, () => new Map<string, Promise<Finding[]>>());
  const key = JSON.stringify([size.width, size.height, needs]);
  for (const { code, place = fallback, message, hint } of await remember(byNeeds, key, () =>
    find(side, size, needs, rasterise),
  ))
    report(code, place(), message, hint);
}

async function find(side: SceneNode, size: Size, needs: PrintNeeds, rasterise: Rasterise): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const check of PREFLIGHT_CHECKS)
    for await (const finding of check(side, size, needs, rasterise)) findings.push(finding);
  return findings;
}
