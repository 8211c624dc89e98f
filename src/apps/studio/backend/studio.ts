import { basename, join, resolve } from 'pathe';
import { randomId } from '../../../engine/base/bytes.ts';
import { DeckFiles } from '../../../engine/base/files.ts';
import type { Host } from '../../../engine/base/host.ts';
import { whenLoaded } from '../../../engine/base/loader.ts';
import { attempt, ignoreProblems, UsageError } from '../../../engine/base/problems.ts';
import { cardPicturesIn } from '../../../engine/commands/open/picture-deck.ts';
import { Draft, type FileChange } from '../../../engine/edit/draft.ts';
import { MAIN_FILES } from '../../../engine/model/read/deck-file.ts';
import { pathOfDeck } from '../../../engine/model/read/read-file.ts';
import type { Project } from '../../../engine/template/project.ts';
import { LiveDeck, type Watch } from '../../live/live-deck.ts';
import type { DeckOptions } from '../../live/snapshot.ts';
import type { View } from '../../live/view.ts';
import type { Call, Edited, StudioState } from '../protocol.ts';
import { History } from './history.ts';

/** Where a game is kept. The host reads it, and this writes it. */
export interface Store extends Pick<StudioState, 'home' | 'id' | 'isInstalled'> {
  readonly watch: Watch;
  /** Saves all of the changes or none. It throws `Outdated` if a file is no longer as it was before. */
  save(changes: readonly FileChange[]): Promise<void>;
}

/** A file changed while an edit was being worked out. */
export class Outdated extends Error {}

/** An edit was sound, but could not be stored. */
export class Unsaved extends UsageError {}

const MOST_TRIES = 3;

/** One game, open for editing. Its edits are made one at a time, each on the files as they then are. */
export class Studio {
  readonly deck: LiveDeck;
  private readonly history = new History();
  private revision = randomId();
  private editing: Promise<unknown> = Promise.resolve();

  /** `folder` is absolute, and holds whatever file `options` names. */
  constructor(
    readonly host: Host,
    private readonly store: Store,
    readonly folder: string,
    private readonly options: DeckOptions = {},
  ) {
    this.deck = new LiveDeck(host, store.watch, () => this.location(), folder);
    for (const name of ['.', ...MAIN_FILES]) this.follow(name);
    this.deck.listen((event) => {
      if (event === 'read') this.revision = randomId();
    });
  }

  /** What to give a command as its deck. A spreadsheet that was opened by itself gives way to settings that name it. */
  location(): DeckOptions {
    const { options, folder, host } = this;
    const named = basename(pathOfDeck(host, options.deck));
    const files = attempt(ignoreProblems, () => host.files.status(folder) && new DeckFiles(host, folder));
    const namesIt = (main: string) => attempt(ignoreProblems, () => files?.text(main).text.includes(named));
    const isAlone = options.deck !== undefined && (MAIN_FILES.includes(named) || !MAIN_FILES.some(namesIt));
    return isAlone ? options : { ...options, deck: folder };
  }

  state(): StudioState {
    const { store, revision, history } = this;
    const [undo, redo] = [history.steps.undo.at(-1)?.label, history.steps.redo.at(-1)?.label];
    return {
      kind: 'studio',
      revision,
      home: store.home,
      id: store.id,
      isInstalled: store.isInstalled,
      isEmpty: this.isEmpty(),
      undo,
      redo,
    };
  }

  /** Makes a change to a file or a folder's list count as a new revision, although the deck may not read it. */
  follow(path: string): void {
    this.deck.cache.follow(resolve(this.folder, path));
  }

  /** For looking at the files, or at what an edit would do. It is never saved. */
  draft(): Draft {
    return new Draft(this.host, this.folder);
  }

  /** The deck as its files now are. It throws while one of them cannot be read, since its spans would be out of date. */
  project(): Project {
    const { snapshot, blockers } = this.deck;
    if (snapshot && blockers.length === 0) return snapshot.project;
    throw brokenDeck();
  }

  /** The same in one language, ready to draw. The default is the deck's own. */
  async view(language = this.project().game.language): Promise<View> {
    const { view, blockers } = await this.deck.stateOf(language);
    if (view && blockers.length === 0) return view;
    throw brokenDeck();
  }

  edit(
    plan: (draft: Draft) => Edited | Promise<Edited>,
    { step, takesBack }: Pick<Call, 'step' | 'takesBack'> = {},
  ): Promise<Edited> {
    const { history } = this;
    return this.change(
      (draft) => {
        const label = takesBack && history.endsWith(step) && history.revert('undo', draft)?.label;
        return label ? { label } : plan(draft);
      },
      (result, changes) => changes.length > 0 && history.add(result, changes, step),
    );
  }

  /** Gives the label of the step, if there was one. */
  revert(way: 'undo' | 'redo'): Promise<string | undefined> {
    return this.change(
      (draft) => this.history.revert(way, draft)?.label,
      (_label, changes) => this.history.reverted(way, changes),
    );
  }

  private change<Result>(
    plan: (draft: Draft) => Result | Promise<Result>,
    onSaved: (result: Result, changes: readonly FileChange[]) => void,
  ): Promise<Result> {
    const once = async () => {
      // The edit waits for a folder that was renamed, which must not be made anew with one file in it.
      if (!this.host.files.status(this.folder))
        throw new Unsaved(`the folder ${this.folder} is gone`, 'give it its name back, and this will be saved');
      await this.deck.refresh();
      let draft = this.draft();
      const result = await whenLoaded(() => {
        draft = this.draft();
        return plan(draft);
      });
      const changes = draft.changes();
      // Another program may have saved since the deck was read, and then the plan rests on places that have moved.
      if (changes.length > 0 && this.deck.cache.isOutOfDate()) throw new Outdated();
      for (const { path } of changes) this.follow(path);
      if (changes.length > 0) await this.store.save(changes);
      onSaved(result, changes);
      return result;
    };
    const done = this.editing.then(async () => {
      for (let tries = 1; ; tries++) {
        try {
          return await once();
        } catch (error) {
          if (!(error instanceof Outdated)) throw error;
          if (tries === MOST_TRIES) throw new Unsaved('another program keeps saving the game', 'close that program');
        } finally {
          await this.deck.refresh();
          this.deck.emit('drawn');
        }
      }
    });
    this.editing = done.catch(() => undefined);
    return done;
  }

  private isEmpty(): boolean {
    const { host, folder } = this;
    if (this.options.deck !== undefined || !host.files.status(folder)) return false;
    if (MAIN_FILES.some((name) => host.files.status(join(folder, name)))) return false;
    return cardPicturesIn(new DeckFiles(host, folder)).length === 0;
  }
}

const brokenDeck = () =>
  new UsageError('a file of the game cannot be read', 'mend it under Files, or undo the last change');
