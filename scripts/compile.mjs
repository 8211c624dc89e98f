// Bundles src/ into dist/, or into the folder that is named. Each command is a chunk of its own, and small libraries
// are bundled too, since Node takes longer to find and read their hundreds of files than to run them.
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));
process.chdir(root);
const [folder = 'dist'] = process.argv.slice(2);

// pdfkit loads these for its own text layout and pictures, which Scrollwork never uses.
const unusedByUs = {
  name: 'unused-by-us',
  setup(bundler) {
    bundler.onResolve({ filter: /^(fontkit|png-js|linebreak)$/ }, ({ path, importer }) =>
      importer.includes('pdfkit') ? { path, namespace: 'unused' } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: 'unused' }, () => ({ contents: 'module.exports = {};' }));
  },
};

rmSync(folder, { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: {
    cli: 'src/cli/main.ts',
    index: 'src/index.ts',
    'swords-and-sails': 'src/games/swords-and-sails/index.ts',
  },
  absWorkingDir: root,
  outdir: folder,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  // These find native code or WebAssembly beside themselves.
  external: ['sharp', '@resvg/resvg-js', 'harfbuzzjs'],
  plugins: [unusedByUs],
  banner: {
    js: "import { createRequire as makeRequire } from 'node:module';\nconst require = makeRequire(import.meta.url);",
  },
  metafile: true,
  logLevel: 'warning',
});
chmodSync(join(folder, 'cli.js'), 0o755);

await build({
  entryPoints: { 'preview-page': 'src/preview/page/main.ts' },
  absWorkingDir: root,
  outdir: folder,
  bundle: true,
  format: 'esm',
  target: 'es2022',
  logLevel: 'warning',
});

const bundled = new Set(
  Object.keys(metafile.inputs).flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []),
);
const notices = [...bundled].sort().map((library) => {
  const { name, version, license } = JSON.parse(readFileSync(join(library, 'package.json'), 'utf8'));
  const file = readdirSync(library).find((each) => /^licen[cs]e/i.test(each));
  return `${name} ${version} (${license})\n\n${file ? readFileSync(join(library, file), 'utf8') : ''}`;
});
writeFileSync(join(folder, 'THIRD-PARTY.txt'), notices.join(`\n${'-'.repeat(80)}\n`));
