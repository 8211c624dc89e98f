import { unzipSync } from 'fflate';
import type { Link, Reply } from '../protocol.ts';
import { failureOf, type Mirror } from './home.ts';
import type { Files, FromWorker, Opening, ToWorker } from './messages.ts';

/** No browser tells of changes to a folder or to another tab's storage, so they are looked for. */
const POLL_MS = 1500;

/** The zip that the page carries in one of its elements. */
export function packedIn({ textContent }: Element): Uint8Array {
  const letters = atob(textContent);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
}

/** Starts the engine, which takes a moment, while the page finds its game. `page` is this page without any game. */
export function startWorker(shipped: Uint8Array, page: () => Blob) {
  const { 'worker.js': script } = unzipSync(shipped, { filter: ({ name }) => name === 'worker.js' });
  const worker = new Worker(URL.createObjectURL(new Blob([script as BlobPart], { type: 'text/javascript' })));
  const ready = new Promise((resolve) => worker.addEventListener('message', resolve, { once: true }));
  const tell = (message: ToWorker) => ready.then(() => worker.postMessage(message));
  return (opening: Opening, mirror: Mirror, files: Files, onSaved: () => void): Link => {
    tell({ kind: 'open', opening, shipped, files, page: page() });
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
