import { SaxesParser } from 'saxes';
import { withoutControls } from '../base/bytes.ts';
import { LIMITS } from '../base/limits.ts';
import { Fault, type Place, type SourceText } from '../base/problems.ts';
import type { ExchangeFormat, ExportedStrings, ImportedFile, ImportedString, ReviewState } from './exchange.ts';
import { type PoEntry, parsePoFlags } from './po.ts';

// Translations as XLIFF 1.2, which translation tools exchange.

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
/** Some tools fill such a target with a copy of the source. */
const UNTOUCHED = ['new', 'needs-translation'];
const FINISHED = ['translated', 'final', 'signed-off'];
/** The qualifiers of a target that only a program has come up with. */
const GUESSED = /^(fuzzy-match|id-match|leveraged-mt|mt-suggestion|tm-suggestion)$/;

export const XLIFF_FORMAT: ExchangeFormat = {
  write: writeXliff,
  read: async (files, path) => readXliff(files.declaredText(path, /encoding=["']([\w-]+)/)),
};

function writeXliff({ sourceLanguage, language, metadata, entries }: ExportedStrings): string {
  const languages = `source-language=${quoted(sourceLanguage)} target-language=${quoted(language)}`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">',
    `  <file original=${quoted(`${language}.po`)} datatype="plaintext" ${languages}>`,
    ...(metadata ? [`    <header><note from="${OWN}">${escaped(metadata)}</note></header>`] : []),
    '    <body>',
    ...entries.flatMap(unitLines).map((line) => `      ${line}`),
    '    </body>',
    '  </file>',
    '</xliff>\n',
  ].join('\n');
}

function unitLines(entry: PoEntry, index: number): string[] {
  const { key, source, translation, isFuzzy, previousSource, isObsolete, comment, note } = entry;
  const state = isFuzzy ? 'needs-l10n' : translation === '' ? 'needs-translation' : 'translated';
  const flags = entry.flags.join(', ');
  // An obsolete unit can have a key that is in use, and an id may not repeat.
  const identity = isObsolete ? `id="obsolete-${index}" restype="${OBSOLETE}" translate="no"` : `id=${quoted(key)}`;
  const extra = flags ? ` extradata=${quoted(flags)}` : '';
  const previous = (text: string) => [
    `  <alt-trans alttranstype="previous-version" origin="${OWN}" xml:space="preserve">`,
    `    <source>${escaped(text)}</source>`,
    `    <target>${escaped(translation)}</target>`,
    '  </alt-trans>',
  ];
  return [
    `<trans-unit ${identity} resname=${quoted(key)}${extra} xml:space="preserve">`,
    `  <source>${escaped(source)}</source>`,
    `  <target state="${state}">${escaped(translation)}</target>`,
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

function readXliff(source: SourceText): ImportedFile {
  const root = readXmlTree(source);
  const { version = '1.2' } = root.attributes;
  if (root.name !== 'xliff' || !version.startsWith('1.')) {
    const message = root.name === 'xliff' ? `this is XLIFF ${version}` : 'this is not an XLIFF file';
    throw new Fault('unreadable-file', root.place(), message, 'save it as XLIFF 1.2');
  }
  const files = elementsIn(root, 'file');
  const unitsIn = (file: XmlNode) => outermost(file, 'trans-unit');
  // If a tool has dropped every state, that is no sign that anyone checked the stale strings.
  const hasStates = files.flatMap(unitsIn).some((unit) => elementsIn(unit, 'target')[0]?.attributes.state);
  const strings = files.flatMap((file) => {
    const notes = elementsIn(file, 'header').flatMap((header) => elementsIn(header, 'note'));
    const [metadata] = notes.filter(isOwn).map(inlineText);
    return unitsIn(file).map((unit) => ({ ...readUnit(unit, file, hasStates), metadata }));
  });
  const looseNote = outermost(root, 'trans-unit', 'note').find((node) => node.name === 'note' && !isOwn(node));
  return { strings, findIgnored: () => looseNote && [looseNote.place(), 'no import takes this note'] };
}

function readUnit(unit: XmlNode, file: XmlNode, hasStates: boolean): ImportedString {
  const { id = '', resname = id, restype, extradata, approved } = unit.attributes;
  const [target] = elementsIn(unit, 'target');
  const [source, typed = ''] = [sourceIn(unit), textOf(target)];
  const isCopy = UNTOUCHED.includes(target?.attributes.state ?? '') && approved !== 'yes' && typed === source;
  const translation = isCopy ? '' : typed;
  const [state, unfinishedBy] = stateOf(approved, target, hasStates);
  const previous = elementsIn(unit, 'alt-trans').find(({ attributes }) => attributes.origin === OWN);
  const notes = elementsIn(unit, 'note');
  const comments = notes.filter((note) => !isOwn(note));
  return {
    key: resname,
    source,
    translation,
    // An empty target is unfinished anyway, so a tool's saying so means nothing.
    state: translation.trim() === '' && state === 'needs work' ? undefined : state,
    unfinishedBy,
    isObsolete: restype === OBSOLETE,
    previousSource: previous && sourceIn(previous),
    comment: comments.map(textOf).join('\n') || undefined,
    note: notes.filter(isOwn).map(textOf).join('\n'),
    flags: parsePoFlags(extradata),
    language: file.attributes['target-language'] ?? target?.attributes['xml:lang'],
    place: (part) => (part === 'language' ? file : (part === 'translation' && target) || unit).place(),
  };
}

function stateOf(
  approved: string | undefined,
  target: XmlNode | undefined,
  hasStates: boolean,
): [ReviewState?, unfinishedBy?: string] {
  const { state, 'state-qualifier': qualifier = '' } = target?.attributes ?? {};
  if (approved === 'yes') return ['done'];
  if (approved === 'no') return ['needs work', 'approved="no"'];
  if (qualifier.startsWith('rejected-') || (state === undefined && GUESSED.test(qualifier)))
    return ['needs work', `state-qualifier="${qualifier}"`];
  if (state === undefined) return hasStates ? ['done'] : [];
  if (state === 'needs-l10n') return ['stale'];
  return FINISHED.includes(state) ? ['done'] : ['needs work', `state="${state}"`];
}

const sourceIn = (node: XmlNode) => textOf(elementsIn(node, 'source')[0]);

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
