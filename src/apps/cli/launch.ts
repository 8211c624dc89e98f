#!/usr/bin/env node
import { loadProgram } from './load-program.ts';
import { tuneEngine } from './tuning.ts';

const program = loadProgram(new URL('.', import.meta.url));
tuneEngine(process.argv);
await program.run();
