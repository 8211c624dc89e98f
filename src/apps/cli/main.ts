import { errorCode } from '../../engine/base/messages.ts';
import { beforeTemporaryFiles } from '../../hosts/node/disk.ts';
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

process.exitCode = await run(args, process);
