// What prints as art: a picture, a sign, or a placeholder.
import { remember } from '../../base/collections.ts';
import { BLACK, rgb } from '../../base/colour.ts';
import {
  type Box,
  boxOf,
  CENTRED,
  contains,
  ellipse,
  fitInto,
  grow,
  invert,
  joinPaths,
  type Matrix,
  type Mm,
  type Placement,
  pathBounds,
  polyline,
  rectangle,
  type Size,
  transformBox,
  transformPath,
} from '../../base/geometry.ts';
import { counted } from '../../base/messages.ts';
import { isWebAddress } from '../../base/picture-paths.ts';
import type { Place, Report } from '../../base/problems.ts';
import { describeValue, type Fields, isScalar, placeOf } from '../../base/values.ts';
import type { TextContext } from '../../model/card-text/resolve.ts';
import { textPath } from '../../scene/glyphs.ts';
import {
  clippedTo,
  filled,
  type Group,
  group,
  moved,
  type SceneNode,
  solidStroke,
  stroked,
} from '../../scene/nodes.ts';
import { ADDRESS_HINT } from '../../scene/pictures/library.ts';
import type { PictureSource } from '../../scene/pictures/source.ts';
import { PLAIN_STYLE, runsOf, type TextFrame, type TextLayout } from '../../text/model.ts';
import { reportFontProblems } from '../font-problems.ts';
import type { Icon, Resources } from '../resources.ts';

/** A raster picture, for wherever an icon can stand. Its units are its pixels. */
export function rasterArt(source: PictureSource, place: () => Place): Icon {
  const box = boxOf(source.header);
  const part = (shown: Box): SceneNode => ({ kind: 'picture', source, box, shown, place });
  return { viewBox: box, isArt: true, source, part, draw: () => [part(box)] };
}

function crossedBox(box: Box): SceneNode[] {
  const { x, y, width, height } = box;
  const [right, bottom] = [x + width, y + height];
  const outline = rectangle(box);
  const lines = joinPaths([outline, polyline([x, y, right, bottom]), polyline([right, y, x, bottom])]);
  const stroke = solidStroke(Math.min(width, height) / 60, rgb(150, 150, 150));
  return [filled(outline, rgb(232, 232, 232)), clippedTo(box, [stroked(lines, stroke)])];
}

const PLACEHOLDER_BOX = boxOf({ width: 150, height: 150 });

/** Stands where a picture is missing or broken. */
export const PLACEHOLDER: Icon = { viewBox: PLACEHOLDER_BOX, isArt: true, draw: () => crossedBox(PLACEHOLDER_BOX) };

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
  return shown && !part ? clippedTo(shown, [drawn]) : drawn;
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
    const cards = (text.pieces ?? []).filter(({ art }) => isScalar(art));
    const nameOf = ({ art }: Fields) => String(art).trim();
    const names = new Set(cards.map(nameOf));
    const isFileName = (name: string) => !icons.has(name) && icons.namesPicture(name);
    const online = cards.filter((card) => isWebAddress(nameOf(card)));
    return { names, online, namesFiles: [...names].some(isFileName) };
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
    report(
      'missing-picture',
      at,
      `${describeValue(name)} is no picture or icon, so it prints as a note in a placeholder`,
      hint,
    );
  });
  return isUnknown ? notePlaceholder(name) : found;
}

const SQUARE = boxOf({ width: 40, height: 40 });
const LINES = { align: 'center', lineHeight: 1.12, paragraphGap: 0, hyphenate: false } as const;

const layOut = (text: string, italic: boolean, frame: Partial<TextFrame> & { size: Mm }, { typesetter }: Resources) =>
  typesetter.layout([{ text, style: { ...PLAIN_STYLE, italic }, tag: 0 }], { ...LINES, ...frame });

