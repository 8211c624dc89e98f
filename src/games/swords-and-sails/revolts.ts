import type { Values } from './values.ts';

export interface Cities {
  readonly minor: number;
  readonly major: number;
}

/** What a revolt is paid with: Peasant Revolt, Instigate Sedition, Minor Insurrection and Political Unrest, in order. */
export const PAYMENTS = ['peasants', 'cards', 'morale', 'support'] as const;
export type Payment = (typeof PAYMENTS)[number];

/** The peasants, yellow cards, morale points or supporters that a revolt costs in a territory. */
export function revoltPrice(
  payment: Payment,
  { minor, major }: Cities,
  { revolt, unrest }: Pick<Values, 'revolt' | 'unrest'>,
): number {
  return payment === 'support'
    ? unrest.base + unrest.major * major + Math.ceil(minor / unrest['minors-per-supporter'])
    : revolt.base + revolt.minor * minor + revolt.major * major;
}
