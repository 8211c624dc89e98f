import { createHash } from 'node:crypto';
import { remember } from '../base/cache.ts';
import { toHex } from '../base/colour.ts';
import type { Path } from '../base/path.ts';
import type { Stroke } from '../scene/nodes.ts';
import { type Gradient, isDashed } from './paint.ts';
import { decimal, matrixText, precise } from './precision.ts';

/** Something for `<defs>`. Its id comes from its content, so pictures that share a web page cannot clash. */
export interface Definition {
  readonly id: string;
  readonly markup: string;
}

export function definition(element: string, attributes: string, content = ''): Definition {
  const id = `d${createHash('sha1').update(`${element}${attributes}${content}`).digest('hex').slice(0, 12)}`;
  return { id, markup: `<${element} id="${id}"${attributes}${content ? `>${content}</${element}>` : '/>'}` };
}

export function pathData({ steps, points }: Path, decimals: number): string {
  // Unlike PDF, SVG takes numbers as JavaScript writes them, and one join makes far less garbage than many additions.
  const power = 10 ** decimals;
  const parts: (string | number)[] = [];
  let at = 0;
  for (const step of steps) {
    parts.push(step);
    for (const end = at + (step === 'C' ? 6 : step === 'Z' ? 0 : 2); at < end; at++) {
      parts.push(Math.round((points[at] ?? 0) * power) / power);
    }
  }
  return parts.join(' ');
}

const knownPaths = new WeakMap<Path, Map<number, Definition>>();

export function pathDefinition(path: Path, decimals: number): Definition {
  const known = remember(knownPaths, path, () => new Map<number, Definition>());
  return remember(known, decimals, () => definition('path', ` d="${pathData(path, decimals)}"`));
}

export function gradientDefinition(gradient: Gradient): Definition {
  const stops = gradient.stops.map(({ offset, colour }) => {
    const opacity = colour.alpha < 1 ? ` stop-opacity="${decimal(colour.alpha, 3)}"` : '';
    return `<stop offset="${decimal(offset, 5)}" stop-color="${toHex(colour)}"${opacity}/>`;
  });
  const point = (x: string, y: string, at: readonly [number, number]) =>
    ` ${x}="${decimal(at[0], 6)}" ${y}="${decimal(at[1], 6)}"`;
  const geometry =
    gradient.kind === 'linear'
      ? point('x1', 'y1', gradient.from) + point('x2', 'y2', gradient.to)
      : `${point('cx', 'cy', gradient.centre)}${point('fx', 'fy', gradient.focus)} r="${precise(gradient.radius)}"`;
  const space = ` gradientUnits="userSpaceOnUse" gradientTransform="matrix(${matrixText(gradient.transform, 6)})"`;
  return definition(`${gradient.kind}Gradient`, geometry + space, stops.join(''));
}

/** All of a stroke but its paint. */
export function penAttributes(stroke: Stroke): string {
  let attributes = ` stroke-width="${precise(stroke.width)}"`;
  if (stroke.cap !== 'butt') attributes += ` stroke-linecap="${stroke.cap}"`;
  if (stroke.join !== 'miter') attributes += ` stroke-linejoin="${stroke.join}"`;
  if (stroke.miterLimit !== 4) attributes += ` stroke-miterlimit="${precise(Math.max(1, stroke.miterLimit))}"`;
  if (!isDashed(stroke)) return attributes;
  const dashes = stroke.dash.map(precise).join(' ');
  return `${attributes} stroke-dasharray="${dashes}" stroke-dashoffset="${precise(stroke.dashOffset)}"`;
}
