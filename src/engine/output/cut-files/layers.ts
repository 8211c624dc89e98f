import { type Path, pathBounds, subpathsOf } from '../../base/geometry.ts';
import type { CutLines } from '../../layout/sheets/cut-lines.ts';

/** The lines that one tool follows. Cutting programs tell them apart by colour. */
export interface Layer {
  readonly name: string;
  readonly colour: string;
  /** The same colour as DXF numbers it. */
  readonly index: number;
  /** Each is drawn without lifting the tool. */
  readonly lines: readonly Path[];
}

function areaAround(line: Path): number {
  const { width = 0, height = 0 } = pathBounds(line) ?? {};
  return width * height;
}

const linesIn = (path: Path) => subpathsOf(path).filter(({ points }) => points.length > 2);

/** In the order of work. A piece may shift once it is free, so its scores and holes come before its edge. */
export function layersOf({ cuts, scores }: CutLines): Layer[] {
  const inwardsOut = (piece: Path) => linesIn(piece).sort((one, other) => areaAround(one) - areaAround(other));
  return [
    { name: 'SCORE', colour: '#0000ff', index: 5, lines: scores.flatMap(linesIn) },
    { name: 'CUT', colour: '#ff0000', index: 1, lines: cuts.flatMap(inwardsOut) },
  ].filter(({ lines }) => lines.length > 0);
}
