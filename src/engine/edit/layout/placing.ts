// Moves, resizes and turns a layer: by its own attributes where it has them, and otherwise by its transform.
import {
  areaOf,
  type Box,
  IDENTITY,
  invert,
  type Matrix,
  multiply,
  rotation,
  rounded,
  scaleOf,
  scaling,
  transformPoint,
  translation,
} from '../../base/geometry.ts';
import { UsageError } from '../../base/problems.ts';
import type { StyledElement } from '../../template/svg/document.ts';
import { parseNumbers, parseTransform } from '../../template/svg/properties.ts';
import { angleOf, centreOf, flowOf, frameOf, isCell, isPanel, localBox, stretchOf } from './frames.ts';
import { attributeOf, holds, type Stretch, writtenOn } from './markup.ts';
import type { Frame, Handle, Layer } from './model.ts';
import { type Adjustment, adjust, type Measure, numeral, tidy } from './numbers.ts';
import { type Change, change, insertion, setAttributes, setOrWrap } from './rewrite.ts';
import type { Item } from './trace.ts';

type Axes<Value> = readonly [Value, Value];

/** For each axis: the attributes that say where an element is, and the one that gives its size. */
interface Geometry {
  readonly at: Axes<readonly string[]>;
  readonly size?: Axes<string>;
  /** Its place is its centre, and its size a radius. */
  readonly isRound?: boolean;
}

const BOXED: Geometry = { at: [['x'], ['y']], size: ['width', 'height'] };
const GEOMETRIES: Readonly<Record<string, Geometry>> = {
  ...Object.fromEntries(['textbox', 'row', 'column', 'rect', 'image', 'icon', 'svg'].map((name) => [name, BOXED])),
  circle: { at: [['cx'], ['cy']], size: ['r', 'r'], isRound: true },
  ellipse: { at: [['cx'], ['cy']], size: ['rx', 'ry'], isRound: true },
  line: {
    at: [
      ['x1', 'x2'],
      ['y1', 'y2'],
    ],
  },
  text: { at: [['x'], ['y']] },
};

const SMALLEST_MM = 0.05;

export const isCut = ({ styled }: Item): boolean =>
  Boolean(styled?.declaring('clip-path')) || (styled?.text('mask') ?? 'none') !== 'none';

/** Drawing programs write an origin of 0 0, which changes nothing. */
export function needNoOrigin({ styled }: Item): void {
  if (/^(0(px)?\s*){2}$/.test(styled?.text('transform-origin') ?? '0 0')) return;
  throw new UsageError('it turns about its transform-origin', 'change it in the text of the template');
}

/** A clip, a mask, a gradient in the drawing's own units and a letter's own place or path would all stay behind. */
function geometryOf(item: Item): Geometry | undefined {
  const { node, styled } = item;
  if (!node.tag || !styled) return undefined;
  if (isCell(item)) return BOXED;
  const isPainted = ['fill', 'stroke'].some((name) => styled.text(name)?.startsWith('url('));
  if (isCut(item) || (isPainted && node.markup.text.includes('userSpaceOnUse'))) return undefined;
  if (node.tag.name === 'text' && /\s[xy]\s*=|<textPath/.test(node.markup.slice(node.tag.inside ?? node.tag)))
    return undefined;
  if (styled.declaring('shape-inside') && node.tag.name === 'textbox') return undefined;
  const geometry = GEOMETRIES[node.tag.name];
  const isSquare = node.tag.name === 'icon' && !attributeOf(node, 'width') && !attributeOf(node, 'height');
  return isSquare ? { ...BOXED, size: ['size', 'size'] } : geometry;
}

const wouldDistort = ({ kind, children }: Item): boolean =>
  kind === 'text' || kind === 'icon' || kind === 'picture' || children.some(wouldDistort);

export function keepsShape(item: Item): boolean {
  const size = geometryOf(item)?.size;
  return size ? size[0] === size[1] : wouldDistort(item);
}

const linear = ([a, b, c, d]: Matrix): Matrix => [a, b, c, d, 0, 0];

/** Changes attributes by amounts in the element's units. One that is not written has the value in `now`, or 0. */
function adjustAll(item: Item, amounts: readonly (readonly [name: string, by: number, now?: number])[]): Adjustment {
  const { node, styled } = item;
  const scale = Math.max(...stretchOf(item.inner));
  const changes: Change[] = [];
  for (const [name, by, now] of amounts) {
    const written = attributeOf(node, name);
    const sizeOf = (unit: string) => styled?.lengthOf(`1${unit}`, styled.wholeOf(name));
    if (written?.isConditional) return 'depends on a condition';
    if (!written && styled?.declaring(name)) return 'is set by a style sheet';
    if (!written && now === undefined && tidy(by, scale) === 0) continue;
    const adjusted = written
      ? adjust(item, written.value, by, { scale, sizeOf })
      : setAttributes(item, { [name]: numeral(tidy((now ?? 0) + by, scale)) });
    if (typeof adjusted === 'string') return adjusted;
    changes.push(...adjusted);
  }
  return changes;
}

