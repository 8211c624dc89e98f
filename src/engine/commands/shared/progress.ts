interface Step {
  /** As in `Checking card`, which the number then follows. */
  readonly doing: string;
  /** From 1. */
  readonly number: number;
  readonly of?: number;
}

export type Progress = (step: Step) => void;

export interface ProgressOptions {
  /** Told of each step of long work as it starts. */
  readonly progress?: Progress;
}

/** The same items, each told to `progress` as it is taken. */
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
