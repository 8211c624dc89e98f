import { remember } from '../../base/cache.ts';
import { type Box, boxOf, grow, type Size } from '../../base/geometry.ts';
import type { BackMode, SheetSettings } from '../../model/print-settings.ts';
import type { Group, SceneNode } from '../../scene/nodes.ts';
import type { Page, PagedDocument } from '../../scene/page.ts';
import { copiesIn } from '../selection.ts';
import { capacity, type Grid } from './grid.ts';
import { cropMarks, foldMarks } from './marks.ts';
import { backSlots, frontSlots, placer } from './slots.ts';
import { type SheetSide, type SheetWords, smallPrint } from './small-print.ts';

/** Each side is drawn from the trim's top left corner, unclipped. It is asked for once, when a page first needs it. */
export interface SheetCard {
  readonly copies: number;
  face(): Group;
  back(): Group;
}

interface Imposition {
  /** Of paper. */
  readonly sheets: number;
  readonly duplex: PagedDocument['duplex'];
  readonly pages: Iterable<Page>;
}

/** What pages with the same number of cards have in common. */
interface PageLayout {
  readonly fronts: readonly ((card: Group) => Group)[];
  readonly backs: readonly ((card: Group) => Group)[];
  readonly marks: readonly SceneNode[];
  readonly taken: readonly Box[];
  readonly labelOnly: boolean;
}

/** Lays cards out on sheets. `side` chooses the file when backs are `separate`. */
export function impose(
  cards: readonly SheetCard[],
  card: Size,
  grid: Grid,
  print: SheetSettings,
  words: SheetWords,
  side: 'fronts' | 'backs' = 'fronts',
): Imposition {
  const total = copiesIn(cards);
  const sheets = Math.ceil(total / capacity(grid));
  const printable = grow(boxOf(grid.page), -print.margin);
  const fold = grid.fold && foldMarks(grid.fold, printable);
  const layouts = new Map<string, PageLayout>();

  function* pages(): Generator<Page> {
    const nextFace = dealer(cards, (each) => each.face());
    const nextBack = dealer(cards, (each) => each.back());
    for (let sheet = 1; sheet <= sheets; sheet++) {
      const count = Math.min(capacity(grid), total - (sheet - 1) * capacity(grid));
      for (const shown of pagesOfSheet(print.backs, side)) {
        const layout = remember(layouts, `${shown} ${count}`, () => layoutOf(shown, count));
        const nodes = [
          ...layout.fronts.map((place) => place(nextFace())),
          ...layout.backs.map((place) => place(nextBack())),
          ...guides(layout, words.label(sheet, sheets, shown)),
        ];
        yield { ...grid.page, nodes };
      }
    }
  }

  function layoutOf(shown: SheetSide, count: number): PageLayout {
    const fronts = shown === 'backs' ? [] : frontSlots(grid, card, count, print);
    const backs = shown === 'fronts' ? [] : backSlots(grid, card, count, print);
    const slots = [...fronts, ...backs];
    const cutFrom = print.backs === 'separate' ? slots : fronts;
    const marks = cropMarks(print.marks, slots, cutFrom, printable);
    const taken = [...slots.map(({ painted }) => painted), ...marks.taken, ...(fold?.taken ?? [])];
    return {
      fronts: fronts.map(placer),
      backs: backs.map(placer),
      marks: [...marks.nodes, ...(fold?.nodes ?? [])],
      taken,
      labelOnly: cutFrom.length === 0,
    };
  }

  function guides({ marks, taken, labelOnly }: PageLayout, label: string) {
    return [...marks, ...smallPrint({ label, labelOnly, printable, taken, foldLane: fold?.lane }, words)];
  }

  return { sheets, duplex: duplexOf(print.backs), pages: pages() };
}

export const duplexOf = (backs: BackMode): PagedDocument['duplex'] =>
  backs === 'duplex-long' ? 'long' : backs === 'duplex-short' ? 'short' : 'none';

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
