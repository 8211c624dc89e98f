import { WHITE } from '../../base/colour.ts';
import { type Box, CENTRED, clamp, ellipse, type Matrix, MM_PER_INCH, type Mm, polyline } from '../../base/geometry.ts';
import { suggestion } from '../../base/messages.ts';
import { pictureName } from '../../base/picture-paths.ts';
import { POKER } from '../../model/sizes.ts';
import { cardPicture } from '../../scene/card-picture.ts';
import { group, moved, type SceneNode, type Structure, solidStroke, stroked } from '../../scene/nodes.ts';
import { drawnElements } from '../../scene/provenance.ts';
import { placeArt } from '../../template/pictures/art.ts';
import { CSS_DPI } from '../../template/svg/properties.ts';
import { splitChart } from '../charts.ts';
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
  const whole = galley.edition.chart(template);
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

export function setPictures(galley: RulebookGalley, block: BlockOf<'pictures'>, measure: Measure): void {
  const { cards, side, width: wanted, caption } = block;
  const { edition, theme } = galley;
  // The pictures are equally wide, so the most slender card sets the height of the rows.
  const [size = POKER] = cards
    .map((card) => card.component.size)
    .sort((a, b) => b.height / b.width - a.height / a.width);
  const evenly = Math.ceil(cards.length / Math.ceil(cards.length / MOST_IN_A_ROW));
  const usual = Math.min(USUAL_CARD_WIDTH, size.width, (measure.width + CARD_GAP) / evenly - CARD_GAP);
  const width = Math.min(wanted ?? usual, measure.width, (0.8 * theme.area.height * size.width) / size.height);
  const inRow = Math.floor((measure.width + CARD_GAP + 1e-6) / (width + CARD_GAP));
  for (let first = 0; first < cards.length; first += inRow) {
    const row = cards.slice(first, first + inRow);
    const margin = (measure.width - row.length * (width + CARD_GAP) + CARD_GAP) / 2;
    const nodes = row.map((card, index) => {
      const x = galley.left(measure, margin + index * (width + CARD_GAP), width);
      return group([moved(cardPicture(edition[side](card), card.component, width), x, 0)], {
        structure: figureIn(measure, card.name),
      });
    });
    if (first > 0) galley.skip(CARD_GAP / theme.size, true);
    galley.addIn(measure, { height: (width * size.height) / size.width, draw: () => ({ nodes }) });
  }
  setCaptionBelow(galley, caption, measure);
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
