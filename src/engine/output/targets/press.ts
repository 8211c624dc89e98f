import { pdfPrinter } from './shared/pdf-printer.ts';
import { PRESS_ERRORS } from './shared/target.ts';

export const press = pdfPrinter({
  who: 'a press',
  standard: 'PDF/X-4',
  bleed: 3.175,
  safe: 3,
  inkLimit: 300,
  order: ['face', 'back'],
  takes: ['bleed', 'icc', 'paper', 'backs'],
  needsBacks: false,
  takesBooks: true,
  fatalWarnings: PRESS_ERRORS,
});
