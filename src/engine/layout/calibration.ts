// The sheet that measures how a printer scales a page, and how far its backs drift.

import { type Box, grow, MM_PER_INCH, type Mm, rectangle, rounded, type Size } from '../base/geometry.ts';
import { describeOffset, duplexOf, isShift, type PrintSettings } from '../model/print-settings.ts';
import { moved, type PagedDocument, type SceneNode, solidStroke, stroked } from '../scene/nodes.ts';
import type { Typesetter } from '../text/typesetter.ts';
import { type PlainFrame, setPlain } from './plain-text.ts';
import { strokeLines } from './sheets/marks.ts';
import { mirror, orientationOf, transpose, turningAxis } from './sheets/slots.ts';

/** The shortest side of paper that holds the scales and their instructions. */
export const SMALLEST_SIDE: Mm = 139;

const MARGIN: Mm = 10;
const HEADING: Mm = 5.2;
const RULER_HEIGHT: Mm = 13;
/** The most drift that the scales read, either way. */
const RANGE: Mm = 3;
/** The lines are more than twice the range apart, so that no line can be taken for its neighbour. */
const PITCH: Mm = 6.5;
/** The room that is kept clear where the two scales cross. */
const HUB: Mm = 10;
const TICK: Mm = 6;
const LABEL_SIZE: Mm = 2.3;
/** How far the scales and their numbers reach to either side of the page's middle lines. */
const SCALE_WIDTH: Mm = 18;

const FRONT_LINE = solidStroke(0.2);
/** The back's line is bolder, since it is seen through the paper. */
const BACK_LINE = solidStroke(0.3);

export function calibrationSheet(page: Size, print: PrintSettings, typesetter: Typesetter): PagedDocument {
  const scales = driftScales(page, print, Math.min(page.width, page.height) / 2 - MARGIN, typesetter);
  const [left, top] = [page.width / 2 - SCALE_WIDTH, page.height / 2 - SCALE_WIDTH];
  const quarter = (column: number, row: number): Box => {
    const x = column ? page.width / 2 + SCALE_WIDTH * 0.7 : MARGIN;
    const y = row ? page.height / 2 + SCALE_WIDTH * 0.7 : MARGIN;
    return { x, y, width: (column ? page.width - MARGIN : left) - x, height: (row ? page.height - MARGIN : top) - y };
  };
  const size = Math.min(3.9, Math.sqrt(left * top) / 27);
  const section = ({ x, y, width, height }: Box, heading: string, text: string) => {
    const title = setWords(typesetter, `**${heading}**`, { size: (HEADING * size) / 3.9, width });
    const above = title.height + size / 2;
    const body = setWords(typesetter, text, { size, minSize: size / 2, width, height: height - above });
    return { nodes: [moved(title.node, x, y), moved(body.node, x, y + above)], bottom: y + above + body.height };
  };
  const words = instructions(page, print);
  const second = quarter(1, 0);
  const measure = section({ ...second, height: second.height - 2 * RULER_HEIGHT }, '2. Check the size', words.size);
  const front = [
    ...scales.front,
    ...section(quarter(0, 0), '1. Print this sheet', words.print).nodes,
    ...measure.nodes,
    ...ruler({ ...second, y: measure.bottom + 3 }, 10, 10, 'cm', typesetter),
    ...ruler({ ...second, y: measure.bottom + 3 + RULER_HEIGHT }, MM_PER_INCH, 8, 'in', typesetter),
    ...section(quarter(0, 1), '3. Read X and Y', words.read).nodes,
    ...section(quarter(1, 1), '4. Use them', words.use).nodes,
  ];
  const note = labelAt(typesetter, 'The back. Read the sheet from its other side.', MARGIN, MARGIN, { size: 2.6 });
  return {
    title: 'Scrollwork calibration sheet',
    language: 'en',
    duplex: duplexOf(print.backs),
    pages: [
      { ...page, nodes: front },
      { ...page, nodes: [...scales.back, note] },
    ],
  };
}

function instructions(page: Size, { paper, backs, backOffset }: PrintSettings) {
  const sides =
    backs === 'separate'
      ? 'Print page 1, **turn the sheet over sideways**, and feed it again for page 2, just as you will with the cards.'
      : `Print both pages on one sheet, **flipped on the ${duplexOf(backs)} edge**.`;
  const tried = `It is already corrected by **${describeOffset(backOffset)}**. If that is right, the two crosses in the middle are one.`;
  return {
    print: [
      `It measures your printer for Scrollwork’s **${orientationOf(page)}** card sheets on **${paper.name}** paper.`,
      `${sides} Choose **Actual size** or 100%.`,
      'Use the tray that the cards will use, and paper that light shows through.',
      ...(isShift(backOffset) ? [tried] : []),
    ].join('\n'),
    size: 'Lay a ruler along one of these. If they differ, the page was scaled: switch off “Fit to page”, and print it again.',
    read: [
      'Hold the sheet up to a light, with **this side towards you**.',
      'On the X scale, find the line that **runs straight on** into the line behind it, and note its number with its sign. If two are as good, take the number between them. Do the same on the Y scale.',
      `If the back’s cross is centred outside the square, the drift is over ${RANGE} mm: check the paper size and the tray’s guides.`,
    ].join('\n'),
    use: [
      'X = _________     Y = _________'.replaceAll(' ', '\u00a0'),
      'Give them as they stand, in millimetres:\u2028**scrollwork build --back-offset X,Y**',
      'Or keep them in cards.yaml:\u2028**print: { back-offset: [X, Y] }**',
      'To try them, add the same --back-offset to scrollwork calibrate, and print that sheet.',
    ].join('\n'),
  };
}

