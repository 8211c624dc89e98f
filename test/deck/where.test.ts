import { join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, test, vi } from 'vitest';
import writeXlsx from 'write-excel-file/node';
import { diagnosticsOf, memoryDeck } from '../support/deck.ts';
import { testHost, writeFile } from '../support/host.ts';
import { open } from './support.ts';

const SHEET = 'Name,Kind,Cost,Hit points\nStorm,event,,\nGull,bird,1,2\nKraken,beast,X,9\nFog,,+4,\n';

/** The ids of each component's cards. */
async function split(settings, files = {}) {
  const opened = await open({ 'cards.yaml': settings, 'all.csv': SHEET, ...files });
  const { components = [], cards } = opened.source?.game ?? {};
  const idsOf = (component) => cards.flatMap((card) => (card.component === component ? card.id : [])).join(' ');
  return { ...opened, ids: Object.fromEntries(components.map((each) => [each.name, idsOf(each)])) };
}

const taking = (where, files) => split(`cards: all.csv\ncomponents:\n  some:\n    where: ${where}\n`, files);

describe('where', () => {
  test.each([
    ['type == "event"', 'storm'],
    ['Kind == "event" || kind == "bird"', 'storm gull'],
    ['type != "event"', 'gull kraken fog'],
    ['type == ""', 'fog'],
    ['cost > 0', 'gull fog'],
    ['cost == 4', 'fog'],
    ['cost == "+4"', 'fog'],
    ['cost != 4', 'storm gull kraken'],
    ['cost != 1', 'storm kraken fog'],
    ['"!(hit_points > 5)"', 'storm gull fog'],
    ['has(hit_points) && cost != "X"', 'gull'],
    ['type.startsWith("b") || hit_points * 2 > 99', 'gull kraken'],
    ['type in ["event", "omen"]', 'storm'],
  ])('%s takes %s', async (where, some) => {
    const { ids, found } = await taking(where);
    expect(found).toEqual([]);
    expect(ids.some).toBe(some);
    expect(`${ids.cards} ${ids.some}`.split(' ').sort()).toEqual(['fog', 'gull', 'kraken', 'storm']);
  });

  test.each([
    ['type = "event"', 'bad-where 4:17', 'write =='],
    ['tpye == "event"', 'bad-where 4:12', 'did you mean "type"?'],
    ['type == event', 'bad-where 4:20', 'write "event" in quotes'],
    ['type == "Event"', 'bad-where 4:20', 'did you mean "event"?'],
    ['hit_points == "2"', 'bad-where 4:26', 'leave out the quotes'],
    ['type', 'bad-where 4:12', 'compare it'],
    ['name > 3', 'bad-where 4:12', 'kind of value'],
    ['cost > 1 and cost < 3', 'bad-where 4:21', 'write &&'],
    ['cost > 50', 'no-cards 4:12', 'change the expression'],
  ])('%s is a mistake', async (where, found, hint) => {
    const result = await taking(where);
    expect(result.found).toEqual([found]);
    expect(result.diagnostics[0].hint).toContain(hint);
  });

  test("splits a list, generated cards too, and each component's defaults come after the choice", async () => {
    const { cards, ids, found } = await split(`defaults: { tone: grey }
cards: [{ each: { n: 1..3 }, name: Isle }, { name: Ship, pile: sea }]
components:
  odd: { where: n % 2 == 1, defaults: { tone: red } }
  sea: { where: pile == "sea" && tone == "grey", defaults: { pile: sea } }`);
    expect(found).toEqual([]);
    expect(ids).toEqual({ cards: 'isle-2', odd: 'isle-1 isle-3', sea: 'ship' });
    expect(cards.map(({ tone }) => tone)).toEqual(['grey', 'red', 'red', 'grey']);
  });

  test('sees what the rules make of a card', async () => {
    const { ids } = await split(
      'rules: rules.yaml\ncards: [{ name: A, type: omen, rare: "yes" }, { name: B, type: omen }]\ncomponents: { rare: { where: category == "fate" && rare } }',
      { 'rules.yaml': 'types: { omen: { category: fate, fields: { rare: boolean } } }' },
    );
    expect(ids).toEqual({ cards: 'b', rare: 'a' });
  });

  const part = (name, where) => `  ${name}: { cards: all.csv${where ? `, where: '${where}'` : ''} }\n`;

  test('a component with no where takes the rest of a shared file, which is read once', async () => {
    const read = vi.spyOn(testHost.files, 'read');
    const { ids, found, source } = await split(`components:\n${part('rest')}${part('events', 'type == "event"')}`, {
      'all.csv': 'Name,Type,Count\nStorm,event,1\nGull,bird,\n',
    });
    expect(read.mock.calls.filter(([path]) => path.endsWith('all.csv'))).toHaveLength(1);
    read.mockRestore();
    expect(ids).toEqual({ rest: 'gull', events: 'storm' });
    expect(found).toEqual(['blank-count 3:3']);
    expect(source.game.files.filter(({ path }) => path === 'all.csv')).toHaveLength(1);
  });

  test('warns of rows that none takes, and of rows that two take', async () => {
    const { diagnostics, ids } = await split(`components:\n${part('a', 'cost == 1')}${part('b', 'has(hit_points)')}`);
    expect(ids).toEqual({ a: 'gull', b: 'b-gull kraken' });
    expect(diagnostics).toMatchObject([
      { code: 'unused-card', line: 2, message: expect.stringContaining('"Storm" and 1 more') },
      { code: 'doubled-card', line: 3, message: expect.stringContaining('"a" and "b" each print "Gull"') },
    ]);
  });

  test('two components may read one file only if they make something else of it', async () => {
    expect((await split(`components:\n${part('a')}${part('b')}`)).found).toEqual(['doubled-card 2:1']);
    const sides = ['red', 'blue'].map((side) => `  ${side}: { cards: all.csv, defaults: { side: ${side} } }\n`);
    expect((await split(`components:\n${sides.join('')}`)).found).toEqual([]);
  });

  test('the hint for a column of sizes can be pasted', async () => {
    const files = { 'all.csv': 'name,card size\nMap,tarot\nSun,Tarot\nCoin,44.5x60mm\nGull,\n' };
    const [{ hint }] = (await split('cards: all.csv', files)).diagnostics;
    const { found, ids, source } = await split(`cards: all.csv\n${hint.slice(hint.indexOf('components:'))}`, files);
    expect(found).toEqual([]);
    expect(ids).toEqual({ cards: 'gull', tarot: 'map sun', '44-5x60mm': 'coin' });
    expect(source.game.components.map(({ size }) => size.width)).toEqual([63.5, 69.85, 44.5]);
  });
});

