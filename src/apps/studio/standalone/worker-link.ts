import type { Link, Reply } from '../protocol.ts';
import { failureOf, type Mirror } from './home.ts';
import type { Files, FromWorker, Opening, ToWorker } from './messages.ts';

declare global {
  interface Uint8ArrayConstructor {
    fromBase64(text: string): Uint8Array<ArrayBuffer>;
  }
}

/** No browser tells of changes to a folder or to another tab's storage, so they are looked for. */
const POLL_MS = 1500;

/** The bytes that the page carries in one of its elements. */
export const packedIn = (element: Element | null | undefined) => Uint8Array.fromBase64(element?.textContent ?? '');

const unpacked = (element: Element | null | undefined) =>
  new Response(new Response(packedIn(element)).body?.pipeThrough(new DecompressionStream('gzip')));

/** Starts the engine, which takes a moment, while the page finds its game. `page` is this page without any game. */
export async function startWorker(script: Element | null | undefined, zip: typeof script, page: () => Blob) {
  const code = new Blob([await unpacked(script).arrayBuffer()], { type: 'text/javascript' });
  const worker = new Worker(URL.createObjectURL(code));
  const ready = new Promise((resolve) => worker.addEventListener('message', resolve, { once: true }));
  const both = Promise.all([unpacked(zip).arrayBuffer(), ready]);
  const tell = (message: ToWorker) => both.then(() => worker.postMessage(message));
  return (opening: Opening, mirror: Mirror, files: Files, onSaved: () => void): Link => {
    both.then(([shipped]) => {
      worker.postMessage({ kind: 'open', opening, shipped, files } satisfies ToWorker, [shipped]);
      worker.postMessage({ kind: 'page', page: page() } satisfies ToWorker);
    });
    return linkTo(worker, tell, mirror, onSaved);
  };
}

function linkTo(worker: Worker, tell: (message: ToWorker) => void, mirror: Mirror, onSaved: () => void): Link {
  const replies = new Map<string, (reply: Reply) => void>();
  let listener: { languages: readonly string[]; onMessage: Parameters<Link['listen']>[1]; onLoss(why: string): void };
  let isLost = false;

  async function follow(): Promise<void> {
    try {
      const files = await mirror.changes();
      if (files.length > 0) tell({ kind: 'files', files });
      if (isLost) tell({ kind: 'listen', languages: listener.languages });
      isLost = false;
    } catch (error) {
      const { message, hint } = failureOf(error);
      isLost = true;
      listener.onLoss(`${message}; ${hint}.`);
    }
  }

  const poll = async () => {
    if (!document.hidden) await follow();
    setTimeout(poll, POLL_MS);
  };
  setTimeout(poll, POLL_MS);
  addEventListener('focus', follow);
  worker.addEventListener('error', ({ message }) => listener.onLoss(`Reload the page. The fault was: ${message}`));
  worker.addEventListener('message', async ({ data }: MessageEvent<FromWorker>) => {
    if (data.kind === 'message') listener.onMessage(JSON.parse(data.text));
    else if (data.kind === 'reply') {
      replies.get(data.id)?.(data.reply);
      replies.delete(data.id);
    } else if (data.kind === 'save') {
      const failure = await mirror.save(data.changes);
      if (failure === 'outdated') await follow();
      if (!failure) onSaved();
      tell({ kind: 'saved', failure });
    }
  });
  return {
    call: (call) =>
      new Promise((resolve) => {
        replies.set(call.id, resolve);
        tell({ kind: 'call', call });
      }),
    listen(languages, onMessage, onLoss) {
      listener = { languages, onMessage, onLoss };
      tell({ kind: 'listen', languages });
      // The worker has one listener, and the next takes its place.
      return () => {};
    },
  };
}
