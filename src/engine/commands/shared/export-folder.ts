import { strFromU8, unzlibSync } from 'fflate';
import { basename, dirname, join, relative } from 'pathe';
import { identityOf, isReallyInside, kindOfPath } from '../../base/files.ts';
import type { FolderEntry, Host, Output } from '../../base/host.ts';
import { systemReason } from '../../base/messages.ts';
import { Fault, UsageError } from '../../base/problems.ts';
import type { Project } from '../../template/project.ts';
import type { BuiltFile } from './produce.ts';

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

/** The pictures of one export are all written within this time of the file that lists them. */
const MOMENT_MS = 60_000;

/** Enough for the start of any stream of PDF objects. */
const MOST_UNPACKED_BYTES = 2 ** 22;
const QUANTITIES = /^id\Wname\Wquantity\Wfront\Wback\r?\n/;
/** The front and the back, which end each row of quantities.csv. */
const SIDES = /[,;]((?:fronts\/)?\d{3,}-[^,;/\n]+\.png)[,;](backs\/[^,;/\n]+\.png|back-\d+\.png)?\r?$/gm;

/**
 * The files that Scrollwork wrote in a folder that has no list of them, as version 0.1.0 left it. Each is known by what
 * it holds, or by a file that names it, and comes with whether it is still as it was written.
 */
function unlistedExport({ files }: Host, folder: string, names: ReadonlySet<string>): Map<string, () => boolean> {
  const bytesOf = (name: string) => (names.has(name) ? files.read(join(folder, name)) : new Uint8Array());
  const textOf = (name: string) => new TextDecoder().decode(bytesOf(name));
  const timeOf = (name: string) => files.status(join(folder, name))?.savedAt ?? 0;
  const found = new Map<string, () => boolean>();
  const add = (name: string) => found.set(name, () => true);
  const addPicture = (name: string, witness: string) =>
    found.set(name, () => timeOf(name) < timeOf(witness) + MOMENT_MS && textOf(name).includes('pHYs'));

  const quantities = textOf('quantities.csv');
  if (QUANTITIES.test(quantities)) {
    add('quantities.csv');
    for (const [, ...sides] of quantities.matchAll(SIDES))
      for (const side of sides) if (side) addPicture(side, 'quantities.csv');
  }
  for (const name of names) {
    // A sheet for a tabletop has its checksum in its name.
    const checksum = /-([\da-f]{10})\.png$/.exec(name)?.[1];
    if (checksum && files.checksum(join(folder, name)).startsWith(checksum)) add(name);
    if (/^(cards|rulebook|charts|box-[a-z\d.]+)\.pdf$/.test(name) && isOwnPdf(bytesOf(name))) add(name);
    if (name.endsWith(`-${basename(dirname(folder))}.json`) && isOwnSavedObject(textOf(name))) {
      add(name);
      addPicture(name.replace(/json$/, 'png'), name);
    }
  }
  if (found.size > 0 && /^.*game-icons\.net.*\n$/.test(textOf('credits.txt'))) add('credits.txt');
  return found;
}

/** A PDF names the program that made it: in plain text in PDF/X, and otherwise in a compressed stream of objects. */
function isOwnPdf(bytes: Uint8Array): boolean {
  const [mark, text] = ['(Scrollwork', strFromU8(bytes, true)];
  for (let at = text.indexOf('/ObjStm'); at >= 0; at = text.indexOf('/ObjStm', at + 1)) {
    const start = text.indexOf('stream\n', at) + 'stream\n'.length;
    try {
      const packed = bytes.subarray(start, text.indexOf('\nendstream', start));
      if (strFromU8(unzlibSync(packed, { out: new Uint8Array(MOST_UNPACKED_BYTES) }), true).includes(mark)) return true;
    } catch {
      // The streams that Scrollwork writes can be unpacked.
      return false;
    }
  }
  return text.includes(mark);
}

const isOwnSavedObject = (text: string) => text.includes('"GUID": "000001"') && text.includes('"BackIsHidden": true');
