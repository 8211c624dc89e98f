import { rgb } from '../../base/colour.ts';
import { boxOf, type Size } from '../../base/geometry.ts';
import { rectangle } from '../../base/path.ts';
import { type SceneNode, solidStroke } from '../../scene/nodes.ts';
import type { Styled } from '../svg/styled.ts';

const MAGENTA = rgb(255, 0, 200);
const WIDTH_MM = 0.4;

/** A frame around a box whose content does not fit, in a drawing that is made in spite of its faults. */
export function faultMark({ canvas }: Styled, size: Size): SceneNode[] {
  if (!canvas.resources.marksFaults) return [];
  return [{ kind: 'shape', path: rectangle(boxOf(size)), stroke: solidStroke(WIDTH_MM * canvas.unitsPerMm, MAGENTA) }];
}
