// @module-tag long
// The two promises: what the release stored opens whole, and a program written against it keeps working.
// An answer may gain keys, flags and files. If it loses or changes one, mend the program and not the record.

import { cpSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { makeDeck, ROOT, scrollwork } from '../support/deck.ts';
import { observe, USES } from './uses.mjs';

const HERE = join(ROOT, 'test/released');
const atMost = (most) => expect.toSatisfy((count) => count >= 1 && count <= most);

/** The same cards may take less paper than they did, but never more. */
const recorded = JSON.parse(readFileSync(join(HERE, 'recorded.json'), 'utf8'), (_, value) =>
  value?.cards && value.sheets ? { ...value, sheets: atMost(value.sheets), pages: atMost(value.pages) } : value,
);

function run(folder, args) {
  const before = process.cwd();
  process.chdir(folder);
  return scrollwork(...args).finally(() => process.chdir(before));
}

test('every use is recorded', () => {
  expect(Object.keys(USES)).toEqual(Object.keys(recorded));
});

test.for(Object.keys(USES))('as released: %s', async (name) => {
  const folder = realpathSync(makeDeck());
  cpSync(join(HERE, 'stored'), folder, { recursive: true });
  expect(await observe(name, { dist: dirname(inject('cli')), folder, run })).toMatchObject(recorded[name]);
});
