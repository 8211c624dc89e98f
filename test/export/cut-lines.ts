// Reads lines back from DXF, SVG and PDF, as points in millimetres from the page's top left corner.

import { SaxesParser } from 'saxes';
import svgpath from 'svgpath';
import { getDocument, OPS, Util } from '../support/pdfjs.ts';

type Point = [number, number];

export interface Line {
  /** As in `#ff0000`. */
  colour: string;
  points: Point[];
  isClosed?: boolean;
  /** In DXF alone. */
  entity?: string;
  layer?: string;
}

const STEPS = Array.from({ length: 24 }, (_, at) => (at + 1) / 24);

const curve = (...[a, b, c, d]: Point[]) =>
  STEPS.map(
    (t) =>
      [0, 1].map((i) => (1 - t) ** 3 * a[i] + 3 * t * (1 - t) * ((1 - t) * b[i] + t * c[i]) + t ** 3 * d[i]) as Point,
  );

/** Seen from its end, an arc's chord makes an angle with it of half of what it turns through. */
function arc([x0, y0]: Point, [x1, y1]: Point, bulge: number): Point[] {
  if (!bulge) return [[x1, y1]];
  const half = 2 * Math.atan(bulge);
  return STEPS.map((t) => {
    const length = (Math.hypot(x1 - x0, y1 - y0) * Math.sin(t * half)) / Math.sin(half);
    const heading = Math.atan2(y1 - y0, x1 - x0) - (1 - t) * half;
    return [x0 + length * Math.cos(heading), y0 + length * Math.sin(heading)];
  });
}

export function readDxf(text: string, pageHeight: number): Line[] {
  const records: Record<number, string>[] = [];
  for (const [, code, value] of text.slice(text.indexOf('ENTITIES') + 8).matchAll(/^ *(\d+)\r?\n(.*)$/gm)) {
    if (code === '0') records.push({});
    records.at(-1)[code] = value;
  }
  const pointOf = (record): Point => [Number(record[10]), Number(record[20])];
  return records.flatMap((record, at) => {
    const { 0: entity, 8: layer, 40: radius, 62: colour, 70: flags } = record;
    if (entity !== 'CIRCLE' && entity !== 'POLYLINE') return [];
    const isClosed = entity === 'CIRCLE' || flags === '1';
    const [x, y] = pointOf(record);
    const vertices =
      entity === 'CIRCLE'
        ? [0, 1, 2, 3]
            .map((turn) => (turn * Math.PI) / 2)
            .map((a) => ({ 10: x + +radius * Math.cos(a), 20: y + +radius * Math.sin(a), 42: Math.SQRT2 - 1 }))
        : records.slice(at + 1, at + records.slice(at).findIndex((each) => each[0] === 'SEQEND'));
    const ends = [...vertices.slice(1), ...(isClosed ? [vertices[0]] : [])];
    const drawn = ends.flatMap((end, i) => arc(pointOf(vertices[i]), pointOf(end), Number(vertices[i][42] ?? 0)));
    const points = [pointOf(vertices[0]), ...drawn].map(([across, up]): Point => [across, pageHeight - up]);
    return { entity, layer, isClosed, points, colour: { 1: '#ff0000', 5: '#0000ff' }[colour] };
  });
}

/** Adds a step of a path, given in the letters of SVG. */
function draw(lines: Line[], colour: string, letter: string, points: Point[]): void {
  if (letter === 'M') lines.push({ colour, points: [], isClosed: false });
  const line = lines.at(-1);
  line.isClosed ||= letter === 'Z';
  line.points.push(
    ...(letter === 'Z' ? [line.points[0]] : letter === 'C' ? curve(line.points.at(-1), ...points) : points),
  );
}

const pairs = (numbers: number[]) => numbers.flatMap((x, at) => (at % 2 ? [] : [[x, numbers[at + 1]] as Point]));

export function readSvg(text: string) {
  const page = { width: 0, height: 0, lines: [] as Line[] };
  let scale = 0;
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes: { width, height, viewBox, d, stroke } }) => {
    if (name === 'svg') {
      [page.width, page.height] = [width, height].map((length) => Number(length.replace(/in$/, '')) * 25.4);
      scale = page.width / Number(viewBox.split(' ')[2]);
    } else {
      const path = svgpath(d).scale(scale).abs();
      path.iterate(([letter, ...numbers]) => draw(page.lines, stroke, letter, pairs(numbers)));
    }
  });
  parser.write(text).close();
  return page;
}

