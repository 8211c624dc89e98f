import {
  joinPaths,
  MM_PER_INCH,
  pathData,
  rounded,
  type Size,
  scaling,
  toPoints,
  transformPath,
} from '../../base/geometry.ts';
import type { Layer } from './layers.ts';

/**
 * Cut lines on a page of the sheet's size. It is measured in inches and drawn in points, so that a program which takes
 * 72 units for an inch gets it right too. A layer is one path, so that no program rearranges its pieces.
 */
export function toCutSvg({ width, height }: Size, layers: readonly Layer[]): string {
  const inches = (length: number) => `${rounded(length / MM_PER_INCH, 6)}in`;
  const view = [0, 0, width, height].map((length) => rounded(toPoints(length), 4)).join(' ');
  const paths = layers.map(({ name, colour, lines }) => {
    const data = pathData(transformPath(scaling(toPoints(1)), joinPaths(lines)), 3);
    return `<path id="${name.toLowerCase()}" fill="none" stroke="${colour}" stroke-width="0.25" d="${data}"/>\n`;
  });
  const size = `width="${inches(width)}" height="${inches(height)}" viewBox="${view}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size}>\n${paths.join('')}</svg>\n`;
}
