import { createHash, randomUUID } from 'node:crypto';
import { lstat, mkdir, readdir, readFile, rename, rm, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

const FOLDER = '.picture-cache';
const ENTRY = /^[\da-f]{64}(\.[\da-f-]{36})?$/;
const CHECKSUM_BYTES = 32;
const UNUSED_FOR_MS = 30 * 24 * 3600 * 1000;

const checksum = (key: string, content: Uint8Array) => createHash('sha256').update(key).update(content).digest();

const ignore = () => undefined;

/** Prepared pictures, kept between builds. It only saves time: whatever goes wrong with it counts as a miss. */
export class PictureCache {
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
    return join(this.folder, createHash('sha256').update(key).digest('hex'));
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
