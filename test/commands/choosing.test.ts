import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { build, load } from '../../src/index.ts';
import { diagnosticsOf, makeDeck, memoryDeck, scrollwork } from '../support/deck.ts';
import { namesIn, readBytes, readText, writeFile } from '../support/host.ts';
import { readPdf } from '../support/pdf.ts';

const CARDS = `cards:
  - { name: Zebra, cost: 10, type: beast }
  - { name: Äpfel, cost: 9, type: food }
  - { name: "**Mole**", type: beast }
  - { name: Bread, cost: X, type: food, count: 0 }
  - { name: Ant, cost: 9, type: beast }
`;
const GAME = `${CARDS}components:
  coins: { cards: [{ each: { value: [1, 5] }, name: "{value}", id: coin, count: 4 }], shape: circle, size: 20mm }
`;

const listed = async (yaml, ...flags) =>
  JSON.parse((await scrollwork('list', memoryDeck({ 'cards.yaml': yaml }), '--json', ...flags)).stdout);
const idsOf = async (...args) => (await listed(...args)).cards.map(({ id }) => id).join(' ');
const namesOn = async (path) =>
  (await readPdf(readBytes(path))).pages.flatMap(({ text }) => text.match(/Zebra|Äpfel|Mole|Ant/g) ?? []).join(' ');

describe('--sort and --where', () => {
  test.each([
    [['--sort', 'cost'], 'äpfel ant zebra bread mole'],
    [['--sort', '-cost'], 'zebra äpfel ant bread mole'],
    [['--sort', 'Type,-cost'], 'zebra ant mole äpfel bread'],
    [['--sort', 'name'], 'ant äpfel bread mole zebra'],
    [['--where', "type == 'food'"], 'äpfel bread'],
    [['--where', 'cost < card("zebra").cost', '--only', 'ant,mole'], 'ant'],
    [['--where', 'cost > 99'], ''],
  ])('%j lists %s', async (flags, ids) => expect(await idsOf(CARDS, ...flags)).toBe(ids));

  test("words are in the order of the deck's language", async () => {
    expect(await idsOf(`language: sv\n${CARDS}`, '--sort', 'name')).toBe('ant bread mole zebra äpfel');
  });

  test.each([
    [['--sort', 'cots'], 'did you mean "cost"?'],
    [['--sort', 'cost desc'], 'as in -cost'],
    [['--where', 'cost = 9'], 'write =='],
    [['--where', 'type==food'], `"type == 'event'"`],
    [['--where', ''], 'ends too soon'],
    [['--where', 'cost > 99'], 'no card fits --where'],
  ])('%j is refused', async (flags, words) => {
    const { status, stderr } = await scrollwork('build', memoryDeck({ 'cards.yaml': CARDS }), ...flags);
    expect([status, stderr.replace(/\s+/g, ' ')]).toEqual([2, expect.stringContaining(words)]);
  });

  test('reach the sheets and the exports, which leave the whole game and its books alone', async () => {
    const deck = memoryDeck({ 'cards.yaml': CARDS, 'rulebook.md': '# Rules\n\nPlay.' });
    const flags = ['--where', "type == 'beast'", '--sort', 'name'];
    await scrollwork('build', deck, ...flags);
    await scrollwork('export', 'png', deck, '--dpi', '20', ...flags);
    expect(namesIn(join(deck, 'output/en'))).toEqual([
      '.png-selection.sha256',
      'cards-a4-selection.pdf',
      'png-selection',
    ]);
    expect(await namesOn(join(deck, 'output/en/cards-a4-selection.pdf'))).toBe('Ant Mole Zebra');
    const rows = readText(join(deck, 'output/en/png-selection/quantities.csv'));
    expect(rows.match(/\d+-\w+(?=\.png)/g)).toEqual(['001-ant', '002-mole', '003-zebra']);
  });

  test('a translation gets the same cards, in its own order', async () => {
    const deck = memoryDeck({ 'all.csv': 'name,name_de\nHorse,Zebra\nPear,Äpfel\nMole,Mole' });
    await scrollwork('build', join(deck, 'all.csv'), '--lang', 'de', '--where', "name != 'Mole'", '--sort', 'name');
    expect(await namesOn(join(deck, 'output/de/cards-a4-selection.pdf'))).toBe('Äpfel Zebra');
  });

  test('narrow a proof, a sign-off and an errata pack', async () => {
    const old = memoryDeck({ 'cards.yaml': `${CARDS}  - { name: Yak, type: beast }\n  - { name: Pie, type: food }` });
    const deck = memoryDeck({ 'cards.yaml': CARDS.replaceAll('cost: 9', 'cost: 8').replace('10', '11, new: true') });
    const flags = ['--where', "type == 'beast'", '--sort', 'name'];
    const textOf = async (name) =>
      (await readPdf(readBytes(join(deck, 'output/en', name)))).pages.map(({ text }) => text).join();
    await scrollwork('proof', deck, ...flags);
    expect((await textOf('proof-a4-selection.pdf')).match(/Zebra|Äpfel|Ant/g).slice(-1)).toEqual(['Zebra']);
    expect(await textOf('proof-a4-selection.pdf')).not.toContain('Äpfel');
    await scrollwork('build', deck, '--since', old, ...flags);
    const errata = await textOf('cards-a4-selection-errata.pdf');
    expect([...new Set(errata.match(/Zebra|Äpfel|Ant|Yak|Pie/g))]).toEqual(['Ant', 'Zebra', 'Yak']);
    expect((await scrollwork('build', deck, '--since', old, '--where', 'has(new)')).status).toBe(0);
    const { stdout } = await scrollwork('approve', deck, '--where', "type == 'food'", '--json');
    expect(JSON.parse(stdout).languages).toMatchObject([{ cards: ['äpfel'], books: [] }]);
  });

  test('are options of the API', async () => {
    const deck = makeDeck({ 'cards.yaml': GAME });
    const { cards } = await load(deck, { where: 'component == "coins"', sort: ['-value'] });
    expect(cards).toMatchObject([{ id: 'coin-5', component: 'coins' }, { id: 'coin-1' }]);
    const { files } = await build(deck, { component: ['cards'], where: 'cost == 9', sort: ['name'] });
    expect(await namesOn(files[0].path)).toBe('Ant Äpfel');
  });
});

