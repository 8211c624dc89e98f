import { strFromU8, type UnzipFileFilter, unzipSync } from 'fflate';
import { SaxesParser } from 'saxes';
import { crc32, decodeXml, viewOf } from '../../base/bytes.ts';
import { forward } from '../../base/files.ts';
import { LIMITS } from '../../base/limits.ts';
import { Fault, startOfFile } from '../../base/problems.ts';

/** Some programs write a part's name in other capitals, or with backslashes. */
const partKey = (name: string) => forward(name).toLowerCase();

/** The zip file of an XLSX or ODS workbook. A part is unpacked only when it is read. */
export class Archive {
  private readonly parts = new Set<string>();
  private spent = 0;

  constructor(
    readonly file: string,
    private readonly zip: Uint8Array,
  ) {
    this.unzip(({ name }) => {
      this.parts.add(partKey(name));
      return false;
    });
  }

  has(part: string): boolean {
    return this.parts.has(partKey(part));
  }

  read(part: string): Uint8Array {
    const [bytes] = this.unzip(({ name, size, originalSize }) => {
      if (partKey(name) !== partKey(part)) return false;
      // fflate keeps no more bytes than the file states, so a part that is larger fails its checksum.
      this.spend(Math.max(size, originalSize));
      return true;
    });
    if (!bytes || !hasListedChecksum(bytes, this.zip)) throw this.damaged();
    return bytes;
  }

  /** Counts bytes towards the limit on unpacked size. A shared text counts once for each cell that shows it. */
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
    return new Fault(code, startOfFile(this.file), message, hint);
  }

  private unzip(filter: UnzipFileFilter): Uint8Array[] {
    try {
      return Object.values(unzipSync(this.zip, { filter, filenameDecoder: strFromU8 }));
    } catch (error) {
      throw error instanceof Fault ? error : this.damaged();
    }
  }
}

const DIRECTORY_ENTRY = { signature: 0x02014b50, length: 46, checksumAt: 16 };

/**
 * Whether the directory at the end of a zip file lists a part's CRC-32. fflate neither checks that nor gives it, and a
 * damaged part often unpacks to sound XML with other words in it.
 */
function hasListedChecksum(part: Uint8Array, zip: Uint8Array): boolean {
  const checksum = crc32(part);
  const view = viewOf(zip);
  const { signature, length, checksumAt } = DIRECTORY_ENTRY;
  for (let at = zip.length - length; at >= 0; at--)
    if (view.getUint32(at, true) === signature && view.getUint32(at + checksumAt, true) === checksum) return true;
  return false;
}

export type PartAttributes = Readonly<Record<string, string | undefined>>;

/** Element names come without their prefixes. `close` gets the text of an element that has no children. */
export interface PartVisitor {
  open?(name: string, attributes: PartAttributes, parent: string | undefined): void;
  /** Gets each stretch of text, for elements that mix text with children. */
  text?(text: string): void;
  close?(name: string, text: string, parent: string | undefined): void;
}

/** Finds an attribute under any namespace prefix, since each program chooses its own. */
export const prefixed = (attributes: PartAttributes, name: string) =>
  Object.entries(attributes).find(([key]) => key.endsWith(`:${name}`))?.[1];

export const isOn = (value: string | undefined) => value === '1' || value === 'true';

/** Streams one XML part of a workbook to a visitor, since a large sheet would not fit in memory as a tree. */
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
