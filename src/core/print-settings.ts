import type { Mm } from './geometry.ts';
import type { NamedSize } from './sizes.ts';

export const BACK_MODES = ['none', 'duplex-long', 'duplex-short', 'gutterfold', 'separate'] as const;
export type BackMode = (typeof BACK_MODES)[number];

export const MARK_STYLES = ['margin', 'crosses', 'lines', 'none'] as const;
export type MarkStyle = (typeof MARK_STYLES)[number];

/** How cards are put on paper. */
export interface PrintSettings {
  readonly paper: NamedSize;
  readonly backs: BackMode;
  /** How far each card's art is printed past its trim. */
  readonly bleed: Mm;
  /** Blank paper between one card's bleed and the next one's. */
  readonly gap: Mm;
  /** The edge of the paper that the printer cannot reach. */
  readonly margin: Mm;
  readonly marks: MarkStyle;
  /** Shifts the backs alone, to the right and down as seen on their own page. */
  readonly backOffset: readonly [Mm, Mm];
}

export const PRINT_DEFAULTS = { bleed: 0, gap: 0, margin: 6.35, marks: 'margin', backOffset: [0, 0] } as const;
