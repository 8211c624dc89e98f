import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import * as api from '../../src/index.ts';
import { makeDeck, scrollwork } from '../support/deck.ts';
import { readPdf } from '../support/pdf.ts';

const { build, check, load } = api;
const deckOf = (cards) => makeDeck({ 'cards.yaml': `cards:\n${cards}` });
const sound = deckOf('  - { name: Axe, count: 2, code: 007, stats: { reach: [1, 2] } }\n');
const warned = deckOf('  - name: Axe\n    count:\n');
const broken = deckOf('  - name: Axe\n    count: many\n');

test('the API is three functions', () => {
  expect(Object.keys(api).sort()).toEqual(['build', 'check', 'load']);
});

test('load gives plain objects', async () => {
  expect(await load(sound)).toStrictEqual({
    ok: true,
    diagnostics: [],
    cards: [{ id: 'axe', name: 'Axe', count: 2, code: '007', stats: { reach: [1, 2] } }],
  });
});

test("a deck's mistakes are the diagnostics of check --json, and nothing is written", async () => {
  const { diagnostics } = JSON.parse((await scrollwork('check', broken, '--json')).stdout);
  expect(diagnostics).toMatchObject([{ code: 'bad-count', line: 3, card: 'axe' }]);
  expect(await load(broken)).toStrictEqual({ ok: false, diagnostics, cards: [] });
  expect(await check(broken)).toStrictEqual({ ok: false, diagnostics });
  expect(await build(broken)).toStrictEqual({ ok: false, diagnostics, files: [] });
  expect(readdirSync(broken)).toEqual(['cards.yaml']);
});

test.each(Object.entries(api))('%s fails for a warning only if it is strict', async (_, call) => {
  expect((await call(warned, { strict: undefined })).ok).toBe(true);
  expect((await call(warned, { strict: true })).ok).toBe(false);
});

test('build names what it wrote', async () => {
  const out = makeDeck();
  const path = join(out, 'en', 'cards-letter-selection.pdf');
  expect((await build(sound, { out, paper: 'letter', only: ['axe'] })).files).toStrictEqual([{ path }]);
  expect((await readPdf(readFileSync(path))).pages).toHaveLength(1);
});

test('build takes an orientation, and makes a bundle', async () => {
  const { files } = await build(sound, { out: makeDeck(), orientation: 'landscape', bundle: true });
  expect(files.map(({ path }) => path)).toContainEqual(expect.stringContaining('print-and-play'));
  const [page] = (await readPdf(readFileSync(files[0].path))).pages;
  expect(page.width).toBeGreaterThan(page.height);
});

test.each([
  [[], 'give the path'],
  [[{ deck: sound }], 'give the path'],
  [[sound, null], 'give the path'],
  [[join(sound, 'none')], 'there is no file or folder'],
  [[sound, { papr: 'a4' }], 'there is no option "papr"'],
  [[sound, { paper: 'a44' }], 'there is no paper'],
  [[sound, { backs: 'sideways' }], '"backs" cannot be "sideways"'],
  [[sound, { only: 'axe' }], '"only" cannot be'],
  [[sound, { component: [] }], 'no component is named'],
  [[sound, { players: 2.5 }], '"players" cannot be 2.5'],
])('wrong usage %# is rejected', async (args, words) => {
  await expect(build(...args)).rejects.toMatchObject({
    name: 'UsageError',
    message: expect.stringContaining(words),
    hint: expect.any(String),
  });
});
