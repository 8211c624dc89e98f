/**
 * The rows of a CSV file that is written by the book, as spreadsheet programs write it; undefined for any other, which
 * is left to csv-parse. That takes over ten times as long: 20 ms or more for 1,200 cards, on every save, of the 200 ms
 * that the live preview has. A property test holds the two to the same rows.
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
