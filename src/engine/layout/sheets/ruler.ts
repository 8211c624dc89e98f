import type { Mm } from '../../base/geometry.ts';
import { joinPaths, polyline } from '../../base/path.ts';
import { solidStroke } from '../../scene/nodes.ts';
import type { Piece } from './words.ts';

export const RULER_LENGTH: Mm = 50;

const HEIGHT: Mm = 2.2;
const LINE: Mm = 0.12;

function drawRuler(): Piece {
  const [left, foot] = [LINE / 2, HEIGHT - LINE / 2];
  const ticks = Array.from({ length: RULER_LENGTH + 1 }, (_, mm) => {
    const share = mm % 10 === 0 ? 1 : mm % 5 === 0 ? 0.65 : 0.35;
    return polyline([left + mm, foot, left + mm, foot - share * (HEIGHT - LINE)]);
  });
  const path = joinPaths([polyline([left, foot, left + RULER_LENGTH, foot]), ...ticks]);
  return { node: { kind: 'shape', path, stroke: solidStroke(LINE) }, width: RULER_LENGTH + LINE, height: HEIGHT };
}

/** Shows whether the printer scaled the page, as viewers may whatever the file asks. */
export const RULER = drawRuler();
