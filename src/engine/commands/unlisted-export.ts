import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { inflateSync } from 'node:zlib';
import { LIMITS } from '../base/limits.ts';

/** One export's files are all written within this time of the one that names them. */
const MOMENT_MS = 60_000;

const QUANTITIES = /^\ufeff?id\Wname\Wquantity\Wfront\Wback\r?\n/;
/** The last two cells of one of its rows. */
const SIDES = /[,;]((?:fronts\/)?\d{3,}-[^,;/\n]+\.png)[,;](backs\/[^,;/\n]+\.png|back-\d+\.png)?\r?$/gm;

/**
 * The files that Scrollwork wrote in a folder that has no list of them, as version 0.1.0 left it. Each is known by what
 * it holds, or by a file that names it, and comes with whether it is still as it was written.
 */
export function unlistedExport(folder: string, names: ReadonlySet<string>): Map<string, () => boolean> {
  const bytesOf = (name: string) => (names.has(name) ? readFileSync(join(folder, name)) : Buffer.alloc(0));
  const timeOf = (name: string) => statSync(join(folder, name)).mtimeMs;
  const found = new Map<string, () => boolean>();
  const add = (name: string) => found.set(name, () => true);
  const addPicture = (name: string, witness: string) =>
    found.set(name, () => timeOf(name) < timeOf(witness) + MOMENT_MS && bytesOf(name).includes('pHYs'));

  const quantities = bytesOf('quantities.csv').toString();
  if (QUANTITIES.test(quantities)) {
    add('quantities.csv');
    for (const [, ...sides] of quantities.matchAll(SIDES))
      for (const side of sides) if (side) addPicture(side, 'quantities.csv');
  }
  for (const name of names) {
    // A sheet for a tabletop has its checksum in its name.
    const checksum = /-([\da-f]{10})\.png$/.exec(name)?.[1];
    if (checksum && createHash('sha256').update(bytesOf(name)).digest('hex').startsWith(checksum)) add(name);
    if (/^(cards|rulebook|charts|box-[a-z\d.]+)\.pdf$/.test(name) && isOwnPdf(bytesOf(name))) add(name);
    if (name.endsWith(`-${basename(dirname(folder))}.json`) && isOwnSavedObject(bytesOf(name).toString())) {
      add(name);
      addPicture(name.replace(/json$/, 'png'), name);
    }
  }
  if (found.size > 0 && /^.*game-icons\.net.*\n$/.test(bytesOf('credits.txt').toString())) add('credits.txt');
  return found;
}

/** The name of the program that made a PDF is there to be read in PDF/X, and packed with other objects otherwise. */
function isOwnPdf(bytes: Buffer): boolean {
  const mark = '(Scrollwork';
  for (let at = bytes.indexOf('/ObjStm'); at >= 0; at = bytes.indexOf('/ObjStm', at + 1)) {
    const packed = bytes.subarray(bytes.indexOf('stream\n', at) + 'stream\n'.length);
    try {
      if (inflateSync(packed, { maxOutputLength: LIMITS.dataBytes }).includes(mark)) return true;
    } catch {
      // Scrollwork's can be unpacked.
      return false;
    }
  }
  return bytes.includes(mark);
}

const isOwnSavedObject = (text: string) => text.includes('"GUID": "000001"') && text.includes('"BackIsHidden": true');
