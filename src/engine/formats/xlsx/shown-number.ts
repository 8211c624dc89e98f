import { format, getFormatDateInfo, getFormatFromId, getFormatInfo, isValidFormat } from 'numfmt';
import { plainNumber } from '../../base/language.ts';
import type { CellDetail } from '../table/table.ts';

export interface ShownCell extends CellDetail {
  readonly text: string;
}

const DAYS_FROM_1900_TO_1904 = 1462;
const LONGEST_PATTERN = 255;
const AS_TEXT = 'set the column to the format Text, and type the value again';

/** Dates that each computer shows in its own country's way. */
const LOCAL_DATES: Readonly<Record<number, string>> = { 14: 'yyyy-mm-dd', 22: 'yyyy-mm-dd hh:mm' };

const plainly = (value: number) => (Number.isInteger(value) ? String(value) : plainNumber(value));

/** Gives the function that shows a number as a cell with this format does. */
export function numberFormatter(code: string | number, countsFrom1904: boolean): (value: number) => ShownCell {
  const local = typeof code === 'number' ? LOCAL_DATES[code] : undefined;
  const pattern = typeof code === 'string' ? code : (local ?? getFormatFromId(code));
  if (code === 0 || /^(general|@|)$/i.test(pattern ?? 'unknown')) return (value) => ({ text: plainly(value) });
  const unknown = (value: number): ShownCell => ({
    text: plainly(value),
    problem: ['cell-format', "this cell's number format is unknown, so the bare number prints", AS_TEXT],
  });
  if (!pattern || pattern.length > LONGEST_PATTERN || !isValidFormat(pattern)) return unknown;
  const { isDate, isPercent } = getFormatInfo(pattern);
  const { year, month, day } = getFormatDateInfo(pattern);
  const doubt = local
    ? 'each computer shows this date in its own way, so it prints with the year first'
    : isDate && month && !(year && day) && 'the spreadsheet holds this as a date, as it does when 5/9 or 1-2 is typed';
  return (value) => {
    const serial = isDate && countsFrom1904 && (year || month || day) ? value + DAYS_FROM_1900_TO_1904 : value;
    try {
      const text = format(pattern, serial, { nbsp: false }).trim();
      if (doubt) return { text, problem: ['cell-format', doubt, AS_TEXT] };
      return isDate || isPercent || text === String(value) ? { text } : { text, number: value };
    } catch {
      return unknown(value);
    }
  };
}
