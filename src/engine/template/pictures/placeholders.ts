import { rgb } from '../../base/colour.ts';
import { type Box, boxOf, fitInto, grow, type Mm, type Size } from '../../base/geometry.ts';
import { ellipse, joinPaths, type Path, pathBounds, polyline, rectangle, transformPath } from '../../base/path.ts';
import type { Place } from '../../base/place.ts';
import type { Report } from '../../base/problems.ts';
import { textPath } from '../../scene/glyphs.ts';
import { group, moved, type SceneNode, solidStroke } from '../../scene/nodes.ts';
import { PLAIN_STYLE, runsOf, type TextFrame, type TextLayout } from '../../text/model.ts';
import { reportFontProblems } from '../font-problems.ts';
import type { Icon, Resources } from '../resources.ts';

// What prints as art that is no picture: a sign, or a placeholder with the maker's note.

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
    inkBox: () => SQUARE,
    draw(fill, stroke, resources) {
      const layout = layOut(text, false, { size: SQUARE.height }, resources);
      const source = { place };
      reportFontProblems(layout, () => source, resources, report);
      const drawn = textPath(runsOf(layout));
      const ink = pathBounds(drawn);
      if (!ink) return [];
      const path = transformPath(fitInto(ink, grow(SQUARE, -2)), drawn);
      return [...(stroke ? [{ kind: 'shape', path, stroke } as const] : []), { kind: 'shape', path, fill }];
    },
  };
}

const [GROUND, LINE, WORDS] = [rgb(246, 245, 243), rgb(186, 183, 178), rgb(96, 92, 88)];
const NOTE_SIZES = { size: 3.4, minSize: 1.6 };
const LONGEST_NOTE = 400;

/** Hills and a sun, the usual sign for a picture. */
const LANDSCAPE: Path = joinPaths([
  polyline([0, 14, 6.5, 3.5, 11, 10.5, 13.5, 7.5, 19, 14], true),
  ellipse(14.5, 2.2, 2.2),
]);

/** Stands for art that is still to come, and shows as much of the note as it has room for. */
export function notePlaceholder(note: string): Icon {
  const fillBox = (box: Box, unitsPerMm: number, resources: Resources) => {
    const size = { width: box.width / unitsPerMm, height: box.height / unitsPerMm };
    const transform = [unitsPerMm, 0, 0, unitsPerMm, box.x, box.y] as const;
    return group(panel(note, size, resources), { transform, role: 'art' });
  };
  return {
    viewBox: SQUARE,
    isArt: true,
    inkBox: () => SQUARE,
    draw: (_fill, _outline, resources) => [fillBox(SQUARE, 1, resources)],
    fillBox,
  };
}

function panel(note: string, size: Size, resources: Resources): SceneNode[] {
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
  if (signHeight > 0) nodes.push({ kind: 'shape', path: transformPath(sign, LANDSCAPE), fill: LINE });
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
