import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { CARD_SIZES } from '../../src/engine/model/sizes.ts';
import { built } from '../pictures/support.ts';
import { diagnosticsOf, memoryDeck, openEdition, scrollwork } from '../support/deck.ts';
import { readBytes, writeFile } from '../support/host.ts';
import { readPdf } from '../support/pdf.ts';

const SENTENCE = 'Each other player discards a card or pays 2 coins. ';
const columns = (count) => Object.fromEntries(Array.from({ length: count }, (_, at) => [`power ${at}`, 10 + at]));
const deckOf = (cards, size = 'poker') =>
  memoryDeck({ 'cards.yaml': JSON.stringify({ title: 'The Remarkably Long Title of Our Game', size, cards }) });

const OPTIONAL = { art: 'crown', cost: 0, type: 'Hero', text: SENTENCE, flavor: 'So it goes.', speed: 3 };
const EVERY_MIX = Array.from({ length: 64 }, (_, mix) => ({
  name: `Card ${mix}`,
  ...Object.fromEntries(Object.entries(OPTIONAL).filter((_field, bit) => mix & (1 << bit))),
}));
const CROWDED = [
  { name: 'Wordy', art: 'crown', type: 'Spell', text: SENTENCE.repeat(10) },
  { name: 'Lines', art: 'crown', text: 'One\nTwo\nThree\nFour\nFive\nSix\nSeven\nEight' },
  { name: 'Stats', art: 'crown', text: SENTENCE, ...columns(16) },
  { name: 'Only stats', cost: 2, type: 'Unit', ...columns(6) },
  { name: 'Art and stats', art: 'crown', type: 'Unit', ...columns(6) },
  { name: 'Badges', art: 'crown', 'maximum damage': 'Formidable', 'movement range': 'Everywhere' },
  {
    name: 'The Long-Winded Chancellor of the Exchequer',
    type: 'Legendary Creature — Human Advisor',
    cost: '2 wood, 1 stone',
    art: 'crown',
    text: SENTENCE.repeat(4),
  },
];

describe('the built-in face and back', () => {
  test.each([...Object.keys(CARD_SIZES), '88.9x63.5mm', '63x41mm', '120x70mm'])(
    'hold crowded %s cards',
    async (size) => {
      const edition = await openEdition(deckOf(CROWDED, size));
      for (const card of edition.game.cards) edition.face(card);
      edition.back(edition.game.cards[0]);
      expect(edition.problems.list().map(({ cards, message }) => `${cards[0]?.name}: ${message}`)).toEqual([]);
    },
  );

  test.each(['poker', '63x41mm'])('hold any mix of fields at %s', async (size) => {
    expect(await diagnosticsOf(deckOf(EVERY_MIX, size))).toEqual([]);
  });

  test('never shrink text below 4.5 pt', async () => {
    expect(await diagnosticsOf(deckOf([{ name: 'A', text: SENTENCE.repeat(900) }], 'mini-us'))).toMatchObject([
      { code: 'text-overflow', message: expect.stringContaining('even at 4.5 pt') },
    ]);
  });

  test('never overflow, whatever the columns', async () => {
    const word = fc.constantFrom('Go', 'Fire', 'Warden', 'Unstoppable', '7', '12', '+3', '—');
    const words = (most) => fc.array(word, { minLength: 1, maxLength: most }).map((some) => some.join(' '));
    const value = fc.oneof(fc.nat(99), fc.boolean(), words(1), words(4), words(30));
    const own = fc.record(
      {
        name: words(14),
        subtitle: words(9),
        type: words(9),
        cost: value,
        text: words(150),
        flavor: words(20),
        art: fc.constant('crown'),
      },
      { requiredKeys: [] },
    );
    const card = fc
      .tuple(own, fc.dictionary(words(3), value, { maxKeys: 24, size: 'max' }))
      .map(([a, b]) => ({ ...b, ...a }));
    for (const size of ['poker', 'mini-us', 'tarot', 'square', '63x41mm', '120x70mm']) {
      const cards = fc.sample(card, 40).map((each, index) => ({ ...each, id: `c${index}` }));
      const errors = (await diagnosticsOf(deckOf(cards, size))).filter(({ severity }) => severity === 'error');
      expect(errors.map(({ card: id, message }) => [size, message, cards.find((each) => each.id === id)])).toEqual([]);
    }
  });

  test('give eight types eight colours', async () => {
    const deck = deckOf([...'abcdefghA'].map((type) => ({ name: type, type })));
    writeFile(join(deck, 'templates/cards/default.svg.hbs'), '<svg><text y="9">{{@tint}}</text></svg>');
    const tints = (await readPdf(await built(deck))).pages[0].text.match(/#[\da-f]{6}/g);
    expect(tints).toHaveLength(9);
    expect(new Set(tints).size).toBe(8);
    expect(tints[8]).toBe(tints[0]);
  });
});

test("the built-in face prints a term's name, in the language that is built", async () => {
  const deck = memoryDeck({
    'cards.yaml': 'rules: rules.yaml\ncards: [{ name: Hall, guild: masons, allies: [masons, weavers] }]',
    'rules.yaml': `vocabulary: { guilds: { masons: Stone Masons, weavers: Weavers } }
fields: { guild: { refers: guilds }, allies: { kind: list, of: { refers: guilds } } }`,
    'locales/de.po': 'msgctxt "rules.guilds.masons.name"\nmsgid "Stone Masons"\nmsgstr "Steinmetze"\n',
  });
  const printed = async (language) => {
    expect((await scrollwork('build', deck, '--lang', language)).status).toBe(0);
    const { pages } = await readPdf(readBytes(join(deck, 'output', language, 'cards-a4.pdf')));
    return pages[0].text.replaceAll('\n', ' ');
  };
  expect(await printed('en')).toContain('Guild Stone Masons Allies Stone Masons, Weavers');
  expect(await printed('de')).toContain('Guild Steinmetze Allies Steinmetze, Weavers');
});
