import { remember } from '../../base/collections.ts';
import { describeSize, portrait, type Size } from '../../base/geometry.ts';
import { asTyped, listed } from '../../base/messages.ts';
import type { Place, Report } from '../../base/problems.ts';
import { placeOf } from '../../base/values.ts';
import type { Component, Game } from '../../model/game.ts';
import { CARD_SIZES, isSameSize, namedSize } from '../../model/sizes.ts';
import type { SceneNode } from '../../scene/nodes.ts';
import { cardEdge } from './card-edge.ts';
import type { Finding, PreflightCheck, PreflightSide, PrintNeeds } from './check.ts';
import { hairlines } from './hairlines.ts';
import { ink } from './ink.ts';
import { madeUpBleed } from './made-up-bleed.ts';
import { plates } from './plates.ts';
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
  plates,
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

/** Reports a component that a printer of cards does not make. Sizes are compared by their lengths, either way up. */
export function preflightSize(component: Component, game: Game, { who, sizes }: PrintNeeds, report: Report): void {
  if (!sizes) return;
  const { size, shape, isNamed, settings } = component;
  const made = sizes.flatMap((each) => namedSize(each, CARD_SIZES) ?? []);
  const isMade = (each: Component) =>
    each.shape.kind === 'rectangle' && made.some((one) => isSameSize(one, portrait(each.size)));
  const others = game.components.filter(isMade).map((each) => each.name);
  const orElse =
    others.length > 0 ? `; to export only what it makes, add --component ${others.map(asTyped).join(',')}` : '';
  if (shape.kind !== 'rectangle') {
    const hint = `use "export press" for a printer who cuts other shapes${orElse}`;
    report('unsupported-size', placeOf(settings, 'shape'), `${who} makes only rectangular cards`, hint);
  } else if (!isMade(component)) {
    const away = ({ width, height }: Size) => Math.hypot(width - portrait(size).width, height - portrait(size).height);
    const [nearest] = made.toSorted((one, other) => away(one) - away(other));
    const choices = listed(made.map((each) => `${each.name} (${describeSize(each)})`));
    const hint = `set "size:" to ${choices}; the nearest is ${nearest?.name}${orElse}`;
    const isOwn = isNamed && settings.size !== undefined;
    const place = placeOf(isOwn ? settings : game.settings, 'size');
    report('unsupported-size', place, `${who} does not make cards of ${describeSize(size)}`, hint);
  }
}
