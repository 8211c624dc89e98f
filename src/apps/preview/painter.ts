import { WHITE } from '../../engine/base/colour.ts';
import { grow } from '../../engine/base/geometry.ts';
import { rasterise } from '../../engine/output/rasterise.ts';
import { toSvg } from '../../engine/output/svg.ts';
import { nodeHost } from '../../hosts/node/index.ts';
import { ByteCache } from './byte-cache.ts';
import type { Drawing } from './look.ts';

const CACHE_BYTES = 32 * 2 ** 20;

/** Turns drawings into pictures for a browser, each look once. */
export class Painter {
  private readonly painted = new ByteCache(CACHE_BYTES);

  /** For the gallery, since a browser scrolls through pixels far more smoothly than through outlines. */
  thumbnail(look: string, { nodes, box }: Drawing, longSide: number): Promise<Uint8Array> {
    return this.once(`${look} ${longSide}`, async () => {
      const scaled = (side: number) => Math.max(1, Math.round((longSide * side) / Math.max(box.width, box.height)));
      const size = { width: scaled(box.width), height: scaled(box.height) };
      return nodeHost.pictures.toJpeg(await rasterise(nodeHost, nodes, box, size, WHITE));
    });
  }

  outlines(look: string, { nodes, box }: Drawing, bleed: number): Promise<Uint8Array> {
    return this.once(`${look} svg ${bleed}`, async () =>
      Buffer.from(await toSvg(nodeHost, nodes, grow(box, bleed), { background: WHITE })),
    );
  }

  private async once(key: string, paint: () => Promise<Uint8Array>): Promise<Uint8Array> {
    const picture = (await this.painted.get(key)) ?? (await paint());
    await this.painted.set(key, picture);
    return picture;
  }
}
