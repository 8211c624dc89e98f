// Edits that change which layers there are, and in what order.
import { sum } from '../../base/collections.ts';
import { scaleOf } from '../../base/geometry.ts';
import { UsageError } from '../../base/problems.ts';
import { type Destination, destinationAt, put } from './destination.ts';
import { flowOf, localBox } from './frames.ts';
import { attributeOf, holds, writtenOn } from './markup.ts';
import { numeral, tidy } from './numbers.ts';
import { locksOf, shift } from './placing.ts';
import { boxIn, boxTexts, type Elsewhere, firstTurns, inheritance, needSameNames, rehomed } from './rehome.ts';
import {
  attributesText,
  type Change,
  enclosed,
  lifted,
  needWhole,
  type Plan,
  removal,
  replacement,
  setOrWrap,
  stillThere,
} from './rewrite.ts';
import { ancestorsOf, holdsLayers, type Item } from './trace.ts';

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
function carried(item: Item, to: Destination, isInFlow: boolean, elsewhere: Elsewhere): string {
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
    const holder = ancestorsOf(top).find(({ styled }) => styled === top.around);
    const [gap, align] = ['gap', 'align'].map((name) => holder && writtenOn(holder.node, name));
    attributes = { grow: items.some(({ node }) => attributeOf(node, 'grow')) ? '1' : undefined, gap, align };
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

/** The layers in a group, which must all be written in it. */
function membersOf(item: Item): Item[] {
  if (!holdsLayers(item)) throw new UsageError('this layer is not a group', 'select a group, a row or a column');
  if (item.node.markup.slice(item.node).includes('@partial-block'))
    throw new UsageError(
      `other layouts put their own layers in this ${item.kind}`,
      'to move one layer by itself, drag it out of there in the list of layers',
    );
  return firstTurns(item.children);
}

/** The background and the border of a row or a column, as a shape. */
function panelOf(item: Item, matrix = item.inner): string[] {
  const [fill, stroke, width, rx] = ['background', 'border', 'border-width', 'rx'].map((name) =>
    writtenOn(item.node, name),
  );
  const box = boxIn(matrix, [item]);
  if (!box || !(fill || stroke)) return [];
  const paint = { rx, fill: fill ?? 'none', stroke, 'stroke-width': stroke && (width ?? '0.2mm') };
  return [
    `<rect${attributesText({ 'data-name': fill ? 'Background' : 'Border', ...boxTexts(box, scaleOf(matrix)), ...paint })}/>`,
  ];
}

/** What is in an element, from its first sign to its last. */
function contentsOf({ node: { markup, tag } }: Item, changes: readonly Change[]): string[] {
  const text = tag?.inside ? markup.slice(tag.inside) : '';
  const start = (tag?.inside?.start ?? 0) + text.length - text.trimStart().length;
  return text.trim() ? [lifted(markup, { start, end: start + text.trim().length }, changes)] : [];
}

export function ungroup(item: Item, elsewhere: Elsewhere): Plan {
  const { node, steps } = item;
  const members = membersOf(item);
  if (item.styled?.declaring('clip-path') || node.tag?.name === 'svg')
    throw new UsageError('this group cuts off what is in it', 'move its layers out one by one instead');
  const to = { ...destinationAt(item, 'after'), names: item.names };
  const transform = writtenOn(node, 'transform');
  const isInFlow = flowOf(to.around) !== undefined;
  const changes = members.flatMap((member) => {
    const more = inheritance(member, to);
    for (const name of ['opacity', 'display']) {
      const value = writtenOn(node, name);
      if (value && !/^(1|inline)$/.test(value) && !attributeOf(member.node, name)) more[name] = value;
    }
    // A place that the template works out differs from card to card.
    if (transform?.includes('{{') && item.kind === 'group' && !isInFlow)
      return setOrWrap(member, {
        transform: `${transform} ${writtenOn(member.node, 'transform') ?? ''}`.trim(),
        ...more,
      });
    return rehomed(member, isInFlow ? 'flow' : to.inner, elsewhere, more);
  });
  const texts = [...(isInFlow ? [] : panelOf(item, to.inner)), ...contentsOf(item, changes)];
  if (texts.length === 0) return remove([item]);
  const within = replacement(node.markup, node.core, texts.join('\n'));
  return { changes: [within], selected: [{ steps, markup: node.markup, offset: 0, within, isAll: true }] };
}

const OF_FLOWS = /^(x|y|width|height|padding|background|border|border-width|rx|gap|justify|align|wrap|grow)$/;

export function free(item: Item, elsewhere: Elsewhere): Plan {
  const { node } = item;
  const { markup, tag } = node;
  if (item.kind !== 'row' && item.kind !== 'column') {
    const outside = ancestorsOf(item).find(
      (each) => each.parent && !flowOf(each.around) && each.node.markup === markup,
    );
    if (!flowOf(item.around)) return { changes: [], selected: [stillThere(item)] };
    const root = ancestorsOf(item).at(-1) ?? item;
    return reorder([item], outside ? destinationAt(outside, 'after') : destinationAt(root, 'inside'), elsewhere);
  }
  const [members, box] = [membersOf(item), localBox(item)];
  if (!box || !tag || !item.drawing)
    throw new UsageError(`this card does not show the ${item.kind}`, 'choose one that does');
  const changes = members.flatMap((member) => rehomed(member, item.inner, elsewhere));
  const kept = tag.attributes.filter(({ name, isStyle }) => !isStyle && !OF_FLOWS.test(name));
  const { width, height } = boxTexts(box, scaleOf(item.inner));
  // In a row or a column, it still takes the room that it had.
  const size = flowOf(item.around) ? attributesText({ width, height }) : '';
  const open = `<g${kept.map((each) => ` ${markup.slice(each)}`).join('')}${size}>`;
  const spacers = members
    .filter(({ kind, node }) => kind === 'group' && node.children.length === 0)
    .map(({ node }) => removal(markup, node));
  const rest = changes.filter((each) => !spacers.some((spacer) => holds(spacer, each)));
  const within = replacement(
    markup,
    node.core,
    enclosed(markup, open, [...panelOf(item), ...contentsOf(item, [...rest, ...spacers])], '</g>'),
  );
  const note = `What was in the ${item.kind} now has the same place on every card. Look through the others for texts that need more room.`;
  return { changes: [within], selected: [{ steps: item.steps, markup, offset: 0, within }], note };
}
