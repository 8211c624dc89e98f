import * as z from 'zod/mini';

const from = (least: number, most = 1000) => z.int().check(z.gte(least), z.lte(most));
const dice = from(1, 10);

/** The numbers that the mechanics take from `values` in rules.yaml. */
export const valuesSchema = z.looseObject({
  coin: from(1),
  revolt: z.looseObject({ base: from(0), minor: from(0), major: from(0) }),
  unrest: z.looseObject({
    base: from(0),
    major: from(0),
    'minors-per-supporter': from(1),
    'cards-per-supporter': from(1),
  }),
  loot: z.looseObject({ dice, units: from(0), morale: z.looseObject({ min: from(0), max: from(0) }) }),
  volley: z.looseObject({ hits: from(1, 6) }),
  siege: z.looseObject({ major: from(0), minor: from(0), reduced: from(0) }),
  fire: z.looseObject({ minors: from(0) }),
  events: z.looseObject({
    dice,
    calamity: from(1),
    prosperity: from(1),
    variant: z.looseObject({ dice, seasons: from(1, 100) }),
  }),
});

export type Values = z.output<typeof valuesSchema>;
