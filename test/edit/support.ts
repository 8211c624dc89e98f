import { join } from 'node:path';
import { Problems } from '../../src/engine/base/problems.ts';
import { openProject } from '../../src/engine/commands/open/project.ts';
import { Draft } from '../../src/engine/edit/draft.ts';
import { remove, testHost, writeFile } from '../support/host.ts';

/** Makes an edit to a deck and saves it. `plan` gets a draft, and the project if the deck can be opened. */
export async function editDeck(folder, plan) {
  const draft = new Draft(testHost, folder);
  const result = await plan(draft, await openProject(testHost, { deck: folder }, new Problems()).catch(() => {}));
  for (const { path, after } of draft.changes())
    if (after) writeFile(join(folder, path), after);
    else remove(join(folder, path));
  return result;
}