const SIGNS = /^(?:[\p{So}\p{Sm}\p{Sc}\p{ExtPict}\p{EMod}\p{Cf}]|[\d#*]\ufe0f?\u20e3|\ufe0e|\ufe0f| ){1,24}$/u;

/** Whether it is only emoji or signs, such as ♥ or ⚔️🛡️. */
export const isSign = (text: string): boolean => /[^\p{ASCII}]/u.test(text) && SIGNS.test(text);

/** Signs as large as an icon, in its paint. */
export function signIcon(text: string, place: () => Place, report: Report): Icon {
  return {
    viewBox: SQUARE,
    draw(fill, stroke, resources) {
      const layout = layOut(text, false, { size: SQUARE.height }, resources);
      const source = { place };
      reportFontProblems(layout, () => source, resources, report);
      const drawn = textPath(runsOf(layout));
      const ink = pathBounds(drawn);
      if (!ink) return [];
      const path = transformPath(fitInto(ink, grow(SQUARE, -2)), drawn);
      return [...(stroke ? [stroked(path, stroke)] : []), { kind: 'shape', path, fill }];
    },
  };
}

const [GROUND, LINE, WORDS] = [rgb(246, 245, 243), rgb(186, 183, 178), rgb(96, 92, 88)];
const NOTE_SIZES = { size: 3.4, minSize: 1.6 };
const LONGEST_NOTE = 400;

/** Hills and a sun, the usual sign for a picture. */
const LANDSCAPE = joinPaths([polyline([0, 14, 6.5, 3.5, 11, 10.5, 13.5, 7.5, 19, 14], true), ellipse(14.5, 2.2, 2.2)]);

/** Stands for art that is still to come, and shows as much of the note as it has room for. */
function notePlaceholder(note: string): Icon {
  const fillBox = (box: Box, unitsPerMm: number, resources: Resources) => {
    const size = { width: box.width / unitsPerMm, height: box.height / unitsPerMm };
    const transform = [unitsPerMm, 0, 0, unitsPerMm, box.x, box.y] as const;
    return group(notePanel(note, size, resources), { transform, role: 'art' });
  };
  return {
    viewBox: SQUARE,
    isArt: true,
    fillBox,
    draw: (_fill, _outline, resources) => [fillBox(SQUARE, 1, resources)],
  };
}

function notePanel(note: string, size: Size, resources: Resources): SceneNode[] {
  const short = Math.min(size.width, size.height);
  const line = Math.min(0.25, short / 40);
  const outline = rectangle(grow(boxOf(size), -line / 2), Math.min(1.6, short / 8));
  const room = grow(boxOf(size), -Math.min(3, short / 10));
  const words = fitted(note, room, resources);
  const gap = words ? Math.min(2, short / 15) : 0;
  // The words have first claim on the room.
  const spare = Math.min(short * 0.3, 9, room.height - (words?.height ?? 0) - gap);
  const signHeight = words && spare < 2 ? 0 : spare;
  const above = signHeight && signHeight + gap;
  const top = (size.height - above - (words?.height ?? 0)) / 2;
  const sign = fitInto(pathBounds(LANDSCAPE) ?? SQUARE, { ...room, y: top, height: signHeight });
  const nodes: SceneNode[] = [
    { kind: 'shape', path: outline, fill: GROUND, stroke: { ...solidStroke(line, LINE), dash: [5 * line, 3 * line] } },
  ];
  if (signHeight > 0) nodes.push(filled(transformPath(sign, LANDSCAPE), LINE));
  if (words) nodes.push(moved({ kind: 'text', runs: runsOf(words), fill: WORDS }, room.x, top + above));
  return nodes;
}

/** Sets as much of the note as fits. Undefined if not even its start does. */
function fitted(note: string, { width, height }: Size, resources: Resources): TextLayout<number> | undefined {
  const letters = [...note.replace(/\s+/g, ' ')];
  for (let count = Math.min(letters.length, LONGEST_NOTE); count > 0; count = Math.floor(count * 0.8)) {
    const text = letters.slice(0, count).join('') + (count < letters.length ? '…' : '');
    const layout = layOut(text, true, { ...NOTE_SIZES, width, height }, resources);
    if (layout.missing.length > 0) return undefined;
    if (layout.excess === 0 && layout.tooWide === undefined) return layout;
  }
  return undefined;
}
