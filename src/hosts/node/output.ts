import {
  chmodSync,
  closeSync,
  copyFileSync,
  existsSync,
  linkSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { refuseToLeave, writing } from '../../engine/base/files.ts';
import type { Output, WriteChunk } from '../../engine/base/host.ts';
import { errorCode } from '../../engine/base/messages.ts';
import { clearAtExit, disk } from './disk.ts';

const STAGE = /^\.scrollwork-(\d+)-/;
const CLAIM = 'claim';

/**
 * Writes files aside and moves them into place together, so that a run that fails or is interrupted leaves the
 * previous ones whole. Paths are relative to the folder.
 */
export class DiskOutput implements Output {
  private stage: string | undefined;
  private firstMadeFolder: string | undefined;
  private readonly staged = new Set<string>();
  private readonly removed = new Set<string>();
  private cancelClearing: (() => void) | undefined;

  constructor(readonly folder: string) {}

  async stream<Result>(path: string, produce: (write: WriteChunk) => Promise<Result>): Promise<Result> {
    const file = writing(this.folder, path, () => openSync(this.stagedPath(path), 'w'));
    try {
      return await produce((chunk) => writing(this.folder, path, () => writeFileSync(file, chunk)));
    } finally {
      writing(this.folder, path, () => closeSync(file));
    }
  }

  write(path: string, content: Uint8Array | string): void {
    writing(this.folder, path, () => writeFileSync(this.stagedPath(path), content));
  }

  checksum(path: string): string {
    return disk.checksum(this.aside(path));
  }

  /** Where a file is until it is committed. */
  private aside(path: string): string {
    return join(this.open(), 'new', path);
  }

  remove(path: string): void {
    this.removed.add(path);
  }

  /** Each run marks the folder before it looks, so of two at least one sees the other. A killed run's claim is swept. */
  claim(): string | undefined {
    return writing(this.folder, '.', () => {
      const own = this.open();
      writeFileSync(join(own, CLAIM), '');
      const isRival = (name: string) =>
        STAGE.test(name) && name !== basename(own) && existsSync(join(this.folder, name, CLAIM));
      return readdirSync(this.folder).find(isRival);
    });
  }

  /** If a file cannot be moved, the earlier ones are moved back. */
  commit(): string[] {
    const undoes: (() => void)[] = [];
    try {
      // First, since on some disks `Ace.png` and `ace.png` are one file.
      for (const [index, path] of [...this.removed].entries()) {
        const [target, old] = [join(this.folder, path), join(this.open(), `removed-${index}`)];
        writing(this.folder, path, () => renameSync(target, old));
        undoes.unshift(() => renameSync(old, target));
      }
      return Array.from(this.staged, (path, index) =>
        writing(this.folder, path, () => {
          const target = join(this.folder, path);
          const made = mkdirSync(dirname(target), { recursive: true });
          if (made) undoes.unshift(() => rmSync(made, { recursive: true }));
          const [fresh, old] = [this.aside(path), join(this.open(), `old-${index}`)];
          const isThere = disk.status(target)?.kind === 'file';
          if (isThere) {
            keepMode(target, fresh);
            // One rename replaces a file, so there is no moment at which it is missing.
            keepAs(target, old);
            undoes.unshift(() => renameSync(old, target));
          }
          renameSync(fresh, target);
          if (!isThere) undoes.unshift(() => rmSync(target));
          return target;
        }),
      );
    } catch (error) {
      for (const undo of undoes) undo();
      throw error;
    } finally {
      this.discard();
    }
  }

  readonly discard = (): void => {
    this.cancelClearing?.();
    this.cancelClearing = undefined;
    if (this.stage === undefined) return;
    rmSync(this.stage, { recursive: true, force: true });
    this.stage = undefined;
    const made = this.firstMadeFolder;
    for (let folder = resolve(this.folder); made && folder.length >= made.length; folder = dirname(folder)) {
      if (readdirSync(folder).length > 0) break;
      rmdirSync(folder);
    }
  };

  private stagedPath(path: string): string {
    refuseToLeave(this.folder, path);
    for (let folder = dirname(path); folder !== dirname(folder); folder = dirname(folder))
      if (disk.isLink(join(this.folder, folder))) throw new Error(`${folder} is a link, which could lead anywhere`);
    const staged = this.aside(path);
    mkdirSync(dirname(staged), { recursive: true });
    this.staged.add(path);
    return staged;
  }

  private open(): string {
    if (this.stage === undefined) {
      this.cancelClearing ??= clearAtExit(this.discard);
      this.firstMadeFolder = mkdirSync(resolve(this.folder), { recursive: true });
      this.sweep();
      this.stage = mkdtempSync(join(this.folder, `.scrollwork-${process.pid}-`));
    }
    return this.stage;
  }

  /** Clears what a run left behind when it was killed. */
  private sweep(): void {
    for (const name of readdirSync(this.folder)) {
      const owner = STAGE.exec(name)?.[1];
      if (owner && !isRunning(Number(owner))) rmSync(join(this.folder, name), { recursive: true, force: true });
    }
  }
}

function keepMode(old: string, fresh: string): void {
  const [before, now] = [lstatSync(old), lstatSync(fresh)];
  // A disk that has no modes gives both the same, and would refuse to set one.
  if (before.isFile() && before.mode !== now.mode) chmodSync(fresh, before.mode & 0o777);
}

function keepAs(file: string, copy: string): void {
  try {
    linkSync(file, copy);
  } catch {
    // Memory sticks and some network drives have no links.
    copyFileSync(file, copy);
  }
}

function isRunning(processId: number): boolean {
  try {
    return process.kill(processId, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}
