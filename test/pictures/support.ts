import { join } from 'node:path';
import sharp from 'sharp';
import { expect } from 'vitest';
import { scrollwork } from '../support/deck.ts';
import { readBytes } from '../support/host.ts';
import { renderPdfPage } from '../support/pdf.ts';

export const [RED, GREEN, BLUE, YELLOW, WHITE] = [
  [200, 40, 40],
  [40, 150, 70],
  [50, 70, 160],
  [230, 200, 60],
  [255, 255, 255],
];

/** A picture whose colours a function gives. */
export function painted(width, height, colourAt) {
  const channels = colourAt(0, 0).length;
  const data = Buffer.alloc(width * height * channels);
  for (let at = 0; at < width * height; at++) data.set(colourAt(at % width, Math.floor(at / width)), at * channels);
  return sharp(data, { raw: { width, height, channels } });
}

/** Red and green above, blue and yellow below. */
export const quarters = (width, height) =>
  painted(width, height, (x, y) => [RED, GREEN, BLUE, YELLOW][Number(x >= width / 2) + 2 * Number(y >= height / 2)]);

export const plain = (width, height, [r, g, b] = RED) =>
  sharp({ create: { width, height, channels: 3, background: { r, g, b } } });

export const grainy = (width, height) =>
  painted(width, height, (x, y) => [(x * x + y * 31) % 251, (x * 7 + y * y) % 241, (x * y) % 239]);

/** The files of a deck with one card, which has this face. */
export const withFace = (face, files = {}) => ({
  'cards.yaml': 'cards:\n  - name: One\n',
  'templates/cards/default.svg.hbs': `<svg xmlns="http://www.w3.org/2000/svg">${face}</svg>`,
  ...files,
});

export async function built(folder, ...flags) {
  const { status, stderr } = await scrollwork('build', folder, ...flags);
  expect(status, stderr).toBe(0);
  return readBytes(join(folder, 'output/en/cards-a4.pdf'));
}

/** Gives the colour at a point in millimetres from an origin. */
export function sampler({ width, pixels }, dpi, [left, top] = [0, 0]) {
  const pixel = (length) => Math.floor((length / 25.4) * dpi);
  return (x, y) => {
    const at = 4 * (pixel(top + y) * width + pixel(left + x));
    return [...pixels.subarray(at, at + 3)];
  };
}

/** Of the first poker card on an A4 page of nine. */
export const firstCard = async (pdf, page = 1) =>
  sampler(await renderPdfPage(pdf, page, 50), 50, [(210 - 3 * 63.5) / 2, (297 - 3 * 88.9) / 2]);

export function expectColours(found, wanted, tolerance = 6) {
  const snapped = found.map((colour, index) =>
    colour.every((channel, at) => Math.abs(channel - wanted[index][at]) <= tolerance) ? wanted[index] : colour,
  );
  expect(snapped).toEqual(wanted);
}

/** Each image in a PDF, as in `300x200 DeviceRGB DCTDecode`. */
export const imagesIn = (pdf) =>
  Array.from(
    pdf.toString('latin1').matchAll(/\/Width (\d+)\s+\/Height (\d+)\s+\/ColorSpace \/(\w+)[^>]*?\/Filter \/(\w+)/g),
    ([, width, height, space, filter]) => `${width}x${height} ${space} ${filter}`,
  );
