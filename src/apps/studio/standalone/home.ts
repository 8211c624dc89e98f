// Where the stand-alone studio keeps a game, and the page's record of what its worker has been told of that.

import { sameBytes } from '../../../engine/base/bytes.ts';
import { errorMessage } from '../../../engine/base/messages.ts';
import { UsageError } from '../../../engine/base/problems.ts';
import type { FileChange } from '../../../engine/edit/draft.ts';
import { IGNORED_FOLDERS, TEMPORARY_FILE } from '../../live/stamps.ts';
import type { Files, SaveFailure } from './messages.ts';

export interface Home {
  readonly id: string;
  /** For each file, something that differs once it is written. */
  stamps(): Promise<Map<string, string>>;
  /** Undefined if there is no such file. */
  read(path: string): Promise<Uint8Array | undefined>;
  /** All of the changes or none. */
  write(changes: readonly FileChange[]): Promise<void>;
}

/** Whether a path may be one of a game's, and not output or another program's. */
export const isOfGame = (path: string): boolean =>
  !IGNORED_FOLDERS.includes(path.split('/')[0] ?? '') &&
  path.split('/').every((name) => name === '.gitignore' || !(TEMPORARY_FILE.test(name) || name === '__MACOSX'));

/** Notices what other tabs and programs change, and never writes over it. */
export class Mirror {
  private known = new Map<string, string>();
  private busy: Promise<unknown> = Promise.resolve();

  constructor(readonly home: Home) {}

  /** The files that have changed since they were last asked for. */
  changes(): Promise<Files> {
    return this.alone(async () => {
      const stamps = await this.home.stamps();
      const paths = [...new Set([...this.known.keys(), ...stamps.keys()])];
      const changed = paths.filter((path) => stamps.get(path) !== this.known.get(path));
      const files = await Promise.all(changed.map(async (path) => [path, await this.home.read(path)] as const));
      this.known = stamps;
      return files;
    });
  }

  save(changes: readonly FileChange[]): Promise<SaveFailure | undefined> {
    return this.alone(async () => {
      for (const { path, before } of changes) {
        if (sameBytes(before, await this.home.read(path))) continue;
        // Its stamp may look the same, as when it was saved twice in one second.
        this.known.set(path, '');
        return 'outdated' as const;
      }
      await this.home.write(changes);
      return undefined;
    }).catch(failureOf);
  }

  /** One thing at a time, in this tab and in all others. */
  private alone<Result>(work: () => Promise<Result>): Promise<Result> {
    const done = this.busy.then(() => navigator.locks?.request(this.home.id, work) ?? work());
    this.busy = done.catch(() => undefined);
    return done as Promise<Result>;
  }
}

const REASONS: Readonly<Record<string, readonly [message: string, hint: string]>> = {
  QuotaExceededError: ['there is no room left to store it', 'free some space on the disk, or delete another game'],
  NotAllowedError: ['the browser no longer lets this page use the folder', 'reload the page, and allow it'],
  NotFoundError: ["the game's folder is gone", 'put it back where it was, under the same name'],
  NoModificationAllowedError: ['a file is locked or read-only', 'close the program that has it open'],
};

export function failureOf(error: unknown): Exclude<SaveFailure, string> {
  if (error instanceof UsageError) return { message: error.message, hint: error.hint };
  const [message, hint] = (error instanceof Error && REASONS[error.name]) || [
    `the browser could not store it: ${errorMessage(error)}`,
    'update the browser, and let this page store data; a private window may not',
  ];
  return { message, hint };
}
