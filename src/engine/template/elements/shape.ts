import { unique } from '../../base/collections.ts';
import { pathBounds } from '../../base/geometry.ts';
import { group, type SceneNode, type Shape } from '../../scene/nodes.ts';
import type { StyledElement } from '../svg/document.ts';
import { hasMarkers, markersOf } from '../svg/markers.ts';
import { contextOf, fillOf, isHidden, strokeOf, strokesFirst } from '../svg/paint.ts';
import { asOneTile } from '../svg/pattern.ts';
import { splitNames } from '../svg/properties.ts';
import { SHAPES } from '../svg/shapes.ts';

export const shapes = Array.from(
  SHAPES,
  ([name, { attributes }]) => [name, { attributes, isEmpty: true, draw: drawShape }] as const,
);

function drawShape(styled: StyledElement): SceneNode | undefined {
  const { name, origin } = styled.element;
  const path = styled.cached('outline', () => SHAPES.get(name)?.outline(styled));
  if (!path || path.steps.length < 2) return undefined;
  const bounds = () => pathBounds(path);
  const fill = name === 'line' ? undefined : fillOf(styled, bounds);
  const stroke = strokeOf(styled, bounds);
  const evenOdd = styled.choice('fill-rule', ['nonzero', 'evenodd']) === 'evenodd';
  const shape: Shape = { kind: 'shape', path, evenOdd, fill, stroke, origin };
  const isMarked = styled.document.isTemplate && hasMarkers(styled) && !isHidden(styled);
  const picture = asOneTile(shape);
  if (!isMarked && !picture && !(fill && stroke && strokesFirst(styled))) return fill || stroke ? shape : undefined;
  const parts: Record<string, readonly SceneNode[]> = {
    fill: fill ? [picture ?? { kind: 'shape', path, evenOdd, fill, origin }] : [],
    stroke: stroke ? [{ kind: 'shape', path, stroke, origin }] : [],
    markers: isMarked ? markersOf(styled, path, contextOf(styled, bounds)) : [],
  };
  const order = unique([...splitNames(styled.text('paint-order') ?? ''), ...Object.keys(parts)]);
  return group(
    order.flatMap((part) => (Object.hasOwn(parts, part) && parts[part]) || []),
    { origin },
  );
}
