import { createHash } from 'node:crypto';
import { closeSync, lstatSync, openSync, readdirSync, readFileSync, readSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { holds, kindOfPath } from '../base/files.ts';
import type { Output } from '../base/output.ts';
import { Fault, UsageError } from '../base/problems.ts';
import { identitiesRead, identityOf } from '../base/rewrite.ts';
import { systemReason } from '../base/system-error.ts';
import type { Project } from '../template/project.ts';
import type { BuiltFile } from './produce.ts';
import { unlistedExport } from './unlisted-export.ts';

/** What a file manager leaves in any folder. */
const CLUTTER = /(^|\/)(\.[^/]*|thumbs\.db|desktop\.ini)$/i;

const portable = (path: string) => path.replaceAll(sep, '/');

/** A piece at a time, since a printer's PDF can be larger than memory allows. */
function checksumOf(path: string): string {
  const [hash, piece, file] = [createHash('sha256'), Buffer.allocUnsafe(2 ** 18), openSync(path, 'r')];
  try {
    for (let length = readSync(file, piece); length > 0; length = readSync(file, piece))
      hash.update(piece.subarray(0, length));
    return hash.digest('hex');
  } finally {
    closeSync(file);
  }
}

/** No link is followed, and no folder entered but those that an export makes. */
function namesIn(folder: string, below = ''): string[] {
  if (kindOfPath(folder) !== 'folder') return [];
  return readdirSync(join(folder, below), { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() && /^(fronts|backs)$/.test(below + entry.name)
      ? namesIn(folder, `${entry.name}/`)
      : below + entry.name,
  );
}

/**
 * Makes one export take the place of the last, and of nothing else. A list of what was written, with checksums, is kept
 * beside the folder, where it is not uploaded with the cards.
 */
export class ExportFolder {
  /** The paths of what the folder holds besides the export. Known once that is committed. */
  readonly kept: string[] = [];
  private readonly folder: string;
  private readonly list: string;

  constructor(
    private readonly output: Output,
    private readonly path: string,
    private readonly project: Project,
    files: readonly BuiltFile[],
  ) {
    this.folder = join(output.folder, path);
    this.list = join(dirname(path), `.${basename(path)}.sha256`);
    if (holds(this.folder, project.files.folder)) {
      const message = `the deck is inside ${this.folder}, where files would be replaced`;
      throw new UsageError(message, 'choose another folder with --out');
    }
    output.beforeCommit(() => {
      try {
        this.settle(files.map((file) => portable(relative(this.folder, file.path))));
      } catch (error) {
        if (error instanceof Fault) throw error;
        throw this.refusal('', `what it holds cannot be read: ${systemReason(error)}`, 'mend that');
      }
    });
  }

  private settle(names: readonly string[]): void {
    const { output, path, folder } = this;
    const fresh = new Map(names.map((name) => [name, checksumOf(output.aside(join(path, name)))]));
    const present = namesIn(folder);
    const plain = new Set(present.filter((name) => lstatSync(join(folder, name)).isFile()));
    const written = this.listed() ?? unlistedExport(folder, plain);
    const isRead = this.readByDeck();
    // Some disks take `Ace.png` and `ace.png` for one file.
    const replaced = new Map(names.map((name) => [identityOf(join(folder, name)), name]));
    for (const name of present) {
      const file = join(folder, name);
      const successor = fresh.has(name) ? name : plain.has(name) && replaced.get(identityOf(file));
      const isUnchanged = written.get(name);
      const isOwn = plain.has(name) && isUnchanged !== undefined;
      if (!successor) {
        if (isOwn && !isRead(file) && isUnchanged()) output.remove(join(path, name));
        else if (!CLUTTER.test(name)) this.kept.push(file);
      } else if (!(isOwn && !isRead(file)) && !(plain.has(name) && checksumOf(file) === fresh.get(successor))) {
        throw isRead(file)
          ? this.refusal(name, 'the deck reads this file, so it is not overwritten', 'give the deck a copy of it')
          : this.refusal(name, 'Scrollwork did not write this file, so it is not overwritten', 'move it away');
      }
    }
    output.write(this.list, Array.from(fresh, ([name, checksum]) => `${checksum}  ${name}\n`).join(''));
  }

  /** For each file of the last export, whether it is still as it was written. */
  private listed(): Map<string, () => boolean> | undefined {
    const list = join(this.output.folder, this.list);
    if (kindOfPath(list) !== 'file') return undefined;
    return new Map(
      Array.from(readFileSync(list, 'utf8').matchAll(/^([\da-f]{64}) {2}(.+)$/gm), ([, checksum, name = '']) => [
        name,
        () => checksumOf(join(this.folder, name)) === checksum,
      ]),
    );
  }

  /** An export does not draw everything: a card with a count of 0, or the rulebook, may name a file all the same. */
  private readByDeck(): (file: string) => boolean {
    const { files, game, templates, rulebook } = this.project;
    const opened = identitiesRead(files);
    const way = portable(relative(files.folder, this.folder));
    const texts = [
      JSON.stringify([game.settings, game.cards.map(({ fields }) => fields)]),
      ...[...templates.all(), rulebook].map((template) => template?.source.text ?? ''),
    ].filter((text) => text.includes(`${way}/`));
    return (file) =>
      opened.has(identityOf(file)) || texts.some((text) => text.includes(portable(relative(files.folder, file))));
  }

  private refusal(name: string, message: string, hint: string): Fault {
    const place = { file: join(this.folder, name) };
    return new Fault('unwritable-output', place, message, `${hint}, or choose another folder with --out`);
  }
}
