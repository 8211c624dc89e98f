import { deck } from './deck.ts';
import { files } from './files.ts';

/** A call is named after its area, as in `deck.picture`. */
export const AREAS = {
  deck,
  files,
};
