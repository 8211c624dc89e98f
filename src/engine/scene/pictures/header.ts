import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from 'node:worker_threads';
import { loadPackage } from '../../base/installation.ts';
import { loadSharp } from './sharp.ts';

// Layout is synchronous and sharp is not, so a thread asks sharp while this one waits. Readers of headers alone miss
// the rotation of a TIFF, WebP, PNG or AVIF, and a size that differed from the decoder's would distort the picture.

export interface Header {
  /** In pixels, once it is upright. */
  readonly width: number;
  readonly height: number;
  readonly hasAlpha: boolean;
  readonly format: string;
  readonly space: string;
}

const READER = `
const { workerData: { library, port, answered } } = process.getBuiltinModule('node:worker_threads');
const load = process.getBuiltinModule('node:module').createRequire(library);
port.on('message', async (input) => {
  try {
    load(library).cache(false);
    const { autoOrient, hasAlpha, format, space } = await load(library)(input, { limitInputPixels: false }).metadata();
    port.postMessage({ ...autoOrient, hasAlpha, format, space });
  } catch {
    port.postMessage(undefined);
  }
  Atomics.store(answered, 0, 1);
  Atomics.notify(answered, 0);
});`;

const LONGEST_WAIT_MS = 60_000;

let reader: { readonly port: MessagePort; readonly answered: Int32Array } | undefined;

function startReader() {
  // sharp's native code must be held by the main thread before another loads it.
  loadSharp();
  const { port1, port2 } = new MessageChannel();
  const answered = new Int32Array(new SharedArrayBuffer(4));
  const workerData = { library: loadPackage.resolve('sharp'), port: port2, answered };
  new Worker(READER, { eval: true, execArgv: [], workerData, transferList: [port2] }).unref();
  return { port: port1, answered };
}

/** Of a file or its bytes. Undefined if it cannot be read. */
export function readHeader(input: string | Uint8Array): Header | undefined {
  reader ??= startReader();
  const { port, answered } = reader;
  Atomics.store(answered, 0, 0);
  port.postMessage(input);
  // A late answer must not be taken for that of the next picture.
  if (Atomics.wait(answered, 0, 0, LONGEST_WAIT_MS) === 'timed-out') reader = undefined;
  return receiveMessageOnPort(port)?.message;
}
