import type { Mm } from '../base/geometry.ts';
import { type Component, LARGEST_CARD } from './game.ts';

/** What a component is, as far as its size and shape tell. It chooses the built-in face. */
export type Look = 'card' | 'token' | 'tile' | 'mat';

/** The shorter side of the largest token. The smallest cards that are sold are 1¼ inches wide. */
const LARGEST_TOKEN: Mm = 31;
const SMALLEST_SQUARE_CARD: Mm = 60;

export function lookOf({ isNamed, shape, size: { width, height } }: Component): Look {
  if (!isNamed) return 'card';
  if (Math.min(width, height) <= LARGEST_TOKEN) return 'token';
  if (Math.max(width, height) > LARGEST_CARD) return 'mat';
  return shape.kind === 'rectangle' && (width !== height || width >= SMALLEST_SQUARE_CARD) ? 'card' : 'tile';
}
