// Bundles code that uses the engine and the browser host, and packs the files that the host needs.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { strToU8, zipSync } from 'fflate';
import { unusedByUs } from './plugins.mjs';

const root = fileURLToPath(new URL('..', import.meta.url));
const require = createRequire(import.meta.url);

const OWN_FOLDERS = ['fonts', 'assets', 'schemas', 'templates', 'locales'];
const OWN_FILES = ['cards.yaml', 'rules.yaml', 'rulebook.md'];
const OF_PACKAGES = [
  '@iconify-json/game-icons/icons.json',
  '@resvg/resvg-wasm/index_bg.wasm',
  'harfbuzzjs/dist/harfbuzz-subset.wasm',
  'lcms-wasm/dist/lcms.wasm',
];

export const DICTIONARIES = ['dictionary-en', 'dictionary-en-gb'];

/** Nearly every deck needs these, so they are left to the gzip around the zip, which unpacks faster. */
const READ_AT_ONCE = /icons\.json$|Alegreya/;

/** A fixed date gives the same source the same file. */
const PACKED_AT = new Date(2000, 0, 1);

/** The file for Church Slavonic is not valid JavaScript. */
const NO_LANGUAGES = ['patterns', 'cu'];

/** The hyphen package's patterns are scripts, and many languages share one. Here they become data. */
function hyphenationFiles() {
  const folder = dirname(require.resolve('hyphen'));
  const [files, names] = [{}, {}];
  for (const language of readdirSync(folder).filter(
    (name) => statSync(join(folder, name)).isDirectory() && !NO_LANGUAGES.includes(name),
  )) {
    const { patterns } = require(`hyphen/${language}/index.js`);
    names[language] = Object.keys(files).find((name) => files[name] === patterns) ?? language;
    files[names[language]] = patterns;
  }
  return Object.entries({ ...files, languages: names }).map(([name, data]) => [
    `hyphen/${name}.json`,
    strToU8(JSON.stringify(data)),
  ]);
}

/** The zip that `browserHost` takes. `level` is its compression, from 0 to 9. */
export function shippedFiles(level) {
  const below = (folder) => readdirSync(join(root, folder), { recursive: true }).map((name) => join(folder, name));
  const own = [...OWN_FILES, ...OWN_FOLDERS.flatMap(below).sort()]
    .filter((path) => statSync(join(root, path)).isFile())
    .map((path) => [`scrollwork/${path.replaceAll('\\', '/')}`, readFileSync(join(root, path))]);
  const others = OF_PACKAGES.map((path) => [path, readFileSync(require.resolve(path))]);
  const dictionaries = DICTIONARIES.flatMap((name) =>
    ['aff', 'dic'].map((ending) => [
      `${name}/index.${ending}`,
      readFileSync(require.resolve(name).replace(/js$/, ending)),
    ]),
  );
  const entries = [...own, ...others, ...dictionaries, ...hyphenationFiles()].map(([path, bytes]) => [
    path,
    [bytes, { level: READ_AT_ONCE.test(path) ? 0 : level }],
  ]);
  return zipSync(Object.fromEntries(entries), { mtime: PACKED_AT });
}

/** Two libraries expect to fetch their WebAssembly, or to run in Node. */
const webAssembly = {
  name: 'web-assembly',
  setup(bundler) {
    bundler.onLoad({ filter: /harfbuzzjs.dist.index\.mjs$/ }, ({ path }) => ({
      contents: `import wasm from './harfbuzz.wasm';
        const instantiateWasm = (imports, done) => WebAssembly.instantiate(wasm, imports).then(({ instance }) => done(instance));
        ${readFileSync(path, 'utf8').replace('createHarfBuzz()', 'createHarfBuzz({ instantiateWasm })')}`,
    }));
    bundler.onLoad({ filter: /wawoff2.build.decompress_binding\.js$/ }, ({ path }) => ({
      contents: `${readFileSync(path, 'utf8')}\nmodule.exports = Module;`,
    }));
  },
};

/** A plain script, since a page that is opened from disk can start no module as a worker. It makes no request. */
export async function browserScript(entry) {
  const { outputFiles, metafile } = await build({
    metafile: true,
    minify: true,
    legalComments: 'none',
    absWorkingDir: root,
    entryPoints: [entry],
    bundle: true,
    write: false,
    format: 'esm',
    platform: 'browser',
    target: 'es2022',
    logLevel: 'error',
    loader: { '.wasm': 'binary' },
    alias: {
      // Its ES modules call a namespace as a function.
      'hunspell-asm': 'hunspell-asm/dist/cjs/index.js',
      'csv-parse/sync': 'csv-parse/browser/esm/sync',
      'csv-stringify/sync': 'csv-stringify/browser/esm/sync',
    },
    // Emscripten's code asks for these only after it has found that it runs in Node.
    external: ['fs', 'path', 'module', 'node:module'],
    define: { 'import.meta.url': '"file:///"' },
    plugins: [unusedByUs, webAssembly],
    banner: { js: '(async () => { "use strict";' },
    footer: { js: '})().catch(reportError);' },
  });
  return { script: outputFiles[0].text, metafile };
}
