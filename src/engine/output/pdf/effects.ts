// Masks, patterns and blend modes as PDF's own objects.
import { boxOf, multiply } from '../../base/geometry.ts';
import type { BlendMode, Mask, Pattern, SceneNode } from '../../scene/nodes.ts';
import { extentOf, stretchOf } from '../vector.ts';
import { ContentStream } from './content.ts';
import { GREY, type PdfResources, setSoftMask } from './resources.ts';

type DrawNodes = (content: ContentStream, nodes: readonly SceneNode[]) => void;

export function setBlend(content: ContentStream, resources: PdfResources, mode: BlendMode): void {
  const BM = mode.replace(/(?:^|-)(.)/g, (_, letter: string) => letter.toUpperCase());
  const state = resources.shared('ExtGState', BM, () => ({ dictionary: { BM }, transparent: true }));
  content.add(`${content.use(state)} gs`);
}

export function setMask(content: ContentStream, resources: PdfResources, { nodes, by }: Mask, draw: DrawNodes): void {
  const form = resources.formOf(nodes, 'mask', {
    bounds: extentOf(nodes) ?? boxOf({ width: 0, height: 0 }),
    scale: content.scale,
    group: { S: 'Transparency', I: true, CS: GREY.name },
    draw: (inside) => resources.drawingIn(GREY, () => draw(inside, nodes)),
  });
  setSoftMask(content, resources, form, by === 'alpha' ? 'Alpha' : 'Luminosity');
}

/** A PDF's pattern is tied to one place on the page, so it only names a form, in which the tile is stored once. */
export function tilingOf(content: ContentStream, resources: PdfResources, pattern: Pattern, draw: DrawNodes) {
  const { tile, transform } = pattern;
  const { nodes, width, height } = tile;
  const scale = content.scale * stretchOf(transform);
  const form = resources.formOf(nodes, '', { bounds: boxOf(tile), scale, draw: (inside) => draw(inside, nodes) });
  const Matrix = multiply(content.toStream, transform);
  return resources.shared('Pattern', `${form.name} ${width} ${height} ${Matrix}`, () => {
    const cell = new ContentStream(Matrix, scale);
    cell.place(form);
    const layout = { BBox: [0, 0, width, height], XStep: width, YStep: height, Matrix };
    return {
      dictionary: { PatternType: 1, PaintType: 1, TilingType: 2, ...layout, Resources: cell.resources() },
      stream: cell.bytes(),
      transparent: form.transparent,
    };
  });
}
