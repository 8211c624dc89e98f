import { parseLength } from '../core/length.ts';
import { type BackMode, PRINT_DEFAULTS, type PrintSettings } from '../core/print-settings.ts';
import { UsageError } from '../core/problems.ts';
import { namedSize, PAPER_SIZES } from '../core/sizes.ts';
import { listed } from '../core/suggest.ts';
import type { Project } from '../project/project.ts';

export interface PrintOptions {
  /** A name such as `a4` or `letter`, or a size such as `200x280mm`. */
  readonly paper?: string;
  readonly backs?: BackMode;
  /** In millimetres, or with a unit. */
  readonly margin?: number | string;
}

function lengthOf(flag: string, typed: number | string | undefined, otherwise: number): number {
  const length = typed === undefined ? otherwise : parseLength(String(typed));
  if (length !== undefined && length >= 0) return length;
  throw new UsageError(`--${flag} cannot be "${typed}"`, 'give a length of 0 or more, such as 3mm or 0.125in');
}

/** What was asked for, else the deck's own `print:` section, else the defaults. */
export function printSettings({ deck, hasBacks }: Project, options: PrintOptions): PrintSettings {
  const own = deck.settings.print ?? {};
  const typed = options.paper ?? own.paper ?? 'a4';
  const paper = namedSize(typed, PAPER_SIZES);
  if (!paper) {
    const names = Object.keys(PAPER_SIZES);
    throw new UsageError(`there is no paper "${typed}"`, `use ${listed([...names, 'a size such as 200x280mm'])}`);
  }
  return {
    ...PRINT_DEFAULTS,
    paper,
    backs: options.backs ?? own.backs ?? (hasBacks ? 'duplex-long' : 'none'),
    margin: lengthOf('margin', options.margin ?? own.margin, PRINT_DEFAULTS.margin),
  };
}
