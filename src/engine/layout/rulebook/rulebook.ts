import { colourText } from '../../base/colour.ts';
import { portrait, type Size } from '../../base/geometry.ts';
import { type Card, deckOf, type Game } from '../../model/game.ts';
import { cardsAmong } from '../../model/piece-kind.ts';
import { WORDS } from '../../model/translation/words.ts';
import { type Group, group, moved, type Page, type PagedDocument } from '../../scene/nodes.ts';
import type { Edition } from '../../template/edition.ts';
import {
  type Backdrop,
  type Graphics,
  joinGraphics,
  movedGraphics,
  paginate,
  type Slice,
  type Stack,
} from '../paginate.ts';
import { plainTitle } from '../plain-text.ts';
import { readRulebook } from './read-rulebook.ts';
import { CONTENTS_ANCHOR, setBlocks, setContents } from './set-blocks.ts';
import { RulebookGalley, themeOf } from './typesetting.ts';

export interface Rulebook extends PagedDocument {
  readonly pages: readonly Page[];
}

const LISTED_LEVELS = 3;
/** The cover is page 1, so that a printed number is also the page's number in a PDF reader. */
const FIRST_PAGE = 2;

/** Reads, sets and paginates the deck's rulebook on upright pages. Returns undefined if the deck has none. */
export function rulebookPages(edition: Edition, paper: Size): Rulebook | undefined {
  const { game, project } = edition;
  const template = project.rulebook;
  const manuscript = template && readRulebook(edition, template);
  if (!template || !manuscript) return undefined;
  const { blocks, headings, title = plainTitle(edition) } = manuscript;
  const size = portrait(paper);
  const theme = themeOf(edition, size);
  const galley = new RulebookGalley(edition, theme, new Set(headings.map(({ anchor }) => anchor)));
  const pageNumbers = new Map<string, number>();
  const listed = headings.filter(({ level }) => level <= LISTED_LEVELS);
  if (listed.length > 1) setContents(galley, listed, pageNumbers, () => template.source.placeAt(0));
  setBlocks(galley, blocks, galley.column);

  const { area, columns, rightToLeft } = theme;
  const body = { flows: [{ x: 0, slices: galley.slices, columns }] };
  const layouts = Array.from(paginate([body], area.height), ({ sections }, index) => {
    const stacks = sections.flatMap(({ flows }) => flows).flatMap((flow) => flow.stacks);
    const starts = stacks.flatMap(({ x, items }) =>
      items.flatMap(({ slice: { bookmark }, y }) => (bookmark ? { bookmark, x, y } : [])),
    );
    for (const { bookmark } of starts) pageNumbers.set(bookmark.anchor, FIRST_PAGE + index);
    return { stacks, starts, page: FIRST_PAGE + index };
  });
  const drawTemplate = templateDrawer(edition, size, { title, pages: layouts.length + 1, bundle: false });
  const chapters = chaptersOf(galley.slices);
  const pages = layouts.map(({ stacks, starts, page }): Page => {
    const chapter = stacks.flatMap(({ items }) => items.flatMap(({ slice }) => chapters.get(slice) ?? []))[0] ?? '';
    const { nodes, links } = movedGraphics(joinGraphics(stacks.map(drawStack)), area.x, area.y);
    const anchors = starts.map(({ bookmark, x, y }) => ({ name: bookmark.anchor, x: area.x + x, y: area.y + y }));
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
    bookmarks: layouts.flatMap(({ starts }) => starts.map(({ bookmark }) => bookmark)),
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
