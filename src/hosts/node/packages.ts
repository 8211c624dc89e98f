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
  // scripts/compile.mjs puts it beside the program.
  studioPage: () => readFileSync(new URL('studio.html', import.meta.url)),
};
