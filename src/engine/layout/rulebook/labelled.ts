// A card with numbered parts, and their key.
import { remember } from '../../base/collections.ts';
import { WHITE } from '../../base/colour.ts';
import { type Box, ellipse, intersection, type Matrix, polyline } from '../../base/geometry.ts';
import { suggestion } from '../../base/messages.ts';
import { cardPicture } from '../../scene/card-picture.ts';
import { group, moved, type SceneNode, type Structure, solidStroke, stroked } from '../../scene/nodes.ts';
import { drawnElements } from '../../scene/provenance.ts';
import { boxOfMark, marksIn, wholeSide } from '../../scene/walk.ts';
import { joinGraphics, movedGraphics, sliceOf } from '../paginate.ts';
import type { BlockOf } from './blocks.ts';
import { figureIn } from './figures.ts';
import { DISC_RADIUS, leadersOf } from './leaders.ts';
import { SetText, setLabel } from './set-text.ts';
import type { Measure, RulebookGalley } from './typesetting.ts';

/** The box of the first element of each named part. */
function partsOf(face: SceneNode, transform: Matrix): Map<string, Box> {
  const parts = new Map<string, Box>();
  for (const { part, box } of drawnElements(face, { transform, opensArt: true }))
    if (part && box && !parts.has(part)) parts.set(part, box);
  return parts;
}

/** The boxes of the words and symbols on a card, a line at a time. */
function valuesOn(face: SceneNode, transform: Matrix): Box[] {
  const marks = marksIn(
    wholeSide(group([face], { transform })),
    ({ role }) => role !== 'art',
    ({ role }) => role === 'symbol',
  );
  return marks.flatMap((mark) => {
    const { node } = mark;
    const pieces = node.kind === 'text' ? node.runs.map((run) => ({ ...node, runs: [run] })) : mark.role ? [node] : [];
    return pieces.flatMap((piece) => boxOfMark({ ...mark, node: piece }) ?? []);
  });
}

const isWithin = (box: Box, card: Box) => box.x >= card.x && box.x + box.width <= card.x + card.width;

/** A book may be set several times, and its leaders are found once. */
const routes = new WeakMap<BlockOf<'labelled'>, ReturnType<typeof leadersOf>>();

/** A number on a disc, around 0, 0. */
function disc(galley: RulebookGalley, number: number): SceneNode {
  const words = setLabel(galley, number, { scale: (1.3 * DISC_RADIUS) / galley.theme.size, bold: true });
  const digits = movedGraphics(words.draw(), -words.width / 2, -words.height / 2);
  return group([
    { kind: 'shape', path: ellipse(0, 0, DISC_RADIUS), fill: WHITE, stroke: solidStroke(0.3, galley.theme.colour) },
    ...digits.nodes,
  ]);
}

export function setLabelled(galley: RulebookGalley, block: BlockOf<'labelled'>, measure: Measure): void {
  const { card, labels, place } = block;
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
  const transform: Matrix = [scale, 0, 0, scale, left, 0];
  const outline = { x: left, y: 0, width, height: size.height * scale };
  const parts = partsOf(face, transform);
  const pointers = labels.flatMap(({ part }, index) => {
    const box = parts.get(part);
    if (box) return { number: index + 1, box: isWithin(box, outline) ? box : (intersection(box, outline) ?? box) };
    const hint = suggestion(part, parts.keys(), `put part="${part}" on an element of the card's template`);
    if (!edition.problems.hasErrorOn(card))
      edition.problems.report('unknown-part', place(), `${card.name} has no part "${part}"`, hint);
    return [];
  });

  const nodes = [moved(cardPicture(face, card.component, width), left, 0)];
  const { leaders, isClear } = remember(routes, block, () => {
    const values = valuesOn(face, transform).flatMap((box) => intersection(box, outline) ?? []);
    return leadersOf({ card: outline, parts: pointers.map(({ box }) => box), values });
  });
  if (!isClear)
    edition.problems.note(
      `In the rulebook, a part of ${card.name} is so closely surrounded that its line crosses a value.`,
    );
  const middle = ({ box }: { box: Box }) => box.y + box.height / 2;
  let { height } = outline;
  for (const [at, { number }] of [...pointers.entries()].sort(([, one], [, other]) => middle(one) - middle(other))) {
    const leader = leaders[at] ?? [];
    const [from, tip] = [leader[0], leader.at(-1)];
    if (!from || !tip) continue;
    const path = polyline(leader.flatMap(({ x, y }) => [x, y]));
    height = Math.max(height, from.y + DISC_RADIUS, ...leader.map(({ y }) => y));
    nodes.push(
      // As art, the halo thins away in low ink, where a plain light line on a dark card would turn dark.
      group([stroked(path, solidStroke(0.7, WHITE))], { role: 'art' }),
      { kind: 'shape', path: ellipse(tip.x, tip.y, 0.65), fill: theme.colour, stroke: solidStroke(0.2, WHITE) },
      stroked(path, solidStroke(0.3, theme.colour)),
      moved(disc(galley, number), from.x, from.y),
    );
  }
  const start = galley.slices.length;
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
