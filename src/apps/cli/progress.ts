import type { Progress } from '../../engine/commands/shared/progress.ts';
import { printable, type Terminal } from './terminal.ts';
import { tuneForSteps } from './tuning.ts';

/** Work that ends sooner than this shows nothing. */
const QUIET_MS = 500;
const REDRAW_MS = 100;

/** Shows the progress of some work on one line of a terminal, and clears it before anything else prints. */
export async function withProgress<Result>(
  { stderr, env }: Terminal,
  work: (progress: Progress) => Promise<Result>,
): Promise<Result> {
  const isShown = stderr.isTTY && env.TERM !== 'dumb';
  let width = 0;
  let due = Date.now() + QUIET_MS;
  try {
    // Drawing never yields to a timer, so each step looks at the clock.
    return await work(({ doing, number, of }) => {
      if (number === 1 && of) tuneForSteps(of);
      if (!isShown || Date.now() < due) return;
      due = Date.now() + REDRAW_MS;
      // A line that wraps could not be written over.
      const line = printable(`${doing} ${number}${of ? ` of ${of}` : ''}`).slice(0, (stderr.columns || 80) - 1);
      stderr.write(`\r${line.padEnd(width)}`);
      width = line.length;
    });
  } finally {
    if (width > 0) stderr.write(`\r${' '.repeat(width)}\r`);
  }
}
