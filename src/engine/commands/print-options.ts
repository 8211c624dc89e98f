import { listed } from '../base/english.ts';
import { parseLength } from '../base/length.ts';
import { UsageError } from '../base/problems.ts';
import {
  type BackMode,
  isShift,
  isTwoSided,
  type MarkStyle,
  OFFSET_HINT,
  type Offset,
  PRINT_DEFAULTS,
  type PrintSettings,
  parseOffset,
} from '../model/print-settings.ts';
import type { Settings } from '../model/settings.ts';
import { type NamedSize, namedSize, PAPER_SIZES, rangeHint } from '../model/sizes.ts';
import type { Project } from '../template/project.ts';

export interface PrintOptions {
  /** A name such as `a4` or `letter`, or a size such as `200x280mm`. */
  readonly paper?: string;
  readonly backs?: BackMode;
  /** In millimetres, or with a unit. */
  readonly margin?: number | string;
  readonly bleed?: number | string;
  readonly gap?: number | string;
  readonly marks?: MarkStyle;
  /** Two lengths, as in `0.5,-1`. */
  readonly backOffset?: string | readonly (number | string)[];
  readonly lowInk?: boolean;
}

function lengthOf(flag: string, typed: number | string | undefined, otherwise: number): number {
  const length = typed === undefined ? otherwise : parseLength(String(typed));
  if (length !== undefined && length >= 0) return length;
  throw new UsageError(`--${flag} cannot be "${typed}"`, 'give a length of 0 or more, such as 3mm or 0.125in');
}

function offsetOf(typed: PrintOptions['backOffset']): Offset {
  const offset = typed === undefined ? PRINT_DEFAULTS.backOffset : parseOffset(typed);
  if (offset) return offset;
  throw new UsageError(`--back-offset cannot be "${typed}"`, OFFSET_HINT);
}

/** What was asked for, else the deck's own `print:` section, else the defaults. */
export const printSettings = ({ game, hasBacks }: Project, options: PrintOptions): PrintSettings =>
  settlePrint(options, game.settings.print, hasBacks ? 'duplex-long' : 'none');

export function settlePrint(options: PrintOptions, own: Settings['print'] = {}, usualBacks: BackMode): PrintSettings {
  const typed = options.paper ?? own.paper ?? 'a4';
  const paper = namedSize(typed, PAPER_SIZES);
  if (!paper) {
    const names = Object.keys(PAPER_SIZES);
    throw new UsageError(
      `there is no paper "${typed}"`,
      rangeHint(typed) ?? `use ${listed([...names, 'a size such as 200x280mm or 8.5x11in'])}`,
    );
  }
  const backs = options.backs ?? own.backs ?? usualBacks;
  const backOffset = offsetOf(options.backOffset ?? own['back-offset']);
  // A deck's remembered offset is no mistake in a one-sided run, and the build says that it was not used.
  if (options.backOffset !== undefined && isShift(backOffset) && !isTwoSided(backs)) {
    throw new UsageError(
      `--back-offset would do nothing, since ${backs === 'none' ? 'no backs are printed' : 'a gutterfold is printed on one side'}`,
      'leave it out, or use --backs duplex-long, duplex-short or separate',
    );
  }
  const length = (name: 'margin' | 'gap') => lengthOf(name, options[name] ?? own[name], PRINT_DEFAULTS[name]);
  return {
    paper,
    backs,
    backOffset,
    margin: length('margin'),
    bleed: options.bleed === undefined ? undefined : lengthOf('bleed', options.bleed, 0),
    gap: length('gap'),
    marks: options.marks ?? own.marks ?? PRINT_DEFAULTS.marks,
    lowInk: options.lowInk ?? own['low-ink'] ?? PRINT_DEFAULTS.lowInk,
  };
}

/** Books are compared and signed off on this, whatever paper a run is for. */
export const ownPaper = (project: Project): NamedSize => printSettings(project, {}).paper;
