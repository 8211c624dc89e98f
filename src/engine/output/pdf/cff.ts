/** The outlines of an OpenType file in the Compact Font Format, which more readers take than the whole file. */
export function cffTable(file: Uint8Array): Uint8Array {
  const bytes = Buffer.from(file.buffer, file.byteOffset, file.byteLength);
  for (let table = 0; table < bytes.readUInt16BE(4); table++) {
    const record = 12 + 16 * table;
    if (bytes.toString('latin1', record, record + 4) !== 'CFF ') continue;
    const start = bytes.readUInt32BE(record + 8);
    return bytes.subarray(start, start + bytes.readUInt32BE(record + 12));
  }
  throw new Error('The font subset has no CFF table');
}
