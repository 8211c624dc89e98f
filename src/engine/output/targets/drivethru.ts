import { pdfPrinter } from './shared/pdf-printer.ts';
import { PRESS_ERRORS } from './shared/target.ts';

export const drivethru = pdfPrinter({
  who: 'DriveThruCards',
  standard: 'PDF/X-1a:2003',
  sizes: ['poker', 'bridge', 'tarot', 'euro-poker', 'mini-us'],
  bleed: 3.175,
  safe: 3.175,
  inkLimit: 240,
  order: ['back', 'face'],
  takes: [],
  needsBacks: true,
  fatalWarnings: [...PRESS_ERRORS, 'too-much-ink'],
});
