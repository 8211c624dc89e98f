// CSS's own shapes as a clip: `circle()`, `ellipse()`, `inset()` and `polygon()`.
import { type Box, boxOf, ellipse, grow, type Path, polyline, rectangle, union } from '../../base/geometry.ts';
import type { SceneNode } from '../../scene/nodes.ts';
import { boundsOf } from '../../scene/walk.ts';
import { objectBoxOf } from './definitions.ts';
import type { StyledElement } from './document.ts';
import { originParts, splitNames } from './properties.ts';
import { SHAPES } from './shapes.ts';

const SHAPE = /^(circle|ellipse|inset|polygon)\(([^()]*)\)\s*(?:(fill|stroke|view)-box)?$/;
const HINT = 'write it as in circle(40% at center), inset(2 round 1) or polygon(0 0, 100% 0, 50% 100%)';

export const isBasicShape = (text = ''): boolean => /^(circle|ellipse|inset|polygon)\(/.test(text);

export const basicShapeOf = (styled: StyledElement, node: SceneNode): Path | undefined =>
  styled.read(
    'clip-path',
    (text) => {
      const [, name, inside = '', around = 'stroke'] = SHAPE.exec(text) ?? [];
      const path = name ? shapeIn(boxFor(styled, node, around), name, inside.trim(), styled) : undefined;
      return path?.points.every(Number.isFinite) ? path : undefined;
    },
    HINT,
  );

function boxFor(styled: StyledElement, node: SceneNode, around: string): Box {
  if (around === 'view') return boxOf(styled.viewport);
  const box = objectBoxOf(styled, node) ?? boxOf({ width: 0, height: 0 });
  if (around === 'fill') return box;
  if (!SHAPES.has(styled.element.name)) return union(box, boundsOf(node)) ?? box;
  return (styled.text('stroke') ?? 'none') === 'none' ? box : grow(box, (styled.extent('stroke-width') ?? 1) / 2);
}

/** A length that cannot be read leaves NaN in the path. */
function shapeIn({ x, y, width, height }: Box, name: string, inside: string, styled: StyledElement): Path | undefined {
  const length = (text: string | undefined, whole: number) =>
    (text ? styled.lengthOf(text, whole) : undefined) ?? Number.NaN;
  const point = ([across, down, extra]: string[]) => [
    x + length(across, width),
    extra ? Number.NaN : y + length(down, height),
  ];
  if (name === 'polygon')
    return polyline(
      inside.split(',').flatMap((pair) => point(splitNames(pair))),
      true,
    );
  const [sizes = '', rest] = inside.split(name === 'inset' ? /\s+round\s+/ : /(?:^|\s)at\s+/);
  const words = sizes.trim() ? splitNames(sizes) : [];
  if (name === 'inset') {
    const [top, right = top, bottom = top, left = right, extra] = words;
    const [before, above] = [length(left, width), length(top, height)];
    const [across, down] = [width - before - length(right, width), height - above - length(bottom, height)];
    const [rx, ry] = [length(rest ?? '0', width), length(rest ?? '0', height)];
    if (extra || Number.isNaN(rx)) return undefined;
    return rectangle({ x: x + before, y: y + above, width: Math.max(0, across), height: Math.max(0, down) }, rx, ry);
  }
  if (splitNames(rest ?? '').length > 2 || (words.length > 0 && words.length !== (name === 'circle' ? 1 : 2)))
    return undefined;
  const [cx = 0, cy = 0] = point(originParts(rest ?? 'center'));
  const [across, down] = [[cx - x, x + width - cx].map(Math.abs), [cy - y, y + height - cy].map(Math.abs)];
  const radius = (word = 'closest-side', sides: number[], whole: number) =>
    word === 'closest-side' ? Math.min(...sides) : word === 'farthest-side' ? Math.max(...sides) : length(word, whole);
  const rx =
    name === 'circle'
      ? radius(words[0], [...across, ...down], Math.hypot(width, height) / Math.SQRT2)
      : radius(words[0], across, width);
  const ry = name === 'circle' ? rx : radius(words[1], down, height);
  return rx < 0 || ry < 0 ? undefined : ellipse(cx, cy, rx, ry);
}
