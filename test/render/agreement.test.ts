import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { WHITE } from '../../src/core/colour.ts';
import { toPng } from '../../src/render/png.ts';
import type { SceneNode } from '../../src/scene/nodes.ts';
import { renderPdfPage } from '../support/pdf.ts';
import { FEATURES, line, pdfOf, VIEW } from './scenes.ts';

const DPI = 200;
/** Comparing small copies evens out the ways in which two rasterisers smooth an edge. */
const SIDE = 50;
const MOST_DIFFERENCE = 32;

const small = (image: sharp.Sharp) => image.resize(SIDE, SIDE).removeAlpha().raw().toBuffer();

/** The largest difference in any channel of any pixel, from 0 to 255. */
async function difference(inPdf: SceneNode[], inPng: SceneNode[]): Promise<number> {
  const { width, height, pixels } = await renderPdfPage(await pdfOf([inPdf]), 1, DPI);
  const page = await small(sharp(pixels, { raw: { width, height, channels: 4 } }));
  const png = await small(sharp(await toPng(inPng, VIEW, { dpi: DPI, background: WHITE })));
  return page.reduce((most, value, index) => Math.max(most, Math.abs(value - (png[index] ?? 0))), 0);
}

describe('a rasterised PDF page and its PNG', () => {
  it.each(Object.entries(FEATURES))('agree on %s', async (_name, nodes) => {
    expect(await difference(nodes, nodes)).toBeLessThan(MOST_DIFFERENCE);
  });

  it('are told apart when a word has moved by half a millimetre', async () => {
    expect(await difference([line('Wave', 3, 12, 19)], [line('Wave', 3.5, 12, 19)])).toBeGreaterThan(MOST_DIFFERENCE);
  });
});
