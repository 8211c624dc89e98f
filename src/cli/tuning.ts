import { setFlagsFromString } from 'node:v8';

const SHORT_RUN_MS = 3000;

/** V8 is tuned for servers. In a run of seconds, its optimiser only takes the second core from work that needs it. */
export function tuneEngine(args: readonly string[]): void {
  setFlagsFromString('--no-turbo-inlining');
  setTimeout(() => setFlagsFromString('--turbo-inlining'), SHORT_RUN_MS).unref();
  // Later versions of V8 have no such flag.
  if (process.versions.v8.startsWith('11.3.')) setFlagsFromString('--interrupt-budget=300000');
  // Pixels need memory of their own, so the heap is kept close to what is alive, at about a tenth more time.
  if (args.includes('--contact-sheet')) setFlagsFromString('--heap-growing-percent=15');
}
