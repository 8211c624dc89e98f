// Parses SVG into a tree of elements that know where they were written.
import { SaxesParser } from 'saxes';
import { LIMITS } from '../../base/limits.ts';
import { Fault, type Place } from '../../base/problems.ts';
import { blankOut } from '../../base/strings.ts';
import type { ElementOrigin } from '../../scene/nodes.ts';
import type { Interpolation, JoinedOutput } from '../handlebars/output.ts';

export type XmlChild = XmlElement | string | Interpolation;

export interface XmlElement {
  readonly name: string;
  readonly attributes: Readonly<Record<string, string>>;
  readonly children: readonly XmlChild[];
  /** Later elements have a higher number. */
  readonly order: number;
  /** The attributes that a template's values went into, and all attributes as the template wrote them. */
  readonly filled?: { readonly names: readonly string[]; readonly written: Readonly<Record<string, string>> };
  readonly origin: ElementOrigin;
  /** Unlike the place of its origin, this is in the data if one value filled the attribute. */
  place(attribute?: string): Place;
  /** Where some words inside it were written. */
  placeOfText(words: string): Place;
}

export const isElement = (child: XmlChild): child is XmlElement => typeof child === 'object' && 'attributes' in child;

const NAMED_CHARACTERS = { nbsp: '\u00a0', shy: '\u00ad', ndash: '–', mdash: '—', times: '×', middot: '·', copy: '©' };

const SVG = 'http://www.w3.org/2000/svg';
const XLINK = 'http://www.w3.org/1999/xlink';

/** Namespaces by their prefix. The default namespace has the empty prefix. */
type Namespaces = ReadonlyMap<string, string>;

function declaredIn(attributes: Readonly<Record<string, string>>, outer: Namespaces | undefined): Namespaces {
  let namespaces = outer ?? new Map([['svg', SVG]]);
  for (const name in attributes) {
    // Whatever the outermost element declares as the default is meant to be SVG.
    if (name.startsWith('xmlns:') || (name === 'xmlns' && outer))
      namespaces = new Map(namespaces).set(name.slice('xmlns:'.length), attributes[name] ?? '');
  }
  return namespaces;
}

/** An element of SVG loses its prefix, and any other element keeps or gets one. */
function plainName(name: string, namespaces: Namespaces): string {
  const colon = name.indexOf(':');
  const namespace = namespaces.get(name.slice(0, Math.max(0, colon)));
  if (namespace === SVG) return name.slice(colon + 1);
  return colon < 0 && namespace ? `foreign:${name}` : name;
}

