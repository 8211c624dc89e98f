// Finds what a scene paints first that earlier scenes painted first too, such as a card's border and background.
import type { Matrix } from '../base/geometry.ts';
import { holdsBlend, isLayer } from '../scene/effects.ts';
import { group, type SceneNode } from '../scene/nodes.ts';
import { picturesIn } from '../scene/pictures/placed.ts';

/** A shape, a text, a picture or a whole layer, with the transforms of the groups around it. */
interface Step {
  readonly node: SceneNode;
  readonly transforms: readonly Matrix[];
}

/** Enough to find a card's like where kinds of card, and their backs, take turns. */
const SCENES_KEPT = 16;

/** Says how each of a series of scenes divides. That depends on their order, and on nothing else. */
export class SharedStarts<Painted> {
  private scenes: (readonly Step[])[] = [];
  private starts: { readonly steps: readonly Step[]; readonly painted: Painted }[] = [];

  constructor(
    private readonly paint: (nodes: readonly SceneNode[]) => Painted,
    private readonly startsKept: number,
    private readonly isQuickToPaint: (rest: readonly SceneNode[]) => boolean,
  ) {}

  /** Gives nothing if the scene has to be painted whole. */
  divide(nodes: readonly SceneNode[]): { start: Painted; rest: SceneNode[] } | undefined {
    const steps = stepsOf(nodes);
    const shared = Math.max(0, ...this.scenes.map((earlier) => sharedLength(steps, earlier)));
    this.scenes = [steps, ...this.scenes].slice(0, SCENES_KEPT);
    // A start that is painted already is better than a new one that is only a little longer.
    const [known] = this.starts
      .filter((start) => 2 * start.steps.length > shared && sharedLength(steps, start.steps) === start.steps.length)
      .sort((one, other) => other.steps.length - one.steps.length);
    const seen = known?.steps.length ?? shared;
    // The first card of a kind is likely to share what lies under its words. That saves 9% for 120 cards of five kinds.
    const length = seen || steps.findIndex(({ node }) => node.kind === 'text');
    if (length <= 0 || this.startsKept < 1) return undefined;
    const [first, rest] = divided(nodes, length);
    if (!canBePaintedApart(first, rest) || (seen === 0 && !this.isQuickToPaint(rest))) return undefined;
    const start = known ?? { steps: steps.slice(0, length), painted: this.paint(first) };
    this.starts = [start, ...this.starts.filter((other) => other !== start)].slice(0, this.startsKept);
    return { start: start.painted, rest };
  }
}

/** A blend needs what is below it, and a picture is scaled once for all its uses. */
function canBePaintedApart(first: readonly SceneNode[], rest: readonly SceneNode[]): boolean {
  if (holdsBlend(group(rest))) return false;
  const sources = new Set(Array.from(picturesIn(first), ([{ source }]) => source));
  return sources.size === 0 || Array.from(picturesIn(rest)).every(([{ source }]) => !sources.has(source));
}

function stepsOf(nodes: readonly SceneNode[], transforms: readonly Matrix[] = [], steps: Step[] = []): Step[] {
  for (const node of nodes) {
    if (node.kind !== 'group' || isLayer(node) || node.role === 'symbol') steps.push({ node, transforms });
    else stepsOf(node.children, node.transform ? [...transforms, node.transform] : transforms, steps);
  }
  return steps;
}

/** The scene up to a step and from it on. Groups stay as they are, so that each edge falls exactly where it did. */
function divided(nodes: readonly SceneNode[], length: number): [SceneNode[], SceneNode[]] {
  const [first, rest]: [SceneNode[], SceneNode[]] = [[], []];
  let left = length;
  for (const node of nodes) {
    const count = left > 0 ? stepsOf([node]).length : 0;
    if (left <= 0) rest.push(node);
    else if (count <= left || node.kind !== 'group') first.push(node);
    else {
      const [before, after] = divided(node.children, left);
      first.push({ ...node, children: before });
      rest.push({ ...node, children: after });
    }
    left -= count;
  }
  return [first, rest];
}

function sharedLength(steps: readonly Step[], others: readonly Step[]): number {
  const differs = steps.findIndex((step, index) => !isSame(step, others[index]));
  return differs < 0 ? steps.length : differs;
}

const isPlain = (value: unknown): value is Record<string, unknown> =>
  Array.isArray(value) || (value instanceof Object && value.constructor === Object);

/** Compares all but where things were written. A font, a picture or a tile is the same only as itself. */
function isSame(one: unknown, other: unknown): boolean {
  if (one === other || (typeof one === 'function' && typeof other === 'function')) return true;
  if (Array.isArray(one) && Array.isArray(other))
    return one.length === other.length && one.every((item, index) => isSame(item, other[index]));
  if (!isPlain(one) || !isPlain(other)) return false;
  for (const key in one) if (key !== 'origin' && !isSame(one[key], other[key])) return false;
  for (const key in other) if (key !== 'origin' && !(key in one) && other[key] !== undefined) return false;
  return true;
}
