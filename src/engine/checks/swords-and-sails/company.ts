import * as z from 'zod/mini';
import type { Problems } from '../../base/problems.ts';
import type { Card } from '../../model/game.ts';

const symbol = z.optional(z.number());

const lineSchema = z.object({
  unit: z.string(),
  count: z.number(),
  attack: symbol,
  defence: symbol,
  armour: symbol,
  volley: symbol,
  table: z.optional(z.array(z.number())),
});

const companySchema = z.object({
  type: z.enum(['mercenary', 'privateer']),
  cost: z.number(),
  shields: z.array(z.string()),
  units: z.array(lineSchema),
  loot: z.tuple([z.number(), z.number()]),
  grants: z.optional(z.string()),
});

export type UnitLine = z.output<typeof lineSchema>;
export type Company = Card & { readonly fields: z.output<typeof companySchema> };

/** The mercenaries and privateers that have no error so far. */
export const soundCompanies = (cards: readonly Card[], problems: Problems): Company[] =>
  cards.filter((card): card is Company => !problems.hasErrorOn(card) && companySchema.safeParse(card.fields).success);
