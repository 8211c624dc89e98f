import { remember, sum } from '../../base/collections.ts';
import { CENTRED, MM_PER_INCH, type Mm, type Size } from '../../base/geometry.ts';
import { pictureName } from '../../base/picture-paths.ts';
import type { Card, Side } from '../../model/game.ts';
import { lookOf } from '../../model/looks.ts';
import { cardPicture } from '../../scene/card-picture.ts';
import { wordsIn } from '../../scene/glyphs.ts';
import { group, moved, type Structure } from '../../scene/nodes.ts';
import type { FigureDrawing } from '../../template/draw-template.ts';
import { placeArt } from '../../template/pictures/art.ts';
import { CSS_DPI } from '../../template/svg/properties.ts';
import { embeddedChart, splitChart } from '../charts.ts';
import { type Graphics, joinGraphics, movedGraphics, sliceOf } from '../paginate.ts';
import { printedName } from '../plain-text.ts';
import { anchorOf, type BlockOf, type Inlines, textOf } from './blocks.ts';
import { SetText } from './set-text.ts';
import { type Measure, RulebookGalley } from './typesetting.ts';

// Sets the rulebook's figures: charts, pictures of cards, galleries and illustrations.
const CARD_GAP = 2.5;
const USUAL_CARD_WIDTH = 48;
const MOST_IN_A_ROW = 4;
/** These are shares of the page's height. A chart that fills the page leaves room for a heading above it. */
const TALLEST_CHART = 0.93;
const TALLEST_ILLUSTRATION = 0.6;
/** A small picture is not blown up to fill the column: a raster one stays this sharp, and an SVG at its own size. */
const RASTER_DPI = 200;
const GALLERY_CARD_WIDTH = 42;
/** A picture with text beside it takes these shares of the column. */
const BESIDE = { usual: 0.4, most: 0.65 };

export const figureIn = ({ parent }: Measure, alt: string): Structure => ({ type: 'Figure', parent, alt });

/** A book is set several times, and its charts are drawn once. */
const charts = new WeakMap<BlockOf<'chart'>, FigureDrawing | undefined>();

export function setChart(galley: RulebookGalley, block: BlockOf<'chart'>, measure: Measure, mayFloat: boolean): void {
  const { name, template } = block;
  const whole = remember(charts, block, () => embeddedChart(galley.edition, template));
  if (!whole || whole.height <= 0) return;
  const room = TALLEST_CHART * galley.theme.area.height;
  const toWidth = Math.min(1, measure.width / whole.width);
  for (const chart of splitChart(whole, room / toWidth)) {
    const usual = Math.min(chart.height * toWidth, room);
    const draw = (height = usual) => {
      const scale = height / chart.height;
      const x = galley.left(measure) + (measure.width - chart.width * scale) / 2;
      return {
        nodes: [group([chart.root], { transform: [scale, 0, 0, scale, x, 0], structure: figureIn(measure, name) })],
      };
    };
    const anchors = galley.apparatus.references.index?.mentionsIn(wordsIn(chart.root)).map(({ anchor }) => anchor);
    galley.addIn(measure, { height: usual, draw, anchors, ...(measure.isWide && mayFloat && { span: 'float' }) });
  }
}

const sizeOf = (card: Card) => card.component.size;
const isMat = (card: Card) => lookOf(card.component) === 'mat';
const largest = (cards: readonly Card[], side: keyof Size) =>
  cards.reduce((most, card) => Math.max(most, sizeOf(card)[side]), 0);
const widthOfRow = (row: readonly Card[], scale: number) =>
  sum(row.map((card) => sizeOf(card).width * scale + CARD_GAP)) - CARD_GAP;

/** Pieces side by side from `start`, with their middles on one line. */
function drawRow(galley: RulebookGalley, row: readonly Card[], side: Side, at: RowPlace, measure: Measure) {
  const { start, height, scale } = at;
  let next = start;
  return row.map((card) => {
    const width = sizeOf(card).width * scale;
    const picture = cardPicture(galley.edition[side](card), card.component, width, side);
    const [x, y] = [galley.left(measure, next, width), (height - sizeOf(card).height * scale) / 2];
    next += width + CARD_GAP;
    return group([moved(picture, x, y)], { structure: figureIn(measure, card.name) });
  });
}

interface RowPlace {
  readonly start: Mm;
  readonly height: Mm;
  readonly scale: number;
}

