import sharp from 'sharp';
import { eachAtOnce } from '../base/at-once.ts';
import { rgb, WHITE } from '../base/colour.ts';
import { boxOf, grow, type Size } from '../base/geometry.ts';
import { joinPaths, rectangle } from '../base/path.ts';
import { type Component, outlineOf } from '../model/component.ts';
import { type SceneNode, solidStroke } from '../scene/nodes.ts';
import { type PixelSize, type Raster, rasterise } from './rasterise.ts';

const GROUND = rgb(228, 226, 222);
const EDGE = rgb(0, 0, 0, 0.3);
/** The area of a poker card 200 pixels wide. */
const THUMBNAIL_PIXELS = 200 * 280;
/** So many are queued that other cores stay busy while this one writes the PDF. */
const MOST_QUEUED = 12;
/** All the thumbnails together. */
const MOST_PIXELS = 16_000_000;
const BEST_ASPECT = 1.5;

/** Every face, trimmed, in a grid on one PNG. Each is asked for in its turn, and not kept. */
export async function contactSheet(faces: readonly (() => SceneNode)[], component: Component): Promise<Uint8Array> {
  const { size } = component;
  const cell = thumbnailSize(size, faces.length);
  const gap = Math.ceil(Math.min(cell.width, cell.height) / 20);
  const columns = bestColumns(faces.length, cell);
  const rows = Math.max(1, Math.ceil(faces.length / columns));
  const [width, height] = [columns * (cell.width + gap) + 3 * gap, rows * (cell.height + gap) + 3 * gap];
  const sheet = { width, height, pixels: Buffer.alloc(width * height * 3, Uint8Array.from(GROUND.rgb)) };
  const corners = roundedCorners(component);
  await eachAtOnce(faces.entries(), MOST_QUEUED, async ([index, face]) => {
    const thumbnail = await rasterise([face(), ...corners], boxOf(size), cell, WHITE);
    const left = 2 * gap + (index % columns) * (cell.width + gap);
    paste(thumbnail, sheet, left, 2 * gap + Math.floor(index / columns) * (cell.height + gap));
  });
  return sharp(sheet.pixels, { raw: { width, height, channels: 3 } })
    .png({ compressionLevel: 1 })
    .toBuffer();
}

function thumbnailSize(card: Size, count: number): PixelSize {
  let area = THUMBNAIL_PIXELS;
  while (area * count > MOST_PIXELS) area /= 2;
  const scale = Math.sqrt(area / (card.width * card.height));
  return { width: Math.max(1, Math.round(card.width * scale)), height: Math.max(1, Math.round(card.height * scale)) };
}

/** Painting the ground over the corners is much cheaper than clipping the card. The edge sets off a white one. */
function roundedCorners(component: Component): SceneNode[] {
  const { size } = component;
  const shorter = Math.min(size.width, size.height);
  const card = outlineOf(component);
  return [
    { kind: 'shape', path: card, stroke: solidStroke(shorter / 150, EDGE) },
    { kind: 'shape', path: joinPaths([rectangle(grow(boxOf(size), 1)), card]), evenOdd: true, fill: GROUND },
  ];
}

/** Weighs the picture's shape against the holes in its last row. */
function bestColumns(count: number, cell: PixelSize): number {
  const ugliness = (columns: number) => {
    const rows = Math.ceil(count / columns);
    const aspect = (columns * cell.width) / (rows * cell.height);
    return Math.abs(Math.log(aspect / BEST_ASPECT)) + (0.4 * (columns * rows - count)) / columns;
  };
  let best = 1;
  for (let columns = 2; columns <= count; columns++) if (ugliness(columns) < ugliness(best)) best = columns;
  return best;
}

/** From RGBA into RGB. */
function paste({ width, height, pixels }: Raster, target: Raster, left: number, top: number): void {
  for (let y = 0, from = 0; y < height; y++) {
    for (let x = 0, to = ((top + y) * target.width + left) * 3; x < width; x++, from++) {
      for (let channel = 0; channel < 3; channel++) target.pixels[to++] = pixels[from++] ?? 0;
    }
  }
}
