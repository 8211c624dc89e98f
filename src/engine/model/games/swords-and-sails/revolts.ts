import type { Cities } from './cities.ts';
import type { Values } from './values.ts';

/** What a revolt is paid with: Peasant Revolt, Instigate Sedition, Minor Insurrection and Political Unrest, in order. */
export const PAYMENTS = ['peasants', 'cards', 'morale', 'support'] as const;
export type Payment = (typeof PAYMENTS)[number];

/** The part of `values` that prices a payment. */
export const formulaOf = (payment: Payment): 'revolt' | 'unrest' => (payment === 'support' ? 'unrest' : 'revolt');

/** The peasants, yellow cards, morale points or supporters that a revolt costs in a territory. */
export function revoltPrice(
  payment: Payment,
  { minor, major }: Cities,
  { revolt, unrest }: Pick<Values, 'revolt' | 'unrest'>,
): number {
  return formulaOf(payment) === 'unrest'
    ? unrest.base + unrest.major * major + Math.ceil(minor / unrest['minors-per-supporter'])
    : revolt.base + revolt.minor * minor + revolt.major * major;
}

/** The blue cards that are discarded in place of missing supporters. */
export const cardsForSupporters = (missing: number, { unrest }: Pick<Values, 'unrest'>): number =>
  missing * unrest['cards-per-supporter'];