describe('a column that names components', () => {
  const files = { 'all.csv': 'Name,Component\nGull,Card\nPenny,Coin\nFog,\n' };

  test('shares out the rows, and is no field', async () => {
    const { ids, cards, found } = await split('cards: all.csv\ncomponents: { coins: { size: 20mm } }', files);
    expect([found, ids]).toEqual([[], { cards: 'gull fog', coins: 'penny' }]);
    expect(JSON.stringify(cards)).not.toContain('component');
  });

  test('loses no row in silence', async () => {
    const apart = await split('cards: all.csv\ncomponents: { coins: { cards: [{ name: Pound }] } }', files);
    expect(apart.found).toEqual(['unused-card 3:1']);
    const misspelt = { 'all.csv': `${files['all.csv']}Pound,coinz` };
    expect((await split('cards: all.csv\ncomponents: { coins: {} }', misspelt)).found).toEqual(['bad-component 5:2']);
  });

  test('stays a field for a where that reads it', async () => {
    const { cards, ids } = await taking('component == "Coin"', files);
    expect([ids.some, cards[0].component]).toEqual(['penny', 'Card']);
  });
});

describe('reading components', () => {
  test('takes each from its own key of one file', async () => {
    const files = { 'game.json': JSON.stringify({ trains: [{ name: 'Local' }], more: { firms: [{ name: 'Awa' }] } }) };
    const { ids, notes } = await split(
      'components: { a: { cards: game.json#trains }, b: { cards: game.json#more.firms } }',
      files,
    );
    expect([ids, notes]).toEqual([{ a: 'local', b: 'awa' }, '']);
    expect((await split('cards: game.json#trian', files)).diagnostics).toMatchObject([{ code: 'no-cards', line: 1 }]);
  });

  test('names the sheet in a note, and only those sheets that no component reads', async () => {
    const sheets = ['Ships', 'Coins', 'Ideas'].map((sheet) => ({
      sheet,
      data: [
        ['Name', 'Qty'],
        [sheet, 2],
      ],
    }));
    const files = { 'all.xlsx': await writeXlsx(sheets).toBuffer() };
    const { notes } = await split('cards: all.xlsx\ncomponents: { coins: { cards: all.xlsx#Coins } }', files);
    expect(notes).toContain('In the sheet "Coins" of all.xlsx, "Qty"');
    expect(notes).toContain('no component reads "Ideas".');
    expect(notes).not.toContain('--sheet');
  });

  test.each([
    [{ components: { base: { cards: [{ name: 'Rope' }] }, extra: { cards: [{ name: 'Lamp' }] } } }],
    [{ version: 2, components: { deck: { cards: [{ name: 'Rope' }, { name: 'Lamp' }], shuffle: true } } }],
    [{ components: [{ name: 'Rope' }, { name: 'Lamp' }] }],
  ])("leaves another program's file as it was: %j", async (data) => {
    const { source, found } = await open({ 'game.json': JSON.stringify(data) }, 'game.json');
    expect(found).toEqual([]);
    expect(source.game.cards.map(({ id, component }) => `${component.name} ${id}`)).toEqual([
      'cards rope',
      'cards lamp',
    ]);
  });

  test('takes a component with no cards for a mistake, and not for a card', async () => {
    expect((await split('components:\n  board: { size: 200mm }')).found).toEqual(['no-cards 2:3']);
  });

  test.each([
    ['coins: all.csv', 'wrong-kind 2:10'],
    ['coins: { crads: all.csv, size: 20mm }', 'unknown-setting 2:12'],
  ])('takes %s for a mistake, and not for a card', async (line, found) => {
    expect((await split(`components:\n  ${line}`)).found).toContain(found);
  });

  test('says that the sizes in a list of components are not used', async () => {
    const { notes } = await split('components: [{ name: coins, size: 20mm, cards: [{ name: Penny }] }]');
    expect(notes).toContain('"components" is a list');
  });

  test('lets an expression read the other cards', async () => {
    const { ids } = await split('cards: all.csv\ncomponents: { all: { where: size(cards) == 4 } }');
    expect(ids).toEqual({ all: 'storm gull kraken fog' });
  });

  test('takes finished pictures, as a folder or one by one', async () => {
    const picture = (width, height) =>
      sharp({ create: { width, height, channels: 3, background: 'teal' } })
        .png()
        .toBuffer();
    const tarot = await picture(110, 190);
    const { cards, ids, found, source } = await split(
      'components:\n  fates: { cards: art/fates }\n  map: { cards: map.png, size: 90mm }',
      {
        'art/fates/sun x2.png': tarot,
        'art/fates/back.png': tarot,
        'map.png': await picture(90, 90),
      },
    );
    expect(found).toEqual([]);
    expect(ids).toEqual({ fates: 'sun', map: 'map' });
    expect(cards[0]).toMatchObject({ count: 2, face: 'art/fates/sun x2.png', back: 'art/fates/back.png' });
    expect(source.game.components[0].size.name).toBe('tarot');
    expect((await split('components: { up: { cards: .. } }')).found).toEqual([expect.stringContaining('outside-root')]);
  });
});

