import { remember } from '../../base/collections.ts';
import { describeSize, turned } from '../../base/geometry.ts';
import { listed } from '../../base/messages.ts';
import type { Place, Report } from '../../base/problems.ts';
import { placeOf } from '../../base/values.ts';
import type { Game } from '../../model/game.ts';
import { CARD_SIZES, isSameSize, namedSize } from '../../model/sizes.ts';
import type { SceneNode } from '../../scene/nodes.ts';
import { cardEdge } from './card-edge.ts';
import type { Finding, PreflightCheck, PreflightSide, PrintNeeds } from './check.ts';
import { hairlines } from './hairlines.ts';
import { ink } from './ink.ts';
import { madeUpBleed } from './made-up-bleed.ts';
import { safeZone } from './safe-zone.ts';
import { shortBleed } from './short-bleed.ts';
import { tinyType } from './tiny-type.ts';

const PREFLIGHT_CHECKS: readonly PreflightCheck[] = [
  safeZone,
  shortBleed,
  madeUpBleed,
  cardEdge,
  tinyType,
  hairlines,
  ink,
];

/** Many cards share one back, which need only be checked once. */
const findingsByScene = new WeakMap<SceneNode, Map<string, Promise<Finding[]>>>();

/** A finding that has no place of its own is reported at `fallback`. */
export async function preflightSide(side: PreflightSide, report: Report, fallback: () => Place): Promise<void> {
  const byNeeds = remember(findingsByScene, side.scene, () => new Map<string, Promise<Finding[]>>());
  const key = JSON.stringify([side.size.width, side.size.height, side.needs]);
  for (const { code, place = fallback, message, hint } of await remember(byNeeds, key, () => runChecks(side)))
    report(code, place(), message, hint);
}

async function runChecks(side: PreflightSide): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const check of PREFLIGHT_CHECKS) for await (const finding of check(side)) findings.push(finding);
  return findings;
}

/** Reports a card size that the printer does not make. Sizes are compared by their lengths, either way up. */
export function preflightSize({ components, settings }: Game, { who, sizes }: PrintNeeds, report: Report): void {
  if (!sizes) return;
  const made = sizes.flatMap((name) => namedSize(name, CARD_SIZES) ?? []);
  for (const { size } of components) {
    if (made.some((each) => isSameSize(each, size) || isSameSize(turned(each), size))) continue;
    const hint = `set "size:" to ${listed(made.map((each) => `${each.name} (${describeSize(each)})`))}`;
    report('unsupported-size', placeOf(settings, 'size'), `${who} does not make cards of ${describeSize(size)}`, hint);
  }
}
