// Every edit waits here, in order, until it is saved. What waits is stored in the browser too, and outlasts the page.

import { computed, effect, signal, untracked } from '@preact/signals';
import { openDB } from 'idb';
import { randomId } from '../../../engine/base/bytes.ts';
import { isObject, valueAt } from '../../../engine/base/values.ts';
import type { Call, Failure } from '../protocol.ts';
import { type ArgsOf, type CallsOf, loss, type ResultOf, send, studio, type Watching } from './connection.ts';
import { dismissErrors, say, sayFailure } from './toasts.ts';

type Edits = CallsOf<'edits'>;

const RETRY_MS = 2000;
/** Saving would hold up the picture of the next key, so typing that is on the card already waits for a pause. */
const REST_MS = { pause: 400, most: 1500 };

interface Stored extends Call {
  /** The game that it is for, since another may be opened on the same port. */
  readonly home: string;
  /** The page that made it. */
  readonly page: string;
  readonly at: number;
  readonly typed?: string;
}

interface Waiting extends Stored {
  readonly watching?: Watching;
  readonly restsUntil?: number;
  /** It may have reached the backend, so it must not change any more. */
  isSent?: boolean;
  readonly done: ((result: unknown) => void)[];
}

export const waiting = signal<readonly Waiting[]>([]);

/** What keeps the first of them from being saved. */
export const holdUp = signal<Failure>();

interface EditOptions<Args> extends Watching, Pick<Call, 'step' | 'takesBack'> {
  /** What the user typed, which is shown in a clash, and which they can take away if it cannot be saved. */
  readonly typed?: string;
  /** The card shows it before it is saved. */
  readonly isForeseen?: boolean;
  /** Makes one edit of this and the one before it, which is of the same name and step and not sent yet. Undefined keeps them apart. */
  readonly join?: (earlier: Args) => Args | undefined;
}

/**
 * Changes the game. It gives the result once that is saved, which may be after the server is started again, or undefined
 * if the edit was refused or given up. The user has been told by then.
 */
export function edit<Name extends keyof Edits>(
  name: Name,
  args: ArgsOf<Edits[Name]>,
  { typed, isForeseen, join, step, takesBack, ...watching }: EditOptions<ArgsOf<Edits[Name]>> = {},
): Promise<ResultOf<Edits[Name]> | undefined> {
  const last = waiting.value.at(-1);
  const both = last?.name === name && last.step === step && !last.isSent ? join?.(last.args as typeof args) : undefined;
  const entry =
    last && both ? { ...last, args: both, typed } : { ...entryOf(name, args), typed, step, takesBack, watching };
  const restsUntil = isForeseen ? Math.min(now() + REST_MS.pause, entry.at + REST_MS.most) : 0;
  return enqueue({ ...entry, restsUntil }) as Promise<ResultOf<Edits[Name]> | undefined>;
}

export async function revert(way: 'undo' | 'redo'): Promise<void> {
  const label = await enqueue(entryOf(way, undefined));
  if (label) say({ text: `${way === 'undo' ? 'Undone' : 'Done again'}: ${label}` });
}

/** Waits for the edits that are on their way, but not for those that are held up. */
export const allSaved = (): Promise<void> =>
  new Promise((resolve) => {
    const stop = effect(() => {
      if (waiting.value.length === 0 || holdUp.value) queueMicrotask(() => resolve(stop()));
    });
  });

/** The first edit that waits, and the later ones of its step, which rest on it. */
export const heldStep = (): readonly Waiting[] =>
  waiting.value.filter(({ step }, at) => at === 0 || (step !== undefined && step === waiting.value[0]?.step));

/** Ends the hold-up of the first edit. `mine` saves it over what it clashed with. */
export function settle(keep: 'mine' | 'theirs'): void {
  const [first] = waiting.value;
  holdUp.value = undefined;
  if (first && keep === 'mine') put({ ...first, args: { ...(first.args as object), force: true } });
  else for (const each of heldStep()) finish(each, undefined);
  sendAll();
}

const now = () => performance.timeOrigin + performance.now();

const THIS_PAGE = randomId();
const home = computed(() => studio.value?.id);

const entryOf = (name: string, args: unknown): Waiting => ({
  id: randomId(),
  name,
  args,
  home: home.value ?? '',
  page: THIS_PAGE,
  at: now(),
  done: [],
});

