// Workers are further processes of the command line. Unlike threads, they start from its bytecode.
import { fork } from 'node:child_process';
import { on } from 'node:events';
import { availableParallelism } from 'node:os';
import type { Host, Worker, Workers, WriteChunk } from '../../engine/base/host.ts';
import { nodeHost } from './index.ts';
import { DiskOutput } from './output.ts';

/** Each takes as much memory as a build of its own. */
const MOST_WORKERS = 3;
const WORTH_STARTING_MS = 500;
const MOST_UNSENT_BYTES = 2 ** 24;

/** A file is its `path`, its chunks and an empty message. The answer to a task comes after all its files. */
interface Message {
  readonly path?: string;
  readonly chunk?: Uint8Array | string;
  readonly answer?: unknown;
}

/** `args` make the program at `script` call `serve`. */
export const workersOf = (script: string, args: readonly string[]): Workers => ({
  most: Math.min(MOST_WORKERS, availableParallelism() - 1),
  whenWorthStarting(start) {
    const timer = setTimeout(start, WORTH_STARTING_MS);
    return () => clearTimeout(timer);
  },
  start: () => startWorker(script, args),
});

function startWorker(script: string, args: readonly string[]): Worker {
  const child = fork(script, args, { serialization: 'advanced', stdio: 'ignore', execArgv: [] });
  const ended = new AbortController();
  const messages = on(child, 'message', { signal: ended.signal });
  const stop = () => {
    ended.abort();
    child.kill();
    process.off('exit', stop);
  };
  process.on('exit', stop);
  child.on('error', stop).on('exit', stop);
  const next = async (): Promise<Message> => (await messages.next()).value[0];
  return {
    stop,
    async run(task, output) {
      try {
        child.send(task);
        for (;;) {
          const { path, answer } = await next();
          if (path === undefined) return answer;
          await output.stream(path, async (write) => {
            for (let { chunk } = await next(); chunk !== undefined; { chunk } = await next()) write(chunk);
          });
        }
      } catch {
        // The caller then does the task itself, and meets and reports any fault that lies in it.
        return undefined;
      }
    },
  };
}

let unsentBytes = 0;
let lastSent: Promise<unknown> | undefined;

function send(message: Message): void {
  const size = message.chunk?.length ?? 0;
  unsentBytes += size;
  lastSent = new Promise((sent) => process.send?.(message, sent)).then(() => {
    unsentBytes -= size;
  });
}

/** Only the first process writes files, so a worker that is stopped leaves none behind. */
class SentOutput extends DiskOutput {
  override async stream<Result>(path: string, produce: (write: WriteChunk) => Promise<Result>): Promise<Result> {
    send({ path });
    return produce((chunk) => send({ chunk })).finally(() => send({}));
  }

  override write(path: string, chunk: Uint8Array | string): void {
    for (const message of [{ path }, { chunk }, {}]) send(message);
  }
}

/** Makes this process a worker. */
export function serve<Task>(work: (host: Host, task: Task) => Promise<unknown>): void {
  const host: Host = {
    ...nodeHost,
    output: (folder) => new SentOutput(folder),
    async pause() {
      await (unsentBytes > MOST_UNSENT_BYTES ? lastSent : nodeHost.pause());
    },
  };
  process.on('message', async (task) => send({ answer: await work(host, task as Task) }));
  process.on('disconnect', () => process.exit());
}
