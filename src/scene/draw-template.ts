import { type Box, boxOf, fitInto, type Size } from '../core/geometry.ts';
import { describeSize, rounded } from '../core/length.ts';
import { describePlace, type Place } from '../core/place.ts';
import type { Report } from '../core/problems.ts';
import { boundsOfAll } from './bounds.ts';
import { ELEMENTS } from './elements/index.ts';
import { viewBoxOf } from './elements/structure.ts';
import { type Group, group } from './nodes.ts';
import type { Resources } from './resources.ts';
import { Canvas } from './svg/canvas.ts';
import { parseViewBox } from './svg/parse-values.ts';
import type { XmlElement } from './svg/xml.ts';

export interface Drawing extends Size {
  readonly root: Group;
}

/** How far a viewBox may be from the card's shape and still be meant for it, as 63 × 88 is for 63.5 × 88.9. */
const SHAPE_TOLERANCE = 0.01;
const USUAL_CHART_WIDTH_MM = 186;

/** Without a viewBox, a plain width and height say what the units are. */
function pixelBoxOf({ attributes: { width = '', height = '' } }: XmlElement): Box | undefined {
  return parseViewBox(`0 0 ${width} ${height}`.replaceAll('px', ''));
}

/** Draws a face or a back, from the top left corner of its trim. `sizePlace` is where the deck chooses its size, if it does. */
export function drawCard(
  root: XmlElement,
  size: Size,
  resources: Resources,
  report: Report,
  sizePlace?: () => Place,
): Group {
  const canvas = new Canvas(root, { elements: ELEMENTS, resources, report, isTemplate: true });
  const trim = boxOf(size);
  const written = viewBoxOf(canvas.root) ?? pixelBoxOf(root) ?? trim;
  // A viewBox that starts left of the trim or above it shows the bleed too.
  const viewBox = {
    x: Math.max(0, written.x),
    y: Math.max(0, written.y),
    width: written.width + 2 * Math.min(0, written.x),
    height: written.height + 2 * Math.min(0, written.y),
  };
  if (!(Math.abs(viewBox.width / viewBox.height / (size.width / size.height) - 1) < SHAPE_TOLERANCE)) {
    const viewBoxHint = `viewBox="0 0 ${rounded(size.width)} ${rounded(size.height)}"`;
    if (sizePlace) {
      const message = `a template is drawn for cards of another shape, ${rounded(viewBox.width)} by ${rounded(viewBox.height)}`;
      const hint = `use a size of that shape, or redraw ${describePlace(root.place('viewBox'))} and any others for ${viewBoxHint}`;
      report('bad-attribute', sizePlace(), message, hint);
    } else {
      const message = `this template has another shape than the card, which is ${describeSize(size)}`;
      canvas.root.refuse('bad-attribute', 'viewBox', message, `write ${viewBoxHint}, or change the deck's size`);
    }
    return group([]);
  }
  canvas.root.viewport = viewBox;
  canvas.unitsPerMm = viewBox.width / size.width;
  const content = canvas.finish(canvas.root, group(canvas.drawChildren(canvas.root)));
  const isScaled = Math.abs(canvas.unitsPerMm - 1) > 1e-9 || viewBox.x > 0 || viewBox.y > 0;
  return group(content ? [content] : [], {
    transform: isScaled ? fitInto(viewBox, trim, { fit: 'cover', alignX: 0.5, alignY: 0.5 }) : undefined,
  });
}

/** Draws a template that is as tall as its content, such as a chart. */
export function drawFigure(root: XmlElement, resources: Resources, report: Report): Drawing {
  const canvas = new Canvas(root, { elements: ELEMENTS, resources, report, isTemplate: true });
  const viewBox = viewBoxOf(canvas.root);
  const given = (name: string) => (canvas.root.text(name)?.endsWith('%') ? undefined : canvas.root.extent(name));
  const [givenWidth, givenHeight] = [given('width'), given('height')];
  const width = givenWidth || viewBox?.width || USUAL_CHART_WIDTH_MM;
  const scale = viewBox ? width / viewBox.width : 1;
  canvas.root.viewport = viewBox ?? { width, height: width };
  canvas.unitsPerMm = 1 / scale;
  const content = canvas.finish(canvas.root, group(canvas.drawChildren(canvas.root)));
  const drawn = group(content ? [content] : [], {
    transform: [scale, 0, 0, scale, -(viewBox?.x ?? 0) * scale, -(viewBox?.y ?? 0) * scale],
  });
  const bounds = boundsOfAll([drawn]);
  const height = givenHeight ?? (viewBox ? viewBox.height * scale : bounds ? bounds.y + bounds.height : 0);
  return { root: drawn, width, height };
}
