import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { copyExpansion, diagnosticsOf, edit, memoryDeck, scrollwork } from '../support/deck.ts';
import { makeFolder, readBytes, writeFile } from '../support/host.ts';
import { readPdf } from '../support/pdf.ts';

const RULES = `format: 1
vocabulary:
  categories: [town, wild]
  guilds: { masons: Masons, weavers: { name: Silk Weavers, colour: red } }
fields:
  rarity: { options: [common, rare] }
types:
  building:
    category: town
    fields:
      cost: { kind: integer, required: true, min: 0, max: 9 }
      weight: { kind: number, step: 0.5 }
      serial: string
      open: boolean
      paint: colour
      badge: icon
      guilds: { kind: list, max: 2, unique: true, of: { refers: guilds } }
      needs: { refers: cards }
      yield: { fields: { amount: { kind: integer, required: true, min: 1, code: bad-yield } } }
  tower:
    extends: building
`;

const deckOf = (card, rules = RULES) =>
  memoryDeck({
    'rules.yaml': rules,
    'cards.yaml': `rules: rules.yaml\ncards:\n  - name: Mill\n    ${card.replaceAll('\n', '\n    ')}\n`,
  });

describe('a card under a rules model', () => {
  it('has its fields in their declared kinds', async () => {
    const deck = deckOf('type: tower\ncost: +3\nweight: "1,5"\nserial: 12\nopen: Yes\nguilds: masons');
    expect(JSON.parse((await scrollwork('list', deck, '--json')).stdout).cards).toEqual([
      {
        id: 'mill',
        name: 'Mill',
        count: 1,
        type: 'tower',
        category: 'town',
        cost: 3,
        weight: 1.5,
        serial: '12',
        open: true,
        guilds: ['masons'],
      },
    ]);
    expect(await diagnosticsOf(deck)).toEqual([]);
  });

  it.each([
    ['cots: 3', 'unknown-field', 5, 'did you mean "cost"?'],
    ['cost: many', 'wrong-kind', 11, 'digits'],
    ['cost: 2.5', 'wrong-kind', 11, 'digits'],
    ['cost: 10', 'out-of-range', 11, 'nearest allowed is 9'],
    ['cost:', 'missing-field', 5, 'cost'],
    ['weight: 1.2\ncost: 1', 'off-step', 13, '1 or 1.5'],
    ['rarity: comon\ncost: 1', 'unknown-choice', 13, '"common"'],
    ['paint: blu\ncost: 1', 'wrong-kind', 12, 'quotes'],
    ['badge: anvill\ncost: 1', 'unknown-icon', 12, '"anvil"'],
    ['guilds: [masons, weaver]\ncost: 1', 'unknown-guild', 22, '"weavers"'],
    ['guilds: [Silk Weavers]\ncost: 1', 'unknown-guild', 14, '"weavers"'],
    ['guilds: [masons, masons]\ncost: 1', 'duplicate-value', 22, 'take one out'],
    ['needs: mil\ncost: 1', 'unknown-card', 12, '"mill"'],
    ['yield: { amount: 0 }\ncost: 1', 'bad-yield', 22, '1'],
    ['yield: { amuont: 1 }\ncost: 1', 'unknown-field', 14, '"amount"'],
    ['category: wild\ncost: 1', 'wrong-category', 15, 'town'],
    ['category: twon\ncost: 1', 'unknown-category', 15, '"town"'],
    ['assumed: [cots]\ncost: 1', 'unknown-field', 15, '"cost"'],
  ])('reports %j as %s, once', async (lines, code, column, hint) => {
    expect(await diagnosticsOf(deckOf(`${lines}\ntype: building`))).toEqual([
      expect.objectContaining({
        code,
        severity: 'error',
        file: 'cards.yaml',
        line: 4,
        column,
        card: 'mill',
        hint: expect.stringContaining(hint),
      }),
    ]);
  });

  it('is not told off for the fields of a misspelt type', async () => {
    expect(await diagnosticsOf(deckOf('type: biulding\ncost: 1'))).toMatchObject([{ code: 'unknown-type', line: 4 }]);
  });
});

