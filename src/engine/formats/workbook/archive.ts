import { crc32, inflateRawSync } from 'node:zlib';
import { SaxesParser } from 'saxes';
import { decodeXml } from '../../base/decode.ts';
import { LIMITS } from '../../base/limits.ts';
import { Fault } from '../../base/problems.ts';

interface Entry {
  readonly isPacked: boolean;
  readonly checksum: number;
  readonly size: number;
  readonly packedSize: number;
  readonly offset: number;
}

const IN_ZIP64 = 0xffffffff;
const signature = (kind: string) => Buffer.from(`PK${kind}`, 'latin1');

/** The parts of a workbook. Zip libraries trust the sizes that a file states; here zlib stops at them. */
export class Archive {
  private readonly bytes: Buffer;
  private readonly entries = new Map<string, Entry>();
  private spent = 0;

  constructor(
    readonly file: string,
    bytes: Uint8Array,
  ) {
    this.bytes = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    try {
      this.readDirectory();
    } catch {
      throw this.damaged();
    }
  }

  has(name: string): boolean {
    return this.entries.has(name.toLowerCase());
  }

  read(name: string): Uint8Array {
    const entry = this.entries.get(name.toLowerCase());
    if (!entry) throw this.damaged();
    this.spend(entry.size);
    const { offset, size, packedSize, isPacked, checksum } = entry;
    try {
      const start = offset + 30 + this.bytes.readUInt16LE(offset + 26) + this.bytes.readUInt16LE(offset + 28);
      const packed = this.bytes.subarray(start, start + packedSize);
      const part = isPacked ? inflateRawSync(packed, { maxOutputLength: size + 1 }) : packed;
      if (part.length === size && crc32(part) === checksum) return part;
    } catch {
      // Whatever zlib says, the cause is the same.
    }
    throw this.damaged();
  }

  /** Counts what the workbook unpacks to, a text that many cells share included. */
  spend(bytes: number): void {
    this.spent += bytes;
    if (this.spent <= LIMITS.workbookBytes) return;
    const message = `this workbook unpacks to more than ${LIMITS.workbookBytes / 2 ** 20} MB`;
    throw this.fault(message, 'copy the cards into a new workbook, or save their sheet as CSV', 'over-limit');
  }

  damaged(): Fault {
    return this.fault(
      'this workbook is damaged',
      'open it in a spreadsheet program and save it again, or use an earlier copy',
    );
  }

  fault(message: string, hint: string, code: Fault['code'] = 'unreadable-file'): Fault {
    return new Fault(code, { file: this.file, line: 1, column: 1 }, message, hint);
  }

  private readDirectory(): void {
    const { bytes } = this;
    const end = bytes.lastIndexOf(signature('\x05\x06'));
    if (end < 0) throw this.damaged();
    let at = bytes.readUInt32LE(end + 16);
    if (at === IN_ZIP64) at = Number(bytes.readBigUInt64LE(Number(bytes.readBigUInt64LE(end - 12)) + 48));
    while (bytes.subarray(at, at + 4).equals(signature('\x01\x02'))) {
      const extrasStart = at + 46 + bytes.readUInt16LE(at + 28);
      const extrasEnd = extrasStart + bytes.readUInt16LE(at + 30);
      let long = extrasStart;
      while (long < extrasEnd && bytes.readUInt16LE(long) !== 1) long += 4 + bytes.readUInt16LE(long + 2);
      const field = (position: number) => {
        const value = bytes.readUInt32LE(at + position);
        if (value !== IN_ZIP64) return value;
        long += 8;
        return Number(bytes.readBigUInt64LE(long - 4));
      };
      const name = bytes.toString('utf8', at + 46, extrasStart);
      this.entries.set(name.replaceAll('\\', '/').toLowerCase(), {
        isPacked: bytes.readUInt16LE(at + 10) !== 0,
        checksum: bytes.readUInt32LE(at + 16),
        size: field(24),
        packedSize: field(20),
        offset: field(42),
      });
      at = extrasEnd + bytes.readUInt16LE(at + 32);
    }
  }
}

export type PartAttributes = Readonly<Record<string, string | undefined>>;

/** Names come without their prefixes. `text` is what an element with no others inside it holds. */
export interface PartVisitor {
  open?(name: string, attributes: PartAttributes, parent: string | undefined): void;
  /** Each stretch of text, for elements that hold both text and others. */
  text?(text: string): void;
  close?(name: string, text: string, parent: string | undefined): void;
}

export const isOn = (value: string | undefined): boolean => value === '1' || value === 'true';

/** Goes through one XML part of a workbook, without holding it as a tree. */
export function walkPart(archive: Archive, part: string, visitor: PartVisitor): void {
  const parser = new SaxesParser({ xmlns: false, position: false });
  const open: string[] = [];
  let text = '';
  const addText = (more: string) => {
    text += more;
    visitor.text?.(more);
  };
  parser.on('error', () => {
    throw archive.damaged();
  });
  parser.on('doctype', () => {
    const message = 'this workbook declares XML entities or a document type, which no spreadsheet program does';
    throw archive.fault(message, 'copy the cards into a new workbook');
  });
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('opentag', (tag) => {
    const name = tag.name.slice(tag.name.indexOf(':') + 1);
    visitor.open?.(name, tag.attributes, open.at(-1));
    if (open.push(name) > LIMITS.depth) throw archive.damaged();
    text = '';
  });
  parser.on('closetag', () => {
    const name = open.pop() ?? '';
    visitor.close?.(name, text, open.at(-1));
  });
  parser.write(decodeXml(archive.read(part))).close();
}
