import { art } from './art.ts';
import { components } from './components.ts';
import { data } from './data.ts';
import { deck } from './deck.ts';
import { files } from './files.ts';
import { layout } from './layout.ts';
import { look } from './look.ts';
import { print } from './print.ts';
import { review } from './review.ts';
import { rulebook } from './rulebook.ts';
import { start } from './start.ts';
import { style } from './style.ts';
import { translate } from './translate.ts';

/** A call is named after its area, as in `deck.picture`. */
export const AREAS = {
  art,
  components,
  data,
  deck,
  files,
  layout,
  rulebook,
  style,
  look,
  print,
  review,
  start,
  translate,
};
