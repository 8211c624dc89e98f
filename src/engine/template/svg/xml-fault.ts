import type { Place } from '../../base/place.ts';
import { Fault } from '../../base/problems.ts';

interface Tag {
  readonly name: string;
  place(): Place;
}

/** How far the parser had come. */
interface Stop {
  readonly text: string;
  placeAt(offset: number, length: number): Place;
  /** Of the last tag that was opened. */
  readonly tagStart: number;
  readonly position: number;
  readonly open: readonly Tag[];
  /** The last one that was closed. */
  readonly closed: Tag | undefined;
}

const fault = (place: Place, message: string, hint: string) => new Fault('template-syntax', place, message, hint);

/** The parser says where it gave up, which is often well after the slip. */
export function xmlFault(message: string, { text, placeAt, tagStart, position, open, closed }: Stop): Fault {
  const reason = message.replace(/^\d+:\d+: /, '').replace(/\.$/, '');
  const lastRead = text.slice(tagStart, position);
  const stray = /&(?!#?\w+;)/.exec(lastRead.replace(/<!--.*?-->/gs, (comment) => ' '.repeat(comment.length)));
  if (stray) return fault(placeAt(tagStart + stray.index, 1), 'a bare & is not allowed in SVG', 'write &amp;');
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
