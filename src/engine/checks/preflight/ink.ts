import { remember, sum } from '../../base/collections.ts';
import { rounded } from '../../base/geometry.ts';
import { coloursOf, type Group, type SceneNode } from '../../scene/nodes.ts';
import { marksIn, placeOfMark, wholeSide } from '../../scene/walk.ts';
import type { Finding, PreflightSide } from './check.ts';

const cmykGroups = new WeakMap<Group, boolean>();

const holdsCmyk = (node: SceneNode): boolean =>
  node.kind === 'group'
    ? remember(cmykGroups, node, () => node.children.some(holdsCmyk))
    : coloursOf(node).some(({ cmyk }) => cmyk);

/** Finds colours over the ink limit. Only CMYK ones can be, since any other is converted to suit the printer. */
export function* ink({ scene, needs: { who, inkLimit, hasPlates } }: PreflightSide): Generator<Finding> {
  if (inkLimit === undefined) return;
  const isFinish = (node: SceneNode) => hasPlates && node.kind === 'group' && node.plate !== undefined;
  for (const mark of marksIn(wholeSide(scene), ({ node }) => holdsCmyk(node) && !isFinish(node))) {
    for (const { cmyk = [], spot, alpha, place = placeOfMark(mark) } of coloursOf(mark.node)) {
      const inks = cmyk.map((share) => rounded(100 * share));
      const total = rounded(sum(inks));
      if (total * alpha * mark.opacity <= inkLimit || (spot && hasPlates)) continue;
      yield {
        code: 'too-much-ink',
        place,
        message: `cmyk(${inks.join(' ')}) is ${total}% ink, and ${who} takes at most ${inkLimit}%`,
        hint: `take ${rounded(total - inkLimit)} off the four numbers together${inkLimit >= 240 ? '; a rich black is cmyk(60 40 40 100)' : ''}`,
      };
    }
  }
}
