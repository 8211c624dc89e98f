import type { Pixels } from '../../base/host.ts';
import { loadPackage } from '../../base/installation.ts';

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

export const AT_ONCE = 2;
