import { join, sep } from 'node:path';
import { describe, expect, test } from 'vitest';
import { OPTIONS } from '../../src/apps/cli/command.ts';
import { run } from '../../src/apps/cli/program.ts';
import { withForwardPaths } from '../../src/engine/base/files.ts';
import { check } from '../../src/index.ts';
import { makeDeck, memoryDeck, scrollwork } from '../support/deck.ts';
import { exists, namesIn, readText, testHost } from '../support/host.ts';

const deckOf = (cards) => memoryDeck({ 'cards.yaml': `cards:\n${cards}` });
const sound = deckOf('  - { name: Axe, count: 2, cost: 007 }\n  - { name: Longbow, tags: [a, b] }\n');
const warned = deckOf('  - name: Axe\n    count:\n');
const broken = deckOf('  - name: Axe\n    count: many\n');
const printed = async (folder, command = 'check') =>
  (await scrollwork(command, folder)).stderr.replaceAll(folder + sep, '');

describe('a diagnostic', () => {
  test('has its code, place, card, excerpt and hint', async () => {
    expect((await printed(broken)).split('\n')).toEqual([
      'error[bad-count] cards.yaml:3:12  Axe',
      '    3 |     count: many',
      '      |            ^^^^ the count must be a whole number of 0 or more, not "many"',
      '   hint: write how many copies to print, such as 2',
      '',
      '',
    ]);
  });

  test('shows the cell of a spreadsheet', async () => {
    const { stderr } = await scrollwork('list', join(memoryDeck({ 'a.csv': 'name,count\nAxe,-1\n' }), 'a.csv'));
    expect(stderr).toMatch(/a\.csv:2:2 {2}Axe\n {4}2 \| -1\n {6}\| \^\^ cell B2: /);
  });

  test('keeps its carets under the fault, after wide letters and on a long line', async () => {
    const wide = (await printed(deckOf('  - { name: 火の玉, count: 多 }\n'), 'list')).split('\n');
    expect(wide[2]).toMatch(/^ {6}\| {28}\^\^ the/);
    const long = (await printed(deckOf(`  - { name: A, text: ${'a'.repeat(500)}, count: many }\n`), 'list')).split(
      '\n',
    );
    expect(long[1].length).toBeLessThan(120);
    expect(long[2].indexOf('^^^^ ')).toBe(long[1].indexOf('many'));
  });

  test("is coloured only on a terminal, and never by the deck's text", async () => {
    const deck = deckOf('  - { name: "\\e[2JAxe", count: many }\n');
    const on = async (isTTY, env) => {
      let text = '';
      const stream = { isTTY, write: (more) => (text += more) };
      await run(['list', deck], { stdout: stream, stderr: stream, env }, testHost);
      return text;
    };
    expect(await on(true, {})).toContain('\u001b[1;31merror[bad-count]');
    expect(await on(true, { NO_COLOR: '1' })).not.toContain('\u001b');
    expect(await on(false, {})).not.toContain('\u001b');
  });

  test('as JSON has the same keys always, and is all that is printed', async () => {
    const deck = memoryDeck({ 'cards.yaml': 'titel: T\ncards:\n  - name: Big Axe\n    count:\n' });
    const { stdout, stderr } = await scrollwork('check', deck, '--json');
    const common = { file: join(deck, 'cards.yaml'), message: expect.any(String), hint: expect.any(String) };
    expect(JSON.parse(stdout)).toEqual({
      diagnostics: [
        { ...common, code: 'unknown-setting', severity: 'error', line: 1, column: 1, card: null },
        { ...common, code: 'blank-count', severity: 'warning', line: 4, column: 5, card: 'big-axe' },
      ],
    });
    expect(stderr).toBe('');
  });
});

test('check finds slips of typing, data and drawing in one run, and writes nothing', async () => {
  const deck = deckOf(
    `  - name: A\n    text: Do: this\n  - { name: B, count: -1 }\n  - { name: C, text: '{cards.d.name}' }\n`,
  );
  const { stdout, stderr } = await scrollwork('check', deck);
  expect(stderr.match(/^error\[.*\]/gm)).toEqual(['error[syntax]', 'error[bad-count]', 'error[unknown-value]']);
  expect(stdout).toBe('Found 3 errors in 3 cards (3 copies).\n');
  expect(namesIn(deck)).toEqual(['cards.yaml']);
});

