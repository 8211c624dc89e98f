import { isEncoding } from '../../base/decode.ts';
import type { Complaint } from '../../base/problems.ts';

export const QUOTED = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;
export const CHARSET = /charset=([\w-]+)/;

/** As in C: a letter, or one byte in octal or hexadecimal. */
const ESCAPE = /\\(?:([0-7]{1,3})|x([\da-fA-F]+)|(.))/gs;
const LETTERS = new Map(
  Object.entries({ n: '\n', t: '\t', r: '\r', a: '\x07', b: '\b', f: '\f', v: '\v', '"': '"', '\\': '\\' }),
);
/** No text can hold these, since gettext ends a string and a context with them. */
const RESERVED_BYTES = [0, 4];

const byteOf = (octal: string | undefined, hexadecimal = '') =>
  octal === undefined ? Number.parseInt(hexadecimal, 16) : Number.parseInt(octal, 8);

export const quote = (text: string) =>
  `"${text.replace(/[\\"]/g, '\\$&').replaceAll('\n', '\\n').replaceAll('\r', '\\r').replaceAll('\t', '\\t')}"`;

/** The encoding that a file's escaped bytes are in. */
export function charsetOf(text: string): string {
  const named = CHARSET.exec(text)?.[1] ?? '';
  return isEncoding(named) && !/^utf/i.test(named) ? named : 'utf-8';
}

/** The text of one or more quoted strings. The bytes of one letter may be split between two. */
export function unquote(lines: string, charset = 'utf-8'): string {
  const parts = Array.from(lines.matchAll(new RegExp(QUOTED, 'g')), ([part]) => part.slice(1, -1));
  if (!lines.includes('\\')) return parts.join('');
  // For now a byte is a lone surrogate, which no decoded text has.
  const escaped = (_: string, octal?: string, hexadecimal?: string, letter?: string) =>
    letter === undefined
      ? String.fromCharCode(0xdc00 + (byteOf(octal, hexadecimal) & 0xff))
      : (LETTERS.get(letter) ?? letter);
  // In Shift JIS and its like, the second byte of a letter may be written as a plain character.
  return parts
    .map((part) => part.replace(ESCAPE, escaped))
    .join('')
    .replace(/\p{Cs}[\p{Cs}\p{ASCII}]*/gu, (run) => {
      const decoder = new TextDecoder(charset, { ignoreBOM: true });
      // Streamed for the same reason as in `decodeText`.
      return decoder.decode(Buffer.from(run, 'latin1'), { stream: true }) + decoder.decode();
    });
}

/** The first escape in a line that gettext refuses, or that it would not read as it was meant. */
export function badEscapeIn(line: string): [at: number, length: number, ...Complaint] | undefined {
  for (const { 0: typed, 1: octal, 2: hexadecimal, 3: letter, index } of line.matchAll(ESCAPE)) {
    const where = [index, typed.length] as const;
    if (letter !== undefined) {
      if (LETTERS.has(letter)) continue;
      const hint = letter === 'u' ? 'type the letter itself' : 'type a backslash twice';
      return [...where, `${typed} means nothing in a PO file`, hint];
    }
    const byte = byteOf(octal, hexadecimal);
    if (byte > 0xff) return [...where, `${typed} is more than one byte`, 'type the letter itself'];
    if (RESERVED_BYTES.includes(byte)) return [...where, `${typed} cannot stand in a text`, 'take it out'];
  }
  return undefined;
}
