// The types here are written out, not borrowed from the pipeline, so that a change inside cannot alter what ships.

import * as z from 'zod/mini';
import { withForwardPaths } from './engine/base/files.ts';
import { suggestion } from './engine/base/messages.ts';
import { type CheckResult, Problems, plainDiagnostic, UsageError } from './engine/base/problems.ts';
import { BACK_MODES, MARK_STYLES, ORIENTATIONS } from './engine/model/print-settings.ts';
import { nodeHost } from './hosts/node/index.ts';

export interface LoadOptions {
  /** The folder whose files the deck may read. The default is the deck's own. */
  readonly root?: string;
  /** The sheet of a workbook that holds the cards. The default is the first. */
  readonly sheet?: string;
  /** Makes a warning fail too. */
  readonly strict?: boolean;
}

/** Which cards `load` gives and `build` prints, and in what order. */
export interface ChoiceOptions {
  /** Only the pieces of the components with these names. */
  readonly component?: readonly string[];
  /** Only the cards that fit an expression, such as `type == "event"`. */
  readonly where?: string;
  /** The fields to order the cards by, each with `-` before it to descend. */
  readonly sort?: readonly string[];
}

export interface CheckOptions extends LoadOptions, Pick<ChoiceOptions, 'component'> {
  /** The default is the deck's own language. */
  readonly lang?: string;
  /** A name such as `a4` or `letter`, or a size such as `200x280mm`. */
  readonly paper?: string;
  /** Runs the editorial checks, even if the deck has no `style:`. */
  readonly editorial?: boolean;
}

/** In millimetres, or with a unit as in `'0.125in'`. */
export type Length = number | string;

export interface BuildOptions extends CheckOptions, ChoiceOptions {
  /** The default is `output` beside the deck. */
  readonly out?: string;
  /** How the sheets lie. The default is whichever way holds more. */
  readonly orientation?: 'portrait' | 'landscape';
  readonly backs?: 'none' | 'duplex-long' | 'duplex-short' | 'gutterfold' | 'separate' | 'fold-over' | 'standee';
  /** Shifts the backs alone, to the right and down: `[0.5, -1]` or `'0.5mm,-1mm'`. */
  readonly backOffset?: string | readonly [Length, Length];
  /** The edge of the paper that the printer cannot reach. */
  readonly margin?: Length;
  /** How far each card's art is printed past its trim. */
  readonly bleed?: Length;
  /** Blank paper between the cards. */
  readonly gap?: Length;
  readonly marks?: 'margin' | 'crosses' | 'lines' | 'none' | 'silhouette' | 'silhouette-4';
  /** From the edge of the paper to a Silhouette's marks. */
  readonly markInset?: Length;
  /** Draws everything in outline and pale tints. */
  readonly lowInk?: boolean;
  /** Only the copies that a game for this many players uses. */
  readonly players?: number;
  /** Only the cards with these ids. */
  readonly only?: readonly string[];
  /** Also writes the whole game as one PDF, to publish. */
  readonly bundle?: boolean;
  /** Prints in spite of errors on cards, marks those cards, and adds `-draft` to the files' names. */
  readonly draft?: boolean;
}

/** An error or a warning, as `scrollwork check --json` gives it. */
export interface Diagnostic {
  code: string;
  severity: 'error' | 'warning';
  message: string;
  file: string;
  /** From 1. In a spreadsheet, the row. */
  line: number | null;
  column: number | null;
  /** The id of the first card that it concerns. */
  card: string | null;
  hint: string;
}

/** A card's fields, as `scrollwork list --json` gives them. In a game with components, `component` is among them. */
export interface Card {
  id: string;
  count: number;
  [field: string]: unknown;
}

export interface Result {
  /** False if there is an error or, with `strict`, a warning. */
  ok: boolean;
  diagnostics: Diagnostic[];
  /** What was guessed or left out, in sentences. It is there only if there is something to say. */
  notes?: string[];
}

