// Just enough of the Compact Font Format (Adobe Technical Note 5176) to tell a PDF reader which glyph is which.

const CHARSET = 15;
const CHAR_STRINGS = 17;
const ESCAPE = 12;
/** Only a CID-keyed font has this operator. */
const REGISTRY = (ESCAPE << 8) | 30;

/** The CFF table of an OpenType file. */
export function cffTable(file: Uint8Array): Buffer | undefined {
  const bytes = Buffer.from(file.buffer, file.byteOffset, file.byteLength);
  for (let table = 0; table < bytes.readUInt16BE(4); table++) {
    const record = 12 + 16 * table;
    if (bytes.toString('latin1', record, record + 4) !== 'CFF ') continue;
    const start = bytes.readUInt32BE(record + 8);
    return bytes.subarray(start, start + bytes.readUInt32BE(record + 12));
  }
  return undefined;
}

/** Each glyph's CID in a CID-keyed font, as most CJK fonts are. In any other, a glyph's number is its CID. */
export function cidsOfGlyphs(cff: Buffer): number[] | undefined {
  const names = readIndex(cff, cff.readUInt8(2));
  const top = readDictionary(readIndex(cff, names.end).first);
  const charset = top.get(CHARSET);
  if (!top.has(REGISTRY) || !charset) return undefined;
  const count = cff.readUInt16BE(top.get(CHAR_STRINGS) ?? 0);
  // Formats 1 and 2 follow each CID with the length of a range, in that many bytes.
  const format = cff.readUInt8(charset);
  const cids = [0];
  for (let at = charset + 1; cids.length < count; at += 2 + format) {
    const more = format === 0 ? 0 : cff.readUIntBE(at + 2, format);
    for (let step = 0; step <= more; step++) cids.push(cff.readUInt16BE(at) + step);
  }
  return cids;
}

function readIndex(cff: Buffer, start: number): { first: Buffer; end: number } {
  const count = cff.readUInt16BE(start);
  const size = cff.readUInt8(start + 2);
  const offset = (item: number) => start + 2 + (count + 1) * size + cff.readUIntBE(start + 3 + item * size, size);
  return { first: cff.subarray(offset(0), offset(1)), end: offset(count) };
}

/** Each operator's last whole operand. */
function readDictionary(bytes: Buffer): Map<number, number> {
  const entries = new Map<number, number>();
  let operand = 0;
  for (let at = 0; at < bytes.length; ) {
    const lead = bytes.readUInt8(at++);
    if (lead <= 21) entries.set(lead === ESCAPE ? (ESCAPE << 8) | bytes.readUInt8(at++) : lead, operand);
    else if (lead === 28 || lead === 29) {
      const size = lead === 28 ? 2 : 4;
      operand = bytes.readIntBE(at, size);
      at += size;
    } else if (lead === 30) while ((bytes.readUInt8(at++) & 0xf) !== 0xf);
    else if (lead <= 246) operand = lead - 139;
    else if (lead <= 250) operand = (lead - 247) * 256 + bytes.readUInt8(at++) + 108;
    else operand = -(lead - 251) * 256 - bytes.readUInt8(at++) - 108;
  }
  return entries;
}
