import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('../..', import.meta.url));

/** What tests get when they import from src/. It is in the repository, so that it finds the packages and the fonts. */
export const SOURCE = `${root}dist-test-${process.pid}-source`;

/**
 * Makes src/ into JavaScript, file by file, once for all the workers, and Node loads that by itself. Vite's runner
 * would put a getter behind each use of an import, and with a loader's hook each `import()` waits for another thread.
 */
export default async function stripTypes() {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: ['src/**/*.ts'],
    outbase: 'src',
    outdir: SOURCE,
    target: 'node20',
    sourcemap: 'linked',
    sourcesContent: false,
    write: false,
  });
  for (const { path, text } of outputFiles) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, path.endsWith('.js') ? text.replace(/("\.\.?\/[^"\n]*)\.ts"/g, '$1.js"') : text);
  }
  return () => rmSync(SOURCE, { recursive: true, force: true });
}