/** Draws as many whole units as fit. */
function ruler({ x, y, width }: Box, unit: Mm, parts: number, name: string, typesetter: Typesetter): SceneNode[] {
  const units = Math.floor((width - 2) / unit);
  const ticks = Array.from({ length: units * parts + 1 }, (_, index) => {
    const height = index % parts === 0 ? 4.5 : (2 * index) % parts === 0 ? 3.2 : 2;
    return { x: x + (index * unit) / parts, y, width: 0, height };
  });
  const style = { size: 2.6, align: 0.5 };
  const numbers = Array.from({ length: units + 1 }, (_, index) =>
    labelAt(typesetter, index === units ? `${index} ${name}` : `${index}`, x + index * unit, y + 6.5, style),
  );
  return [...strokeLines([{ x, y, width: units * unit, height: 0 }, ...ticks], solidStroke(0.12)), ...numbers];
}

/** Writes a true minus sign, since a hyphen is too easily missed. */
const signed = (value: number) => `${value < 0 ? '−' : value > 0 ? '+' : ''}${Math.abs(value)}`;

/**
 * Two scales that cross in the middle of the page, where a skewed sheet matters least. Each line on the back is placed as
 * a card's back would be with the offset that its line on the front is marked with. So where the two meet, that offset
 * is the right one, however the page is flipped or turned.
 */
function driftScales(page: Size, print: PrintSettings, room: Mm, typesetter: Typesetter) {
  const middle = [page.width / 2, page.height / 2] as const;
  const step = HUB + (RANGE / 0.25) * PITCH + TICK <= room ? 0.25 : 0.5;
  const hinge = turningAxis({ page }, print.backs);
  const [front, back, labels]: [Box[], Box[], SceneNode[]] = [[], [], []];
  for (const axis of [0, 1] as const) {
    // Boxes are given for the X scale, from the middle of the page. The Y scale is the same with x and y exchanged.
    const onPage = (box: Box): Box => {
      const turned = axis === 0 ? box : transpose(box);
      return { ...turned, x: turned.x + middle[0], y: turned.y + middle[1] };
    };
    const label = (text: string, along: Mm, size: Mm, bold: boolean) => {
      const { x, y } = onPage({ x: along, y: -TICK - 1, width: 0, height: 0 });
      labels.push(
        labelAt(typesetter, text, x, axis === 0 ? y - size / 2 : y, { size, bold, align: axis === 0 ? 0.5 : 1 }),
      );
    };
    const count = RANGE / step;
    for (let index = -count; index <= count; index++) {
      const along = Math.sign(index) * HUB + index * PITCH;
      const offset: [Mm, Mm] = [...print.backOffset];
      offset[axis] += index * step;
      front.push(onPage({ x: along, y: -TICK, width: 0, height: index === 0 ? 2 * TICK : TICK }));
      const tick = onPage({ x: along, y: -RANGE, width: 0, height: index === 0 ? 2 * RANGE : RANGE + TICK });
      const line = mirror(tick, page, hinge);
      back.push({ ...line, x: line.x + offset[0], y: line.y + offset[1] });
      label(signed(rounded(offset[axis])), along, LABEL_SIZE, Number.isInteger(index * step));
    }
    for (const end of [-1, 1]) {
      const { x, y } = onPage({ x: end * (HUB + count * PITCH + TICK - 1), y: -TICK / 2, width: 0, height: 0 });
      labels.push(labelAt(typesetter, axis === 0 ? 'X' : 'Y', x, y, { size: 4.5, bold: true, align: 0.5 }));
    }
  }
  const square = rectangle(grow({ x: middle[0], y: middle[1], width: 0, height: 0 }, RANGE));
  const target = stroked(square, solidStroke(0.1));
  return { front: [...strokeLines(front, FRONT_LINE), target, ...labels], back: strokeLines(back, BACK_LINE) };
}

interface LabelStyle {
  readonly size: Mm;
  readonly bold?: boolean;
  /** The share of its width that lies left of its place. */
  readonly align?: number;
}

/** The letters are spaced, so that the two hyphens of a flag do not run into one. */
const STYLE = { letterSpacing: 0.015, features: { kern: 0, liga: 0 } };

/** One line, with its middle at `y`. */
function labelAt(typesetter: Typesetter, text: string, x: Mm, y: Mm, { size, bold, align = 0 }: LabelStyle) {
  const { node, width, height } = setWords(typesetter, bold ? `**${text}**` : text, { size });
  return moved(node, x - align * width, y - height / 2);
}

/** `**` starts and ends bold type. */
function setWords(typesetter: Typesetter, text: string, frame: PlainFrame) {
  const words = text.split('**').map((part, index) => ({ ...STYLE, text: part, weight: index % 2 ? 700 : 400 }));
  return setPlain(typesetter, words, { ...frame, align: 'left', lineHeight: 1.25, paragraphGap: 0.6 });
}
