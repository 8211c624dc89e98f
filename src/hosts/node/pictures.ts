import { execFile } from 'node:child_process';
import { availableParallelism } from 'node:os';
import type { Sharp } from 'sharp';
import type { PictureTools, Pixels } from '../../engine/base/host.ts';
import { LIMITS } from '../../engine/base/limits.ts';
import { loadPackage } from './packages.ts';
import { DiskPictureCache, pictureChecksum } from './picture-cache.ts';
import { opaquePng } from './png.ts';

/** Loaded only when there are pixels to work on. */
function loadSharp(): typeof import('sharp').default {
  const sharp: typeof import('sharp').default = loadPackage('sharp');
  // Its cache goes by file name, so it would hold memory and miss an edit. Each import turns it on again.
  sharp.cache(false);
  return sharp;
}

let resvg: typeof import('@resvg/resvg-js') | undefined;

function loadResvg(): typeof import('@resvg/resvg-js') {
  // Its allocator reads this as it loads. It would give each canvas back to the system, and take 5 ms a card to page
  // in the next.
  if (!resvg) process.env.MIMALLOC_PURGE_DELAY ??= '1000';
  resvg ??= loadPackage('@resvg/resvg-js') as typeof import('@resvg/resvg-js');
  return resvg;
}

const open = ({
  data,
  width,
  height,
  channels,
  isPremultiplied,
}: Omit<Pixels, 'channels'> & { channels: 1 | 3 | 4 }): Sharp =>
  loadSharp()(data, { raw: { width, height, channels, premultiplied: isPremultiplied }, limitInputPixels: false });

const RESVG_OPTIONS = { font: { loadSystemFonts: false }, logLevel: 'off' } as const;
const SVG_OPTIONS = { unlimited: true, limitInputPixels: false };

/**
 * Runs a function of a library and some SVG in a process of its own: resvg can abort on a drawing, and neither it nor
 * librsvg can be stopped from within.
 */
function runApart(
  library: string,
  work: string,
  svg: string,
  maxBuffer: number,
): Promise<Buffer | 'too slow' | 'failed'> {
  const script = `const fs = require('node:fs');
    Promise.resolve((${work})(require(process.argv[1]), fs.readFileSync(0)))
      .then((result) => fs.createWriteStream('', { fd: 1 }).end(result));`;
  const options = { timeout: LIMITS.artSeconds * 1000, killSignal: 'SIGKILL', maxBuffer, encoding: 'buffer' } as const;
  return new Promise((done) => {
    const child = execFile(process.execPath, ['-e', script, loadPackage.resolve(library)], options, (error, result) =>
      done(error ? (error.killed ? 'too slow' : 'failed') : result),
    );
    child.stdin?.on('error', () => undefined).end(svg);
  });
}

const ignore = () => undefined;

export const nodePictures: PictureTools = {
  // Node has four threads for such work, and each picture takes much memory.
  atOnce: Math.min(4, availableParallelism()),
  version: () => JSON.stringify(loadSharp().versions),
  cacheIn: (folder) => new DiskPictureCache(folder),
  checksum: pictureChecksum,

  // A reader of headers alone would miss the rotation of a TIFF, WebP, PNG or AVIF, and so distort the picture.
  header: (input) =>
    loadSharp()(input, { limitInputPixels: false })
      .metadata()
      .then(
        ({ autoOrient, hasAlpha, format, space }) => ({ ...autoOrient, hasAlpha, format, space }),
        () => 'damaged',
      ),

  async decode(input, { format, space }, { width, height }) {
    // A JPEG's decoder only warns of damaged data; a TIFF's warns of every tag that it does not know.
    const failOn = format === 'jpeg' ? 'warning' : 'error';
    const image = loadSharp()(input, { autoOrient: true, failOn, limitInputPixels: LIMITS.picturePixels });
    // Left in 16 bits, a picture with a colour profile would come out in Display P3.
    if (space === 'rgb16') image.pipelineColourspace('srgb');
    image.resize(width, height, { fit: 'fill' }).toColourspace('srgb').raw({ depth: 'uchar' });
    const decoded = await image.toBuffer({ resolveWithObject: true }).catch(ignore);
    return decoded && { width, height, channels: decoded.info.channels === 4 ? 4 : 3, data: decoded.data };
  },

  toPng(pixels, { compression, dpi, dropsAlpha } = {}) {
    const isOpaque = pixels.channels === 3 || (dropsAlpha && !pixels.isPremultiplied);
    if (isOpaque && compression === undefined) return opaquePng(pixels, dpi);
    const image = open(pixels);
    if (dropsAlpha) image.removeAlpha();
    if (dpi !== undefined) image.withDensity(dpi);
    return image.png({ compressionLevel: compression }).toBuffer();
  },
  // Colour is kept at full resolution, since a finished card has small type in it.
  toJpeg: (pixels) => open(pixels).removeAlpha().jpeg({ quality: 90, chromaSubsampling: '4:4:4' }).toBuffer(),
  toGrey: (pixels) => open(pixels).flatten({ background: 'white' }).greyscale().raw().toBuffer(),

  async toCmyk(pixels, profile) {
    const inks = await open(pixels).removeAlpha().withIccProfile(profile, { attach: false }).raw().toBuffer();
    // With a profile that it cannot use, sharp only warns, and gives back the RGB.
    if (inks.length !== 4 * pixels.width * pixels.height) throw new RangeError('The profile was not applied');
    return inks;
  },

  blur: (data, { width, height }, sigma) =>
    open({ data, width, height, channels: 1 }).blur(sigma).greyscale().raw().toBuffer(),

  // resvg is up to twice as fast as sharp's librsvg. Both paint on other threads, so several calls use several cores.
  async rasterise(svg, size, canvas) {
    if (canvas.width <= size.width && canvas.height <= size.height) {
      const { width, height, pixels } = await loadResvg().renderAsync(svg, RESVG_OPTIONS);
      return { width, height, channels: 4, data: pixels, isPremultiplied: true };
    }
    const image = loadSharp()(Buffer.from(svg), SVG_OPTIONS).ensureAlpha().raw();
    const { data, info } = await image.toBuffer({ resolveWithObject: true });
    return { width: info.width, height: info.height, channels: 4, data };
  },

  paintArt(svg) {
    const paint = `(sharp, svg) => sharp(svg, ${JSON.stringify(SVG_OPTIONS)}).ensureAlpha().raw().toBuffer()`;
    return runApart('sharp', paint, svg, 4 * LIMITS.picturePixels);
  },

  paintEffect: async (svg) => (await import('./effects.ts')).paintEffect(svg),

  async simplifyArt(svg) {
    const simplify = `({ Resvg }, svg) => new Resvg(svg, ${JSON.stringify(RESVG_OPTIONS)}).toString()`;
    const plain = await runApart('@resvg/resvg-js', simplify, svg, LIMITS.dataBytes);
    return typeof plain === 'string' ? undefined : plain.toString();
  },
};
