import { strFromU8 } from 'fflate';
import { basename, dirname, join, relative } from 'pathe';
import { identityOf, isReallyInside, kindOfPath } from '../base/files.ts';
import type { FolderEntry, Host, Output } from '../base/host.ts';
import { Fault, UsageError } from '../base/problems.ts';
import { systemReason } from '../base/system-error.ts';
import type { Project } from '../template/project.ts';
import type { BuiltFile } from './produce.ts';
import { unlistedExport } from './unlisted-export.ts';

/** What a file manager leaves in any folder. */
const CLUTTER = /(^|\/)(\.[^/]*|thumbs\.db|desktop\.ini)$/i;

/**
 * Makes one export take the place of the last, and of nothing else. A list of what was written, with checksums, is kept
 * beside the folder, where it is not uploaded with the cards.
 */
export class ExportFolder {
  private readonly host: Host;
  private readonly folder: string;
  private readonly list: string;

  constructor(
    private readonly output: Output,
    private readonly path: string,
    private readonly project: Project,
    private readonly files: readonly BuiltFile[],
  ) {
    this.host = project.files.host;
    this.folder = join(output.folder, path);
    this.list = join(dirname(path), `.${basename(path)}.sha256`);
    if (isReallyInside(this.host, this.folder, project.files.folder)) {
      const message = `the deck is inside ${this.folder}, where files would be replaced`;
      throw new UsageError(message, 'choose another folder with --out');
    }
  }

  /** To be called once all files are written. Gives the paths of what the folder holds besides the export. */
  replaceLastExport(): string[] {
    try {
      return this.replace(this.files.map((file) => relative(this.folder, file.path)));
    } catch (error) {
      if (error instanceof Fault) throw error;
      throw this.refusal('', `what it holds cannot be read: ${systemReason(error)}`, 'mend that');
    }
  }

  /** Follows no link, and enters no folder but those that an export makes. */
  private entriesIn(below = ''): FolderEntry[] {
    if (kindOfPath(this.host, this.folder) !== 'folder') return [];
    return this.host.files
      .list(join(this.folder, below))
      .flatMap(({ name, kind }) =>
        kind === 'folder' && /^(fronts|backs)$/.test(below + name)
          ? this.entriesIn(`${name}/`)
          : { name: below + name, kind },
      );
  }

  private replace(names: readonly string[]): string[] {
    const kept: string[] = [];
    const { host, output, path, folder } = this;
    const fresh = new Map(names.map((name) => [name, output.checksum(join(path, name))]));
    const present = this.entriesIn();
    const plain = new Set(present.flatMap(({ name, kind }) => (kind === 'file' ? name : [])));
    const written = this.listed() ?? unlistedExport(host, folder, plain);
    const isRead = this.readByDeck();
    // Some disks take `Ace.png` and `ace.png` for one file.
    const replaced = new Map(names.map((name) => [identityOf(host, join(folder, name)), name]));
    for (const { name } of present) {
      const file = join(folder, name);
      const successor = fresh.has(name) ? name : plain.has(name) && replaced.get(identityOf(host, file));
      const isUnchanged = written.get(name);
      const isOwn = plain.has(name) && isUnchanged !== undefined;
      if (!successor) {
        if (isOwn && !isRead(file) && isUnchanged()) output.remove(join(path, name));
        else if (!CLUTTER.test(name)) kept.push(file);
      } else if (
        !(isOwn && !isRead(file)) &&
        !(plain.has(name) && host.files.checksum(file) === fresh.get(successor))
      ) {
        throw isRead(file)
          ? this.refusal(name, 'the deck reads this file, so it is not overwritten', 'give the deck a copy of it')
          : this.refusal(name, 'Scrollwork did not write this file, so it is not overwritten', 'move it away');
      }
    }
    output.write(this.list, Array.from(fresh, ([name, checksum]) => `${checksum}  ${name}\n`).join(''));
    return kept;
  }

  /** For each file of the last export, whether it is still as it was written. */
  private listed(): Map<string, () => boolean> | undefined {
    const list = join(this.output.folder, this.list);
    if (kindOfPath(this.host, list) !== 'file') return undefined;
    return new Map(
      Array.from(
        strFromU8(this.host.files.read(list)).matchAll(/^([\da-f]{64}) {2}(.+)$/gm),
        ([, checksum, name = '']) => [name, () => this.host.files.checksum(join(this.folder, name)) === checksum],
      ),
    );
  }

  /** An export does not draw everything: a card with a count of 0, or the rulebook, may name a file all the same. */
  private readByDeck(): (file: string) => boolean {
    const { files, game, templates, rulebook } = this.project;
    const opened = files.identitiesRead();
    const way = relative(files.folder, this.folder);
    const texts = [
      JSON.stringify([game.settings, game.cards.map(({ fields }) => fields)]),
      ...[...templates.all(), rulebook].map((template) => template?.source.text ?? ''),
    ].filter((text) => text.includes(`${way}/`));
    return (file) =>
      opened.has(identityOf(this.host, file)) || texts.some((text) => text.includes(relative(files.folder, file)));
  }

  private refusal(name: string, message: string, hint: string): Fault {
    const place = { file: join(this.folder, name) };
    return new Fault('unwritable-output', place, message, `${hint}, or choose another folder with --out`);
  }
}
