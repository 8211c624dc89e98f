import { deck } from './deck.ts';

/** A call is named after its area, as in `deck.picture`. */
export const AREAS = {
  deck,
};
