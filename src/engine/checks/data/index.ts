import type { Problems } from '../../base/problems.ts';
import { notationNote } from '../../template/notation.ts';
import type { Project } from '../../template/project.ts';
import { checkMechanics } from '../games/index.ts';
import { noteFieldsLeftOff, noteFieldsOnBacks, noteTemplatesPassedOver } from './built-in-notes.ts';
import { checkCards } from './cards.ts';
import { checkSetup } from './setup.ts';
import { checkStrayFields } from './stray-fields.ts';
import { checkTotals } from './totals.ts';
import { checkWaivers } from './waivers.ts';

/** Checks a game's data, in its own language and before anything is drawn. */
type DataCheck = (project: Project, problems: Problems) => void | Promise<void>;

/** The order matters: later checks skip a card that already has an error, so that one mistake is reported once. */
const DATA_CHECKS: readonly DataCheck[] = [
  checkWaivers,
  checkCards,
  checkTotals,
  checkSetup,
  checkMechanics,
  checkAssertions,
  checkStrayFields,
  noteFieldsLeftOff,
  noteNotation,
  noteFieldsOnBacks,
  noteTemplatesPassedOver,
];

export async function checkData(project: Project, problems: Problems): Promise<void> {
  for (const check of DATA_CHECKS) await check(project, problems);
}

/** CEL is slow to load, so only a rules model with `checks:` loads it. */
async function checkAssertions({ files, game, rules }: Project, problems: Problems): Promise<void> {
  if (rules?.file.checks?.length) (await import('./assertions.ts')).runAssertions(files.host, game, rules, problems);
}

function noteNotation({ files, game }: Project, { note }: Problems): void {
  const text = notationNote(files.host, game);
  if (text) note(text);
}
