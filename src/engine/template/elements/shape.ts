import { pathBounds } from '../../base/path.ts';
import { group, type SceneNode } from '../../scene/nodes.ts';
import type { StyledElement } from '../svg/document.ts';
import { fillOf, strokeOf } from '../svg/paint.ts';
import { SHAPES } from '../svg/shapes.ts';

export function drawShape(styled: StyledElement): SceneNode | undefined {
  const { name, place } = styled.element;
  const path = styled.cached('outline', () => SHAPES.get(name)?.outline(styled));
  if (!path || path.steps.length < 2) return undefined;
  const bounds = () => pathBounds(path);
  const fill = name === 'line' ? undefined : fillOf(styled, bounds);
  const stroke = strokeOf(styled, bounds);
  const evenOdd = styled.choice('fill-rule', ['nonzero', 'evenodd']) === 'evenodd';
  if (fill && stroke && /stroke/.test(styled.text('paint-order')?.split('fill')[0] ?? '')) {
    return group([
      { kind: 'shape', path, stroke, place },
      { kind: 'shape', path, evenOdd, fill, place },
    ]);
  }
  return fill || stroke ? { kind: 'shape', path, evenOdd, fill, stroke, place } : undefined;
}
