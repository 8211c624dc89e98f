import type { Report } from '../../core/problems.ts';
import type { SourceString, Translated } from '../model.ts';

/** A string with its up-to-date translation. */
export interface Pair extends Translated {
  readonly source: SourceString;
  /** An error also keeps the translation from being used. */
  readonly report: Report;
}

export interface Languages {
  readonly source: string;
  readonly target: string;
}
