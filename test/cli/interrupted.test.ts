import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, inject, test } from 'vitest';
import { makeDeck } from '../support/deck.ts';

const MANY = `name,text\n${Array.from({ length: 3000 }, (_, index) => `Card ${index},Draw ${index}.\n`).join('')}`;
const PREVIOUS = { 'en/cards-a4.pdf': 'the previous build' };

const deckOf = (cards) => makeDeck({ 'cards.csv': cards, 'output/en/cards-a4.pdf': PREVIOUS['en/cards-a4.pdf'] });

function start(folder, ...args) {
  const child = spawn(process.execPath, [inject('cli'), ...args], { cwd: folder });
  let stderr = '';
  child.stderr.on('data', (chunk) => {
    stderr += chunk;
  });
  child.stdout.resume();
  return { child, ended: once(child, 'close').then(([status, signal]) => ({ status, signal, stderr })) };
}

function outputOf(folder) {
  const path = (name) => join(folder, 'output', name);
  const files = readdirSync(path(''), { recursive: true }).filter((name) => statSync(path(name)).isFile());
  return Object.fromEntries(files.map((name) => [name, readFileSync(path(name), 'latin1')]));
}

async function stopWhileWriting(folder, signal) {
  const { child, ended } = start(folder, 'build', 'cards.csv');
  while (child.exitCode === null && Object.keys(outputOf(folder)).length < 2) await setTimeout(5);
  child.kill(signal);
  return ended;
}

test.each([
  ['SIGINT', 130],
  ['SIGTERM', 143],
])('%s leaves the previous output and nothing else', async (signal, status) => {
  const folder = deckOf(MANY);
  expect(await stopWhileWriting(folder, signal)).toMatchObject({ status, stderr: '' });
  expect(outputOf(folder)).toEqual(PREVIOUS);
  expect(readdirSync(join(folder, 'output'))).toEqual(['en']);
});

test('SIGKILL leaves the previous output, and the next build clears up', async () => {
  const folder = deckOf(MANY);
  expect(await stopWhileWriting(folder, 'SIGKILL')).toMatchObject({ signal: 'SIGKILL' });
  expect(outputOf(folder)).toMatchObject(PREVIOUS);
  writeFileSync(join(folder, 'cards.csv'), 'name\nAxe\n');
  expect(await start(folder, 'build', 'cards.csv').ended).toMatchObject({ status: 0 });
  expect(outputOf(folder)).toEqual({ 'en/cards-a4.pdf': expect.stringMatching(/^%PDF/) });
  expect(readdirSync(join(folder, 'output'))).toEqual(['en']);
});

test('a fault found while the pages are written leaves the previous output', async () => {
  const folder = deckOf(`name,text\n${'Axe,Chop.\n'.repeat(20)}Tome,\ue000\n`);
  const { status, stderr } = await start(folder, 'build', 'cards.csv').ended;
  expect(status).toBe(1);
  expect(stderr).toMatch(/^error\[missing-glyph\] cards\.csv:22:2 .*Nothing was written\.\n.*--draft\.\n$/s);
  expect(outputOf(folder)).toEqual(PREVIOUS);
  expect(readdirSync(join(folder, 'output'))).toEqual(['en']);
});

test('an output folder that cannot be made is an error without a stack trace', async () => {
  const { status, stderr } = await start(deckOf('name\nAxe\n'), 'build', 'cards.csv', '--out', 'cards.csv/out').ended;
  expect(status).toBe(1);
  expect(stderr).toMatch(/^error\[unwritable-output\]/);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test('a reader that stops early is no error', async () => {
  const { child, ended } = start(deckOf(MANY), 'list', 'cards.csv', '--json');
  child.stdout.destroy();
  expect(await ended).toMatchObject({ status: 0, stderr: '' });
});
