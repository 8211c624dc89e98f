import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeDeck, ROOT, scrollwork } from '../support/deck.ts';

const read = (...path) => readFileSync(join(...path), 'utf8');
const contents = (folder) => readdirSync(folder, { recursive: true }).sort();

test('the starter builds its cards, chart and rulebook without a warning', async () => {
  const folder = join(makeDeck(), 'games', 'my game');
  expect((await scrollwork('init', folder)).stdout).toContain(`npx scrollwork build "${folder}"`);
  expect(contents(folder).filter((path) => !path.startsWith('schemas'))).toEqual([
    '.gitignore',
    ...contents(join(ROOT, 'assets/starter')),
  ]);
  const { stdout } = await scrollwork('build', folder, '--strict', '--json');
  expect(JSON.parse(stdout)).toMatchObject({
    diagnostics: [],
    files: [{ cards: 54, sheets: 6 }, { pages: 1 }, { pages: 3 }],
  });
});

test.each(['starter', 'board-game', 'playing-cards', 'mercenaries'])(
  'an editor finds the schemas from the %s deck',
  async (example) => {
    const folder = makeDeck();
    await scrollwork('init', folder, '--example', example);
    for (const name of ['cards', 'rules']) {
      const [, path] = /^# yaml-language-server: \$schema=(.*)/.exec(read(folder, `${name}.yaml`));
      expect(read(folder, path)).toBe(read(ROOT, `schemas/${name}.schema.json`));
    }
  },
);

test('--example mercenaries copies the expansion and nothing else of the repository', async () => {
  const folder = makeDeck();
  await scrollwork('init', folder, '--example', 'mercenaries');
  const locales = existsSync(join(ROOT, 'locales')) ? ['locales'] : [];
  expect(readdirSync(folder)).toEqual([
    '.gitignore',
    'cards.yaml',
    ...locales,
    'rulebook.md',
    'rules.yaml',
    'schemas',
    'templates',
  ]);
  expect(contents(join(folder, 'templates'))).toEqual(contents(join(ROOT, 'templates')));
  expect(read(folder, 'cards.yaml')).toBe(read(ROOT, 'cards.yaml'));
});

test.each(['rulebook.md', 'templates/backs/default.svg.hbs', 'templates', 'templates/charts'])(
  'a file called %s stops init before it writes anything',
  async (path) => {
    const folder = makeDeck({ [path]: 'mine' });
    const before = contents(folder);
    expect(await scrollwork('init', folder)).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(`${join(folder, path)} is in the way`),
    });
    expect(contents(folder)).toEqual(before);
    expect(read(folder, path)).toBe('mine');
  },
);

test('a broken link is in the way, and so is a file where the folder should be', async () => {
  const folder = makeDeck({ notes: 'mine' });
  symlinkSync('nowhere', join(folder, 'cards.csv'));
  expect((await scrollwork('init', folder)).stderr).toContain('cards.csv is in the way');
  expect((await scrollwork('init', join(folder, 'notes'))).stderr).toContain('notes is in the way');
  expect(await scrollwork('init', join(folder, 'notes', 'deck'))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('error[unwritable-output]'),
  });
  expect(contents(folder)).toEqual(['cards.csv', 'notes']);
});

test('other files in the folder are left alone', async () => {
  const folder = makeDeck({ 'templates/notes.txt': 'mine' });
  expect((await scrollwork('init', folder)).status).toBe(0);
  expect(read(folder, 'templates/notes.txt')).toBe('mine');
});

test('a misspelt example gets a suggestion', async () => {
  expect(await scrollwork('init', makeDeck(), '--example', 'mercenary')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('mercenaries'),
  });
});

test('with no folder it offers this one, and names the studio as the next step', async () => {
  expect(await scrollwork('init')).toMatchObject({ status: 2, stderr: expect.stringContaining('"scrollwork init ."') });
  const before = process.cwd();
  process.chdir(makeDeck());
  const { stdout } = await scrollwork('init', '.').finally(() => process.chdir(before));
  expect(stdout).toMatch(/^Wrote \d+ files in this folder\. .*\n.*npx scrollwork studio\n.*npx scrollwork build\n$/);
});
