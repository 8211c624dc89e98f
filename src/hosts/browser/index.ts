import { md5, sha1 } from '@noble/hashes/legacy.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { type DeflateOptions, strFromU8, strToU8, unzipSync, zlibSync } from 'fflate';
import createHyphenator from 'hyphen';
import { chardet } from 'jschardet';
import { join } from 'pathe';
import type { Host } from '../../engine/base/host.ts';
import { UsageError } from '../../engine/base/problems.ts';
import type { MemoryFiles } from './memory-files.ts';
import { browserPictures } from './pictures.ts';

/** Where the files that ship are, among the others. */
const PACKAGES = '/node_modules';
const HASHES = { md5, sha1, sha256 };
const LEVELS: readonly DeflateOptions['level'][] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];

const bundled: Host['bundled'] = (path, inPackage = 'scrollwork') => join(PACKAGES, inPackage, path);
const deflate: Host['deflate'] = (bytes, level = 6) => zlibSync(bytes, { level: LEVELS[level] });

/**
 * A host for a page or a worker. The deck is in `files`, and so are the outputs once they are written. `shipped` is the
 * zip of fonts, icons and WebAssembly that scripts/browser.mjs makes.
 */
export function browserHost(files: MemoryFiles, shipped: Uint8Array, studioPage: () => Uint8Array): Host {
  addZip(files, shipped);
  return {
    files,
    pictures: browserPictures({ files, bundled }),
    libraries: {
      guessEncoding: (bytes, includeEncodings) =>
        chardet.detect(bytes, { includeEncodings, noMatchEncoding: includeEncodings[0] }).encoding ?? undefined,
      hyphenator(language) {
        const read = (path: string) => strFromU8(files.read(bundled(path, 'hyphen')));
        const names: Record<string, string | undefined> = JSON.parse(read('languages.json'));
        return names[language] === undefined
          ? undefined
          : createHyphenator(JSON.parse(read(`${names[language]}.json`)));
      },
      // The result is a view of memory that the next call overwrites.
      unpackWoff2: async (font) => Uint8Array.from(await (await import('wawoff2/decompress.js')).default(font)),
      hunspell: async () => (await import('hunspell-asm')).loadModule({ timeout: 60_000 }),
      dictionary: (name) => ({
        aff: files.read(bundled('index.aff', name)),
        dic: files.read(bundled('index.dic', name)),
      }),
      studioPage,
    },
    output: (folder) => files.output(folder),
    bundled,
    fileUrl: (path) => `file://${path.split('/').map(encodeURIComponent).join('/')}`,
    base64: (bytes) => btoa(strFromU8(bytes, true)),
    async withRevision(_folder, revision) {
      const hint = 'a browser cannot read git, so name a copy of the earlier deck, or use the command line';
      throw new UsageError(`there is no deck "${revision}"`, hint);
    },
    // Whoever runs the engine in a worker can end that instead.
    withTimeLimit: (_seconds, work) => ({ result: work() }),
    // A timer would wait 4 ms, which a thousand pages would feel.
    pause: () =>
      new Promise((resume) => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resume(port1.close());
        port2.postMessage(undefined);
      }),
    date: () => undefined,
    hash(parts, algorithm = 'sha256') {
      const state = HASHES[algorithm].create();
      for (const part of parts) state.update(typeof part === 'string' ? strToU8(part) : part);
      return bytesToHex(state.digest());
    },
    deflate,
    deflateInBackground: async (bytes, level) => deflate(bytes, level),
  };
}

/** Each file is unpacked only when it is first read, since a deck uses few of them. */
function addZip(files: MemoryFiles, zip: Uint8Array): void {
  const unpack = (wanted: string) =>
    unzipSync(zip, { filter: ({ name }) => name === wanted })[wanted] ?? new Uint8Array();
  unzipSync(zip, {
    filter({ name, originalSize }) {
      files.add(join(PACKAGES, name), () => unpack(name), originalSize);
      return false;
    },
  });
}
