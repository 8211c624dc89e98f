import { sum } from '../../base/collections.ts';
import { WHITE } from '../../base/colour.ts';
import {
  type Box,
  CENTRED,
  clamp,
  ellipse,
  type Matrix,
  MM_PER_INCH,
  type Mm,
  polyline,
  type Size,
} from '../../base/geometry.ts';
import { suggestion } from '../../base/messages.ts';
import { pictureName } from '../../base/picture-paths.ts';
import type { Card, Side } from '../../model/game.ts';
import { lookOf } from '../../model/looks.ts';
import { cardPicture } from '../../scene/card-picture.ts';
import { group, moved, type SceneNode, type Structure, solidStroke, stroked } from '../../scene/nodes.ts';
import { drawnElements } from '../../scene/provenance.ts';
import { placeArt } from '../../template/pictures/art.ts';
import { CSS_DPI } from '../../template/svg/properties.ts';
import { embeddedChart, splitChart } from '../charts.ts';
import { joinGraphics, movedGraphics, sliceOf } from '../paginate.ts';
import { type BlockOf, type Inlines, textOf } from './blocks.ts';
import { type Measure, type RulebookGalley, SetText } from './typesetting.ts';

// Sets the rulebook's figures: charts, pictures of cards, labelled cards and illustrations.
const CARD_GAP = 2.5;
const USUAL_CARD_WIDTH = 48;
const MOST_IN_A_ROW = 4;
/** These are shares of the page's height. A chart that fills the page leaves room for a heading above it. */
const TALLEST_CHART = 0.93;
const TALLEST_ILLUSTRATION = 0.6;
/** A small picture is not blown up to fill the column: a raster one stays this sharp, and an SVG at its own size. */
const RASTER_DPI = 200;
const DISC_RADIUS = 2.3;
const TIP_GAP = 0.8;

const figureIn = ({ parent }: Measure, alt: string): Structure => ({ type: 'Figure', parent, alt });

