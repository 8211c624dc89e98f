import { BLACK, rgb, WHITE } from '../../src/engine/base/colour.ts';
import {
  ellipse,
  IDENTITY,
  joinPaths,
  multiply,
  type Path,
  polyline,
  rectangle,
  rotation,
  scaling,
  translation,
} from '../../src/engine/base/geometry.ts';
import { writePdf } from '../../src/engine/output/pdf/write-pdf.ts';
import {
  type GradientStop,
  group,
  type PagedDocument,
  type Paint,
  type SceneNode,
  type Shape,
  solidStroke,
  type Text,
} from '../../src/engine/scene/nodes.ts';
import { FontLibrary } from '../../src/engine/text/fonts/library.ts';
import { PLAIN_STYLE } from '../../src/engine/text/model.ts';
import { Typesetter } from '../../src/engine/text/typesetter.ts';
import { nodeHost } from '../../src/hosts/node/index.ts';

/** Two inches square, so that it is a whole number of pixels. */
export const VIEW = { x: 0, y: 0, width: 50.8, height: 50.8 };

export const RED = rgb(200, 30, 40);
export const BLUE = rgb(20, 60, 190);
const GOLD = rgb(240, 190, 40);

const shipped = await FontLibrary.open(nodeHost, []);

/** One line, whose box has its top left corner at `x`, `y`. */
export function line(text: string, x: number, y: number, size: number, language = 'en', fonts = shipped): Text {
  const style = { ...PLAIN_STYLE, families: fonts === shipped ? [] : fonts.families().slice(0, 1) };
  const frame = { size, align: 'left', lineHeight: 1.2, paragraphGap: 0, hyphenate: false } as const;
  const { lines } = new Typesetter(fonts, { language }).layout([{ text, style, tag: 0 }], frame);
  const runs = lines.flatMap(({ items }) => items.flatMap((item) => (item.kind === 'run' ? [item.run] : [])));
  return {
    kind: 'text',
    runs: runs.map((run) => ({ ...run, x: run.x + x, y: run.y + y })),
    fill: BLACK,
  };
}

export const filled = (path: Path, fill: Paint): Shape => ({ kind: 'shape', path, fill });

export const square = (x: number, y: number, side: number): Path => rectangle({ x, y, width: side, height: side });

/** Large enough to be stored as a form. */
export function star(x: number, y: number, radius: number, points = 20): Path {
  const corners = Array.from({ length: 2 * points }, (_, index) => {
    const [angle, reach] = [(index * Math.PI) / points, index % 2 ? 0.6 * radius : radius];
    return [x + reach * Math.sin(angle), y - reach * Math.cos(angle)];
  });
  return polyline(corners.flat(), true);
}

export async function pdfOf(pages: Iterable<readonly SceneNode[]>, rest?: Partial<PagedDocument>): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  const sized = Array.from(pages, (nodes) => ({ width: VIEW.width, height: VIEW.height, nodes }));
  await writePdf(nodeHost, { title: 'Test', language: 'en', pages: sized, ...rest }, (chunk) => chunks.push(chunk));
  return Buffer.concat(chunks);
}

const stop = (offset: number, colour: GradientStop['colour']): GradientStop => ({ offset, colour });
const SUNSET = [stop(0, RED), stop(0.4, GOLD), stop(1, BLUE)];
const FADING = [stop(0, BLUE), stop(1, { ...BLUE, alpha: 0 })];

const linear = (stops: GradientStop[]): Paint => ({
  kind: 'linear',
  stops,
  transform: IDENTITY,
  from: [8, 8],
  to: [42, 30],
});

const radial = (stops: GradientStop[]): Paint => ({
  kind: 'radial',
  stops,
  transform: [40, 0, 0, 28, 5, 10],
  centre: [0.5, 0.5],
  focus: [0.3, 0.4],
  radius: 0.5,
});

const ZIGZAG = polyline([8, 40, 16, 14, 25, 40, 33, 14, 43, 40]);
const RING = joinPaths([ellipse(25, 25, 20), ellipse(25, 25, 10)]);
const BAR = filled(rectangle({ x: 0, y: 20, width: 51, height: 10 }), GOLD);
const TURNED = multiply(translation(14, -2), multiply(rotation(25), scaling(0.8)));
const stroked = (path: Path, paint: Paint, more = {}): Shape => ({
  kind: 'shape',
  path,
  stroke: { ...solidStroke(4, paint), ...more },
});
// pdf.js cuts off the tips of mitres that are painted with a gradient.
const BLUNT = { join: 'round' };
const title = line('Wave', 3, 12, 19);
const badge = group([filled(square(0, 0, 22), GOLD), line('Ab', 1, 1, 15)], { repeated: true });

