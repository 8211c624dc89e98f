import type { EncodingHints } from '../../base/decode.ts';
import type { DeckFiles } from '../../base/files.ts';
import type { SourceText } from '../../base/place.ts';
import { Fault, type Report } from '../../base/problems.ts';
import { refuseCodeFence } from './code-fence.ts';

/** What UTF-8 turns into when a program opens it as Windows-1252 and saves it again. */
const GARBLED = /Ã[\u00a1-\u00aa\u00ac-\u00ba\u00bcŸ]|â€|\ufffd/;

/** The text of a file of cards, with a warning if it has letters that are not the ones that were typed. */
export function readText(
  files: DeckFiles,
  request: EncodingHints & { readonly path: string },
  bytes: Uint8Array,
  report: Report,
): SourceText {
  const source = files.decode(request.path, bytes, request);
  refuseCodeFence(source);
  const garbled = GARBLED.exec(source.text);
  if (garbled) {
    const message = `"${garbled[0]}" is a letter that was damaged by saving in the wrong encoding`;
    const hint = 'type it again, look for others like it, and save the file as UTF-8';
    report('unsure-encoding', source.placeAt(garbled.index, garbled[0].length), message, hint);
  }
  return source;
}

/** No spreadsheet program writes a NUL into a CSV file. */
export function refuseBinary({ file, text }: SourceText): void {
  if (!text.includes('\0')) return;
  const hint = 'open it in its own program, and save it as XLSX or as CSV in UTF-8';
  throw new Fault('unreadable-file', { file, line: 1, column: 1 }, 'this is not a file of text', hint);
}
