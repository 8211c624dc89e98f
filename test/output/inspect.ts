import { inflateSync } from 'node:zlib';
import sharp from 'sharp';
import { WHITE } from '../../src/engine/base/colour.ts';
import { toPng } from '../../src/engine/output/rasterise.ts';
import type { SceneNode } from '../../src/engine/scene/nodes.ts';
import { testHost } from '../support/host.ts';
import { renderPdfPage } from '../support/pdf.ts';
import { pdfOf, VIEW } from './scenes.ts';

const DPI = 200;
/** Comparing small copies evens out the ways in which two rasterisers smooth an edge. */
const SIDE = 50;
export const MOST_DIFFERENCE = 24;

const small = (image: sharp.Sharp) => image.resize(SIDE, SIDE).removeAlpha().raw().toBuffer();

/** Between a PDF page and a PNG: the largest in any channel of any pixel, from 0 to 255. */
export async function difference(inPdf: SceneNode[], inPng = inPdf): Promise<number> {
  const { width, height, pixels } = await renderPdfPage(await pdfOf([inPdf]), 1, DPI);
  const page = await small(sharp(pixels, { raw: { width, height, channels: 4 } }));
  const png = await small(sharp(await toPng(testHost, inPng, VIEW, { dpi: DPI, background: WHITE })));
  return page.reduce((most, value, index) => Math.max(most, Math.abs(value - png[index])), 0);
}

/** Every compressed stream of a PDF, those that hold other objects included. */
export function streamsOf(pdf: Buffer): string[] {
  const starts = pdf.toString('latin1').matchAll(/\/FlateDecode\n(?:[^\n]*\n)?>>\nstream\n/g);
  return Array.from(starts, (start) => inflateSync(pdf.subarray(start.index + start[0].length)).toString('latin1'));
}

/** How often something is written in a PDF, compressed or not. */
export const countIn = (pdf: Buffer, wanted: string): number =>
  [pdf.toString('latin1'), ...streamsOf(pdf)].join().split(wanted).length - 1;

/** A PNG's size, and the colour and alpha of any pixel. */
export async function readPng(png: Uint8Array) {
  const { data, info } = await sharp(png).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  const at = (x: number, y: number) => {
    const start = 4 * (Math.floor(y) * info.width + Math.floor(x));
    return [...data.subarray(start, start + 4)];
  };
  return { width: info.width, height: info.height, at };
}
