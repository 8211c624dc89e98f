import { strFromU8, strToU8 } from 'fflate';
import { sameBytes } from '../../../engine/base/bytes.ts';
import { sum } from '../../../engine/base/collections.ts';
import { Clash, type Draft, type FileChange } from '../../../engine/edit/draft.ts';
import { merged } from '../../../engine/edit/merge.ts';
import type { Edited } from '../protocol.ts';

/** A pause in typing starts a new step. */
const RUN_MS = 2000;
const MOST_BYTES = 256 * 2 ** 20;

interface Step extends Edited {
  readonly changes: readonly FileChange[];
  readonly at: number;
}

const bytesIn = ({ changes }: Step) =>
  sum(changes.map(({ before, after }) => (before?.length ?? 0) + (after?.length ?? 0)));

/** What was done to the files, whichever screen or tab did it. */
export class History {
  readonly steps = { undo: [] as Step[], redo: [] as Step[] };

  add({ label, run: own }: Edited, changes: readonly FileChange[], step?: string): void {
    const { undo, redo } = this.steps;
    const [last, at, run] = [undo.at(-1), Date.now(), step ?? own];
    const goesOn =
      last && run !== undefined && run === last.run && (step || at - last.at < RUN_MS) && redo.length === 0;
    const both = goesOn ? joined(last.changes, changes) : undefined;
    if (both) undo.pop();
    if (both?.length !== 0) undo.push({ label, run, at, changes: both ?? changes });
    redo.length = 0;
    while (undo.length > 1 && sum(undo.map(bytesIn)) > MOST_BYTES) undo.shift();
  }

  /** Whether the last step is the whole of this one. */
  endsWith(step: string | undefined): boolean {
    const { undo } = this.steps;
    return step !== undefined && undo.length > 0 && undo.findIndex(({ run }) => run === step) === undo.length - 1;
  }

  /** Takes the last step back in a draft. What another program changed since then stays. */
  revert(way: 'undo' | 'redo', draft: Draft): Step | undefined {
    const step = this.steps[way].at(-1);
    for (const { path, before, after } of step?.changes ?? []) {
      const now = draft.has(path) ? draft.bytes(path) : undefined;
      if (sameBytes(now, before)) continue;
      const isAsLeft = sameBytes(now, after);
      const reverted = isAsLeft ? before : mergedBytes(after, before, now);
      if (!isAsLeft && !reverted) {
        // Otherwise no earlier step could be reached.
        this.steps[way].pop();
        throw new Clash(
          `"${step?.label}" cannot be ${way}ne, since another program has changed the same part of ${path}`,
        );
      }
      if (reverted) draft.write(path, reverted);
      else draft.remove(path);
    }
    return step;
  }

  /** Once it is saved, a step that was taken back can be taken back in its turn. */
  reverted(way: 'undo' | 'redo', changes: readonly FileChange[]): void {
    const step = this.steps[way].pop();
    if (step) this.steps[way === 'undo' ? 'redo' : 'undo'].push({ label: step.label, changes, at: 0 });
  }
}

/** Undefined if something else changed a file in between, which undoing both would lose. */
function joined(first: readonly FileChange[], second: readonly FileChange[]): FileChange[] | undefined {
  const all = new Map(first.map((change) => [change.path, change]));
  for (const change of second) {
    const earlier = all.get(change.path);
    if (earlier && !sameBytes(earlier.after, change.before)) return undefined;
    all.set(change.path, { ...(earlier ?? change), after: change.after });
  }
  return [...all.values()].filter(({ before, after }) => !sameBytes(before, after));
}

/** Each byte is taken for a letter, so any encoding stays as it is. A file with a zero in it has no such lines. */
function mergedBytes(...versions: (Uint8Array | undefined)[]): Uint8Array | undefined {
  const [base, mine, theirs] = versions.map((bytes) =>
    !bytes || bytes.includes(0) ? undefined : strFromU8(bytes, true),
  );
  const text =
    base === undefined || mine === undefined || theirs === undefined ? undefined : merged(base, mine, theirs);
  return text === undefined ? undefined : strToU8(text, true);
}
