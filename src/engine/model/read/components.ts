// Makes a component of its settings: its name, its shape and its size.

import { type Mm, parseLength, portrait, rounded, type Size, turned } from '../../base/geometry.ts';
import { suggestion } from '../../base/messages.ts';
import { type Complaint, Fault, type Report } from '../../base/problems.ts';
import { placeOf, placeOfKey } from '../../base/values.ts';
import { BOOKS, CARDS, type Component, cardsComponent, usualCorner } from '../game.ts';
import { HEXAGON_RATIO } from '../outline.ts';
import { isOutlinePath, type PieceSettings, type Settings } from '../settings.ts';
import { isSameSize, type NamedSize, pieceSize } from '../sizes.ts';

/** The names that other files and folders in the output start with. */
export const OTHER_OUTPUTS = [
  ...BOOKS,
  'print-and-play',
  'proof',
  'calibration',
  'contact-sheet',
  'box',
  'faces',
  'fronts',
  'backs',
];

/** A name is part of a file's name, and Windows and macOS do not tell capitals apart there. */
export function checkComponentNames(settings: Settings, report: Report): void {
  const { components = {} } = settings;
  const taken = new Map(OTHER_OUTPUTS.map((name) => [name, `Scrollwork's own "${name}"`]));
  if (settings.cards !== undefined) taken.set(CARDS, 'the top-level "cards:"');
  for (const name of Object.keys(components)) {
    const place = placeOfKey(components, name);
    const other = taken.get(name.toLowerCase());
    if (!/^[\p{L}\p{N}][\p{L}\p{M}\p{N} _-]{0,59}$/u.test(name)) {
      const hint = 'use up to 60 letters, digits, spaces and hyphens, and put the words to print under "title:"';
      report('bad-component', place, `"${name}" cannot be part of a file's name`, hint);
    } else if (other) {
      const hint = `give it another name, such as "${name}-pieces"`;
      report('bad-component', place, `the files of "${name}" would be named like those of ${other}`, hint);
    }
    taken.set(name.toLowerCase(), `the component "${name}"`);
    checkSharing(name, settings, report);
  }
}

/** The settings that hold for a whole sheet, and so belong to the component that it is named after. */
const OF_THE_SHEET = ['paper', 'orientation', 'margin', 'marks', 'mark-inset', 'back-offset', 'stock'] as const;

function checkSharing(name: string, { components = {}, cards }: Settings, report: Report): void {
  const print = components[name]?.print;
  const host = print?.with;
  if (!print || host === undefined) return;
  const others = [...(cards ? [CARDS] : []), ...Object.keys(components)].filter((each) => each !== name);
  const further = components[host]?.print?.with;
  const refuse = (key: string, ...complaint: Complaint) => report('bad-component', placeOf(print, key), ...complaint);
  if (!others.includes(host)) refuse('with', `there is no other component "${host}"`, suggestion(host, others));
  else if (further !== undefined) {
    const hint = further === name ? 'take one of the two "with:" out' : `write "with: ${further}"`;
    refuse('with', `"${host}" has no sheets of its own, as it prints with "${further}"`, hint);
  } else {
    for (const key of OF_THE_SHEET.filter((each) => print[each] !== undefined))
      refuse(
        key,
        `"${name}" prints on the sheets of "${host}", so it has no ${key} of its own`,
        `move this line to "${host}"`,
      );
  }
}

/** Reads the SVG file that a component names as its shape. Throws a `Fault` if that is no outline. */
export type OutlineReader = (own: PieceSettings) => Pick<Component, 'size' | 'shape'>;

/** `usual` is the size of a rectangle that names none. Throws a `Fault` if the shape and the size do not agree. */
export function componentOf(
  name: string,
  own: PieceSettings,
  deck: Settings,
  usual: NamedSize,
  readOutline?: OutlineReader,
): Component {
  const given = own.size === undefined ? undefined : pieceSize(String(own.size));
  const base = { ...cardsComponent(usual, own.print?.bleed ?? deck.print?.bleed), name, isNamed: true, settings: own };
  const { shape = 'rectangle', orientation } = own;
  if (isOutlinePath(shape)) return { ...base, ...readOutline?.(own) };
  const upright = (size: Size) => (orientation === 'landscape' ? turned(portrait(size)) : portrait(size));
  if (shape === 'rectangle') {
    const stated = given ?? usual;
    const size = { ...stated, ...(orientation && upright(stated)) };
    return { ...base, size, shape: { kind: shape, corner: cornerOf(own, size) ?? usualCorner(size, true) } };
  }
  const across = shape === 'circle' ? 'its diameter' : 'its width from one flat side to the opposite one';
  if (!given)
    throw new Fault(
      'missing-setting',
      placeOf(own, 'shape'),
      `a ${shape} needs a size`,
      `give ${across}: "size: 20mm"`,
    );
  if (!isSameSize(given, turned(given))) {
    const hint = `give ${across}, as in "size: ${rounded(Math.min(given.width, given.height))}mm"`;
    throw new Fault('wrong-kind', placeOf(own, 'size'), `the size of a ${shape} is one length, not ${own.size}`, hint);
  }
  if (shape === 'circle') return { ...base, size: given, shape: { kind: shape } };
  const size = { ...given, ...upright({ width: given.width, height: given.width * HEXAGON_RATIO }) };
  return { ...base, size, shape: { kind: 'hexagon', corner: cornerOf(own, size) ?? 0 } };
}

function cornerOf(own: PieceSettings, { width, height }: Size): Mm | undefined {
  const corner = own.corner === undefined ? undefined : parseLength(String(own.corner));
  const most = Math.min(width, height) / 2;
  if (corner === undefined || corner <= most) return corner;
  const message = `a corner's radius can be half of the shorter side, and ${own.corner} is more`;
  throw new Fault('out-of-range', placeOf(own, 'corner'), message, `give at most ${rounded(most)}mm`);
}
