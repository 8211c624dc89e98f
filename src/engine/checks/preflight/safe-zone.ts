import { listed } from '../../base/english.ts';
import { boxOf, contains, grow, type Size } from '../../base/geometry.ts';
import { rounded } from '../../base/length.ts';
import type { SceneNode } from '../../scene/nodes.ts';
import { boxOfMark, type Mark, marksIn, placeOfMark, wholeSide } from '../../scene/walk.ts';
import type { Finding } from './check.ts';
import { clearance, edgesOf, millimetres } from './edges.ts';
import { inkBox } from './ink-box.ts';
import type { Needs } from './needs.ts';
import { quote } from './quote.ts';

const SLACK_MM = 0.01;

export function* safeZone(side: SceneNode, size: Size, { who, safe }: Needs): Generator<Finding> {
  if (safe === undefined) return;
  const zone = grow(boxOf(size), -safe);
  const mayStray = (mark: Mark) => {
    const box = mark.role === 'art' ? undefined : boxOfMark(mark);
    return box !== undefined && !contains(zone, box, SLACK_MM);
  };
  for (const mark of marksIn(wholeSide(side), mayStray, ({ role }) => role === 'symbol')) {
    const { node } = mark;
    if (node.kind !== 'text' && node.kind !== 'group') continue;
    const ink = inkBox(mark);
    const gaps = ink ? edgesOf(size).map((edge) => ({ edge: edge.name, gap: clearance(ink, edge) })) : [];
    const near = gaps
      .filter(({ gap }) => gap < safe - SLACK_MM)
      .map(({ edge, gap }) => `${millimetres(Math.abs(gap))} ${gap < 0 ? 'past' : 'from'} the ${edge} edge`);
    if (near.length === 0) continue;
    const [kind, name] = node.kind === 'text' ? ['text', quote(node)] : ['icon', node.name ? `"${node.name}"` : 'it'];
    yield {
      code: 'outside-safe-zone',
      place: placeOfMark(mark),
      message: `this ${kind} is not ${rounded(safe, 3)} mm clear of the cut, as ${who} needs`,
      hint: `${name} is ${listed(near, 'and')}; move it inward, or give it role="art" if it is only decoration`,
    };
  }
}