export function setChart(galley: RulebookGalley, block: BlockOf<'chart'>, measure: Measure, mayFloat: boolean): void {
  const { name, template } = block;
  const whole = embeddedChart(galley.edition, template);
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
    galley.addIn(measure, { height: usual, draw, ...(measure.isWide && mayFloat && { span: 'float' }) });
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
  const rows: Card[][] = [];
  for (const card of cards) {
    const last = rows.at(-1);
    if (last && widthOfRow([...last, card], scale) <= measure.width + 1e-6) last.push(card);
    else rows.push([card]);
  }
  for (const [index, row] of rows.entries()) {
    const [start, height] = [(measure.width - widthOfRow(row, scale)) / 2, largest(row, 'height') * scale];
    const nodes = drawRow(galley, row, side, { start, height, scale }, measure);
    if (index > 0) galley.skip(CARD_GAP / theme.size, true);
    galley.addIn(measure, { height, draw: () => ({ nodes }) });
  }
  setCaptionBelow(galley, caption, measure);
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
    const text = new SetText(galley, words, {}, measure.width - indent);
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

export function setIllustration(galley: RulebookGalley, block: BlockOf<'illustration'>, measure: Measure): void {
  const { path, caption, place } = block;
  const { resources, problems } = galley.edition;
  const art = resources.icons.picture(path, place, problems.report);
  const aspect = art.viewBox.width / art.viewBox.height;
  const natural = (art.viewBox.width / (art.part ? RASTER_DPI : CSS_DPI)) * MM_PER_INCH;
  const width = Math.min(natural, measure.width, TALLEST_ILLUSTRATION * galley.theme.area.height * aspect);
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

/** The box of the first element of each named part. */
function partsOf(face: SceneNode, transform: Matrix): Map<string, Box> {
  const parts = new Map<string, Box>();
  for (const { part, box } of drawnElements(face, { transform, opensArt: true }))
    if (part && box && !parts.has(part)) parts.set(part, box);
  return parts;
}

/** A number on a disc, around 0, 0. */
function disc(galley: RulebookGalley, number: number): SceneNode {
  const words = galley.label(number, { scale: (1.3 * DISC_RADIUS) / galley.theme.size, bold: true });
  const digits = movedGraphics(words.draw(), -words.width / 2, -words.height / 2);
  return group([
    { kind: 'shape', path: ellipse(0, 0, DISC_RADIUS), fill: WHITE, stroke: solidStroke(0.3, galley.theme.colour) },
    ...digits.nodes,
  ]);
}

export function setLabelled(
  galley: RulebookGalley,
  { card, labels, place }: BlockOf<'labelled'>,
  measure: Measure,
): void {
  const { edition, theme } = galley;
  const { size } = card.component;
  const face = edition.face(card);
  const width = Math.min(
    size.width,
    measure.width - 6 * DISC_RADIUS,
    (0.6 * theme.area.height * size.width) / size.height,
  );
  const scale = width / size.width;
  const left = galley.left(measure) + (measure.width - width) / 2;
  const parts = partsOf(face, [scale, 0, 0, scale, left, 0]);
  const pointers = labels.flatMap(({ part }, index) => {
    const box = parts.get(part);
    if (box) return { number: index + 1, box, y: box.y + box.height / 2 };
    const hint = suggestion(part, parts.keys(), `put part="${part}" on an element of the card's template`);
    if (!edition.problems.hasErrorOn(card))
      edition.problems.report('unknown-part', place(), `${card.name} has no part "${part}"`, hint);
    return [];
  });

  const nodes = [moved(cardPicture(face, card.component, width), left, 0)];
  const taken: Record<'left' | 'right', Mm> = { left: -DISC_RADIUS, right: -DISC_RADIUS };
  for (const { number, box, y } of pointers.toSorted((a, b) => a.y - b.y)) {
    const lean = box.x + box.width / 2 - (left + width / 2);
    // A part in the middle takes whichever side is freer.
    const side = (Math.abs(lean) > 0.05 * width ? lean < 0 : taken.left <= taken.right) ? 'left' : 'right';
    const discX = side === 'left' ? left - 2 * DISC_RADIUS : left + width + 2 * DISC_RADIUS;
    const discY = Math.max(y, taken[side] + 2.2 * DISC_RADIUS);
    const tipX = clamp(side === 'left' ? box.x - TIP_GAP : box.x + box.width + TIP_GAP, left, left + width);
    const path = polyline([discX, discY, tipX, y]);
    taken[side] = discY;
    nodes.push(
      stroked(path, solidStroke(0.7, WHITE)),
      { kind: 'shape', path: ellipse(tipX, y, 0.65), fill: theme.colour, stroke: solidStroke(0.2, WHITE) },
      stroked(path, solidStroke(0.3, theme.colour)),
      moved(disc(galley, number), discX, discY),
    );
  }
  const start = galley.slices.length;
  const height = Math.max(size.height * scale, taken.left + DISC_RADIUS, taken.right + DISC_RADIUS);
  galley.addIn(measure, sliceOf(group(nodes, { structure: figureIn(measure, card.name) }), height));
  galley.skip(0.6);
  setKey(galley, labels, measure);
  galley.keep(start, galley.slices.length - 1);
}

function setKey(galley: RulebookGalley, labels: BlockOf<'labelled'>['labels'], measure: Measure): void {
  const list: Structure = { type: 'L', parent: measure.parent };
  const indent = 2.8 * DISC_RADIUS;
  for (const [index, label] of labels.entries()) {
    const item: Structure = { type: 'LI', parent: list };
    const words = new SetText(galley, label.words, { scale: 0.92, lineHeight: 1.2 }, measure.width - indent);
    const drop = Math.max(0, DISC_RADIUS - (words.lines[0]?.height ?? 0) / 2);
    const marker = moved(disc(galley, index + 1), galley.left(measure, DISC_RADIUS, 0), DISC_RADIUS);
    const x = galley.left(measure, indent, measure.width - indent);
    const draw = () =>
      joinGraphics([
        { nodes: [group([marker], { structure: { type: 'Lbl', parent: item } })] },
        movedGraphics(words.draw({ type: 'LBody', parent: item }), x, drop),
      ]);
    galley.skip(0.2);
    galley.addIn(measure, { height: Math.max(2 * DISC_RADIUS, drop + words.height), draw });
  }
}
