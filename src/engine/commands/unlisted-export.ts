import { strFromU8, unzlibSync } from 'fflate';
import { basename, dirname, join } from 'pathe';
import type { Host } from '../base/host.ts';

/** One export's files are all written within this time of the one that names them. */
const MOMENT_MS = 60_000;

/** Of one stream of objects. */
const MOST_UNPACKED_BYTES = 2 ** 22;
const QUANTITIES = /^id\Wname\Wquantity\Wfront\Wback\r?\n/;
/** The last two cells of one of its rows. */
const SIDES = /[,;]((?:fronts\/)?\d{3,}-[^,;/\n]+\.png)[,;](backs\/[^,;/\n]+\.png|back-\d+\.png)?\r?$/gm;

/**
 * The files that Scrollwork wrote in a folder that has no list of them, as version 0.1.0 left it. Each is known by what
 * it holds, or by a file that names it, and comes with whether it is still as it was written.
 */
export function unlistedExport(
  { files }: Host,
  folder: string,
  names: ReadonlySet<string>,
): Map<string, () => boolean> {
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

/** The name of the program that made a PDF is there to be read in PDF/X, and packed with other objects otherwise. */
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
