import { strFromU8 } from 'fflate';
import { choose, chosen } from '../../ui/choices.ts';
import type { Link, Reply } from '../protocol.ts';
import { pack, unpack } from '../wire.ts';

const RETRY_MS = 700;
const STOPPED = 'Run "scrollwork studio" again and open its address. This page then carries on by itself.';

/** The token is kept for this port, so a page that was left open finds that of a server which was started anew. */
function token(): string {
  if (chosen('token')) {
    localStorage.setItem('token', chosen('token'));
    choose({ token: '' });
  }
  return localStorage.getItem('token') ?? '';
}

class Refused extends Error {}

async function post(address: string, init: RequestInit): Promise<Response> {
  // With no referrer at all, a browser would send no Origin either.
  const headers = { Authorization: `Bearer ${token()}` };
  const response = await fetch(address, { method: 'POST', headers, referrerPolicy: 'same-origin', ...init });
  if (!response.ok) throw new Refused(strFromU8(await response.bytes()));
  return response;
}

async function* linesOf({ body }: Response): AsyncGenerator<string> {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    const lines = (rest + part.value).split('\n');
    rest = lines.pop() ?? '';
    yield* lines;
  }
}

export const httpLink: Link = {
  call: async (call) => unpack(await (await post('/call', { body: pack(call) as BodyInit })).bytes()) as Reply,
  listen(languages, onMessage, onLoss) {
    const address = `/events?${new URLSearchParams(languages.map((language) => ['lang', language]))}`;
    let current = new AbortController();
    const open = async () => {
      current.abort();
      current = new AbortController();
      const { signal } = current;
      // A browser opens only six connections to one server, and forgotten tabs would use them up.
      while (!signal.aborted && !document.hidden) {
        let why = STOPPED;
        try {
          for await (const line of linesOf(await post(address, { signal }))) onMessage(JSON.parse(line));
        } catch (error) {
          if (error instanceof Refused) why = error.message;
        }
        if (!signal.aborted) onLoss(why);
        await new Promise((resume) => setTimeout(resume, RETRY_MS));
      }
    };
    document.addEventListener('visibilitychange', open);
    token();
    open();
    return () => {
      document.removeEventListener('visibilitychange', open);
      current.abort();
    };
  },
};
