import type { Path } from '../../base/path.ts';
import { factOfGroups } from '../../scene/group-facts.ts';
import type { Group } from '../../scene/nodes.ts';

// What is worth a form of its own. Weights count the numbers that would be written.
const LARGE_PATH = 64;
const LARGE_GROUP = 160;
const NODE_WEIGHT = 8;

interface Survey {
  readonly weight: number;
  readonly hasText: boolean;
}

export const isLarge = (path: Path): boolean => path.points.length >= LARGE_PATH;

/** Text is what sets cards apart, so a group with any is shared only if it says that it is repeated. */
export const deservesForm = (group: Group): boolean => group.repeated || isWorthSharing(survey(group));

const isWorthSharing = ({ weight, hasText }: Survey) => !hasText && weight >= LARGE_GROUP;

const WITH_TEXT: Survey = { weight: 0, hasText: true };

const survey: (group: Group) => Survey = factOfGroups((children) => {
  let weight = 0;
  for (const child of children) {
    const inner = child.kind === 'group' ? survey(child) : undefined;
    if (child.kind === 'text' || inner?.hasText) return WITH_TEXT;
    weight += NODE_WEIGHT;
    if (child.kind === 'shape') weight += isLarge(child.path) ? 0 : child.path.points.length;
    else if (child.kind === 'group' && inner)
      weight += (child.clip?.path.points.length ?? 0) + (child.repeated || isWorthSharing(inner) ? 0 : inner.weight);
  }
  return { weight, hasText: false };
});
