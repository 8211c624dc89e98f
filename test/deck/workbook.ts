import { strToU8, zipSync } from 'fflate';

const LINK = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;');
const link = (id, type, target) => `<Relationship Id="${id}" Type="${LINK}/${type}" Target="${target}"/>`;

/**
 * The parts of a workbook. A sheet is its rows, or `{ rows, state, hidden, merges }`. A cell is a text, a number,
 * `{ value, format }`, `{ runs }` or `{ type, xml }`.
 */
export function workbookParts(sheets, settings = '') {
  const texts = [];
  const formats = [0];
  const cellXml = (cell, at) => {
    if (cell === null) return '';
    if (typeof cell === 'number') return `<c r="${at}"><v>${cell}</v></c>`;
    if (cell.format) return `<c r="${at}" s="${formats.push(cell.format) - 1}"><v>${cell.value}</v></c>`;
    if (cell.xml) return `<c r="${at}" t="${cell.type ?? 'n'}">${cell.xml}</c>`;
    return `<c r="${at}" t="s"><v>${texts.push(cell.runs ?? `<t>${escaped(cell)}</t>`) - 1}</v></c>`;
  };
  const list = Object.entries(sheets).map(([name, sheet]) => ({ name, ...(sheet.rows ? sheet : { rows: sheet }) }));
  const parts = {};
  for (const [index, { rows, hidden = [], merges = [] }] of list.entries()) {
    const data = rows.map((cells, row) => {
      const inner = cells.map((cell, column) => cellXml(cell, String.fromCharCode(65 + column) + (row + 1)));
      return `<row r="${row + 1}" hidden="${Number(hidden.includes(row + 1))}">${inner.join('')}</row>`;
    });
    const merged = merges.map((range) => `<mergeCell ref="${range}"/>`).join('');
    parts[`xl/${index}.xml`] =
      `<worksheet><sheetData>${data.join('')}</sheetData><mergeCells>${merged}</mergeCells></worksheet>`;
  }
  const named = list.map(
    ({ name, state = 'visible' }, index) => `<sheet name="${name}" state="${state}" r:id="s${index}"/>`,
  );
  const patterns = formats.map((format, index) =>
    typeof format === 'string' ? `<numFmt numFmtId="${200 + index}" formatCode="${escaped(format)}"/>` : '',
  );
  const styles = formats.map(
    (format, index) => `<xf numFmtId="${typeof format === 'string' ? 200 + index : format}"/>`,
  );
  const links = list.map((_, index) => link(`s${index}`, 'worksheet', `${index}.xml`));
  return {
    ...parts,
    '_rels/.rels': `<Relationships>${link('w', 'officeDocument', 'xl/workbook.xml')}</Relationships>`,
    'xl/workbook.xml': `<workbook>${settings}<sheets>${named.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${links.join('')}${link('t', 'sharedStrings', '/xl/texts.xml')}${link('y', 'styles', 'styles.xml')}</Relationships>`,
    'xl/texts.xml': `<sst>${texts.map((text) => `<si>${text}</si>`).join('')}</sst>`,
    'xl/styles.xml': `<styleSheet><numFmts>${patterns.join('')}</numFmts><cellXfs>${styles.join('')}</cellXfs></styleSheet>`,
  };
}

export const zipped = (parts) =>
  Buffer.from(
    zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])), {
      mtime: '2020-01-01',
    }),
  );

export const workbook = (sheets, settings = '') => zipped(workbookParts(sheets, settings));
