import { parseLength } from '../../base/geometry.ts';
import { counted, listed, suggestion } from '../../base/messages.ts';
import { UsageError } from '../../base/problems.ts';
import type { Selection } from '../../layout/selection.ts';
import { type Card, type Component, type Game, wholeCard } from '../../model/game.ts';
import { isCard, kindOf } from '../../model/piece-kind.ts';
import {
  type BackMode,
  INSET_HINT,
  isFoldOver,
  isShift,
  isSilhouette,
  isTwoSided,
  LEAST_INSET,
  type MarkStyle,
  OFFSET_HINT,
  type Orientation,
  PRINT_DEFAULTS,
  type PrintSettings,
  parseInset,
  parseOffset,
} from '../../model/print-settings.ts';
import { bracketFor, copiesLeft, describeBracket } from '../../model/rules/setup.ts';
import type { Settings } from '../../model/settings.ts';
import { type NamedSize, namedSize, PAPER_SIZES, rangeHint } from '../../model/sizes.ts';
import { sortCards } from '../../model/sort-cards.ts';
import type { Project, Source } from '../../template/project.ts';

export interface PrintOptions {
  /** A name such as `a4` or `letter`, or a size such as `200x280mm`. */
  readonly paper?: string;
  readonly orientation?: Orientation;
  readonly backs?: BackMode;
  /** In millimetres, or with a unit. */
  readonly margin?: number | string;
  readonly bleed?: number | string;
  readonly gap?: number | string;
  readonly marks?: MarkStyle;
  readonly markInset?: number | string;
  /** Two lengths, as in `0.5,-1`. */
  readonly backOffset?: string | readonly (number | string)[];
  readonly lowInk?: boolean;
}

function lengthOf(flag: string, typed: number | string | undefined, otherwise: number): number {
  const length = typed === undefined ? otherwise : parseLength(String(typed));
  if (length !== undefined && length >= 0) return length;
  throw new UsageError(`--${flag} cannot be "${typed}"`, 'give a length of 0 or more, such as 3mm or 0.125in');
}

/** What was asked for, else a component's own `print:` section, else the deck's, else the defaults. */
export function printSettings(
  { game, backed }: Project,
  options: PrintOptions & Pick<SelectionOptions, 'component'>,
): PrintSettings {
  const usualBacks = backed.size > 0 ? 'duplex-long' : 'none';
  const own = game.components.map((component): [string, PrintSettings] => {
    const { name, isNamed, settings } = component;
    const print = resolvePrintSettings(options, { ...game.settings.print, ...settings.print }, usualBacks);
    const backs = settings.print?.backs;
    // A flag suits the printer, and does not change what a piece is.
    if (isNamed && backs && (backs === 'none' || isFoldOver(backs))) return [name, { ...print, backs }];
    // What is said of the whole game's backs gives none to a board that has none. Cards get the plain one if they are asked for it.
    const isAsked = isFoldOver(print.backs)
      ? kindOf(component) === 'tile' || isCard({ component })
      : isCard({ component });
    const isMeant =
      backs ||
      (options.backs && options.component?.includes(name)) ||
      ((options.backs ?? game.settings.print?.backs) && isAsked);
    return [name, backed.size === 0 || backed.has(name) || isMeant ? print : { ...print, backs: 'none' }];
  });
  const isAnyTwoSided = own.some(([, { backs }]) => isTwoSided(backs));
  const print = resolvePrintSettings(options, game.settings.print, usualBacks);
  if (options.markInset !== undefined && !own.some(([, { marks }]) => isSilhouette(marks)))
    throw new UsageError(
      '--mark-inset would do nothing, since no marks for a cutter are printed',
      'add --marks silhouette',
    );
  if (!isAnyTwoSided) refuseIdleOffset(options, own[0]?.[1] ?? print);
  return { ...print, components: new Map(own) };
}

