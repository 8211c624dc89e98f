import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { writePo } from '../../src/engine/formats/po.ts';
import { updateCatalogue } from '../../src/engine/model/translation/catalogue.ts';
import {
  CARDS,
  entryOf,
  GERMAN,
  hasGettext,
  msgfmtComplaints,
  parsePo,
  poText,
  translatedDeck,
} from '../support/catalogue.ts';
import { edit, makeDeck, memoryDeck, scrollwork } from '../support/deck.ts';
import { readText, writeFile } from '../support/host.ts';

const PO = 'locales/de.po';
const TEXT = 'card.plague.text';
const update = (deck) => scrollwork('translate', 'de', deck);
const entriesOf = (deck) => parsePo(poText(deck)).entries;
const NO_GETTEXT = 'gettext is not installed';

describe('a new catalogue', () => {
  test('has a stable key for each string, and says where it appears and how much room it has', async () => {
    const deck = memoryDeck({ 'cards.yaml': CARDS });
    expect((await update(deck)).stdout).toMatch(/^Created .*de\.po: 0 translated, 0 stale, \d+ missing/);
    const keys = entriesOf(deck).map(({ key }) => key);
    expect(keys.slice(0, 5)).toEqual(['deck.title', 'card.plague.name', TEXT, 'card.storm.name', 'card.storm.text']);
    expect(entryOf(deck, TEXT).note).toMatch(/^The text of the card Plague\.\nRoom for about \d+ characters\.$/);
  });

  test('has the room of a string measured again by an import only if the string is new', async () => {
    const deck = memoryDeck({ 'cards.yaml': CARDS });
    const sent = join(deck, 'de.csv');
    await scrollwork('translate', 'de', deck, '--export', sent);
    const { note } = entryOf(deck, TEXT);
    await scrollwork('translate', 'de', deck, '--import', sent);
    expect(entryOf(deck, TEXT).note).toBe(note);
    writeFile(join(deck, 'cards.yaml'), `${CARDS}\n  - { id: flood, name: Flood, text: Lose a field. }\n`);
    await scrollwork('translate', 'de', deck, '--import', sent);
    expect(entryOf(deck, 'card.flood.text').note).toMatch(/Room for about \d+ characters/);
  });

  test('can be English, for a deck that is not', async () => {
    const deck = memoryDeck({ 'cards.yaml': 'language: ru\ncards:\n  - { id: plague, name: Чума }' });
    await scrollwork('translate', 'en', deck);
    expect(parsePo(poText(deck, 'en')).headers).toMatchObject({ Language: 'en', 'X-Source-Language': 'ru' });
    expect(entryOf(deck, 'card.plague.name', 'en').source).toBe('Чума');
    expect((await scrollwork('translate', 'ru', deck)).status).toBe(2);
  });
});

