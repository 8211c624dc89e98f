// A card with numbered parts, and their key.
import { WHITE } from '../../base/colour.ts';
import { type Box, clamp, ellipse, type Matrix, type Mm, polyline } from '../../base/geometry.ts';
import { suggestion } from '../../base/messages.ts';
import { cardPicture } from '../../scene/card-picture.ts';
import { group, moved, type SceneNode, type Structure, solidStroke, stroked } from '../../scene/nodes.ts';
import { drawnElements } from '../../scene/provenance.ts';
import { joinGraphics, movedGraphics, sliceOf } from '../paginate.ts';
import type { BlockOf } from './blocks.ts';
import { figureIn } from './figures.ts';
import { SetText, setLabel } from './set-text.ts';
import type { Measure, RulebookGalley } from './typesetting.ts';

const DISC_RADIUS = 2.3;
const TIP_GAP = 0.8;

/** The box of the first element of each named part. */
function partsOf(face: SceneNode, transform: Matrix): Map<string, Box> {
  const parts = new Map<string, Box>();
  for (const { part, box } of drawnElements(face, { transform, opensArt: true }))
    if (part && box && !parts.has(part)) parts.set(part, box);
  return parts;
}

/** A number on a disc, around 0, 0. */
function disc(galley: RulebookGalley, number: number): SceneNode {
  const words = setLabel(galley, number, { scale: (1.3 * DISC_RADIUS) / galley.theme.size, bold: true });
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
    const words = new SetText(galley, label.words, { scale: 0.92, lineHeight: 1.2 }, measure.width - indent).carried();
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
