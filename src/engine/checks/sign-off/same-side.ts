// Says whether two sides would have the same fingerprint, in a small part of the time that making both takes.
import { describeSize } from '../../base/geometry.ts';
import type { Host } from '../../base/host.ts';
import type { Card, Side } from '../../model/game.ts';
import type { Group } from '../../scene/nodes.ts';
import { boxOfMark, type Mark, marksIn, wholeSide } from '../../scene/walk.ts';
import type { Edition } from '../../template/edition.ts';
import { sidesOf } from '../../template/project.ts';
import { edgeOf, isFaded, type KeyedMark, keyedMarksIn, platesKey } from './fingerprint.ts';

type Version = readonly [Edition, Card];

/** Many cards share a back. */
const comparedBacks = new WeakMap<Group, { readonly other: Group; readonly isSame: boolean }>();

export async function isSameSide(old: Version, now: Version, side: Side, copy: number): Promise<boolean> {
  const [one, other] = [old, now].map(([edition, card]) =>
    sidesOf(edition.project, card.component).includes(side) ? edition[side](card, copy) : undefined,
  );
  if (!one || !other) return one === other;
  const cut = ([{ host }, { component }]: Version) => `${describeSize(component.size)} ${edgeOf(host, component)}`;
  if (cut(old) !== cut(now)) return false;
  const known = comparedBacks.get(one);
  if (known?.other === other) return known.isSame;
  const isSame = await haveSameKeys(now[0].host, one, other);
  if (side === 'back') comparedBacks.set(one, { other, isSame });
  return isSame;
}

/** Makes keys only for the marks that are not plainly alike, and stops at the first that differs. */
async function haveSameKeys(host: Host, ...sides: [Group, Group]): Promise<boolean> {
  const [one = [], other = []] = sides.map((side) => marksIn(wholeSide(side), mayShow, isFaded));
  const waiting: [KeyedMark[], KeyedMark[]] = [[], []];
  const isLevel = () => waiting[0].length + waiting[1].length === 0;
  for (let at = 0; at < Math.max(one.length, other.length); at++) {
    const marks = [one[at], other[at]];
    if (isLevel() && isSameMark(...marks)) continue;
    if (isLevel() && (await startDifferently(host, marks))) return false;
    // The same letters may be grouped differently, so one side's keys can run ahead of the other's.
    for (const [index, mark] of marks.entries())
      for (const keyed of mark ? await keyedMarksIn(host, mark) : []) waiting[index]?.push(keyed);
    const paired = Math.min(waiting[0].length, waiting[1].length);
    const [before = [], after = []] = waiting.map((keyed) => keyed.splice(0, paired));
    if (before.some(({ key }, index) => key() !== after[index]?.key())) return false;
  }
  return isLevel();
}

/** A text that has moved or changed its size shows that in its first word, which saves a tenth of such a `diff`. */
async function startDifferently(host: Host, marks: readonly (Mark | undefined)[]): Promise<boolean> {
  const keys = new Set<string>();
  for (const mark of marks) {
    if (mark?.node.kind !== 'text') return false;
    const runs = mark.node.runs.slice(0, 1).map((run) => ({ ...run, words: run.words.slice(0, 1) }));
    const [first] = await keyedMarksIn(host, { ...mark, node: { ...mark.node, runs } });
    if (first) keys.add(first.key());
  }
  return keys.size > 1;
}

/** Whether any other mark shows is left to `keyedMarksIn`, since the box of a text is slow to find. */
const mayShow = (mark: Mark) => mark.node.kind !== 'group' || !mark.node.clip || boxOfMark(mark) !== undefined;

const isSameMark = (one?: Mark, other?: Mark) =>
  one !== undefined &&
  other !== undefined &&
  isAlike(one.toSide, other.toSide) &&
  isAlike(one.node, other.node) &&
  isAlike(one.clips, other.clips) &&
  platesKey(one.parent) === platesKey(other.parent);

/** These say where something was written, or how it came by its size. */
const NOT_PRINTED = new Set(['origin', 'place', 'sizePlace', 'callAt', 'isShrunk']);

/** As between type that is set in 9 pt and type that has shrunk to that. Keys are rounded far more coarsely. */
const NOISE = 1e-12;

const isPlain = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value?.constructor === Object;

/** Compares lists and plain objects part by part. A font or a picture is like only itself. */
function isAlike(one: unknown, other: unknown): boolean {
  if (one === other) return true;
  if (typeof one === 'number' && typeof other === 'number') return Math.abs(one - other) < NOISE;
  if (Array.isArray(one)) {
    if (!Array.isArray(other) || one.length !== other.length) return false;
    for (let at = 0; at < one.length; at++) if (one[at] !== other[at] && !isAlike(one[at], other[at])) return false;
    return true;
  }
  if (!isPlain(one) || !isPlain(other)) return false;
  for (const key in one) if (!NOT_PRINTED.has(key) && !isAlike(one[key], other[key])) return false;
  return Object.keys(other).every((key) => key in one);
}
