import { imagePrinter } from './shared/image-printer.ts';

export const mpc = imagePrinter({
  who: 'MakePlayingCards',
  pixels: { poker: [822, 1122], bridge: [747, 1122], tarot: [897, 1497], 'euro-poker': [816, 1110] },
  bleedPixels: 36,
  safePixels: 72,
});
