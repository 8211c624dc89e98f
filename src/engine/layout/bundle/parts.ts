// The parts of a bundle, and what its reader must know to print each.

import { unique } from '../../base/collections.ts';
import { rounded, type Size } from '../../base/geometry.ts';
import type { BookName, Card, Component } from '../../model/game.ts';
import { nounFor } from '../../model/piece-kind.ts';
import { isFoldOver, isTwoSided } from '../../model/print-settings.ts';
import type { NamedSize } from '../../model/sizes.ts';
import { BUNDLE_WORDS, WORDS } from '../../model/translation/words.ts';
import type { Bookmark, Page, PagedDocument } from '../../scene/nodes.ts';
import type { Edition } from '../../template/edition.ts';
import { printedName } from '../plain-text.ts';
import { copiesIn, sampleCards } from '../selection.ts';
import type { Run } from '../sheets/runs.ts';

/** Pages that are printed together. */
export interface Section {
  /** Such as "Fronts", where a part has more than one section. */
  readonly title?: string;
  readonly count: number;
  readonly pages: Iterable<Page>;
  /** Places within it, by their pages, counted from 0. */
  readonly places?: readonly { readonly title: string; readonly page: number }[];
}

export interface Part {
  readonly title: string;
  /** How its pages go on paper. A `book` may have either one or two on a sheet. */
  readonly sides: 'book' | 'one' | 'folded' | 'duplex' | 'separate';
  readonly sections: readonly Section[];
  readonly paper: NamedSize;
  readonly stock: string;
  /** A line for each component. */
  readonly makes: readonly string[];
  /** A piece to show it by. */
  readonly sample?: Card;
  /** Those that lead to its own anchors. */
  readonly bookmarks?: readonly Bookmark[];
}

export function bookPart(edition: Edition, name: BookName, book: PagedDocument, paper: NamedSize): Part {
  // A deck's own cover is the bundle's already.
  const pages = [...book.pages].slice(name === 'rulebook' && edition.project.templates.hasOwnCover ? 1 : 0);
  return {
    title: edition.say(name === 'rulebook' ? BUNDLE_WORDS.rulebookPart : BUNDLE_WORDS.chartsPart),
    // Charts lie on the table side by side.
    sides: name === 'rulebook' ? 'book' : 'one',
    sections: [{ count: pages.length, pages }],
    paper,
    stock: edition.say(BUNDLE_WORDS.plainStock),
    makes: [],
    bookmarks: book.bookmarks,
  };
}

export function sheetsPart(edition: Edition, run: Run, pagesOf: (side?: 'fronts' | 'backs') => Iterable<Page>): Part {
  const { print, sheets, cards } = run;
  const components = unique(cards.map(({ card }) => card.component));
  const sides = sidesOf(run);
  const perSheet = sides === 'duplex' ? 2 : 1;
  const section = (side?: 'fronts' | 'backs'): Section => ({
    title: side && edition.say(side === 'fronts' ? BUNDLE_WORDS.frontsPart : BUNDLE_WORDS.backsPart),
    count: perSheet * sheets.length,
    pages: pagesOf(side),
    places: tiledPieces(edition, run).map(({ title, sheet }) => ({ title, page: perSheet * sheet })),
  });
  return {
    title: components.map((component) => edition.titleOf(component)).join(' · '),
    sides,
    sections: sides === 'separate' ? [section('fronts'), section('backs')] : [section()],
    paper: print.paper,
    stock: stockOf(edition, run, sides),
    makes: components.map((component) => describePieces(edition, run, component)),
    sample: sampleCards(cards, 1)[0],
  };
}

const isFolded = ({ print: { backs } }: Pick<Run, 'print'>) => backs === 'gutterfold' || isFoldOver(backs);

function sidesOf(run: Run): Part['sides'] {
  const { backs } = run.print;
  if (isTwoSided(backs)) return backs === 'separate' ? backs : 'duplex';
  return isFolded(run) ? 'folded' : 'one';
}

/** The sheet on which each of several tiled pieces begins. */
function tiledPieces(edition: Edition, { cards, sheets }: Run) {
  const starts = sheets.flatMap(({ tiled }, sheet) => (tiled?.isFirst ? [{ sheet, of: tiled.tiling.component }] : []));
  const tiled = cards.filter(({ card }) => starts.some(({ of }) => of === card.component));
  let copy = 0;
  const pieces = tiled.map(({ card, copies }) => {
    const { sheet = 0 } = starts[copy] ?? {};
    copy += copies;
    return { title: printedName(edition, card), sheet };
  });
  return pieces.length > 1 ? pieces : [];
}

function describePieces(edition: Edition, run: Run, component: Component): string {
  const { cards, sheets } = run;
  const own = cards.filter(({ card }) => card.component === component);
  const noun = nounFor(own.map(({ card }) => card));
  const { size, shape } = component;
  const [width, height] = [rounded(size.width, 1), rounded(size.height, 1)];
  const tiling = sheets.find(({ tiled }) => tiled?.tiling.component === component)?.tiled?.tiling;
  const part =
    tiling ??
    unique(sheets)
      .flatMap(({ slots }) => slots)
      .find((slot) => slot.component === component);
  return [
    edition.say(noun === 'piece' ? BUNDLE_WORDS.pieces : WORDS.count, { count: copiesIn(own) }),
    shape.kind === 'circle' || shape.kind === 'hexagon'
      ? edition.say(BUNDLE_WORDS.across, { width: Math.min(width, height) })
      : edition.say(BUNDLE_WORDS.size, { width, height }),
    ...(tiling && tiling.tiles.length > 1 ? [edition.say(BUNDLE_WORDS.joined, { count: tiling.tiles.length })] : []),
    // The table says this of a part only if all of it is folded.
    ...(part && isFolded(part) && !isFolded(run) ? [edition.say(BUNDLE_WORDS.backToBack)] : []),
  ].join(' · ');
}

/** What is held in the hand, and so is printed straight on card. */
const isCardSize = ({ width, height }: Size) => Math.min(width, height) >= 40 && Math.max(width, height) <= 160;

function stockOf(edition: Edition, { component }: Run, sides: Part['sides']): string {
  const own = component.settings.print?.stock ?? edition.game.settings.print?.stock;
  if (own !== undefined) return edition.label(own)?.text ?? own;
  if (sides === 'folded') return edition.say(BUNDLE_WORDS.foldingStock);
  const isCard = !component.isNamed || (component.shape.kind !== 'hexagon' && isCardSize(component.size));
  // What is printed on both sides cannot be stuck on anything.
  return edition.say(isCard || sides !== 'one' ? BUNDLE_WORDS.cardStock : BUNDLE_WORDS.mountedStock);
}
