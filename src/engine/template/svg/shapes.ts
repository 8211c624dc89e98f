import { remembering } from '../../base/collections.ts';
import {
  type Box,
  ellipse,
  IDENTITY,
  type Path,
  parsePath,
  pathBounds,
  polyline,
  rectangle,
  transformBox,
  union,
} from '../../base/geometry.ts';
import type { StyledElement } from './document.ts';
import { BOX_ATTRIBUTES, parseNumbers } from './properties.ts';

const knownPath = remembering(parsePath);

const at = (styled: StyledElement, name: string) => styled.length(name) ?? 0;

function rect(styled: StyledElement): Path | undefined {
  const box = styled.box({ width: 0, height: 0 });
  const [rx, ry] = [styled.extent('rx'), styled.extent('ry')];
  if (styled.own.width === undefined || styled.own.height === undefined) {
    return styled.reportSizeless('a <rect> needs a width and a height', 'add them');
  }
  return box.width > 0 && box.height > 0 ? rectangle(box, rx ?? ry, ry ?? rx) : undefined;
}

function oval(styled: StyledElement, across: string, down: string): Path | undefined {
  if (styled.own[across] === undefined && styled.own[down] === undefined)
    return styled.reportSizeless(`every <${styled.element.name}> needs a radius`, `add ${across}="5"`);
  const rx = styled.extent(across) ?? styled.extent(down) ?? 0;
  const ry = styled.extent(down) ?? rx;
  return rx > 0 && ry > 0 ? ellipse(at(styled, 'cx'), at(styled, 'cy'), rx, ry) : undefined;
}

function points(styled: StyledElement, closed: boolean): Path | undefined {
  const numbers = styled.read('points', parseNumbers, 'give pairs of numbers, such as 0,0 5,0 5,5');
  return numbers && polyline(numbers, closed);
}

const pathData = (styled: StyledElement) => styled.read('d', knownPath, 'give path data, such as M0 0H5V5Z');

const LINE_ENDS = ['x1', 'y1', 'x2', 'y2'];

export const SHAPES = new Map<
  string,
  { attributes: readonly string[]; outline(styled: StyledElement): Path | undefined }
>([
  ['rect', { attributes: [...BOX_ATTRIBUTES, 'rx', 'ry'], outline: rect }],
  ['circle', { attributes: ['cx', 'cy', 'r'], outline: (styled) => oval(styled, 'r', 'r') }],
  ['ellipse', { attributes: ['cx', 'cy', 'rx', 'ry'], outline: (styled) => oval(styled, 'rx', 'ry') }],
  ['line', { attributes: LINE_ENDS, outline: (styled) => polyline(LINE_ENDS.map((name) => at(styled, name))) }],
  ['polyline', { attributes: ['points'], outline: (styled) => points(styled, false) }],
  ['polygon', { attributes: ['points'], outline: (styled) => points(styled, true) }],
  ['path', { attributes: ['d'], outline: pathData }],
]);

/** The box around a shape or a group's shapes, painted or not, before the element's own transform. */
export function boxOfShapes(styled: StyledElement): Box | undefined {
  const path = SHAPES.get(styled.element.name)?.outline(styled);
  if (path || !/^[ga]$/.test(styled.element.name)) return path && pathBounds(path);
  const boxes = styled.children.map((child) => {
    const box = child.isShown() ? boxOfShapes(child) : undefined;
    return box && transformBox(child.transform() ?? IDENTITY, box);
  });
  return boxes.reduce(union, undefined);
}
