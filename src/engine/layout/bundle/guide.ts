// The page of a bundle that says what to print on what.

import { sum } from '../../base/collections.ts';
import { BLACK, rgb } from '../../base/colour.ts';
import { type Box, boxOf, fitInto, fromPoints, type Mm, polyline, rectangle, type Size } from '../../base/geometry.ts';
import { placeOf } from '../../base/values.ts';
import { type NamedSize, PAPER_SIZES } from '../../model/sizes.ts';
import { BUNDLE_WORDS, WORDS } from '../../model/translation/words.ts';
import { cardPicture, withoutText } from '../../scene/card-picture.ts';
import {
  filled,
  group,
  type Link,
  moved,
  type Page,
  type SceneNode,
  type Structure,
  solidStroke,
  stroked,
} from '../../scene/nodes.ts';
import type { Edition } from '../../template/edition.ts';
import { type PlainSpan, plainTitle, setPlain } from '../plain-text.ts';
import { themeOf } from '../rulebook/typesetting.ts';
import type { Part, Section } from './parts.ts';

export type Flip = 'long' | 'short';

/** A part with the numbers of its pages. */
export interface PlacedPart extends Part {
  readonly ranges: readonly (Section & { readonly first: number; readonly last: number })[];
  /** 2 if each of its pages has a blank one behind it. */
  readonly step: number;
  readonly sheets: number;
}

/** No heading of a rulebook has an anchor with a space in it. */
export const anchorOfPage = (number: number) => `page ${number}`;

interface Guide {
  readonly parts: readonly PlacedPart[];
  readonly flip?: Flip;
  readonly paper: NamedSize;
  readonly subtitle: string;
  readonly isCredited: boolean;
}

/** The shares of the table's width. The first column holds a picture. */
const COLUMNS = [0.085, 0.265, 0.125, 0.105, 0.2, 0.22];
const HEADINGS = [BUNDLE_WORDS.part, BUNDLE_WORDS.pages, BUNDLE_WORDS.sheets, BUNDLE_WORDS.sides, BUNDLE_WORDS.paper];
const FLIPS = { long: BUNDLE_WORDS.longEdge, short: BUNDLE_WORDS.shortEdge };
const GREY = rgb(85, 85, 85);
const RULE = solidStroke(0.15, rgb(170, 170, 170));
/** The sizes here suit a page as wide as this, and shrink with a narrower one. */
const FULL_WIDTH: Mm = 210;

/** Paragraphs, each of which may lead to a page. */
type Cell = readonly (PlainSpan & { readonly page?: number })[];

export function guidePages(edition: Edition, size: Size, guide: Guide): Page[] {
  const { typesetter } = edition.resources;
  const { colour, tint, fonts, headingFonts } = themeOf(edition, size);
  const scale = Math.min(1, size.width / FULL_WIDTH) ** 0.7;
  const [margin, pad, typeSize] = [Math.min(16, size.width / 13), 2 * scale, fromPoints(10) * scale];
  const width = size.width - 2 * margin;
  const pages: { nodes: SceneNode[]; links: Link[] }[] = [];
  let [page, y] = [{ nodes: [] as SceneNode[], links: [] as Link[] }, margin];
  pages.push(page);

  /** `start` is from the side on which lines start. */
  const boxAt = (start: Mm, wide: Mm, height: Mm): Box => ({
    x: margin + (typesetter.rightToLeft ? width - start - wide : start),
    y,
    width: wide,
    height,
  });
  const set = (span: PlainSpan, wide: Mm) => {
    const frame = { size: typeSize, width: wide, rightToLeft: typesetter.rightToLeft };
    const block = setPlain(typesetter, [{ families: fonts, ...span }], frame);
    for (const { character } of block.layout.missing) {
      const message = `no font has "${character}", which the bundle needs for "${span.text}"`;
      edition.report(
        'missing-glyph',
        placeOf(edition.game.settings, 'title'),
        message,
        'add a font that has it to fonts/',
      );
    }
    return block;
  };
  const makeRoom = (height: Mm): boolean => {
    if (y + height <= size.height - margin || y === margin) return false;
    [page, y] = [{ nodes: [], links: [] }, margin];
    pages.push(page);
    return true;
  };
  const paragraph = (span: PlainSpan, type = 'P') => {
    const { node, height } = set(span, width);
    makeRoom(height);
    page.nodes.push(group([moved(node, margin, y)], { structure: { type } }));
    y += height + pad;
  };

  const table: Structure = { type: 'Table' };
  const row = (cells: readonly Cell[], part?: PlacedPart) => {
    const columns = cells.map((cell, index) => {
      const start = sum(COLUMNS.slice(0, index + 1)) * width + pad / 2;
      const wide = (COLUMNS[index + 1] ?? 0) * width - 1.5 * pad;
      return { start, wide, lines: cell.map(({ page: to, ...span }) => ({ to, ...set(span, wide) })) };
    });
    const side = (COLUMNS[0] ?? 0) * width - pad;
    const heights = columns.map(({ lines }) => sum(lines.map(({ height }) => height)));
    const height = Math.max(part?.sample ? side : 0, ...heights) + 2 * pad;
    if (makeRoom(height) && part) header();
    if (!part) page.nodes.push(filled(rectangle(boxAt(0, width, height)), tint));
    if (part?.sample) {
      const { component } = part.sample;
      const transform = fitInto(boxOf(component.size), { ...boxAt(pad / 2, side, side), y: y + pad });
      const picture = cardPicture(withoutText(edition.face(part.sample)), component, component.size.width);
      page.nodes.push(group([picture], { transform }));
    }
    const tableRow = { type: 'TR', parent: table };
    for (const { start, wide, lines } of columns) {
      const cell = { type: part ? 'TD' : 'TH', parent: tableRow };
      let top = y + pad;
      for (const { node, height: tall, to } of lines) {
        const box = { ...boxAt(start, wide, tall), y: top };
        const structure = to ? { type: 'Link', parent: cell } : cell;
        page.nodes.push(group([moved(node, box.x, top)], { structure }));
        if (to) page.links.push({ box, to: `#${anchorOfPage(to)}`, structure });
        top += tall;
      }
    }
    y += height;
    page.nodes.push(stroked(polyline([margin, y, margin + width, y]), RULE));
  };
  const header = () => row(HEADINGS.map((words) => [{ text: edition.say(words), weight: 700, colour }]));

  paragraph({ text: `${plainTitle(edition)} · ${guide.subtitle}`, colour: GREY });
  paragraph({ text: edition.say(BUNDLE_WORDS.guide), families: headingFonts, weight: 700, scale: 2.4, colour }, 'H1');
  paragraph({ text: edition.say(BUNDLE_WORDS.actualSize), weight: 700, scale: 1.1 });
  paragraph({ text: howToPrint(edition, guide), scale: 1.1 });
  y += 2 * pad;
  header();
  for (const part of guide.parts) row(cellsOf(edition, part, guide.flip, colour), part);
  y += 2 * pad;
  if (guide.isCredited) paragraph({ text: edition.say(WORDS.credit), scale: 0.85, colour: GREY });
  return pages.map((each) => ({ ...size, ...each }));
}

