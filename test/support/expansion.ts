import { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject } from 'vitest';
import { copyExpansion, makeDeck, memoryDeck, scrollwork } from './deck.ts';

/** The folder with the PDFs of the expansion as it is. They are built once for all the tests of a run. */
export async function builtExpansion(language = 'en') {
  const folder = join(inject('scratch'), `expansion-${language}`);
  if (!existsSync(folder)) {
    const out = makeDeck();
    const flags = ['--lang', language, '--strict', '--out', out];
    expect(await scrollwork('build', copyExpansion(memoryDeck()), ...flags)).toMatchObject({ status: 0, stderr: '' });
    // Another worker may have finished the same build meanwhile.
    if (!existsSync(folder)) renameSync(out, folder);
  }
  return join(folder, language);
}
