// Fills the slots of a planned sheet with pieces, page after page, and adds the marks and the small print.

import { remember } from '../../base/collections.ts';
import { type Box, boxOf, grow, multiply, rotation, translation } from '../../base/geometry.ts';
import { bleedOutlineOf, type Component } from '../../model/component.ts';
import { type BackMode, duplexOf } from '../../model/print-settings.ts';
import { type Group, group, type SceneNode } from '../../scene/nodes.ts';
import type { Page, PagedDocument } from '../../scene/page.ts';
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

interface Imposition {
  /** Sheets of paper, each of which may have two pages. */
  readonly sheets: number;
  readonly duplex: PagedDocument['duplex'];
  readonly pages: Iterable<Page>;
}

type Placer = (side: Group) => Group;

/** What pages with the same number of cards have in common. */
interface PageLayout {
  readonly fronts: readonly Placer[];
  readonly backs: readonly Placer[];
  readonly marks: readonly SceneNode[];
  readonly taken: readonly Box[];
  readonly labelOnly: boolean;
}

/** `side` chooses the file when backs are `separate`. */
export function impose(
  cards: readonly SheetCard[],
  plan: SheetPlan,
  words: SheetWords,
  side: 'fronts' | 'backs' = 'fronts',
): Imposition {
  const { component, print, page } = plan;
  const [total, perSheet] = [copiesIn(cards), plan.slots.length];
  const sheets = Math.ceil(total / perSheet);
  const printable = grow(boxOf(page), -print.margin);
  const fold = plan.fold && foldMarks(plan.fold, printable);
  const layouts = new Map<string, PageLayout>();

  function* pages(): Generator<Page> {
    const nextFace = dealer(cards, (card) => card.face());
    const nextBack = dealer(cards, (card) => card.back());
    for (let sheet = 1; sheet <= sheets; sheet++) {
      const count = Math.min(perSheet, total - (sheet - 1) * perSheet);
      for (const shown of pagesOfSheet(print.backs, side)) {
        const { fronts, backs, marks, taken, labelOnly } = remember(layouts, `${shown} ${count}`, () =>
          layoutOf(shown, count),
        );
        const nodes = [
          ...fronts.map((place) => place(nextFace())),
          ...backs.map((place) => place(nextBack())),
          ...marks,
          ...smallPrint(
            { label: words.label(sheet, sheets, shown), labelOnly, printable, taken, foldLane: fold?.lane },
            words,
          ),
        ];
        yield { ...page, nodes };
      }
    }
  }

  function layoutOf(shown: SheetSide, count: number): PageLayout {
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
    };
  }

  return { sheets, duplex: duplexOf(print.backs), pages: pages() };
}

/** Puts a side in its position, clipped to its bleed so that it cannot paint over a neighbour. */
function placer(component: Component, { trim, turn, painted }: FilledPosition): Placer {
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

/** Deals one side of each copy in turn, and keeps a drawing only while copies of it are still to come. */
function dealer(cards: readonly SheetCard[], draw: (card: SheetCard) => Group): () => Group {
  let index = 0;
  let dealt = 0;
  let held: Group | undefined;
  return () => {
    let card = cards[index];
    for (; card && dealt >= card.copies; card = cards[++index]) dealt = 0;
    if (!card) throw new RangeError('There are more slots than cards');
    const drawing = held ?? draw(card);
    held = ++dealt < card.copies ? drawing : undefined;
    return drawing;
  };
}
