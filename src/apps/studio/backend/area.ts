import type { Progress } from '../../../engine/commands/shared/options.ts';
import type { Draft } from '../../../engine/edit/draft.ts';
import type { Edited } from '../protocol.ts';
import type { Studio } from './studio.ts';

/** What one part of the studio can be asked, and can change. Arguments and results are JSON, and may hold bytes. */
export interface Area {
  /** A question changes no file of the game. `progress` throws once the user has cancelled. */
  readonly questions?: Record<string, (studio: Studio, args: never, progress: Progress) => unknown>;
  /** An edit changes only its draft, and may be run again. Its arguments get `force` if the user keeps theirs in a clash. */
  readonly edits?: Record<
    string,
    (studio: Studio, args: never, draft: Draft, progress: Progress) => Edited | Promise<Edited>
  >;
}