/** A small scene for each thing that a scene can hold. */
export const FEATURES: Record<string, SceneNode[]> = {
  'flat fills': [filled(square(5, 5, 25), RED), filled(ellipse(30, 30, 15, 10), BLUE)],
  'the even-odd rule': [{ ...filled(RING, RED), evenOdd: true }],
  'the non-zero rule': [filled(RING, RED)],
  'mitres and square caps': [stroked(ZIGZAG, BLUE, { cap: 'square' })],
  'round joins and caps': [stroked(ZIGZAG, BLUE, { cap: 'round', join: 'round' })],
  'dashes with a negative offset': [stroked(ZIGZAG, RED, { dash: [6, 3, 2], dashOffset: -4 }), stroked(RING, BLUE)],
  'a stroke of no width': [BAR, stroked(RING, BLACK, { width: 0 })],
  'a translucent stroke over its fill': [BAR, { ...stroked(square(10, 10, 30), { ...BLUE, alpha: 0.5 }), fill: RED }],
  'a linear gradient': [filled(square(3, 3, 45), linear(SUNSET))],
  'a radial gradient': [filled(square(3, 3, 45), radial(SUNSET))],
  'hard stops': [filled(square(3, 3, 45), linear([stop(0.2, RED), stop(0.5, RED), stop(0.5, BLUE), stop(0.8, GOLD)]))],
  'a gradient of no length': [
    filled(RING, { kind: 'linear', stops: SUNSET, transform: IDENTITY, from: [1, 1], to: [1, 1] }),
  ],
  'a gradient stroke': [group([stroked(ZIGZAG, linear(SUNSET), BLUNT)], { transform: TURNED })],
  'a gradient stroke in a form': [
    group([stroked(ZIGZAG, linear(SUNSET), BLUNT)], { transform: TURNED, repeated: true }),
  ],
  'a gradient on a large path': [group([filled(star(25, 25, 22), radial(SUNSET))], { transform: TURNED })],
  'a fading fill': [BAR, group([filled(square(3, 3, 45), radial(FADING))], { transform: TURNED })],
  'a fading stroke': [BAR, stroked(ZIGZAG, linear(FADING), BLUNT)],
  'a fading fill in a translucent group': [BAR, group([filled(square(3, 3, 45), linear(FADING))], { opacity: 0.6 })],
  'a clip': [group([filled(square(0, 0, 35), RED), BAR], { clip: { path: RING, evenOdd: true }, transform: TURNED })],
  'a faded group in a clipped one far larger than the page': [
    group([filled(square(-400, -400, 420), RED), group([BAR, filled(RING, BLUE)], { opacity: 0.5 })], {
      clip: { path: square(4, 4, 40) },
    }),
  ],
  'an empty clip': [BAR, group([filled(RING, RED)], { clip: { path: polyline([]) } })],
  'a group faded as one picture': [
    BAR,
    group([filled(square(5, 5, 28), RED), filled(square(18, 18, 28), BLUE)], { opacity: 0.5 }),
  ],
  'nested opacity': [BAR, group([group([filled(star(25, 25, 22), BLUE)], { opacity: 0.7 })], { opacity: 0.7 })],
  'a flattened group': [BAR, group([filled(RING, RED)], { transform: scaling(1, 0) })],
  'one large path in two colours': [RED, BLUE].map((colour, index) =>
    group([filled(star(256, 256, 250), colour)], { transform: [0.05, 0, 0, 0.05, 22 * index, 22 * index] }),
  ),
  'a sharp mitre in a form': [
    group([stroked(polyline([20, 45, 25, 22, 30, 45]), RED, { miterLimit: 10 })], { repeated: true }),
  ],
  'a repeated group': [
    group([badge], { transform: translation(2, 2) }),
    group([badge], { transform: [-1, 0, 0, -1, 48, 48] }),
  ],
  text: [title, { ...line('AVATAR office', 3, 35, 7), fill: RED }],
  'translucent text': [BAR, { ...title, fill: { ...BLUE, alpha: 0.5 } }],
  'outlined text': [{ ...title, fill: WHITE, outline: { ...solidStroke(2, RED), join: 'round' } }],
  'text with a gradient outline': [{ ...title, fill: WHITE, outline: solidStroke(2, linear(SUNSET)) }],
  'gradient text': [group([{ ...title, fill: linear(SUNSET) }], { transform: TURNED })],
  'fading text': [BAR, { ...title, fill: linear(FADING) }],
  'marks above and below letters': [line('بِسْمِ', 3, 1, 14, 'ar'), line('किताबें', 3, 28, 14, 'hi')],
};
