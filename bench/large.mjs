// The commands that only a large game makes slow: importing its translation, and its proof and its diff.
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { stringsToImport, write } from './decks.mjs';
import { described, measure, printHead, printRow, scrollwork, summary } from './measure.mjs';

const RUNS = 3;
const STRINGS = 20_000;
/** An installed checkout of commit 0ea32ff, whose import is the yardstick. */
const RELEASED = process.env.SCROLLWORK_RELEASED;
const SHARE_OF_RELEASED = 0.25;
const CARDS = 5000;
const TIMES_CHECK = 2;

const verdict = (isMet) => (isMet ? 'met' : 'MISSED');

function printImport(folder) {
  const { args, reset } = stringsToImport(join(folder, 'strings'), STRINGS);
  const released = RELEASED ? [[process.execPath, join(RELEASED, 'dist/cli.js'), ...args]] : [];
  const tools = [scrollwork(...args), ...released].map((command) => ({ command, runs: [] }));
  for (let run = 0; run < RUNS; run++) {
    for (const { command, runs } of tools) {
      reset();
      runs.push(measure(command));
    }
  }
  const [now, then] = tools.map(({ runs }) => summary(runs));
  const share = now.seconds / then?.seconds;
  const compared = then
    ? [
        `${share.toFixed(2)} × 0ea32ff's ${described(then)}`,
        `${SHARE_OF_RELEASED} ×: ${verdict(share <= SHARE_OF_RELEASED)}`,
      ]
    : ['SCROLLWORK_RELEASED is not set', ''];
  printRow(`Importing ${STRINGS.toLocaleString('en')} strings`, described(now), ...compared);
}

function printProofing(folder) {
  const [deck, out] = [join(folder, 'proofed'), join(folder, 'proof')];
  execFileSync(process.execPath, [fileURLToPath(new URL('make-deck.mjs', import.meta.url)), `${CARDS}`, deck]);
  const copyWith = (name, path, from, to) => {
    const copy = join(folder, name);
    cpSync(deck, copy, { recursive: true });
    write(copy, { [path]: readFileSync(join(deck, path), 'utf8').replace(from, to) });
    return copy;
  };
  const commands = Object.entries({
    '`check`': ['check', deck],
    '`proof`': ['proof', deck, '--out', out],
    '`diff`, one card in ten changed': ['diff', copyWith('costs', 'cards.csv', /,3,#/g, ',4,#'), deck],
    '`diff`, the template changed': ['diff', copyWith('look', 'templates/cards/default.svg.hbs', '10pt', '9pt'), deck],
  }).map(([name, args]) => ({ name, args, runs: [] }));
  for (let run = 0; run < RUNS; run++) {
    rmSync(out, { recursive: true, force: true });
    for (const { args, runs } of commands) runs.push(measure(scrollwork(...args)));
  }
  const check = summary(commands[0].runs);
  for (const [index, { name, runs }] of commands.entries()) {
    const times = summary(runs).cpuSeconds / check.cpuSeconds;
    const compared =
      index === 0 || Number.isNaN(times)
        ? ['', '']
        : [`${times.toFixed(1)} × the CPU time of \`check\``, `${TIMES_CHECK} ×: ${verdict(times <= TIMES_CHECK)}`];
    printRow(`${CARDS.toLocaleString('en')} cards: ${name}`, described(summary(runs)), ...compared);
  }
}

/** Prints a table of its own. `folder` is for the decks. */
export function printLargeGames(folder) {
  printHead('Work', 'Scrollwork', 'Compared', 'Target');
  printImport(folder);
  printProofing(folder);
}
