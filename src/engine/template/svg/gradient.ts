import { BLACK } from '../../base/colour.ts';
import { type Box, IDENTITY, multiply, scaleOf } from '../../base/geometry.ts';
import { suggestion } from '../../base/suggest.ts';
import type { GradientStop, Paint } from '../../scene/nodes.ts';
import { checkAttributes } from './check-attributes.ts';
import { colourOf } from './colour.ts';
import type { Styled } from './styled.ts';

const SHARED = ['gradientUnits', 'gradientTransform', 'href'];
const ATTRIBUTES = new Map([
  ['linearGradient', [...SHARED, 'x1', 'y1', 'x2', 'y2']],
  ['radialGradient', [...SHARED, 'cx', 'cy', 'r', 'fx', 'fy']],
]);

/** The gradient with an id, as it paints something of these bounds. With a fallback, it may well paint nothing. */
export function gradientOf(
  id: string,
  user: Styled,
  attribute: string,
  bounds: Box | undefined,
  hasFallback: boolean,
): Paint | undefined {
  const { canvas } = user;
  if (hasFallback && !canvas.has(id)) return undefined;
  // A gradient takes what it lacks from the one that it links to.
  const chain: Styled[] = [];
  for (let next = canvas.referenced(id, user, attribute); next && !chain.some(({ element }) => element === next); ) {
    const allowed = ATTRIBUTES.get(next.name);
    if (!allowed)
      return user.refuse(
        'unsupported-svg',
        attribute,
        `painting with a <${next.name}> is not supported`,
        suggestion(next.name, ATTRIBUTES.keys(), 'use a colour or a gradient'),
      );
    const link = canvas.definition(next, user);
    checkAttributes(link, allowed);
    chain.push(link);
    next = canvas.linked(link);
  }
  const [first] = chain;
  if (!first || !bounds) return undefined;
  const having = (name: string) => chain.find((link) => link.declaring(name)) ?? first;
  const stops = stopsOf(chain.find(({ children }) => children.some((child) => child.isShown())) ?? first);
  const last = stops.at(-1)?.colour;
  const inUserSpace =
    having('gradientUnits').choice('gradientUnits', ['userSpaceOnUse', 'objectBoundingBox']) === 'userSpaceOnUse';
  if (stops.length < 2) return last;
  if (!inUserSpace && bounds.width * bounds.height === 0) {
    if (hasFallback || !canvas.isTemplate || attribute === 'fill') return undefined;
    const message = `the gradient "${id}" spans the box of what it paints, and a level or upright line has none`;
    const hint = 'draw a thin <rect>, or give the gradient gradientUnits="userSpaceOnUse"';
    return user.refuse('broken-reference', attribute, message, hint);
  }

  const coordinate = (name: string) => (inUserSpace ? having(name).length(name) : having(name).number(name));
  const { width, height } = inUserSpace ? user.viewport : { width: 1, height: 1 };
  const space = inUserSpace ? IDENTITY : ([bounds.width, 0, 0, bounds.height, bounds.x, bounds.y] as const);
  const transform = multiply(space, having('gradientTransform').matrix('gradientTransform') ?? IDENTITY);
  if (scaleOf(transform) === 0) return last;
  if (first.element.name === 'linearGradient') {
    const from = [coordinate('x1') ?? 0, coordinate('y1') ?? 0] as const;
    const to = [coordinate('x2') ?? width, coordinate('y2') ?? 0] as const;
    return from[0] === to[0] && from[1] === to[1] ? last : { kind: 'linear', stops, transform, from, to };
  }
  const centre = [coordinate('cx') ?? width / 2, coordinate('cy') ?? height / 2] as const;
  const radius = coordinate('r') ?? Math.hypot(width, height) / Math.SQRT2 / 2;
  const focus = [coordinate('fx') ?? centre[0], coordinate('fy') ?? centre[1]] as const;
  return radius > 0 ? { kind: 'radial', stops, transform, centre, radius, focus } : last;
}

const isStop = (styled: Styled) =>
  styled.element.name === 'stop' ||
  styled.refuse('unsupported-svg', undefined, `<${styled.element.name}> is not supported in a gradient`, 'use <stop>');

function stopsOf(gradient: Styled): GradientStop[] {
  let reached = 0;
  const stops = gradient.children
    .filter((child) => child.isShown() && isStop(child))
    .map((stop) => {
      checkAttributes(stop, ['offset', 'stop-color', 'stop-opacity']);
      const colour = colourOf(stop, 'stop-color') ?? BLACK;
      reached = Math.min(1, Math.max(reached, stop.number('offset') ?? 0));
      return { offset: reached, colour: { ...colour, alpha: colour.alpha * stop.opacity('stop-opacity') } };
    });
  const [first, last] = [stops[0], stops.at(-1)];
  if (!first || !last || first === last) return stops;
  return [
    ...(first.offset > 0 ? [{ ...first, offset: 0 }] : []),
    ...stops,
    ...(last.offset < 1 ? [{ ...last, offset: 1 }] : []),
  ];
}
