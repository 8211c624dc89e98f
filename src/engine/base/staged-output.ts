import { strToU8 } from 'fflate';
import { join } from 'pathe';
import { joinBytes } from './bytes.ts';
import { refuseToLeave, writing } from './files.ts';
import type { Output } from './host.ts';

export const bytesOf = (content: Uint8Array | string) => (typeof content === 'string' ? strToU8(content) : content);

/** Where the files of an output go when it is committed. */
interface Destination {
  /** Throws if no file can be written there. */
  refuseToWrite?(path: string): void;
  write(path: string, content: Uint8Array): void;
  remove(path: string): void;
}

/** An output that holds its files in memory until it is committed. */
export function stagedOutput(folder: string, to: Destination, checksumOf: (bytes: Uint8Array) => string): Output {
  const staged = new Map<string, Uint8Array>();
  const removed = new Set<string>();
  const discard = () => {
    staged.clear();
    removed.clear();
  };
  const write = (path: string, content: Uint8Array | string) =>
    writing(folder, path, () => {
      refuseToLeave(folder, path);
      to.refuseToWrite?.(join(folder, path));
      staged.set(path, bytesOf(content));
    });
  return {
    folder,
    write,
    async stream(path, produce) {
      const chunks: Uint8Array[] = [];
      const result = await produce((chunk) => chunks.push(bytesOf(chunk)));
      write(path, joinBytes(chunks));
      return result;
    },
    remove: (path) => removed.add(path),
    checksum: (path) => checksumOf(staged.get(path) ?? new Uint8Array()),
    // Nothing else can run between a claim and its commit.
    claim: () => undefined,
    commit() {
      for (const path of removed) to.remove(join(folder, path));
      for (const [path, content] of staged) to.write(join(folder, path), content);
      const paths = Array.from(staged.keys(), (path) => join(folder, path));
      discard();
      return paths;
    },
    discard,
  };
}