export interface LoadResult extends Result {
  /** Empty if there is an error. */
  cards: Card[];
}

export interface BuildResult extends Result {
  /** What was written. Empty unless `ok`. */
  files: {
    path: string;
    /** What became of the back offset, if there is one. */
    note?: string;
  }[];
}

const LENGTH = z.union([z.number(), z.string()]);
const LOAD = { root: z.string(), sheet: z.string(), strict: z.boolean() };
const CHOICE = { component: z.array(z.string()), where: z.string(), sort: z.array(z.string()) };
const CHECK = { ...LOAD, component: CHOICE.component, lang: z.string(), paper: z.string(), editorial: z.boolean() };
const BUILD = {
  ...CHECK,
  ...CHOICE,
  out: z.string(),
  orientation: z.enum(ORIENTATIONS),
  backs: z.enum(BACK_MODES),
  backOffset: z.union([z.string(), z.tuple([LENGTH, LENGTH])]),
  margin: LENGTH,
  bleed: LENGTH,
  gap: LENGTH,
  marks: z.enum(MARK_STYLES),
  markInset: LENGTH,
  lowInk: z.boolean(),
  players: z.int().check(z.positive()),
  only: z.array(z.string()),
  bundle: z.boolean(),
  draft: z.boolean(),
};

/** Plain JavaScript has no compiler to catch a misspelt option, which must not pass in silence. */
function refuseWrongUsage(deck: unknown, options: unknown, known: Readonly<Record<string, z.ZodMiniType>>): void {
  if (typeof deck !== 'string' || typeof options !== 'object' || options === null)
    throw new UsageError('give the path of a deck, then any options', "as in check('my-game', { strict: true })");
  const names = Object.keys(known);
  for (const [name, value] of Object.entries(options)) {
    if (!names.includes(name))
      throw new UsageError(`there is no option "${name}"`, suggestion(name, names, `use ${names.join(', ')}`));
    if (value !== undefined && !known[name]?.safeParse(value).success)
      throw new UsageError(`the option "${name}" cannot be ${JSON.stringify(value)}`, 'see docs/api.md');
  }
}

const plainResult = ({ ok, diagnostics, notes = [] }: CheckResult): Result => ({
  ok,
  diagnostics: diagnostics.map(plainDiagnostic),
  ...(notes.length > 0 && { notes: [...notes] }),
});

/** Reads the cards of a deck, which is a file of cards or a folder with a cards.yaml. It draws nothing. */
export async function load(deck: string, options: LoadOptions & ChoiceOptions = {}): Promise<LoadResult> {
  refuseWrongUsage(deck, options, { ...LOAD, ...CHOICE });
  const { listCards } = await import('./engine/commands/listing.ts');
  const { readSource } = await import('./engine/commands/open/source.ts');
  const problems = new Problems();
  const source = await readSource(nodeHost, withForwardPaths({ ...options, deck }), problems);
  const cards = source && !problems.fails() ? listCards(source, options).records : [];
  return { ...plainResult(problems.result(options)), cards: JSON.parse(JSON.stringify(cards)) };
}

/** Runs every check, text fit included, and writes nothing. */
export async function check(deck: string, options: CheckOptions = {}): Promise<Result> {
  refuseWrongUsage(deck, options, CHECK);
  const command = await import('./engine/commands/check.ts');
  return plainResult(await command.check(nodeHost, withForwardPaths({ ...options, deck })));
}

/** Checks a deck and writes its PDFs. They replace the earlier ones only if all is well. */
export async function build(deck: string, options: BuildOptions = {}): Promise<BuildResult> {
  refuseWrongUsage(deck, options, BUILD);
  const command = await import('./engine/commands/build.ts');
  const built = await command.build(nodeHost, withForwardPaths({ ...options, deck }));
  return { ...plainResult(built), files: built.files.map(({ path, note }) => ({ path, ...(note && { note }) })) };
}