function howToPrint(edition: Edition, { parts, flip, paper }: Guide): string {
  const isOneJob = parts.every((part) => part.paper.name === paper.name && part.sides !== 'separate');
  if (!isOneJob) return edition.say(BUNDLE_WORDS.partByPart);
  const whole = edition.say(BUNDLE_WORDS.wholeFile, { sides: edition.say(flip ? FLIPS[flip] : BUNDLE_WORDS.oneSided) });
  const sections = parts.flatMap(({ ranges }) => ranges);
  const hasBlanks = (sections.at(-1)?.last ?? 0) - (sections[0]?.first ?? 0) >= sum(sections.map(({ count }) => count));
  return hasBlanks ? `${whole} ${edition.say(BUNDLE_WORDS.blankPages)}` : whole;
}

function cellsOf(edition: Edition, part: PlacedPart, flip: Flip | undefined, colour = BLACK): Cell[] {
  const { format } = edition.resources.text.numbers;
  const { title, makes, ranges, sheets, paper, stock } = part;
  const small = (text: string) => ({ text, scale: 0.9, colour: GREY });
  const pages = ranges.flatMap(({ title: section, first, last }) => [
    ...(section ? [small(section)] : []),
    { text: first === last ? format(first) : `${format(first)}–${format(last)}`, weight: 700, colour, page: first },
  ]);
  const paperName = Object.hasOwn(PAPER_SIZES, paper.name)
    ? paper.name.replace(/^./, (letter) => letter.toUpperCase())
    : edition.say(BUNDLE_WORDS.size, { width: paper.width, height: paper.height });
  const [sides, ...more] = sidesOf(part, flip).map((words) => edition.say(words));
  return [
    [{ text: title, weight: 700, page: ranges[0]?.first }, ...makes.map(small)],
    pages,
    [{ text: format(sheets) }],
    [{ text: sides ?? '' }, ...more.map(small)],
    [{ text: paperName }, small(stock)],
  ];
}

function sidesOf({ sides, step, sheets }: PlacedPart, flip?: Flip): string[] {
  if (sides === 'duplex') return [FLIPS[flip ?? 'long']];
  if (sides === 'book') return [flip ? FLIPS.long : BUNDLE_WORDS.eitherSided];
  if (sides === 'separate') return [BUNDLE_WORDS.oneSided, BUNDLE_WORDS.feedAgain];
  return [
    BUNDLE_WORDS.oneSided,
    ...(step > 1 && sheets > 1 ? [BUNDLE_WORDS.oddPages] : []),
    ...(sides === 'folded' ? [BUNDLE_WORDS.backToBack] : []),
  ];
}
