import { SaxesParser } from 'saxes';
import { withoutControls } from '../base/decode.ts';
import { LIMITS } from '../base/limits.ts';
import type { Place, SourceText } from '../base/place.ts';
import { Fault } from '../base/problems.ts';

/** One `trans-unit` of an XLIFF 1.2 file. */
interface XliffUnit {
  /** The `resname`, or else the `id`. */
  readonly key: string;
  readonly source?: string;
  readonly target: string;
  readonly state?: string;
  readonly isObsolete: boolean;
  readonly previousSource?: string;
  /** Scrollwork's own notes. Everyone else's make up `comment`. */
  readonly note?: string;
  readonly comment?: string;
  readonly extradata?: string;
}

interface XliffFile {
  readonly original: string;
  readonly sourceLanguage: string;
  readonly language: string;
  readonly headerNote?: string;
  readonly units: readonly XliffUnit[];
}

/** A unit with what a translation tool may have added, and with what its `file` element says. */
export interface ParsedXliffUnit extends XliffUnit {
  readonly approved?: string;
  readonly qualifier?: string;
  readonly language?: string;
  readonly headerNote?: string;
  place(element?: 'file' | 'target'): Place;
}

interface XmlNode {
  /** Without its prefix. */
  readonly name: string;
  readonly attributes: Readonly<Record<string, string | undefined>>;
  readonly children: (XmlNode | string)[];
  readonly keepsSpace: boolean;
  place(): Place;
}

/** Tells Scrollwork's notes and previous sources from those that a translator or their tool adds. */
const OWN = 'scrollwork';
const OBSOLETE = 'x-obsolete';
const SAVE_AGAIN = 'save the file again from the translation tool, as XLIFF 1.2';

export function writeXliff({ original, sourceLanguage, language, headerNote, units }: XliffFile): string {
  const languages = `source-language=${quoted(sourceLanguage)} target-language=${quoted(language)}`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">',
    `  <file original=${quoted(original)} datatype="plaintext" ${languages}>`,
    ...(headerNote ? [`    <header><note from="${OWN}">${escaped(headerNote)}</note></header>`] : []),
    '    <body>',
    ...units.flatMap(unitLines).map((line) => `      ${line}`),
    '    </body>',
    '  </file>',
    '</xliff>\n',
  ].join('\n');
}

function unitLines(unit: XliffUnit, index: number): string[] {
  const { key, source = '', target, state, previousSource, isObsolete, comment, note, extradata } = unit;
  // An obsolete unit can have a key that is in use, and an id may not repeat.
  const identity = isObsolete ? `id="obsolete-${index}" restype="${OBSOLETE}" translate="no"` : `id=${quoted(key)}`;
  const extra = extradata ? ` extradata=${quoted(extradata)}` : '';
  const previous = (text: string) => [
    `  <alt-trans alttranstype="previous-version" origin="${OWN}" xml:space="preserve">`,
    `    <source>${escaped(text)}</source>`,
    `    <target>${escaped(target)}</target>`,
    '  </alt-trans>',
  ];
  return [
    `<trans-unit ${identity} resname=${quoted(key)}${extra} xml:space="preserve">`,
    `  <source>${escaped(source)}</source>`,
    `  <target state="${state}">${escaped(target)}</target>`,
    ...(note ? [`  <note from="${OWN}">${escaped(note)}</note>`] : []),
    ...(comment ? [`  <note from="translator">${escaped(comment)}</note>`] : []),
    ...(previousSource === undefined ? [] : previous(previousSource)),
    '</trans-unit>',
  ];
}

const escaped = (text: string) =>
  withoutControls(text).replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

const quoted = (text: string) =>
  `"${escaped(text).replace(/["\t\n]/g, (character) => `&#${character.charCodeAt(0)};`)}"`;

/** `looseNote` is where someone has written a note that belongs to no unit. */
export function readXliff(source: SourceText): { units: ParsedXliffUnit[]; looseNote?: Place } {
  const root = readXmlTree(source);
  const { version = '1.2' } = root.attributes;
  if (root.name !== 'xliff' || !version.startsWith('1.')) {
    const message = root.name === 'xliff' ? `this is XLIFF ${version}` : 'this is not an XLIFF file';
    throw new Fault('unreadable-file', root.place(), message, 'save it as XLIFF 1.2');
  }
  const units = elementsIn(root, 'file').flatMap((file) => {
    const notes = elementsIn(file, 'header').flatMap((header) => elementsIn(header, 'note'));
    const headerNote = notes.filter(isOwn).map(inlineText)[0];
    return outermost(file, 'trans-unit').map((unit) => ({ ...readUnit(unit, file), headerNote }));
  });
  const looseNote = outermost(root, 'trans-unit', 'note').find((node) => node.name === 'note' && !isOwn(node));
  return { units, looseNote: looseNote?.place() };
}

function readUnit(unit: XmlNode, file: XmlNode): ParsedXliffUnit {
  const { id = '', resname = id, restype, extradata, approved } = unit.attributes;
  const [target] = elementsIn(unit, 'target');
  const { state, 'state-qualifier': qualifier, 'xml:lang': language } = target?.attributes ?? {};
  const previous = elementsIn(unit, 'alt-trans').find(({ attributes }) => attributes.origin === OWN);
  const notes = elementsIn(unit, 'note');
  const comments = notes.filter((note) => !isOwn(note));
  return {
    key: resname,
    source: textOf(elementsIn(unit, 'source')[0]),
    target: textOf(target) ?? '',
    state,
    qualifier,
    approved,
    isObsolete: restype === OBSOLETE,
    previousSource: previous && textOf(elementsIn(previous, 'source')[0]),
    comment: comments.map(textOf).join('\n') || undefined,
    note: notes.filter(isOwn).map(textOf).join('\n'),
    extradata,
    language: file.attributes['target-language'] ?? language,
    place: (element) => ((element && { file, target }[element]) ?? unit).place(),
  };
}

const isOwn = ({ attributes }: XmlNode) => attributes.from === OWN;

const outermost = (node: XmlNode, ...names: string[]): XmlNode[] =>
  names.includes(node.name) ? [node] : elementsIn(node).flatMap((child) => outermost(child, ...names));

function textOf(node: XmlNode | undefined): string | undefined {
  if (!node) return undefined;
  const text = inlineText(node);
  // Where space is not kept, a line break with an indent after it is only the file's layout.
  return node.keepsSpace ? text : text.trim().replace(/(?:\n[ \t]+)+/g, ' ');
}

/** Tools wrap segments in `mrk` and `g`, and hide what must not change in `ph` or `x`. */
function inlineText(node: XmlNode | string): string {
  if (typeof node === 'string') return node;
  const { mtype, ctype, 'equiv-text': standsFor } = node.attributes;
  if (mtype === 'x-sdl-deleted') return '';
  return node.children.map(inlineText).join('') || (standsFor ?? (ctype === 'lb' ? '\n' : ''));
}

/** Expands no entity, and reads no other file. */
function readXmlTree(source: SourceText): XmlNode {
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

const elementsIn = ({ children }: XmlNode, name?: string): XmlNode[] =>
  children.filter((child): child is XmlNode => typeof child !== 'string' && (!name || child.name === name));
