import { basename, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { CODES } from '../../src/engine/base/codes.ts';
import { Problems } from '../../src/engine/base/problems.ts';
import { GAME_CODES } from '../../src/engine/checks/games/swords-and-sails/check.ts';
import { openProject } from '../../src/engine/commands/open/project.ts';
import { NO_CACHE } from '../../src/engine/model/read/project-cache.ts';
import { copyExpansion, edit, memoryDeck, ROOT } from '../support/deck.ts';
import { readText, testHost, writeFile } from '../support/host.ts';

const deck = copyExpansion(memoryDeck());
const read = (file) => readText(join(deck, file));
const originals = ['cards.yaml', 'rules.yaml'].map((file) => [file, read(file)]);

/** Each change gives the file and line at which it was made. */
const card = (id, from, to) => () => ['cards.yaml', edit(deck, 'cards.yaml', from, to, `id: ${id}\n`)];
const rule = (from, to) => () => ['rules.yaml', edit(deck, 'rules.yaml', from, to)];
const total = (copies) => rule('cards: 120', `cards: ${copies}`);
const blockOf = (id) => new RegExp(`  - id: ${id}\n(    .*\n|\n(?=    ))+`).exec(read('cards.yaml'))[0];
const without = (id) => () => edit(deck, 'cards.yaml', blockOf(id), '');
const copyOf = (id) => () => edit(deck, 'cards.yaml', blockOf(id), blockOf(id) + blockOf(id).replace(id, 'twin'));
const at = (id, text) => card(id, text, text);

/** Parses a template or the rules again only if its text has changed, or it had something to report. */
const sound = new Map();
const cache = {
  ...NO_CACHE,
  parsed(source, parse, report) {
    const key = `${source.file}\n${source.text}`;
    if (sound.has(key)) return sound.get(key);
    let isSound = true;
    const result = parse(source, (...problem) => {
      isSound = false;
      return report(...problem);
    });
    if (isSound) sound.set(key, result);
    return result;
  },
};

/** The diagnostics after some changes, and the place of the last change. */
async function outcomeOf(changes) {
  for (const [file, text] of originals) writeFile(join(deck, file), text);
  const [file, line] = changes.map((change) => change()).at(-1) ?? [];
  const problems = new Problems();
  await openProject(testHost, { deck }, problems, cache);
  const found = problems.list().map(({ code, severity, place }) => ({
    code,
    severity,
    file: basename(place.file),
    line: place.line,
    value: read(basename(place.file))
      .split('\n')
      [place.line - 1].slice(place.column - 1),
  }));
  return { found, file, line };
}

const [GUARD, FIANNA, ORKNEY] = ['varangian-guard', 'irish-fianna', 'orkney-raiders'];
const TABLE = 'table: [0, 1, 1, 2, 2, 3]';

// What is wrong, its code, the value that is pointed at, and the changes. The last change is at the line to be reported.
const MISTAKES = [
  ['a cost that coins cannot pay', 'off-step', '47', card(FIANNA, 'cost: 45', 'cost: 47')],
  ['halves that coins cannot pay', 'unsplittable-cost', '65', card(GUARD, 'cost: 60', 'cost: 65')],
  ['no shield', 'too-few', '[]', card(FIANNA, '[england]', '[]')],
  ['three shields', 'too-many', 'france', card(GUARD, 'byzantine]', 'byzantine, france]')],
  ['a shield twice', 'duplicate-value', 'north-sea]', card(GUARD, 'byzantine]', 'north-sea]')],
  ['loot out of order', 'loot-order', '8', card(GUARD, '[4, 8]', '[8, 4]')],
  ['loot beyond any roll', 'loot-unreachable', '19', card(GUARD, '[4, 8]', '[4, 19]')],
  ['a ship on a mercenary', 'fleet-on-mercenary', 'warship', card(GUARD, 'unit: HI', 'unit: warship')],
  ['a knight on a privateer', 'army-on-privateer', 'KN', card(ORKNEY, 'unit: raider', 'unit: KN')],
  ['no units in a line', 'unit-count', '0', card(GUARD, 'count: 4', 'count: 0')],
  ['a symbol out of range', 'symbol-range', '7', card(GUARD, 'attack: 4', 'attack: 7')],
  ['a short attack table', 'attack-table', '[0, 1]', card(GUARD, TABLE, 'table: [0, 1]')],
  ['an attack with no table', 'attack-without-table', '4', card(GUARD, `, ${TABLE}`, '')],
  ['a calamity that helps', 'helpful-calamity', '33', card('plague', '-33', '33')],
  ['a prosperity that harms', 'harmful-prosperity', '25', card('iron-ore-surplus', '-25', '25')],
  ['an event that does nothing', 'idle-event', '0', card('plague', '-33', '0')],
  ['an event alone', 'no-opposite', 'trade-income', without('increased-trade'), total(118), at('trade-war', 'on: ')],
  ['a colour with no revolt', 'missing-revolt', 'war', card('peasant-revolt', 'development', 'war')],
  ['a type in the wrong category', 'wrong-category', 'war', card(GUARD, 'category: mercenary', 'category: war')],
  ['a counter to no card', 'unknown-card', 'city-fyre', card('fire-brigade', '[city-fire]', '[city-fyre]')],
  ['a counter that setup removes', 'counter-removed', '3', total(119), card('fire-brigade', 'count: 4', 'count: 3')],
  ['too few copies for setup', 'setup-removes-too-many', '2', total(118), card('fire-brigade', 'count: 4', 'count: 2')],
  ['brackets with a gap', 'bracket-gap', '6', rule('from: 5', 'from: 6')],
  ['brackets that overlap', 'bracket-overlap', '4', rule('from: 5', 'from: 4')],
  ['no reprint', 'missing-reprint', 'coronation', rule('card: royal-marriage', 'card: coronation')],
  ['the wrong formula', 'mechanics-mismatch', 'revolt', rule('price: unrest', 'price: revolt')],
  ['opposites of different sizes', 'uneven-events', '-40', card('plague', '-33', '-40')],
  [
    'a company that is beaten',
    'outclassed-company',
    '70',
    copyOf(GUARD),
    total(121),
    card('twin', 'cost: 60', 'cost: 70'),
  ],
];

const twin = (from, to) => [copyOf(GUARD), total(121), card('twin', from, to)];
const beaten = (id, from, to) => ['outclassed-company', '60', ...twin(from, to), at(id, 'cost: ')];

const OTHER_FORMS = [
  ['a bad cost with two shields', 'off-step', '62', card(GUARD, 'cost: 60', 'cost: 62')],
  ['a cost in words', 'wrong-kind', 'lots', card(GUARD, 'cost: 60', 'cost: lots')],
  ['equal loot numbers', 'loot-order', '8', card(GUARD, '[4, 8]', '[8, 8]')],
  ['a first loot number beyond any roll', 'loot-unreachable', '40', card(GUARD, '[4, 8]', '[40, 8]')],
  ['loot below any roll', 'loot-unreachable', '-13', card(GUARD, '[4, 8]', '[-13, 8]')],
  ['an unknown unit', 'unknown-unit', 'ship', card(ORKNEY, 'unit: raider', 'unit: ship')],
  ['the wrong type for every unit', 'fleet-on-mercenary', 'mercenary', card('jomsvikings', 'privateer', 'mercenary')],
  ['a word in an attack table', 'attack-table', 'x', card(GUARD, '2, 3]', '2, x]')],
  ['a calamity that lowers a cost', 'helpful-calamity', '-30', card('iron-shortage', '25', '-30')],
  ['a prosperity that lowers an income', 'harmful-prosperity', '-50', card('great-harvest', '50', '-50')],
  ['a calamity on the wrong target', 'no-opposite', 'trade-income', card('plague', 'city-income', 'trade-income')],
  ['a misspelt target', 'unknown-target', 'city-incme', card('plague', 'city-income', 'city-incme')],
  ['a misspelt event type', 'unknown-type', 'calamty', card('plague', 'type: calamity', 'type: calamty')],
  [
    'an opposite with no copies',
    'no-opposite',
    'agri',
    card('great-harvest', 'count: 2', 'count: 0'),
    total(118),
    at('famine', 'on: '),
  ],
  ['a prosperity of an odd size', 'uneven-events', '40', card('great-harvest', '50', '40')],
  ['a revolt among the mercenaries', 'wrong-category', 'mercenary', card('peasant-revolt', 'development', 'mercenary')],
  ['a misspelt revolt type', 'unknown-type', 'revlot', card('peasant-revolt', 'type: revolt', 'type: revlot')],
  [
    'a revolt that is gone',
    'missing-revolt',
    'development',
    without('peasant-revolt'),
    card('call-up-militia', 'peasant-revolt, ', ''),
    rule('    - peasant-revolt\n', ''),
    total(116),
    rule('category: [development', 'category: [development'),
  ],
  ['a grant of no card', 'unknown-card', 'treaty', card('khazar-elite', 'grants: trade-agreement', 'grants: treaty')],
  ['setup removing too many of all', 'setup-removes-too-many', '5', rule('remove: 3', 'remove: 5')],
  ['an income called a cost', 'mechanics-mismatch', 'cost', rule('changes: income', 'changes: cost')],
  ['a cost called an income', 'mechanics-mismatch', 'income', rule('changes: cost', 'changes: income')],
  [
    'an unknown payment',
    'mechanics-mismatch',
    'gold',
    rule('    cards: { name: Y', '    gold: {}\n    cards: { name: Y'),
  ],
  ['an event that cannot be rolled', 'bad-rule', '19', rule('calamity: 13', 'calamity: 19')],
  ['one roll for both events', 'bad-rule', '13', rule('prosperity: 7', 'prosperity: 13')],
  ['a twin with fewer units', ...beaten('twin', 'count: 4', 'count: 3')],
  ['a twin with a weaker table', ...beaten('twin', '2, 3]', '2, 2]')],
  ['a twin that loots less', ...beaten(GUARD, '[4, 8]', '[5, 8]')],
  ['a twin that grants a card', ...beaten(GUARD, '[4, 8]', '[4, 8]\n    grants: city-fire')],
  [
    'one company that beats several',
    'outclassed-company',
    '5',
    card('danish-housecarls', 'armour: 1', 'armour: 2, volley: 2'),
    card('danish-housecarls', 'cost: 75', 'cost: 5'),
  ],
];

describe('one mistake in the expansion gives one diagnostic, at its value', () => {
  it.each([...MISTAKES, ...OTHER_FORMS])('%s: %s', async (_name, code, value, ...changes) => {
    const { found, file, line } = await outcomeOf(changes);
    const severity = ['uneven-events', 'outclassed-company'].includes(code) ? 'warning' : 'error';
    expect(found.map((each) => ({ ...each, value: each.value.slice(0, value.length) }))).toEqual([
      { code, severity, file, line, value },
    ]);
  });
});

it.each([
  ['the expansion as it is'],
  ['loot that only the highest roll reaches', card('danish-housecarls', '[7, 11]', '[7, 18]')],
  ['a company and its equal', copyOf(GUARD), total(121)],
  ['a dearer company with more armour', ...twin('armour: 2', 'armour: 3'), card('twin', 'cost: 60', 'cost: 70')],
  [
    'a counter that goes with its card',
    card('fire-brigade', 'count: 4', 'count: 3'),
    card('city-fire', 'count: 4', 'count: 3'),
    total(118),
  ],
  ['a second calamity of the same size', copyOf('plague'), total(122)],
  ['a waived warning', card('plague', '-33 }', '-40 }\n    allow: { uneven-events: meant to be harsh }')],
])('%s gives no diagnostic', async (_name, ...changes) => {
  expect((await outcomeOf(changes)).found).toEqual([]);
});

it('the manual lists each mistake under a code of its own', () => {
  const manual = readText(join(ROOT, 'docs/swords-and-sails.md'));
  const rows = Array.from(manual.matchAll(/^\| `([a-z-]+)` \| (error|warning) \|/gm), (match) => match.slice(1));
  const codes = MISTAKES.map(([, code]) => code);
  expect(new Set(codes).size).toBe(codes.length);
  expect(codes).toEqual(expect.arrayContaining(Object.keys(GAME_CODES)));
  expect(rows).toEqual(codes.map((code) => [code, GAME_CODES[code] ?? CODES[code] ?? 'error']));
});
