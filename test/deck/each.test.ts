import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Problems } from '../../src/engine/base/problems.ts';
import { openProject } from '../../src/engine/commands/open/project.ts';
import { translateProject } from '../../src/engine/commands/open/translate-project.ts';
import { diagnosticsOf, edit, memoryDeck, scrollwork } from '../support/deck.ts';
import { readText, testHost } from '../support/host.ts';
import { open } from './support.ts';

const cardsOf = (item, files = {}) => open({ 'cards.yaml': `cards:\n  - ${item}\n`, ...files });
const valuesOf = async (item, field) => (await cardsOf(item)).cards.map((card) => card[field]);
const PACK = 'each: { suit: [hearts, spades], rank: [A, 2..3] }\n    name: "{rank} of {suit}"';

describe('each', () => {
  test('makes a card for each combination, in its place among the others', async () => {
    const { cards, found } = await cardsOf(`name: First\n  - ${PACK}\n  - name: Joker`);
    expect(found).toEqual([]);
    expect(cards.map(({ id }) => id).join(' ')).toBe(
      'first a-of-hearts 2-of-hearts 3-of-hearts a-of-spades 2-of-spades 3-of-spades joker',
    );
    expect(cards[2]).toEqual({ id: '2-of-hearts', name: '2 of hearts', suit: 'hearts', rank: 2, count: 1 });
  });

  test('works in a component, in a file that the deck names, and with no name', async () => {
    const { cards, found } = await open({
      'cards.yaml': 'cards: more.yaml\ncomponents:\n  coins:\n    cards: [{ each: { value: [1, 5] }, id: coin }]',
      'more.yaml': '- each: { colour: [red, blue], number: 1..2 }',
    });
    expect(found).toEqual([]);
    expect(cards.map(({ id, count }) => `${id} ${count}`).join()).toBe(
      'red-1 1,red-2 1,blue-1 1,blue-2 1,coin-1 1,coin-5 1',
    );
  });

  test.each([
    ['3..1', [3, 2, 1]],
    ['-1..1', [-1, 0, 1]],
    ['10..35 by 10', [10, 20, 30]],
    ['08..10', ['08', '09', 10]],
    ['[A..C, 7, "Wait..."]', ['A', 'B', 'C', 7, 'Wait...']],
  ])('reads %s', async (range, values) => expect(await valuesOf(`each: { n: ${range} }`, 'n')).toEqual(values));

  test('fills any field, and a set of fields wins over the item', async () => {
    const { cards, found } = await cardsOf(`each:
      suit: [{ suit: hearts, colour: red }]
      rank: [{ rank: 2, copies-of: 3 }, { rank: J, copies-of: 1, art: "{suit}-jack", template: court }]
    id: "{suit}/{rank}"
    count: "{copies-of}"
    art: "{colour}.png"
    marks: [{ on: "{rank}" }]
    text: '{cost} \\{rank} {rank, plural, one {suit} other {# {suit}}}'`);
    expect(found).toEqual([]);
    expect(cards).toMatchObject([
      { id: 'hearts/2', count: 3, art: 'red.png', marks: [{ on: 2 }] },
      { id: 'hearts/J', count: 1, art: 'hearts-jack', template: 'court' },
    ]);
    expect(cards[0].text).toBe('{cost} \\{rank} {rank, plural, one {suit} other {# hearts}}');
  });

  test.each([
    ['each: { side: [Franks, Goths] }\n    name: Loot\n    text: "For {side}"', ['loot-franks', 'loot-goths']],
    ['each: { suit: [♥, ♠] }\n    name: "A{suit}"', ['a-♥', 'a-♠']],
    ['each: { n: [-1, 1, +1] }\n    name: "Luck {n}"', ['luck--1', 'luck-1', 'luck-+1']],
    ['each: { name: [Wood, Ore] }', ['wood', 'ore']],
    ['each: { name: [Wood, Ore] }\n    name: "{name} pile"', ['wood-pile', 'ore-pile']],
    ['each: { kind: [{ tone: red, suit: a }, { tone: red, suit: b }] }\n    name: "{tone}"', ['red-a', 'red-b']],
    ['each: [{ good: Wood }, { good: Ore }]\n    name: "{good} pile"', ['wood-pile', 'ore-pile']],
  ])('gives ids that do not depend on the order: %s', async (item, ids) => {
    expect(await valuesOf(item, 'id')).toEqual(ids);
  });

  test.each([
    ['each: { a: [x], b: [] }', 'wrong-kind 2:24'],
    ['each: { a: [x], b: 2-10 }', 'wrong-kind 2:24'],
    ['each: { b: 2-10 }\n    name: "{b}"', 'wrong-kind 2:16'],
    ['each: { a: [x, [y]] }', 'wrong-kind 2:20'],
    ['each: { a: [1...5] }', 'wrong-kind 2:17'],
    ['each: { a: [x], b: [{ a: y }] }', 'duplicate-value 2:27'],
    ['each: { suit: [x] }\n    id: "c-{sute}"', 'unknown-value 3:12'],
    ['each: { suit: [{ tone: red }] }\n    name: "{suit.tone}"', 'unknown-value 3:12'],
    ['each: { a: 1..999999999999, b: 1..999999999999 }', 'over-limit 2:5'],
    ['each: { a: 1..30000 }\n  - each: { b: 1..30000 }', 'over-limit 3:5'],
    ['each:\n      count:\n        - 1\n        - many', 'bad-count 5:11'],
  ])('points at the mistake in %s', async (item, found) => expect((await cardsOf(item)).found).toEqual([found]));

  const OWN = 'name: Tax\n    each: { player: [1, 2] }';
  test.each([
    ['a text', 'name: Tax\n    each: 1..2', {}],
    ['plain fields', 'name: Tax\n    each: { player: 2 }', {}],
    ['lists that nothing asks for', OWN, {}],
    ['a placeholder', `${OWN}\n    text: "{each.player}"`, {}],
    ['a template', OWN, { 'templates/cards/default.svg.hbs': '{{#each each.player}}{{this}}{{/each}}' }],
    ['the rules', `${OWN}\nrules: rules.yaml`, { 'rules.yaml': 'fields: { each: group }' }],
    ['a column', 'more.csv', { 'more.csv': 'name,each.player[]\nTax,"1, 2"' }],
  ])('is a field like any other for %s', async (_, item, files) => {
    expect((await cardsOf(item, files)).cards).toMatchObject([{ name: 'Tax', each: expect.anything() }]);
  });

  test('says how to make cards of lists that nothing asks for', async () => {
    const { stderr } = await scrollwork('list', memoryDeck({ 'cards.yaml': `cards:\n  - ${OWN}` }));
    expect(stderr).toContain('write {player} in the name');
  });

  test.each([
    ['a template', OWN, { 'templates/cards/default.svg.hbs': '{{player}}' }],
    ['a default', `${OWN}\ndefaults: { text: "For {player}" }`, {}],
    ['a game with components', `${OWN}\ncomponents: { taxes: { where: player > 0 } }`, {}],
  ])('makes cards for %s', async (_, item, files) => expect((await cardsOf(item, files)).cards).toHaveLength(2));

  test('is not hindered by the same word in loops, labels and checks', async () => {
    const { cards } = await cardsOf(`${OWN}\nrules: rules.yaml`, {
      'templates/cards/default.svg.hbs': '{{#each tags}}{{t "for each one"}}{{~/each}}',
      'rules.yaml': 'checks: [{ each: card, assert: count > 0, message: each needs one }]',
    });
    expect(cards).toHaveLength(2);
  });
});

