import { afterEach, expect, test, vi } from 'vitest';
import { COMMANDS, run } from '../../src/apps/cli/program.ts';
import { memoryDeck, scrollwork } from '../support/deck.ts';
import { testHost } from '../support/host.ts';

const deck = memoryDeck({ 'cards.yaml': 'cards:\n  - { name: Axe, count: 10 }\n  - name: Bow\n    count:\n' });

afterEach(() => vi.restoreAllMocks());

/** What goes to stderr while the clock moves on by `pace` at every look. */
async function shown(args, { pace = 1000, env = { NO_COLOR: '1' }, ...stream } = {}) {
  let [now, text] = [0, ''];
  vi.spyOn(Date, 'now').mockImplementation(() => (now += pace));
  const stderr = { isTTY: true, ...stream, write: (more) => (text += more) };
  await run([...args, deck], { stdout: { write() {} }, stderr, env }, testHost);
  return text;
}

test('slow work shows one line, which is cleared before the diagnostics', async () => {
  expect(await shown(['check'])).toMatch(/^\rChecking card 1 of 2\rChecking card 2 of 2\r {20}\rwarning\[/);
  expect(await shown(['build', '--backs', 'duplex-long'])).toMatch(/\rWriting cards-a4.pdf, page 4 of 4\r +\rwarning/);
});

test('the line fits a narrow terminal', async () => {
  expect(await shown(['check'], { columns: 9 })).toMatch(/^\rChecking\rChecking\r {8}\r/);
});

test.each([
  ['quick work', { pace: 0 }],
  ['a pipe', { isTTY: false }],
  ['a dumb terminal', { env: { TERM: 'dumb' } }],
])('%s shows no progress', async (_, terminal) => {
  expect(await shown(['build'], terminal)).toMatch(/^warning\[/);
});

test.each(COMMANDS.map(({ usage }) => usage.split(' ')[0]))('the help of %s has examples', async (name) => {
  expect((await scrollwork(name, '--help')).stdout).toContain(`Examples:\n  scrollwork ${name}`);
});
