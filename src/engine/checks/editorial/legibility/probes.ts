// Paints a small picture of what surrounds some texts, and reads from it how their letters print.
import { RecentMap, remember } from '../../../base/collections.ts';
import { BLACK, type Colour, mix, rgb, WHITE } from '../../../base/colour.ts';
import { type Box, clamp, invert, joinPaths, type Mm, rectangle, transformPath } from '../../../base/geometry.ts';
import type { Pixels } from '../../../base/host.ts';
import { filled, group, opaque, type Paint, type SceneNode } from '../../../scene/nodes.ts';
import { FilteredPicture, type PictureSource } from '../../../scene/pictures/source.ts';
import type { Point } from '../../../scene/polygon.ts';
import { type Mark, regrouped } from '../../../scene/walk.ts';
import { type Lettering, pointsOf } from './letters.ts';

/** How one point of a letter prints. */
export interface Sight {
  readonly ink: Colour;
  /** The colour that would be there without the letter. */
  readonly ground: Colour;
  /** How much of the letter shows through what is drawn over it, from 0 to 1. */
  readonly shown: number;
}

/** The colour that a translucent one gives on a ground. */
export const laidOn = (ground: Colour, colour: Colour, opacity = 1): Colour =>
  mix(opaque(ground), opaque(colour), colour.alpha * opacity);

/** A frame or a ground lies under the text of many cards, and decoding it is most of the work. */
class KeptPicture extends FilteredPicture {
  private readonly prepared = new RecentMap<string, Promise<Uint8Array | undefined>>(4);

  override prepare(...[size, recipe, encode]: Parameters<PictureSource['prepare']>) {
    const key = `${size.width} ${size.height} ${recipe}`;
    return remember(this.prepared, key, () => this.original.prepare(size, recipe, encode));
  }
}

const keptPictures = new RecentMap<PictureSource, PictureSource>(16);

const kept = (source: PictureSource) =>
  remember(keptPictures, source, () => new KeptPicture(source, '', async (pixels) => pixels));

/** A scene of the nodes that are given for some marks, each in the groups that its mark is in. */
export const sceneOf = (marks: readonly Mark[], nodes: ReadonlyMap<Mark, SceneNode>): SceneNode[] =>
  regrouped(
    marks.flatMap((mark) => {
      const node = nodes.get(mark);
      return node ? { ...mark, node: node.kind === 'picture' ? { ...node, source: kept(node.source) } : node } : [];
    }),
  );

const PIXEL: Mm = 0.2;
/** In square millimetres. A smaller view is painted twice as finely, unless a picture would have to be decoded for it. */
const SMALL_VIEW = 1000;
const MOST_PIXELS = 1e6;

/** The pixels of a cell, across and down. */
const [GROUND, INK, DARK, LIGHT] = [
  [0, 0],
  [1, 1],
  [1, 0],
  [0, 1],
] as const;

/**
 * Letters are too fine to be read from a small picture, so each point of one is painted as a cell of four pixels: one left
 * empty, one in the text's paint, one black and one white. All pass through whatever is done to the text or drawn over it.
 */
export class Grid {
  readonly view: Box;
  readonly size: { width: number; height: number };
  private readonly pixel: Mm;
  private readonly owners = new Map<number, Lettering>();

  constructor({ x, y, width, height }: Box, hasPictures: boolean) {
    const finest = hasPictures || width * height > SMALL_VIEW ? PIXEL : PIXEL / 2;
    this.pixel = Math.max(finest, Math.sqrt((width * height) / MOST_PIXELS), Math.max(width, height) / 4000);
    const pixels = (length: Mm) => 2 * Math.floor(length / this.pixel / 2) + 2;
    this.size = { width: pixels(width), height: pixels(height) };
    this.view = { x, y, width: this.size.width * this.pixel, height: this.size.height * this.pixel };
  }

  /** The index of a cell's first pixel. */
  private cellAt([x, y]: Point): number {
    const { view, size, pixel } = this;
    const even = (length: Mm, count: number) => clamp(2 * Math.floor(length / pixel / 2), 0, count - 2);
    return even(y - view.y, size.height) * size.width + even(x - view.x, size.width);
  }

  /** What stands in for a text. */
  probesFor(text: Lettering): SceneNode {
    const { view, size, pixel } = this;
    const cells = new Set(text.letters.flatMap(pointsOf).map((point) => this.cellAt(point)));
    for (const cell of cells) this.owners.set(cell, text);
    const dots = ([across, down]: Point, paint: Paint) => {
      const squares = Array.from(cells, (cell) => {
        const [column, row] = [(cell % size.width) + across, Math.floor(cell / size.width) + down];
        return rectangle({ x: view.x + column * pixel, y: view.y + row * pixel, width: pixel, height: pixel });
      });
      return filled(transformPath(invert(text.mark.toSide), joinPaths(squares)), paint);
    };
    return group([dots(INK, text.mark.node.fill), dots(DARK, BLACK), dots(LIGHT, WHITE)]);
  }

  /** `colour` is that of a text which has no probes. */
  sight({ data }: Pixels, point: Point, text: Lettering, colour: Colour | undefined): Sight | undefined {
    const cell = this.cellAt(point);
    const at = ([across, down]: Point) => {
      const start = 4 * (cell + down * this.size.width + across);
      return rgb(data[start] ?? 0, data[start + 1] ?? 0, data[start + 2] ?? 0);
    };
    const ground = at(GROUND);
    if (colour) return { ink: laidOn(ground, colour), ground, shown: 1 };
    if (this.owners.get(cell) !== text) return undefined;
    const [dark, light] = [at(DARK).rgb, at(LIGHT).rgb];
    const range = Math.max(...light.map((level, channel) => Math.abs(level - (dark[channel] ?? 0))));
    return { ink: at(INK), ground, shown: range / 255 / text.mark.opacity };
  }
}
