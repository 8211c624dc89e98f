// What the page and its worker say to each other. The worker has the engine and a copy of the files; the page stores them.

import type { FileChange } from '../../../engine/edit/draft.ts';
import type { DeckOptions } from '../../live/snapshot.ts';
import type { Call, Reply } from '../protocol.ts';

/** Files by their paths from the top of the game's home. Undefined stands for one that is gone. */
export type Files = readonly (readonly [path: string, bytes: Uint8Array | undefined])[];

export interface Opening extends Pick<DeckOptions, 'sheet' | 'encoding'> {
  /** What the user calls the place. */
  readonly home: string;
  /** Tells the place from all others. */
  readonly id: string;
  /** The deck's folder and its main file, if they are not the usual ones. */
  readonly folder?: string;
  readonly file?: string;
}

export type SaveFailure = 'outdated' | { readonly message: string; readonly hint: string };

export type ToWorker =
  | { kind: 'open'; opening: Opening; shipped: ArrayBuffer; files: Files }
  | { kind: 'page'; page: Blob }
  | { kind: 'files'; files: Files }
  | { kind: 'call'; call: Call }
  | { kind: 'listen'; languages: readonly string[] }
  | { kind: 'saved'; failure?: SaveFailure };

export type FromWorker =
  | { kind: 'ready' }
  | { kind: 'reply'; id: string; reply: Reply }
  | { kind: 'message'; text: string }
  | { kind: 'save'; changes: readonly FileChange[] };