describe('translating each', () => {
  const keysOf = (deck) => readText(join(deck, 'locales/de.po')).match(/(?<=^msgctxt ")(each|card)\.[^"]+/gm);

  test('asks for the pattern and each value once, and leaves the fields that templates compare', async () => {
    const deck = memoryDeck({ 'cards.yaml': `cards:\n  - ${PACK}\n    text: Follow suit.\n    group: "{suit}"` });
    expect((await scrollwork('translate', 'de', deck)).stderr).toBe('');
    expect(keysOf(deck)).toEqual([
      'each.name.rank-of-suit',
      'each.rank.a',
      'each.suit.hearts',
      'each.text.follow-suit',
      'each.suit.spades',
    ]);
    const words = { 'name.rank-of-suit': '{suit}-{rank}', 'rank.a': 'Ass', 'suit.hearts': 'Herz' };
    for (const [key, text] of Object.entries({ ...words, 'text.follow-suit': 'Bediene.' }))
      edit(deck, 'locales/de.po', 'msgstr ""', `msgstr "${text}"`, `"each.${key}"`);
    const problems = new Problems();
    const { cards } = translateProject(await openProject(testHost, { deck }, problems), 'de', problems).game;
    expect(cards.map(({ name }) => name).join()).toBe('Herz-Ass,Herz-2,Herz-3,spades-Ass,spades-2,spades-3');
    expect({ ...cards[0].fields }).toMatchObject({
      id: 'a-of-hearts',
      suit: 'hearts',
      group: 'hearts',
      text: 'Bediene.',
    });

    edit(deck, 'locales/de.po', '{suit}-{rank}', '{farbe}-{rank}');
    expect((await diagnosticsOf(deck, '--lang', 'de')).map(({ severity }) => severity)).toContain('error');
  });

  test('goes card by card where the deck asks for that', async () => {
    const deck = memoryDeck({ 'cards.yaml': `translate: [name]\ncards:\n  - ${PACK}` });
    await scrollwork('translate', 'de', deck);
    expect(keysOf(deck)).toHaveLength(6);
    expect(keysOf(deck)[0]).toBe('card.a-of-hearts.name');
  });
});
