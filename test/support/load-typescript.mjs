import { register } from 'node:module';
import { isMainThread } from 'node:worker_threads';

// Each thread that a library starts comes through here too, and has no TypeScript to load.
if (isMainThread) register('./typescript-hooks.mjs', import.meta.url);
