// Tells by their names which of someone's files may hold cards.

import { basename } from 'pathe';

/** The likeliest first. The last are formats that cannot be read, and get a message that says what to do. */
const ENDINGS = [
  /^cards\.ya?ml$/,
  /\.(xls[xm]|ods)$/i,
  /\.(csv|tsv|tab)$/i,
  /\.(json|ya?ml)$/i,
  /\.txt$/i,
  /\.(xlsb?|fods|numbers|gsheet)$/i,
];
const NO_CARDS =
  /^(~\$|\.|(package(-lock)?|tsconfig|.*\.schema)\.json$|rules\.yaml$|(readme|licen[cs]e|credits)\.txt$)/i;

const kindOf = (path: string) => ENDINGS.findIndex((ending) => ending.test(path));
const isApt = (path: string) => Number(/card|deck|game/i.test(basename(path)));

export const cardFilesAmong = (paths: readonly string[]): string[] =>
  paths
    .filter((path) => kindOf(path) >= 0 && !NO_CARDS.test(basename(path)))
    .sort(
      (one, other) =>
        kindOf(one) - kindOf(other) || isApt(other) - isApt(one) || one.split('/').length - other.split('/').length,
    );
