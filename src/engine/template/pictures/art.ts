import { remember } from '../../base/collections.ts';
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
import { counted } from '../../base/messages.ts';
import { joinPaths, polyline, rectangle } from '../../base/path.ts';
import { isPicturePath, isWebAddress } from '../../base/picture-paths.ts';
import type { Place } from '../../base/place.ts';
import type { Report } from '../../base/problems.ts';
import { type Fields, isScalar, placeOf, valueAt } from '../../base/values.ts';
import type { TextContext } from '../../model/card-text/resolve.ts';
import { type Group, group, type SceneNode, solidStroke } from '../../scene/nodes.ts';
import { ADDRESS_HINT } from '../../scene/pictures/library.ts';
import type { PictureSource } from '../../scene/pictures/source.ts';
import type { Icon, Resources } from '../resources.ts';
import { notePlaceholder } from './placeholders.ts';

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
  // An icon or a sign is never cropped, as it would be hard to recognise.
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

/** The values of the cards' `art`. While a game is being made they are often notes, so none of them stops a build. */
interface ArtColumn {
  readonly names: ReadonlySet<string>;
  /** The cards whose art is on the web. */
  readonly online: readonly Fields[];
  /** Whether its bare names are those of files. Then `knight` is knight.png, although an icon has that name too. */
  readonly namesFiles: boolean;
}

const columns = new WeakMap<TextContext, ArtColumn>();

const columnOf = ({ text, icons }: Resources): ArtColumn =>
  remember(columns, text, () => {
    const cards = (Object.values(valueAt(text.globals, 'cards') ?? {}) as Fields[]).filter(({ art }) => isScalar(art));
    const nameOf = ({ art }: Fields) => String(art).trim();
    const names = new Set(cards.map(nameOf));
    const isFileName = (name: string) => !isPicturePath(name) && !icons.has(name) && icons.namesPicture(name);
    return {
      names,
      online: cards.filter((card) => isWebAddress(nameOf(card))),
      namesFiles: [...names].some(isFileName),
    };
  });

export const isArt = (name: string, resources: Resources): boolean => columnOf(resources).names.has(name);

/** What a value of `art` prints as: an icon, a picture, a sign, or else a placeholder with a warning. */
export function artNamed(name: string, place: () => Place, report: Report, resources: Resources): Icon | undefined {
  const { icons } = resources;
  const { online, namesFiles } = columnOf(resources);
  const [first] = online;
  if (first && isWebAddress(name)) {
    // All such cards are reported at one place, which makes them one diagnostic.
    const others = online.length > 1 ? `, here and on ${counted(online.length - 1, 'more card')}` : '';
    const message = `the art is a web address${others}, and nothing is fetched from the web, so a placeholder prints`;
    report('missing-picture', placeOf(first, 'art'), message, ADDRESS_HINT);
    return notePlaceholder('');
  }
  if (namesFiles && icons.namesPicture(name)) return icons.picture(name, place, report);
  // A spreadsheet puts a capital at the start of a cell.
  const lowered = name.toLowerCase().replace(/[\s_]+/g, '-');
  const meant = !icons.has(name) && icons.has(lowered) ? lowered : name;
  let isUnknown = false;
  const found = icons.need(meant, place, (code, at, message, hint) => {
    isUnknown = code === 'unknown-icon';
    if (!isUnknown) return report(code, at, message, hint);
    const said = name.length > 40 ? `${name.slice(0, 39)}…` : name;
    report('missing-picture', at, `"${said}" is no picture or icon, so it prints as a note in a placeholder`, hint);
  });
  return isUnknown ? notePlaceholder(name) : found;
}
