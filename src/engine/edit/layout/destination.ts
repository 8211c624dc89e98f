// A place in a template where layers can go, and putting them there.
import type { Matrix } from '../../base/geometry.ts';
import { UsageError } from '../../base/problems.ts';
import type { StyledElement } from '../../template/svg/document.ts';
import type { Names } from './names.ts';
import {
  type Change,
  change,
  indentAt,
  indentOf,
  indentOfLine,
  needWhole,
  reindented,
  type Selected,
} from './rewrite.ts';
import { holdsLayers, type Item } from './trace.ts';

export interface Destination {
  readonly item: Item;
  readonly where: 'before' | 'after' | 'inside';
  /** What a layer there is in, and what its names and coordinates mean. */
  readonly around: StyledElement;
  readonly names: Names;
  readonly inner: Matrix;
}

export function destinationAt(item: Item, where: Destination['where']): Destination {
  needWhole(item.node);
  if (where !== 'inside')
    return { item, where, around: item.around, names: item.outerNames, inner: item.parent?.inner ?? item.outer };
  if (!holdsLayers(item) || !item.styled)
    throw new UsageError('this layer cannot hold others', 'choose a group, a row or a column');
  return { item, where, around: item.styled, names: item.names, inner: item.inner };
}

/** Puts lifted texts there, each on a line of its own if its neighbour has one, and selects them. */
export function put(
  { item, where }: Destination,
  texts: readonly string[],
): { changes: Change[]; selected: Selected[] } {
  const { node, steps } = item;
  const { markup, tag } = node;
  const own = indentOfLine(markup, node.start);
  const last = node.children.at(-1);
  const indent = where === 'inside' ? ((last && indentAt(markup, last.start)) ?? own + indentOf(markup)) : own;
  let [start, end, lead, tail] = [node.end, node.end, `\n${indent}`, ''];
  if (where === 'before') [start, end, lead, tail] = [node.start, node.start, '', lead];
  else if (where === 'inside' && tag?.inside) {
    const closing = indentAt(markup, tag.inside.end);
    end = start = tag.inside.end - (closing?.length ?? 0);
    [lead, tail] = closing === undefined ? [lead, `\n${own}`] : [indent, '\n'];
  } else if (where === 'inside' && tag) {
    const name = markup.slice({ start: tag.start + 1, end: tag.nameEnd });
    [start, end, lead, tail] = [tag.attributesEnd, tag.end, `>${lead}`, `\n${own}</${name}>`];
  }
  const isInLine = where !== 'inside' && indentAt(markup, node.start) === undefined;
  if (isInLine) [lead, tail] = ['', ''];
  let text = lead;
  const offsets = texts.map((each, index) => {
    if (index > 0 && !isInLine) text += `\n${indent}`;
    const offset = text.length;
    text += reindented(each, '', indent);
    return offset;
  });
  const within = change(markup, { start, end }, text + tail);
  return { changes: [within], selected: offsets.map((offset) => ({ steps, markup, offset, within })) };
}
