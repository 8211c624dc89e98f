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

/** The page's script runs before its file has been read to the end. */
export const whenRead = new Promise((resolve) =>
  document.readyState === 'loading' ? addEventListener('DOMContentLoaded', resolve) : resolve(undefined),
);

/** The bytes that the page carries in one of its elements. */
export const packedIn = (id: string) => Uint8Array.fromBase64(document.getElementById(id)?.textContent ?? '');

const unpacked = (id: string) =>
  new Response(new Response(packedIn(id)).body?.pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();

/** Starts the engine, which takes a moment, while the page finds its game. */
export async function startWorker() {
  const worker = new Worker(URL.createObjectURL(new Blob([await unpacked('worker')], { type: 'text/javascript' })));
  const ready = new Promise((resolve) => worker.addEventListener('message', resolve, { once: true }));
  await whenRead;
  const parts = [...document.head.children].filter(({ id }) => id !== 'game');
  const both = Promise.all([unpacked('shipped'), ready]);
  const tell = (message: ToWorker) =>
    both.then(() => {
      // A translator's file is this page with a game in it.
      if (message.kind === 'call' && message.call.name === 'translate.file') {
        const page = new Blob(['<!doctype html><html lang="en">', ...parts.map(({ outerHTML }) => outerHTML)]);
        worker.postMessage({ kind: 'page', page } satisfies ToWorker);
      }
      worker.postMessage(message);
    });
  return (opening: Opening, mirror: Mirror, files: Files, onSaved: () => void): Link => {
    both.then(([shipped]) =>
      worker.postMessage({ kind: 'open', opening, shipped, files } satisfies ToWorker, [shipped]),
    );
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