describe('the rules of a game with components', () => {
  const RULES = 'fields: { cost: { kind: integer, required: true } }\ntypes: { ship: , omen: }\n';
  const GAME = `rules: rules.yaml
cards: [{ name: Cog, type: ship, cost: 1, count: 3 }, { name: Fog, type: omen, cost: 0 }]
components:
  omens: { where: type == "omen" }
  coins: { cards: [{ name: Penny, count: 9 }], shape: circle, size: 25mm }`;
  const said = async (rules, game = GAME) =>
    (await diagnosticsOf(memoryDeck({ 'cards.yaml': game, 'rules.yaml': RULES + rules }))).map(
      ({ message, hint }) => `${message}: ${hint}`,
    );

  test('count the deck without its tokens, and ask no type or cost of those', async () => {
    expect(await said('totals: { cards: 4, components: { coins: 9, omens: 1 } }')).toEqual([]);
    expect(await said('totals: { cards: 13, components: { coins: 8, coin: 1 } }')).toEqual([
      expect.stringMatching(/the deck has 4 cards, not 13.*leaves out "coins"/),
      expect.stringContaining('the component coins has 9 pieces, not 8'),
      expect.stringContaining('did you mean "coins"?'),
    ]);
  });

  test.each(['type: ship, cost: 1', 'cost: 1'])('ask of all tokens what one of them has: %s', async (fields) => {
    const game = GAME.replace('count: 9 }', `count: 9 }, { name: Pound, ${fields} }`);
    expect(await said('', game)).toContainEqual(expect.stringContaining('needs a value for cost'));
  });

  test('tell components apart in checks', async () => {
    const check = (lines) => said(`checks:\n  - ${lines.join('\n    ')}`);
    expect(await check(['assert: copies(cards.filter(c, c.component == "coins")) == 9'])).toEqual([]);
    expect(
      await check(['each: card', 'when: component != "coins"', 'assert: count < 3', 'message: "{component}"']),
    ).toEqual([expect.stringMatching(/^cards: /)]);
    expect(await check(['each: card', 'assert: has(cost)'])).toEqual([expect.stringContaining('component != "coins"')]);
    expect(await check(['each: card', 'assert: component != "coin"'])).toEqual([expect.stringContaining('"coins"?')]);
  });

  test("leave a deck's own field of that name alone", async () => {
    const deck = memoryDeck({ 'cards.yaml': 'rules: rules.yaml\ncards: [{ name: A, component: V }, { name: B }]' });
    writeFile(
      join(deck, 'rules.yaml'),
      'fields: { component: string }\nchecks: [{ each: card, assert: component == "V" }]',
    );
    expect(await diagnosticsOf(deck)).toEqual([]);
  });
});
