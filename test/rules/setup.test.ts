import { expect, it } from 'vitest';
import { diagnosticsOf, edit, memoryDeck } from '../support/deck.ts';

const FILES = {
  'rules.yaml': `vocabulary:
  categories: [town, wild]
types:
  building: { category: town, fields: { cost: { kind: integer, min: 1, max: 4 }, serial: string } }
  tower: { extends: building }
  beast: { category: wild }
totals:
  cards: 9
  categories: { town: 6, wild: 3 }
  types: { building: 4, beast: 3 }
setup:
  brackets:
    - { from: 2, to: 4, remove: 2 }
    - { from: 5, to: 7, remove: 1 }
    - { from: 8, remove: 0 }
  cards: [mill, keep, wolf]
  base:
    cards: 10
    replaced:
      - { card: mill, count: 2 }
`,
  'cards.yaml': `rules: rules.yaml
cards:
  - { name: Mill, type: building, count: 4, serial: A }
  - { name: Keep, type: tower, count: 2, cost: 2 }
  - { name: Wolf, type: beast, count: 3 }
`,
};

it('accepts totals and a setup that add up', async () => {
  expect(await diagnosticsOf(memoryDeck(FILES))).toEqual([]);
});

it.each([
  ['cards: 9', 'cards: 11', 'wrong-total', 'the deck has 9 cards, not 11; add 2 copies'],
  ['town: 6', 'town: 5', 'wrong-total', 'the category town has 6 cards, not 5; take out 1 copy'],
  ['beast: 3', 'beast: 4', 'wrong-total', 'the type beast has 3 cards, not 4'],
  ['beast: 3', 'baest: 3', 'bad-rule', '"beast"'],
  ['wild: 3', 'wlid: 3', 'bad-rule', '"wild"'],
  ['from: 5', 'from: 6', 'bracket-gap', 'no bracket covers 5 players'],
  ['from: 5', 'from: 4', 'bracket-overlap', '2–4 and 4–7 both cover 4 players'],
  ['from: 5, to: 7', 'from: 5, to: 3', 'bad-rule', 'before it starts'],
  ['remove: 2', 'remove: 4', 'setup-removes-too-many', '2 cards have fewer; remove at most 2'],
  ['remove: 1', 'remvoe: 1', 'unknown-setting', '"remove"'],
  ['remove: 1', 'remove: -1', 'out-of-range', 'at least 0'],
  ['keep, wolf', 'keep, wlof', 'unknown-card', '"wolf"'],
  ['keep, wolf', 'keep, keep', 'duplicate-value', '"keep" twice'],
  ['card: mill', 'card: mil', 'missing-reprint', '"mill"'],
  ['cards: 10', 'cards: 1', 'bad-rule', 'more cards are replaced'],
  ['[town, wild]', '[town, wild, town]', 'duplicate-value', '"town" twice'],
  ['vocabulary:', 'vocabluary:', 'unknown-setting', '"vocabulary"'],
  ['fields:', 'feilds:', 'unknown-setting', '"fields"'],
  ['serial: string', 'serial: strng', 'unknown-choice', '"string"'],
  ['max: 4', 'max: 4, step: 5', 'bad-rule', 'no multiple of 5'],
  ['extends: building', 'extends: bilding', 'unknown-type', '"building"'],
  ['category: town', 'category: twon', 'unknown-category', '"town"'],
])('reports %s → %s in rules.yaml as %s, and nothing else', async (from, to, code, words) => {
  const deck = memoryDeck(FILES);
  const line = edit(deck, 'rules.yaml', from, to);
  const found = await diagnosticsOf(deck);
  expect(found).toMatchObject([{ code, file: 'rules.yaml', line }]);
  expect(`${found[0].message}; ${found[0].hint}`).toContain(words);
});

it.each([
  ['rules.yaml', 'remove: 2', 'remove: 3', { code: 'setup-removes-too-many', card: 'keep', line: 4 }],
  ['rules.yaml', 'from: 5, to: 7', 'from: 5', { code: 'bracket-overlap', line: 15 }],
  ['rules.yaml', 'category: town', 'extends: tower', { code: 'bad-rule', line: 5 }],
  ['rules.yaml', 'count: 2 }', 'count: 2 }\n      - { card: mill, count: 1 }', { code: 'duplicate-value', line: 21 }],
  ['cards.yaml', 'count: 4', 'count: four', { code: 'bad-count' }],
  ['cards.yaml', 'type: beast', 'type: baest', { code: 'unknown-type' }],
])('reports one fault for %s with %s → %j', async (file, from, to, expected) => {
  const deck = memoryDeck(FILES);
  edit(deck, file, from, to);
  expect(await diagnosticsOf(deck)).toMatchObject([expected]);
});
