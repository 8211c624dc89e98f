import type { Mm } from '../../base/geometry.ts';

/** What a printer or a tabletop asks of the sides that it is given. What is left out is not checked. */
export interface Needs {
  /** As messages name it, such as `MakePlayingCards`. */
  readonly who: string;
  /** The names of the card sizes that it makes. */
  readonly sizes?: readonly string[];
  /** How far past the trim art must reach, wherever it touches the trim. */
  readonly bleed?: Mm;
  /** How far inside the trim text and symbols must stay. */
  readonly safe?: Mm;
  readonly smallestTypePoints?: number;
  readonly thinnestLinePoints?: number;
  /** The four inks together, in percent. */
  readonly inkLimit?: number;
}

/** What any printer can hold. */
export const PRINT_LIMITS = { smallestTypePoints: 5, thinnestLinePoints: 0.25 };
