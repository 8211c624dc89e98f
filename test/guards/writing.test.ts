import fs, { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { nodeHost } from '../../src/hosts/node/index.ts';
import { makeDeck, scrollwork } from '../support/deck.ts';
import { CARD, smallDeck } from './support.ts';

// Permissions do not stop root, and no test can fill a disk, so the system's refusals are played.
function playRefusals(refusal) {
  for (const name of ['mkdirSync', 'mkdtempSync', 'writeFileSync', 'renameSync']) {
    const original = fs[name];
    vi.spyOn(fs, name).mockImplementation((...args) => {
      const code = refusal(name, args);
      if (code) throw Object.assign(new Error(code), { code });
      return original(...args);
    });
  }
  syncBuiltinESMExports();
}
afterEach(() => {
  vi.restoreAllMocks();
  syncBuiltinESMExports();
});

const filesIn = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true, withFileTypes: true }).map((entry) => {
      const path = join(entry.parentPath, entry.name);
      return [path.slice(folder.length + 1), entry.isFile() ? readFileSync(path, 'base64') : 'folder'];
    }),
  );

const AWAY = '../../../away';

test.each([
  ['an id', `${CARD}    id: ${AWAY}`, [], 0],
  ['a name', `cards:\n  - name: ${AWAY}`, [], 0],
  ['a title', `title: ${AWAY}\n${CARD}`, [], 0],
  ['a language', `language: ${AWAY}\n${CARD}`, [], 1],
  ['a language with a tail', `language: en-x/${AWAY}\n${CARD}`, [], 1],
  ['a paper', `print: { paper: a4/${AWAY} }\n${CARD}`, [], 1],
  ['--paper', CARD, ['--paper', `200x280mm/${AWAY}`], 2],
  ['--lang', CARD, ['--lang', AWAY], 2],
  ['--only', CARD, ['--only', AWAY], 2],
])('%s puts no file outside the output folder', async (_name, cards, flags, status) => {
  const outer = makeDeck({ 'a/b/deck/cards.yaml': cards });
  const before = filesIn(outer);
  expect((await scrollwork('build', join(outer, 'a/b/deck'), ...flags)).status).toBe(status);
  const added = Object.keys(filesIn(outer)).filter((path) => !(path in before));
  expect(added.filter((path) => !path.startsWith(join('a/b/deck/output')))).toEqual([]);
});

test.each([
  ['output', 2],
  ['output/en', 1],
])("a symlink at a deck's %s leads no file out of it", async (path, expected) => {
  const [folder, elsewhere] = [smallDeck({}, makeDeck), makeDeck()];
  mkdirSync(join(folder, path, '..'), { recursive: true });
  symlinkSync(elsewhere, join(folder, path));
  const { status, stderr } = await scrollwork('build', folder);
  expect([status, filesIn(elsewhere)]).toEqual([expected, {}]);
  expect(stderr).toContain('is a link');
});

test('--out may name a symlink', async () => {
  const [folder, elsewhere] = [smallDeck({}, makeDeck), makeDeck()];
  symlinkSync(elsewhere, join(folder, 'output'));
  await scrollwork('build', folder, '--out', join(folder, 'output'));
  expect(readdirSync(join(elsewhere, 'en'))).toEqual(['cards-a4.pdf']);
});

test('no caller can write outside the output folder', () => {
  const output = nodeHost.output(join(makeDeck(), 'output'));
  expect(() => output.write('en/../../away', '')).toThrow('outside the output folder');
});

const afterWrites = (count) => {
  let writes = 0;
  return (name) => (name === 'writeFileSync' && ++writes > count ? 'ENOSPC' : undefined);
};

test.each([
  ['a read-only folder', (name) => (name === 'mkdtempSync' ? 'EACCES' : undefined), 'permission is denied'],
  ['a read-only disk', () => 'EROFS', 'the disk is read-only'],
  ['a full disk', afterWrites(0), 'the disk is full'],
  ['a disk that fills midway', afterWrites(1), 'the disk is full'],
  [
    'a last file that is open elsewhere',
    (name, [from]) => (name === 'renameSync' && /new.*rulebook/.test(from) ? 'EBUSY' : undefined),
    'another program has it open',
  ],
])('%s is a clear error, and the earlier files stay', async (_name, refusal, reason) => {
  const folder = smallDeck({ 'rulebook.md': 'Play.' }, makeDeck);
  await scrollwork('build', folder);
  writeFileSync(join(folder, 'cards.yaml'), `${CARD}  - name: Two`);
  const before = filesIn(folder);
  expect(before).toHaveProperty([join('output/en/rulebook-a4.pdf')]);
  playRefusals(refusal);
  const { status, stderr } = await scrollwork('build', folder);
  expect(status).toBe(1);
  expect(stderr).toMatch(new RegExp(`unwritable-output.*${reason}`, 's'));
  expect(filesIn(folder)).toEqual(before);
});
