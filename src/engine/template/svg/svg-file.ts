import { parseColour } from '../../base/colour.ts';
import { type Box, contains } from '../../base/geometry.ts';
import { MM_PER_INCH, parseLength } from '../../base/length.ts';
import { rectangle } from '../../base/path.ts';
import { Fault } from '../../base/problems.ts';
import { group, type SceneNode } from '../../scene/nodes.ts';
import { boundsOfAll } from '../../scene/walk.ts';
import { declarationsOf } from './css.ts';
import { type DocumentSettings, SvgDocument } from './document.ts';
import { parseViewBox } from './parse-values.ts';
import { CSS_DPI } from './properties.ts';
import type { XmlElement } from './xml.ts';

const pixels = (text = '') =>
  /^[\d.]+(px)?$/.test(text) ? Number.parseFloat(text) : ((parseLength(text) ?? 0) * CSS_DPI) / MM_PER_INCH;

/** Of a drawing that is not a template. */
export function viewBoxOfFile(root: XmlElement): Box {
  const { width, height, viewBox: written = `0 0 ${pixels(width)} ${pixels(height)}` } = root.attributes;
  const viewBox = parseViewBox(written);
  if (viewBox) return viewBox;
  const hint = 'give it a viewBox, such as "0 0 24 24"';
  throw new Fault('bad-attribute', root.place('viewBox'), 'this drawing has no size', hint);
}

/** A drawing that says how its viewBox lies on a page of another shape has that page. Any other is just its viewBox. */
export function onItsPage(root: XmlElement): XmlElement {
  const { viewBox = '', preserveAspectRatio = '', ...attributes } = root.attributes;
  const [view, width, height] = [parseViewBox(viewBox), pixels(attributes.width), pixels(attributes.height)];
  const differs = view && width > 0 && height > 0 && Math.abs((view.width * height) / (view.height * width) - 1) > 0.01;
  if (!differs || /^(xMidYMid( meet)?)?$/.test(preserveAspectRatio.trim())) return root;
  const inner = { ...root, attributes: { viewBox, preserveAspectRatio, width: `${width}`, height: `${height}` } };
  return { ...root, attributes, children: [inner] };
}

/** With a rectangle for the `background-color` that diagram programs give a page. */
export function onItsGround(root: XmlElement, { x, y, width, height }: Box): XmlElement {
  const fill = declarationsOf(root, [])['background-color'] ?? '';
  if (!parseColour(fill)?.alpha) return root;
  const style = `fill:${fill};fill-opacity:1;stroke:none`;
  const attributes = { x: `${x}`, y: `${y}`, width: `${width}`, height: `${height}`, style };
  return { ...root, children: [{ ...root, name: 'rect', attributes, children: [] }, ...root.children] };
}

/** In the coordinates of its viewBox. */
export function drawSvgFile(root: XmlElement, viewBox: Box, settings: DocumentSettings): SceneNode[] {
  const canvas = new SvgDocument(root, settings);
  canvas.root.viewport = viewBox;
  const nodes = canvas.drawChildren(canvas.root);
  const bounds = boundsOfAll(nodes);
  const spills = bounds && !contains(viewBox, bounds) && root.attributes.overflow !== 'visible';
  const whole = canvas.finish(
    canvas.root,
    spills ? group(nodes, { clip: { path: rectangle(viewBox) } }) : group(nodes),
  );
  return whole ? [whole] : [];
}
