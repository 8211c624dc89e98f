// Answers the calls of a studio's pages, and keeps them up to date. It knows neither HTTP nor workers.

import { RecentMap, remember } from '../../../engine/base/collections.ts';
import { whenLoaded } from '../../../engine/base/loader.ts';
import { errorMessage } from '../../../engine/base/messages.ts';
import { Fault, UsageError } from '../../../engine/base/problems.ts';
import { valueAt } from '../../../engine/base/values.ts';
import type { Progress } from '../../../engine/commands/shared/options.ts';
import { Clash } from '../../../engine/edit/draft.ts';
import { feedPage, type Listener } from '../../live/feed.ts';
import type { Call, Failure, ProgressMessage, Reply } from '../protocol.ts';
import type { Area } from './area.ts';
import { AREAS } from './areas.ts';
import { type Studio, Unsaved } from './studio.ts';

const PROGRESS_MS = 80;
const REMEMBERED_EDITS = 100;

class Cancelled extends Error {}

export class Backend {
  private readonly listeners = new Set<Listener>();
  private readonly cancelled = new Set<unknown>();
  private readonly edits = new RecentMap<string, Promise<unknown>>(REMEMBERED_EDITS);

  /** By `build`, an open page knows that it must reload. */
  constructor(
    readonly studio: Studio,
    private readonly build = '',
  ) {}

  listen(languages: readonly string[], listener: Listener): () => void {
    const { studio } = this;
    let last = '';
    const sendState = () => {
      const state = JSON.stringify(studio.state());
      if (state !== last) listener.send(state);
      last = state;
    };
    sendState();
    const stops = [studio.deck.listen(sendState), feedPage(studio.deck, languages, this.build, listener)];
    this.listeners.add(listener);
    return () => {
      for (const stop of stops) stop();
      this.listeners.delete(listener);
    };
  }

  async call(call: Call): Promise<Reply> {
    try {
      return { result: await this.studio.deck.traffic.urgent(() => this.answer(call)) };
    } catch (error) {
      this.edits.delete(call.id);
      return { failure: failureOf(error) };
    } finally {
      this.cancelled.delete(call.id);
    }
  }

  private async answer({ id, name, args, ...history }: Call): Promise<unknown> {
    const { studio } = this;
    if (name === 'cancel') return void this.cancelled.add(args);
    if (name === 'undo' || name === 'redo') return remember(this.edits, id, () => studio.revert(name));
    const [areaName = '', own = ''] = name.split('.');
    const { questions = {}, edits = {} } = (valueAt(AREAS, areaName) ?? {}) as Area;
    const [question, edit] = [Object.hasOwn(questions, own) && questions[own], Object.hasOwn(edits, own) && edits[own]];
    const progress = this.progressOf(id);
    if (question) return whenLoaded(() => question(studio, args as never, progress));
    if (edit)
      return remember(this.edits, id, () =>
        studio.edit((draft) => edit(studio, args as never, draft, progress), history),
      );
    throw new UsageError(`the studio cannot do "${name}"`, 'reload the page');
  }

  private progressOf(id: string): Progress {
    let lastAt = 0;
    return (step) => {
      if (this.cancelled.has(id)) throw new Cancelled();
      if (performance.now() - lastAt < PROGRESS_MS) return;
      lastAt = performance.now();
      const message: ProgressMessage = { kind: 'progress', id, step };
      for (const { send } of this.listeners) send(JSON.stringify(message));
    };
  }
}

function failureOf(error: unknown): Failure {
  const message = errorMessage(error);
  if (error instanceof Cancelled) return { kind: 'cancelled', message: 'it was cancelled', hint: '' };
  if (error instanceof Clash) return { kind: 'clash', message, hint: error.hint, theirs: error.theirs };
  if (error instanceof UsageError || error instanceof Fault)
    return { kind: error instanceof Unsaved ? 'unsaved' : 'refused', message, hint: error.hint };
  return { kind: 'refused', message, hint: 'this is a fault in Scrollwork; please report it' };
}
