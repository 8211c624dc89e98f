import type { Values } from './values.ts';

/** The `values` of the expansion's rules.yaml. All are published but `loot.morale` and `siege.minor`, which are assumed. */
export const EXPANSION_VALUES: Values = {
  coin: 5,
  revolt: { base: 1, minor: 1, major: 3 },
  unrest: { base: 1, major: 1, 'minors-per-supporter': 3, 'cards-per-supporter': 2 },
  loot: { dice: 3, units: 3, morale: { min: 0, max: 15 } },
  volley: { hits: 2 },
  siege: { major: 3, minor: 1, reduced: 1 },
  fire: { minors: 2 },
  events: { dice: 3, calamity: 13, prosperity: 7, variant: { dice: 2, seasons: 10 } },
};
