// Runs in a folder where Scrollwork is installed, after test/install/run has built the decks x and my-game there.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { check } from 'scrollwork';

const PACKAGE = 'node_modules/scrollwork';

for (const deck of ['x', 'my-game']) {
  for (const piece of ['cards', 'charts', 'rulebook'])
    assert.match(readFileSync(`${deck}/output/en/${piece}-a4.pdf`, 'latin1'), /^%PDF-.*%%EOF\s*$/s);
}

assert.deepEqual(await check('my-game', { strict: true }), { ok: true, diagnostics: [] });

const [, example] = /```js\n(.*?)```/s.exec(readFileSync(`${PACKAGE}/docs/api.md`, 'utf8'));
assert.equal(
  execFileSync(process.execPath, ['--input-type=module'], { input: example, encoding: 'utf8' }),
  '18 cards, starting with Raspberry\nmy-game/output/en/cards-letter.pdf\n',
);

const LEFTOVER = /^(src|test|bench|scripts|output|dist-[^/]*|\.[^/]*|tsconfig.*)(\/|$)|\.(map|tgz|pdf|test\.ts)$/;
assert.deepEqual(
  readdirSync(PACKAGE, { recursive: true }).filter((path) => !path.startsWith('node_modules') && LEFTOVER.test(path)),
  [],
);
