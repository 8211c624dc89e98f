import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { nodeHost } from '../../src/hosts/node/index.ts';
import { makeDeck } from '../support/deck.ts';

const namesIn = (folder) => readdirSync(folder, { recursive: true }).sort();
const textOf = (folder, path) => readFileSync(join(folder, path), 'utf8');

test('files appear only when they are committed, and others stay', async () => {
  const folder = makeDeck({ a: 'old', mine: 'kept' });
  const output = nodeHost.output(folder);
  output.write('a', 'new');
  await output.stream('b', async (write) => ['one', 'two'].map(write));
  expect(textOf(folder, 'a')).toBe('old');
  expect(output.commit()).toEqual([join(folder, 'a'), join(folder, 'b')]);
  expect(namesIn(folder).map((name) => textOf(folder, name))).toEqual(['new', 'onetwo', 'kept']);
});

test('discarding takes away the folders that were made', () => {
  const folder = makeDeck();
  const output = nodeHost.output(join(folder, 'deep/output'));
  output.write('en/a', 'new');
  output.discard();
  expect(namesIn(folder)).toEqual([]);
});

test('if one file cannot take its place, all is as it was', () => {
  const folder = makeDeck({ a: 'old', 'blocked/inner': '' });
  const before = namesIn(folder);
  const output = nodeHost.output(folder);
  for (const path of ['a', 'de/b', 'blocked']) output.write(path, 'new');
  expect(() => output.commit()).toThrow(expect.objectContaining({ code: 'unwritable-output' }));
  expect(namesIn(folder)).toEqual(before);
  expect(textOf(folder, 'a')).toBe('old');
});

test('two runs into one folder leave each other alone', () => {
  const folder = makeDeck();
  const [one, other] = [nodeHost.output(folder), nodeHost.output(folder)];
  one.write('a', '');
  other.write('b', '');
  other.commit();
  one.commit();
  expect(namesIn(folder)).toEqual(['a', 'b']);
});
