import type { Severity } from '../../base/codes.ts';
import type { Problems } from '../../base/problems.ts';
import type { Project } from '../../template/project.ts';

interface GameChecks {
  readonly GAME_CODES: Readonly<Record<string, Severity>>;
  checkGame(project: Project, problems: Problems): void;
}

/** By the name that `game:` gives in a rules model. The games' mechanics are listed in model/games. */
const GAMES = new Map<string | undefined, () => Promise<GameChecks>>([
  ['swords-and-sails', () => import('./swords-and-sails/index.ts')],
]);

/** A game whose mechanics could not be opened has no checks either. */
export const gameChecksOf = ({ rules, mechanics }: Project): Promise<GameChecks> | undefined =>
  mechanics && GAMES.get(rules?.file.game)?.();

export async function checkMechanics(project: Project, problems: Problems): Promise<void> {
  (await gameChecksOf(project))?.checkGame(project, problems);
}
