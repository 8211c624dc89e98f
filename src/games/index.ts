import type { Report } from '../core/problems.ts';
import { suggestion } from '../core/suggest.ts';
import { placeOf } from '../deck/values.ts';
import type { Rules } from '../rules/model.ts';
import type { Game, OpenGame } from './game.ts';

const GAMES = new Map<string, () => Promise<{ openGame: OpenGame }>>([
  ['swords-and-sails', () => import('./swords-and-sails/game.ts')],
]);

/** The game that a rules model names in its `game:` line. */
export async function gameOf(rules: Rules, report: Report): Promise<Game | undefined> {
  const name = rules.file.game;
  if (name === undefined) return undefined;
  const load = GAMES.get(name);
  if (load) return (await load()).openGame(rules, report);
  const hint = suggestion(name, GAMES.keys(), 'take this line out: any game works without it');
  report('unknown-game', placeOf(rules.file, 'game'), `Scrollwork has no mechanics for "${name}"`, hint);
  return undefined;
}