/** Why a row or a column decides where it is along an axis, if one does. A group there is placed by what it draws. */
function placedByFlow({ around }: Item, size: string): string | undefined {
  const flow = flowOf(around);
  if (flow) return `Placed by its ${flow}: drag to reorder`;
  for (let group: StyledElement = around; group.parent && !group.declaring(size); group = group.parent) {
    const outer = flowOf(group.parent);
    if (outer) return `Its group is placed by its ${outer}`;
  }
  return undefined;
}

export function locksOf(item: Item): Layer['locked'] {
  const flow = flowOf(item.around);
  const [geometry, box] = [geometryOf(item), localBox(item)];
  const sizeLock = (axis: 0 | 1, word: 'width' | 'height') => {
    if (flow && !item.node.tag) return `Sized by what is in it: select a part`;
    if (!box) return 'It has no size on this card';
    const name = geometry?.size?.[axis];
    if (name === undefined) return box[word] === 0 && item.kind !== 'line' ? `It has no ${word}` : undefined;
    const tried = adjustAll(item, [[name, 1, 0]]);
    return typeof tried === 'string' ? `Its ${word} ${tried}` : undefined;
  };
  const flat = areaOf(item.inner) === 0 ? 'It is scaled to nothing' : undefined;
  const [x, y] = [placedByFlow(item, 'width'), placedByFlow(item, 'height')];
  const [width, height] = [sizeLock(0, 'width'), sizeLock(1, 'height')];
  const locks = { x, y, width, height, rotate: x ?? y ?? (box ? undefined : width) };
  return Object.fromEntries(
    Object.entries(locks).flatMap(([handle, why]) => ((flat ?? why) ? [[handle, flat ?? why]] : [])),
  );
}

function needFree(item: Item, ...handles: (Handle | false)[]): void {
  const locks = locksOf(item);
  const why = handles.map((handle) => handle && locks[handle]).find(Boolean);
  if (why) throw new UsageError(why.charAt(0).toLowerCase() + why.slice(1), 'change it in the text of the template');
}

/** The stretches of the numbers in the first step of its transform, if that is a step of this name. */
function firstStep({ node }: Item, name: string): Stretch[] | undefined {
  const written = attributeOf(node, 'transform');
  if (!written || written.isConditional) return undefined;
  const { start, end } = written.value;
  const [, opening, inside] =
    new RegExp(`^(\\s*${name}\\s*\\()([^)]*)\\)`).exec(node.markup.flat.slice(start, end)) ?? [];
  if (opening === undefined || inside === undefined) return undefined;
  const from = start + opening.length;
  return Array.from(inside.matchAll(/[^\s,]+/g), ({ 0: text, index }) => ({
    start: from + index,
    end: from + index + text.length,
  }));
}

/** Adds to the last two numbers of the transform's first step. */
function shiftStep(item: Item, name: string, count: number, by: Axes<number>): Change[] | undefined {
  const numbers = firstStep(item, name);
  const measure: Measure = {
    scale: Math.max(...stretchOf(item.outer)),
    sizeOf: (unit) => (/^(px)?$/.test(unit) ? 1 : undefined),
  };
  const [x, y] = numbers?.length === count ? numbers.slice(-2) : [];
  if (!x || !y) return undefined;
  const [across, down] = [adjust(item, x, by[0], measure), adjust(item, y, by[1], measure)];
  return typeof across === 'string' || typeof down === 'string' ? undefined : [...across, ...down];
}

