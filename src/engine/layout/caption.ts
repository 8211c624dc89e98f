import { rgb } from '../base/colour.ts';
import type { Mm } from '../base/geometry.ts';
import type { Typesetter } from '../text/typesetter.ts';
import { type SetType, setPlain } from './plain-type.ts';

const INK = rgb(60, 60, 60);
const LEAST_SHARE = 0.8;

/** One line of small print from 0, 0, shrunk a little if it must be. Undefined if it cannot be set in that width. */
export function setCaption(typesetter: Typesetter, text: string, size: Mm, maxWidth: Mm): SetType | undefined {
  const frame = { size, minSize: size * LEAST_SHARE, width: maxWidth, align: 'left', maxLines: 1 } as const;
  const set = setPlain(typesetter, [{ text: text.replaceAll('\n', ' '), colour: INK }], frame);
  return set.layout.excess > 0 || set.layout.missing.length > 0 ? undefined : set;
}
