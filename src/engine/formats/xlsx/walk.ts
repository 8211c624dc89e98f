import { SaxesParser } from 'saxes';
import { decodeXml, decodeText } from '../../base/decode.ts';
import { LIMITS } from '../../base/limits.ts';
import type { Archive } from './archive.ts';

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
