// Sorts the chosen pieces into files of sheets.

import { attempt, Fault, type Report } from '../../base/problems.ts';
import { placeOf } from '../../base/values.ts';
import type { Component, Game } from '../../model/game.ts';
import {
  type BackMode,
  isFoldOver,
  isSilhouette,
  isTwoSided,
  type PrintSettings,
  type SheetSettings,
  sheetSettings,
} from '../../model/print-settings.ts';
import { copiesIn, type Selection } from '../selection.ts';
import { refuseBacksOffPaper } from './back-offset.ts';
import { tilingOf } from './fit.ts';
import { type CountedPart, planShared, planSheet, repeated } from './plan.ts';
import type { Part, Sheet } from './slots.ts';
import { tileSheets } from './tiles.ts';

/** What one file of sheets holds. Its `cards` fill the slots of its sheets in order. */
export interface Run extends Selection {
  /** The component that the file is named after. */
  readonly component: Component;
  /** That one, and those that print with it, whether or not any of their pieces are chosen. */
  readonly components: readonly Component[];
  readonly print: SheetSettings;
  readonly sheets: readonly Sheet[];
}

/**
 * Leaves out the runs of which nothing is chosen; an errata pack may have no cards, and still has one file. Throws a
 * `Fault` if pieces, or their backs, do not fit the paper.
 */
export function runsOf(game: Game, selection: Selection, print: PrintSettings): Run[] {
  const all = sharers(game).map((components) => runOf(game, components, selection, print));
  const filled = all.filter(({ cards }) => cards.length > 0);
  return filled.length > 0 ? filled : all.slice(0, 1);
}

/** The runs of the pieces that fit on one sheet. A machine cannot cut the others. */
export function wholeRuns(game: Game, selection: Selection, print: PrintSettings): Run[] {
  const fitting = sharers(game).flatMap((all) => all.filter((each) => fitsOneSheet(partOn(all[0], each, print))));
  const cards = selection.cards.filter(({ card }) => fitting.includes(card.component));
  return cards.length > 0 ? runsOf(game, { ...selection, cards }, print) : [];
}

export function checkSheetsFit(game: Game, print: PrintSettings, report: Report): void {
  const cards = game.cards.map((card) => ({ card, copies: card.count }));
  for (const components of sharers(game)) attempt(report, () => runOf(game, components, { cards }, print));
}

type Sharers = readonly [Component, ...Component[]];

const hostOf = ({ components }: Game, { settings }: Component) =>
  components.find(({ name }) => name === settings.print?.with);

/** Each component that has sheets of its own, followed by those that print with it. */
export const sharers = (game: Game): Sharers[] =>
  game.components
    .filter((component) => !hostOf(game, component))
    .map((host) => [host, ...game.components.filter((component) => hostOf(game, component) === host)]);

/** A component on the sheets of `host`. It keeps the settings that concern its pieces, and not the paper. */
function partOn(host: Component, component: Component, settings: PrintSettings): Part {
  const { bleed, gap, backs, turn, tile, overlap } = sheetSettings(component, settings);
  return { component, print: { ...sheetSettings(host, settings), bleed, gap, backs, turn, tile, overlap } };
}

const fitsOneSheet = ({ component, print }: Part) => planSheet(component, print) !== undefined;

function runOf(game: Game, components: Sharers, selection: Selection, settings: PrintSettings): Run {
  const [host] = components;
  const parts = components.flatMap((component) => {
    const cards = selection.cards.filter(({ card, copies }) => card.component === component && copies > 0);
    return cards.length > 0 ? [{ ...partOn(host, component, settings), cards, copies: copiesIn(cards) }] : [];
  });
  const own = sheetSettings(host, settings);
  const print = { ...own, backs: backsOf(parts) ?? own.backs };
  // Tiles come last, so that the other sheets are the same with them or without.
  const whole = parts.length > 1 ? parts.filter(fitsOneSheet) : parts;
  const large = parts.filter((part) => !whole.includes(part));
  const apart = (some: readonly CountedPart[]) => some.flatMap((part) => sheetsOf(game, host, part, print));
  const shared = whole.length > 1 ? planShared(whole, print) : undefined;
  for (const sheet of new Set(shared)) refuseBacksOffPaper(game, host, sheet);
  const sheets = [...(shared ?? apart(whole)), ...apart(large)];
  const cards = [...whole, ...large].flatMap((part) => part.cards);
  return { ...selection, component: host, components, print, cards, sheets };
}

/** The sheets of a component that has them to itself, in a file with the settings `file`. */
function sheetsOf(game: Game, host: Component, part: CountedPart, file: SheetSettings): Sheet[] {
  // In a two-sided file every sheet needs a back, if only a blank one.
  const { backs } = isTwoSided(file.backs) ? file : part.print;
  const inFile = (sheet: Sheet) => ({ ...sheet, print: { ...sheet.print, backs } });
  // For a cutter the layout does not depend on the number of copies, so that its cut files can be used again.
  const full = planSheet(part.component, part.print, isSilhouette(file.marks) ? Infinity : part.copies);
  const planned = full ? [full] : tileSheets(tilingOf(game, part));
  for (const sheet of planned) refuseBacksOffPaper(game, host, sheet);
  return full ? repeated(inFile(full), part.copies) : Array<Sheet[]>(part.copies).fill(planned.map(inFile)).flat();
}

/** Pieces get their backs even on the sheets of a component that has none, but a sheet turns over in only one way. */
function backsOf(parts: readonly Part[]): BackMode | undefined {
  const [first = parts[0], ...others] = parts.filter(({ print }) => print.backs !== 'none' && !isFoldOver(print.backs));
  const backs = first?.print.backs;
  const odd = others.find(({ print }) => print.backs !== backs);
  if (!odd) return backs;
  const message = `"${odd.component.name}" has ${odd.print.backs} backs, and shares sheets that have ${backs} backs`;
  const place = placeOf(odd.component.settings.print ?? {}, 'with');
  throw new Fault('bad-component', place, message, 'give them the same "backs:", or take out "with:"');
}
