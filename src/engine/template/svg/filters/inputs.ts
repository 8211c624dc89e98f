// What a filter can take in besides its element: a picture, another element, a paint, or what lies behind.
import { BLACK } from '../../../base/colour.ts';
import { type Box, IDENTITY, invert, type Matrix, multiply, rectangle, transformPath } from '../../../base/geometry.ts';
import { filled, group, moved, type SceneNode } from '../../../scene/nodes.ts';
import { StyledElement } from '../document.ts';
import { paintOf } from '../paint.ts';
import { parseViewBox } from '../properties.ts';
import { cropTo, inOneColour, type Step, step } from './graph.ts';
import { warn } from './settings.ts';

/** The element that has a filter. */
export interface FilterUser {
  readonly styled: StyledElement;
  /** What shares and percentages refer to. */
  readonly bounds: Box | undefined;
  draw(styled: StyledElement): SceneNode | undefined;
}

export function imageStep(node: SceneNode | undefined, view: Box): Step {
  return { ...step('feImage', cropTo(view)), image: { nodes: node ? [node] : [], view } };
}

const beingDrawn = new Set<object>();

/** What an `<feImage>` shows in a box. */
export function imageOf(styled: StyledElement, box: Box, { draw }: FilterUser): SceneNode | undefined {
  const { document } = styled;
  const attribute = styled.linkAttribute();
  const href = styled.text(attribute);
  if (!href) return undefined;
  if (!href.startsWith('#')) {
    // An `<image>` knows which files a deck may read.
    const sides = Object.fromEntries(Object.entries(box).map(([name, length]) => [name, `${length}`]));
    const attributes = { ...sides, [attribute]: href, preserveAspectRatio: styled.text('preserveAspectRatio') ?? '' };
    return draw(
      new StyledElement({ ...styled.element, name: 'image', attributes, children: [], filled: undefined }, document),
    );
  }
  const target = document.linked(styled);
  if (!target) return undefined;
  if (beingDrawn.has(target))
    return warn(styled, attribute, 'this image includes itself, and is left out', 'refer to another element');
  beingDrawn.add(target);
  try {
    const node = draw(document.definition(target, styled));
    return node && moved(node, box.x, box.y);
  } finally {
    beingDrawn.delete(target);
  }
}

/** What was drawn before an element, inside the nearest group that has `enable-background="new"`. */
function behind({ styled, draw }: FilterUser): SceneNode | undefined {
  const layers: SceneNode[] = [];
  let toOuter: Matrix = IDENTITY;
  for (let inner = styled; inner.parent; inner = inner.parent) {
    const { children, element } = inner.parent;
    if (!/^(g|a|svg)$/.test(element.name)) break;
    toOuter = multiply(inner.transform() ?? IDENTITY, toOuter);
    const earlier = children.slice(0, children.indexOf(inner)).flatMap((child) => draw(child) ?? []);
    layers.unshift(group(earlier, { transform: invert(toOuter) }));
    const [, area] = /^new\b(.*)/s.exec(inner.parent.own['enable-background']?.trim() ?? '') ?? [];
    const box = area ? parseViewBox(area) : undefined;
    if (area === '' || box)
      return group(layers, { clip: box && { path: transformPath(invert(toOuter), rectangle(box)) } });
  }
  const fault = 'this filter reads BackgroundImage, which is empty here';
  return warn(styled, 'filter', fault, 'write mix-blend-mode instead, or enable-background="new" on the <svg>');
}

const paintIn = (name: 'fill' | 'stroke') => (user: FilterUser, region: Box) => {
  const paint = paintOf(user.styled, name, () => user.bounds, name === 'fill' ? BLACK : undefined);
  return imageStep(paint && filled(rectangle(region), paint), region);
};

export const NAMED_INPUTS = new Map<string, (user: FilterUser, region: Box) => Step>([
  ['FillPaint', paintIn('fill')],
  ['StrokePaint', paintIn('stroke')],
  ['BackgroundImage', (user, region) => imageStep(behind(user), region)],
  ['BackgroundAlpha', (user, region) => inOneColour(imageStep(behind(user), region), BLACK)],
]);
