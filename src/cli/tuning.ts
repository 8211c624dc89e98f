/** Node's own bytecode for a built-in module holds only under V8's usual flags, so these are loaded first. */
const NEEDED_LATER = ['child_process', 'crypto', 'fs/promises', 'timers/promises', 'worker_threads', 'zlib'];

/** V8 is tuned for servers, which run for long enough to repay any amount of optimising. */
export function tuneEngine(args: readonly string[]): void {
  for (const name of NEEDED_LATER) process.getBuiltinModule(`node:${name}`);
  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  // Optimising HarfBuzz takes half a second, which Node waits for even at exit, and each word is shaped only once.
  setFlagsFromString('--no-wasm-dynamic-tiering');
  setFlagsFromString('--no-wasm-tier-up');
  // On a small machine, the optimiser and the collector's helpers slow the thread that does the work.
  setFlagsFromString('--no-turbo-inlining');
  setFlagsFromString('--no-parallel-scavenge');
  // The first cards outlive a collection, after which V8 would put every card's objects among the long-lived ones.
  setFlagsFromString('--no-allocation-site-pretenuring');
  // Later versions of V8 have no such flag.
  if (process.versions.v8.startsWith('11.3.')) setFlagsFromString('--interrupt-budget=200000');
  // The heap may otherwise grow to four times what is alive. Pixels need memory of their own beside it.
  setFlagsFromString(`--heap-growing-percent=${args.includes('--contact-sheet') ? 15 : 100}`);
}

/** From about this many pages or cards on, a run lasts long enough to repay inlining. */
const MANY_STEPS = 500;

export function tuneForSteps(count: number): void {
  if (count >= MANY_STEPS) process.getBuiltinModule('node:v8').setFlagsFromString('--turbo-inlining');
}
