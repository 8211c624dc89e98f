import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, expect, inject, test } from 'vitest';
import { makeDeck, ROOT } from '../support/deck.ts';

const REPORTER = `const vm = require('node:vm');
vm.Script = class extends vm.Script {
  constructor(...args) {
    super(...args);
    console.error('rejected:', this.cachedDataRejected);
  }
};`;

/** Builds a card with the command as it ships, after a change to its bytecode. */
function buildAfter(change) {
  const folder = makeDeck({
    'package.json': readFileSync(join(ROOT, 'package.json')),
    'reporter.cjs': REPORTER,
  });
  for (const name of ['node_modules', 'assets', 'fonts']) symlinkSync(join(ROOT, name), join(folder, name), 'junction');
  cpSync(dirname(inject('cli')), join(folder, 'dist'), { recursive: true });
  change(join(folder, 'dist/program.bytecode'));
  const deck = makeDeck({ 'cards.yaml': 'title: Tools\ncards: [{ name: Axe, text: Chop **twice**. }]\n' });
  const args = ['--require', join(folder, 'reporter.cjs'), join(folder, 'dist/cli.js'), 'build'];
  const { status, stderr } = spawnSync(process.execPath, args, { cwd: deck, encoding: 'utf8' });
  expect(status, stderr).toBe(0);
  return { stderr, pdf: readFileSync(join(deck, 'output/en/cards-a4.pdf'), 'latin1') };
}

let shipped;
beforeAll(() => {
  shipped = buildAfter(() => {});
});

test('V8 accepts the bytecode that ships', () => {
  expect(shipped).toEqual({ stderr: 'rejected: false\n', pdf: expect.stringMatching(/^%PDF/) });
});

test.each([
  ['no bytecode', (path) => rmSync(path), undefined],
  ['bytecode that V8 rejects', (path) => writeFileSync(path, Buffer.alloc(1000, 1)), true],
])('%s gives the same PDF', (_, change, rejected) => {
  expect(buildAfter(change)).toEqual({ stderr: `rejected: ${rejected}\n`, pdf: shipped.pdf });
});
