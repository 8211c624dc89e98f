import { errorCode } from '../../engine/base/messages.ts';
import { beforeTemporaryFiles } from '../../hosts/node/disk.ts';
import { nodeHost } from '../../hosts/node/index.ts';
import { run } from './program.ts';

const args = process.argv.slice(2);

// Exiting, unlike dying of the signal, clears away half-written files. But a handler must wait for the work in hand,
// so there is none until there is something to clear.
beforeTemporaryFiles(() => {
  for (const [signal, number] of Object.entries({ SIGHUP: 1, SIGINT: 2, SIGTERM: 15 })) {
    process.on(signal, () => process.exit(128 + number));
  }
});
// A closed pipe, as in `scrollwork list | head`, is no failure.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error) => {
    if (errorCode(error) !== 'EPIPE') process.exitCode = 1;
  });
}

const AS_WORKER = '--as-worker';
const loadWorkers = () => import('../../hosts/node/workers.ts');

if (process.send && args[0] === AS_WORKER) {
  const { buildLanguage } = await import('../../engine/commands/build.ts');
  (await loadWorkers()).serve(buildLanguage);
} else {
  // A worker gets the command's arguments only so that it is tuned alike.
  const workers = async () => (await loadWorkers()).workersOf(process.argv[1] ?? '', [AS_WORKER, ...args]);
  process.exitCode = await run(args, process, { ...nodeHost, workers });
}
