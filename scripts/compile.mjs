// Bundles src/ into dist/, or into the folder that is named. Small libraries are bundled too, since Node takes longer
// to find and read their hundreds of files than to run them. `--quick` leaves out what is slow to make and can be missed.
import { execFileSync } from 'node:child_process';
import {
  chmodSync,
  copyFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';
import { noticesOf } from './notices.mjs';
import { replacing, startedWhenCalled, unusedByUs, withoutEncryption } from './plugins.mjs';
import { studioPage } from './studio-page.mjs';

const root = fileURLToPath(new URL('..', import.meta.url));
process.chdir(root);
const { values, positionals } = parseArgs({
  options: { 'if-stale': { type: 'boolean' }, quick: { type: 'boolean' } },
  allowPositionals: true,
});
const [folder = 'dist'] = positionals;

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const inputs = ['src', 'scripts', 'assets'].flatMap((top) =>
  readdirSync(top, { recursive: true }).map((path) => join(top, path)),
);
const compiledAt = changedAt(join(folder, 'THIRD-PARTY.txt'));
if (values['if-stale'] && [...inputs, 'package-lock.json'].every((path) => changedAt(path) < compiledAt))
  process.exit();

/** These find native code beside themselves. */
const NATIVE = ['sharp', '@resvg/resvg-js'];

/** Most builds call none of these, and they take 10 ms to make their tables. */
const SELDOM_CALLED = ['css-select', 'entities/decode', 'fflate'];

// A script cannot import, so it requires what is not bundled, at the moment that it is first needed.
const requiredByScript = replacing(
  'required',
  ({ path }) => isBuiltin(path) || NATIVE.includes(path),
  (path) => `module.exports = requireOutside(${JSON.stringify(path)});`,
);

const shared = { absWorkingDir: root, outdir: folder, bundle: true, format: 'esm', logLevel: 'warning' };
const forNode = { ...shared, platform: 'node', target: 'node20', metafile: true };
const forPage = { ...shared, target: 'es2023', minify: true, metafile: true };

rmSync(folder, { recursive: true, force: true });
const results = await Promise.all([
  build({
    ...forNode,
    entryPoints: { program: 'src/apps/cli/main.ts' },
    plugins: [unusedByUs, withoutEncryption, startedWhenCalled(SELDOM_CALLED), requiredByScript],
    minifyWhitespace: true,
    lineLimit: 200,
    legalComments: 'none',
    define: { 'import.meta.url': 'scriptUrl' },
    banner: { js: '(async function (requireOutside, scriptUrl) { "use strict";' },
    footer: { js: '})' },
  }),
  build({ ...forPage, entryPoints: { 'preview-page': 'src/apps/preview/page/main.ts' } }),
  build({ ...forPage, entryPoints: { 'studio-page': 'src/apps/studio/page/main.ts' } }),
  build({ ...forNode, entryPoints: { cli: 'src/apps/cli/launch.ts' } }),
  build({
    ...forNode,
    entryPoints: { index: 'src/index.ts', 'swords-and-sails': 'src/engine/model/games/swords-and-sails/index.ts' },
    splitting: true,
    external: [...NATIVE, 'harfbuzzjs'],
    plugins: [unusedByUs],
    banner: {
      js: "import { createRequire as makeRequire } from 'node:module';\nconst require = makeRequire(import.meta.url);",
    },
  }),
]);
chmodSync(join(folder, 'cli.js'), 0o755);
// Only its regular expressions are not ASCII yet, and a file that is all ASCII loads several times faster.
const script = readFileSync(join(folder, 'program.js'), 'utf8');
const escaped = (_, slash, letter) =>
  `${slash.length % 2 ? slash.slice(1) : slash}\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`;
writeFileSync(join(folder, 'program.js'), script.replace(/(\\*)([\u0080-\uffff])/g, escaped));
// package.json has always named this path for these types, and tsc writes them where their source is.
mkdirSync(join(folder, 'types/games/swords-and-sails'), { recursive: true });
writeFileSync(
  join(folder, 'types/games/swords-and-sails/index.d.ts'),
  "export * from '../../engine/model/games/swords-and-sails/index.js';\n",
);
copyFileSync('node_modules/harfbuzzjs/dist/harfbuzz.wasm', join(folder, 'harfbuzz.wasm'));

// V8 compiles a function when it is first called, so the bytecode is taken after the starter deck has been built.
if (!values.quick) {
  const { outputFiles } = await build({ ...forNode, entryPoints: ['scripts/take-bytecode.ts'], write: false });
  execFileSync(process.execPath, ['--input-type=module', '-', folder], { input: outputFiles[0].text });
}

if (!values.quick) writeFileSync(join(folder, 'studio.html'), await studioPage(forPage));
writeFileSync(join(folder, 'THIRD-PARTY.txt'), noticesOf(results));
