// What masks, patterns, markers and clips have in common: they are found by an id, and drawn for the element that uses them.

import { type Box, CENTRED, IDENTITY, type Matrix, multiply, type Placement, union } from '../../base/geometry.ts';
import { LIMITS } from '../../base/limits.ts';
import { suggestion } from '../../base/messages.ts';
import { Fault } from '../../base/problems.ts';
import type { SceneNode } from '../../scene/nodes.ts';
import { withoutEffects } from '../../scene/pictures/placed.ts';
import { boundsOf } from '../../scene/walk.ts';
import { checkAttributes } from './check-attributes.ts';
import type { StyledElement } from './document.ts';
import { parsePlacement, parseReference, parseViewBox } from './properties.ts';
import { boxOfShapes } from './shapes.ts';
import type { XmlElement } from './xml.ts';

/** The definition that a property such as `mask="url(#id)"` names. */
export function definitionOf(user: StyledElement, property: string, name: string): StyledElement | undefined {
  const where = user.declaring(property);
  if (!where || where.text(property) === 'none') return undefined;
  const id = where.read(property, parseReference, `write url(#id) of a <${name}>`);
  const element = id && user.document.referenced(id, where, property);
  if (!element) return undefined;
  if (isOpen(element, where, property)) return undefined;
  if (element.name === name) return user.document.definition(element, user);
  return where.report('bad-attribute', property, `"${id}" is not a <${name}>`, 'put the shape in one');
}

/** Whether a reference leads back to a definition that is being drawn. SVG passes over such a one. */
export function isOpen(element: XmlElement, user: StyledElement, attribute: string): boolean {
  if (!user.document.openDefinitions.has(element)) return false;
  const fault = `this ${attribute} leads back to the <${element.name}> that it is in`;
  user.passOver('over-limit', attribute, fault, `write ${attribute}="none" inside the <${element.name}>`);
  return true;
}

/** Calls `draw` with the definition marked as open. */
export function drawOnce<Result>({ element, document }: StyledElement, draw: () => Result): Result {
  const open: Set<XmlElement> = document.openDefinitions;
  if (open.has(element) || open.size > LIMITS.depth)
    throw new Fault('over-limit', element.place(), `this <${element.name}> is nested too deeply`, 'use fewer of them');
  open.add(element);
  try {
    return draw();
  } finally {
    open.delete(element);
  }
}

export const isOfBox = (styled: StyledElement, units: string, otherwise: boolean): boolean =>
  (styled.choice(units, ['userSpaceOnUse', 'objectBoundingBox']) ?? (otherwise && 'objectBoundingBox')) ===
  'objectBoundingBox';

/** From shares of a box to the units that it is in. */
export const spaceOf = (box: Box | undefined): Matrix => (box ? [box.width, 0, 0, box.height, box.x, box.y] : IDENTITY);

/** A definition's `x`, `y`, `width` and `height`, as shares of `bounds` or else as lengths. `usual` is in shares. */
export function regionOf(having: (name: string) => StyledElement, usual: Box, bounds: Box | undefined): Box {
  const side = (name: keyof Box) => {
    const styled = having(name);
    const given = bounds ? styled.number(name) : styled.length(name);
    if (given !== undefined && given < 0 && name.length > 1)
      return styled.report('bad-attribute', name, `${name} cannot be negative`, 'give a length of 0 or more') ?? 0;
    return given ?? usual[name] * (bounds ? 1 : styled.wholeOf(name));
  };
  const [width, , , height, x, y] = multiply(spaceOf(bounds), [
    side('width'),
    0,
    0,
    side('height'),
    side('x'),
    side('y'),
  ]);
  return { x, y, width, height };
}

/** The box that `objectBoundingBox` means, for an element and what it drew. */
export const objectBoxOf = (styled: StyledElement, node: SceneNode): Box | undefined =>
  union(boundsOf(unstroked(node)), boxOfShapes(styled));

function unstroked(node: SceneNode): SceneNode {
  if (node.kind === 'group') return { ...node, children: node.children.map(unstroked) };
  if (node.kind === 'picture') return withoutEffects(node);
  return node.kind === 'shape' ? { ...node, stroke: undefined } : { ...node, outline: undefined };
}

/** What a definition holds, drawn as a group's children are. */
export function contentOf(definition: StyledElement): readonly SceneNode[] {
  const drawn = drawOnce(definition, () => definition.document.elements.get('g')?.draw?.(definition));
  return drawn?.kind === 'group' ? drawn.children : [];
}

/** A gradient or a pattern takes what it lacks from the one that it links to. `attributes` are those of each kind. */
export function chainOf(
  first: XmlElement,
  user: StyledElement,
  attribute: string,
  attributes: ReadonlyMap<string, readonly string[]>,
): StyledElement[] {
  const chain: StyledElement[] = [];
  for (let next: XmlElement | undefined = first; next && !chain.some(({ element }) => element === next); ) {
    const allowed = attributes.get(next.name);
    const last = chain.at(-1);
    if (!allowed && last?.document.isTemplate) {
      const fault = `a <${last.element.name}> can take nothing from the <${next.name}> that this link names`;
      last.passOver('unsupported-svg', last.linkAttribute(), fault, 'take the link out');
      break;
    }
    if (!allowed) {
      const message = `painting with a <${next.name}> is not supported`;
      const hint = suggestion(next.name, attributes.keys(), 'use a colour or a gradient');
      return (
        user.report('unsupported-svg', attribute, message, hint, next.name === 'pattern' ? 'a pattern' : undefined) ??
        []
      );
    }
    const link = user.document.definition(next, user);
    checkAttributes(link, allowed);
    chain.push(link);
    next = user.document.linked(link);
  }
  return chain;
}

export const viewBoxOf = (styled: StyledElement): Box | undefined =>
  styled.cached('view box', () => styled.read('viewBox', parseViewBox, 'give four numbers, such as 0 0 63.5 88.9'));

export const aspectPlacementOf = (styled: StyledElement): Placement =>
  styled.read('preserveAspectRatio', parsePlacement, 'write it as in xMidYMid slice') ?? CENTRED;
