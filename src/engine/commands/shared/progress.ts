interface Step {
  /** As in `Checking card`, which the number then follows. */
  readonly doing: string;
  /** From 1. */
  readonly number: number;
  readonly of?: number;
}

export type Progress = (step: Step) => void;

export interface ProgressOptions {
  /** Called as each step of long work starts. */
  readonly progress?: Progress;
}

/** Yields the same items, and calls `progress` as each is taken. */
export function* withProgressOf<Item>(
  items: Iterable<Item>,
  task: Omit<Step, 'number'>,
  progress?: Progress,
): Generator<Item> {
  let number = 0;
  for (const item of items) {
    progress?.({ ...task, number: ++number });
    yield item;
  }
}
