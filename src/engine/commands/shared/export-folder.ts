import { strFromU8, unzlibSync } from 'fflate';
import { basename, dirname, join, relative } from 'pathe';
import { identityOf, kindOfPath } from '../../base/files.ts';
import type { FolderEntry, Host, Output } from '../../base/host.ts';
import { systemReason } from '../../base/messages.ts';
import { Fault } from '../../base/problems.ts';
import type { Project } from '../../template/project.ts';
import type { BuiltFile } from './produce.ts';

/** What a file manager leaves in any folder. */
const CLUTTER = /(^|\/)(\.[^/]*|thumbs\.db|desktop\.ini)$/i;

/** For each file of the last export, whether it is still as it was written. */
type LastExport = Map<string, () => boolean>;

/**
 * Makes the `files` just written in `path` take the place of the last export, and of nothing else. A list of them, with
 * checksums, is kept beside the folder, where it is not uploaded with the cards. Returns what else the folder holds.
 */
export function replaceLastExport(project: Project, output: Output, path: string, files: readonly BuiltFile[]) {
  const { host } = project.files;
  const folder = join(output.folder, path);
  const list = join(dirname(path), `.${basename(path)}.sha256`);
  const refusal = (file: string, message: string, hint: string) =>
    new Fault('unwritable-output', { file }, message, `${hint}, or choose another folder with --out`);
  try {
    const fresh = checksumsOf(output, path, files);
    const names = [...fresh.keys()];
    const listed = listedExport(host, folder, join(output.folder, list));
    const made = new Set(['fronts', 'backs', ...[...names, ...(listed?.keys() ?? [])].flatMap(foldersAbove)]);
    const present = kindOfPath(host, folder) === 'folder' ? entriesIn(host, folder, made) : [];
    const plain = new Set(present.flatMap(({ name, kind }) => (kind === 'file' ? name : [])));
    const written = listed ?? unlistedExport(host, folder, plain);
    const isRead = readByDeck(project, folder);
    // Some disks take `Ace.png` and `ace.png` for one file.
    const replaced = new Map(names.map((name) => [identityOf(host, join(folder, name)), name]));
    const kept: string[] = [];
    for (const { name } of present) {
      const file = join(folder, name);
      const successor = fresh.has(name) ? name : plain.has(name) && replaced.get(identityOf(host, file));
      const isUnchanged = written.get(name);
      const isOwn = plain.has(name) && isUnchanged !== undefined && !isRead(file);
      if (!successor) {
        if (isOwn && isUnchanged()) output.remove(join(path, name));
        else if (!CLUTTER.test(name)) kept.push(file);
      } else if (!isOwn && !(plain.has(name) && host.files.checksum(file) === fresh.get(successor))) {
        throw isRead(file)
          ? refusal(file, 'the deck reads this file, so it is not overwritten', 'give the deck a copy of it')
          : refusal(file, 'Scrollwork did not write this file, so it is not overwritten', 'move it away');
      }
    }
    output.write(list, checksumList(fresh));
    return kept;
  } catch (error) {
    if (error instanceof Fault) throw error;
    throw refusal(folder, `what it holds cannot be read: ${systemReason(error)}`, 'mend that');
  }
}

/** For each of the `files` just written in `path`, by its name there. */
export function checksumsOf(output: Output, path: string, files: readonly BuiltFile[]): Map<string, string> {
  const names = files.map((file) => relative(join(output.folder, path), file.path));
  return new Map(names.map((name) => [name, output.checksum(join(path, name))]));
}

/** As `sha256sum -c` reads it. */
export const checksumList = (checksums: ReadonlyMap<string, string>): string =>
  Array.from(checksums, ([name, checksum]) => `${checksum}  ${name}\n`).join('');

const foldersAbove = (name: string) => Array.from(name.matchAll(/\//g), ({ index }) => name.slice(0, index));

/** Follows no link, and enters no folder but those `made` by an export. */
function entriesIn(host: Host, folder: string, made: ReadonlySet<string>, below = ''): FolderEntry[] {
  return host.files.list(join(folder, below)).flatMap(({ name, kind }) => {
    const path = below + name;
    return kind === 'folder' && made.has(path) ? entriesIn(host, folder, made, `${path}/`) : { name: path, kind };
  });
}

/** An export does not draw everything: a card with a count of 0, or the rulebook, may name a file all the same. */
function readByDeck({ files, game, templates, rulebook }: Project, folder: string): (file: string) => boolean {
  const opened = files.identitiesRead();
  const way = relative(files.folder, folder);
  const texts = [
    JSON.stringify([game.settings, game.cards.map(({ fields }) => fields)]),
    ...[...templates.all(), rulebook].map((template) => template?.source.text ?? ''),
  ].filter((text) => text.includes(`${way}/`));
  return (file) =>
    opened.has(identityOf(files.host, file)) || texts.some((text) => text.includes(relative(files.folder, file)));
}

function listedExport(host: Host, folder: string, list: string): LastExport | undefined {
  if (kindOfPath(host, list) !== 'file') return undefined;
  const lines = strFromU8(host.files.read(list)).matchAll(/^([\da-f]{64}) {2}(.+)$/gm);
  return new Map(
    Array.from(lines, ([, checksum, name = '']) => [name, () => host.files.checksum(join(folder, name)) === checksum]),
  );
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
 * it holds, or by a file that names it.
 */
function unlistedExport({ files }: Host, folder: string, names: ReadonlySet<string>): LastExport {
  const bytesOf = (name: string) => (names.has(name) ? files.read(join(folder, name)) : new Uint8Array());
  const textOf = (name: string) => new TextDecoder().decode(bytesOf(name));
  const timeOf = (name: string) => files.status(join(folder, name))?.savedAt ?? 0;
  const found: LastExport = new Map();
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
    // A file for a tabletop has its checksum in its name.
    const checksum = /-([\da-f]{10})\.(png|pdf)$/.exec(name)?.[1];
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
