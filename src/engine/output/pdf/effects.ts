// Masks, patterns and blend modes as PDF's own objects.
import { boxOf, multiply, transformPath } from '../../base/geometry.ts';
import { type BlendMode, group, type Paint, type Pattern, type SceneNode } from '../../scene/nodes.ts';
import { marksIn, wholeSide } from '../../scene/walk.ts';
import { extentOf, stretchOf } from '../vector.ts';
import { ContentStream } from './content.ts';
import { GREY, type PdfResources, setSoftMask } from './resources.ts';

type DrawNodes = (content: ContentStream, nodes: readonly SceneNode[]) => void;

export function setBlend(content: ContentStream, resources: PdfResources, mode: BlendMode): void {
  const BM = mode.replace(/(?:^|-)(.)/g, (_, letter: string) => letter.toUpperCase());
  const state = resources.shared('ExtGState', BM, () => ({ dictionary: { BM }, transparent: true }));
  content.add(`${content.use(state)} gs`);
}

export function setMask(
  content: ContentStream,
  resources: PdfResources,
  nodes: readonly SceneNode[],
  draw: DrawNodes,
): void {
  const form = resources.formOf(nodes, 'mask', {
    bounds: extentOf(nodes) ?? boxOf({ width: 0, height: 0 }),
    scale: content.scale,
    group: { S: 'Transparency', I: true, CS: GREY.name },
    draw: (inside) => resources.drawingIn(GREY, () => draw(inside, nodes)),
  });
  setSoftMask(content, resources, form);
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
    // Poppler repeats a picture of a cell that is exactly one step large, which leaves seams once it is turned.
    const spare = Matrix[1] || Matrix[2] ? 1.001 : 1;
    const layout = { BBox: [0, 0, width * spare, height * spare], XStep: width, YStep: height, Matrix };
    return {
      dictionary: { PatternType: 1, PaintType: 1, TilingType: 2, ...layout, Resources: cell.resources() },
      stream: cell.bytes(),
      transparent: form.transparent,
    };
  });
}

/** The opaque colour that fills a pattern's tile, if its first shape does. */
export function groundOf({ tile }: Pattern): Paint | undefined {
  const [mark] = marksIn(wholeSide(group(tile.nodes)), () => true);
  if (mark?.node.kind !== 'shape' || mark.opacity < 1 || mark.clips.length > 0) return undefined;
  const { path, fill } = mark.node;
  if (fill?.kind !== 'colour' || fill.alpha < 1 || !/^ML{3,4}Z?$/.test(path.steps)) return undefined;
  const { points } = transformPath(mark.toSide, path);
  const slack = 1e-3 * Math.min(tile.width, tile.height);
  // Each corner of the shape must lie at or beyond a different corner of the tile.
  const sides = points.map((value, index) =>
    value < slack ? 0 : value > (index % 2 ? tile.height : tile.width) - slack ? 1 : NaN,
  );
  const corners = new Set([0, 2, 4, 6].map((index) => 2 * (sides[index] ?? NaN) + (sides[index + 1] ?? NaN)));
  return [0, 1, 2, 3].every((corner) => corners.has(corner)) ? fill : undefined;
}
