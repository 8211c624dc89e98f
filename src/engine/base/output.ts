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
import { isInside, kindOfPath } from './files.ts';
import { Fault, UsageError } from './problems.ts';
import { errorCode, systemReason } from './system-error.ts';

const STAGE = /^\.scrollwork-(\d+)-/;
const CLAIM = 'claim';

type Write = (chunk: Uint8Array | string) => void;

/**
 * Writes files aside and moves them into place together, so that a run that fails or is interrupted leaves the
 * previous ones whole. Paths are relative to the folder.
 */
export class Output {
  /** Called before a file is first written aside: from then on, a run that is stopped has something to clear away. */
  static beforeStaging: (() => void) | undefined;

  private stage: string | undefined;
  private firstMadeFolder: string | undefined;
  private readonly staged = new Set<string>();
  private readonly removed = new Set<string>();
  private readonly lastSteps: (() => void)[] = [];

  constructor(readonly folder: string) {}

  async stream<Result>(path: string, produce: (write: Write) => Promise<Result>): Promise<Result> {
    const file = this.guarded(path, () => openSync(this.stagedPath(path), 'w'));
    try {
      return await produce((chunk) => this.guarded(path, () => writeFileSync(file, chunk)));
    } finally {
      this.guarded(path, () => closeSync(file));
    }
  }

  write(path: string, content: Uint8Array | string): void {
    this.guarded(path, () => writeFileSync(this.stagedPath(path), content));
  }

  /** Where a file is until it is committed. */
  aside(path: string): string {
    return join(this.open(), 'new', path);
  }

  remove(path: string): void {
    this.removed.add(path);
  }

  /** For what can be decided only once everything is written. A fault that it throws leaves all as it was. */
  beforeCommit(step: () => void): void {
    this.lastSteps.push(step);
  }

  /**
   * Claims the folder until the commit, and names any other run's claim. Each run marks before it looks, so of two at
   * least one sees the other. A run that was killed leaves no claim that counts.
   */
  claim(): string | undefined {
    return this.guarded('.', () => {
      const own = this.open();
      writeFileSync(join(own, CLAIM), '');
      const isRival = (name: string) =>
        STAGE.test(name) && name !== basename(own) && existsSync(join(this.folder, name, CLAIM));
      return readdirSync(this.folder).find(isRival);
    });
  }

  /** Moves the files into place and gives their paths. If one cannot be moved, the earlier ones are moved back. */
  commit(): string[] {
    const undoes: (() => void)[] = [];
    try {
      for (const step of this.lastSteps) step();
      // First, since on some disks `Ace.png` and `ace.png` are one file.
      for (const [index, path] of [...this.removed].entries()) {
        const [target, old] = [join(this.folder, path), join(this.open(), `removed-${index}`)];
        this.guarded(path, () => renameSync(target, old));
        undoes.unshift(() => renameSync(old, target));
      }
      return Array.from(this.staged, (path, index) =>
        this.guarded(path, () => {
          const target = join(this.folder, path);
          const made = mkdirSync(dirname(target), { recursive: true });
          if (made) undoes.unshift(() => rmSync(made, { recursive: true }));
          const [fresh, old] = [this.aside(path), join(this.open(), `old-${index}`)];
          const isThere = kindOfPath(target) === 'file';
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
    if (this.stage === undefined) return;
    process.off('exit', this.discard);
    rmSync(this.stage, { recursive: true, force: true });
    this.stage = undefined;
    const made = this.firstMadeFolder;
    for (let folder = resolve(this.folder); made && folder.length >= made.length; folder = dirname(folder)) {
      if (readdirSync(folder).length > 0) break;
      rmdirSync(folder);
    }
  };

  private stagedPath(path: string): string {
    if (!isInside(this.folder, join(this.folder, path))) throw new Error('it would be outside the output folder');
    for (let folder = dirname(path); folder !== dirname(folder); folder = dirname(folder))
      if (isLink(join(this.folder, folder))) throw new Error(`${folder} is a link, which could lead anywhere`);
    const staged = this.aside(path);
    mkdirSync(dirname(staged), { recursive: true });
    this.staged.add(path);
    return staged;
  }

  private open(): string {
    if (this.stage === undefined) {
      Output.beforeStaging?.();
      this.firstMadeFolder = mkdirSync(resolve(this.folder), { recursive: true });
      this.sweep();
      this.stage = mkdtempSync(join(this.folder, `.scrollwork-${process.pid}-`));
      process.on('exit', this.discard);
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

  private guarded<Result>(path: string, work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      throw new Fault(
        'unwritable-output',
        { file: join(this.folder, path) },
        `it cannot be written: ${systemReason(error)}`,
        'mend that, or choose another folder; the earlier files are as they were',
      );
    }
  }
}

/** True even of one that leads nowhere. */
export const isLink = (path: string): boolean =>
  kindOfPath(dirname(path)) === 'folder' && lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() === true;

/** The output folder beside a deck. A stranger's deck could bring a link of that name. */
export function outputBeside(deckFolder: string): string {
  const folder = join(deckFolder, 'output');
  if (!isLink(folder)) return folder;
  throw new UsageError(`${folder} is a link, which could lead anywhere`, 'to write there, name it with --out');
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
