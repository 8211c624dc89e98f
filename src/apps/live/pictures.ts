// Names each drawing by its look, and turns it into a picture for the browser.

import { strToU8 } from 'fflate';
import { randomId } from '../../engine/base/bytes.ts';
import { remember } from '../../engine/base/collections.ts';
import { WHITE } from '../../engine/base/colour.ts';
import { type Box, grow, type Path } from '../../engine/base/geometry.ts';
import type { Host, PictureCache } from '../../engine/base/host.ts';
import { rasterise } from '../../engine/output/rasterise.ts';
import { toSvg } from '../../engine/output/svg.ts';
import { innerScenesOf, patternsOn } from '../../engine/scene/effects.ts';
import type { SceneNode } from '../../engine/scene/nodes.ts';
import { picturesIn } from '../../engine/scene/pictures/placed.ts';

const CACHE_BYTES = 32 * 2 ** 20;

export interface FramedScene {
  readonly nodes: readonly SceneNode[];
  /** A card's trim, or a page. */
  readonly box: Box;
}

export interface Drawing extends FramedScene {
  /** It lacks something that is in a broken file, or is an earlier drawing for that reason. */
  readonly isBroken: boolean;
}

export const digest = (host: Host, ...parts: (string | Uint8Array)[]): string => host.hash(parts, 'sha1').slice(0, 20);

/** A browser may keep a picture from another version of Scrollwork, which drew it differently. */
const THIS_RUN = randomId();

// Icons, outlines and fonts stand on card after card, so each is hashed once.
const digests = new WeakMap<object, string>();

const pathDigest = (host: Host, path: Path) =>
  remember(digests, path, () => digest(host, path.steps, new Uint8Array(Float64Array.from(path.points).buffer)));

const nodesDigest = (host: Host, nodes: readonly SceneNode[]): string =>
  remember(digests, nodes, () => digest(host, nodes.map((node) => describeNode(host, node)).join('\n')));

export function describeNode(host: Host, node: SceneNode): string {
  const inner = innerScenesOf(node).map(([nodes]) => nodesDigest(host, nodes));
  return `${describeOwn(host, node)}${inner}${patternsOn(node).map(({ tile }) => [tile.width, tile.height])}`;
}

/** A tile is written as a number that is new with each drawing. */
const paintsText = (paints: unknown) => JSON.stringify(paints).replace(/"tile":\d+/g, '');

function describeOwn(host: Host, node: SceneNode): string {
  switch (node.kind) {
    case 'group': {
      const { children, transform, opacity, clip } = node;
      return `${nodesDigest(host, children)} ${transform} ${opacity} ${clip && pathDigest(host, clip.path)} ${clip?.evenOdd} ${node.blend}`;
    }
    case 'shape':
      return pathDigest(host, node.path) + paintsText([node.evenOdd, node.fill, node.stroke]);
    case 'picture':
      return JSON.stringify([node.box, node.shown]);
    case 'text': {
      const runs = node.runs.map(({ font, size, x, y, words, bends = '' }) => {
        const letters = words
          .flat()
          .map(({ id, advance, dx, dy }) => `${pathDigest(host, font.outline(id))}${advance},${dx},${dy}`);
        return `${size},${x},${y} ${letters}${bends}`;
      });
      return runs + paintsText([node.fill, node.outline]);
    }
  }
}

export const pictureDigests = (nodes: readonly SceneNode[]) =>
  Promise.all(Array.from(picturesIn(nodes), ([{ source }]) => source.digest()));

/**
 * Names a drawing by what it shows, so that a picture is made and sent only if it is new. Unlike the fingerprint that is
 * signed off, it follows the scene's groups, which lets it skip those that it has seen, and need not last.
 */
export async function lookDigest(host: Host, { nodes, box }: FramedScene): Promise<string> {
  const pictures = await pictureDigests(nodes);
  return digest(host, [THIS_RUN, box.width, box.height, nodesDigest(host, nodes), ...pictures].join());
}

/** Keeps pictures in memory, since a preview writes no file. When it is full, it drops the least recently used. */
export class ByteCache implements PictureCache {
  private readonly entries = new Map<string, Uint8Array>();
  private bytes = 0;

  constructor(private readonly capacity: number) {}

  async get(key: string): Promise<Uint8Array | undefined> {
    const content = this.entries.get(key);
    if (content) await this.set(key, content);
    return content;
  }

  async set(key: string, content: Uint8Array): Promise<void> {
    this.forget(key);
    this.entries.set(key, content);
    this.bytes += key.length + content.length;
    for (const oldest of this.entries.keys()) {
      if (this.bytes <= this.capacity) break;
      this.forget(oldest);
    }
  }

  private forget(key: string): void {
    const content = this.entries.get(key);
    if (content) this.bytes -= key.length + content.length;
    this.entries.delete(key);
  }
}

const painted = new ByteCache(CACHE_BYTES);

async function paintOnce(key: string, paint: () => Promise<Uint8Array>): Promise<Uint8Array> {
  const picture = (await painted.get(key)) ?? (await paint());
  await painted.set(key, picture);
  return picture;
}

/** The gallery uses thumbnails, since a browser scrolls through pixels far more smoothly than through outlines. */
export const thumbnailOf = (host: Host, look: string, { nodes, box }: FramedScene, longSide: number) =>
  paintOnce(`${look} ${longSide}`, async () => {
    const scaled = (side: number) => Math.max(1, Math.round((longSide * side) / Math.max(box.width, box.height)));
    const size = { width: scaled(box.width), height: scaled(box.height) };
    return host.pictures.toJpeg(await rasterise(host, nodes, box, size, WHITE));
  });

export const svgOf = (host: Host, look: string, { nodes, box }: FramedScene, bleed: number) =>
  paintOnce(`${look} svg ${bleed}`, async () =>
    strToU8(await toSvg(host, nodes, grow(box, bleed), { background: WHITE })),
  );
