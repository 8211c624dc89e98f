#!/usr/bin/env node
import { loadProgram } from './load-program.ts';
import { tuneV8 } from './tuning.ts';

const program = loadProgram(new URL('.', import.meta.url));
tuneV8();
await program.run();
// With nothing left to do, exiting spares Node the taking apart of its heap, which takes 15 ms.
process.once('beforeExit', () => process.exit());
