import type { Values } from './values.ts';

export interface Cities {
  readonly minor: number;
  readonly major: number;
}

/** The dice of besieged cities. `engines` counts the Siege Engines played on each kind; a city takes one at most. */
export function siegeDice({ minor, major }: Cities, engines: Cities, { siege }: Pick<Values, 'siege'>): number {
  const reduced = Math.min(major, engines.major);
  return (major - reduced) * siege.major + reduced * siege.reduced + Math.max(0, minor - engines.minor) * siege.minor;
}

/** The player-built cities that are left after a City Fire on one of them. */
export function afterFire({ minor, major }: Cities, burnt: keyof Cities, { fire }: Pick<Values, 'fire'>): Cities {
  if (burnt === 'minor') return { minor: Math.max(0, minor - 1), major };
  return major > 0 ? { minor: minor + fire.minors, major: major - 1 } : { minor, major };
}
