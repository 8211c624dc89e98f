import type { Values } from './values.ts';

/**
 * The damage that one die of a volley adds. The unit's melee attack plays no part. `symbol` is the number under a
 * card's arrows, which is assumed to be the highest roll that hits.
 */
export const volleyDamage = (rolled: number, { volley }: Pick<Values, 'volley'>, symbol = volley.hits): number =>
  rolled <= Math.min(symbol, volley.hits) ? rolled : 0;
