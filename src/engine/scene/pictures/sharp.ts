import type { Size } from '../../base/geometry.ts';
import { loadPackage } from '../../base/installation.ts';

/** Upright, in 8-bit sRGB, with alpha as a fourth channel where there is any. */
export interface Pixels extends Size {
  readonly channels: 3 | 4;
  readonly data: Uint8Array;
}

let library: typeof import('sharp').default | undefined;

/** Loaded only for a deck that has pictures. */
export function loadSharp(): typeof import('sharp').default {
  const loaded: typeof import('sharp').default = library ?? loadPackage('sharp');
  // Its cache goes by file name, so it would hold memory and miss an edit. Each import turns it on again.
  loaded.cache(false);
  library = loaded;
  return loaded;
}

/** One channel is a plane of grey. */
export const openPixels = ({ data, width, height, channels }: Omit<Pixels, 'channels'> & { channels: 1 | 3 | 4 }) =>
  loadSharp()(data, { raw: { width, height, channels }, limitInputPixels: false });
