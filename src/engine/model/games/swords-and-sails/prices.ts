import type { Values } from './values.ts';

/** An income under an event, rounded up to whole coins. */
export function changedIncome(amount: number, percent: number, { coin }: Pick<Values, 'coin'>): number {
  // In hundredths of a GP, since 50 × 1.1 in floating point is just over 55 and would round up to 60.
  const [hundredths, perCoin] = [amount * (100 + percent), 100 * coin];
  const rest = hundredths % perCoin;
  return coin * ((hundredths - rest) / perCoin + (rest > 0 ? 1 : 0));
}

/** What some units of one price cost under an event. The whole purchase is rounded, not each unit. */
export const changedPrice = (price: number, units: number, percent: number, values: Pick<Values, 'coin'>): number =>
  changedIncome(price * units, percent, values);
