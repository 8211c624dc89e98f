import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { forward } from '../../engine/base/files.ts';
import type { Host, Libraries } from '../../engine/base/host.ts';
import { errorCode } from '../../engine/base/messages.ts';

/** Loads a CommonJS dependency at the moment that it is first needed. */
export const loadPackage = createRequire(import.meta.url);

const manifest = loadPackage.resolve('scrollwork/package.json');

export const version = (): string => loadPackage(manifest).version;

/** Works alike from the source and from the bundle. */
export const bundled: Host['bundled'] = (path, inPackage) =>
  forward(inPackage ? loadPackage.resolve(`${inPackage}/${path}`) : join(dirname(manifest), path));

export const libraries: Libraries = {
  guessEncoding(bytes, includeEncodings) {
    // Chardet's own call, unlike jschardet's wrapper, can be told what to answer when nothing fits, and then prints nothing.
    const { chardet }: typeof import('jschardet') = loadPackage('jschardet');
    return chardet.detect(bytes, { includeEncodings, noMatchEncoding: includeEncodings[0] }).encoding ?? undefined;
  },
  hyphenator(patterns) {
    try {
      return loadPackage(`hyphen/${patterns}/index.js`).hyphenateSync;
    } catch (error) {
      // The package's file for Church Slavonic is not valid JavaScript.
      if (errorCode(error) !== 'MODULE_NOT_FOUND' && !(error instanceof SyntaxError)) throw error;
    }
  },
  // The result is a view of memory that the next call overwrites.
  unpackWoff2: async (font) => Uint8Array.from(await loadPackage('wawoff2/decompress.js')(font)),
  async hunspell() {
    const { loadModule }: typeof import('hunspell-asm') = loadPackage('hunspell-asm');
    const factory = await loadModule({ timeout: 60_000 });
    // Emscripten's handler would take over the errors of a program that uses the API.
    for (const listener of process.listeners('uncaughtException'))
      if (String(listener).includes('ExitStatus')) process.off('uncaughtException', listener);
    return factory;
  },
  dictionary(name) {
    // The package exports only its script, which is beside the two files.
    const read = (ending: string) => readFileSync(loadPackage.resolve(name).replace(/js$/, ending));
    return { aff: read('aff'), dic: read('dic') };
  },
  // scripts/compile.mjs puts it beside the program.
  studioPage: () => readFileSync(new URL('studio.html', import.meta.url)),
};
