import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DeckFiles } from '../../src/engine/base/files.ts';
import { nodeHost } from '../../src/hosts/node/index.ts';
import { makeDeck } from '../support/deck.ts';

const top = makeDeck({ 'deck/a.txt': 'in', 'deck/art/b/c.txt': '', 'deck/art/.hidden': '', 'deck-2/d.txt': 'out' });
const folder = join(top, 'deck');
symlinkSync(join(top, 'deck-2/d.txt'), join(folder, 'out.txt'));
symlinkSync(join(top, 'deck-2'), join(folder, 'out'));
symlinkSync(join(folder, 'a.txt'), join(folder, 'in.txt'));
symlinkSync(join(folder, 'loop'), join(folder, 'loop'));
symlinkSync(folder, join(top, 'link'));
const files = new DeckFiles(nodeHost, folder);
const fault = (code) => expect.objectContaining({ code });

test.each(['a.txt', 'art/../a.txt', 'art\\..\\a.txt', 'in.txt', join(folder, 'a.txt')])('path %# is inside', (path) => {
  expect(files.text(path).text).toBe('in');
});

test.each(['../deck-2/d.txt', '..\\deck-2\\d.txt', join(top, 'deck-2/d.txt'), 'out.txt', 'out/d.txt'])(
  'path %# is outside until the root is widened',
  (path) => {
    expect(() => files.read(path)).toThrow(fault('outside-root'));
    expect(new DeckFiles(nodeHost, folder, top).text(path).text).toBe('out');
  },
);

test('a path outside is refused whether or not it exists', () => {
  expect(() => files.read('../none.txt')).toThrow(fault('outside-root'));
});

test('a deck may itself be reached through a link', () => {
  expect(new DeckFiles(nodeHost, join(top, 'link')).text('a.txt').text).toBe('in');
});

test('a listing goes down, skips hidden files and does not leave the deck', () => {
  expect(files.list('art')).toEqual(['b/c.txt']);
  expect(files.list('none')).toEqual([]);
  expect(() => files.list('out')).toThrow(fault('outside-root'));
});

test.each([
  ['none.txt', 'missing-file'],
  ['art', 'unreadable-file'],
  ['a.txt/b', 'unreadable-file'],
  ['loop', 'unreadable-file'],
  ['a\0.txt', 'unreadable-file'],
])('%j is %s', (path, code) => {
  expect(() => files.read(path)).toThrow(fault(code));
});

test('a file over its limit is refused', () => {
  expect(() => files.read('a.txt', undefined, 1)).toThrow(fault('over-limit'));
});

test('text is decoded, with its line ends made alike', () => {
  const text = 'Épée “€”\r\nb\rc';
  const wide = () => Buffer.from(`\ufeff${text}`, 'utf16le');
  const windows = Buffer.from('Épée \x93\x80\x94\r\nb\rc', 'latin1');
  for (const bytes of [Buffer.from(text), Buffer.from(`\ufeff${text}`), wide(), wide().swap16(), windows])
    expect(files.decode('a.txt', bytes).text).toBe('Épée “€”\nb\nc');
});
