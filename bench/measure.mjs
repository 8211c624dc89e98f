import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url));

// With this set, Node reads all its certificates before it runs any program, which takes about 50 ms.
delete process.env.NODE_EXTRA_CA_CERTS;

export const scrollwork = (...args) => [process.execPath, CLI, ...args];

/** GNU time gives a process's CPU time and its peak memory in kilobytes. Without it, neither is measured. */
const TIME = ['time', '-f', '%U %S %M'];
const hasTime = spawnSync(TIME[0], [...TIME.slice(1), 'true']).status === 0;

/** Runs a whole process. */
export function measure(command) {
  const [program, ...args] = hasTime ? [...TIME, ...command] : command;
  const start = performance.now();
  const { status, stderr } = spawnSync(program, args, {
    stdio: ['ignore', 'ignore', 'pipe'],
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  const seconds = (performance.now() - start) / 1000;
  if (status !== 0) throw new Error(`${command.join(' ')} failed:\n${stderr.slice(0, 2000)}`);
  const [user, system, kilobytes] = hasTime ? stderr.trim().split('\n').at(-1).split(' ').map(Number) : [];
  return { seconds, cpuSeconds: user + system, megabytes: kilobytes / 1024 };
}

const median = (numbers) => numbers.toSorted((one, other) => one - other)[numbers.length >> 1];

/** The median times of several runs, and the most memory of any. */
export const summary = (runs) => ({
  seconds: median(runs.map(({ seconds }) => seconds)),
  cpuSeconds: median(runs.map(({ cpuSeconds }) => cpuSeconds)),
  megabytes: Math.max(...runs.map(({ megabytes }) => megabytes)),
});

export const described = ({ seconds, megabytes }) =>
  `${seconds.toFixed(2)} s${Number.isNaN(megabytes) ? '' : `, ${Math.round(megabytes)} MB`}`;

export const bytesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((name) => statSync(join(folder, name)))
    .reduce((sum, entry) => sum + (entry.isFile() ? entry.size : 0), 0);

export async function inScratchFolder(work) {
  const folder = mkdtempSync(join(tmpdir(), 'scrollwork-bench-'));
  try {
    await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** A row of a Markdown table, printed as soon as it is known. */
export const printRow = (...cells) => console.log(`| ${cells.join(' | ')} |`);

export function printHead(...cells) {
  printRow(...cells);
  console.log(`|${'---|'.repeat(cells.length)}`);
}
