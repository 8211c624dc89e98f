import { remember } from '../../base/collections.ts';
import { colourText } from '../../base/colour.ts';
import { portrait, rectangle, type Size } from '../../base/geometry.ts';
import type { Place } from '../../base/problems.ts';
import { type Card, deckOf, type Game } from '../../model/game.ts';
import { cardsAmong } from '../../model/piece-kind.ts';
import { WORDS } from '../../model/translation/words.ts';
import { filled, type Group, group, moved, type Page, type PagedDocument } from '../../scene/nodes.ts';
import type { Edition } from '../../template/edition.ts';
import {
  type Backdrop,
  type Graphics,
  joinGraphics,
  movedGraphics,
  paginate,
  type Slice,
  type Stack,
  sliceOf,
} from '../paginate.ts';
import { plainTitle } from '../plain-text.ts';
import { blocksIn } from './blocks.ts';
import { Index } from './index-entries.ts';
import { readRulebook } from './read-rulebook.ts';
import { anchorOnPage, References } from './references.ts';
import { apparatusOf, setBlocks } from './set-blocks.ts';
import { CONTENTS_ANCHOR, setContents } from './set-contents.ts';
import { RulebookGalley, type Theme, themeOf } from './typesetting.ts';

export interface Rulebook extends PagedDocument {
  readonly pages: readonly Page[];
}

const LISTED_LEVELS = 3;
/** The cover is page 1, so that a printed number is also the page's number in a PDF reader. */
const FIRST_PAGE = 2;
const MOST_SETTINGS = 12;
/** The short line above a column's footnotes, and the room that it stands in. */
const NOTE_RULE = { length: 18, thickness: 0.15, y: 2.6, room: 3.2 };

type Manuscript = NonNullable<ReturnType<typeof readRulebook>>;

/** Sets and paginates the book once, and finds the pages that its anchors are on. */
function setOnce(
  edition: Edition,
  { blocks, headings }: Manuscript,
  theme: Theme,
  references: References,
  place: () => Place,
) {
  const galley = new RulebookGalley(edition, theme, apparatusOf(edition, theme, references));
  const pageNumbers = new Map<string, number>();
  const listed = headings.filter(({ level }) => level <= LISTED_LEVELS);
  if (listed.length > 1) setContents(galley, listed, pageNumbers, place);
  setBlocks(galley, blocks, galley.column);

  const noteRule = (isWide: boolean) => {
    const x = galley.left(isWide ? galley.wide : galley.column, 0, NOTE_RULE.length);
    const line = rectangle({ x, y: NOTE_RULE.y, width: NOTE_RULE.length, height: NOTE_RULE.thickness });
    return sliceOf(filled(line, theme.colour), NOTE_RULE.room);
  };
  const body = {
    flows: [{ x: 0, slices: galley.slices, columns: theme.columns, narrowColumns: theme.narrow.columns, noteRule }],
  };
  const found = new Map<string, number[]>();
  const layouts = Array.from(paginate([body], theme.area.height), ({ sections }, index) => {
    const page = FIRST_PAGE + index;
    const stacks = sections.flatMap(({ flows }) => flows).flatMap((flow) => flow.stacks);
    const placed = stacks.flatMap(({ x, items }) => items.map(({ slice, y }) => ({ slice, x, y })));
    const bookmarks = placed.flatMap(({ slice }) => slice.bookmark ?? []);
    for (const { anchor } of bookmarks) pageNumbers.set(anchor, page);
    const anchors = placed.flatMap(({ slice: { bookmark, anchors = [] }, x, y }) =>
      [...(bookmark ? [bookmark.anchor] : []), ...anchors].flatMap((anchor) => {
        const pages = remember(found, anchor, () => []);
        if (pages.includes(page)) return [];
        pages.push(page);
        if (anchor !== bookmark?.anchor && !references.linked.has(anchor)) return [];
        return { name: anchorOnPage(anchor, page, pages), x: theme.area.x + x, y: theme.area.y + y };
      }),
    );
    return { stacks, bookmarks, anchors, page };
  });
  return { slices: galley.slices, layouts, found };
}

/** Sets the book again until each page number in its text is true. One that has none is set once. */
function setBook(edition: Edition, manuscript: Manuscript, theme: Theme, place: () => Place) {
  const { blocks } = manuscript;
  const all = blocksIn(blocks);
  const index = all.some(({ kind }) => kind === 'index') ? new Index(edition, manuscript.index, all) : undefined;
  const references = new References(blocks, index);
  for (let count = 1; ; count++) {
    const book = setOnce(edition, manuscript, theme, references, place);
    if (references.settle(book.found)) return book;
    if (count < MOST_SETTINGS) continue;
    const message = 'a page number in the text moves what it names to another page each time';
    edition.problems.report('broken-link', place(), message, 'put a {{page-break}} before that chapter');
    return book;
  }
}

