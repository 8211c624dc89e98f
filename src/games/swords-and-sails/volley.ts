import type { Values } from './values.ts';

/** The damage that one die of a volley adds. The unit's melee attack plays no part. */
export const volleyDamage = (rolled: number, { volley }: Pick<Values, 'volley'>): number =>
  rolled <= volley.hits ? rolled : 0;
