import { afterAll } from 'vitest';
import { forgetMemory } from './host.ts';

// Test files share a process, which would otherwise keep every deck and PDF of the run.
afterAll(forgetMemory);
