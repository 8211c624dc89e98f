import { RecentMap, remember } from '../../base/collections.ts';
import { group, type Paint, type SceneNode } from '../../scene/nodes.ts';
import { averageOf, coloursOf, mapColours } from '../../scene/paints.ts';
import type { Icon } from '../resources.ts';
import { paintInside } from '../svg/paint.ts';

const NAMES_A_PAINT = /\b(fill|stroke)\s*[=:]\s*(?!["'\s]*none)/;
/** Icon sites give their icons out in black or white. */
const PLAIN_INKS = ['0,0,0', '255,255,255'];

/**
 * Lets `fill` colour a deck's own icon that has no `currentColor`. One that names no colour takes the fill around it, as
 * in SVG. One of a single colour takes a fill that is meant for it. One of several colours keeps them, and so does
 * a picture, unless it is plain black or white.
 */
export function takingFill(icon: Icon, markup: string): Icon {
  if (/currentcolor/i.test(markup)) return icon;
  const taking = (mayReplace: (ink: string) => boolean): Icon => {
    const drawings = new RecentMap<string, readonly SceneNode[]>(50);
    const draw: Icon['draw'] = (fill, outline, resources) => {
      const nodes = icon.draw(fill, outline, resources);
      return remember(drawings, JSON.stringify(fill ?? ''), () => {
        const [ink, another] = new Set(nodes.flatMap(inksOf));
        return fill && ink && !another && mayReplace(ink) ? nodes.map((node) => painted(node, fill)) : nodes;
      });
    };
    return { ...icon, draw };
  };
  const alone = taking(() => true);
  const shared = taking((ink) => PLAIN_INKS.includes(ink));
  if (icon.isArt) return { ...icon, inFill: { alone: shared, shared } };
  return NAMES_A_PAINT.test(markup) ? { ...icon, inFill: { alone, shared } } : alone;
}

function inksOf(node: SceneNode): string[] {
  if (node.kind === 'group') return node.children.flatMap(inksOf);
  return node.kind === 'picture' ? ['of', 'many'] : coloursOf(node).map(({ rgb }) => rgb.join());
}

function painted(node: SceneNode, fill: Paint): SceneNode {
  if (node.kind === 'picture') return node;
  if (node.kind === 'group') {
    const inside = node.transform ? paintInside(fill, node.transform) : fill;
    const children = node.children.map((child) => painted(child, inside));
    return group(children, node);
  }
  // What was faint stays faint, and what fades out still does.
  const instead = (own: Paint): Paint =>
    own.kind === 'colour'
      ? mapColours(fill, (colour) => ({ ...colour, alpha: colour.alpha * own.alpha }))
      : mapColours(own, ({ alpha }) => ({ ...averageOf(fill), alpha }));
  if (node.kind === 'text') {
    const { outline } = node;
    return { ...node, fill: instead(node.fill), outline: outline && { ...outline, paint: instead(outline.paint) } };
  }
  const { stroke } = node;
  return {
    ...node,
    fill: node.fill && instead(node.fill),
    stroke: stroke && { ...stroke, paint: instead(stroke.paint) },
  };
}
