// The page's connection to the preview's server.

import { batch, effect, signal } from '@preact/signals';
import type { LookReply } from '../../live/protocol.ts';
import { chosen } from '../../ui/choices.ts';
import { receive, source } from '../../ui/deck.ts';

const RETRY_MS = 1000;

export const isConnected = signal(true);

export const addressOf = (path: string, query: object): string =>
  `${path}?${new URLSearchParams(Object.entries(query).filter(([, value]) => value !== undefined))}`;

/** Returns undefined if the server or the thing has gone. The connection reports either by itself. */
const ask = <Answer>(path: string, query: object): Promise<Answer | undefined> =>
  fetch(addressOf(path, query))
    .then((response) => (response.ok ? response.json() : undefined))
    .catch(() => undefined);

/** Listens to the server, and finds it again when it is restarted. */
export function connect(): void {
  source.value = {
    async picture({ size, known, ...subject }) {
      const reply = await ask<LookReply>('/look', subject);
      if (!reply || reply.look === known) return reply;
      const address = addressOf(size ? '/thumbnail.jpg' : '/picture.svg', { ...subject, look: reply.look, size });
      return { ...reply, address };
    },
    card: (card) => ask('/card', card),
    document: (name) => ask('/document', name),
  };
  const state = signal({ isHidden: document.hidden });
  const again = () => {
    state.value = { isHidden: document.hidden };
  };
  // A browser opens only six connections to one server, and forgotten tabs would use them up.
  document.addEventListener('visibilitychange', again);
  effect(() => {
    const languages = [chosen('lang'), ...chosen('beside').split(',')];
    if (state.value.isHidden) return;
    const events = new EventSource(`/events?${new URLSearchParams(languages.map((each) => ['lang', each]))}`);
    events.onmessage = ({ data }) =>
      batch(() => {
        isConnected.value = true;
        receive(JSON.parse(data));
      });
    events.onerror = () => {
      isConnected.value = false;
      // Some browsers give up on a server that has gone.
      if (events.readyState === EventSource.CLOSED) setTimeout(again, RETRY_MS);
    };
    return () => events.close();
  });
}
