import { type Mm, parseLength, rounded } from '../base/geometry.ts';
import type { NamedSize } from './sizes.ts';

export const BACK_MODES = [
  'none',
  'duplex-long',
  'duplex-short',
  'gutterfold',
  'separate',
  'fold-over',
  'standee',
] as const;
export type BackMode = (typeof BACK_MODES)[number];

export const MARK_STYLES = ['margin', 'crosses', 'lines', 'none', 'silhouette', 'silhouette-4'] as const;
export type MarkStyle = (typeof MARK_STYLES)[number];

/** Whether the marks are for a cutting machine's sensor, and not for the eye. */
export const isSilhouette = (marks?: MarkStyle) => marks === 'silhouette' || marks === 'silhouette-4';

/** Silhouette Studio takes no inset outside these. */
export const LEAST_INSET: Mm = 10;
const MOST_INSET: Mm = 86;
export const INSET_HINT = `give a length from ${LEAST_INSET}mm to ${MOST_INSET}mm, as Silhouette Studio takes no other`;

export function parseInset(typed: number | string): Mm | undefined {
  const inset = parseLength(String(typed)) ?? 0;
  return inset >= LEAST_INSET && inset <= MOST_INSET ? inset : undefined;
}

export const ORIENTATIONS = ['portrait', 'landscape'] as const;
export type Orientation = (typeof ORIENTATIONS)[number];

/** To the right and down. */
export type Offset = readonly [Mm, Mm];

/** How cards are put on paper. */
export interface PrintSettings {
  readonly paper: NamedSize;
  readonly backs: BackMode;
  /** Overrides the bleed of every component. */
  readonly bleed?: Mm;
  /** Blank paper between one card's bleed and the next one's. */
  readonly gap: Mm;
  /** The edge of the paper that the printer cannot reach. */
  readonly margin: Mm;
  readonly marks: MarkStyle;
  /** From the edge of the paper to a cutter's marks. */
  readonly markInset?: Mm;
  /** Shifts the backs alone, to the right and down as seen on their own page. */
  readonly backOffset: Offset;
  readonly lowInk: boolean;
  /** How the paper lies. The default is whichever way holds more. */
  readonly orientation?: Orientation;
  /** Whether pieces may lie on their sides, as they do by default where that saves paper. */
  readonly turn?: boolean;
  /** Whether a piece that is too large is spread over several sheets. By default only a named component's is. */
  readonly tile?: boolean;
  /** The width of the art that neighbouring tiles share. */
  readonly overlap: Mm;
  /** The settings of each component by its name, where a run has settings of its own for them. */
  readonly components?: ReadonlyMap<string, PrintSettings>;
}

export interface SheetSettings extends PrintSettings {
  readonly bleed: Mm;
}

/** A run's settings as they hold for one component. */
export function sheetSettings({ name, bleed }: { name: string; bleed: Mm }, run: PrintSettings): SheetSettings {
  const print = run.components?.get(name) ?? run;
  return { ...print, bleed: print.bleed ?? bleed, components: undefined };
}

export const PRINT_DEFAULTS = {
  gap: 0,
  margin: 6.35,
  overlap: 10,
  marks: 'margin',
  backOffset: [0, 0],
  lowInk: false,
} as const;

/** Whether the backs go on the other side of the fronts' paper, where a printer can miss them. */
export const isTwoSided = (backs: BackMode) => backs.startsWith('duplex') || backs === 'separate';

/** Whether each piece is cut out in one strip with its back, and folded by itself. */
export const isFoldOver = (backs: BackMode) => backs === 'fold-over' || backs === 'standee';

export const duplexOf = (backs: BackMode): 'long' | 'short' | 'none' =>
  backs === 'duplex-long' ? 'long' : backs === 'duplex-short' ? 'short' : 'none';

export const OFFSET_HINT = 'give two lengths, to the right and down, such as 0.5,-1 or 0.02in,0';

/** Reads `0.5,-1`, `1mm, -0.02in` or a list of two lengths. */
export function parseOffset(typed: string | readonly (number | string)[]): Offset | undefined {
  const parts = typeof typed === 'string' ? typed.split(',') : typed;
  const [right, down] = parts.map((part) => parseLength(String(part).replace('−', '-')));
  return parts.length === 2 && right !== undefined && down !== undefined ? [right, down] : undefined;
}

export const describeOffset = (offset: Offset) => offset.map((length) => rounded(length)).join(',');

export const isShift = (offset: Offset) => offset.some((length) => length !== 0);
