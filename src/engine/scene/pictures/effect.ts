// What a filter makes of some nodes, as a picture that is painted only when an output needs it.
import { dataUriOf } from '../../base/bytes.ts';
import { RecentMap, remember } from '../../base/collections.ts';
import type { Box, Path, Size } from '../../base/geometry.ts';
import type { Host, Pixels } from '../../base/host.ts';
import { LIMITS } from '../../base/limits.ts';
import type { Place } from '../../base/problems.ts';
import type { GlyphRun } from '../../text/model.ts';
import { placedGlyphs } from '../glyphs.ts';
import type { Picture, SceneNode } from '../nodes.ts';
import type { PictureLibrary, SceneTools } from './library.ts';
import { type EffectFacts, lendingCore, PictureSource } from './source.ts';

/** Nodes, and the part of them that is seen. */
export interface Cutting {
  readonly nodes: readonly SceneNode[];
  readonly view: Box;
}

export interface Effect extends Cutting, EffectFacts {
  /** What the `<filter>` holds. A cutting stands where the data URI of its picture belongs. */
  readonly markup: readonly (string | Cutting)[];
  /** Whether it is made only of what resvg is known to paint, so that a check need not try it. */
  readonly isRoutine: boolean;
}

/** 300 dpi for half a metre. */
const LONGEST_SIDE = 6000;
/** At this many pixels to a blur's deviation, neighbours differ by a twentieth at most. */
const PIXELS_A_DEVIATION = 8;
const TRIAL = { width: 64, height: 64 };

const boxAttributes = ({ x, y, width, height }: Box) => `x="${x}" y="${y}" width="${width}" height="${height}"`;

class EffectPicture extends PictureSource {
  private knownDigest: Promise<string> | undefined;

  constructor(
    override readonly effect: Effect,
    place: Place,
    private readonly library: PictureLibrary,
  ) {
    const { width, height } = effect.view;
    const scale = Math.min(LONGEST_SIDE / Math.max(width, height), PIXELS_A_DEVIATION / effect.softness);
    const size = { width: Math.ceil(width * scale) || 1, height: Math.ceil(height * scale) || 1 };
    super("this filter's picture", place, library, { ...size, hasAlpha: true, format: 'svg', space: 'srgb' });
  }

  private get tools(): SceneTools {
    if (!this.library.sceneTools) throw new TypeError('Only the pictures of a project can have effects');
    return this.library.sceneTools;
  }

  async decode(size: Size): Promise<Pixels | undefined> {
    const { host } = this.context;
    const { markup, view } = this.effect;
    let primitives = '';
    for (const part of markup) {
      if (typeof part === 'string') primitives += part;
      else {
        const pixels = (side: keyof Size) =>
          Math.min(LONGEST_SIDE, Math.ceil((size[side] * part.view[side]) / view[side]));
        const image = await this.paint(part, { width: pixels('width'), height: pixels('height') });
        if (!image) return undefined;
        primitives += dataUriOf(host, await host.pictures.toPng(image, { compression: 1 }));
      }
    }
    const filter = `<filter id="effect" filterUnits="userSpaceOnUse" ${boxAttributes(view)}>${primitives}</filter>`;
    // resvg passes over a group that has nothing in it.
    const ground = `<rect ${boxAttributes(view)} fill-opacity="0"/>`;
    return this.paint(this.effect, size, (body) => `${filter}<g filter="url(#effect)">${ground}${body}</g>`);
  }

  private async paint({ nodes, view }: Cutting, size: Size, wrap = (body: string) => body) {
    const { host, report } = this.context;
    const svg = await lendingCore(() => this.tools.svgOf(nodes, view, size));
    const start = svg.indexOf('>') + 1;
    const body = wrap(svg.slice(start, svg.lastIndexOf('<')));
    const data = await host.pictures.paintEffect(`${svg.slice(0, start)}${body}</svg>`);
    if (typeof data !== 'string') return { ...size, channels: 4, data: withPlainAlpha(data) } as const;
    const hint = 'simplify it, or export what it is on as a PNG';
    if (data === 'failed') report('unsupported-svg', this.place, 'this filter cannot be drawn', hint);
    else report('over-limit', this.place, `this filter takes more than ${LIMITS.artSeconds} seconds to draw`, hint);
    return undefined;
  }

  override async verify(): Promise<void> {
    if (!this.effect.isRoutine) await super.verify(TRIAL);
  }

  digest(): Promise<string> {
    const { markup } = this.effect;
    const describe = async (part: string | Cutting) =>
      typeof part === 'string' ? part : `${boxKey(part.view)} ${await this.tools.keyOf(part.nodes)}`;
    this.knownDigest ??= Promise.all([this.effect, ...markup].map(describe)).then((parts) =>
      this.context.host.hash(parts),
    );
    return this.knownDigest;
  }
}

/** Rounds off the noise of floating point, since a digest is part of a sign-off. */
export const steady = (number: number): number => Math.round(number * 1e5 + 0.0123) / 1e5;

const boxKey = ({ x, y, width, height }: Box) => [x, y, width, height].map(steady).join();

function withPlainAlpha(premultiplied: Uint8Array): Uint8Array {
  const data = new Uint8ClampedArray(premultiplied);
  for (let at = 0; at < data.length; at += 4) {
    const alpha = data[at + 3] ?? 0;
    if (alpha === 0 || alpha === 255) continue;
    for (let channel = at; channel < at + 3; channel++) data[channel] = ((data[channel] ?? 0) * 255) / alpha;
  }
  return new Uint8Array(data.buffer);
}

const names = new WeakMap<object, string>();
let sourceCount = 0;

/** Says all that an effect's picture depends on, at once. Unlike a digest, it holds only while the program runs. */
function likenessOf(effect: Effect, host: Host): string {
  const text = JSON.stringify(effect, (key, value: unknown) => {
    if (key === 'origin' || key === 'frame') return undefined;
    if (key === 'runs') return (value as GlyphRun[]).flatMap(placedGlyphs);
    if (key === 'path') return remember(names, value as Path, () => host.hash([JSON.stringify(value)], 'sha1'));
    return value instanceof PictureSource ? remember(names, value, () => `${sourceCount++}`) : value;
  });
  return host.hash([text], 'sha1');
}

const made = new WeakMap<PictureLibrary, RecentMap<string, PictureSource>>();

/** Cards that have the same effect share its source, so that it is painted and stored once. */
export function pictureOfEffect(effect: Effect, place: () => Place, library: PictureLibrary): Picture {
  const known = remember(made, library, () => new RecentMap(2000));
  const source = remember(known, likenessOf(effect, library.host), () => {
    const picture = new EffectPicture(effect, place(), library);
    if (!effect.isRoutine) library.adopt(picture);
    return picture;
  });
  return { kind: 'picture', source, box: effect.view, shown: effect.view, place };
}
