import { joinPaths, type Path, subpathsOf } from '../../base/path.ts';

/** The same outline, running clockwise on the whole. */
export function clockwise(path: Path): Path {
  const loops = subpathsOf({ ...path, steps: path.steps.replaceAll('Z', '') });
  return loops.reduce((total, loop) => total + areaOf(loop), 0) >= 0 ? path : joinPaths(loops.map(reversed));
}

/** Only its sign counts, so a curve's control points can stand for the curve. */
function areaOf({ points }: Path): number {
  const at = (index: number) => points[index % points.length] ?? 0;
  let area = 0;
  for (let index = 0; index < points.length; index += 2)
    area += at(index) * at(index + 3) - at(index + 2) * at(index + 1);
  return area;
}

const reversed = ({ steps, points }: Path): Path => ({
  steps: `M${[...steps.slice(1)].reverse().join('')}Z`,
  points: points.map((_, index) => points[points.length - 2 - index + 2 * (index % 2)] ?? 0),
});
