// Fills the slots of a planned sheet with pieces, page after page, and adds the marks and the small print.

import { remember } from '../../base/collections.ts';
import { boxOf, grow, multiply, rotation, translation } from '../../base/geometry.ts';
import { bleedOutlineOf, type Component } from '../../model/component.ts';
import { type BackMode, duplexOf } from '../../model/print-settings.ts';
import { type Group, group } from '../../scene/nodes.ts';
import type { Page } from '../../scene/page.ts';
import { copiesIn } from '../selection.ts';
import { cropMarks, foldMarks } from './marks.ts';
import { type FilledPosition, filledBacks, filledFronts, type SheetPlan } from './slots.ts';
import { type SheetSide, type SheetWords, smallPrint } from './small-print.ts';

/** Each side is drawn from the trim's top left corner, unclipped. It is asked for once, when a page first needs it. */
export interface SheetCard {
  readonly copies: number;
  face(): Group;
  back(): Group;
}

/** `side` chooses the file when backs are `separate`. */
export function impose(
  cards: readonly SheetCard[],
  plan: SheetPlan,
  words: SheetWords,
  side: 'fronts' | 'backs' = 'fronts',
) {
  const { component, print, page } = plan;
  const [total, perSheet] = [copiesIn(cards), plan.slots.length];
  const sheets = Math.ceil(total / perSheet);
  const printable = grow(boxOf(page), -print.margin);
  const fold = plan.fold && foldMarks(plan.fold, printable);
  const layouts = new Map<string, ReturnType<typeof layoutOf>>();

  function* pages(): Generator<Page> {
    const [faces, backs] = [sidesOfCopies(cards, 'face'), sidesOfCopies(cards, 'back')];
    for (let sheet = 1; sheet <= sheets; sheet++) {
      const count = Math.min(perSheet, total - (sheet - 1) * perSheet);
      for (const shown of pagesOfSheet(print.backs, side)) {
        const layout = remember(layouts, `${shown} ${count}`, () => layoutOf(shown, count));
        const nodes = [
          ...layout.fronts.map((place) => place(faces.next().value)),
          ...layout.backs.map((place) => place(backs.next().value)),
          ...layout.marks,
          ...smallPrint(layout, words.label(sheet, sheets, shown), words),
        ];
        yield { ...page, nodes };
      }
    }
  }

  /** What pages with the same number of cards have in common. */
  function layoutOf(shown: SheetSide, count: number) {
    const fronts = shown === 'backs' ? [] : filledFronts(plan, count);
    const backs = shown === 'fronts' ? [] : filledBacks(plan, count);
    const all = [...fronts, ...backs];
    const cutFrom = print.backs === 'separate' ? all : fronts;
    const marks = cropMarks(print.marks, all, cutFrom, printable);
    return {
      fronts: fronts.map((position) => placer(component, position)),
      backs: backs.map((position) => placer(component, position)),
      marks: [...marks.nodes, ...(fold?.nodes ?? [])],
      taken: [...all.map(({ painted }) => painted), ...marks.taken, ...(fold?.taken ?? [])],
      labelOnly: cutFrom.length === 0,
      printable,
      foldLane: fold?.lane,
    };
  }

  return { sheets, duplex: duplexOf(print.backs), pages: pages() };
}

/** Puts a side in its position, clipped to its bleed so that it cannot paint over a neighbour. */
function placer(component: Component, { trim, turn, painted }: FilledPosition): (side: Group) => Group {
  const { width, height } = component.size;
  const shift = translation(trim.x + (trim.width - width) / 2, trim.y + (trim.height - height) / 2);
  const transform = turn ? multiply(shift, rotation(turn, width / 2, height / 2)) : shift;
  const clip = { path: bleedOutlineOf(component, painted) };
  return (side) => group([group([side], { transform })], { clip });
}

function pagesOfSheet(mode: BackMode, separate: SheetSide): SheetSide[] {
  if (mode === 'none') return ['fronts'];
  if (mode === 'gutterfold') return ['both'];
  return mode === 'separate' ? [separate] : ['fronts', 'backs'];
}

/** Yields one side of each copy in turn. A card is drawn when its first copy is asked for. */
function* sidesOfCopies(cards: readonly SheetCard[], side: 'face' | 'back'): Generator<Group, never> {
  for (const card of cards.filter(({ copies }) => copies > 0)) {
    const drawing = card[side]();
    for (let copy = 0; copy < card.copies; copy++) yield drawing;
  }
  throw new RangeError('There are more slots than cards');
}