/** Whether its transform is nothing but a turn about its own centre. */
function turnsAboutCentre(item: Item): boolean {
  const [, inside = ''] = /^\s*rotate\s*\(([^(){]*)\)\s*$/.exec(writtenOn(item.node, 'transform') ?? '') ?? [];
  const [[, x, y] = [], box] = [parseNumbers(inside), localBox(item)];
  if (x === undefined || y === undefined || !box) return false;
  return Math.hypot(centreOf(box)[0] - x, centreOf(box)[1] - y) * scaleOf(item.inner) < 0.012;
}

function shiftAttributes(item: Item, { at }: Geometry, by: Axes<number>): Change[] | undefined {
  const adjusted = adjustAll(
    item,
    at.flatMap((names, axis) => names.map((name) => [name, by[axis] ?? 0] as const)).filter(([, by]) => by !== 0),
  );
  return typeof adjusted === 'string' ? undefined : adjusted;
}

export function move(item: Item, dx: number, dy: number): Change[] {
  needFree(item, dx !== 0 && 'x', dy !== 0 && 'y');
  return shift(item, dx, dy);
}

/** Moves it by millimetres on the card, whatever places it. */
export function shift(item: Item, dx: number, dy: number): Change[] {
  const { node } = item;
  const within = (matrix: Matrix) => transformPoint(invert(linear(matrix)), dx, dy);
  const by = within(item.outer);
  const geometry = isCell(item) ? undefined : geometryOf(item);
  const written = attributeOf(node, 'transform');
  if (geometry && (!written || turnsAboutCentre(item))) {
    const moved = shiftAttributes(item, geometry, by);
    if (moved) return [...moved, ...(shiftStep(item, 'rotate', 3, by) ?? [])];
  }
  // A partial that is told where to draw is told anew.
  const [only, another] = item.children;
  if (node.call && !written && only && !another) {
    const [call, inside] = [node.markup.tagsOf(node.call)[0], shift(only, dx, dy)];
    if (inside.every((each) => each.markup === node.markup && holds(call, each))) return inside;
  }
  const step = shiftStep(item, 'translate', 2, by) ?? shiftStep(item, 'matrix', 6, by);
  if (step) return step;
  const [x, y] = by.map((length) => numeral(tidy(length, Math.max(...stretchOf(item.outer)))));
  if (x === '0' && y === '0') return [];
  if (!written || /^\s*(none)?\s*$/.test(node.markup.slice(written.value)))
    return setOrWrap(item, { transform: `translate(${x} ${y})` });
  if (written.isConditional) throw CONDITIONAL();
  return [insertion(node.markup, written.value.start, `translate(${x} ${y}) `)];
}

const CONDITIONAL = () =>
  new UsageError('how it is turned depends on a condition', 'change it in the text of the template');

export function transformText(matrix: Matrix, scale: number, centre: Axes<number>): string {
  const [a, b, c, d] = matrix;
  const fine = (value: number) => numeral(Number(value.toPrecision(6)) * Number(Math.abs(value) > 1e-7));
  const lengths = (...values: number[]) => values.map((value) => numeral(tidy(value, 4 * scale))).join(' ');
  const [across, down] = stretchOf(matrix);
  const isSquare = Math.abs(a * c + b * d) < 1e-6 * across * down;
  const angle = rounded(angleOf(matrix), 3);
  const sizes = [...new Set([fine(Math.sign(areaOf(matrix)) * across), fine(down)])].join(' ');
  const rest = isSquare
    ? `${angle === 0 ? '' : ` rotate(${numeral(angle)})`}${sizes === '1' ? '' : ` scale(${sizes})`}`
    : `matrix(${[a, b, c, d].map(fine).join(' ')} 0 0)`;
  // The rounding of the other numbers is made up for here, where it would show.
  const [[x, y], [fromX, fromY]] = [
    transformPoint(matrix, ...centre),
    transformPoint(parseTransform(rest) ?? IDENTITY, ...centre),
  ];
  const offset = lengths(x - fromX, y - fromY);
  if (!isSquare) return rest.replace(/0 0\)$/, `${offset})`);
  if (angle !== 0 && sizes === '1' && lengths(x - centre[0], y - centre[1]) === '0 0')
    return `rotate(${numeral(angle)} ${lengths(...centre)})`;
  return (offset === '0 0' ? rest : `translate(${offset})${rest}`).trim();
}

/** Gives it another transform. Steps that the template works out are kept, after those that are written anew. */
export function transformTo(item: Item, wanted: Matrix, centre: Axes<number>, scale = scaleOf(item.outer)): Change[] {
  needNoOrigin(item);
  const { markup } = item.node;
  const written = attributeOf(item.node, 'transform');
  if (written?.isConditional) throw CONDITIONAL();
  const text = written ? markup.slice(written.value) : '';
  const plain = text.includes('{{') ? (/^(?:[^(){}]*\([^(){}]*\))*\s*/.exec(text)?.[0] ?? '') : text;
  if (!written || plain === text) return setOrWrap(item, { transform: transformText(wanted, scale, centre) || null });
  const kept = multiply(invert(parseTransform(plain) ?? IDENTITY), item.styled?.matrix() ?? IDENTITY);
  const before = transformText(multiply(wanted, invert(kept)), scale, transformPoint(kept, ...centre));
  return [
    change(markup, { start: written.value.start, end: written.value.start + plain.length }, before && `${before} `),
  ];
}

