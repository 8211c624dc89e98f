// The studio's backend on the browser host.

import { join, relative } from 'pathe';
import { browserHost } from '../../../hosts/browser/index.ts';
import { MemoryFiles } from '../../../hosts/browser/memory-files.ts';
import { Backend } from '../backend/backend.ts';
import { Outdated, type Store, Studio, Unsaved } from '../backend/studio.ts';
import type { Files, FromWorker, SaveFailure, ToWorker } from './messages.ts';

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

const ROOT = '/game';

const memory = new MemoryFiles();
const tell = (message: FromWorker) => postMessage(message);
let backend: Promise<Backend> | undefined;
let page = new Blob();
let onChange = () => {};
let onSaved: (failure?: SaveFailure) => void = () => {};
let stopListening = () => {};

function take(files: Files): void {
  for (const [path, bytes] of files)
    if (bytes) memory.write(join(ROOT, path), bytes);
    else memory.remove(join(ROOT, path));
  memory.removeEmptyFolders(ROOT);
}

async function open({ opening, shipped, files }: Extract<ToWorker, { kind: 'open' }>): Promise<Backend> {
  const { home, id, folder: own = '', file, ...reading } = opening;
  const folder = join(ROOT, own);
  const readPage = () => new Uint8Array(new FileReaderSync().readAsArrayBuffer(page));
  const host = browserHost(memory, new Uint8Array(shipped), readPage);
  take(files);
  memory.makeFolder(folder);
  const store: Store = {
    home,
    id,
    isInstalled: false,
    watch(_paths, listener) {
      onChange = listener;
      return { follow() {}, close() {} };
    },
    async save(own) {
      const changes = own.map((change) => ({ ...change, path: relative(ROOT, join(folder, change.path)) }));
      const failure = await new Promise<SaveFailure | undefined>((resolve) => {
        onSaved = resolve;
        tell({ kind: 'save', changes });
      });
      if (failure) throw failure === 'outdated' ? new Outdated() : new Unsaved(failure.message, failure.hint);
      take(changes.map(({ path, after }) => [path, after]));
    },
  };
  const studio = new Studio(host, store, folder, { ...reading, root: ROOT, deck: file && join(folder, file) });
  await studio.deck.refresh();
  return new Backend(studio);
}

async function receive(message: ToWorker): Promise<void> {
  if (message.kind === 'open') backend = open(message);
  if (message.kind === 'page') page = message.page;
  const opened = await backend;
  if (!opened) return;
  if (message.kind === 'call') tell({ kind: 'reply', id: message.call.id, reply: await opened.call(message.call) });
  else if (message.kind === 'saved') onSaved(message.failure);
  else if (message.kind === 'files') {
    take(message.files);
    onChange();
  } else if (message.kind === 'listen') {
    stopListening();
    const send = (text: string) => tell({ kind: 'message', text });
    stopListening = opened.listen(message.languages, { send, fail: reportError });
  }
}

addEventListener('message', ({ data }) => receive(data).catch(reportError));
tell({ kind: 'ready' });
