import type { Complaint } from '../../base/problems.ts';

const SHOWN = /^(#(DIV\/0!|N\/A|NAME\?|NULL!|NUM!|REF!|VALUE!|SPILL!|CALC!|ERROR!)|Err:5\d\d)$/;

/** A CSV file keeps only what such a cell shows, so it has to be known by that. */
export const isFormulaError = (text: string): boolean => SHOWN.test(text);

export const brokenFormula = (
  shown: string,
  hint = 'mend the formula in the spreadsheet, and save it again',
): Complaint => [`${shown} is what a broken formula shows`, hint];
