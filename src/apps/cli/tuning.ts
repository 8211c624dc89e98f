/** Node's own bytecode for a built-in module holds only under V8's usual flags, so these are loaded first. */
const NEEDED_LATER = ['child_process', 'crypto', 'fs/promises', 'os', 'timers/promises', 'worker_threads', 'zlib'];

/** From about this many pages or cards on, a run lasts long enough to repay more optimising. */
const MANY_STEPS = 500;

/** A sheet holds many cards, so fewer pages repay optimising sooner: that saves 3% of the time for 1,200 cards. */
const MANY_PAGES = 60;

const setFlag = (flag: string) => process.getBuiltinModule('node:v8').setFlagsFromString(flag);

/** How much bytecode a function runs between two looks at whether to optimise it. Later versions of V8 have no such flag. */
function setBudget(bytes: number): void {
  if (process.versions.v8.startsWith('11.3.')) setFlag(`--interrupt-budget=${bytes}`);
}

/** V8 is tuned for servers, which run for long enough to repay any amount of optimising. */
export function tuneV8(): void {
  for (const name of NEEDED_LATER) process.getBuiltinModule(`node:${name}`);
  // Optimising HarfBuzz takes half a second, which Node waits for even at exit, and each word is shaped only once.
  setFlag('--no-wasm-dynamic-tiering');
  setFlag('--no-wasm-tier-up');
  // On a small machine, the optimiser and the collector's helpers slow the thread that does the work.
  setFlag('--no-turbo-inlining');
  setFlag('--no-parallel-scavenge');
  setBudget(200_000);
  // V8 would compile a regular expression twice, and each time look up all the letters of a `\p{L}`: 20 ms in all.
  setFlag('--no-regexp-tier-up');
  // The first cards outlive a collection, after which V8 would put every card's objects among the long-lived ones.
  setFlag('--no-allocation-site-pretenuring');
  // The heap may otherwise grow to four times what is alive.
  setFlag('--heap-growing-percent=100');
}

export function tuneForSteps(count: number, arePages: boolean): void {
  if (count >= MANY_STEPS) setFlag('--turbo-inlining');
  if (arePages && count >= MANY_PAGES) setBudget(15_000);
  else if (count >= MANY_STEPS) setBudget(50_000);
}
