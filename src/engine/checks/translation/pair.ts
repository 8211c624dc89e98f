import type { Report } from '../../base/problems.ts';
import type { SourceString, Translated } from '../../model/translation/model.ts';
import type { Notation } from '../../model/translation/notation.ts';
import type { Markup } from './markup.ts';

/** A string with its up-to-date translation. */
export interface Pair extends Translated {
  readonly source: SourceString;
  /** An error also keeps the translation from being used. */
  readonly report: Report;
}

/** A pair with both its texts taken apart. */
export interface ReadPair extends Pair {
  readonly original: Markup;
  readonly translation: Markup;
  readonly notation: Notation;
}

export interface Languages {
  readonly source: string;
  readonly target: string;
}

/** What the deck makes of card text. */
export interface Reading {
  readonly notation?: Notation;
  hasIcon?(name: string): boolean;
}
