import type { SceneNode, WrittenColour } from '../scene/nodes.ts';

/** Those of a shape or a text, with every stop of a gradient. */
export function coloursOf(node: SceneNode): WrittenColour[] {
  if (node.kind !== 'shape' && node.kind !== 'text') return [];
  const stroke = node.kind === 'shape' ? node.stroke : node.outline;
  return [node.fill, stroke?.paint].flatMap((paint) =>
    paint?.kind === 'colour' ? paint : (paint?.stops.map(({ colour }) => colour) ?? []),
  );
}

/** No channel of a colour that passes for bare paper is darker than this. */
const PAPER = 250;

/** Whether a colour shows on white paper. Channels are from 0 to 255, and alpha from 0 to 1. */
export const showsOnPaper = (red: number, green: number, blue: number, alpha = 1): boolean =>
  255 - (255 - Math.min(red, green, blue)) * alpha < PAPER;