/** Nothing is larger than life, a card is small enough to stand beside others, and a board may fill the column. */
function usualScale(cards: readonly Card[], room: Mm): number {
  const evenly = Math.ceil(cards.length / Math.ceil(cards.length / MOST_IN_A_ROW));
  const small = cards.filter((card) => !isMat(card));
  let scale = Math.min(1, USUAL_CARD_WIDTH / largest(small, 'width'));
  for (let first = 0; first < small.length; first += evenly) {
    const row = small.slice(first, first + evenly);
    scale = Math.min(scale, (room - CARD_GAP * (row.length - 1)) / sum(row.map((card) => sizeOf(card).width)));
  }
  return scale;
}

function rowsOf(cards: readonly Card[], scale: number, room: Mm): Card[][] {
  const rows: Card[][] = [];
  for (const card of cards) {
    const last = rows.at(-1);
    if (last && widthOfRow([...last, card], scale) <= room + 1e-6) last.push(card);
    else rows.push([card]);
  }
  return rows;
}

const anchorsOf = (row: readonly Card[], side: Side) =>
  side === 'face' ? row.map(({ id }) => anchorOf('card', id)) : [];

/** All the pieces of a figure have one scale, so that their sizes can be compared. */
export function setPictures(galley: RulebookGalley, block: BlockOf<'pictures'>, measure: Measure): void {
  const { cards, side, width: wanted, caption } = block;
  const { theme } = galley;
  const widest = largest(cards, 'width');
  const scale = Math.min(
    wanted === undefined ? usualScale(cards, measure.width) : wanted / widest,
    measure.width / widest,
    (0.8 * theme.area.height) / largest(cards, 'height'),
  );
  for (const [index, row] of rowsOf(cards, scale, measure.width).entries()) {
    const [start, height] = [(measure.width - widthOfRow(row, scale)) / 2, largest(row, 'height') * scale];
    const nodes = drawRow(galley, row, side, { start, height, scale }, measure);
    if (index > 0) galley.skip(CARD_GAP / theme.size, true);
    galley.addIn(measure, { height, anchors: anchorsOf(row, side), draw: () => ({ nodes }) });
  }
  setCaptionBelow(galley, caption, measure);
}

/** Cards in rows over as many pages as they need, each with its name below it. */
export function setGallery(galley: RulebookGalley, block: BlockOf<'gallery'>, measure: Measure): void {
  const { cards, side, width: wanted, hasNames, place } = block;
  const { theme, edition } = galley;
  const widest = largest(cards, 'width');
  const across = Math.max(1, Math.round(measure.width / (GALLERY_CARD_WIDTH + CARD_GAP)));
  const usual = Math.min(widest, (measure.width + CARD_GAP) / across - CARD_GAP);
  const scale = Math.min(
    Math.min(wanted ?? usual, measure.width) / widest,
    (0.8 * theme.area.height) / largest(cards, 'height'),
  );
  // A small token leaves room for its name.
  const cell = Math.min(measure.width, Math.max(widest * scale, hasNames ? 6 * theme.size : 0));
  const count = Math.floor((measure.width + CARD_GAP + 1e-6) / (cell + CARD_GAP));
  const margin = (measure.width + CARD_GAP - count * (cell + CARD_GAP)) / 2;
  for (let first = 0; first < cards.length; first += count) {
    const row = cards.slice(first, first + count);
    const height = largest(row, 'height') * scale;
    const cells = row.map((card, at) => {
      const words = hasNames ? [{ text: printedName(edition, card), place }] : [];
      const name = new SetText(galley, words, { scale: 0.8, align: 'center', role: 'listing' }, cell);
      return { card, name, start: margin + at * (cell + CARD_GAP) };
    });
    const draw = () =>
      joinGraphics(
        cells.flatMap(({ card, name, start }) => [
          {
            nodes: drawRow(
              galley,
              [card],
              side,
              { start: start + (cell - sizeOf(card).width * scale) / 2, height, scale },
              measure,
            ),
          },
          ...(hasNames
            ? [
                movedGraphics(
                  name.draw({ type: 'Caption', parent: measure.parent }),
                  galley.left(measure, start, cell),
                  height + 0.5,
                ),
              ]
            : []),
        ]),
      );
    if (first > 0) galley.skip(CARD_GAP / theme.size, true);
    const below = hasNames ? 0.5 + Math.max(...cells.map(({ name }) => name.height)) : 0;
    galley.addIn(measure, { height: height + below, anchors: anchorsOf(row, side), draw });
  }
}

