import { BLACK, rgb } from '../../base/colour.ts';
import {
  type Box,
  boxOf,
  CENTRED,
  contains,
  fitInto,
  invert,
  type Matrix,
  type Placement,
  transformBox,
} from '../../base/geometry.ts';
import { joinPaths, polyline, rectangle } from '../../base/path.ts';
import type { Place } from '../../base/place.ts';
import { type Group, group, type SceneNode, solidStroke } from '../../scene/nodes.ts';
import type { PictureSource } from '../../scene/pictures/source.ts';
import type { Icon } from '../icons.ts';
import type { Resources } from '../resources.ts';

/** A raster picture, for wherever an icon can stand. Its units are its pixels. */
export function rasterArt(source: PictureSource, place: () => Place): Icon {
  const box = boxOf(source.header);
  return {
    viewBox: box,
    isArt: true,
    source,
    inkBox: () => box,
    draw: () => [{ kind: 'picture', source, box, shown: box, place }],
    part: (shown) => ({ kind: 'picture', source, box, shown, place }),
  };
}

function crossedBox(box: Box): SceneNode[] {
  const { x, y, width, height } = box;
  const [right, bottom] = [x + width, y + height];
  const outline = rectangle(box);
  const lines = joinPaths([outline, polyline([x, y, right, bottom]), polyline([right, y, x, bottom])]);
  const stroke = solidStroke(Math.min(width, height) / 60, rgb(150, 150, 150));
  return [
    { kind: 'shape', path: outline, fill: rgb(232, 232, 232) },
    group([{ kind: 'shape', path: lines, stroke }], { clip: { path: outline } }),
  ];
}

const PLACEHOLDER_BOX = boxOf({ width: 150, height: 150 });

/** Stands where a picture is missing or broken. */
export const PLACEHOLDER: Icon = {
  viewBox: PLACEHOLDER_BOX,
  isArt: true,
  inkBox: () => PLACEHOLDER_BOX,
  draw: () => crossedBox(PLACEHOLDER_BOX),
};

/** Draws art in a box, and nothing outside it. */
export function placeArt(art: Icon, box: Box, placement: Placement, resources: Resources, unitsPerMm = 1): Group {
  if (art === PLACEHOLDER) return group(crossedBox(box), { role: 'art' });
  if (art.fillBox) return art.fillBox(box, unitsPerMm, resources);
  // An icon or a sign that was cropped would be hard to know.
  const transform = fitInto(art.viewBox, box, art.isArt ? placement : CENTRED);
  const spills = !contains(box, transformBox(transform, art.viewBox));
  return drawArt(art, transform, spills ? box : undefined, resources);
}

/** With `shown`, it is cut to that box, and a raster picture's edges are drawn out as far as they must to fill it. */
export function drawArt(art: Icon, transform: Matrix, shown: Box | undefined, resources: Resources): Group {
  const part = shown && art.part?.(transformBox(invert(transform), shown));
  const drawn = group(part ? [part] : art.draw(BLACK, undefined, resources), { transform, role: 'art' });
  return shown && !part ? group([drawn], { clip: { path: rectangle(shown) } }) : drawn;
}
