import { join } from 'node:path';
import { expect, test } from 'vitest';
import { memoryDeck, ROOT, scrollwork } from '../support/deck.ts';
import { copy, readBytes } from '../support/host.ts';
import { readPdf } from '../support/pdf.ts';

// Each file is a miniature of a kind that people publish.

async function built(file, ...flags) {
  const folder = memoryDeck();
  copy(join(ROOT, 'test/starter/real-games'), folder);
  const { stdout } = await scrollwork('build', join(folder, file), '--json', ...flags);
  const { files, diagnostics, notes = [] } = JSON.parse(stdout);
  const { pages } = await readPdf(readBytes(files[0].path));
  return {
    cards: files[0].cards,
    pages: pages.map(({ text }) => text.replace(/\s+/g, ' ')),
    warnings: [...new Set(diagnostics.map(({ code }) => code))].sort(),
    notes: notes.join('\n'),
  };
}

test.each(['amount', 'anzahl', 'at-count', 'in-deck', 'qty-dot'])(
  '%s.csv counts five cards, and says so',
  async (name) => {
    const { cards, notes } = await built(`count-headings/${name}.csv`);
    expect(cards).toBe(5);
    expect(notes).toContain('is read as the number of copies');
  },
);

test.each([
  ['name-not-first.csv', 3, /^Spark Deal 1 damage\./, []],
  ['no-names.csv', 3, /Ferry Cross the river\..*Skip your next turn\./, []],
  ['ids.csv', 4, /Reef \(promo\)/, ['repeated-id']],
  ['art-notes.csv', 2, /an old man with a sack/, ['missing-picture']],
  ['symbols.csv', 4, /Trump is ♠ or ♥/, []],
  ['one-long-card.csv', 5, /Draw a card\..*1\/3.*3\/3/, ['continued-card']],
  ['web-text.json', 2, /• Discard a crate & draw\./, ['unknown-tag']],
  ['keyed.json', 5, /Lantern.*Rope/, []],
  ['language-columns.csv', 2, /^Lantern Light a room\. Rope Climb a wall\. language-columns/, []],
  ['latin-2.csv', 2, /Świeca.*Źródło/, []],
  ['own-size.csv', 2, /Map.*Coin/, ['mixed-sizes']],
  ['art-in-folder/cards.csv', 1, /LIGHT/, ['replaced-font']],
  ['silent', 1, /is quick/, []],
  ['no-headings.tsv', 3, /^POTTERY/i, []],
  ['slips.csv', 1, /Wood:Cloth:String/, ['missing-picture', 'stray-tag']],
  ['tool-columns.csv', 2, /^(Pear Score one\. ?){2}tool-columns/, []],
])('%s prints %i cards', async (file, cards, words, warnings) => {
  expect(await built(file)).toMatchObject({ cards, pages: [expect.stringMatching(words)], warnings });
});

test('flashcards have their answers on their backs', async () => {
  const { pages } = await built('flashcards.csv');
  expect(pages).toEqual([expect.not.stringContaining('Lima'), expect.stringContaining('Lima')]);
});

test('language columns print with --lang', async () => {
  expect((await built('language-columns.csv', '--lang', 'de')).pages[0]).toMatch(/^Laterne/);
});