describe('an update', () => {
  test('with no change changes no byte', async () => {
    const deck = await translatedDeck();
    const before = poText(deck);
    expect((await update(deck)).stdout).toMatch(/^No change/);
    expect(poText(deck)).toBe(before);
  });

  test('marks a changed source fuzzy, with the text that the translation was made for', async () => {
    const deck = await translatedDeck();
    for (const [from, to] of ['23', '34']) {
      edit(deck, 'cards.yaml', `${from} gold`, `${to} gold`);
      await update(deck);
      expect(poText(deck)).toContain(
        `#, fuzzy\n#| msgid "Lose 2 gold."\nmsgctxt "${TEXT}"\nmsgid "Lose ${to} gold."\nmsgstr "Verliere 2 Goldstücke."`,
      );
    }
    edit(deck, 'cards.yaml', '4 gold', '2 gold');
    await update(deck);
    expect(entryOf(deck, TEXT)).toMatchObject({ isFuzzy: false, previousSource: undefined });
  });

  test.each(['#, fuzzy\n', '#, fuzzy\n#| msgctxt "card.pox.text"\n#| msgid "Lose 2 gold."\n'])(
    'keeps a mark that it did not make: %j',
    async (mark) => {
      const deck = await translatedDeck({ [PO]: GERMAN.replace('gold.\n', `gold.\n${mark}`) });
      expect(entryOf(deck, TEXT).isFuzzy).toBe(true);
    },
  );

  test('keeps a removed string as obsolete, and revives it', async () => {
    const deck = await translatedDeck();
    const before = poText(deck);
    edit(deck, 'cards.yaml', '  - { id: plague', '# - { id: plague');
    expect((await update(deck)).stdout).toContain('2 obsolete');
    expect(poText(deck)).toContain(`# Ask about gold.\n#~ msgctxt "${TEXT}"\n#~ msgid "Lose 2 gold."\n#~ msgstr "Verl`);
    writeFile(join(deck, 'cards.yaml'), CARDS);
    await update(deck);
    expect(poText(deck)).toBe(before);
  });

  test('keeps comments, flags, references and headers', async () => {
    const marked = GERMAN.replace('gold.\n', 'gold.\n#: cards.yaml:3\n#, no-wrap, max-length:40\n');
    const headed = marked.replace('de\\n', 'de_DE\\nX-Generator: Poedit 3.4\\nContent-Type: ;\\n');
    const deck = await translatedDeck({ [PO]: `# By Anna\n${headed}\n# Left to do: Storm\n` });
    expect(parsePo(poText(deck))).toMatchObject({
      comment: 'By Anna\nLeft to do: Storm',
      headers: { Language: 'de_DE', 'X-Generator': 'Poedit 3.4' },
    });
    expect(entryOf(deck, TEXT)).toMatchObject({
      comment: 'Ask about gold.',
      flags: ['no-wrap', 'max-length:40'],
      references: 'cards.yaml:3',
    });
  });

  test('follows a card whose id has changed, even if its text has too', async () => {
    const deck = await translatedDeck();
    edit(deck, 'cards.yaml', 'plague, name: Plague, text: Lose 2', 'pox, name: Plague, text: Lose 3');
    await update(deck);
    expect(entryOf(deck, 'card.pox.name')).toMatchObject({ translation: 'Pest', isFuzzy: false });
    expect(entryOf(deck, 'card.pox.text')).toMatchObject({ translation: 'Verliere 2 Goldstücke.', isFuzzy: true });
    expect(poText(deck)).not.toContain('#~');
  });

  test('follows paragraphs and labels that are moved or edited', async () => {
    const [deal, win] = ['Deal five cards to each player.', 'The richest player wins the game.'];
    const deck = await translatedDeck({
      'rulebook.md': `# Setup\n\n${deal}\n\n${win}\n`,
      'templates/cards/default.svg.hbs': '<svg><textbox width="50" height="9">{{t "Upkeep cost"}}</textbox></svg>',
    });
    const catalogue = parsePo(poText(deck));
    const entries = catalogue.entries.map((entry) => ({ ...entry, translation: `DE ${entry.source}` }));
    writeFile(join(deck, PO), writePo({ ...catalogue, entries }));
    const [added, edited] = ['Show two coins to each player.', 'Deal six cards to each player.'];
    writeFile(join(deck, 'rulebook.md'), `# Setup\n\n${added}\n\n${edited}\n\n# The end\n\n${win}\n`);
    edit(deck, 'templates/cards/default.svg.hbs', 'cost', 'costs');
    await update(deck);
    const bySource = Object.fromEntries(entriesOf(deck).map((entry) => [entry.source, entry]));
    expect(bySource[win]).toMatchObject({ translation: `DE ${win}`, isFuzzy: false });
    expect(bySource[edited]).toMatchObject({ translation: `DE ${deal}`, isFuzzy: true, previousSource: deal });
    expect(bySource[added].translation).toBe('');
    expect(bySource['Upkeep costs']).toMatchObject({ translation: 'DE Upkeep cost', isFuzzy: true });
  });

  test('never loses a translation or passes an outdated one, whatever becomes of the deck', () => {
    const key = fc.constantFrom('card.a.name', 'card.a.text', 'card.b.name', 'card.b.text', 'label.x', 'label.y');
    const text = fc.constantFrom('Draw a card.', 'Draw 2 cards.', 'Draw 3 cards.', 'Pass');
    const strings = fc.uniqueArray(fc.record({ key, text }), { selector: (string) => string.key });
    const facts = { title: 'Tides', language: 'de', sourceLanguage: 'en' };
    const updated = (old, deck) => parsePo(writePo(updateCatalogue(old, deck, () => 'Here.', facts)));
    const property = fc.property(fc.array(strings, { minLength: 2, maxLength: 6 }), (decks) => {
      const madeFor = new Map();
      let catalogue: unknown;
      for (const deck of decks) {
        const next = updated(catalogue, deck);
        expect(writePo(updated(next, deck))).toBe(writePo(next));
        expect(next.entries.flatMap(({ translation }) => translation || []).sort()).toEqual([...madeFor.keys()].sort());
        for (const { translation, source, isFuzzy } of next.entries)
          if (translation) expect(isFuzzy).toBe(madeFor.get(translation) !== source);
        const entries = next.entries.map((entry) => {
          const translation = entry.translation || `T${madeFor.size}`;
          if (!entry.translation) madeFor.set(translation, entry.source);
          return { ...entry, translation };
        });
        catalogue = { ...next, entries };
      }
    });
    fc.assert(property, { numRuns: 60 });
  });
});

