// Keeps a layer as it looks, and where it is, when it gets another parent.
import { groupBy } from '../../base/collections.ts';
import {
  areaOf,
  type Box,
  invert,
  type Matrix,
  multiply,
  scaleOf,
  transformBox,
  translation,
  union,
} from '../../base/geometry.ts';
import { UsageError } from '../../base/problems.ts';
import type { StyledElement } from '../../template/svg/document.ts';
import { INHERITED } from '../../template/svg/properties.ts';
import type { Destination } from './destination.ts';
import { centreOf, flowOf, isCell, isPanel, localBox } from './frames.ts';
import { attributeOf, holds, writtenOn } from './markup.ts';
import { argumentOf, expressionOf, type Names } from './names.ts';
import { numeral, tidy } from './numbers.ts';
import { shift, transformText, transformTo } from './placing.ts';
import {
  attributesText,
  type Change,
  change,
  enclosed,
  escaped,
  lifted,
  replacement,
  setAttributes,
  setOrWrap,
} from './rewrite.ts';
import { ancestorsOf, descendantsOf, type Item } from './trace.ts';

/** The same layer on another card that shows it, if there is one. */
export type Elsewhere = (item: Item) => Item | undefined;

type Values = Readonly<Record<string, string | null>>;

/** An attribute of this name, which no template can have, gets the key of each layer that is given a place. */
export const TRACKER = '\ufdd2';