describe('a game with components', () => {
  test('is listed with their shapes, sizes and counts', async () => {
    const { stdout } = await scrollwork('list', memoryDeck({ 'cards.yaml': GAME }));
    expect(stdout).toMatch(/cards +rectangle +63.5 × 88.9 mm +5 +4\ncoins +circle +20 mm +2 +8\n/);
    expect(stdout).toContain('7 pieces, 12 copies');
    expect(await listed(GAME, '--component', 'coins')).toMatchObject({
      cards: [{ component: 'coins' }, { component: 'coins' }],
      components: [{ name: 'coins', shape: 'circle', width: 20, height: 20, cards: 2, copies: 8 }],
    });
    expect(JSON.stringify(await listed(CARDS))).not.toContain('component');
    expect((await listed(GAME.replace('cost: 10', 'component: V'))).cards[0].component).toBe('V');
  });

  test.each(['csv', 'xlsx'])('reads back from one %s file', async (ending) => {
    const settings = (cards, coins) => `rules: rules.yaml
cards: ${cards}
components:
  dear: { where: cost > 5, size: tarot }
  coins: { cards: ${coins}, shape: circle, size: 20mm }`;
    const deck = memoryDeck({
      'cards.yaml': settings(
        '[{ name: Cog, cost: 1 }, { name: Hulk, cost: 9 }]',
        '[{ each: { cost: [1, 9] }, name: Coin }]',
      ),
      'rules.yaml': 'fields: { cost: integer }\ntotals: { cards: 2 }',
    });
    const before = JSON.parse((await scrollwork('list', deck, '--json')).stdout);
    await scrollwork('list', deck, '--export', join(deck, `all.${ending}`));
    writeFile(join(deck, 'cards.yaml'), settings(`all.${ending}`, `all.${ending}`));
    expect(JSON.parse((await scrollwork('list', deck, '--json')).stdout)).toEqual(before);
    expect(await diagnosticsOf(deck)).toEqual([]);
  });

  test('calls tokens pieces', async () => {
    const { stdout } = await scrollwork('build', memoryDeck({ 'cards.yaml': GAME }));
    expect(stdout).toMatch(/4 cards on 1 sheet.*\n.*8 pieces on 1 sheet/);
  });

  test("is checked one component at a time, with the whole game's problems", async () => {
    const faulty = GAME.replace('cost: 10', 'count: many');
    const deck = memoryDeck({ 'cards.yaml': `${faulty}allow: { nothing: why }` });
    const codesOf = async (name) => (await diagnosticsOf(deck, '--component', name)).map(({ code }) => code);
    expect(await codesOf('cards')).toEqual(['bad-count', 'bad-waiver']);
    expect(await codesOf('coins')).toEqual(['bad-waiver']);
    const result = await scrollwork('check', deck, '--component', 'coins');
    expect(result).toMatchObject({ status: 0, stdout: 'Found 1 warning in 2 pieces (8 copies).\n' });
    expect((await scrollwork('check', deck, '--component', 'coin')).status).toBe(2);
  });
});