/** A deck's remembered offset is no mistake in a one-sided run, and the build says that it was not used. */
function refuseIdleOffset(options: PrintOptions, { backOffset, backs }: PrintSettings): void {
  if (options.backOffset === undefined || !isShift(backOffset) || isTwoSided(backs)) return;
  throw new UsageError(
    `--back-offset would do nothing, since ${backs === 'none' ? 'no backs are printed' : `a ${backs} is printed on one side`}`,
    'leave it out, or use --backs duplex-long, duplex-short or separate',
  );
}

export function resolvePrintSettings(
  options: PrintOptions,
  own: Settings['print'] = {},
  usualBacks: BackMode,
): PrintSettings {
  const typed = options.paper ?? own.paper ?? 'a4';
  const paper = namedSize(typed, PAPER_SIZES);
  if (!paper) {
    const choices = listed([...Object.keys(PAPER_SIZES), 'a size such as 200x280mm or 8.5x11in']);
    throw new UsageError(`there is no paper "${typed}"`, rangeHint(typed) ?? `use ${choices}`);
  }
  const backs = options.backs ?? own.backs ?? usualBacks;
  const offset = options.backOffset ?? own['back-offset'];
  const backOffset = offset === undefined ? PRINT_DEFAULTS.backOffset : parseOffset(offset);
  if (!backOffset) throw new UsageError(`--back-offset cannot be "${offset}"`, OFFSET_HINT);
  const inset = options.markInset ?? own['mark-inset'] ?? LEAST_INSET;
  const markInset = parseInset(inset);
  if (!markInset) throw new UsageError(`--mark-inset cannot be "${inset}"`, INSET_HINT);
  const length = (name: 'margin' | 'gap') => lengthOf(name, options[name] ?? own[name], PRINT_DEFAULTS[name]);
  return {
    paper,
    orientation: options.orientation ?? own.orientation,
    turn: own.turn,
    backs,
    backOffset,
    margin: length('margin'),
    bleed: options.bleed === undefined ? undefined : lengthOf('bleed', options.bleed, 0),
    gap: length('gap'),
    tile: own.tile,
    overlap: lengthOf('overlap', own.overlap, PRINT_DEFAULTS.overlap),
    marks: options.marks ?? own.marks ?? PRINT_DEFAULTS.marks,
    markInset,
    lowInk: options.lowInk ?? own['low-ink'] ?? PRINT_DEFAULTS.lowInk,
  };
}

/** Books are compared and signed off on the deck's own paper, whatever paper a run is for. */
export const ownPaper = (project: Project): NamedSize => printSettings(project, {}).paper;

export interface SelectionOptions {
  /** Only the copies that a game for this many players uses. */
  readonly players?: number;
  /** Only the cards with these ids. */
  readonly only?: readonly string[];
  /** Only the pieces of the components with these names. */
  readonly component?: readonly string[];
  /** Only the cards that fit this expression. The deck must have been opened with it. */
  readonly where?: string;
  /** The fields to order the cards by, each with `-` before it to descend. */
  readonly sort?: readonly string[];
}

/** Whether single cards were picked out. Such a run has no books, and its files have names of their own. */
export const isFewCards = ({ only, where }: SelectionOptions): boolean => only !== undefined || where !== undefined;

/** Whether a card fits the `--where` that its game was opened with. */
export const fitsWhere = ({ fitting }: Game, card: Card): boolean => fitting?.has(wholeCard(card).id) ?? true;

/** The components with these names, or all if none is named. Those that are `gone` may be named too. */
export function componentsNamed(
  { components }: Game,
  names?: readonly string[],
  gone: readonly string[] = [],
): Component[] {
  const known = components.map(({ name }) => name);
  // A check of no component would pass whatever is wrong with the cards.
  if (names?.length === 0) throw new UsageError('no component is named', `name one, such as "${known[0]}"`);
  const unknown = names?.find((name) => !known.includes(name) && !gone.includes(name));
  if (unknown !== undefined) throw new UsageError(`there is no component "${unknown}"`, suggestion(unknown, known));
  return components.filter(({ name }) => !names || names.includes(name));
}

