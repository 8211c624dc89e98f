import { kindOfPath } from '../../core/files.ts';
import { Fault, ignoreProblems } from '../../core/problems.ts';
import type { Catalogue } from '../model.ts';
import { readReturned } from './formats.ts';
import { comparable } from './merge-entry.ts';

/** Export and import often go by one file name, so an export could wipe out what a translator has typed. */
export async function refuseToLoseWork(path: string, language: string, { entries }: Catalogue): Promise<void> {
  if (kindOfPath(path) !== 'file') return;
  const rows = await readReturned(path, language, ignoreProblems).catch((error) => {
    if (error instanceof Fault) return [];
    throw error;
  });
  const kept = new Set(entries.map(({ translation }) => comparable(translation)));
  const lost = rows.find(({ translation }) => comparable(translation) !== '' && !kept.has(comparable(translation)));
  if (!lost) return;
  const message = 'this translation is not in the catalogue, so the file is not overwritten';
  const hint = 'take it in with --import; or, if the file is out of date, delete it';
  throw new Fault('unwritable-output', lost.place('translation'), message, hint);
}
