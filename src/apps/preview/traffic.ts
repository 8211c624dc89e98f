import { setImmediate, setTimeout } from 'node:timers/promises';

const BUSY_POLL_MS = 20;

/** Knows whether the page is waiting for anything, so that work in the background can keep out of its way. */
export class Traffic {
  private open = 0;
  private lastEnd = 0;

  async urgent<Result>(work: () => Promise<Result>): Promise<Result> {
    this.open++;
    try {
      return await work();
    } finally {
      this.open--;
      this.lastEnd = performance.now();
    }
  }

  /** Waits until nothing urgent has gone on for so long. */
  async quietFor(milliseconds: number): Promise<void> {
    for (await setImmediate(); ; ) {
      const left = this.open > 0 ? BUSY_POLL_MS : this.lastEnd + milliseconds - performance.now();
      if (left <= 0) return;
      await setTimeout(left, undefined, { ref: false });
    }
  }
}
