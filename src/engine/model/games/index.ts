import { suggestion } from '../../base/messages.ts';
import type { Report } from '../../base/problems.ts';
import { placeOf } from '../../base/values.ts';
import type { Rules } from '../rules/rules.ts';
import type { Mechanics, OpenMechanics } from './mechanics.ts';

const GAMES = new Map<string, () => Promise<{ openMechanics: OpenMechanics }>>([
  ['swords-and-sails', () => import('./swords-and-sails/mechanics.ts')],
]);

export async function mechanicsOf(rules: Rules, report: Report): Promise<Mechanics | undefined> {
  const name = rules.file.game;
  if (name === undefined) return undefined;
  const load = GAMES.get(name);
  if (load) return (await load()).openMechanics(rules, report);
  const hint = suggestion(name, GAMES.keys(), 'take this line out: any game works without it');
  report('unknown-game', placeOf(rules.file, 'game'), `Scrollwork has no mechanics for "${name}"`, hint);
  return undefined;
}
