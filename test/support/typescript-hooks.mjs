// Lets a process that a test starts load src/.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { transform } from 'esbuild';

const tsconfigRaw = readFileSync(new URL('../../tsconfig.json', import.meta.url), 'utf8');

export async function load(url, context, nextLoad) {
  if (!url.endsWith('.ts')) return nextLoad(url, context);
  const sourcefile = fileURLToPath(url);
  const options = { loader: 'ts', target: 'node20', sourcemap: 'inline', sourcefile, tsconfigRaw };
  const { code } = await transform(readFileSync(sourcefile), options);
  return { format: 'module', source: code, shortCircuit: true };
}
