import {
  closeSync,
  copyFileSync,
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
import { dirname, join, resolve } from 'node:path';
import { holds, isInside, kindOfPath } from './files.ts';
import { Fault, UsageError } from './problems.ts';
import { errorCode, systemReason } from './system-error.ts';

const STAGE = /^\.scrollwork-(\d+)-/;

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
  private readonly wholeFolders: string[] = [];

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

  /** What is written into this folder will be all that it holds. `source` is a folder that must not be lost that way. */
  replaceWhole(path: string, source: string): void {
    const target = join(this.folder, path);
    if (holds(target, source))
      throw new UsageError(`the deck is inside ${target}, which would be replaced`, 'choose another folder with --out');
    this.wholeFolders.push(path);
  }

  /** Moves the files into place and gives their paths. If one cannot be moved, the earlier ones are moved back. */
  commit(): string[] {
    const undoes: (() => void)[] = [];
    try {
      return Array.from(this.staged, (path, index) =>
        this.guarded(path, () => {
          const target = join(this.folder, path);
          const made = mkdirSync(dirname(target), { recursive: true });
          if (made) undoes.unshift(() => rmSync(made, { recursive: true }));
          const [fresh, old] = [join(this.open(), 'new', path), join(this.open(), `old-${index}`)];
          const isWhole = this.wholeFolders.includes(path);
          const isThere = kindOfPath(target) === (isWhole ? 'folder' : 'file');
          // One rename replaces a file, so there is no moment at which it is missing. A folder has to make way first.
          if (isThere) (isWhole ? renameSync : keepAs)(target, old);
          if (isThere) undoes.unshift(() => renameSync(old, target));
          renameSync(fresh, target);
          if (isWhole || !isThere) undoes.unshift(() => rmSync(target, { recursive: true }));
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
    const staged = join(this.open(), 'new', path);
    mkdirSync(dirname(staged), { recursive: true });
    const moved = this.wholeFolders.find((folder) => isInside(folder, path)) ?? path;
    this.staged.add(moved);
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

const isLink = (path: string) => kindOfPath(path) !== undefined && lstatSync(path).isSymbolicLink();

/** The output folder beside a deck. A stranger's deck could bring a link of that name. */
export function outputBeside(deckFolder: string): string {
  const folder = join(deckFolder, 'output');
  if (!isLink(folder)) return folder;
  throw new UsageError(`${folder} is a link, which could lead anywhere`, 'to write there, name it with --out');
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
