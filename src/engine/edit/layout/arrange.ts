// Edits that change which layers there are, and in what order.
import { sum } from '../../base/collections.ts';
import { scaleOf } from '../../base/geometry.ts';
import { UsageError } from '../../base/problems.ts';
import { type Destination, destinationAt, put } from './destination.ts';
import { flowOf } from './frames.ts';
import { attributeOf, holds, writtenOn } from './markup.ts';
import { numeral, tidy } from './numbers.ts';
import { locksOf, shift } from './placing.ts';
import { boxIn, boxTexts, cellsOf, type Elsewhere, holderOf, inheritance, needSameNames, rehomed } from './rehome.ts';
import { attributesText, enclosed, lifted, needWhole, type Plan, removal, replacement } from './rewrite.ts';
import { ancestorsOf, type Item } from './trace.ts';

const DUPLICATE_OFFSET_MM = 2;

export const joined = (plans: readonly Plan[]): Plan => ({
  changes: plans.flatMap(({ changes }) => changes),
  selected: plans.flatMap(({ selected }) => selected ?? []),
  note: plans.find(({ note }) => note)?.note,
});

/** A loop or a choice goes with the last of its layers. */
export function remove(items: readonly Item[]): Plan {
  const gone = new Set(items.map(({ node }) => node));
  for (const { node } of items.flatMap(ancestorsOf))
    if (node.branches && node.children.every((child) => gone.has(child))) gone.add(node);
  for (const node of gone) needWhole(node);
  const outermost = [...gone].filter(
    (node) => ![...gone].some((other) => other !== node && other.markup === node.markup && holds(other, node)),
  );
  return { changes: outermost.map((node) => removal(node.markup, node)), selected: [] };
}

export function duplicate(item: Item): Plan {
  const { x, y } = locksOf(item);
  const moved = x || y ? [] : shift(item, DUPLICATE_OFFSET_MM, DUPLICATE_OFFSET_MM);
  return put(destinationAt(item, 'after'), [lifted(item.node.markup, item.node, moved)]);
}

/** A layer's text as it is to stand somewhere else. */
export function carried(item: Item, to: Destination, isInFlow: boolean, elsewhere: Elsewhere): string {
  const { node } = item;
  needWhole(node);
  needSameNames(item, to);
  if ([to.item, ...ancestorsOf(to.item)].slice(to.where === 'inside' ? 0 : 1).some((each) => each.node === node))
    throw new UsageError('a layer cannot go inside itself', 'choose another place');
  return lifted(node.markup, node, rehomed(item, isInFlow ? 'flow' : to.inner, elsewhere, inheritance(item, to)));
}

const takenOut = (items: readonly Item[]) => items.map(({ node }) => removal(node.markup, node));

/** Layers stand in for one of themselves that is also their landmark. */
function inPlaceOf({ node, steps }: Item, others: readonly Item[], text: string): Plan {
  const within = replacement(node.markup, node, text);
  return { changes: [within, ...takenOut(others)], selected: [{ steps, markup: node.markup, offset: 0, within }] };
}

export function reorder(items: readonly Item[], to: Destination, elsewhere: Elsewhere): Plan {
  if (to.where !== 'inside' && items.some(({ node }) => node === to.item.node)) return { changes: [] };
  const texts = items.map((item) => carried(item, to, flowOf(to.around) !== undefined, elsewhere));
  const { changes, selected } = put(to, texts);
  return { changes: [...changes, ...takenOut(items)], selected };
}

export function group(items: readonly Item[], as: 'group' | 'row' | 'column', elsewhere: Elsewhere): Plan {
  const top = items.at(-1);
  if (!top) return { changes: [] };
  const to = destinationAt(top, 'after');
  const outer = flowOf(to.around);
  // In a plain group, the children of a row would lie on one another.
  const flow = as === 'group' ? outer : as;
  const [start, length] = flow === 'row' ? (['x', 'width'] as const) : (['y', 'height'] as const);
  const [scale, whole] = [scaleOf(to.inner), boxIn(to.inner, items)];
  const boxOf = (item: Item) => boxIn(to.inner, [item]);
  let [ordered, attributes]: [readonly Item[], Record<string, string | undefined>] = [items, {}];
  if (flow && outer) {
    const holder = holderOf(top);
    const [gap, align] = ['gap', 'align'].map((name) => holder && writtenOn(holder.node, name));
    attributes = {
      grow: items.flatMap(cellsOf).some(({ node }) => attributeOf(node, 'grow')) ? '1' : undefined,
      gap,
      align,
    };
  } else if (flow && whole) {
    const way = flow === 'row' && to.around.isRightToLeft() ? -1 : 1;
    ordered = items.toSorted((one, other) => way * ((boxOf(one)?.[start] ?? 0) - (boxOf(other)?.[start] ?? 0)));
    const spare = whole[length] - sum(items.map((item) => boxOf(item)?.[length] ?? 0));
    const { x, y } = boxTexts(whole, scale);
    attributes = {
      x,
      y,
      gap: numeral(tidy(Math.max(0, spare) / Math.max(1, items.length - 1), scale)),
      align: 'center',
    };
  }
  const texts = ordered.map((item) => carried(item, to, flow !== undefined, elsewhere));
  const name = flow ?? 'g';
  return inPlaceOf(
    top,
    items.slice(0, -1),
    enclosed(top.node.markup, `<${name}${attributesText(attributes)}>`, texts, `</${name}>`),
  );
}
