import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect } from 'vitest';
import { makeDeck, ROOT, scrollwork } from '../support/deck.ts';
import { builtExpansion } from '../support/expansion.ts';
import { renderPdfPage } from '../support/pdf.ts';

/** Pixels to the millimetre. Scaling down from this evens out the ways in which computers smooth an edge. */
const RENDERED = 4;
/** Of 255, in any channel: in one pixel, which tells shapes apart, and on average in a patch, which tells colours. */
const MOST_IN_PIXEL = 32;
const MOST_IN_PATCH = 5;
const PATCH = 6;

export async function pixelsOf(image) {
  const { data, info } = await image.removeAlpha().raw().toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}

async function build(deck, language) {
  const out = makeDeck();
  const flags = ['--out', out, '--lang', language, '--backs', 'duplex-long'];
  const { status, stderr } = await scrollwork('build', deck, ...flags);
  expect(status, stderr).toBe(0);
  return join(out, language);
}

/** Gives a function from a subject to its picture. It builds the deck once, and renders each page once. */
export function cameraOn(deck, language) {
  const pages = new Map();
  let built;
  return async ({ file, page, box, detail }) => {
    built ??= deck === ROOT ? builtExpansion(language) : build(deck, language);
    const path = join(await built, file);
    const key = `${file} ${page}`;
    if (!pages.has(key)) pages.set(key, await renderPdfPage(readFileSync(path), page, RENDERED * 25.4));
    const { pixels, width, height } = pages.get(key);
    const region = Object.fromEntries(Object.entries(box).map(([side, mm]) => [side, Math.round(mm * RENDERED)]));
    const whole = sharp(pixels, { raw: { width, height, channels: 4 } });
    return pixelsOf(whole.extract(region).resize({ width: Math.round(box.width * detail), kernel: 'linear' }));
  };
}

export const readPicture = (path) => pixelsOf(sharp(readFileSync(path)));

/** Near-lossless WebP keeps flat colours exact, and no pixel strays by more than 4. */
export const writePicture = ({ data, width, height }, path) =>
  sharp(data, { raw: { width, height, channels: 3 } })
    .webp({ nearLossless: true, quality: 40, effort: 6 })
    .toFile(path);

/** Where two pictures first differ to the eye, in words. Undefined if they look the same. `slack` multiplies the limits. */
export function differenceBetween(one, other, slack = 1) {
  const { width, height } = one;
  if (width !== other.width || height !== other.height) return 'the size differs';
  const across = Math.ceil(width / PATCH);
  const patches = new Float32Array(3 * across * Math.ceil(height / PATCH));
  for (let at = 0; at < one.data.length; at++) {
    const [x, y] = [Math.floor(at / 3) % width, Math.floor(at / 3 / width)];
    const step = one.data[at] - other.data[at];
    if (Math.abs(step) > slack * MOST_IN_PIXEL) return `a shape differs at pixel ${x}, ${y}`;
    patches[3 * (Math.floor(y / PATCH) * across + Math.floor(x / PATCH)) + (at % 3)] += step / PATCH ** 2;
  }
  const patch = Math.floor(patches.findIndex((step) => Math.abs(step) > slack * MOST_IN_PATCH) / 3);
  if (patch < 0) return undefined;
  return `a colour differs at pixel ${(patch % across) * PATCH}, ${Math.floor(patch / across) * PATCH}`;
}