test('list shows the cards as a table or as JSON', async () => {
  expect((await scrollwork('list', sound)).stdout.split('\n')).toEqual([
    'id       name     count  cost',
    'axe      Axe          2  007',
    'longbow  Longbow      1',
    '',
    'cost  cards  copies',
    '7         1       2  ##',
    'average cost of a copy: 7',
    '',
    '2 cards, 3 copies',
    '',
  ]);
  expect(JSON.parse((await scrollwork('list', sound, '--json', '--only', 'longbow')).stdout)).toEqual({
    cards: [{ id: 'longbow', name: 'Longbow', count: 1, tags: ['a', 'b'] }],
  });
});

test.each(['list', 'check', 'build'])(
  '%s exits with 1 for errors, and for warnings under --strict',
  async (command) => {
    const statuses = [];
    for (const args of [[sound, '--strict'], [warned], [warned, '--strict'], [broken]])
      statuses.push((await scrollwork(command, ...args)).status);
    expect(statuses).toEqual([0, 0, 1, 1]);
  },
);

test.each([
  ['no command', [], 'Usage'],
  ['a misspelt command', ['biuld'], 'Did you mean build?'],
  ['a misspelt flag', ['check', sound, '--strcit'], 'Did you mean --strict?'],
  ['a missing deck', ['check', join(sound, 'none.yaml')], 'there is no file or folder'],
  ['a folder without a deck', ['check', memoryDeck()], 'there is no cards.yaml'],
  ['an unknown paper', ['build', sound, '--paper', 'a44'], 'there is no paper'],
  ['an unknown card', ['list', sound, '--only', 'axes'], 'did you mean "axe"?'],
  ['players in words', ['list', sound, '--players', 'two'], 'whole number'],
  ['a root beside the deck', ['list', sound, '--root', warned], 'holds the deck'],
])('%s is wrong usage', async (_, args, words) => {
  expect(await scrollwork(...args)).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(words) });
});

test('--help and --version go to stdout', async () => {
  expect(await scrollwork('build', '--help')).toMatchObject({ status: 0, stdout: expect.stringContaining('--paper') });
  expect(await scrollwork('--version')).toMatchObject({ status: 0, stdout: expect.stringMatching(/^\d+\.\d+\.\d+/) });
});

test('--root lets a deck read beside its folder', async () => {
  const top = memoryDeck({ 'deck/cards.yaml': 'cards: ../all.csv', 'all.csv': 'name\nAxe\n' });
  expect((await scrollwork('list', join(top, 'deck'))).stderr).toContain('error[outside-root]');
  expect((await scrollwork('list', join(top, 'deck'), '--root', top)).stdout).toContain('Axe');
});

test('a backslash in a typed path separates folders, and what is printed is where the files are', async () => {
  const folder = makeDeck({ 'my/cards.csv': 'name\nA\n' });
  const { status, stdout } = await scrollwork('build', `${folder}/my\\cards.csv`, '--out', `${folder}/p\\q`);
  expect([status, exists(join(folder, 'p/q/en/cards-a4.pdf'))]).toEqual([0, true]);
  expect(stdout).toContain('p/q/en/cards-a4.pdf');
});

test("a backslash does not get an export past the guard on the deck's own file", async () => {
  const cards = 'name,count\nA,2\nB,1\n';
  const folder = makeDeck({ 'my/cards.csv': cards });
  const deck = join(folder, 'my/cards.csv');
  const { status, stderr } = await scrollwork('list', deck, '--only', 'a', '--export', `${folder}/my\\cards.csv`);
  expect([status, readText(deck)]).toEqual([2, cards]);
  expect(stderr).toContain('is not overwritten');
  expect((await scrollwork('check', deck, '--root', `${folder}\\my`)).status).toBe(0);
  expect((await check(`${folder}/my\\cards.csv`, { root: `${folder}\\my` })).ok).toBe(true);
});

test('every option that takes a file or a folder has its backslashes read as slashes', () => {
  const names = Object.values(OPTIONS).flatMap((option) =>
    /<(file|folder|old)>/.test(option.flags) ? option.attributeName() : [],
  );
  const typed = (path) => Object.fromEntries(names.map((name) => [name, path]));
  expect(withForwardPaths(typed('a\\b'))).toEqual(typed('a/b'));
});
