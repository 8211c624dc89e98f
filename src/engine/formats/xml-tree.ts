import { SaxesParser } from 'saxes';
import { LIMITS } from '../base/limits.ts';
import type { Place, SourceText } from '../base/place.ts';
import { Fault } from '../base/problems.ts';

export interface XmlNode {
  /** Without its prefix. */
  readonly name: string;
  readonly attributes: Readonly<Record<string, string | undefined>>;
  readonly children: (XmlNode | string)[];
  readonly keepsSpace: boolean;
  place(): Place;
}

const SAVE_AGAIN = 'save the file again from the translation tool, as XLIFF 1.2';

/** No entity is ever expanded, and no other file is read. */
export function readXmlTree(source: SourceText): XmlNode {
  const parser = new SaxesParser({ xmlns: false });
  const here = () => source.placeAt(Math.max(0, parser.position - 1));
  const top: XmlNode = { name: '', attributes: {}, children: [], keepsSpace: false, place: () => source.placeAt(0) };
  const open = [top];
  const add = (child: XmlNode | string) => void open.at(-1)?.children.push(child);
  parser.on('error', ({ message }) => {
    const reason = message.replace(/^\d+:\d+: |\.$/g, '');
    throw new Fault('syntax', here(), `this is not well-formed XML: ${reason}`, SAVE_AGAIN);
  });
  parser.on('doctype', (declaration) => {
    if (declaration.includes('<!ENTITY'))
      throw new Fault('syntax', here(), 'this file declares XML entities, which are not expanded', SAVE_AGAIN);
  });
  parser.on('text', add);
  parser.on('cdata', add);
  parser.on('opentag', ({ name, attributes }) => {
    if (open.length > LIMITS.depth)
      throw new Fault('over-limit', here(), 'the elements are nested too deeply', SAVE_AGAIN);
    const start = source.text.lastIndexOf('<', parser.position - 1);
    const space = attributes['xml:space'];
    const node = {
      name: name.slice(name.indexOf(':') + 1),
      attributes,
      children: [],
      keepsSpace: space ? space === 'preserve' : open.at(-1)?.keepsSpace === true,
      place: () => source.placeAt(start, name.length + 1),
    };
    add(node);
    open.push(node);
  });
  parser.on('closetag', () => void open.pop());
  parser.write(source.text).close();
  return elementsIn(top)[0] ?? top;
}

export const elementsIn = ({ children }: XmlNode, name?: string): XmlNode[] =>
  children.filter((child): child is XmlNode => typeof child !== 'string' && (!name || child.name === name));