/** Sets a picture at one side of the measure. It takes no height, and the text after it keeps clear of it. */
export function setBeside(galley: RulebookGalley, block: BlockOf<'pictures' | 'illustration'>, measure: Measure): void {
  const pieces = block.kind === 'pictures' ? block.cards : [];
  const natural = block.kind === 'pictures' ? widthOfRow(pieces, 1) : naturalSize(galley, block).width;
  const wanted =
    block.width && (pieces.length > 0 ? widthOfRow(pieces, block.width / largest(pieces, 'width')) : block.width);
  const width = Math.min(wanted ?? Math.min(natural, BESIDE.usual * measure.width), BESIDE.most * measure.width);
  const isAtStart = block.beside === 'left';
  const own = { ...measure, indent: measure.indent + (isAtStart ? 0 : measure.width - width), width };
  const aside = new RulebookGalley(galley.edition, galley.theme, galley.apparatus);
  if (block.kind === 'pictures') setPictures(aside, block, own);
  else setIllustration(aside, block, own);
  // The top of a line's letters is a little below the top of the line.
  let depth = 0.25 * galley.theme.size;
  const parts = aside.slices.map(({ spaceBefore = 0, height, draw }): Graphics => {
    depth += spaceBefore + height;
    return movedGraphics(draw?.() ?? { nodes: [] }, 0, depth - height);
  });
  galley.addIn(measure, {
    height: 0,
    keepWithNext: true,
    anchors: aside.slices.flatMap(({ anchors = [] }) => anchors),
    notes: aside.slices.flatMap(({ notes = [] }) => notes),
    draw: () => joinGraphics(parts),
  });
  galley.obstacle = { from: own.indent - CARD_GAP, to: own.indent + width + CARD_GAP, isAtStart, depth: depth + 0.5 };
}

/** The share of the column that the pictures in a list of contents have, and their greatest height. */
const CONTENTS = { share: 0.42, height: 30 };

/** Each component has as many of its pieces as fit beside its line. All but the boards are in proportion. */
export function setBoxContents(galley: RulebookGalley, { items }: BlockOf<'contents'>, measure: Measure): void {
  const room = CONTENTS.share * measure.width;
  const fitting = (cards: readonly Card[]) =>
    Math.min(1, room / largest(cards, 'width'), CONTENTS.height / largest(cards, 'height'));
  const shared = fitting(items.flatMap(({ cards }) => cards.slice(0, 1)).filter((card) => !isMat(card)));
  const indent = room + 1.5 * CARD_GAP;
  for (const [index, { cards, words }] of items.entries()) {
    const scale = Math.min(shared, fitting(cards));
    const most = Math.floor((room + CARD_GAP + 1e-6) / (largest(cards, 'width') * scale + CARD_GAP));
    const row = cards.slice(0, Math.min(most, MOST_IN_A_ROW));
    const text = new SetText(galley, words, {}, measure.width - indent).carried();
    const height = Math.max(text.height, largest(row, 'height') * scale);
    const nodes = drawRow(galley, row, 'face', { start: (room - widthOfRow(row, scale)) / 2, height, scale }, measure);
    const x = galley.left(measure, indent, measure.width - indent);
    const draw = () =>
      joinGraphics([
        { nodes },
        movedGraphics(text.draw({ type: 'P', parent: measure.parent }), x, (height - text.height) / 2),
      ]);
    if (index > 0) galley.skip(CARD_GAP / galley.theme.size);
    galley.addIn(measure, { height, draw });
  }
}

function naturalSize({ edition }: RulebookGalley, { path, place }: BlockOf<'illustration'>) {
  const art = edition.resources.icons.picture(path, place, edition.problems.report);
  return { art, width: (art.viewBox.width / (art.part ? RASTER_DPI : CSS_DPI)) * MM_PER_INCH };
}

export function setIllustration(galley: RulebookGalley, block: BlockOf<'illustration'>, measure: Measure): void {
  const { path, caption } = block;
  const { resources } = galley.edition;
  const { art, width: natural } = naturalSize(galley, block);
  const aspect = art.viewBox.width / art.viewBox.height;
  const width = Math.min(
    block.width ?? natural,
    measure.width,
    TALLEST_ILLUSTRATION * galley.theme.area.height * aspect,
  );
  const box = { x: galley.left(measure) + (measure.width - width) / 2, y: 0, width, height: width / aspect };
  const node = group([placeArt(art, box, CENTRED, resources)], {
    structure: figureIn(measure, textOf(caption) || pictureName(path)),
  });
  galley.addIn(measure, sliceOf(node, box.height));
  setCaptionBelow(galley, caption, measure);
}

function setCaptionBelow(galley: RulebookGalley, caption: Inlines, measure: Measure): void {
  if (caption.length === 0) return;
  const last = galley.slices.length - 1;
  galley.skip(0.35, true);
  const text = new SetText(galley, caption, { scale: 0.85, italic: true, align: 'center' }, measure.width);
  text.addTo(measure, { type: 'Caption', parent: measure.parent });
  galley.keep(last, galley.slices.length - 1);
}
