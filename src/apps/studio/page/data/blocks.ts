// Blocks of cells: as spreadsheets put them on the clipboard, and as dragging continues them.

import { parse } from 'csv-parse/browser/esm/sync';

export type Block = readonly (readonly string[])[];

const NEEDS_QUOTES = /[\t\r\n]/;

const quoted = (text: string) => `"${text.replaceAll('"', '""')}"`;

export const blockAsText = (block: Block): string =>
  block.map((row) => row.map((text) => (NEEDS_QUOTES.test(text) ? quoted(text) : text)).join('\t')).join('\n');

/** A spreadsheet quotes only a cell that has a tab or a line break. Any other quotes are the user's, as in flavour text. */
export function blockIn(pasted: string): Block {
  const text = pasted.replace(/\r\n?/g, '\n').replace(/\n$/, '');
  try {
    return parse(`${text}\n`, {
      delimiter: '\t',
      record_delimiter: '\n',
      relax_column_count: true,
      relax_quotes: true,
      cast: (cell, { quoting }) =>
        quoting && !NEEDS_QUOTES.test(cell) && text.includes(quoted(cell)) ? quoted(cell) : cell,
    }).map((row) => {
      if (row.some((cell) => NEEDS_QUOTES.test(cell) && !text.includes(quoted(cell)))) throw new RangeError();
      return row;
    });
  } catch {
    // A cell starts with a quote that it does not close.
    return text.split('\n').map((line) => line.split('\t'));
  }
}

/**
 * The text that stands `offset` rows from the first of `texts`, which may be before it. Numbers that go up in equal steps
 * go on, and anything else is repeated. With `mustDiffer`, one text that has a number is counted on too.
 */
export function continued(texts: readonly string[], offset: number, mustDiffer = false): string {
  const parts = texts.map((text) => /^(?<before>.*?)(?<digits>(?:^-)?\d+)(?<after>\D*)$/s.exec(text)?.groups);
  const { before = '', digits = '', after = '' } = parts[0] ?? {};
  const step = parts.length > 1 ? Number(parts[1]?.digits) - Number(digits) : Number(mustDiffer);
  const numberAt = (at: number) => Number(digits) + at * step;
  const isSeries = parts.every(
    (each, at) => each?.before === before && each.after === after && Number(each.digits) === numberAt(at),
  );
  const number = numberAt(offset);
  if (!isSeries || step === 0 || !Number.isSafeInteger(number) || (before && number < 0))
    return texts.at(offset % texts.length) ?? '';
  return before + String(number).padStart(digits.startsWith('0') && number >= 0 ? digits.length : 0, '0') + after;
}
