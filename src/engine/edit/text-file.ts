// Changes a stretch of a text file, and keeps its encoding, its byte order mark and every other line end.

import { strToU8 } from 'fflate';
import { decodeExactly, sameBytes } from '../base/bytes.ts';
import { countsOf, remember } from '../base/collections.ts';
import { UsageError } from '../base/problems.ts';
import { type Splice, spliced } from '../base/splice.ts';

const MARK = '\ufeff';

/** The splices are into the text as the engine reads it: without a mark, and with `\n` for every line end. */
export function splicedBytes(name: string, bytes: Uint8Array, encoding: string, splices: readonly Splice[]) {
  const exact = decodeExactly(bytes, encoding, true);
  const mark = exact.startsWith(MARK) ? 1 : 0;
  const pairs = Array.from(exact.matchAll(/\r\n/g), ({ index }, before) => index - before - mark);
  const exactly = (offset: number) => offset + mark + pairs.findLastIndex((pair) => pair < offset) + 1;
  const [[lineEnd] = ['\n']] = [...countsOf(exact.match(/\r\n?|\n/g) ?? [])].sort((one, other) => other[1] - one[1]);
  const changed = spliced(
    exact,
    splices.map(({ start, end, text }) => ({
      start: exactly(start),
      end: exactly(end),
      text: text.replace(/\r\n?|\n/g, lineEnd),
    })),
  );
  if (encoding !== 'utf-8' && !sameBytes(encode(name, exact, encoding), bytes))
    throw new UsageError(`${name} is in ${encoding}, and cannot be saved as it is`, CONVERT);
  return encode(name, changed, encoding);
}

const CONVERT = 'save the file as UTF-8 first';

function encode(name: string, text: string, encoding: string): Uint8Array {
  if (encoding === 'utf-8') return strToU8(text);
  if (encoding.startsWith('utf-16')) {
    const view = new DataView(new ArrayBuffer(2 * text.length));
    for (let at = 0; at < text.length; at++) view.setUint16(2 * at, text.charCodeAt(at), encoding === 'utf-16le');
    return new Uint8Array(view.buffer);
  }
  const codes = codesOf(encoding);
  return Uint8Array.from(
    [...text].flatMap((letter) => {
      const code = codes.get(letter);
      if (!code) throw new UsageError(`${name} is in ${encoding}, which has no "${letter}"`, CONVERT);
      return code;
    }),
  );
}

const tables = new Map<string, Map<string, number[]>>();

/** `TextEncoder` writes only UTF-8, so a code page's table comes from decoding each of its codes. */
const codesOf = (encoding: string) =>
  remember(tables, encoding, () => {
    const codes = new Map<string, number[]>();
    const learn = (...code: number[]) => {
      const letter = decodeExactly(Uint8Array.from(code), encoding);
      const isLetter = letter.length === 1 && letter !== '\ufffd';
      if (isLetter && !codes.has(letter)) codes.set(letter, code);
      return isLetter;
    };
    for (let first = 0; first < 256; first++)
      if (!learn(first)) for (let second = 0x40; second < 256; second++) learn(first, second);
    return codes;
  });
