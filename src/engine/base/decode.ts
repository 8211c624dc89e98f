import { isUtf8 } from 'node:buffer';
import { loadPackage } from './installation.ts';

/** What is known of a file that is not in Unicode. */
export interface EncodingHints {
  readonly encoding?: string;
  readonly language?: string;
}

/** The code pages that are guessed, by jschardet's names: each with `TextDecoder`'s name, and the languages that use it. */
const CODE_PAGES: Readonly<Record<string, readonly [label: string, languages: string]>> = {
  'windows-1252': ['windows-1252', 'en fr de es pt it ca nl sv fi da no nb nn is'],
  macroman: ['macintosh', 'en fr de es pt it ca nl sv fi da no nb nn'],
  'windows-1250': ['windows-1250', 'pl cs sk hu ro hr sl bs'],
  'iso-8859-2': ['iso-8859-2', 'pl cs sk hu ro hr sl bs'],
  'windows-1251': ['windows-1251', 'ru bg uk be sr mk'],
  'koi8-r': ['koi8-r', 'ru'],
  'windows-1253': ['windows-1253', 'el'],
  'windows-1254': ['windows-1254', 'tr'],
  'windows-1255': ['windows-1255', 'he'],
  'windows-1256': ['windows-1256', 'ar fa ur'],
  'windows-1257': ['windows-1257', 'lt lv et'],
  cp874: ['windows-874', 'th'],
  cp932: ['shift_jis', 'ja'],
  cp949: ['euc-kr', 'ko'],
  gb18030: ['gb18030', 'zh'],
  big5: ['big5', 'zh'],
};

function guessCodePage(bytes: Uint8Array, language = ''): string {
  const all = Object.keys(CODE_PAGES);
  const own = all.filter((name) => CODE_PAGES[name]?.[1].split(' ').includes(language.split('-')[0] ?? ''));
  // Chardet's own call, unlike jschardet's wrapper, can be told what to answer when nothing fits, and then prints nothing.
  const { detect } = (loadPackage('jschardet') as typeof import('jschardet')).chardet;
  const includeEncodings = own.length > 0 ? own : all;
  const { encoding } = detect(bytes, { includeEncodings, noMatchEncoding: includeEncodings[0] });
  return CODE_PAGES[encoding?.toLowerCase() ?? '']?.[0] ?? 'windows-1252';
}

/** Text from a file in UTF-8, UTF-16 or an older code page, with its line ends made `\n`. */
export function decodeText(bytes: Uint8Array, encoding = encodingOf(bytes).encoding): string {
  const decoder = new TextDecoder(encoding);
  // Unless it streams, Node 20 reads Windows-1252 as Latin-1, which loses €, dashes and curly quotes.
  return (decoder.decode(bytes, { stream: true }) + decoder.decode()).replace(/\r\n?/g, '\n');
}

/** Unicode wins over a named encoding, so that a file still reads right once it has been saved again as UTF-8. */
export function encodingOf(
  bytes: Uint8Array,
  { encoding, language }: EncodingHints = {},
): { encoding: string; isGuess?: boolean } {
  const [first, second, third] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return { encoding: 'utf-16le' };
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return { encoding: 'utf-16be' };
  if (isUtf8(bytes) || (first === 0xef && second === 0xbb && third === 0xbf)) return { encoding: 'utf-8' };
  return encoding === undefined ? { encoding: guessCodePage(bytes, language), isGuess: true } : { encoding };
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
