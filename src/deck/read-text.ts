import { decodeText, type EncodingHints, encodingOf } from '../core/decode.ts';
import { SourceText } from '../core/place.ts';
import { Fault, type Report } from '../core/problems.ts';
import { refuseCodeFence } from './code-fence.ts';

/** What UTF-8 turns into when a program opens it as Windows-1252 and saves it again. */
const GARBLED = /Ã[\u00a1-\u00aa\u00ac-\u00ba\u00bcŸ]|â€|\ufffd/;

/** The text of a file of cards, with a warning wherever its letters may not be the ones that were typed. */
export function readText(file: string, bytes: Uint8Array, hints: EncodingHints, report: Report): SourceText {
  const { encoding, rival } = encodingOf(bytes, hints);
  const source = new SourceText(file, decodeText(bytes, encoding));
  refuseCodeFence(source);
  const garbled = GARBLED.exec(source.text);
  if (garbled) {
    const message = `"${garbled[0]}" is a letter that was damaged by saving in the wrong encoding`;
    const hint = 'type it again, look for others like it, and save the file as UTF-8';
    report('unsure-encoding', source.placeAt(garbled.index, garbled[0].length), message, hint);
  } else if (rival) {
    const other = decodeText(bytes, rival);
    let at = 0;
    while (at < other.length && other[at] === source.text[at]) at++;
    const wordIn = (text: string) =>
      `${/\p{L}*$/u.exec(text.slice(Math.max(0, at - 20), at))?.[0]}${/^.?\p{L}*/u.exec(text.slice(at, at + 20))?.[0]}`;
    report(
      'unsure-encoding',
      source.placeAt(at),
      `this is read as "${wordIn(source.text)}" (${encoding}), but could be "${wordIn(other)}" (${rival})`,
      `save the file as UTF-8, or name the right one with --encoding or with "encoding:" in cards.yaml`,
    );
  }
  return source;
}

/** No spreadsheet program writes a NUL into a CSV file. */
export function refuseBinary({ file, text }: SourceText): void {
  if (!text.includes('\0')) return;
  const hint = 'open it in its own program, and save it as XLSX or as CSV in UTF-8';
  throw new Fault('unreadable-file', { file, line: 1, column: 1 }, 'this is not a file of text', hint);
}