/** Entities that a document declares are never expanded, unless the caller has vetted them and gives them. */
export function parseXml(
  { text, placeAt, locate }: JoinedOutput,
  entities: Readonly<Record<string, string>> = {},
): XmlElement {
  const parser = new SaxesParser({ position: true, xmlns: false });
  Object.assign(parser.ENTITIES, NAMED_CHARACTERS, entities);
  const top: XmlChild[] = [];
  const open: { element: XmlElement; children: XmlChild[]; namespaces: Namespaces; range: { end: number } }[] = [];
  const add = (child: XmlChild) => (open.at(-1)?.children ?? top).push(child);
  let start = 0;
  let closed: XmlElement | undefined;

  parser.on('opentagstart', ({ name }) => {
    start = text.lastIndexOf(`<${name}`, parser.position - 1);
  });
  parser.on('opentag', ({ name, attributes }) => {
    const [order, end] = [start, parser.position];
    const children: XmlChild[] = [];
    const place = (attribute?: string) => {
      const written = [...text.slice(order, end).matchAll(/([^\s=]+)\s*=\s*("[^"]*"|'[^']*')/g)];
      const match =
        written.find(([, each]) => each === attribute) ?? written.find(([, each]) => attribute && each === 'style');
      return match ? placeAt(order + match.index, match[0].length) : placeAt(order, name.length + 1);
    };
    const placeOfText = (words: string) => {
      // Look only outside tags, since an attribute may have the same words.
      let at = text.indexOf(words, end);
      while (at >= 0 && text.lastIndexOf('<', at) > text.lastIndexOf('>', at - 1)) at = text.indexOf(words, at + 1);
      return at < 0 ? place() : placeAt(at, words.length);
    };
    const namespaces = declaredIn(attributes, open.at(-1)?.namespaces);
    for (const [prefix, namespace] of namespaces) {
      const href = namespace === XLINK ? attributes[`${prefix}:href`] : undefined;
      if (href !== undefined) attributes['xlink:href'] = href;
    }
    const range = { end };
    const origin = { name: plainName(name, namespaces), place, locate: () => locate(order, range.end) };
    const element = { name: origin.name, attributes, children, order, origin, place, placeOfText };
    if (open.length > 2 * LIMITS.depth)
      throw new Fault('over-limit', place(), 'the elements are nested too deeply', 'ungroup them');
    add(element);
    open.push({ element, children, namespaces, range });
  });
  parser.on('closetag', () => {
    const last = open.pop();
    if (last) last.range.end = parser.position;
    closed = last?.element;
  });
  parser.on('text', add);
  parser.on('cdata', add);
  parser.on('error', ({ message }) => {
    const elements = open.map(({ element }) => element);
    throw xmlFault(message, { text, placeAt, tagStart: start, position: parser.position, open: elements, closed });
  });
  parser.write(text).close();
  const root = top.find(isElement);
  if (root?.name === 'svg') return root;
  throw fault(
    root?.place() ?? placeAt(0, 1),
    'the outermost element must be <svg>',
    'put <svg> and </svg> around it all',
  );
}

interface ParserState extends Omit<JoinedOutput, 'locate'> {
  /** The offset of the last tag that was opened. */
  readonly tagStart: number;
  readonly position: number;
  readonly open: readonly XmlElement[];
  readonly closed: XmlElement | undefined;
}

const fault = (place: Place, message: string, hint: string) => new Fault('template-syntax', place, message, hint);

/** Finds the mistake itself. The parser only says where it gave up, which is often well after it. */
function xmlFault(message: string, { text, placeAt, tagStart, position, open, closed }: ParserState): Fault {
  const reason = message.replace(/^\d+:\d+: /, '').replace(/\.$/, '');
  const lastRead = text.slice(tagStart, position);
  const stray = /&(?!#?\w+;)/.exec(blankOut(lastRead, /<!--.*?-->/gs));
  if (stray) return fault(placeAt(tagStart + stray.index, 1), 'a bare & is not allowed in SVG', 'write &amp;');
  const ink = /="[^"<>]*spot\(\s*"/i.exec(lastRead);
  if (ink) {
    const place = placeAt(tagStart + ink.index + ink[0].length - 1, 1);
    return fault(
      place,
      'this quote ends the attribute',
      "put the ink's name in single quotes: spot('PANTONE 186 C', 0 100 81 4)",
    );
  }
  const mismatched = reason === 'unexpected close tag' ? closed : undefined;
  const closing = /<\/([^\s<>]+)\s*>$/.exec(lastRead);
  if (closing && mismatched && !open.some(({ name }) => name === closing[1])) {
    const place = placeAt(tagStart + closing.index, closing[0].length);
    return fault(place, `</${closing[1]}> closes nothing that is open`, `take it out, or write </${mismatched.name}>`);
  }
  if (reason === 'undefined entity') {
    const at = text.lastIndexOf('&', position - 1);
    const entity = text.slice(at, position);
    return fault(placeAt(at, entity.length), `SVG has no ${entity}`, 'type the character itself');
  }
  const unclosed = reason.startsWith('unclosed tag') ? open.at(-1) : mismatched;
  if (unclosed) {
    const { name } = unclosed;
    return fault(unclosed.place(), `<${name}> is not closed where it should be`, `end it with /> or </${name}>`);
  }
  const hint =
    'put quotes around each attribute, and write &lt; for <; a value can fill an attribute or text, but not a tag';
  return fault(placeAt(Math.max(0, position - 1), 1), `this is not well-formed SVG: ${reason}`, hint);
}
