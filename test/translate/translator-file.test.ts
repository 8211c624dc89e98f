import { join } from 'node:path';
import { strFromU8, strToU8, unzipSync } from 'fflate';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { CARDS, entryOf, GERMAN, poText, translatedDeck } from '../support/catalogue.ts';
import { edit, memoryDeck, scrollwork } from '../support/deck.ts';
import { readText, testHost, writeFile } from '../support/host.ts';

describe("a translator's file", () => {
  beforeEach(() => void vi.spyOn(testHost.libraries, 'studioPage').mockReturnValue(strToU8('<html>')));

  const exportTo = (deck, name = 'de.html', ...flags) =>
    scrollwork('translate', 'de', deck, '--export', join(deck, name), ...flags);

  function packedIn(deck) {
    const [, facts, zip] = /^<html><script [^>]*data-commission="([^"]*)">([\w+/=]*)<\/script>\n$/.exec(
      readText(join(deck, 'de.html')),
    );
    return { ...JSON.parse(decodeURIComponent(facts)), files: unzipSync(Buffer.from(zip, 'base64')) };
  }

  it('holds what draws the game and the catalogue as it is saved, and nothing else from the folder', async () => {
    const deck = memoryDeck({
      'cards.yaml': `${CARDS}  - { id: sun, name: Sun, art: art/sun.svg }\n`,
      'art/sun.svg': '<svg viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>',
      'art/unused.svg': '<svg viewBox="0 0 2 2"/>',
      'contract.txt': 'Private',
    });
    await exportTo(deck);
    const { files, language, catalogue } = packedIn(deck);
    expect([language, catalogue]).toEqual(['de', 'locales/de.po']);
    expect(Object.keys(files).sort()).toEqual(['art/sun.svg', 'cards.yaml', 'locales/de.po']);
    expect(strFromU8(files[catalogue])).toBe(poText(deck));
  });

  it("keeps the translator's stored work apart from that on another version of the game", async () => {
    const deck = await translatedDeck();
    const idNow = async () => exportTo(deck).then(() => packedIn(deck).id);
    const first = await idNow();
    expect(await idNow()).toBe(first);
    edit(deck, 'cards.yaml', 'Sink a ship.', 'Sink two ships.');
    expect(await idNow()).not.toBe(first);
  });

  it('replaces no other page, and is never of part of a game', async () => {
    const deck = await translatedDeck({ 'site.html': '<p>Mine</p>' });
    expect((await exportTo(deck, 'site.html')).stderr).toContain('this is no file for a translator');
    expect(readText(join(deck, 'site.html'))).toBe('<p>Mine</p>');
    expect((await exportTo(deck, 'de.html', '--component', 'cards')).stderr).toContain('leave out --component');
  });
});

describe('a PO file that comes back', () => {
  async function imported(change, meanwhile = () => {}) {
    const deck = await translatedDeck();
    const returned = join(deck, 'inbox/de (1).po');
    writeFile(returned, change(poText(deck)));
    meanwhile(deck);
    return { deck, ...(await scrollwork('translate', 'de', deck, '--import', returned)) };
  }
  const sunk = (text) => text.replace('"Sink a ship."\nmsgstr ""', '"Sink a ship."\nmsgstr "Versenke ein Schiff."');

  it('is merged with what was translated here meanwhile', async () => {
    const { deck, status } = await imported(sunk, (deck) =>
      edit(deck, 'locales/de.po', '"Storm"\nmsgstr ""', '"Storm"\nmsgstr "Sturm"'),
    );
    const both = ['name', 'text'].map((field) => entryOf(deck, `card.storm.${field}`).translation);
    expect([status, ...both]).toEqual([0, 'Sturm', 'Versenke ein Schiff.']);
  });

  it('needs work where the source has changed since', async () => {
    const { deck, stderr } = await imported(sunk, (deck) => edit(deck, 'cards.yaml', 'Sink a ship.', 'Sink a fleet.'));
    expect(entryOf(deck, 'card.storm.text')).toMatchObject({ isFuzzy: true, previousSource: 'Sink a ship.' });
    expect(stderr).toMatch(/stale-translation.*de \(1\)\.po:\d+/);
  });

  it("keeps the translator's doubts and comments", async () => {
    const doubted = (text) => sunk(text).replace('msgctxt "card.storm.text"', '# Or a boat?\n#, fuzzy\n$&');
    const { deck } = await imported(doubted);
    expect(entryOf(deck, 'card.storm.text')).toMatchObject({ isFuzzy: true, comment: 'Or a boat?' });
  });

  it('is refused if it is in another language', async () => {
    const { deck, stderr, status } = await imported(() =>
      GERMAN.replace('Language: de', 'Language: fr').replace('Pest', 'Peste'),
    );
    expect([status, entryOf(deck, 'card.plague.name').translation]).toEqual([1, 'Pest']);
    expect(stderr).toMatch(/de \(1\)\.po.*this file is for fr, not de/s);
  });
});
