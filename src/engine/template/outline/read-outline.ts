// Reads the SVG file that a component names as its shape, and gives it its size.

import { XML_DECLARATION } from '../../base/bytes.ts';
import { remember } from '../../base/collections.ts';
import type { DeckFiles } from '../../base/files.ts';
import {
  describeSize,
  joinPaths,
  type Matrix,
  MM_PER_INCH,
  type Mm,
  multiply,
  type Path,
  parseLength,
  portrait,
  quarterTurn,
  rounded,
  type Size,
  scaling,
  subpathsOf,
  transformBox,
  transformPath,
  translation,
  turned,
} from '../../base/geometry.ts';
import { LIMITS } from '../../base/limits.ts';
import { counted } from '../../base/messages.ts';
import { type Complaint, Fault, type SourceText } from '../../base/problems.ts';
import { placeOf } from '../../base/values.ts';
import type { DrawnShape } from '../../model/game.ts';
import type { OutlineReader } from '../../model/read/components.ts';
import type { PieceSettings } from '../../model/settings.ts';
import { pieceSize, rangeHint, SMALLEST_PIECE_MM } from '../../model/sizes.ts';
import { CSS_DPI } from '../svg/properties.ts';
import { type Drawing, drawnLines, type Figure } from './drawn-lines.ts';
import { boxAround, JUDGED_LENGTH } from './patches.ts';
import { pieceOf } from './piece.ts';
import { filledBy, grownBy, pathOf } from './polygons.ts';

const longerSide = ({ width, height }: Size) => Math.max(width, height);

/** Makes the function that reads a component's outline. That throws a Fault at the component's own line. */
export const outlineReader =
  (files: DeckFiles, note: (words: string) => void): OutlineReader =>
  (own) => {
    const { shape: file = '', orientation } = own;
    if (own.corner !== undefined) {
      const hint = `round the corners in ${file}, and take "corner:" out`;
      throw new Fault('bad-outline', placeOf(own, 'corner'), 'an outline has the corners that its file draws', hint);
    }
    const { piece, scale, unit } = readPiece(files, own, note);
    const box = boxAround(piece.path);
    const isTurned =
      orientation !== undefined && box.width !== box.height && box.width > box.height !== (orientation === 'landscape');
    const upright = isTurned ? turned(box) : box;
    const size = sizeOf(own, { width: upright.width / scale, height: upright.height / scale }, unit);
    const toSize = [
      scaling(size.width / upright.width, size.height / upright.height),
      ...(isTurned ? [quarterTurn(upright, 'face')] : []),
      translation(-box.x, -box.y),
    ].reduce(multiply);
    const path = transformPath(toSize, piece.path);
    const scores = piece.scores.steps ? transformPath(toSize, piece.scores) : undefined;
    const known = new Map<Mm, Path>();
    const grown = (by: Mm) => remember(known, by, () => pathOf(grownBy(filledBy(path), by)));
    const shape: DrawnShape = { kind: 'outline', path, scores, grown };
    return { size, shape };
  };

/** Every problem with the file is reported at the `shape:` that names it. */
function readPiece(files: DeckFiles, own: PieceSettings, note: (words: string) => void) {
  const [file, place] = [own.shape ?? '', placeOf(own, 'shape')];
  files.read(file, place);
  try {
    const found = pieceIn(files.declaredText(file, XML_DECLARATION));
    const { holes, hadBackdrop, stray } = found.piece;
    if (hadBackdrop) note(`In ${file}, the rectangle that fills the page is taken for a background, and left out.`);
    if (holes > 0) note(`The outline in ${file} has ${counted(holes, 'hole')} to cut out.`);
    if (stray) note(`In ${file}, what line ${stray.place().line} draws is outside the outline, and is left out.`);
    return found;
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    const where = error.place.line ? ` (line ${error.place.line} of that file)` : '';
    throw new Fault('bad-outline', place, `${file} cannot be an outline: ${error.message}${where}`, error.hint);
  }
}