// A browser may refuse to store anything. An edit that waits is still shown as unsaved, and the tab asks before it closes.
const stored = openDB<{ edits: { key: string; value: Stored } }>('scrollwork-unsaved', 1, {
  upgrade: (base) => void base.createObjectStore('edits', { keyPath: 'id' }),
}).catch(() => undefined);

function put(entry: Waiting): void {
  const { watching, restsUntil, done, isSent, ...plain } = entry;
  const at = waiting.value.findIndex(({ id }) => id === entry.id);
  waiting.value = at < 0 ? [...waiting.value, entry] : waiting.value.with(at, entry);
  stored
    .then((base) => {
      const writing = base?.transaction('edits', 'readwrite');
      const both = [writing?.store.put(plain), writing?.done];
      // Otherwise it would wait for word from this page, which may be closing.
      writing?.commit();
      return Promise.all(both);
    })
    .catch(() => undefined);
}

function finish({ id, done }: Waiting, result: unknown): void {
  waiting.value = waiting.value.filter((each) => each.id !== id);
  stored.then((base) => base?.delete('edits', id)).catch(() => undefined);
  for (const give of done) give(result);
}

function enqueue(entry: Waiting): Promise<unknown> {
  return new Promise((resolve) => {
    entry.done.push(resolve);
    put(entry);
    if (!holdUp.value) sendAll();
  });
}

let isSending = false;
let retry: ReturnType<typeof setTimeout> | undefined;

async function sendAll(): Promise<void> {
  if (isSending || holdUp.value?.kind === 'clash') return;
  isSending = true;
  clearTimeout(retry);
  for (let [entry] = waiting.value; entry; [entry] = waiting.value) {
    const { id, name, args, step, takesBack, watching, restsUntil = 0 } = entry;
    if (waiting.value.length === 1 && restsUntil > now()) {
      retry = setTimeout(sendAll, restsUntil - now());
      break;
    }
    const obstacle = obstacleTo(entry);
    entry.isSent ||= !obstacle;
    const { result, failure } = obstacle
      ? { result: undefined, failure: obstacle }
      : await send({ id, name, args, step, takesBack }, watching);
    const mayWait = failure?.kind === 'unsaved' || (failure?.kind === 'clash' && isObject(args));
    holdUp.value = mayWait ? failure : undefined;
    if (failure?.kind === 'unsaved') retry = setTimeout(sendAll, RETRY_MS);
    if (mayWait) break;
    // The keys that came after a refused one rest on it.
    const ended = failure && entry.typed !== undefined ? heldStep() : [entry];
    report(ended.at(-1) ?? entry, result, failure);
    for (const each of ended) finish(each, result);
  }
  isSending = false;
}

function obstacleTo(entry: Waiting): Failure | undefined {
  if (loss.value) return { kind: 'unsaved', message: 'the studio has stopped', hint: loss.value };
  if (entry.home === home.value) return undefined;
  return { kind: 'unsaved', message: 'another game is open here now', hint: `open the studio on ${entry.home} again` };
}

function report({ typed }: Waiting, result: unknown, failure: Failure | undefined): void {
  const note = valueAt(result, 'note');
  if (!failure) dismissErrors();
  else if (failure.kind !== 'cancelled') sayFailure(failure, typed);
  if (typeof note === 'string') say({ text: note });
}

/** Takes over what a page left unsaved when it was closed. Each page holds a lock for as long as it lives. */
async function adopt(game: string): Promise<void> {
  const { held = [] } = (await navigator.locks?.query()) ?? {};
  const isLeft = ({ home, page }: Stored) =>
    home === game && page !== THIS_PAGE && !held.some(({ name }) => name === page);
  const left = ((await (await stored)?.getAll('edits')) ?? []).filter(isLeft).sort((one, other) => one.at - other.at);
  if (left.length === 0) return;
  const saved = await Promise.all(left.map((entry) => enqueue({ ...entry, page: THIS_PAGE, isSent: true, done: [] })));
  if (saved.some(Boolean)) say({ text: 'The changes that were left unsaved last time are saved now.' });
}

export function openOutbox(): void {
  navigator.locks?.request(THIS_PAGE, () => new Promise(() => {})).catch(() => undefined);
  addEventListener('beforeunload', (event) => waiting.value.length > 0 && event.preventDefault());
  effect(() => {
    const game = loss.value ? undefined : home.value;
    if (game !== undefined) untracked(() => void adopt(game).finally(sendAll));
  });
}
