// Words and icons in plain colours are often all that tells one card from the next. They are painted here, straight onto
// the shared start, which takes a third of the time of going through SVG and resvg.
import { remember } from '../base/collections.ts';
import type { Colour } from '../base/colour.ts';
import { type Box, contains, grow, type Matrix, type Path, type Size } from '../base/geometry.ts';
import type { Pixels } from '../base/host.ts';
import { isLayer } from '../scene/effects.ts';
import { placedGlyphs } from '../scene/glyphs.ts';
import { type SceneNode, strokeOn } from '../scene/nodes.ts';
import { boundsOfAll } from '../scene/walk.ts';
import { Scanner } from './scan.ts';
import { detailOf, GLYPH_DECIMALS, iconScale } from './svg.ts';
import { decimalsAt, decimalsOfTurn, isFlat, powerOfTen, stretchOf } from './vector.ts';

/** The scanner counts in 32 bits. */
const MOST_PIXELS_A_SIDE = 8000;

const isFlatFill = (node: SceneNode): boolean =>
  node.kind === 'group'
    ? !isLayer(node) && !(node.transform && isFlat(node.transform)) && node.children.every(isFlatFill)
    : node.kind !== 'picture' && node.fill?.kind === 'colour' && !strokeOn(node);

/** Numbers are rounded as they are on their way through SVG to resvg, so that both give the same picture. */
export class FlatFills {
  private readonly scanner: Scanner;
  private readonly outlines = new WeakMap<Path, Float32Array>();
  private points = new Float32Array(0);

  constructor(
    private readonly view: Box,
    private readonly size: Size,
  ) {
    this.scanner = new Scanner(size.width, size.height);
  }

  canPaint(nodes: readonly SceneNode[]): boolean {
    const { view, size } = this;
    if (Math.max(size.width, size.height) > MOST_PIXELS_A_SIDE || !nodes.every(isFlatFill)) return false;
    const bounds = boundsOfAll(nodes);
    return !bounds || contains(grow(view, -view.width / size.width), bounds);
  }

  /** The picture must have three channels. */
  paintOn(pixels: Pixels, nodes: readonly SceneNode[]): void {
    const { view, size } = this;
    const [across, down] = [
      Math.fround(size.width / written(view.width, 4)),
      Math.fround(size.height / written(view.height, 4)),
    ];
    const [x, y] = [Math.fround(-written(view.x, 4) * across), Math.fround(-written(view.y, 4) * down)];
    this.nodes(pixels, nodes, [across, 0, 0, down, x, y], detailOf(view, size));
  }

  private nodes(pixels: Pixels, nodes: readonly SceneNode[], toPixels: Matrix, scale: number): void {
    const decimals = decimalsAt(scale);
    for (const node of nodes) {
      if (node.kind === 'group') {
        const { transform, children, role } = node;
        const inner = transform ? scale * stretchOf(transform) : scale;
        const toInner = transform ? within(toPixels, transform, decimals) : toPixels;
        this.nodes(pixels, children, toInner, role === 'symbol' ? iconScale(inner) : inner);
      } else if (node.kind === 'shape' && node.fill?.kind === 'colour') {
        this.fill(pixels, node.path.steps, pointsOf(node.path, decimals), toPixels, node.fill, node.evenOdd);
      } else if (node.kind === 'text' && node.fill.kind === 'colour') {
        for (const { path, transform } of node.runs.flatMap(placedGlyphs)) {
          const outline = remember(this.outlines, path, () => pointsOf(path, GLYPH_DECIMALS));
          this.fill(pixels, path.steps, outline, within(toPixels, transform, decimals), node.fill);
        }
      }
    }
  }

  private fill(pixels: Pixels, steps: string, own: Float32Array, toPixels: Matrix, colour: Colour, evenOdd?: boolean) {
    if (this.points.length < own.length) this.points = new Float32Array(own.length);
    const { points } = this;
    const { 0: a, 1: b, 2: c, 3: d, 4: e, 5: f } = toPixels;
    for (let at = 0; at < own.length; at += 2) {
      const x = own[at] ?? 0;
      const y = own[at + 1] ?? 0;
      points[at] = Math.fround(Math.fround(x * a) + Math.fround(y * c)) + e;
      points[at + 1] = Math.fround(Math.fround(x * b) + Math.fround(y * d)) + f;
    }
    this.scanner.fill(pixels, steps, points, colour, evenOdd);
  }
}

const pointsOf = ({ points }: Path, decimals: number) => {
  const power = powerOfTen(decimals);
  return new Float32Array(points.map((value) => Math.round(value * power) / power));
};

function written(value: number, decimals: number): number {
  const power = powerOfTen(decimals);
  return Math.fround((Math.sign(value) * Math.round(Math.abs(value) * power)) / power);
}

function within({ 0: a, 1: b, 2: c, 3: d, 4: e, 5: f }: Matrix, transform: Matrix, decimals: number): Matrix {
  const fine = decimalsOfTurn(transform);
  const g = written(transform[0], fine);
  const h = written(transform[1], fine);
  const i = written(transform[2], fine);
  const j = written(transform[3], fine);
  const x = written(transform[4], decimals);
  const y = written(transform[5], decimals);
  return [
    Math.fround(a * g + c * h),
    Math.fround(b * g + d * h),
    Math.fround(a * i + c * j),
    Math.fround(b * i + d * j),
    Math.fround(Math.fround(a * x + c * y) + e),
    Math.fround(Math.fround(b * x + d * y) + f),
  ];
}
