export interface Hire {
  readonly cost: number;
  /** The factions on the card. Each takes an equal share. */
  readonly shields: readonly string[];
  readonly hirer: string;
  /** The factions that somebody plays. The hirer's need not be listed. */
  readonly playing: readonly string[];
  /** True for upkeep in a later season, false on first activation. */
  readonly keeping?: boolean;
}

export interface Payout {
  /** What the player of each shield's faction gets. */
  readonly to: Readonly<Record<string, number>>;
  readonly bank: number;
  /** What the hirer pays in all. */
  readonly total: number;
}

export function whoIsPaid({ cost, shields, hirer, playing, keeping = false }: Hire): Payout {
  if (shields.length === 0) throw new RangeError('a company needs a shield');
  const share = cost / shields.length;
  const owed = shields.filter((faction) => keeping || faction !== hirer);
  const paid = owed.filter((faction) => faction !== hirer && playing.includes(faction));
  return {
    to: Object.fromEntries(shields.map((faction) => [faction, share * paid.filter((each) => each === faction).length])),
    bank: share * (owed.length - paid.length),
    total: share * owed.length,
  };
}
