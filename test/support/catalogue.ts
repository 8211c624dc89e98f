import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { SourceText } from '../../src/engine/base/problems.ts';
import { readPo } from '../../src/engine/formats/po.ts';
import { memoryDeck, scrollwork } from './deck.ts';
import { readText } from './host.ts';

export const hasGettext = spawnSync('msgfmt', ['--version']).status === 0;

/** What `msgfmt -c` has against this text. */
export function msgfmtComplaints(text) {
  const { status, stderr } = spawnSync('msgfmt', ['-c', '-o', '-', '-'], { input: text });
  return status === 0 ? String(stderr) : `${stderr}status ${status}`;
}

export const parsePo = (text) => readPo(new SourceText('de.po', text));

export const poText = (deck, language = 'de') => readText(join(deck, `locales/${language}.po`));

export const entryOf = (deck, key, language = 'de') =>
  parsePo(poText(deck, language)).entries.find((entry) => entry.key === key);

export const CARDS = `title: Tides
cards:
  - { id: plague, name: Plague, text: Lose 2 gold. }
  - { id: storm, name: Storm, text: Sink a ship. }
`;

export const GERMAN = `msgid ""
msgstr "Language: de\\n"

msgctxt "card.plague.name"
msgid "Plague"
msgstr "Pest"

# Ask about gold.
msgctxt "card.plague.text"
msgid "Lose 2 gold."
msgstr "Verliere 2 Goldstücke."
`;

/** Two cards, the first of them translated into German. Pass `makeDeck` to have them on the disk. */
export async function translatedDeck(files = {}, newDeck = memoryDeck) {
  const deck = newDeck({ 'cards.yaml': CARDS, 'locales/de.po': GERMAN, ...files });
  const { status, stderr } = await scrollwork('translate', 'de', deck);
  if (status !== 0) throw new Error(stderr);
  return deck;
}
