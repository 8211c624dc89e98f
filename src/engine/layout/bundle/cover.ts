// The cover of a bundle: the deck's own, or its title above some of its pieces.

import { groupBy, sum } from '../../base/collections.ts';
import { rgb, WHITE } from '../../base/colour.ts';
import {
  type Box,
  boxOf,
  grow,
  type Mm,
  multiply,
  rectangle,
  rotation,
  type Size,
  scaling,
  transformPath,
  translation,
} from '../../base/geometry.ts';
import type { Card } from '../../model/game.ts';
import { outlineOf } from '../../model/outline.ts';
import { isCard, kindOf } from '../../model/piece-kind.ts';
import { cardPicture, withoutText } from '../../scene/card-picture.ts';
import { filled, group, moved, type Page, type SceneNode } from '../../scene/nodes.ts';
import type { Edition } from '../../template/edition.ts';
import { plainTitle, setPlain } from '../plain-text.ts';
import { ownCover } from '../rulebook/rulebook.ts';
import { themeOf } from '../rulebook/typesetting.ts';
import { type Selection, sampleCards } from '../selection.ts';

const SHADOW = rgb(0, 0, 0, 0.22);

interface Cover {
  readonly cards: Selection['cards'];
  readonly subtitle: string;
  readonly rulebookPages: number;
  readonly isLowInk: boolean;
}

export function coverPage(edition: Edition, size: Size, cover: Cover): Page {
  const own = ownCover(edition, size, cover.rulebookPages);
  const structure = { type: 'Figure', alt: `${plainTitle(edition)} · ${cover.subtitle}` };
  return { ...size, nodes: [group(own ? [own] : builtInCover(edition, size, cover), { structure })] };
}

function builtInCover(edition: Edition, size: Size, { cards, subtitle, isLowInk }: Cover): SceneNode[] {
  const { colour, tint, headingFonts: families } = themeOf(edition, size);
  const unit = size.width / 21;
  const panel = grow(boxOf(size), -unit);
  const band = { ...panel, height: 0.27 * panel.height };
  const width = band.width - 2 * unit;
  const words = [
    { span: { text: plainTitle(edition), families, weight: 700 }, size: 1.8 * unit, height: 0.62 * band.height },
    { span: { text: subtitle, smallCaps: true }, size: 0.65 * unit, height: 0.15 * band.height },
  ].map(({ span, ...frame }) =>
    setPlain(edition.resources.typesetter, [{ ...span, colour: WHITE }], {
      ...frame,
      width,
      minSize: 0.25 * unit,
      align: 'center',
      lineHeight: 1.1,
    }),
  );
  const [heading, line] = words;
  const top = band.y + (band.height - sum(words.map(({ height }) => height)) - unit / 4) / 2;
  const table = grow({ ...panel, y: band.y + band.height, height: panel.height - band.height }, -unit);
  const pieces = spread(cards, table).flatMap((placed) => drawPiece(edition, placed, isLowInk ? 0 : unit / 12));
  const grounds = [filled(rectangle(panel), tint), filled(rectangle(band), colour)];
  return [
    // Low ink outlines each area, and a clip would break that line at the corners.
    isLowInk
      ? filled(rectangle(band, unit / 2), colour)
      : group(grounds, { clip: { path: rectangle(panel, unit / 2) } }),
    ...(heading && line
      ? [moved(heading.node, band.x + unit, top), moved(line.node, band.x + unit, top + heading.height + unit / 4)]
      : []),
    ...pieces,
  ];
}

interface PlacedPiece {
  readonly card: Card;
  /** Where its middle lies. */
  readonly x: Mm;
  readonly y: Mm;
  readonly scale: number;
  /** Degrees clockwise. */
  readonly turn: number;
}

function drawPiece(edition: Edition, { card, x, y, scale, turn }: PlacedPiece, shadow: Mm): SceneNode[] {
  const { component } = card;
  const { width, height } = component.size;
  const toPage = multiply(
    multiply(translation(x, y), rotation(turn)),
    translation((-scale * width) / 2, (-scale * height) / 2),
  );
  const under = transformPath(
    multiply(multiply(translation(shadow / 2, shadow), toPage), scaling(scale)),
    outlineOf(component),
  );
  const picture = cardPicture(withoutText(edition.face(card)), component, scale * width);
  return [...(shadow > 0 ? [filled(under, SHADOW)] : []), group([picture], { transform: toPage })];
}

