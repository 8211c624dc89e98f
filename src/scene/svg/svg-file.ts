import { type Box, contains } from '../../core/geometry.ts';
import { parseLength } from '../../core/length.ts';
import { rectangle } from '../../core/path.ts';
import type { SourceText } from '../../core/place.ts';
import { attempt, Fault, type Report } from '../../core/problems.ts';
import { boundsOfAll } from '../bounds.ts';
import { group, type Paint, type SceneNode } from '../nodes.ts';
import { Canvas, type Resources } from './canvas.ts';
import { parseViewBox } from './parse-values.ts';
import { parseXml } from './xml.ts';

export interface SvgFile {
  readonly viewBox: Box;
  readonly usesCurrentColour: boolean;
  /** In the coordinates of its viewBox. */
  draw(resources: Resources, currentPaint: Paint): SceneNode[];
}

const pixels = (text = '') =>
  /^[\d.]+(px)?$/.test(text) ? Number.parseFloat(text) : ((parseLength(text) ?? 0) * 96) / 25.4;

/** Reads a drawing that is not a template. */
export function readSvgFile(source: SourceText, report: Report): SvgFile {
  const root = parseXml(source.text, (offset, length) => source.placeAt(offset, length));
  const { width, height, viewBox: written = `0 0 ${pixels(width)} ${pixels(height)}` } = root.attributes;
  const viewBox = parseViewBox(written);
  if (!viewBox)
    throw new Fault(
      'bad-attribute',
      root.place('viewBox'),
      'this drawing has no size',
      'give it a viewBox, such as "0 0 24 24"',
    );
  return {
    viewBox,
    usesCurrentColour: /currentcolor/i.test(source.text),
    draw(resources, currentPaint) {
      const canvas = new Canvas(root, { resources, report, isTemplate: false, currentPaint });
      canvas.root.viewport = viewBox;
      const nodes = attempt(report, () => canvas.drawChildren(canvas.root)) ?? [];
      const bounds = boundsOfAll(nodes);
      const spills = bounds && !contains(viewBox, bounds) && root.attributes.overflow !== 'visible';
      const whole = canvas.finish(
        canvas.root,
        spills ? group(nodes, { clip: { path: rectangle(viewBox) } }) : group(nodes),
      );
      return whole ? [whole] : [];
    },
  };
}
