// Builds the starter deck with a newly compiled command line, and saves the bytecode of all that this ran.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { loadProgram } from '../src/apps/cli/load-program.ts';

const [folder = 'dist'] = process.argv.slice(2);
const out = mkdtempSync(join(tmpdir(), 'scrollwork-'));
const program = loadProgram(pathToFileURL(`${folder}/`));
process.argv.splice(2, Infinity, 'build', 'assets/starter', '--out', out);
await program.run();
writeFileSync(join(folder, 'program.bytecode'), program.bytecode());
rmSync(out, { recursive: true });
