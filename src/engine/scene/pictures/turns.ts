import { availableParallelism } from 'node:os';

/** One picture a core. Node has four threads for such work, and each picture takes much memory. */
export const AT_ONCE = Math.min(4, availableParallelism());

const waiting: (() => void)[] = [];
let running = 0;

/** Runs `work` once a core is free. */
export async function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  if (running < AT_ONCE) running++;
  else await new Promise<void>((start) => waiting.push(start));
  try {
    return await work();
  } finally {
    const next = waiting.shift();
    if (next) next();
    else running--;
  }
}