const PDF_STEPS = {
  [OPS.moveTo]: ['M', 2],
  [OPS.lineTo]: ['L', 2],
  [OPS.curveTo]: ['C', 6],
  [OPS.closePath]: ['Z', 0],
};

/** For each page, the outlines of all that is filled or stroked. */
export async function readPdfLines(bytes: Uint8Array) {
  const pdf = await getDocument({ data: new Uint8Array(bytes), verbosity: 0 }).promise;
  const pages: { width: number; height: number; lines: Line[] }[] = [];
  for (let number = 1; number <= pdf.numPages; number++) {
    const page = await pdf.getPage(number);
    const { width, height, transform } = page.getViewport({ scale: 25.4 / 72 });
    const { fnArray, argsArray } = await page.getOperatorList();
    const [lines, saved] = [[] as Line[], []];
    let state = { matrix: transform, fill: '#000000', stroke: '#000000' };
    let path: Line[] = [];
    for (const [at, operator] of fnArray.entries()) {
      const given = argsArray[at];
      const hex = () => `#${Buffer.from(given).toString('hex')}`;
      const times = (matrix) => ({ ...state, matrix: Util.transform(state.matrix, matrix ?? [1, 0, 0, 1, 0, 0]) });
      if (operator === OPS.save || operator === OPS.paintFormXObjectBegin) saved.push(state);
      if (operator === OPS.restore || operator === OPS.paintFormXObjectEnd) state = saved.pop();
      if (operator === OPS.transform) state = times(given);
      if (operator === OPS.paintFormXObjectBegin) state = times(given[0]);
      if (operator === OPS.setFillRGBColor) state = { ...state, fill: hex() };
      if (operator === OPS.setStrokeRGBColor) state = { ...state, stroke: hex() };
      if (operator === OPS.constructPath) path = pathOf(given, state.matrix);
      const colour = { [OPS.fill]: state.fill, [OPS.eoFill]: state.fill, [OPS.stroke]: state.stroke }[operator];
      if (colour) lines.push(...path.map((line) => ({ ...line, colour })));
    }
    pages.push({ width, height, lines });
  }
  await pdf.destroy();
  return pages;
}

function pathOf([steps, all]: number[][], matrix: number[]): Line[] {
  const [lines, numbers] = [[] as Line[], [...all]];
  const add = (letter, taken: number[]) =>
    draw(
      lines,
      '',
      letter,
      pairs(taken).map((point) => Util.applyTransform(point, matrix) as Point),
    );
  for (const step of steps) {
    if (step !== OPS.rectangle) add(PDF_STEPS[step][0], numbers.splice(0, PDF_STEPS[step][1] as number));
    else {
      const [x, y, width, height] = numbers.splice(0, 4);
      add('M', [x, y, x + width, y, x + width, y + height, x, y + height]);
      add('Z', []);
    }
  }
  return lines;
}

/** Left, top, right and bottom. */
export const edgesOf = (...lines: Line[]) =>
  [Math.min, Math.max].flatMap((most) =>
    [0, 1].map((axis) => most(...lines.map(({ points }) => most(...points.map((point) => point[axis]))))),
  );

function distanceTo([x, y]: Point, { points }: Line): number {
  let least = Infinity;
  for (let at = 1; at < points.length; at++) {
    const [[x0, y0], [x1, y1]] = [points[at - 1], points[at]];
    const along = ((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / ((x1 - x0) ** 2 + (y1 - y0) ** 2 || 1);
    const t = Math.min(1, Math.max(0, along));
    least = Math.min(least, Math.hypot(x0 + t * (x1 - x0) - x, y0 + t * (y1 - y0) - y));
  }
  return least;
}

/** The furthest that a line of either set strays from its partner in the other. */
export function mismatch(some: Line[], others: Line[]): number {
  const strays = (lines: Line[], partners: Line[]) => {
    const boxes = partners.map((partner) => edgesOf(partner));
    return lines.map((line) => {
      const edges = edgesOf(line);
      const partner = partners[boxes.findIndex((box) => box.every((edge, at) => Math.abs(edge - edges[at]) < 1))];
      return partner ? Math.max(...line.points.map((point) => distanceTo(point, partner))) : Infinity;
    });
  };
  return some.length === others.length ? Math.max(...strays(some, others), ...strays(others, some)) : Infinity;
}
