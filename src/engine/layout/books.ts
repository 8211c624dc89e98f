import type { Size } from '../base/geometry.ts';
import type { Edition } from '../template/edition.ts';
import { chartPages } from './charts.ts';
import type { Rulebook } from './rulebook/rulebook.ts';

/** Loads the Markdown engine only for a deck that has a rulebook. */
export async function rulebookOf(edition: Edition, paper: Size): Promise<Rulebook | undefined> {
  if (!edition.project.rulebook) return undefined;
  return (await import('./rulebook/rulebook.ts')).rulebookPages(edition, paper);
}

export const drawBooks = async (edition: Edition, paper: Size) => ({
  charts: chartPages(edition, paper),
  rulebook: await rulebookOf(edition, paper),
});
