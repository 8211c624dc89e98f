#!/usr/bin/env node
import { loadProgram } from './load-program.ts';
import { tuneV8 } from './tuning.ts';

const program = loadProgram(new URL('.', import.meta.url));
tuneV8();
await program.run();