/**
 * From the top down: how many pieces a row has, how many rows a kind gets if it is alone, its share of the height, and
 * how its pieces lie.
 */
const ROWS = [
  { kind: 'boards', most: 2, alone: 1, weight: 5.5, pitch: 0.6, turn: 7, arc: 0 },
  { kind: 'cards', most: 5, alone: 2, weight: 4, pitch: 0.52, turn: 8, arc: 0.024 },
  { kind: 'tokens', most: 6, alone: 4, weight: 1.5, pitch: 1.15, turn: 0, arc: 0 },
] as const;

/** How far a row lies over the one above it, as a share of its height. */
const OVERLAP = 0.3;
/** No piece is shown larger than this, lest its art look coarse. */
const LARGEST_SCALE = 1.6;

function rowOf(card: Card): (typeof ROWS)[number]['kind'] {
  if (isCard(card)) return 'cards';
  return ['mat', 'board'].includes(kindOf(card.component)) ? 'boards' : 'tokens';
}

/** Lays boards at the back, a hand of cards before them, and tokens in front. */
function spread(cards: Selection['cards'], area: Box): PlacedPiece[] {
  const kinds = groupBy(cards, ({ card }) => rowOf(card));
  const rows = ROWS.flatMap((row) => {
    const lines = kinds.size === 1 ? row.alone : 1;
    const shown = fromEachComponent(kinds.get(row.kind) ?? [], lines * row.most);
    const each = Math.ceil(shown.length / Math.ceil(shown.length / row.most));
    return Array.from({ length: shown.length && Math.ceil(shown.length / each) }, (_, at) => ({
      ...row,
      shown: shown.slice(at * each, (at + 1) * each),
    }));
  });
  const lapOf = (index: number) => (rows[index - 1]?.kind === 'boards' ? OVERLAP : -0.12 * Math.min(1, index));
  const share = area.height / sum(rows.map(({ weight }, index) => weight * (1 - lapOf(index))));
  const sized = rows.map(({ shown, weight, pitch, turn, arc }) => {
    // Sizes are drawn nearer to one another, so that the smallest piece can still be made out.
    const longest = shown.map(({ component: { size } }) => Math.max(size.width, size.height));
    const pieces = shown.map((card, at) => {
      const own = (Math.max(...longest) / (longest[at] ?? 1)) ** 0.5;
      return { card, own, width: own * card.component.size.width, height: own * card.component.size.height };
    });
    const [tallest, widest] = [
      Math.max(...pieces.map(({ height }) => height)),
      Math.max(...pieces.map(({ width }) => width)),
    ];
    const lean = Math.sin((turn * Math.max(1, pieces.length - 1) * Math.PI) / 360);
    const wide = widest * (1 + pitch * (pieces.length - 1)) + lean * tallest;
    const tall = tallest * (1 + (arc * (pieces.length - 1) ** 2) / 4) + lean * widest;
    const scale = Math.min(area.width / wide, (share * weight) / tall, LARGEST_SCALE);
    return { pieces, scale, turn, height: scale * tall, step: scale * widest * pitch, drop: scale * tallest * arc };
  });
  let top = area.y + (area.height - sum(sized.map(({ height }, index) => height * (1 - lapOf(index))))) / 2;
  return sized.flatMap(({ pieces, scale, turn, height, step, drop }, index) => {
    top += height * (1 - lapOf(index));
    const middle = (pieces.length - 1) / 2;
    const placed = pieces.map(({ card, own }, at) => ({
      card,
      x: area.x + area.width / 2 + (at - middle) * step,
      y: top - height / 2 + drop * ((at - middle) ** 2 - middle ** 2 / 2),
      scale: scale * own,
      turn: pieces.length === 1 ? -turn / 2 : (at - middle) * turn,
    }));
    // The middle one lies on top.
    return placed.sort((one, other) => Math.abs(other.turn) - Math.abs(one.turn));
  });
}

/** Takes from each component in turn, so that none is left out for a larger one. */
function fromEachComponent(cards: Selection['cards'], most: number): Card[] {
  const lists = [...groupBy(cards, ({ card }) => card.component).values()];
  const turns = lists.flatMap((list) => list.slice(0, most).map((_, turn) => ({ list, turn })));
  const taken = turns.sort((one, other) => one.turn - other.turn).slice(0, most);
  return lists.flatMap((list) => sampleCards(list, taken.filter((each) => each.list === list).length));
}
