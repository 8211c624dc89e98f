import { createHash } from 'node:crypto';
import { remember } from '../../base/cache.ts';
import { type Box, type Matrix, multiply, transformBox } from '../../base/geometry.ts';
import { type Path, pathBounds } from '../../base/path.ts';
import { placedGlyphs } from '../../scene/glyphs.ts';
import type { Paint, SceneNode, Stroke } from '../../scene/nodes.ts';
import { boxOfMark, type Mark, marksIn, wholeSide } from '../../scene/walk.ts';

// Approvals store what is made of these keys, so a change to them reopens every card of every deck.

/** One letter, shape or picture where it stands. */
export interface Piece {
  /** The same for pieces that print alike, whatever template, font file or grouping they came from. */
  readonly key: string;
  box(): Box | undefined;
}

export const digestOf = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 16);

/**
 * Far finer than any printer, and far coarser than the noise of floating point. The odd addition keeps a round number
 * off the point at which that noise would decide the rounding.
 */
const fixed = (numbers: readonly number[]) => numbers.map((number) => Math.round(number * 1e5 + 0.0123)).join();

const pathKeys = new WeakMap<Path, string>();

const pathKey = (path: Path) => remember(pathKeys, path, () => digestOf(path.steps + fixed(path.points)));

const boxKey = ({ x, y, width, height }: Box) => fixed([x, y, width, height]);

function paintKey(paint: Paint | undefined): string {
  if (!paint) return '';
  if (paint.kind === 'colour') return fixed([...paint.rgb, paint.alpha, ...(paint.cmyk ?? [])]);
  const geometry =
    paint.kind === 'linear' ? [...paint.from, ...paint.to] : [...paint.centre, ...paint.focus, paint.radius];
  return `${fixed([...geometry, ...paint.transform])} ${paint.stops.map(({ offset, colour }) => `${fixed([offset])}:${paintKey(colour)}`)}`;
}

function strokeKey(stroke: Stroke | undefined): string {
  if (!stroke) return '';
  const { paint, width, cap, join, miterLimit, dash, dashOffset } = stroke;
  return `${paintKey(paint)} ${cap} ${join} ${fixed([width, miterLimit, dashOffset, ...dash])}`;
}

const isFaded = ({ node }: Mark) => node.kind === 'group' && (node.opacity ?? 1) < 1;

/** In the order of painting. What a clip hides wholly is left out. */
export const piecesOf = (side: SceneNode): Promise<Piece[]> => piecesFrom(wholeSide(side));

async function piecesFrom(start: Mark): Promise<Piece[]> {
  const pieces: Piece[] = [];
  for (const mark of marksIn(start, (each) => boxOfMark(each) !== undefined, isFaded)) {
    const { node, toSide } = mark;
    const clips = mark.clips.map(({ path, evenOdd = false }) => `${pathKey(path)}${evenOdd}`).join();
    const add = (what: string, matrix: Matrix, box = () => boxOfMark(mark)) =>
      pieces.push({ key: `${what} ${fixed(matrix)} ${clips}`, box });
    if (node.kind === 'shape')
      add(`${pathKey(node.path)} ${node.evenOdd === true} ${paintKey(node.fill)}/${strokeKey(node.stroke)}`, toSide);
    else if (node.kind === 'picture')
      add(`${await node.source.digest()} ${boxKey(node.box)} ${boxKey(node.shown)}`, toSide);
    else if (node.kind === 'text') {
      const paints = `${paintKey(node.fill)}/${strokeKey(node.outline)}`;
      for (const { path, transform } of node.runs.flatMap(placedGlyphs)) {
        const matrix = multiply(toSide, transform);
        add(`${pathKey(path)} ${paints}`, matrix, () => {
          const bounds = pathBounds(path);
          return bounds && transformBox(matrix, bounds);
        });
      }
    } else {
      // A group fades as one picture, which is not the same as fading each of its pieces.
      const inside = await piecesFrom({ ...mark, node: { ...node, opacity: undefined } });
      for (const [index, { key, box }] of inside.entries())
        pieces.push({ key: `${key} ${fixed([node.opacity ?? 1])} ${index === 0}`, box });
    }
  }
  return pieces;
}
