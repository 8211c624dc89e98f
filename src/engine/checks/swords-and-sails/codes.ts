import type { OwnCode, Severity } from '../../base/codes.ts';

/** The codes of this game's own checks. docs/swords-and-sails.md explains each. */
export const GAME_CODES = {
  'unsplittable-cost': 'error',
  'loot-order': 'error',
  'loot-unreachable': 'error',
  'fleet-on-mercenary': 'error',
  'army-on-privateer': 'error',
  'attack-without-table': 'error',
  'helpful-calamity': 'error',
  'harmful-prosperity': 'error',
  'idle-event': 'error',
  'no-opposite': 'error',
  'missing-revolt': 'error',
  'counter-removed': 'error',
  'mechanics-mismatch': 'error',
  'uneven-events': 'warning',
  'outclassed-company': 'warning',
} as const satisfies Record<string, Severity>;

export const gameCode = (code: keyof typeof GAME_CODES): OwnCode => ({ code, severity: GAME_CODES[code] });
