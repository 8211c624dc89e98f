import { inflateSync } from 'node:zlib';
import { loadPackage } from '../../base/installation.ts';

const LARGEST_UNPACKED_BYTES = 200e6;
const HEADER_BYTES = 12;
const RECORD_BYTES = 16;
const WOFF_HEADER_BYTES = 44;
const WOFF_RECORD_BYTES = 20;
const SIGNATURES = ['\0\x01\0\0', 'OTTO', 'true', 'ttcf'];
const DAMAGED = 'it is cut short or damaged';

const asBuffer = (bytes: Uint8Array) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
const signatureOf = (file: Buffer) => file.toString('latin1', 0, 4);
const padded = (length: number) => Math.ceil(length / 4) * 4;

/** A plain OpenType file or collection, which is all that HarfBuzz reads. Throws the reason if it is damaged. */
export async function unpack(bytes: Uint8Array): Promise<{ bytes: Uint8Array; faceCount: number }> {
  const packed = asBuffer(bytes);
  const signature = signatureOf(packed);
  const expand = signature === 'wOFF' ? fromWoff : signature === 'wOF2' ? fromWoff2 : undefined;
  if (!expand && !SIGNATURES.includes(signature)) throw new Error('it is not a TTF, OTF, TTC, WOFF or WOFF2 font');
  if (expand && packed.length >= WOFF_HEADER_BYTES && packed.readUInt32BE(16) > LARGEST_UNPACKED_BYTES) {
    throw new Error(`it unpacks to more than ${LARGEST_UNPACKED_BYTES / 1e6} MB`);
  }
  try {
    const file = expand ? await expand(packed) : packed;
    const starts = faceStarts(file);
    if (starts.length === 0 || !starts.every((start) => holdsItsTables(file, start))) throw new Error(DAMAGED);
    return { bytes: file, faceCount: starts.length };
  } catch (cause) {
    throw new Error(DAMAGED, { cause });
  }
}

function faceStarts(file: Buffer): number[] {
  if (signatureOf(file) !== 'ttcf') return [0];
  const starts: number[] = [];
  for (let face = 0; face < file.readUInt32BE(8); face++) starts.push(file.readUInt32BE(HEADER_BYTES + 4 * face));
  return starts;
}

// HarfBuzz takes a table that runs past the end for an empty one, and would print blanks.
function holdsItsTables(file: Buffer, start: number): boolean {
  for (let table = 0; table < file.readUInt16BE(start + 4); table++) {
    const record = start + HEADER_BYTES + RECORD_BYTES * table;
    if (file.readUInt32BE(record + 8) + file.readUInt32BE(record + 12) > file.length) return false;
  }
  return true;
}

function fromWoff(woff: Buffer): Buffer {
  const tableCount = woff.readUInt16BE(12);
  const file = Buffer.alloc(woff.readUInt32BE(16));
  woff.copy(file, 0, 4, 8);
  file.writeUInt16BE(tableCount, 4);
  let end = HEADER_BYTES + RECORD_BYTES * tableCount;
  for (let table = 0; table < tableCount; table++) {
    const field = (index: number) => woff.readUInt32BE(WOFF_HEADER_BYTES + WOFF_RECORD_BYTES * table + 4 * index);
    const [tag, offset, storedLength, length, checksum] = [field(0), field(1), field(2), field(3), field(4)];
    if (end + length > file.length || offset + storedLength > woff.length) throw new Error(DAMAGED);
    const stored = woff.subarray(offset, offset + storedLength);
    file.set(storedLength < length ? inflateSync(stored, { maxOutputLength: length }) : stored, end);
    for (const [index, value] of [tag, checksum, end, length].entries()) {
      file.writeUInt32BE(value, HEADER_BYTES + RECORD_BYTES * table + 4 * index);
    }
    end += padded(length);
  }
  return file;
}

async function fromWoff2(woff2: Buffer): Promise<Buffer> {
  const decompress = loadPackage('wawoff2/decompress.js') as (bytes: Uint8Array) => Promise<Uint8Array>;
  // The result is a view of memory that the next call overwrites.
  return Buffer.from(await decompress(woff2));
}
