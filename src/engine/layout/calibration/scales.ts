import { type Box, grow, type Mm, type Size } from '../../base/geometry.ts';
import { rounded } from '../../base/length.ts';
import { rectangle } from '../../base/path.ts';
import type { PrintSettings } from '../../model/print-settings.ts';
import { type SceneNode, solidStroke } from '../../scene/nodes.ts';
import { strokeLines, transpose } from '../lines.ts';
import { mirror, turningAxis } from '../sheets/slots.ts';
import type { Lettering } from './lettering.ts';

/** The most drift that the scales read, either way. */
export const RANGE: Mm = 3;
/** More than twice the range, so that no line can be taken for its neighbour. */
const PITCH: Mm = 6.5;
/** Kept clear where the two scales cross. */
const HUB: Mm = 10;
const TICK: Mm = 6;
const LABEL_SIZE: Mm = 2.3;
/** How far the scales and their numbers reach to either side of the page's middle lines. */
export const SCALE_WIDTH: Mm = 18;

const FRONT_LINE = solidStroke(0.2);
/** Bolder, since it is seen through the paper. */
const BACK_LINE = solidStroke(0.3);

/** A hyphen is too easily missed. */
const signed = (value: number) => `${value < 0 ? '−' : value > 0 ? '+' : ''}${Math.abs(value)}`;

/**
 * Two scales that cross in the middle of the page, where a skewed sheet matters least. Each line on the back is placed as
 * a card's back would be with the offset that its line on the front is marked with. So where the two meet, that offset
 * is the right one, however the page is flipped or turned.
 */
export function driftScales(page: Size, print: PrintSettings, room: Mm, lettering: Lettering) {
  const middle = [page.width / 2, page.height / 2] as const;
  const step = HUB + (RANGE / 0.25) * PITCH + TICK <= room ? 0.25 : 0.5;
  const hinge = turningAxis({ page }, print);
  const [front, back, labels]: [Box[], Box[], SceneNode[]] = [[], [], []];
  for (const axis of [0, 1] as const) {
    // Worked out for the X scale, from the middle. The Y scale is the same with x and y exchanged.
    const onPage = (box: Box): Box => {
      const turned = axis === 0 ? box : transpose(box);
      return { ...turned, x: turned.x + middle[0], y: turned.y + middle[1] };
    };
    const label = (text: string, along: Mm, size: Mm, bold: boolean) => {
      const { x, y } = onPage({ x: along, y: -TICK - 1, width: 0, height: 0 });
      labels.push(lettering.label(text, x, axis === 0 ? y - size / 2 : y, { size, bold, align: axis === 0 ? 0.5 : 1 }));
    };
    const count = RANGE / step;
    for (let index = -count; index <= count; index++) {
      const along = Math.sign(index) * HUB + index * PITCH;
      const offset: [Mm, Mm] = [...print.backOffset];
      offset[axis] += index * step;
      front.push(onPage({ x: along, y: -TICK, width: 0, height: index === 0 ? 2 * TICK : TICK }));
      const line = mirror(
        onPage({ x: along, y: -RANGE, width: 0, height: index === 0 ? 2 * RANGE : RANGE + TICK }),
        page,
        hinge,
      );
      back.push({ ...line, x: line.x + offset[0], y: line.y + offset[1] });
      label(signed(rounded(offset[axis])), along, LABEL_SIZE, Number.isInteger(index * step));
    }
    for (const end of [-1, 1]) {
      const { x, y } = onPage({ x: end * (HUB + count * PITCH + TICK - 1), y: -TICK / 2, width: 0, height: 0 });
      labels.push(lettering.label(axis === 0 ? 'X' : 'Y', x, y, { size: 4.5, bold: true, align: 0.5 }));
    }
  }
  const square = rectangle(grow({ x: middle[0], y: middle[1], width: 0, height: 0 }, RANGE));
  const target: SceneNode = { kind: 'shape', path: square, stroke: solidStroke(0.1) };
  return { front: [...strokeLines(front, FRONT_LINE), target, ...labels], back: strokeLines(back, BACK_LINE) };
}
