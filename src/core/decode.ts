import { isUtf8 } from 'node:buffer';
import { type Guess, guessCodePage } from './code-pages.ts';

/** What is known of a file that is not in Unicode. */
export interface EncodingHints {
  readonly encoding?: string;
  readonly language?: string;
}

/** Text from a file in UTF-8, UTF-16 or an older code page, with its line ends made `\n`. */
export function decodeText(bytes: Uint8Array, encoding = encodingOf(bytes).encoding): string {
  const decoder = new TextDecoder(encoding);
  // Unless it streams, Node 20 reads Windows-1252 as Latin-1, which loses €, dashes and curly quotes.
  return (decoder.decode(bytes, { stream: true }) + decoder.decode()).replace(/\r\n?/g, '\n');
}

/** Unicode wins over a named encoding, so that a file still reads right once it has been saved again as UTF-8. */
export function encodingOf(bytes: Uint8Array, { encoding, language }: EncodingHints = {}): Guess {
  const [first, second, third] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return { encoding: 'utf-16le' };
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return { encoding: 'utf-16be' };
  if (isUtf8(bytes) || (first === 0xef && second === 0xbb && third === 0xbf)) return { encoding: 'utf-8' };
  return encoding === undefined ? guessCodePage(bytes, decodeText, language) : { encoding };
}

/** For a file that names its own encoding near its start, which `declaration` captures. */
export function decodeDeclared(bytes: Uint8Array, declaration: RegExp): string {
  const named = declaration.exec(Buffer.from(bytes.subarray(0, 4096)).toString('latin1'))?.[1];
  const isCodePage = named !== undefined && isEncoding(named) && !/^utf/i.test(named);
  return decodeText(bytes, encodingOf(bytes, { encoding: isCodePage ? named : undefined }).encoding);
}

export function isEncoding(name: string): boolean {
  try {
    return Boolean(new TextDecoder(name));
  } catch {
    return false;
  }
}
