// Runs in a folder where Scrollwork is installed, after test/install/run has built the decks x and my-game there.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { check } from 'scrollwork';
import { runPreview, runStudio } from './chromium.mjs';

const PACKAGE = 'node_modules/scrollwork';

for (const deck of ['x', 'my-game']) {
  for (const piece of ['cards', 'charts', 'rulebook'])
    assert.match(readFileSync(`${deck}/output/en/${piece}-a4.pdf`, 'latin1'), /^%PDF-.*%%EOF\s*$/s);
}

assert.deepEqual(await check('my-game', { strict: true }), { ok: true, diagnostics: [] });

// V8 complains on standard error of a flag that it no longer has, and Node of what it will soon drop.
for (const command of [['build'], ['export', 'png']]) {
  const { status, stderr } = spawnSync(process.execPath, [`${PACKAGE}/dist/cli.js`, ...command, 'my-game']);
  assert.deepEqual([status, String(stderr)], [0, '']);
}

const [, example] = /```js\n(.*?)```/s.exec(readFileSync(`${PACKAGE}/docs/api.md`, 'utf8'));
assert.equal(
  execFileSync(process.execPath, ['--input-type=module'], { input: example, encoding: 'utf8' }),
  '18 cards, starting with Raspberry\nmy-game/output/en/cards-letter.pdf\n',
);

const preview = await runPreview(`${PACKAGE}/dist/cli.js`, 'x');
try {
  const card = 'lang=en&of=face&id=plague';
  const { look } = await (await fetch(`${preview.url}look?${card}`)).json();
  assert.match(await (await fetch(preview.url)).text(), /src="\/?page\.js"/);
  for (const path of ['page.js', 'page.css', `thumbnail.jpg?${card}&look=${look}&size=100`])
    assert.ok((await (await fetch(preview.url + path)).arrayBuffer()).byteLength > 1000, path);
} finally {
  assert.equal(await preview.stop(), 0);
}

const studio = await runStudio(`${PACKAGE}/dist/cli.js`, 'x');
try {
  for (const path of ['page.js', 'page.css'])
    assert.ok((await (await fetch(new URL(path, studio.url))).arrayBuffer()).byteLength > 1000, path);
  // As the page asks for a card: the answer is a line of JSON, and then the picture.
  const { origin, hash } = new URL(studio.url);
  const ask = async (name, args) => {
    const headers = { origin, authorization: `Bearer ${hash.split('=')[1]}` };
    const body = `${JSON.stringify({ id: name, name, args })}\n`;
    return (await fetch(`${origin}/call`, { method: 'POST', headers, body })).text();
  };
  assert.match(await ask('deck.card', { lang: 'en', id: 'plague' }), /"Plague"/);
  assert.match(
    await ask('deck.picture', { lang: 'en', of: 'face', id: 'plague' }),
    /"isBroken":false.*\n.*<svg.*<\/svg>/s,
  );
} finally {
  assert.equal(await studio.stop(), 0);
}

execFileSync(process.execPath, [`${PACKAGE}/dist/cli.js`, 'translate', 'de', 'my-game', '--export', 'de.html']);
assert.ok(readFileSync('de.html', 'latin1').startsWith(readFileSync(`${PACKAGE}/dist/studio.html`, 'latin1')));

const LEFTOVER = /^(src|test|bench|scripts|output|dist-[^/]*|\.[^/]*|tsconfig.*)(\/|$)|\.(map|tgz|pdf|test\.ts)$/;
assert.deepEqual(
  readdirSync(PACKAGE, { recursive: true }).filter((path) => !path.startsWith('node_modules') && LEFTOVER.test(path)),
  [],
);