describe('a catalogue that another program has saved', () => {
  test('is left alone with a byte order mark, CRLF, other wrapping and headers in another order', async () => {
    const deck = await translatedDeck();
    const saved = `\ufeff${poText(deck)}`
      .replace('"Language: de\\n"', '"POT-Creation-Date: \\n"\n$&\n"Plural-Forms: nplurals=2; plural=(n != 1);\\n"')
      .replace('utf-8', 'UTF-8')
      .replace('"Verliere 2 ', '""\n"Verliere "\n"2 ')
      .replaceAll('\n', '\r\n');
    writeFile(join(deck, PO), saved);
    expect((await update(deck)).stdout).toMatch(/^No change.* 2 translated/);
    expect(poText(deck)).toBe(saved);
  });

  test('is read in the encoding that it names', async () => {
    const text = GERMAN.replace('de\\n', '$&Content-Type: text/plain; charset=ISO-8859-15\\n').replace('Pest', '2 ¤');
    const deck = await translatedDeck({ [PO]: Buffer.from(text, 'latin1') });
    expect(entryOf(deck, 'card.plague.name').translation).toBe('2 €');
  });

  test('is found as pt_BR.po', async () => {
    const deck = memoryDeck({ 'cards.yaml': CARDS, 'locales/pt_BR.po': GERMAN });
    expect((await scrollwork('translate', 'pt-br', deck)).stdout).toMatch(/^Updated .*pt_BR\.po: 2 translated/);
    expect(poText(deck, 'pt_BR')).toContain('"Language: pt_BR\\n"');
  });

  test('passes msgfmt -c, and is left alone after msgmerge', async ({ skip }) => {
    skip(!hasGettext, NO_GETTEXT);
    const deck = await translatedDeck({}, makeDeck);
    edit(deck, 'cards.yaml', '2 gold', '3 gold for each of the cities that you hold and for each of your ships');
    await update(deck);
    expect(msgfmtComplaints(poText(deck))).toBe('');
    edit(deck, 'cards.yaml', 'Plague', '"7"');
    await update(deck);
    expect(poText(deck)).toContain('#~ msgstr "Pest"');
    expect(msgfmtComplaints(poText(deck))).toBe('');
    const path = join(deck, PO);
    execFileSync('msgmerge', ['--quiet', '--previous', '--width=30', '-o', path, path, path]);
    expect((await update(deck)).stdout).toMatch(/^No change.* 1 stale.* 1 obsolete/);
  });
});

test.each([
  ['"Pest"', '"Die "Pest""', 6, 'this line cannot be read'],
  ['"Pest"', '"Pest', 6, 'this line cannot be read'],
  ['"Pest"', '„Pest“', 6, 'this line cannot be read'],
  ['"Pest"', '"Pest \\*"', 6, '\\* means nothing in a PO file'],
  ['msgstr "Pest"', 'msgstr[0] "Pest"', 6, "gettext's own plurals are not used here"],
  ['msgstr "Pest"\n\n# Ask about gold.', '', 7, 'msgctxt cannot follow msgid'],
  ['msgstr "Pest"', '# Sure?\nmsgstr "Pest"', 6, 'a comment cannot stand inside an entry'],
  ['# Ask about gold.', '# Ask\n"more"', 9, 'this text belongs to no entry'],
  ['# Ask about gold.', '<<<<<<< HEAD', 8, 'this mark is left from merging two versions of the file'],
  ['# Ask about gold.', '#~ msgid "Old\n#~ msgstr "Alt"', 8, 'this line cannot be read'],
  ['plague.text', 'plague.name', 11, '"card.plague.name" has two entries'],
  ['msgstr "Verliere 2 Goldstücke."', '', 10, 'the file ends in the middle of an entry'],
])('a broken catalogue is refused at its line and left as it is: %j as %j', async (from, to, line, message) => {
  const broken = GERMAN.replace(from, to);
  const deck = memoryDeck({ 'cards.yaml': CARDS, [PO]: broken });
  const { status, stdout } = await scrollwork('translate', 'de', deck, '--json');
  expect([status, JSON.parse(stdout).diagnostics]).toMatchObject([1, [{ code: 'syntax', line, message }]]);
  expect(readText(join(deck, PO))).toBe(broken);
});