/** Nothing would be written, and "no card to print" would not say why. */
export function refuseIdleWhere({ fitting }: Game): void {
  if (fitting?.size === 0) throw new UsageError('no card fits --where', 'try the expression with "scrollwork list"');
}

/** `others` are the names that may be given besides. */
export function refuseUnknownIds(
  only: readonly string[] | undefined,
  cards: readonly Card[],
  others: readonly string[] = [],
): void {
  const ids = [...cards.map(({ id }) => id), ...others];
  const unknown = only?.find((id) => !ids.includes(id));
  if (unknown === undefined) return;
  const named = cards.find(({ name }) => name.toLowerCase() === unknown.toLowerCase());
  const hint = named
    ? `that is a card's name, and its id is "${named.id}"`
    : suggestion(unknown, ids, '"scrollwork list" shows the ids');
  throw new UsageError(`there is no card "${unknown}"`, hint);
}

/** The cards that were asked for, in their order, whatever their counts. */
export function chooseCards(game: Game, { only, component, where, sort }: SelectionOptions): readonly Card[] {
  refuseUnknownIds(only, game.cards);
  const components = componentsNamed(game, component);
  const chosen = game.cards
    .filter((card) => components.includes(card.component) && (where === undefined || fitsWhere(game, card)))
    .filter((card) => !only || only.includes(card.id) || only.includes(wholeCard(card).id));
  if (sort) return sortCards(chosen, sort, game);
  return chosen.length === game.cards.length ? game.cards : chosen;
}

export function selectCards({ game, rules }: Pick<Source, 'game' | 'rules'>, options: SelectionOptions): Selection {
  const { players } = options;
  const chosen = chooseCards(game, options);
  let copiesOf = (card: Card) => card.count;
  if (players !== undefined) {
    const setup = rules?.file.setup;
    if (!setup?.brackets?.length)
      throw new UsageError('this deck is the same for any number of players', 'leave out --players');
    const bracket = bracketFor(setup, players);
    if (!bracket) {
      throw new UsageError(
        `this game has no setup for ${counted(players, 'player')}`,
        `it is for ${listed(setup.brackets.map(describeBracket))} players`,
      );
    }
    copiesOf = (card) => copiesLeft(wholeCard(card), setup, bracket);
  }
  const cards = chosen.map((card) => ({ card, copies: copiesOf(card) })).filter(({ copies }) => copies > 0);
  return { players, cards };
}

/** Added to a file's name, so that printing a part of the deck does not overwrite the whole. */
export const suffixOf = ({ players, since, ...choice }: SelectionOptions & { readonly since?: string }): string =>
  (players === undefined ? '' : `-${players}-players`) +
  (isFewCards(choice) ? '-selection' : '') +
  (since === undefined ? '' : '-errata');

/** Leaves room in the 255 bytes of a file's name, whatever the script. */
const LONGEST_SUFFIX = 60;

/** Some of the components get a name of their own, so that they neither replace the whole game nor pass for it. */
export const suffixOfPart = (components: readonly Component[]) =>
  [...`-only-${components.map(({ name }) => name).join('+')}`].slice(0, LONGEST_SUFFIX).join('').trim();

interface Step {
  /** As in `Checking card`, which the number then follows. */
  readonly doing: string;
  /** From 1. */
  readonly number: number;
  /** 0 if it is not known. */
  readonly of: number;
}

export type Progress = (step: Step) => void;

export interface ProgressOptions {
  /** Called as each step of long work starts. */
  readonly progress?: Progress;
}

/** Yields the same items, and calls `progress` as each is taken. */
export function* withProgressOf<Item>(
  items: Iterable<Item>,
  doing: string,
  progress?: Progress,
  of = Array.isArray(items) ? items.length : 0,
): Generator<Item> {
  let number = 0;
  for (const item of items) {
    progress?.({ doing, number: ++number, of });
    yield item;
  }
}
