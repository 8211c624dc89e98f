/**
 * The rows of a CSV file that is written by the book, as spreadsheet programs write it; undefined for any other. This
 * is many times faster than csv-parse, which the live preview would otherwise spend most of its time in.
 */
export function tidyRows(text: string, delimiter: string): string[][] | undefined {
  const rows: string[][] = [];
  let row: string[] = [];
  for (let at = 0; at < text.length || row.length > 0; ) {
    let end = at;
    if (text[at] === '"') {
      do end = text.indexOf('"', end + 1) + 1;
      while (end > 0 && text[end] === '"');
      if (end === 0) return undefined;
      row.push(text.slice(at + 1, end - 1).replaceAll('""', '"'));
    } else {
      while (end < text.length && text[end] !== delimiter && text[end] !== '\n') end++;
      const cell = text.slice(at, end);
      if (/^\s|"/.test(cell)) return undefined;
      row.push(cell);
    }
    if (end === text.length || text[end] === '\n') {
      rows.push(row);
      row = [];
    } else if (text[end] !== delimiter) return undefined;
    at = end + 1;
  }
  return rows;
}
