import { promisify } from 'node:util';
import { crc32, deflate } from 'node:zlib';
import { MM_PER_INCH } from '../../engine/base/geometry.ts';
import type { Pixels } from '../../engine/base/host.ts';

const deflateLater = promisify(deflate);

const SIGNATURE = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1');
/** 8 bits, RGB, and the only kinds of compression and filtering that there are, with no interlacing. */
const FORMAT = [8, 2, 0, 0, 0];
const IN_METRES = 1;

/** Memory that was used for an earlier card costs nothing, where new memory takes 1.5 ms a card to page in. */
const spareRows: WeakRef<Uint8Array>[] = [];

/**
 * A PNG with no alpha. This takes under half of sharp's time, for files a quarter larger, and spares loading sharp.
 * Rows are not filtered: cards of flat colour and type come out smaller without.
 */
export async function opaquePng(pixels: Pixels, dpi = MM_PER_INCH): Promise<Uint8Array> {
  const { width, height } = pixels;
  const length = (1 + 3 * width) * height;
  const spare = spareRows.pop()?.deref();
  const rows = spare?.length === length + 1 ? spare : new Uint8Array(length + 1);
  writeRows(pixels, rows);
  // zlib waits for this thread each time that it has filled a chunk.
  const data = await deflateLater(rows.subarray(0, length), { level: 1, chunkSize: 1024 + (length >>> 3) });
  spareRows.push(new WeakRef(rows));
  const perMetre = Math.round((1000 * dpi) / MM_PER_INCH);
  return Buffer.concat([
    SIGNATURE,
    ...chunk('IHDR', Buffer.from([...word(width), ...word(height), ...FORMAT])),
    ...chunk('pHYs', Buffer.from([...word(perMetre), ...word(perMetre), IN_METRES])),
    ...chunk('IDAT', data),
    ...chunk('IEND', Buffer.alloc(0)),
  ]);
}

/** Each row starts with a 0, for no filter. Four channels are copied at once, so `rows` needs one byte to spare. */
function writeRows({ width, height, channels, data }: Pixels, rows: Uint8Array): void {
  const source = new DataView(data.buffer, data.byteOffset, data.length);
  const target = new DataView(rows.buffer);
  for (let y = 0; y < height; y++) {
    const [from, to] = [y * channels * width, y * (1 + 3 * width)];
    rows[to] = 0;
    if (channels === 3) rows.set(data.subarray(from, from + 3 * width), to + 1);
    else copyColours(source, from, from + 4 * width, target, to + 1);
  }
}

function copyColours(source: DataView, start: number, end: number, target: DataView, at: number): void {
  for (let from = start, to = at; from < end; from += 4, to += 3)
    target.setInt32(to, source.getInt32(from, true), true);
}

function word(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

function chunk(type: string, data: Buffer): Buffer[] {
  // Given no bytes, `crc32` forgets the value that it was to go on from.
  const sum = data.length > 0 ? crc32(data, crc32(type)) : crc32(type);
  return [word(data.length), Buffer.from(type), data, word(sum)];
}