/** The piece is `scale` times as large as it is drawn. */
function pieceIn(source: SourceText) {
  const refuse = (...complaint: Complaint) => new Fault('bad-outline', { file: source.file }, ...complaint);
  if (!source.text.trim()) throw refuse('it is empty', 'save the drawing again');
  const { figures: all, page, unit, other } = drawnLines(source);
  // Some programs save an artboard as a rectangle with no paint.
  const painted = all.filter(({ fill, stroke }) => fill || stroke);
  const figures = painted.length > 0 ? painted : all;
  const whole = joinPaths(figures.map(({ path }) => path));
  if (whole.steps.length > LIMITS.outlineSteps || subpathsOf(whole).length > LIMITS.outlineLines)
    throw refuse('it has too much detail to cut', 'keep only the edge of the piece, or simplify it');
  const scale = JUDGED_LENGTH / longerSide(boxAround(whole));
  const [first, ...more] = Number.isFinite(scale) ? figures.map((figure) => moved(figure, scaling(scale))) : [];
  if (!first) throw refuse(...NOTHING[other ?? 'nothing']);
  return { piece: pieceOf([first, ...more], transformBox(scaling(scale), page)), scale, unit };
}

const NOTHING: Record<NonNullable<Drawing['other']> | 'nothing', Complaint> = {
  text: ['it has only text', 'draw the edge of the piece, or turn the text into a path'],
  picture: ['it has only a picture, and no line', 'trace the edge of the picture, and save that path'],
  nothing: ['it shows no shape', 'draw the edge of the piece as a closed path, on a layer that is not hidden'],
};

const moved = (figure: Figure, matrix: Matrix): Figure => ({
  ...figure,
  path: transformPath(matrix, figure.path),
  clips: figure.clips.map((clip) => ({ ...clip, path: transformPath(matrix, clip.path) })),
});

/** A side that is out by less than this share was only rounded. */
const SAME_PROPORTION = 0.01;

/** `drawn` is in the file's own units. */
function sizeOf(own: PieceSettings, drawn: Size, unit: Mm | undefined) {
  const at = (scale: number) => ({ width: drawn.width * scale, height: drawn.height * scale });
  const named = (size: Size) => ({ name: `${rounded(size.width)}x${rounded(size.height)}mm`, ...size });
  const given = own.size === undefined ? undefined : pieceSize(String(own.size));
  if (!given && unit === undefined) {
    const pixels = `${rounded(drawn.width)} × ${rounded(drawn.height)}`;
    const [web, adobe] = [CSS_DPI, 72].map((dpi) => rounded((longerSide(drawn) * MM_PER_INCH) / dpi, 1));
    const message = `${own.shape} does not say how large it is: its outline is ${pixels} pixels`;
    const hint = `give its longer side, as in "size: ${web}mm"; that is its length in Inkscape, and in Illustrator it is ${adobe}mm`;
    throw new Fault('missing-setting', placeOf(own, 'shape'), message, hint);
  }
  const isOneLength = parseLength(String(own.size).replace(',', '.')) !== undefined;
  const size = at(given ? longerSide(given) / longerSide(drawn) : (unit ?? 1));
  if (!given || isOneLength) {
    const { name } = named(size);
    if (given || pieceSize(name)) return named(size);
    const hint = `give its longer side, as in "size: 40mm"; ${rangeHint(name, SMALLEST_PIECE_MM)?.split(';')[0]}`;
    throw new Fault(
      'out-of-range',
      placeOf(own, 'shape'),
      `the outline in ${own.shape} is ${describeSize(size)}`,
      hint,
    );
  }
  const lying = own.orientation === 'landscape' ? turned(portrait(given)) : portrait(given);
  const wanted = own.orientation ? { ...given, ...lying } : given;
  const isAlike = ({ width, height }: Size) =>
    Math.max(Math.abs(width / size.width - 1), Math.abs(height / size.height - 1)) <= SAME_PROPORTION;
  if (isAlike(wanted)) return wanted;
  const hint = isAlike(turned(wanted))
    ? `to turn it, add "orientation: ${wanted.width > wanted.height ? 'landscape' : 'portrait'}"`
    : `write "size: ${named(size).name}", or only the longer side, or change the drawing`;
  const message = `the outline in ${own.shape} would be stretched: it has the proportions of ${describeSize(size)}, not ${describeSize(wanted)}`;
  throw new Fault('bad-outline', placeOf(own, 'size'), message, hint);
}
