#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import { Output } from '../core/output.ts';
import { errorCode } from '../core/system-error.ts';
import { run } from './program.ts';

// Inlining repays its compile time only in a long run. In a short one it keeps the second core busy for nothing.
setFlagsFromString('--no-turbo-inlining');
setTimeout(() => setFlagsFromString('--turbo-inlining'), 3000).unref();
// For the same reason, only code that is really hot is optimised. Later versions of V8 have no such flag.
if (process.versions.v8.startsWith('11.3.')) setFlagsFromString('--interrupt-budget=300000');
// Left alone, V8 lets the heap grow to several times what is alive.
setFlagsFromString('--heap-growing-percent=15');

// Exiting, unlike dying of the signal, clears away half-written files. But a handler must wait for the work in hand,
// so there is none until there is something to clear.
Output.beforeStaging = () => {
  Output.beforeStaging = undefined;
  for (const [signal, number] of Object.entries({ SIGHUP: 1, SIGINT: 2, SIGTERM: 15 })) {
    process.on(signal, () => process.exit(128 + number));
  }
};
// As in `scrollwork list | head`.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error) => {
    if (errorCode(error) !== 'EPIPE') process.exitCode = 1;
  });
}

process.exitCode = await run(process.argv.slice(2), process);
