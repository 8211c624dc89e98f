import { isUtf8 } from 'node:buffer';
import { loadPackage } from './installation.ts';

/** Text from a file in UTF-8, UTF-16 or an older code page, with its line ends made `\n`. */
export function decodeText(bytes: Uint8Array): string {
  const decoder = new TextDecoder(encodingOf(bytes));
  // Unless it streams, Node 20 reads Windows-1252 as Latin-1, which loses €, dashes and curly quotes.
  return (decoder.decode(bytes, { stream: true }) + decoder.decode()).replace(/\r\n?/g, '\n');
}

function encodingOf(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return 'utf-16be';
  if (isUtf8(bytes)) return 'utf-8';
  const { detect } = loadPackage('chardet') as typeof import('chardet');
  const guess = detect(bytes) ?? '';
  return /^(windows-125[1-6]|KOI8-R|Shift_JIS|GB18030|Big5|EUC-..)$/.test(guess) ? guess : 'windows-1252';
}
