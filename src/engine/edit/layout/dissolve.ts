// Takes groups apart, and frees layers from rows and columns.

import { groupBy, unique } from '../../base/collections.ts';
import { multiply, scaleOf, translation } from '../../base/geometry.ts';
import { UsageError } from '../../base/problems.ts';
import { carried, joined, remove } from './arrange.ts';
import { isIf, isNegated } from './conditions.ts';
import { destinationAt, put } from './destination.ts';
import { flowOf, localBox } from './frames.ts';
import { labelOf } from './layer-names.ts';
import { writtenOn } from './markup.ts';
import { numeral } from './numbers.ts';
import { isCut, needNoOrigin } from './placing.ts';
import {
  boxIn,
  boxTexts,
  cellsOf,
  type Elsewhere,
  firstTurns,
  holderOf,
  inheritance,
  isLaidOut,
  rehomed,
  TRACKER,
} from './rehome.ts';
import {
  attributesText,
  type Change,
  enclosed,
  escaped,
  lifted,
  type Plan,
  removal,
  replacement,
  setOrWrap,
} from './rewrite.ts';
import { ancestorsOf, holdsLayers, type Item } from './trace.ts';

const isFilledByOthers = ({ node }: Item) => node.markup.slice(node).includes('@partial-block');

/** The layers in a group, which must all be written in it. */
function membersOf(item: Item): Item[] {
  if (!holdsLayers(item)) throw new UsageError('this layer is not a group', 'select a group, a row or a column');
  if (isFilledByOthers(item))
    throw new UsageError(
      `other layouts put their own layers in this ${item.kind}`,
      'select a layer in it, and place that freely',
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
  if (workedOutPlace(item)) return free(item, [], elsewhere);
  if (isCut(item) || node.tag?.name === 'svg')
    throw new UsageError('this group cuts off what is in it', 'move its layers out one by one instead');
  if (['mix-blend-mode', 'filter', 'tint'].some((name) => !/^(normal|none)$/.test(item.styled?.text(name) ?? 'none')))
    throw new UsageError('this group has an effect as a whole', 'move its layers out one by one instead');
  needNoOrigin(item);
  const to = { ...destinationAt(item, 'after'), names: item.names };
  const transform = writtenOn(node, 'transform');
  const isInFlow = flowOf(to.around) !== undefined;
  const changes = members.flatMap((member) => {
    const more = inheritance(member, to);
    const opacity = item.styled?.opacity('opacity') ?? 1;
    if (opacity < 1) more.opacity = numeral(opacity * (member.styled?.opacity('opacity') ?? 1));
    if (item.styled?.isShown() === false) more.display = 'none';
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

/** The place of a row or a column as a transform, if it may differ from card to card. */
function workedOutPlace({ node, kind }: Item): string | undefined {
  const [x = '0', y = '0'] = [writtenOn(node, 'x'), writtenOn(node, 'y')];
  const isPlain = [x, y].every((length) => /^(-?[\d.]+|\{\{[^{}]*\}\})$/.test(length));
  return kind !== 'group' && isPlain && (x + y).includes('{{') ? `translate(${x} ${y})` : undefined;
}

/** What a row or a column has for a layer: the layer, or a call that draws nothing else. */
const memberFor = (item: Item): Item =>
  item.parent?.node.call && !item.parent.node.tag && item.parent.children.length === 1 ? memberFor(item.parent) : item;

/** Takes the room that a layer took, so that its neighbours stay. */
function gapFor(item: Item): Change {
  const { markup, core } = item.node;
  const cells = cellsOf(item).filter(({ drawing }) => drawing);
  const box = boxIn(item.outer, cells);
  const grow = cells.map(({ node }) => writtenOn(node, 'grow')).find(Boolean);
  const { width, height } = boxTexts(box ?? { x: 0, y: 0, width: 0, height: 0 }, scaleOf(item.outer));
  const size = !grow ? { width, height } : flowOf(item.around) === 'row' ? { height, grow } : { width, grow };
  return replacement(
    markup,
    core,
    `<g${attributesText({ 'data-name': escaped(`Room for ${labelOf(item)}`), ...size })}/>`,
  );
}

/**
 * The tags of the conditions that a layer is under, from the inside out, as far as the layer `outside`. Undefined if a
 * loop, a partial or a place that is worked out lies between them, or a test that cannot be written by itself.
 */
function conditionsUpTo(item: Item, outside: Item): [string, string][] | undefined {
  const around = ancestorsOf(item).slice(0, ancestorsOf(item).indexOf(outside) + 1);
  const isPlain = ({ node, kind }: Item) =>
    !node.call && kind !== 'loop' && (node.branches ?? []).every(({ programs }) => programs.length === 1);
  const tests = around.flatMap((each, index) =>
    [(around[index - 1] ?? item).branch ?? [], each.guards.toReversed()].flat(),
  );
  if (
    !around.every((each) => isPlain(each) && !workedOutPlace(each)) ||
    !tests.every(({ block }) => isIf(block) && block.params[0])
  )
    return undefined;
  const { markup } = item.node;
  return tests.map((test) => {
    const name = isNegated(test) ? 'unless' : 'if';
    return [`{{#${name} ${markup.slice(markup.spanOf(test.block.params[0] ?? test.block))}}}`, `{{/${name}}}`];
  });
}

/** Takes layers out of their row or column, and leaves gaps in it. They then lie over all that is in `outside`. */
function lift(items: readonly Item[], outside: Item, elsewhere: Elsewhere): Plan {
  const to = destinationAt(outside, outside.parent ? 'after' : 'inside');
  const texts = items.map((item) =>
    (conditionsUpTo(item, outside) ?? []).reduce(
      (text, [open, close]) => enclosed(item.node.markup, open, [text], close),
      carried(item, to, false, elsewhere),
    ),
  );
  const { changes, selected } = put(to, texts);
  return { changes: [...changes, ...items.map(gapFor)], selected };
}

export function release(items: readonly Item[], elsewhere: Elsewhere): Plan {
  const byFlow = groupBy(items, (item) => (flowOf(item.around) && holderOf(item)) || item);
  const plans = [...byFlow].map(([flow, layers]) => {
    if (layers.includes(flow)) return free(flow, [], elsewhere);
    const members = unique(layers.map(memberFor));
    const around = members.flatMap(ancestorsOf);
    const outside = around.find((each) => !flowOf(each.around) && each.node.markup === members[0]?.node.markup);
    if (isFilledByOthers(flow)) return lift(members, outside ?? around.at(-1) ?? flow, elsewhere);
    // A row that stays one goes on fitting its other layers to each card.
    const canLeave = outside && members.every((each) => isLaidOut(each) && conditionsUpTo(each, outside));
    return canLeave ? lift(members, outside, elsewhere) : free(flow, layers, elsewhere);
  });
  return joined(plans);
}

function free(item: Item, keep: readonly Item[], elsewhere: Elsewhere): Plan {
  const { node, kind, steps } = item;
  const { markup, tag } = node;
  if (kind !== 'row' && kind !== 'column')
    throw new UsageError('no row or column places this layer', 'move it as it is');
  const [members, box] = [membersOf(item), localBox(item)];
  if (!box || !tag || !item.drawing)
    throw new UsageError(`this card does not show the ${kind}`, 'choose one that does');
  const place = workedOutPlace(item);
  const inner = place ? multiply(item.inner, translation(box.x, box.y)) : item.inner;
  const changes = members.flatMap((member) =>
    member.kind === 'group' && member.node.children.length === 0
      ? removal(markup, member.node)
      : rehomed(member, inner, elsewhere, { [TRACKER]: '' }),
  );
  const kept = tag.attributes.filter(({ name, isStyle }) => !isStyle && !OF_FLOWS.test(name) && name !== 'transform');
  const { width, height } = boxTexts(box, scaleOf(inner));
  const transform = [writtenOn(node, 'transform'), place].filter(Boolean).join(' ') || undefined;
  // In a row or a column, it still takes the room that it had.
  const own = attributesText({ ...(flowOf(item.around) && { width, height }), transform });
  const open = `<g${kept.map((each) => ` ${markup.slice(each)}`).join('')}${own}>`;
  const texts = [...panelOf(item, inner), ...contentsOf(item, changes)];
  const tracked = replacement(markup, node.core, enclosed(markup, open, texts, '</g>'));
  const offsets = new Map<string, number>();
  let removed = 0;
  const text = tracked.text.replace(new RegExp(` ${TRACKER}="([^"]*)"`, 'g'), (found, key, at) => {
    offsets.set(decodeURIComponent(key), at - removed);
    removed += found.length;
    return '';
  });
  const within = { ...tracked, text };
  const found = keep.flatMap((each) => {
    const line = [each, ...ancestorsOf(each), ...each.children];
    return line.map(({ key }) => offsets.get(key)).find((offset) => offset !== undefined) ?? [];
  });
  const selected = (found.length > 0 ? found : [0]).map((offset) => ({ steps, markup, offset, within }));
  const always = item.styled?.isRightToLeft() ? 'on every card and in every language' : 'on every card';
  const note = `What was in the ${kind} now has the same place ${always}. Look through the others for texts that need more room.`;
  return { changes: [within], selected, note };
}