/** The attributes that give an element another box in its own coordinates. Undefined if its place cannot be written. */
function reshape(item: Item, { at, size, isRound }: Geometry, from: Box, to: Box): Change[] | undefined {
  const { node, styled } = item;
  const amounts = new Map<string, readonly [string, number, number?]>();
  const scale = scaleOf(item.inner);
  const isResized = tidy(to.width - from.width, scale) !== 0 || tidy(to.height - from.height, scale) !== 0;
  for (const [axis, start, length] of [
    [0, 'x', 'width'],
    [1, 'y', 'height'],
  ] as const) {
    const [moved, grown] = [to[start] - from[start], to[length] - from[length]];
    const ends = at[axis].toSorted((one, other) => (styled?.length(one) ?? 0) - (styled?.length(other) ?? 0));
    for (const [index, name] of ends.entries()) {
      const by = moved + (isRound ? grown / 2 : index * grown);
      if (Math.abs(by) > 1e-9) amounts.set(name, [name, by]);
    }
    const [name, share] = [size?.[axis], isRound ? 0.5 : 1];
    // A picture's other side would follow, but a text box's may go on fitting its text.
    const follows = name !== undefined && isResized && !isPanel(item) && !attributeOf(node, name);
    if (name && (follows || tidy(grown, scale) !== 0)) amounts.set(name, [name, grown * share, from[length] * share]);
  }
  const adjusted = adjustAll(item, [...amounts.values()]);
  return typeof adjusted === 'string' ? undefined : adjusted;
}

export function place(item: Item, given: Partial<Frame>): Change[] {
  const [now, box] = [frameOf(item), localBox(item)];
  if (!now || !box) throw new UsageError('this layer has no place on this card', 'choose a card that shows it');
  const { x = now.x, y = now.y, width = now.width, height = now.height, angle = now.angle } = given;
  const to = { x, y, width, height, angle };
  const differs = (name: keyof Frame) => Math.abs(to[name] - now[name]) > 0.002;
  const turn = differs('angle') ? to.angle - now.angle : 0;
  needFree(item, differs('width') && 'width', differs('height') && 'height', turn !== 0 && 'rotate');
  for (const name of ['width', 'height'] as const)
    if (differs(name)) to[name] = Math.max(to[name], item.kind === 'line' ? 0 : SMALLEST_MM);
  if (keepsShape(item)) {
    const [across, down] = [to.width / now.width, to.height / now.height];
    const ratio = Math.abs(Math.log(across)) >= Math.abs(Math.log(down)) ? across : down;
    if (Number.isFinite(ratio)) Object.assign(to, { width: now.width * ratio, height: now.height * ratio });
  }
  if (!differs('width') && !differs('height') && turn === 0)
    return move(item, differs('x') ? to.x - now.x : 0, differs('y') ? to.y - now.y : 0);

  const { outer, inner } = item;
  const own = multiply(invert(outer), inner);
  const [across, down] = stretchOf(inner);
  const size = { width: to.width / across, height: to.height / down };
  const turned = linear(multiply(multiply(invert(outer), rotation(turn)), inner));
  const centre = transformPoint(invert(outer), ...centreOf(to));
  const around = ([x, y]: Axes<number>) => ({ ...size, x: x - size.width / 2, y: y - size.height / 2 });
  const putting = (local: Axes<number>, matrix: Matrix) =>
    transformTo(item, multiply(multiply(translation(...centre), matrix), translation(-local[0], -local[1])), local);
  const geometry = geometryOf(item);
  if (!geometry || item.node.tag?.name === 'text') {
    const ratio = (name: 'width' | 'height') => (box[name] === 0 ? 1 : size[name] / box[name]);
    return putting(centreOf(box), multiply(turned, scaling(ratio('width'), ratio('height'))));
  }
  const inPlace = geometry.isRound ? around(centreOf(box)) : { ...box, ...size };
  const flow = flowOf(item.around);
  const stopsGrowing = flow && differs(flow === 'row' ? 'width' : 'height');
  if (flow)
    return [
      ...(reshape(item, geometry, box, inPlace) ?? []),
      ...(stopsGrowing ? setAttributes(item, { grow: null }) : []),
    ];
  const isUpright = !attributeOf(item.node, 'transform') || turnsAboutCentre(item);
  const local = isUpright ? centre : transformPoint(invert(own), ...centre);
  const reshaped = isUpright || turn === 0 ? reshape(item, geometry, box, around(local)) : undefined;
  if (reshaped) return [...reshaped, ...(isUpright ? putting(local, turned) : [])];
  const resized = reshape(item, geometry, box, inPlace);
  return resized
    ? [...resized, ...putting(centreOf(inPlace), turned)]
    : putting(centreOf(box), multiply(turned, scaling(size.width / box.width || 1, size.height / box.height || 1)));
}
