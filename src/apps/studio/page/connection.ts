// The page's one connection to the backend, and the questions that it asks.

import { batch, computed, effect, signal, untracked } from '@preact/signals';
import { useEffect, useRef, useState } from 'preact/hooks';
import { randomId } from '../../../engine/base/bytes.ts';
import { chosen } from '../../ui/choices.ts';
import { receive, source } from '../../ui/deck.ts';
import type { AREAS } from '../backend/areas.ts';
import type { Call, Failure, Link, ProgressMessage, Reply, StudioState } from '../protocol.ts';

type Areas = typeof AREAS;

/** The calls of one kind, by their full names. */
export type CallsOf<Kind extends string> = {
  [Each in {
    [Area in keyof Areas]: Areas[Area] extends Record<Kind, infer Calls>
      ? { [Name in keyof Calls & string]: [`${Area}.${Name}`, Calls[Name]] }[keyof Calls & string]
      : never;
  }[keyof Areas] as Each[0]]: Each[1];
};

export type ArgsOf<Work> = Work extends (studio: never, args: infer Args, ...rest: never[]) => unknown ? Args : never;
export type ResultOf<Work> = Work extends (...all: never[]) => infer Result ? Awaited<Result> : never;

type Questions = CallsOf<'questions'>;

export const studio = signal<StudioState>();

/** Why the backend cannot be reached, while it cannot. */
export const loss = signal<string>();

let link: Link | undefined;
const watchers = new Map<string, (step: ProgressMessage['step']) => void>();

/** The languages to follow: `lang` in the address, and those of `beside`. The review is of all. */
const languages = computed(() => `${chosen('lang')},${chosen('screen') === 'review' ? 'all' : chosen('beside')}`);

export function connect(given: Link): void {
  link = given;
  const quietly = <Result>(answer: Promise<Result>) => answer.catch(() => undefined);
  source.value = {
    async picture(question) {
      const reply = await quietly(ask('deck.picture', question));
      return reply && { ...reply, address: reply.picture && addressOf(reply.picture) };
    },
    card: (card) => quietly(ask('deck.card', card)),
    document: (name) => quietly(ask('deck.document', name)),
  };
  effect(() => {
    const wanted = languages.value.split(',');
    return untracked(() =>
      given.listen(
        wanted,
        (message) =>
          batch(() => {
            loss.value = undefined;
            if (message.kind === 'studio') studio.value = message;
            else if (message.kind === 'progress') watchers.get(message.id)?.(message.step);
            else receive(message);
          }),
        (why) => {
          loss.value = why;
        },
      ),
    );
  });
}

/**
 * For an `<img>`. Revoke it when it is no longer needed. SVG gets a `data:` address, which belongs to no origin, so that
 * a deck's own drawing has no rights even if it is opened in a tab of its own.
 */
export const addressOf = ({ type, bytes }: { type: string; bytes: Uint8Array }): string =>
  type === 'image/svg+xml'
    ? `data:${type},${new TextDecoder()
        .decode(bytes)
        .replace(/[%\n\t]/g, encodeURIComponent)
        .replaceAll('#', '%23')}`
    : URL.createObjectURL(new Blob([bytes as BlobPart], { type }));

export interface Watching {
  readonly onProgress?: (step: ProgressMessage['step']) => void;
  /** Cancels work that reports its progress. */
  readonly signal?: AbortSignal;
}

const UNREACHABLE: Failure = { kind: 'unsaved', message: 'the studio has stopped', hint: 'start it again' };

export async function send(call: Call, { onProgress, signal }: Watching = {}): Promise<Reply> {
  const cancel = () => send({ id: randomId(), name: 'cancel', args: call.id });
  if (onProgress) watchers.set(call.id, onProgress);
  signal?.addEventListener('abort', cancel);
  const reply = await link?.call(call).catch(() => undefined);
  signal?.removeEventListener('abort', cancel);
  watchers.delete(call.id);
  return reply ?? { failure: UNREACHABLE };
}

/** It rejects with a `Failure`. */
export async function ask<Name extends keyof Questions>(
  name: Name,
  args: ArgsOf<Questions[Name]>,
  watching?: Watching,
): Promise<ResultOf<Questions[Name]>> {
  const { result, failure } = await send({ id: randomId(), name, args }, watching);
  if (failure) throw failure;
  return result as ResultOf<Questions[Name]>;
}

const revision = computed(() => studio.value?.revision);

interface Answer<Result> {
  /** The latest that there has been. It stays while the next is on its way, and if that fails. */
  readonly value?: Result;
  readonly failure?: Failure;
  /** Whether it is for these arguments and the files as they are. */
  readonly isFresh: boolean;
}

/**
 * Asks now, and again whenever the arguments or the files change, but never twice at once. With `undefined` for
 * arguments it asks nothing. `also` is anything else on whose change it should ask again.
 */
export function useAnswer<Name extends keyof Questions>(
  name: Name,
  args: ArgsOf<Questions[Name]> | undefined,
  also?: unknown,
): Answer<ResultOf<Questions[Name]>> {
  type Known = Omit<Answer<ResultOf<Questions[Name]>>, 'isFresh'> & { key?: string };
  const key = JSON.stringify([name, args, also, revision.value, loss.value]);
  const [known, setKnown] = useState<Known>({});
  const wanted = useRef({ key, args, isAsking: false });
  Object.assign(wanted.current, { key, args });
  useEffect(() => {
    const askLatest = async () => {
      const { key, args, isAsking } = wanted.current;
      if (isAsking || args === undefined) return;
      wanted.current.isAsking = true;
      const answer: Known = await ask(name, args).then(
        (value) => ({ value, failure: undefined }),
        (failure: Failure) => ({ failure }),
      );
      wanted.current.isAsking = false;
      setKnown((before) => ({ ...before, ...answer, key }));
      if (wanted.current.key !== key) askLatest();
    };
    askLatest();
  }, [key]);
  return { ...known, isFresh: known.key === key };
}
