import { rounded, toPoints } from '../../base/geometry.ts';
import { boxOfMark, marksIn, wholeSide } from '../../scene/walk.ts';
import { type Finding, type PreflightSide, quotedStart } from './check.ts';

/** Finds text that prints smaller than the printer can hold. */
export function* tinyType({ scene, needs }: PreflightSide): Generator<Finding> {
  const { who, smallestTypePoints: least } = needs;
  if (least === undefined) return;
  for (const mark of marksIn(wholeSide(scene), ({ role }) => role !== 'art')) {
    const { node, toSide, owner } = mark;
    if (node.kind !== 'text') continue;
    const [a, b, c, d] = toSide;
    // Type is measured square to its baseline, so narrowing or slanting it changes nothing.
    const scale = Math.abs(a * d - b * c) / Math.hypot(a, b);
    const smallest = node.runs.reduce((size, run) => Math.min(size, run.size), Infinity);
    const points = rounded(toPoints(smallest * scale));
    if (!(points < least) || !boxOfMark(mark)) continue;
    const isShrunk = node.isShrunk && !owner;
    yield {
      code: 'tiny-type',
      place: owner ?? node.sizePlace,
      message: isShrunk
        ? `this text shrinks to less than the ${least} pt that ${who} needs`
        : `this text prints at ${points} pt, and ${who} needs ${least} pt`,
      hint: isShrunk
        ? `${quotedStart(node)} prints at ${points} pt; shorten it, or enlarge its box and raise its min-size`
        : `make ${quotedStart(node)} larger, or give it role="art" if nobody needs to read it`,
    };
  }
}
