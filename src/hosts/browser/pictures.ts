import { initWasm, Resvg } from '@resvg/resvg-wasm';
import { encode } from 'fast-png';
import { strFromU8, strToU8 } from 'fflate';
import { INTENT_PERCEPTUAL, instantiate, TYPE_CMYK_8, TYPE_RGB_8 } from 'lcms-wasm';
import { crc32, joinBytes, viewOf } from '../../engine/base/bytes.ts';
import { remember } from '../../engine/base/collections.ts';
import { MM_PER_INCH, type Size } from '../../engine/base/geometry.ts';
import type { Host, PictureInput, PictureTools, Pixels } from '../../engine/base/host.ts';
import { LIMITS } from '../../engine/base/limits.ts';
import { oncePerFile } from './memory-files.ts';

const JPEG_QUALITY = 0.9;
/** Most browsers cannot decode a TIFF, and pass over the tag by which a WebP says that it is rotated. */
const UNSUPPORTED = new RegExp(
  `^(II|MM)|^RIFF.*EXIF.*(${['\\x01\\x12\\0\\x03\\0\\0\\0\\x01\\0', '\\x12\\x01\\x03\\0\\x01\\0\\0\\0'].join('|')})[\\x02-\\x08]`,
  's',
);
/** The signature and the header chunk. */
const PNG_HEAD_BYTES = 33;

/** resvg can be started only once in a page or a worker. */
let resvgStarted: Promise<void> | undefined;

/** Decodes with the browser's own decoders, paints with resvg and separates colours with Little CMS. */
export function browserPictures({ files, bundled }: Pick<Host, 'files' | 'bundled'>): PictureTools {
  const bytesOf = (input: PictureInput) => new Uint8Array(typeof input === 'string' ? files.read(input) : input);

  async function withBitmap<Result>(input: PictureInput, use: (bitmap: ImageBitmap) => Result | Promise<Result>) {
    const bitmap = await createImageBitmap(new Blob([bytesOf(input)])).catch(() => undefined);
    try {
      return bitmap && (await use(bitmap));
    } finally {
      bitmap?.close();
    }
  }

  // A browser tells nothing of a picture without decoding it, and the studio asks again for each look that it tries.
  const headerOf = oncePerFile(async (bytes): ReturnType<PictureTools['header']> => {
    const [isJpeg, isPng] = [bytes[0] === 0xff, bytes[0] === 0x89];
    if (!isJpeg && !isPng && UNSUPPORTED.test(strFromU8(bytes, true))) return 'unsupported';
    const header = await withBitmap(bytes, (bitmap) => {
      const { width, height } = bitmap;
      const hasAlpha = !isJpeg && width * height <= LIMITS.picturePixels && !isOpaque(drawn(bitmap).data);
      return { width, height, hasAlpha, format: isJpeg ? 'jpeg' : 'other', space: 'srgb' };
    });
    return header ?? 'damaged';
  });

  async function withResvg<Result>(svg: string, use: (resvg: InstanceType<typeof Resvg>) => Result): Promise<Result> {
    resvgStarted ??= initWasm(bytesOf(bundled('index_bg.wasm', '@resvg/resvg-wasm')));
    await resvgStarted;
    const resvg = new Resvg(svg, { font: { loadSystemFonts: false } });
    const result = use(resvg);
    resvg.free();
    return result;
  }

  const paint = (svg: string) =>
    withResvg(svg, (resvg): Pixels => {
      const image = resvg.render();
      const { width, height, pixels } = image;
      image.free();
      return { width, height, channels: 4, data: pixels, isPremultiplied: true };
    });

  let lcms: ReturnType<typeof instantiate> | undefined;
  const transforms = new Map<string, number>();

  return {
    // The work is done on this thread.
    atOnce: 1,
    version: () => navigator.userAgent,
    cacheIn: () => undefined,
    checksum: async (path) => files.checksum(path),

    header: async (input) => headerOf(typeof input === 'string' ? files.read(input) : input),

    decode: (input, { hasAlpha }, { width, height }) =>
      withBitmap(input, async (whole) => {
        const bitmap = await createImageBitmap(whole, {
          resizeWidth: width,
          resizeHeight: height,
          resizeQuality: 'high',
        });
        const pixels = drawn(bitmap);
        bitmap.close();
        return withChannels(pixels, hasAlpha ? 4 : 3);
      }),

    // A canvas would write neither the resolution nor a file without alpha, and printers ask for both.
    async toPng(pixels, { dpi, dropsAlpha } = {}) {
      const png = encode(withChannels(pixels, dropsAlpha ? 3 : pixels.channels));
      return dpi === undefined ? png : withResolution(png, dpi);
    },

    async toJpeg(pixels) {
      const blob = await canvasOf(withChannels(pixels, 3)).convertToBlob({ type: 'image/jpeg', quality: JPEG_QUALITY });
      return new Uint8Array(await blob.arrayBuffer());
    },

    async toGrey(pixels) {
      const { data } = drawn(canvasOf(pixels), { ground: 'white', filter: 'grayscale(1)' });
      return firstChannel(data);
    },

    async toCmyk(pixels, profile) {
      lcms ??= instantiate({ wasmBinary: bytesOf(bundled('dist/lcms.wasm', 'lcms-wasm')), locateFile: (name) => name });
      const cms = await lcms;
      const transform = remember(transforms, files.checksum(profile), () => {
        const bytes = files.read(profile);
        const press = cms.cmsOpenProfileFromMem(bytes, bytes.length);
        return (
          press &&
          cms.cmsCreateTransform(cms.cmsCreate_sRGBProfile(), TYPE_RGB_8, press, TYPE_CMYK_8, INTENT_PERCEPTUAL, 0)
        );
      });
      if (!transform) throw new RangeError('The profile cannot be used');
      return cms.cmsDoTransform(transform, withChannels(pixels, 3).data, pixels.width * pixels.height);
    },

    async blur(plane, { width, height }, sigma) {
      const data = Uint8Array.from({ length: 3 * plane.length }, (_, at) => plane[Math.floor(at / 3)] ?? 0);
      return firstChannel(drawn(canvasOf({ width, height, channels: 3, data }), { filter: `blur(${sigma}px)` }).data);
    },

    // There is no other renderer here, so a scene that reaches too far for resvg is given a larger canvas.
    async rasterise(svg, { width, height }, canvas) {
      if (canvas.width <= width && canvas.height <= height) return paint(svg);
      const inner = svg.slice(svg.indexOf('<svg')).replace('<svg', '<svg overflow="visible"');
      const whole = await paint(
        `<svg xmlns="http://www.w3.org/2000/svg" width="${canvas.width}" height="${canvas.height}">${inner}</svg>`,
      );
      const data = new Uint8Array(4 * width * height);
      for (let y = 0; y < height; y++)
        data.set(whole.data.subarray(4 * y * whole.width, 4 * (y * whole.width + width)), 4 * y * width);
      return { ...whole, width, height, data };
    },

    paintArt: (svg) =>
      paint(svg).then(
        (pixels) => withChannels(pixels, 4).data,
        () => 'failed',
      ),
    paintEffect: (svg) =>
      paint(svg).then(
        ({ data }) => data,
        () => 'failed',
      ),
    simplifyArt: (svg) => withResvg(svg, (resvg) => resvg.toString()).catch(() => undefined),
  };
}

