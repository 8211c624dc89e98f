import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { MemoryFiles } from '../../src/hosts/browser/memory-files.ts';
import { nodeHost } from '../../src/hosts/node/index.ts';

export const MEMORY = '/memory';
const memory = new MemoryFiles();
const isInMemory = (path) => typeof path === 'string' && `${path}/`.startsWith(`${MEMORY}/`);
const filesOf = (path) => (isInMemory(path) ? memory : nodeHost.files);
const byPath = (method) => [method, (path, ...rest) => filesOf(path)[method](path, ...rest)];
/** sharp reads a path from the disk. */
const pictureOf = (input) => (isInMemory(input) ? memory.read(input) : input);

/** Has whatever is under /memory in memory. Other paths, such as those of the fonts that ship, are on the disk. */
export const testHost = {
  ...nodeHost,
  files: Object.fromEntries(Object.keys(nodeHost.files).map(byPath)),
  output: (folder) => (isInMemory(folder) ? memory.output(folder) : nodeHost.output(folder)),
  pictures: {
    ...nodeHost.pictures,
    cacheIn: (folder) => (isInMemory(folder) ? undefined : nodeHost.pictures.cacheIn(folder)),
    checksum: async (path, cache) =>
      isInMemory(path) ? memory.checksum(path) : nodeHost.pictures.checksum(path, cache),
    header: (input) => nodeHost.pictures.header(pictureOf(input)),
    decode: (input, ...rest) => nodeHost.pictures.decode(pictureOf(input), ...rest),
  },
};

export const forgetMemory = () => memory.remove(MEMORY);

// These work in memory and on the disk alike.
export const readBytes = (path) => Buffer.from(testHost.files.read(path));
export const readText = (path, encoding = 'utf8') => readBytes(path).toString(encoding);
export const exists = (path) => testHost.files.status(path) !== undefined;

/** The names in a folder. With `recursive`, the paths of all that is below it too. */
export const namesIn = (folder, { recursive = false } = {}) =>
  testHost.files
    .list(folder)
    .flatMap(({ name, kind }) => [
      name,
      ...(recursive && kind === 'folder'
        ? namesIn(join(folder, name), { recursive }).map((below) => join(name, below))
        : []),
    ]);

export function makeFolder(path) {
  if (isInMemory(path)) memory.makeFolder(path);
  else mkdirSync(path, { recursive: true });
}

/** Makes the folders that lead to the file too. */
export function writeFile(path, content) {
  makeFolder(dirname(path));
  if (isInMemory(path)) memory.write(path, content);
  else writeFileSync(path, content);
}

export function remove(path) {
  if (isInMemory(path)) memory.remove(path);
  else rmSync(path, { recursive: true, force: true });
}

export function copy(from, to) {
  if (testHost.files.status(from).kind === 'file') writeFile(to, readBytes(from));
  else for (const name of namesIn(from)) copy(join(from, name), join(to, name));
}

export function rename(from, to) {
  copy(from, to);
  remove(from);
}