describe('a mistake in rules.yaml', () => {
  it.each([
    ['required: true, min: 0', 'requierd: true, min: 0', 'unknown-setting', '"required"'],
    ['kind: number', 'kind: numbre', 'unknown-choice', '"number"'],
    ['serial: string', 'serial: strng', 'unknown-choice', '"string"'],
    ['min: 0, max: 9', 'min: 9, max: 0', 'bad-rule', 'swap'],
    ['max: 9', 'max: nine', 'wrong-kind', 'digits'],
    ['refers: guilds', 'refers: gilds', 'unknown-vocabulary', '"guilds"'],
    ['max: 2, unique', 'step: 2, unique', 'bad-rule', 'of:'],
    ['extends: building', 'extends: bilding', 'unknown-type', '"building"'],
    ['extends: building', 'extends: tower', 'bad-rule', 'out'],
    ['colour: red', 'colour: rde', 'wrong-kind', 'red'],
    ['format: 1', 'format: 2', 'newer-format', 'update'],
    ['format: 1', 'game: sword-and-sails', 'unknown-game', '"swords-and-sails"'],
    ['format: 1', 'assumed: [hand]', 'unknown-value', ''],
  ])('%s → %s is %s', async (from, to, code, hint) => {
    const deck = deckOf('type: building\ncost: 1');
    const line = edit(deck, 'rules.yaml', from, to);
    expect(await diagnosticsOf(deck)).toEqual([
      expect.objectContaining({ code, file: 'rules.yaml', line, hint: expect.stringContaining(hint) }),
    ]);
  });
});

it('reports several mistakes in the expansion in one run, each once', async () => {
  const deck = copyExpansion(memoryDeck());
  const lines = [
    edit(deck, 'cards.yaml', 'It is wholly cancelled.', 'It is wholly cancelled. '.repeat(30), 'id: fire-brigade') - 1,
    edit(deck, 'cards.yaml', 'art: linked-rings', 'art: linked-ring'),
    edit(deck, 'cards.yaml', '[north-sea, byzantine]', '[north-sea, byzantin]'),
    edit(deck, 'cards.yaml', 'unit: HC', 'unit: XC', 'id: khazar-elite'),
    edit(deck, 'cards.yaml', 'id: irish-fianna', 'id: khazar-elite'),
    edit(deck, 'cards.yaml', 'name: Famine', 'name: Famine 飢'),
  ];
  edit(deck, 'cards.yaml', 'count: 2', 'count: 3', 'id: plague');
  const found = await diagnosticsOf(deck);
  expect(found.filter(({ file }) => file === 'cards.yaml').map(({ code, line }) => [code, line])).toEqual(
    ['text-overflow', 'unknown-icon', 'unknown-faction', 'unknown-unit', 'duplicate-id', 'missing-glyph'].map(
      (code, index) => [code, lines[index]],
    ),
  );
  expect(found.filter(({ file }) => file !== 'cards.yaml')).toMatchObject([
    { code: 'wrong-total', severity: 'warning', message: 'the deck has 121 cards, not 120' },
  ]);
});

it('lets card text and templates read the term or card that a field refers to', async () => {
  const deck = deckOf(
    'type: building\ncost: 1\nguilds: [weavers]\nneeds: mill\ntext: "{guilds.0.name} need a {needs.name}"',
  );
  makeFolder(join(deck, 'templates/cards'));
  writeFile(join(deck, 'templates/cards/default.svg.hbs'), '<svg><textbox>{{text}} at {{needs.cost}}</textbox></svg>');
  expect((await scrollwork('build', deck)).status).toBe(0);
  expect((await readPdf(readBytes(join(deck, 'output/en/cards-a4.pdf')))).pages[0].text).toContain(
    'Silk Weavers need a Mill at 1',
  );
});

it.each([
  ['type != "Tower"', '"tower"'],
  ['category in ["town", "wlid"]', '"wild"'],
  ['"mason" in guilds', '"masons"'],
  ['cards.all(c, c.rarity != "rar")', '"rare"'],
  ['cost != "3"', 'quotes'],
])('refuses the check %s, which could never fail', async (assertion, hint) => {
  const deck = deckOf('type: building\ncost: 1', `${RULES}checks:\n  - each: card\n    assert: '${assertion}'\n`);
  expect(await diagnosticsOf(deck)).toMatchObject([
    { code: 'bad-check', file: 'rules.yaml', line: 24, hint: expect.stringContaining(hint) },
  ]);
});