function withResolution(png: Uint8Array, dpi: number): Uint8Array {
  const chunk = joinBytes([strToU8('\0\0\0\tpHYs', true), new Uint8Array(13)]);
  const fields = viewOf(chunk);
  for (const at of [8, 12]) fields.setUint32(at, Math.round((1000 * dpi) / MM_PER_INCH));
  fields.setUint8(16, 1);
  fields.setUint32(17, crc32(chunk.subarray(4, 17)));
  return joinBytes([png.subarray(0, PNG_HEAD_BYTES), chunk, png.subarray(PNG_HEAD_BYTES)]);
}

function contextOf({ width, height }: Size): OffscreenCanvasRenderingContext2D {
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error(`This browser cannot make a canvas of ${width} × ${height} pixels`);
  return context;
}

function canvasOf(pixels: Pixels): OffscreenCanvas {
  const context = contextOf(pixels);
  context.putImageData(new ImageData(new Uint8ClampedArray(withChannels(pixels, 4).data), pixels.width), 0, 0);
  return context.canvas;
}

function drawn(picture: ImageBitmap | OffscreenCanvas, { ground = 'transparent', filter = 'none' } = {}): Pixels {
  const { width, height } = picture;
  const context = contextOf(picture);
  context.fillStyle = ground;
  context.fillRect(0, 0, width, height);
  context.filter = filter;
  context.drawImage(picture, 0, 0);
  return { width, height, channels: 4, data: new Uint8Array(context.getImageData(0, 0, width, height).data.buffer) };
}

function isOpaque(rgba: Uint8Array): boolean {
  for (let at = 3; at < rgba.length; at += 4) if (rgba[at] !== 255) return false;
  return true;
}

const firstChannel = (rgba: Uint8Array) => rgba.filter((_, at) => at % 4 === 0);

/** Adds or drops alpha. The colours that it gives are never premultiplied. */
function withChannels(pixels: Pixels, channels: Pixels['channels']): Pixels {
  const { width, height, channels: given, data: source, isPremultiplied } = pixels;
  if (given === channels && !isPremultiplied) return pixels;
  const data = new Uint8ClampedArray(channels * width * height).fill(255);
  for (let from = 0, to = 0; from < source.length; from += given, to += channels) {
    const alpha = given === 4 ? (source[from + 3] ?? 0) : 255;
    const scale = isPremultiplied && alpha > 0 ? 255 / alpha : 1;
    for (let channel = 0; channel < 3; channel++) data[to + channel] = scale * (source[from + channel] ?? 0);
    if (channels === 4) data[to + 3] = alpha;
  }
  return { width, height, channels, data: new Uint8Array(data.buffer) };
}
