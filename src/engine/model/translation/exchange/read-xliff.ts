import type { Place, SourceText } from '../../../base/place.ts';
import { Fault } from '../../../base/problems.ts';
import { elementsIn, readXmlTree, type XmlNode } from '../../../formats/xml-tree.ts';
import { flagsIn } from '../model.ts';
import type { ReturnedString, State } from './model.ts';
import { OBSOLETE, OWN } from './write-xliff.ts';

/** Some tools fill such a target with a copy of the source. */
const UNTOUCHED = ['new', 'needs-translation'];
const FINISHED = ['translated', 'final', 'signed-off'];
/** The qualifiers of a target that a reviewer has turned down, and of one that only a program has come up with. */
const REJECTED = /^rejected-/;
const GUESSED = /^(fuzzy-match|id-match|leveraged-mt|mt-suggestion|tm-suggestion)$/;

const unitsIn = (node: XmlNode): XmlNode[] => (node.name === 'trans-unit' ? [node] : elementsIn(node).flatMap(unitsIn));

const isOwn = ({ attributes }: XmlNode) => attributes.from === OWN;

/** The notes that are on no string, which an import passes over. */
const looseNotesIn = (node: XmlNode): XmlNode[] =>
  node.name === 'note' ? [node] : node.name === 'trans-unit' ? [] : elementsIn(node).flatMap(looseNotesIn);

export const strayNoteOf = (source: SourceText): Place | undefined =>
  looseNotesIn(readXmlTree(source))
    .find((note) => !isOwn(note))
    ?.place();

export function readXliff(source: SourceText): ReturnedString[] {
  const root = readXmlTree(source);
  const { version = '1.2' } = root.attributes;
  if (root.name !== 'xliff' || !version.startsWith('1.')) {
    const message = root.name === 'xliff' ? `this is XLIFF ${version}` : 'this is not an XLIFF file';
    throw new Fault('unreadable-file', root.place(), message, 'save it as XLIFF 1.2');
  }
  // If a tool has dropped every state, that is no sign that anyone checked the stale strings.
  const hasStates = unitsIn(root).some((unit) => elementsIn(unit, 'target')[0]?.attributes.state);
  return elementsIn(root, 'file').flatMap((file) => {
    const notes = elementsIn(file, 'header').flatMap((header) => elementsIn(header, 'note'));
    const about = notes.filter(isOwn).map(inlineText)[0];
    return unitsIn(file).map((unit) => ({ ...stringOf(unit, file, hasStates), about }));
  });
}

function stringOf(unit: XmlNode, file: XmlNode, hasStates: boolean): ReturnedString {
  const { id = '', resname = id, restype, extradata } = unit.attributes;
  const [target] = elementsIn(unit, 'target');
  const [source, translation = ''] = [textOf(elementsIn(unit, 'source')[0]), textOf(target)];
  const isCopy =
    UNTOUCHED.includes(target?.attributes.state ?? '') && unit.attributes.approved !== 'yes' && translation === source;
  const [state, doubt] = stateOf(unit, target, hasStates);
  // Where there are no words, only the mark that an export makes says anything.
  const isBlank = isCopy || translation.trim() === '';
  const previous = elementsIn(unit, 'alt-trans').find(({ attributes }) => attributes.origin === OWN);
  const comments = elementsIn(unit, 'note').filter((note) => !isOwn(note));
  return {
    key: resname,
    source,
    translation: isCopy ? '' : translation,
    state: isBlank && state === 'doubted' ? undefined : state,
    doubt,
    isObsolete: restype === OBSOLETE,
    previousSource: previous && textOf(elementsIn(previous, 'source')[0]),
    comment: comments.map(textOf).join('\n') || undefined,
    note: elementsIn(unit, 'note').filter(isOwn).map(textOf).join('\n'),
    flags: flagsIn(extradata),
    language: file.attributes['target-language'] ?? target?.attributes['xml:lang'],
    place: (part) => ((part === 'language' ? file : part === 'translation' ? target : undefined) ?? unit).place(),
  };
}

/** With the attribute that keeps a translation from being finished, if one does. */
function stateOf(unit: XmlNode, target: XmlNode | undefined, hasStates: boolean): [State?, string?] {
  const { approved } = unit.attributes;
  const { state, 'state-qualifier': qualifier = '' } = target?.attributes ?? {};
  if (approved === 'yes') return ['done'];
  if (approved === 'no') return ['doubted', 'approved="no"'];
  if (REJECTED.test(qualifier) || (state === undefined && GUESSED.test(qualifier)))
    return ['doubted', `state-qualifier="${qualifier}"`];
  if (state === undefined) return hasStates ? ['done'] : [];
  if (state === 'needs-l10n') return ['stale'];
  return FINISHED.includes(state) ? ['done'] : ['doubted', `state="${state}"`];
}

function textOf(node: XmlNode | undefined): string | undefined {
  if (!node) return undefined;
  // Where space is not kept, a line break with an indent after it is only the file's layout.
  return node.keepsSpace
    ? inlineText(node)
    : inlineText(node)
        .trim()
        .replace(/(?:\n[ \t]+)+/g, ' ');
}

/** Tools wrap segments in `mrk` and `g`, and hide what must not change in `ph` or `x`. */
function inlineText(node: XmlNode | string): string {
  if (typeof node === 'string') return node;
  const { mtype, ctype, 'equiv-text': standsFor } = node.attributes;
  if (mtype === 'x-sdl-deleted') return '';
  return node.children.map(inlineText).join('') || (standsFor ?? (ctype === 'lb' ? '\n' : ''));
}
