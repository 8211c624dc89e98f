// What the studio's page and its backend say to each other, over HTTP or to a worker.

import type { Progress } from '../../engine/commands/shared/options.ts';
import type { ServerMessage } from '../live/protocol.ts';

export interface StudioState {
  readonly kind: 'studio';
  /** Changes whenever a file that the studio has looked at does. */
  readonly revision: string;
  /** Where the game is kept, as the user knows it. */
  readonly home: string;
  /** Tells that place from all others. */
  readonly id: string;
  /** There is no game here yet. */
  readonly isEmpty: boolean;
  /** Whether it runs on the Node host, which has git and the disk. */
  readonly isInstalled: boolean;
  /** What would be undone, and done again. */
  readonly undo?: string;
  readonly redo?: string;
}

export interface ProgressMessage {
  readonly kind: 'progress';
  /** The id of the call that is at work. */
  readonly id: string;
  readonly step: Parameters<Progress>[0];
}

type StudioMessage = ServerMessage | StudioState | ProgressMessage;

export interface Call {
  /** An edit that is sent twice with one id is made once. */
  readonly id: string;
  readonly name: string;
  readonly args: unknown;
  /** Edits in a row that have the same `step` are undone as one, however far apart they were made. */
  readonly step?: string;
  /** It takes back the rest of its step. If the history can do that, byte for byte, the edit itself is not made. */
  readonly takesBack?: boolean;
}

export interface Failure {
  /** `refused` cannot be done. `unsaved` could not be stored, and may be tried again. */
  readonly kind: 'refused' | 'clash' | 'unsaved' | 'cancelled';
  readonly message: string;
  readonly hint: string;
  /** For a clash: what stands there now. */
  readonly theirs?: string;
}

export interface Reply {
  readonly result?: unknown;
  readonly failure?: Failure;
}

/** What every edit says of itself. */
export interface Edited {
  /** Names its step in the history, as in `Change cost`. */
  readonly label: string;
  /** Edits with the same `run` that follow one another closely, as keystrokes do, are one step. */
  readonly run?: string;
  /** What the user should be told. */
  readonly note?: string;
}

/** The page's way to the backend. */
export interface Link {
  /** It rejects if the backend cannot be reached. */
  call(call: Call): Promise<Reply>;
  /** Follows the deck in some languages, until the function that this gives is called. It reconnects by itself. */
  listen(
    languages: readonly string[],
    onMessage: (message: StudioMessage) => void,
    onLoss: (why: string) => void,
  ): () => void;
}
