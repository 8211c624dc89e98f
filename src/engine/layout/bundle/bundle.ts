// The one file that a maker publishes: a cover, what to print on what, the books and every sheet.

import { sum } from '../../base/collections.ts';
import { portrait } from '../../base/geometry.ts';
import type { PrintSettings } from '../../model/print-settings.ts';
import { BUNDLE_WORDS, WORDS } from '../../model/translation/words.ts';
import { needsCredit } from '../../scene/game-icons.ts';
import { pagesInLowInk } from '../../scene/low-ink/low-ink.ts';
import { type Bookmark, group, type Page, type PagedDocument, quarterTurned } from '../../scene/nodes.ts';
import type { Edition } from '../../template/edition.ts';
import { plainTitle } from '../plain-text.ts';
import type { Selection } from '../selection.ts';
import { coverPage } from './cover.ts';
import { anchorOfPage, type Flip, guidePages, type PlacedPart } from './guide.ts';
import type { Part } from './parts.ts';

interface Contents {
  readonly parts: readonly Part[];
  readonly selection: Selection;
  readonly print: PrintSettings;
  readonly rulebookPages: number;
  /** How the whole file turns over, if any part is printed on both sides at once. */
  readonly flip?: Flip;
  /** Whether any piece has an icon that needs a credit. */
  readonly isCredited: boolean;
}

export function bundleOf(edition: Edition, contents: Contents): PagedDocument & { readonly count: number } {
  const { parts, selection, print, flip, rulebookPages } = contents;
  const size = portrait(print.paper);
  const { players, errors } = selection;
  const subtitle = [
    edition.say(BUNDLE_WORDS.printAndPlay),
    ...(players ? [edition.say(WORDS.players, { players })] : []),
    ...(errors ? ['DRAFT'] : []),
  ].join(' · ');
  const cover = coverPage(edition, size, { cards: selection.cards, subtitle, rulebookPages, isLowInk: print.lowInk });
  const books = parts.flatMap(({ sample, sections }) => (sample ? [] : sections.flatMap(({ pages }) => [...pages])));
  const isCredited = contents.isCredited || [cover, ...books].some(({ nodes }) => nodes.some(needsCredit));

  // The guide gives the numbers of the pages that follow it, so it is set again if it outgrows its room.
  let [guide, placed]: [Page[], PlacedPart[]] = [[], []];
  for (let room = 0; room === 0 || guide.length > room; ) {
    room = guide.length || 1;
    placed = numbered(parts, 2 + room, flip);
    guide = guidePages(edition, size, { parts: placed, flip, paper: print.paper, subtitle, isCredited });
  }

  const title = `${plainTitle(edition)} · ${subtitle}`;
  const document = { title, language: edition.game.language, pages: [cover, ...guide] };
  const front = print.lowInk ? pagesInLowInk(document).pages : document.pages;
  const bookmarks = [
    { title: plainTitle(edition), anchor: anchorOfPage(1), level: 1 },
    { title: edition.say(BUNDLE_WORDS.guide), anchor: anchorOfPage(2), level: 1 },
    ...placed.flatMap(bookmarksOf),
  ];
  const targets = new Set(bookmarks.map(({ anchor }) => anchor));
  const count = placed.at(-1)?.ranges.at(-1)?.last ?? front.length;
  return {
    ...document,
    count,
    duplex: flip ?? 'none',
    isTagged: true,
    bookmarks,
    pages: anchored(inOrder(front, placed), targets),
  };
}

/** In a two-sided file each part starts on a new sheet, and a one-sided page has a blank one behind it. */
function numbered(parts: readonly Part[], start: number, flip?: Flip): PlacedPart[] {
  let next = start;
  return parts.map((part) => {
    const step = flip && (part.sides === 'one' || part.sides === 'folded') ? 2 : 1;
    const ranges = part.sections.map((section) => {
      const first = flip && next % 2 === 0 ? next + 1 : next;
      const last = first + step * (section.count - 1);
      next = last + 1;
      return { ...section, first, last };
    });
    const isPaired = part.sides === 'duplex' || part.sides === 'separate' || (flip && part.sides === 'book');
    return { ...part, ranges, step, sheets: Math.ceil(sum(ranges.map(({ count }) => count)) / (isPaired ? 2 : 1)) };
  });
}

function bookmarksOf({ title, ranges, step, bookmarks = [] }: PlacedPart): Bookmark[] {
  return ranges.flatMap(({ first, places = [], title: section }, index) => {
    const anchor = anchorOfPage(first);
    const level = section ? 3 : 2;
    return [
      ...(index === 0 ? [{ title, anchor, level: 1 }] : []),
      ...(section ? [{ title: section, anchor, level: 2 }] : []),
      ...places.map((place) => ({ title: place.title, anchor: anchorOfPage(first + step * place.page), level })),
      ...bookmarks.map((own) => ({ ...own, level: own.level + 1 })),
    ];
  });
}

/** The pages are made one at a time, as a large game's must be. */
function* inOrder(front: readonly Page[], parts: readonly PlacedPart[]): Generator<Page> {
  yield* front;
  let [number, previous] = [front.length, front.at(-1)];
  for (const { title, sides, ranges, step } of parts) {
    for (const { first, pages } of ranges) {
      let due = first;
      for (const given of pages) {
        // A printer starts a new sheet for a page of another size, so a blank back is as large as its front.
        while (++number < due && previous) yield { width: previous.width, height: previous.height, nodes: [] };
        const page =
          sides === 'book'
            ? given
            : { ...given, nodes: [group(given.nodes, { structure: { type: 'Figure', alt: title } })] };
        // Printers differ in how they turn a landscape page among upright ones, which could put its back on its head.
        previous = sides === 'duplex' && page.width > page.height ? quarterTurned(page) : page;
        yield previous;
        due += step;
      }
    }
  }
}

function* anchored(pages: Iterable<Page>, targets: ReadonlySet<string>): Generator<Page> {
  let number = 0;
  for (const page of pages) {
    const name = anchorOfPage(++number);
    yield targets.has(name) ? { ...page, anchors: [{ name, x: 0, y: 0 }, ...(page.anchors ?? [])] } : page;
  }
}
