import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { makeDeck } from '../support/deck.ts';

const BLEED = 3.175;

/**
 * A page's plates as Ghostscript's `tiffsep` makes them, each as ink in percent by its name. `at` gives those that have
 * ink at a point, in millimetres from the corner of the trim.
 */
export async function separationsOf(bytes, page = 1, dpi = 100) {
  const folder = makeDeck();
  // With its usual memory, Ghostscript 10.0 leaves the spot plates of a translucent page empty at some resolutions.
  const flags = [
    '-q',
    '-dMaxBitmap=500000000',
    '-sDEVICE=tiffsep',
    `-r${dpi}`,
    `-dFirstPage=${page}`,
    `-dLastPage=${page}`,
  ];
  const { stdout, stderr } = spawnSync('gs', [...flags, '-o', join(folder, 'page.tif'), '-'], { input: bytes });
  if (/error/i.test(`${stdout}${stderr}`)) throw new Error(`${stdout}${stderr}`);
  const plates = {};
  let width = 0;
  for (const file of readdirSync(folder)) {
    const name = /\((.*)\)/.exec(file)?.[1];
    if (!name) continue;
    const { data, info } = await sharp(join(folder, file))
      .extractChannel(0)
      .raw()
      .toBuffer({ resolveWithObject: true });
    plates[decodeURIComponent(name)] = new Uint8Array(data).map((level) => Math.round((255 - level) / 2.55));
    width = info.width;
  }
  const pixel = (mm) => Math.floor(((mm + BLEED) * dpi) / 25.4);
  const at = (x, y) =>
    Object.fromEntries(
      Object.entries(plates)
        .map(([name, inks]) => [name, inks[pixel(y) * width + pixel(x)]])
        .filter(([, ink]) => ink > 0),
    );
  return { plates, at };
}
