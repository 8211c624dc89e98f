// Inks multiply and darken as light does. Any other blend would come out another colour on the press, so it is worked out
// in RGB beforehand. Only the blended art becomes pixels, and what lies under and over it stays as it is.
import { type Box, boxOf, intersection, invert, MM_PER_INCH, type Size, transformBox } from '../../base/geometry.ts';
import type { Host, Pixels } from '../../base/host.ts';
import { ignoreProblems } from '../../base/problems.ts';
import { isLayer, patternsOn } from '../../scene/effects.ts';
import { type Group, group, mapPaints, type SceneNode, withTileNodes } from '../../scene/nodes.ts';
import { PRINT_DPI } from '../../scene/pictures/placed.ts';
import { lendingCore, PictureSource } from '../../scene/pictures/source.ts';
import { boundsOf, factOfGroups, isBlended } from '../../scene/walk.ts';
import { rasterise } from '../rasterise.ts';
import { isFlat, stretchOf } from '../vector.ts';

type Nodes = readonly SceneNode[];

const NOWHERE = { file: '' };

const isOfLight = (node: Group) => isBlended(node) && node.blend !== 'multiply' && node.blend !== 'darken';

const needsLight = (node: SceneNode): boolean =>
  node.kind === 'group'
    ? isOfLight(node) || holdsLight(node)
    : patternsOn(node).some(({ tile }) => tile.nodes.some(needsLight));

const holdsLight: (group: Group) => boolean = factOfGroups((children) => children.some(needsLight));

/** `page` is what prints, `below` what the nodes blend with, and `scale` the millimetres to a unit. */
export function withBlendsOfInk(host: Host, nodes: Nodes, page: Box, below: Nodes = [], scale = 1): Nodes {
  if (!nodes.some(needsLight)) return nodes;
  return nodes.flatMap((node, index): SceneNode | [] => {
    if (node.kind === 'picture' || !needsLight(node)) return node;
    if (node.kind !== 'group')
      return mapPaints(node, (paint) => {
        if (paint.kind !== 'pattern') return paint;
        const { tile, transform } = paint;
        return withTileNodes(paint, withBlendsOfInk(host, tile.nodes, boxOf(tile), [], scale * stretchOf(transform)));
      });
    const under = [...below, ...nodes.slice(0, index)];
    const { transform } = node;
    if (transform && isFlat(transform)) return [];
    if (isOfLight(node)) {
      const bounds = boundsOf(node);
      const box = bounds && intersection(bounds, page);
      if (!box) return [];
      const source = new BlendedArt(host, node, under, box, scale);
      return { kind: 'picture', source, box, shown: box, place: () => NOWHERE };
    }
    const inwards = transform && invert(transform);
    const children = withBlendsOfInk(
      host,
      node.children,
      inwards ? transformBox(inwards, page) : page,
      isLayer(node) ? [] : [group(under, { transform: inwards })],
      transform ? scale * stretchOf(transform) : scale,
    );
    return { ...node, children };
  });
}

/** The picture that, laid over `under` in the usual way, looks as the blended art does. */
class BlendedArt extends PictureSource {
  constructor(
    host: Host,
    private readonly art: Group,
    private readonly under: Nodes,
    private readonly view: Box,
    scale: number,
  ) {
    const pixels = (length: number) => Math.max(1, Math.ceil((length * scale * PRINT_DPI) / MM_PER_INCH));
    const size = { width: pixels(view.width), height: pixels(view.height) };
    const header = { ...size, hasAlpha: true, format: 'raw', space: 'srgb' };
    super('a blend', NOWHERE, { host, report: ignoreProblems }, header);
  }

  async decode(size: Size): Promise<Pixels> {
    const { art, under, view } = this;
    const paint = (nodes: Nodes) => rasterise(this.context.host, nodes, view, size);
    const [own, before, after] = await lendingCore(() =>
      Promise.all([paint([{ ...art, blend: 'normal' }]), paint(under), paint([...under, art])]),
    );
    const data = new Uint8ClampedArray(own.data);
    for (let at = 0; at < data.length; at++) {
      const alpha = (own.data[at | 3] ?? 0) / 255;
      if (at % 4 < 3 && alpha > 0) data[at] = (lightAt(after, at) - (1 - alpha) * lightAt(before, at)) / alpha;
    }
    return { width: size.width, height: size.height, channels: 4, data: new Uint8Array(data.buffer) };
  }

  async digest(): Promise<string> {
    return '';
  }
}

/** A channel, multiplied by its pixel's alpha. */
const lightAt = ({ data, isPremultiplied }: Pixels, at: number) =>
  (data[at] ?? 0) * (isPremultiplied ? 1 : (data[at | 3] ?? 0) / 255);
