import { colourText } from '../../base/colour.ts';
import { portrait, type Size } from '../../base/geometry.ts';
import type { Game } from '../../model/game.ts';
import { WORDS } from '../../model/translation/words.ts';
import { group, moved } from '../../scene/nodes.ts';
import type { Page, PagedDocument } from '../../scene/page.ts';
import type { Edition } from '../../template/edition.ts';
import { plainTitle } from '../plain-text.ts';
import { textOf } from './blocks.ts';
import { paginate, type Stack } from './paginate.ts';
import { readRulebook } from './read-rulebook.ts';
import { CONTENTS_ANCHOR, setBlocks, setContents } from './set-blocks.ts';
import { themeOf } from './theme.ts';
import {
  type Backdrop,
  type Graphics,
  joinGraphics,
  movedGraphics,
  RulebookGalley,
  type Slice,
} from './typesetting.ts';

export interface Rulebook extends PagedDocument {
  readonly pages: readonly Page[];
}

const LISTED_LEVELS = 3;
/** The cover is page 1, so that a printed number is also the page's number in a PDF reader. */
const FIRST_PAGE = 2;

/** The deck's rulebook on upright pages; undefined if it has none. */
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
  if (listed.length > 1)
    setContents(
      galley,
      listed,
      (anchor) => pageNumbers.get(anchor) ?? 0,
      () => template.source.placeAt(0),
    );
  setBlocks(galley, blocks, galley.column);

  const layouts = paginate(galley.slices, theme).map((stacks, index) => {
    const starts = stacks.flatMap(({ x, items }) =>
      items.flatMap(({ slice: { heading }, y }) => (heading ? { heading, x, y } : [])),
    );
    for (const { heading } of starts) pageNumbers.set(heading.anchor, FIRST_PAGE + index);
    return { stacks, starts, page: FIRST_PAGE + index };
  });
  const decorate = (name: 'cover' | 'page', data: object) =>
    edition.page(project.templates.rulebookPage(name), size, {
      title,
      pages: layouts.length + 1,
      colour: colourText(theme.colour),
      font: theme.headingFonts.join(),
      ...data,
    });
  const { area, rightToLeft } = theme;
  const chapters = chaptersOf(galley.slices);
  const pages = layouts.map(({ stacks, starts, page }): Page => {
    const chapter = stacks.flatMap(({ items }) => items.flatMap(({ slice }) => chapters.get(slice) ?? []))[0] ?? '';
    const { nodes, links } = movedGraphics(joinGraphics(stacks.map(drawStack)), area.x, area.y);
    const anchors = starts.map(({ heading, x, y }) => ({ name: heading.anchor, x: area.x + x, y: area.y + y }));
    return {
      ...size,
      nodes: [decorate('page', { page, chapter, left: (page % 2 === 0) !== rightToLeft }), ...nodes],
      links,
      anchors,
    };
  });
  const cover = group([decorate('cover', { hand: handOf(game) })], { structure: { type: 'Figure', alt: title } });
  return {
    title: edition.say(WORDS.rulebook, { title: game.title }),
    language: game.language,
    isTagged: true,
    bookmarks: layouts
      .flatMap(({ starts }) => starts)
      .map(({ heading: { words, anchor, level } }) => ({ title: textOf(words), anchor, level })),
    pages: [{ ...size, nodes: [cover] }, ...pages],
  };
}

/** The chapter that each slice was written in, which for a float may not be the one that it lands in. */
function chaptersOf(slices: readonly Slice[]): Map<Slice, string | undefined> {
  let chapter: string | undefined;
  return new Map(
    slices.map((slice) => {
      if (slice.heading?.level === 1 && slice.heading.anchor !== CONTENTS_ANCHOR) chapter = textOf(slice.heading.words);
      return [slice, chapter];
    }),
  );
}

/** Up to five cards from all through the deck. */
function handOf({ cards }: Game): object[] {
  const printed = cards.filter(({ count }) => count > 0);
  const stride = Math.ceil(printed.length / 5);
  return printed.filter((_, index) => index % stride === 0).map(({ fields }) => fields);
}

function drawStack({ x, items }: Stack): Graphics {
  const reaches = new Map<Backdrop, { top: number; bottom: number }>();
  for (const { slice, y } of items) {
    for (const backdrop of slice.backdrops)
      reaches.set(backdrop, { top: reaches.get(backdrop)?.top ?? y, bottom: y + slice.height });
  }
  const behind = [...reaches].flatMap(([backdrop, { top, bottom }]) => backdrop.draw(top, bottom - top));
  return joinGraphics([
    { nodes: [moved(group(behind), x, 0)] },
    ...items.map(({ slice, y, height }) => movedGraphics(slice.draw(height), x, y)),
  ]);
}
