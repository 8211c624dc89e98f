import { expect, test } from 'vitest';
import { expansion, games, OTTER, RULES } from './support.ts';

const otter = (from, to) => expansion(OTTER.replace(from, to));
const withRules = (rules, cards = expansion()) => games({ 'reef/rules.yaml': rules, 'reef/cards.yaml': cards });

test.each([
  ['navy', 'navvy', 'unknown-faction'],
  ['cost: 2', 'cost: 6', 'out-of-range'],
  ['cost: 2', 'cost: 0', 'free-crew'],
  ['cost: 2', 'cost: 2, beats: gul', 'unknown-card'],
  ['cost: 2', 'cost: 2, text: "{cards.gul.name}"', 'unknown-value'],
  ['otter', 'gull', 'duplicate-id'],
])("the base's rules catch %s written as %s", async (from, to, code) => {
  const found = await games({ 'reef/cards.yaml': otter(from, to) }).diagnostics();
  expect(found).toMatchObject([{ code, file: 'cards.yaml' }]);
  if (to.includes('gul')) expect(found[0].hint + found[0].message).toContain('"gull"');
});

test('a reprint keeps its id, and takes the place of the card', async () => {
  const { printed } = withRules(
    'setup: { base: { cards: 4, replaced: [{ card: gull, count: 3 }] } }',
    otter('otter', 'gull, text: "I am {cards.gull.name}."'),
  );
  expect(await printed()).toContain('I am Otter.');
});

test('an expansion adds terms, types, options and values without copying the rest', async () => {
  const { printed } = withRules(
    `vocabulary: { factions: { wild: Wild, guild: Traders }, moods: [calm] }
types:
  beast: { extends: crew, fields: { mood: { refers: moods } } }
  crew: { fields: { rarity: { options: [mythic] }, cost: { max: 9 } } }
values: { hand: { most: 8 } }`,
    expansion(`{ id: a, name: A, type: beast, faction: wild, cost: 9, mood: calm, rarity: mythic },
  { id: b, name: B, type: crew, faction: guild, cost: 1, rarity: rare, text: "{faction.rank} {rules.hand.start} {rules.hand.most}" }`),
  );
  expect(await printed()).toMatch(/A \/ Wild \/ Cost 9.*B \/ Traders \/ Cost 1 \/ 2 5 8/);
});

test('a list of terms takes more, as a list or with names', async () => {
  for (const added of ['[wild, navy]', '{ wild: Wild }']) {
    const { codes } = games({
      'base/rules.yaml': RULES.replace(/factions: .*/, 'factions: [navy, guild]'),
      'reef/rules.yaml': `vocabulary: { factions: ${added} }`,
      'reef/cards.yaml': expansion(`${OTTER}, { name: Eel, type: crew, faction: wild, cost: 1 }`),
    });
    expect(await codes()).toEqual([]);
  }
});

test("naming the base's own file adds nothing, and its totals are not the expansion's", async () => {
  expect(await games({ 'reef/cards.yaml': expansion(OTTER, 'rules: ../base/rules.yaml') }).codes()).toEqual([]);
});

test("its own totals and checks of the deck count its own cards, and a card's check sees both games", async () => {
  const checks = `checks:
  - { code: one-card, assert: "size(cards) == 1 && card('pilot').cost == 4" }
  - { code: dearest, each: crew, assert: "cards.all(c, c.cost <= cost)", message: "{cards.pilot.name} costs more" }`;
  expect(await withRules(`totals: { cards: 2 }\n${checks}`).diagnostics()).toMatchObject([
    { code: 'wrong-total', file: 'rules.yaml', message: 'the deck has 1 card, not 2' },
    { code: 'dearest', message: 'Old Pilot costs more' },
  ]);
});

test("a check with the code of one of the base's replaces it", async () => {
  const rules = 'checks: [{ code: free-crew, each: crew, assert: cost >= 0 }]';
  expect(await withRules(rules, otter('cost: 2', 'cost: 0')).codes()).toEqual([]);
});

test("a mistake in the added rules is placed in the expansion's file", async () => {
  const found = await withRules('\ntypes: { beast: { extends: crwe } }').diagnostics();
  expect(found).toMatchObject([{ code: 'unknown-type', file: 'rules.yaml', line: 2, hint: 'did you mean "crew"?' }]);
  const [typo] = await withRules('checks: [{ each: crew, assert: cost > cots }]').diagnostics();
  expect(typo).toMatchObject({ file: 'rules.yaml', line: 1, column: 39 });
});

test("the base's brackets thin the cards that the expansion lists", async () => {
  const { run, printed } = games({
    'reef/rulebook.md': '{{#each setup.brackets}}{{left}} of {{withBase}}{{/each}} cards',
    'base/rules.yaml': `${RULES}setup: { brackets: [{ from: 2, remove: 2 }], cards: [gull] }`,
    'reef/rules.yaml': 'setup: { cards: [otter] }',
    'reef/cards.yaml': otter('cost: 2', 'cost: 2, count: 5'),
  });
  expect((await run('build', '--players', '2', '--strict')).stdout).toContain('3 cards');
  // The base loses two of its four as well.
  expect(await printed('en/rulebook-a4.pdf')).toContain('3 of 5 cards');
});
