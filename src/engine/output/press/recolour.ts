import { remember } from '../../base/cache.ts';
import { scaleOf } from '../../base/geometry.ts';
import type { Paint, Picture, SceneNode, Shape, Stroke, Text } from '../../scene/nodes.ts';

/** Where a paint is used. */
export interface Use {
  readonly node: Shape | Text;
  readonly isStroke: boolean;
  /** How many millimetres one unit covers there. */
  readonly scale: number;
  readonly isSymbol: boolean;
}

interface Recolouring {
  paint(paint: Paint, use: Use): Paint;
  picture?(picture: Picture): Picture;
}

/** Gives a function that changes every paint of a scene. What was shared before is shared after. */
export function recolourer({ paint, picture }: Recolouring): (nodes: readonly SceneNode[]) => readonly SceneNode[] {
  const known = new WeakMap<readonly SceneNode[], Map<string, readonly SceneNode[]>>();

  function all(nodes: readonly SceneNode[], scale: number, isSymbol: boolean): readonly SceneNode[] {
    const variants = remember(known, nodes, () => new Map<string, readonly SceneNode[]>());
    return remember(variants, `${scale.toPrecision(2)} ${isSymbol}`, () =>
      nodes.map((node) => one(node, scale, isSymbol)),
    );
  }

  function one(node: SceneNode, scale: number, isSymbol: boolean): SceneNode {
    if (node.kind === 'picture') return picture?.(node) ?? node;
    if (node.kind === 'group') {
      const inner = node.transform ? scale * scaleOf(node.transform) : scale;
      return { ...node, children: all(node.children, inner, isSymbol || node.role === 'symbol') };
    }
    const use = { node, isStroke: false, scale, isSymbol };
    const stroked = (stroke?: Stroke) =>
      stroke && { ...stroke, paint: paint(stroke.paint, { ...use, isStroke: true }) };
    return node.kind === 'text'
      ? { ...node, fill: paint(node.fill, use), outline: stroked(node.outline) }
      : { ...node, fill: node.fill && paint(node.fill, use), stroke: stroked(node.stroke) };
  }

  return (nodes) => all(nodes, 1, false);
}
