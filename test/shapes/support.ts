import sharp from 'sharp';
import { flattened, spansAt } from '../../src/engine/scene/polygon.ts';
import { readBytes } from '../support/host.ts';

/** A page of 100 mm, with what it shows from line 2 on. */
export const onPage = (inside, page = 'width="100mm" height="100mm" viewBox="0 0 100 100"') =>
  `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" ${page}>\n${inside}\n</svg>`;

/** 60 × 50 mm, with a tab 20 mm wide and 10 mm tall at its left. */
export const TAB = 'M0 0H20V10H60V50H0Z';

export const edgesOf = (path) => flattened(path, (isCurve) => (isCurve ? 64 : 1));

/** By the shoelace formula, so that a hole counts only if it winds the other way. */
export const areaOf = (path) => edgesOf(path).reduce((sum, [x1, y1, x2, y2]) => sum + (x1 * y2 - x2 * y1) / 2, 0);

export const rowOf = (path, y) => spansAt(edgesOf(path), y).map((span) => span.map((x) => Number(x.toFixed(1)) + 0));

/** `at` gives the colour so many millimetres from the corner of a picture that is `width` wide. */
export async function pictureOf(file, width) {
  const bytes = typeof file === 'string' ? readBytes(file) : Buffer.from(file);
  const { data, info } = await sharp(bytes).raw().toBuffer({ resolveWithObject: true });
  const at = (x, y) => {
    const [column, row] = [x, y].map((length) => Math.floor((length * info.width) / width));
    const start = info.channels * (row * info.width + column);
    return info.channels === 4 && data[start + 3] === 0 ? 'clear' : data.toString('hex', start, start + 3);
  };
  return { ...info, data, at };
}
