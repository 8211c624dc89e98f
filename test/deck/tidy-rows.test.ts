import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tidyRows } from '../../src/engine/formats/read-csv.ts';

test('a file as a spreadsheet program writes it takes the fast way', () => {
  expect(tidyRows('a,,"b, ""c""\nd"\n\n1,', ',')).toEqual([['a', '', 'b, "c"\nd'], [''], ['1', '']]);
});

test('what the fast way reads, it reads as csv-parse does', () => {
  const pieces = fc.constantFrom(
    'a',
    'é b',
    ',',
    ',',
    '\t',
    '\n',
    '\n',
    '"',
    '""',
    '"a,\n"',
    '" a"',
    ' ',
    '\u00a0',
    '\r',
  );
  const options = { relax_column_count: true, relax_quotes: true, record_delimiter: '\n', ltrim: true };
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 8 }), fc.constantFrom(',', '\t'), (parts, delimiter) => {
      const rows = tidyRows(parts.join(''), delimiter);
      fc.pre(rows !== undefined);
      expect(rows).toEqual(parse(parts.join(''), { ...options, delimiter }));
    }),
    { numRuns: 1000 },
  );
});
