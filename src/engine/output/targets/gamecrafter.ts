import { imagePrinter } from './shared/image-printer.ts';

export const gamecrafter = imagePrinter({
  who: 'The Game Crafter',
  pixels: { poker: [825, 1125], bridge: [750, 1125], tarot: [900, 1500] },
  bleedPixels: 37.5,
  safePixels: 75,
});
