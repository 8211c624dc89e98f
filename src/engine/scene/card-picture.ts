import { rgb, WHITE } from '../base/colour.ts';
import { scaling } from '../base/geometry.ts';
import type { Component } from '../model/game.ts';
import { outlineOf } from '../model/outline.ts';
import { filled, group, type SceneNode, solidStroke, stroked } from './nodes.ts';

const EDGE = rgb(70, 60, 50);

/** A side of a card as it looks once it is cut, `width` wide. */
export function cardPicture(side: SceneNode, component: Component, width: number): SceneNode {
  const scale = width / component.size.width;
  const path = outlineOf(component);
  const edge = stroked(path, solidStroke(0.15 / scale, EDGE));
  // As `art`, the miniature's text is exempt from the checks of type size and margins.
  return group([filled(path, WHITE), group([side], { clip: { path } }), edge], {
    transform: scaling(scale),
    role: 'art',
  });
}
