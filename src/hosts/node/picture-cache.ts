import { createHash, randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { lstat, mkdir, readdir, readFile, rename, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { PictureCache } from '../../engine/base/host.ts';
import { hash } from './disk.ts';

const FOLDER = '.picture-cache';
const ENTRY = /^[\da-f]{64}(\.[\da-f-]{36})?$/;
const CHECKSUM_BYTES = 32;
const UNUSED_FOR_MS = 30 * 24 * 3600 * 1000;

const checksum = (key: string, content: Uint8Array) => createHash('sha256').update(key).update(content).digest();

const ignore = () => undefined;

/** Prepared pictures, kept in the output folder between builds. */
export class DiskPictureCache implements PictureCache {
  private readonly folder: string;
  private opened: Promise<boolean | undefined> | undefined;

  constructor(outputFolder: string) {
    this.folder = join(outputFolder, FOLDER);
  }

  async get(key: string): Promise<Uint8Array | undefined> {
    const path = this.pathOf(key);
    if (!(await lstat(path).catch(ignore))?.isFile()) return undefined;
    const entry = await readFile(path).catch(ignore);
    const content = entry?.subarray(CHECKSUM_BYTES);
    if (!entry || !content || !checksum(key, content).equals(entry.subarray(0, CHECKSUM_BYTES))) return undefined;
    await utimes(path, new Date(), new Date()).catch(ignore);
    return content;
  }

  async set(key: string, content: Uint8Array): Promise<void> {
    this.opened ??= this.open().catch(ignore);
    if (!(await this.opened)) return;
    const aside = `${this.pathOf(key)}.${randomUUID()}`;
    try {
      await writeFile(aside, [checksum(key, content), content], { flag: 'wx' });
      await rename(aside, this.pathOf(key));
    } catch {
      await rm(aside, { force: true }).catch(ignore);
    }
  }

  private pathOf(key: string): string {
    return join(this.folder, hash([key]));
  }

  /** Clears out what has not been used for long. A link is not followed, since it could lead anywhere. */
  private async open(): Promise<boolean> {
    await mkdir(this.folder, { recursive: true });
    if (!(await lstat(this.folder)).isDirectory()) return false;
    for (const name of (await readdir(this.folder)).filter((each) => ENTRY.test(each))) {
      const path = join(this.folder, name);
      const stats = await lstat(path).catch(ignore);
      if (stats && stats.mtimeMs < Date.now() - UNUSED_FOR_MS) await rm(path).catch(ignore);
    }
    return true;
  }
}

/** The coarsest step in which a file system keeps times. */
const CLOCK_STEP_MS = 2000;

/** A file that has not been touched since its digest was taken is not read again. */
export async function pictureChecksum(path: string, cache?: PictureCache): Promise<string> {
  const { size, ino, mtimeMs, ctimeMs } = await stat(path);
  const stamp = JSON.stringify([path, size, ino, mtimeMs, ctimeMs]);
  const known = await cache?.get(stamp);
  if (known) return Buffer.from(known).toString('hex');
  const isSettled = Date.now() - Math.max(mtimeMs, ctimeMs) > CLOCK_STEP_MS;
  const state = createHash('sha256');
  for await (const chunk of createReadStream(path, { highWaterMark: 2 ** 18 })) state.update(chunk);
  const digest = state.digest();
  if (isSettled) await cache?.set(stamp, digest);
  return digest.toString('hex');
}
