import { type Colour, mix, rgb, WHITE } from '../base/colour.ts';
import type { Paint, SceneNode, Shape, Stroke, Text, WrittenColour } from './nodes.ts';

export const strokeOn = (node: Shape | Text): Stroke | undefined =>
  node.kind === 'shape' ? node.stroke : node.outline;

/** The colours of a shape or a text, with every stop of a gradient. */
export function coloursOf(node: SceneNode): WrittenColour[] {
  if (node.kind !== 'shape' && node.kind !== 'text') return [];
  return [node.fill, strokeOn(node)?.paint].flatMap((paint) =>
    paint?.kind === 'colour' ? paint : (paint?.stops.map(({ colour }) => colour) ?? []),
  );
}

export const mapColours = (paint: Paint, change: (colour: WrittenColour) => WrittenColour): Paint =>
  paint.kind === 'colour'
    ? change(paint)
    : { ...paint, stops: paint.stops.map((stop) => ({ ...stop, colour: change(stop.colour) })) };

/** A gradient's average colour, with its stops weighted by their alpha. */
export function averageOf(paint: Paint): Colour {
  if (paint.kind === 'colour') return paint;
  let [average, weight] = [WHITE, 0];
  for (const { colour } of paint.stops) {
    weight += colour.alpha;
    if (weight > 0) average = mix(average, colour, colour.alpha / weight);
  }
  return rgb(...average.rgb, weight / paint.stops.length);
}

export const opaque = (colour: Colour): Colour => rgb(...colour.rgb, 1);
