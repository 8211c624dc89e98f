import { WHITE } from '../../base/colour.ts';
import type { Mm } from '../../base/geometry.ts';
import { type Path, polyline } from '../../base/path.ts';
import { WORDS } from '../../model/translation/words.ts';
import { group, moved, type SceneNode, solidStroke } from '../../scene/nodes.ts';
import type { Edition } from '../../template/edition.ts';
import { setCaption } from '../caption.ts';
import { RULER, RULER_LENGTH } from '../sheets/ruler.ts';
import type { Piece } from '../sheets/words.ts';

const TYPE: Mm = 2.4;
const ROW: Mm = 3.2;
const GAP: Mm = 2;
const SAMPLE: Mm = 7;

export const LEGEND = { height: 3 * ROW + 1, leastLength: RULER.width };

/** Black on white, so that it shows on any art. */
const line = (path: Path, width: Mm, dash: Mm[]): SceneNode =>
  group([
    { kind: 'shape', path, stroke: { ...solidStroke(width * 2, WHITE), join: 'round', dash } },
    { kind: 'shape', path, stroke: { ...solidStroke(width), join: 'round', dash } },
  ]);

export const cutLine = (path: Path): SceneNode => line(path, 0.2, []);

/** Light, since it stays on the box. */
export const foldLine = (path: Path): SceneNode => line(path, 0.12, [1.2, 1.8]);

/** Three rows of small print from 0, 0. Like a sheet's margin, it leaves out what has no room. */
export function drawLegend(edition: Edition, length: Mm, label: string, credit: string): SceneNode {
  const sample = (draw: typeof cutLine): Piece => ({
    node: draw(polyline([0.2, 0, SAMPLE, 0])),
    width: SAMPLE,
    height: 0,
  });
  const rows: (Piece | string)[][] = [
    [sample(cutLine), edition.say(WORDS.cut), sample(foldLine), edition.say(WORDS.fold), label],
    [RULER, edition.say(WORDS.ruler, { length: RULER_LENGTH })],
    credit ? [credit] : [],
  ];
  return group(
    rows.flatMap((items, row) => {
      let x = 0;
      return items.flatMap((item) => {
        const piece =
          typeof item === 'string'
            ? setCaption(edition.resources.typesetter, item, TYPE, Math.max(1, length - x))
            : item;
        if (!piece || x + piece.width > length) return [];
        const node = moved(piece.node, x, 0.6 + (row + 0.5) * ROW - piece.height / 2);
        x += piece.width + (typeof item === 'string' ? 3 * GAP : GAP);
        return node;
      });
    }),
  );
}
