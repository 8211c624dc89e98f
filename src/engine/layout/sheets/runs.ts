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
import { refuseBacksOffPaper, tilingOf } from './fit.ts';
import { planShared, planSheet, repeated } from './plan.ts';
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

function runOf(game: Game, components: Sharers, selection: Selection, settings: PrintSettings): Run {
  const [component] = components;
  const own = sheetSettings(component, settings);
  const parts = components.flatMap((each) => {
    const cards = selection.cards.filter(({ card, copies }) => card.component === each && copies > 0);
    const { bleed, gap, backs, turn } = sheetSettings(each, settings);
    const print = { ...own, bleed, gap, backs, turn };
    return cards.length > 0 ? [{ component: each, print, cards, copies: copiesIn(cards) }] : [];
  });
  const print = { ...own, backs: backsOf(parts) ?? own.backs };
  // Tiles come last, so that the other sheets are the same with them or without.
  const whole = parts.length > 1 ? parts.filter((part) => planSheet(part.component, part.print)) : parts;
  const large = parts.filter((part) => !whole.includes(part));
  const cards = [...whole, ...large].flatMap((part) => part.cards);
  const shared =
    whole.length > 1
      ? planShared(whole, { ...print, bleed: Math.min(...whole.map((part) => part.print.bleed)) })
      : undefined;
  const alone = (shared ? large : [...whole, ...large]).flatMap((part) => {
    // A machine minds no effort, and one layout for any number of copies lets its files be used again.
    const full = planSheet(part.component, part.print, isSilhouette(print.marks) ? Infinity : part.copies);
    const planned = full ? [full] : tileSheets(tilingOf(game, part));
    for (const sheet of planned) refuseBacksOffPaper(game, component, sheet);
    // In a two-sided file every sheet needs a back, if only a blank one.
    const backs = isTwoSided(print.backs) ? print.backs : part.print.backs;
    const once = planned.map((sheet) => ({ ...sheet, print: { ...sheet.print, backs } }));
    return once[0] && full ? repeated(once[0], part.copies) : Array.from({ length: part.copies }, () => once).flat();
  });
  for (const sheet of shared ?? []) refuseBacksOffPaper(game, component, sheet);
  return { ...selection, component, components, print, cards, sheets: [...(shared ?? []), ...alone] };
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