/** Whether what some markup reads means the same in another place. */
function meansTheSame(text: string, from: Names, to: Names): boolean {
  const code = (text.match(/\{\{(?!!).*?\}\}/gs) ?? []).join(' ').replace(/"[^"]*"|'[^']*'/g, '');
  const words = new Set(code.match(/(?<![@.\p{L}\p{N}_-])[\p{L}_][\p{L}\p{N}_-]*/gu));
  const isAlike = (name: string) =>
    from.given.get(name) === to.given.get(name) &&
    from.given.has(name) === to.given.has(name) &&
    from.inline.get(name)?.program === to.inline.get(name)?.program;
  if (![...words].every(isAlike) || (code.includes('@partial-block') && from.body.block !== to.body.block))
    return false;
  const values = code.replace(
    /(\(|\{\{~?[#>]*\s*)[\w-]+\s|\{\{~?(\/\w+|else)|[\w-]+=|@(?!index|key|first|last)[^\s)}]+/g,
    '',
  );
  return from.outer === to.outer || !/\p{L}/u.test(values);
}

export function needSameNames(item: Item, { names }: Destination): void {
  const text = [item, ...descendantsOf(item)].map(({ node }) => node.markup.slice(node)).join('');
  if (!meansTheSame(text, item.outerNames, names))
    throw new UsageError('this layer uses values that it would not have there', 'move the layer around it instead');
}

const DEFAULTS: Readonly<Record<string, string>> = {
  fill: 'black',
  stroke: 'none',
  'font-size': '9pt',
  'font-weight': 'normal',
  'font-style': 'normal',
};
const OF_SHAPES = /^(fill|stroke|clip-rule|color|visibility|paint-order)/;

/** What it inherits here and would not there, as markup. */
export function inheritance(item: Item, to: Pick<Destination, 'around' | 'names'>): Record<string, string> {
  const values: Record<string, string> = {};
  const ancestors = ancestorsOf(item);
  const hasWords = [item, ...descendantsOf(item)].some(({ kind }) => kind === 'text');
  for (const name of INHERITED) {
    const [giver, value] = [item.around.declaring(name), item.around.text(name)];
    const isUnused = !hasWords && !OF_SHAPES.test(name) && name !== 'direction';
    if (isUnused || giver === to.around.declaring(name) || item.styled?.own[name] !== undefined) continue;
    const holder = ancestors.find(({ styled }) => styled === giver);
    const written = giver && holder && writtenOn(holder.node, name);
    const isWorkedOut = holder && written?.includes('{{');
    // Its value on this card would be wrong on the others.
    if (isWorkedOut && written && ![to.names, item.names].every((names) => meansTheSame(written, holder.names, names)))
      throw new UsageError(
        `a layer gets its ${name} from this group, card by card`,
        `give it a ${name} of its own first`,
      );
    if (!isWorkedOut && value === to.around.text(name)) continue;
    const text = isWorkedOut ? written : value ? escaped(value) : DEFAULTS[name];
    if (text) values[name] = text;
  }
  const isArt = (styled?: StyledElement): boolean =>
    styled !== undefined && (styled.own.role === 'art' || isArt(styled.parent));
  return isArt(item.around) && !isArt(to.around) ? { ...values, role: 'art' } : values;
}

/** Gives it the same place on the card in other coordinates, and the attributes in `more`. */
function rebased(item: Item, to: Matrix, more: Values): Change[] {
  if (areaOf(to) === 0) throw new UsageError('that group is scaled to nothing', 'choose another');
  const { outer, node } = item;
  const box = localBox(item);
  const [wanted, centre] = [multiply(invert(to), item.inner), box ? centreOf(box) : ([0, 0] as const)];
  if (!node.tag) return setOrWrap(item, { transform: transformText(wanted, scaleOf(to), centre) || null, ...more });
  const isShift = outer.slice(0, 4).every((value, index) => Math.abs(value - (to[index] ?? 0)) < 1e-9);
  const moved = isShift
    ? shift(item, outer[4] - to[4], outer[5] - to[5])
    : transformTo(item, wanted, centre, scaleOf(to));
  return [...moved, ...setAttributes(item, more)];
}

/** The elements that it puts into the row or the column around it. */
export const cellsOf = (item: Item): Item[] => (item.node.tag ? [item] : item.children.flatMap(cellsOf));

/** The layer whose element it is in. */
export const holderOf = (item: Item) => ancestorsOf(item).find(({ styled }) => styled === item.around);

export const isLaidOut = (item: Item) => cellsOf(item).some(({ drawing }) => drawing);

export const firstTurns = (items: readonly Item[]): Item[] =>
  [...groupBy(items, ({ key }) => key).values()].flatMap((turns) => turns.slice(0, 1));

/** Sizes are rounded up, so that a text that just fits still does. */
export function boxTexts({ x, y, width, height }: Box, scale: number): Record<keyof Box, string> {
  const text = (length: number, more = 0) => numeral(tidy(length + more / scale, scale));
  return { x: text(x), y: text(y), width: text(width, 0.004999), height: text(height, 0.004999) };
}

export function boxIn(to: Matrix, items: readonly Item[]): Box | undefined {
  const boxes = items.map((item) => {
    const box = localBox(item);
    return box && transformBox(multiply(invert(to), item.inner), box);
  });
  return boxes.reduce(union, undefined);
}

/** A size that a call works out for each card would no longer push its neighbours aside. */
function fixedSize({ node: { call, markup } }: Item, cell: Item): Change[] {
  return (['width', 'height'] as const).flatMap((name) => {
    const value = attributeOf(cell.node, name)?.value;
    const [only] = value ? cell.node.markup.statementsIn(value) : [];
    const argument =
      only?.node.type === 'MustacheStatement' ? argumentOf(expressionOf(only.node), cell.names) : undefined;
    const [size, isWhole] = [cell.styled?.extent(name), value && only && holds(only, value)];
    if (!argument || argument.call !== call || size === undefined || !isWhole) return [];
    return change(markup, markup.spanOf(argument.value), numeral(tidy(size, scaleOf(cell.inner))));
  });
}

/** A text that is as wide as its words gets the whole width of its column, since other cards have longer ones. */
function roomBeside({ kind, node, styled }: Item, box: Box, column: Item) {
  const align = column.styled?.text('align') ?? '';
  const share = { start: 0, center: 0.5, end: 1 }[align];
  const isBare = ['width', 'align', 'background', 'border', 'transform'].every((name) => !attributeOf(node, name));
  if (kind !== 'text' || column.kind !== 'column' || share === undefined || !isBare) return undefined;
  const [top = 0, end = top, , start = end] = column.styled?.extentsOf(column.styled.text('padding') ?? '0') ?? [];
  const spare = Math.max(0, (localBox(column)?.width ?? 0) - start - end - box.width);
  return { spare, align, share: styled?.isRightToLeft() ? 1 - share : share };
}

/** Writes down the box that a row or a column gave it. `more` are further attributes for it. */
function pinned(item: Item, to: Matrix, elsewhere: Elsewhere, given: Values): Change[] {
  // What was meant for a call does not overrule the element that takes its place.
  const more = Object.fromEntries(
    Object.entries(given).filter(([name]) => !INHERITED.has(name) || !attributeOf(item.node, name)),
  );
  if (TRACKER in more) more[TRACKER] = encodeURIComponent(item.key);
  const { node } = item;
  const { markup, call } = node;
  const flow = holderOf(item);
  if (!isLaidOut(item)) {
    const other = elsewhere(item);
    const its = other && ancestorsOf(other).find(({ key }) => key === flow?.key);
    if (flow && other && its)
      return pinned(other, multiply(its.inner, multiply(invert(flow.inner), to)), elsewhere, more);
  }
  const children = firstTurns(item.children);
  const inside = () => children.flatMap((child) => pinned(child, to, elsewhere, more));
  if (!node.tag && item.kind === 'choice') return inside();
  const cells = cellsOf(item);
  const [only, another] = cells;
  const isColumn = flowOf(item.around) === 'column';
  const grows = cells.some(({ node }) => attributeOf(node, 'grow'));
  if (node.tag && isLaidOut(item)) {
    const own = isPanel(item) ? localBox(item) : undefined;
    const { spare = 0, share = 0, align } = (own && flow && roomBeside(item, own, flow)) || {};
    const box = own && { ...own, width: own.width + spare };
    if (align && align !== 'start') more.align = align;
    const { width, height } = box ? boxTexts(box, scaleOf(item.inner)) : { width: undefined, height: undefined };
    // A row in a column holds more on some cards than on others.
    const sizes = Object.entries({ width, height: item.kind !== 'text' && isColumn && !grows ? undefined : height });
    const missing = sizes.flatMap(([name, size]) => (size && !item.styled?.declaring(name) ? [[name, size]] : []));
    const widened = { ...item, outer: multiply(item.outer, translation(-spare * share, 0)) };
    return rebased(spare > 0 ? widened : item, to, { ...Object.fromEntries(missing), grow: null, ...more });
  }
  // A partial that others call too cannot have a place, so its text takes the place of the call.
  const { body } = children[0]?.outerNames ?? item.names;
  const [first, last] = [body.nodes[0], body.nodes.at(-1)];
  const isPlainCall = call && !call.hash && !call.params[0] && !call.program && call.name.type !== 'SubExpression';
  const hasInlines = body.program?.body.some(({ type }) => type === 'DecoratorBlock');
  if (!node.tag && isPlainCall && !hasInlines && first && last && cells.some(isPanel))
    return [replacement(markup, node.core, lifted(body.markup, { start: first.start, end: last.end }, inside()))];
  if (only?.drawing && !another && !isPanel(only) && item.kind !== 'loop')
    return [...rebased({ ...item, inner: only.outer }, to, more), ...fixedSize(item, only)];
  // What no card shows yet goes to the corner.
  const drawn = boxIn(
    to,
    cells.filter(({ drawing }) => drawing),
  );
  const { x, y, width, height } = boxTexts(
    drawn ?? (flow && boxIn(to, [flow])) ?? { x: 0, y: 0, width: 10, height: 10 },
    scaleOf(to),
  );
  if (node.tag) {
    const sized = isPanel(item) && !attributeOf(node, 'width') ? { width } : undefined;
    const place: Record<string, string> = isPanel(item) ? { x, y, ...sized } : { transform: `translate(${x} ${y})` };
    return setAttributes(item, { ...place, grow: null, ...more });
  }
  if (only && !another && !isPanel(only) && item.kind !== 'loop')
    return setOrWrap(item, { transform: `translate(${x} ${y})`, ...more });
  const [gap, align, wrap] = ['gap', 'align', 'wrap'].map((name) => flow && writtenOn(flow.node, name));
  const size = {
    width: isColumn || grows || wrap ? width : undefined,
    height: drawn && !wrap && (!isColumn || grows) ? height : undefined,
  };
  const name = isColumn ? 'column' : 'row';
  const open = `<${name}${attributesText({ x, y, ...size, gap, align, wrap, ...more })}>`;
  return [replacement(markup, node.core, enclosed(markup, open, [lifted(markup, node.core)], `</${name}>`))];
}

/** A row or a column would add a layer's own place to the one that it gives. */
function unplaced(item: Item, more: Values): Change[] {
  const { tag, markup, core } = item.node;
  if (!tag) return [replacement(markup, core, `<g${attributesText(more)}>${lifted(markup, core)}</g>`)];
  const isBoxed =
    isPanel(item) || isCell(item) || /^(icon|image|rect|svg)$/.test(tag.name) || attributeOf(item.node, 'width');
  return setAttributes(item, { ...(isBoxed && { x: null, y: null, transform: null }), ...more });
}

/** The changes to a layer's own text that fit it for a row or a column, or else for a parent with this matrix. */
export function rehomed(item: Item, to: Matrix | 'flow', elsewhere: Elsewhere, more: Values = {}): Change[] {
  if (flowOf(item.around)) return to === 'flow' ? setAttributes(item, more) : pinned(item, to, elsewhere, more);
  return to === 'flow' ? unplaced(item, more) : rebased(item, to, more);
}
