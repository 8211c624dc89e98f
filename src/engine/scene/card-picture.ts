import { rgb, WHITE } from '../base/colour.ts';
import { boxOf, grow, type Mm, rectangle, scaling } from '../base/geometry.ts';
import type { Component, Side } from '../model/game.ts';
import { bleedOutlineOf, outlineOf } from '../model/outline.ts';
import { textPath } from './glyphs.ts';
import { filled, type Group, group, type SceneNode, solidStroke, stroked } from './nodes.ts';
import { withoutPlates } from './plates.ts';

const EDGE = rgb(70, 60, 50);

/** A side of a card as it looks once it is cut, `width` wide. */
export function cardPicture(scene: SceneNode, component: Component, width: number, side: Side = 'face'): SceneNode {
  const scale = width / component.size.width;
  const path = outlineOf(component, side);
  const edge = stroked(path, solidStroke(0.15 / scale, EDGE));
  // As `art`, the miniature's text is exempt from the checks of type size and margins.
  return group([filled(path, WHITE), group([withoutPlates(scene)], { clip: { path } }), edge], {
    transform: scaling(scale),
    role: 'art',
  });
}

/** A side on white paper, and nothing outside its edge or its bleed. With no background, `toPng` leaves that clear. */
export function cutOut(scene: SceneNode, component: Component, side: Side = 'face', bleed: Mm = 0): Group {
  const path = bleedOutlineOf(component, bleed, side);
  // Paper that had an edge of its own would show as a pale fringe.
  const paper = filled(rectangle(grow(boxOf(component.size), bleed + 1)), WHITE);
  return group([paper, scene], { clip: { path } });
}

/** Turns text into outlines, so that a search of the file finds the cards to print and not these pictures of them. */
export function withoutText(node: SceneNode): SceneNode {
  if (node.kind === 'group') return { ...node, children: node.children.map(withoutText) };
  if (node.kind !== 'text') return node;
  const path = textPath(node.runs);
  return group([{ kind: 'shape', path, stroke: node.outline }, filled(path, node.fill)]);
}
