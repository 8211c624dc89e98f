// Unpacks WOFF and WOFF2, and checks that a font file is whole before HarfBuzz sees it.
import { unzlibSync } from 'fflate';
import { viewOf } from '../../base/bytes.ts';
import type { Host } from '../../base/host.ts';

const MAX_UNPACKED_BYTES = 200e6;
const HEADER_BYTES = 12;
const RECORD_BYTES = 16;
const WOFF_HEADER_BYTES = 44;
const WOFF_RECORD_BYTES = 20;
const SIGNATURES = ['\0\x01\0\0', 'OTTO', 'true', 'ttcf'];
const DAMAGED = 'it is cut short or damaged';

const signatureOf = (file: Uint8Array) => String.fromCharCode(...file.subarray(0, 4));

/** Gives a plain OpenType file or collection, which is all that HarfBuzz reads. Throws the reason if it is damaged. */
export async function unpack(host: Host, packed: Uint8Array): Promise<{ bytes: Uint8Array; faceCount: number }> {
  const signature = signatureOf(packed);
  const isWoff = signature === 'wOFF' || signature === 'wOF2';
  if (!isWoff && !SIGNATURES.includes(signature)) throw new Error('it is not a TTF, OTF, TTC, WOFF or WOFF2 font');
  if (isWoff && packed.length >= WOFF_HEADER_BYTES && viewOf(packed).getUint32(16) > MAX_UNPACKED_BYTES) {
    throw new Error(`it unpacks to more than ${MAX_UNPACKED_BYTES / 1e6} MB`);
  }
  try {
    const bytes = !isWoff ? packed : signature === 'wOFF' ? fromWoff(packed) : await host.libraries.unpackWoff2(packed);
    const view = viewOf(bytes);
    const starts = signatureOf(bytes) === 'ttcf' ? faceStarts(view) : [0];
    if (starts.length === 0 || !starts.every((start) => holdsItsTables(view, start))) throw new Error(DAMAGED);
    return { bytes, faceCount: starts.length };
  } catch (cause) {
    throw new Error(DAMAGED, { cause });
  }
}

function faceStarts(collection: DataView): number[] {
  const starts: number[] = [];
  for (let face = 0; face < collection.getUint32(8); face++) starts.push(collection.getUint32(HEADER_BYTES + 4 * face));
  return starts;
}

// HarfBuzz takes a table that runs past the end for an empty one, and would print blanks.
function holdsItsTables(file: DataView, start: number): boolean {
  for (let table = 0; table < file.getUint16(start + 4); table++) {
    const record = start + HEADER_BYTES + RECORD_BYTES * table;
    if (file.getUint32(record + 8) + file.getUint32(record + 12) > file.byteLength) return false;
  }
  return true;
}

function fromWoff(woff: Uint8Array): Uint8Array {
  const source = viewOf(woff);
  const tableCount = source.getUint16(12);
  const file = new Uint8Array(source.getUint32(16));
  const target = viewOf(file);
  target.setUint32(0, source.getUint32(4));
  target.setUint16(4, tableCount);
  let end = HEADER_BYTES + RECORD_BYTES * tableCount;
  for (let table = 0; table < tableCount; table++) {
    const field = (index: number) => source.getUint32(WOFF_HEADER_BYTES + WOFF_RECORD_BYTES * table + 4 * index);
    const [tag, offset, storedLength, length, checksum] = [field(0), field(1), field(2), field(3), field(4)];
    if (end + length > file.length || offset + storedLength > woff.length) throw new Error(DAMAGED);
    const stored = woff.subarray(offset, offset + storedLength);
    file.set(storedLength < length ? inflate(stored, length) : stored, end);
    for (const [index, value] of [tag, checksum, end, length].entries()) {
      target.setUint32(HEADER_BYTES + RECORD_BYTES * table + 4 * index, value);
    }
    end += Math.ceil(length / 4) * 4;
  }
  return file;
}

// fflate ignores zlib's Adler-32 checksum and cuts off what does not fit, so a damaged table would print wrong letters.
function inflate(stored: Uint8Array, maxLength: number): Uint8Array {
  const bytes = unzlibSync(stored, { out: new Uint8Array(maxLength) });
  let low = 1;
  let high = 0;
  for (const byte of bytes) {
    low = (low + byte) % 65521;
    high = (high + low) % 65521;
  }
  // The stored length may include a table's padding.
  const endsWithChecksum = (padding: number) =>
    viewOf(stored).getUint32(stored.length - 4 - padding) === high * 0x10000 + low;
  if (![0, 1, 2, 3].some(endsWithChecksum)) throw new Error(DAMAGED);
  return bytes;
}
