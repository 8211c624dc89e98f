import type { OwnCode, Severity } from '../../../base/codes.ts';
import type { Problems } from '../../../base/problems.ts';
import type { Card } from '../../../model/game.ts';
import type { Values } from '../../../model/games/swords-and-sails/values.ts';
import type { Rules } from '../../../model/rules/rules.ts';

interface GameData {
  readonly cards: readonly Card[];
  readonly rules: Rules;
  readonly values: Values;
}

/** Each check skips a card that already has an error, so that one mistake gives one diagnostic. */
export type GameCheck = (data: GameData, problems: Problems) => void;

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