/** Reads, sets and paginates the deck's rulebook on upright pages. Returns undefined if the deck has none. */
export function rulebookPages(edition: Edition, paper: Size): Rulebook | undefined {
  const { game, project } = edition;
  const template = project.rulebook;
  const manuscript = template && readRulebook(edition, template);
  if (!template || !manuscript) return undefined;
  const { title = plainTitle(edition) } = manuscript;
  const size = portrait(paper);
  const theme = themeOf(edition, size);
  const { area, rightToLeft } = theme;
  const { slices, layouts } = setBook(edition, manuscript, theme, () => template.source.placeAt(0));
  const drawTemplate = templateDrawer(edition, size, { title, pages: layouts.length + 1, bundle: false });
  const chapters = chaptersOf(slices);
  const pages = layouts.map(({ stacks, anchors, page }): Page => {
    const chapter = stacks.flatMap(({ items }) => items.flatMap(({ slice }) => chapters.get(slice) ?? []))[0] ?? '';
    const { nodes, links } = movedGraphics(joinGraphics(stacks.map(drawStack)), area.x, area.y);
    return {
      ...size,
      nodes: [drawTemplate('page', { page, chapter, left: (page % 2 === 0) !== rightToLeft }), ...nodes],
      links,
      anchors,
    };
  });
  const cover = group([drawTemplate('cover', handOf(game))], { structure: { type: 'Figure', alt: title } });
  return {
    title: edition.say(WORDS.rulebook, { title: game.title }),
    language: game.language,
    isTagged: true,
    bookmarks: layouts.flatMap(({ bookmarks }) => bookmarks),
    pages: [{ ...size, nodes: [cover] }, ...pages],
  };
}

/** Draws the cover or a page's ground. Both see `shared`. */
function templateDrawer(edition: Edition, size: Size, shared: object) {
  const { colour, headingFonts } = themeOf(edition, size);
  const look = { colour: colourText(colour), font: headingFonts.join() };
  return (name: 'cover' | 'page', data: object) =>
    edition.page(edition.project.templates.rulebookPage(name), size, { ...shared, ...look, ...data });
}

/** The deck's own cover as the bundle's, if it has one. `pages` are the rulebook's. */
export function ownCover(edition: Edition, size: Size, pages: number): Group | undefined {
  if (!edition.project.templates.hasOwnCover) return undefined;
  const draw = templateDrawer(edition, size, { title: plainTitle(edition), pages, bundle: true });
  return draw('cover', handOf(edition.game));
}

/** The chapter that each slice was written in, which for a float may not be the one that it lands in. */
function chaptersOf(slices: readonly Slice[]): Map<Slice, string | undefined> {
  let chapter: string | undefined;
  return new Map(
    slices.map((slice) => {
      if (slice.bookmark?.level === 1 && slice.bookmark.anchor !== CONTENTS_ANCHOR) chapter = slice.bookmark.title;
      return [slice, chapter];
    }),
  );
}

/** Up to five cards from all through the deck, for the cover. */
function handOf({ cards }: Game) {
  const printed = cardsAmong(deckOf(cards)).filter(({ count }) => count > 0);
  const stride = Math.ceil(printed.length / 5);
  const hand = printed.filter((_, index) => index % stride === 0);
  return { hand: hand.map(({ fields }) => fields), fan: fanOf(hand) };
}

/** The room for one card of the built-in cover's fan, in millimetres on A4. */
const FANNED = { width: 52, height: 92 };

/** Cards of several sizes are held as in a hand: at one scale, upright, level at the foot, and the small ones in front. */
function fanOf(hand: readonly Card[]) {
  const sizes = hand.map(({ component }) => component.size);
  const isMixed = new Set(sizes.map(({ width, height }) => `${width} ${height}`)).size > 1;
  const hasUpright = sizes.some(({ width, height }) => width < height);
  const held = hand.map(({ id, component: { size } }) => {
    const isTurned = hasUpright && size.width > size.height;
    return { id, size, isTurned, ...(isTurned ? portrait(size) : size) };
  });
  const tallest = Math.max(...held.map(({ height }) => height));
  const widest = Math.max(...held.map(({ width }) => width));
  const scale = Math.min(FANNED.width / widest, isMixed ? FANNED.height / tallest : Infinity);
  return held
    .sort((one, other) => other.height - one.height)
    .map(({ id, size, isTurned, width, height }) => ({
      id,
      width: size.width * scale,
      x: (-width * scale) / 2,
      // A turned card's first corner is at its foot.
      y: (tallest - (isTurned ? 0 : height)) * scale,
      turn: isTurned ? -90 : undefined,
    }));
}

function drawStack({ x, items }: Stack): Graphics {
  const extents = new Map<Backdrop, { top: number; bottom: number }>();
  for (const { slice, y } of items) {
    for (const backdrop of slice.backdrops ?? [])
      extents.set(backdrop, { top: extents.get(backdrop)?.top ?? y, bottom: y + slice.height });
  }
  const behind = [...extents].flatMap(([backdrop, { top, bottom }]) => backdrop.draw(top, bottom - top));
  return joinGraphics([
    { nodes: [moved(group(behind), x, 0)] },
    ...items.map(({ slice, y, height }) => movedGraphics(slice.draw?.(height) ?? { nodes: [] }, x, y)),
  ]);
}
