import { expect, test } from 'vitest';
import { Problems } from '../../src/engine/base/problems.ts';
import { openProject } from '../../src/engine/commands/open/project.ts';
import { setSetting } from '../../src/engine/edit/settings.ts';
import { memoryDeck } from '../support/deck.ts';
import { readBytes, testHost } from '../support/host.ts';
import { editDeck } from './support.ts';

const textOf = (folder, name = 'cards.yaml') => readBytes(`${folder}/${name}`).toString();
const gameOf = async (deck) => (await openProject(testHost, { deck }, new Problems())).game;

test('a setting goes above the cards, and takes its heading with it when it goes', async () => {
  const text = '# My game\ntitle: Raid\ncards:\n  - name: Scout # first\n';
  const folder = memoryDeck({ 'cards.yaml': text });
  await editDeck(folder, (draft, project) => setSetting(draft, project, ['print', 'paper'], 'a4'));
  expect(textOf(folder)).toBe(text.replace('cards:', 'print:\n  paper: a4\ncards:'));
  await editDeck(folder, (draft, project) => setSetting(draft, project, ['print', 'paper'], undefined));
  expect(textOf(folder)).toBe(text);
});

test.each([
  ['raid.csv', 'name,count\nScout,2\n', 'raid.csv'],
  ['raid.json', '{"cards": [{"title": "Scout", "qty": 2}], "version": 3}', 'raid.json'],
  ['cards.yaml', '# Mine\n- name: Scout\n  count: 2\n', 'cards.yaml'],
  ['cards.yaml', '[\n{name: Scout, count: 2}\n]\n', 'cards.yaml'],
  ['cards.yaml', 'heroes:\n  - name: Scout\nfoes:\n  - name: Rat\n', 'card-list.yaml'],
])('%s with %j gets a place for settings, and keeps its cards', async (main, text, home) => {
  const folder = memoryDeck({ [main]: text });
  const before = await gameOf(`${folder}/${main}`);
  expect(await editDeck(folder, (draft) => setSetting(draft, main, ['size'], 'tarot'))).toBe('cards.yaml');
  const after = await gameOf(folder);
  expect([after.title, after.settings.size]).toEqual([before.title, 'tarot']);
  expect(after.cards.map(({ fields }) => fields)).toEqual(before.cards.map(({ fields }) => fields));
  expect(textOf(folder, home)).toContain('Scout');
});

test("a spreadsheet beside another deck's cards.yaml is refused", async () => {
  const folder = memoryDeck({ 'a.csv': 'name\nA\n', 'cards.yaml': 'cards:\n  - name: B\n' });
  await expect(editDeck(folder, (draft) => setSetting(draft, 'a.csv', ['size'], 'tarot'))).rejects.toThrow(
    /no place for settings/,
  );
});
