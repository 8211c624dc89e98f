import { art } from './art.ts';
import { deck } from './deck.ts';
import { files } from './files.ts';

/** A call is named after its area, as in `deck.picture`. */
export const AREAS = {
  art,
  deck,
  files,
};
