import { gzipSync } from 'fflate';
import type { Host } from './host.ts';

export const viewOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** fflate gives a CRC-32 only at the end of a gzip file, before the size. */
export function crc32(bytes: Uint8Array): number {
  const gzip = gzipSync(bytes, { level: 0 });
  return viewOf(gzip).getUint32(gzip.length - 8, true);
}

export function joinBytes(parts: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/** A character for each byte. fflate has this too, but takes 5 ms to start, and most builds need no more of it. */
export function asLatin1(bytes: Uint8Array): string {
  let text = '';
  for (let at = 0; at < bytes.length; at += 16_384)
    text += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + 16_384));
  return text;
}

/** Of a JPEG or a PNG. */
export const dataUriOf = (host: Host, picture: Uint8Array): string =>
  `data:image/${picture[0] === 0xff ? 'jpeg' : 'png'};base64,${host.base64(picture)}`;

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

export const XML_DECLARATION = /^<\?xml[^>]*encoding=["']([\w-]+)/;

export function guessCodePage({ libraries }: Host, bytes: Uint8Array, language = ''): string {
  const all = Object.keys(CODE_PAGES);
  const own = all.filter((name) => CODE_PAGES[name]?.[1].split(' ').includes(language.split('-')[0] ?? ''));
  const guess = libraries.guessEncoding(bytes, own.length > 0 ? own : all);
  return CODE_PAGES[guess?.toLowerCase() ?? '']?.[0] ?? 'windows-1252';
}

export const sameBytes = (one: Uint8Array | undefined, other: Uint8Array | undefined): boolean =>
  one === other || (one?.length === other?.length && one?.every((byte, at) => byte === other?.[at]) === true);

/** Gives the text with its line ends as they are. */
export function decodeExactly(bytes: Uint8Array, encoding: string, keepsMark = false): string {
  const decoder = new TextDecoder(encoding, { ignoreBOM: keepsMark });
  // Unless it streams, Node 20 reads Windows-1252 as Latin-1, which loses €, dashes and curly quotes.
  return decoder.decode(bytes, { stream: encoding !== 'utf-8' }) + decoder.decode();
}

/** Gives the text with its line ends made `\n`. */
export const decodeText = (bytes: Uint8Array, encoding: string): string =>
  decodeExactly(bytes, encoding).replace(/\r\n?/g, '\n');

/** The form of Unicode that the bytes are in, if any. It wins over a named encoding, as a file may have been saved anew. */
export function unicodeOf(bytes: Uint8Array): string | undefined {
  const [first, second, third] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return 'utf-16be';
  if (first === 0xef && second === 0xbb && third === 0xbf) return 'utf-8';
  try {
    new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    return 'utf-8';
  } catch {
    return undefined;
  }
}

/** The encoding of a file that names its own near its start, where `declaration` captures the name. */
export function declaredEncoding(bytes: Uint8Array, declaration: RegExp): string | undefined {
  const named = declaration.exec(asLatin1(bytes.subarray(0, 4096)))?.[1];
  return unicodeOf(bytes) ?? (named && isEncoding(named) && !/^utf/i.test(named) ? named : undefined);
}

export const decodeXml = (bytes: Uint8Array): string =>
  decodeText(bytes, declaredEncoding(bytes, XML_DECLARATION) ?? 'windows-1252');

export function isEncoding(name: string): boolean {
  try {
    return Boolean(new TextDecoder(name));
  } catch {
    return false;
  }
}

/** Drops the control characters that programs leave in text. Word breaks a line with a vertical tab. */
export const withoutControls = (text: string): string =>
  text.replace(/\r\n?|[\v\f]/g, '\n').replace(/[^\P{Cc}\t\n]|[\p{Cs}\ufffe\uffff]/gu, '');

/** 128 random bits in hexadecimal. A page that is served without TLS has no `crypto.randomUUID`. */
export const randomId = (): string =>
  Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(16).padStart(8, '0')).join('');
