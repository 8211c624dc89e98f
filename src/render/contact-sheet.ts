import sharp from 'sharp';
import { rgb, WHITE } from '../core/colour.ts';
import { boxOf, grow, type Size } from '../core/geometry.ts';
import { joinPaths, rectangle } from '../core/path.ts';
import { type SceneNode, solidStroke } from '../scene/nodes.ts';
import { type PixelSize, type Raster, rasterise } from './rasterise.ts';

const GROUND = rgb(228, 226, 222);
const EDGE = rgb(0, 0, 0, 0.3);
/** The area of a poker card 250 pixels wide. */
const THUMBNAIL_PIXELS = 250 * 350;
/** So many are queued that other cores stay busy while this one writes the PDF. */
const MOST_QUEUED = 100;
/** All the thumbnails together. */
const MOST_PIXELS = 16_000_000;
const BEST_ASPECT = 1.5;
const CHANNELS = 4;

/** Every face, trimmed, in a grid on one PNG. */
export async function contactSheet(faces: Iterable<SceneNode>, size: Size): Promise<Uint8Array> {
  const thumbnails = await drawThumbnails(faces, size);
  const cell = thumbnailSize(size, thumbnails.length);
  const gap = Math.ceil(Math.min(cell.width, cell.height) / 20);
  const columns = bestColumns(thumbnails.length, cell);
  const rows = Math.max(1, Math.ceil(thumbnails.length / columns));
  const width = columns * (cell.width + gap) + 3 * gap;
  const height = rows * (cell.height + gap) + 3 * gap;
  const pixels = new Uint8Array(width * height * CHANNELS);
  new Uint32Array(pixels.buffer).fill(new Uint32Array(Uint8Array.of(...GROUND.rgb, 255).buffer)[0] ?? 0);
  for (const [index, thumbnail] of thumbnails.entries()) {
    const left = 2 * gap + (index % columns) * (cell.width + gap);
    const top = 2 * gap + Math.floor(index / columns) * (cell.height + gap);
    paste(thumbnail, { width, height, pixels }, left, top);
  }
  return open({ width, height, pixels }).removeAlpha().png({ compressionLevel: 3 }).toBuffer();
}

/** The deck's length is known only at its end, so earlier thumbnails shrink as it grows, and no face is kept. */
async function drawThumbnails(faces: Iterable<SceneNode>, size: Size): Promise<Raster[]> {
  const corners = roundedCorners(size);
  const thumbnails: Raster[] = [];
  const drawing: Promise<Raster>[] = [];
  const collect = async (count: number) => thumbnails.push(...(await Promise.all(drawing.splice(0, count))));
  let cell = thumbnailSize(size, 1);
  for (const face of faces) {
    const next = thumbnailSize(size, thumbnails.length + drawing.length + 1);
    if (next.width !== cell.width || next.height !== cell.height) {
      cell = next;
      await collect(drawing.length);
      for (const [index, thumbnail] of thumbnails.entries()) thumbnails[index] = await shrink(thumbnail, cell);
    }
    drawing.push(rasterise([face, ...corners], boxOf(size), cell, WHITE));
    if (drawing.length >= MOST_QUEUED) await collect(1);
  }
  await collect(drawing.length);
  return thumbnails;
}

function thumbnailSize(card: Size, count: number): PixelSize {
  let area = THUMBNAIL_PIXELS;
  while (area * count > MOST_PIXELS) area /= 2;
  const scale = Math.sqrt(area / (card.width * card.height));
  return { width: Math.max(1, Math.round(card.width * scale)), height: Math.max(1, Math.round(card.height * scale)) };
}

/** Painting the ground over the corners is much cheaper than clipping the card. The edge sets off a white one. */
function roundedCorners(size: Size): SceneNode[] {
  const shorter = Math.min(size.width, size.height);
  const card = rectangle(boxOf(size), shorter / 22);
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

const open = ({ width, height, pixels }: Raster) => sharp(pixels, { raw: { width, height, channels: CHANNELS } });

async function shrink(raster: Raster, size: PixelSize): Promise<Raster> {
  return { ...size, pixels: await open(raster).resize(size.width, size.height, { fit: 'fill' }).raw().toBuffer() };
}

function paste(source: Raster, target: Raster, left: number, top: number): void {
  const stride = source.width * CHANNELS;
  for (let y = 0; y < source.height; y++) {
    const row = source.pixels.subarray(y * stride, (y + 1) * stride);
    target.pixels.set(row, ((top + y) * target.width + left) * CHANNELS);
  }
}
