// The pictures of a piece in the proof, with their guides.

import { type Colour, rgb, WHITE } from '../../base/colour.ts';
import {
  type Box,
  boxOf,
  grow,
  intersection,
  joinPaths,
  type Mm,
  type Path,
  polyline,
  rectangle,
  type Size,
  scaling,
} from '../../base/geometry.ts';
import { hasComponents, isCutAnew } from '../../model/cut.ts';
import type { Component, Game, Side } from '../../model/game.ts';
import { grownOutlineOf, outlineOf, seenFrom } from '../../model/outline.ts';
import { group, moved, type SceneNode, solidStroke, stroked } from '../../scene/nodes.ts';
import type { Edition } from '../../template/edition.ts';
import { sidesOf } from '../../template/project.ts';
import { gap, heightOf, type Slice, sliceOf } from '../paginate.ts';
import { finishesOver } from './finishes.ts';
import { copyShown, type MarkedCard, type Proof, type ProofEntry } from './model.ts';
import {
  COLOURS,
  COLUMN_GAP,
  drawAt,
  type ProofTypesetter,
  SMALL,
  STYLES,
  sideBySide,
  unbroken,
} from './typesetting.ts';

const SIDE_NAMES = { face: 'Face', back: 'Back' };

export interface CardFigure {
  readonly caption: string;
  readonly drawing: SceneNode;
  readonly component: Component;
  readonly side: Side;
  readonly changed?: readonly Box[] | 'whole';
}

/** The figures of an entry, in the sets that belong side by side. */
export function figuresOf({ edition, since }: Proof, entry: ProofEntry, drawn: MarkedCard | undefined): CardFigure[][] {
  const old = since?.old;
  const { component } = entry.card;
  const now = (side: Side, caption: string): CardFigure => ({
    caption: drawn?.[side] ? caption : `${caption}: none`,
    drawing: drawn?.[side] ?? group([]),
    component,
    side,
  });
  const was = entry.kind === 'changed' ? entry.change.old : entry.card;
  const oldSides = old ? sidesOf(old.project, was.component) : [];
  const before = (from: Edition, side: Side): CardFigure => ({
    caption: `${SIDE_NAMES[side]}, before${oldSides.includes(side) ? '' : ': none'}`,
    drawing: oldSides.includes(side) ? from[side](was, copyShown(entry)) : group([]),
    component: was.component,
    side,
  });
  if (!drawn) return old && entry.kind !== 'added' && was.count > 0 ? oldSides.map((side) => [before(old, side)]) : [];
  if (entry.kind !== 'changed' || !old || was.count === 0)
    return sidesOf(edition.project, component).map((side) => [now(side, SIDE_NAMES[side])]);
  if (entry.change.areas.size === 0) return [[now('face', 'Face, before and after')]];
  const isRecut = isCutAnew(entry.change.piece);
  return Array.from(entry.change.areas, ([side, changed]) =>
    [before(old, side), now(side, `${SIDE_NAMES[side]}, after`)].map((figure) => ({
      ...figure,
      changed: isRecut ? 'whole' : changed,
    })),
  );
}

const FIGURE_GAP: Mm = 4;
const CAPTION_HEIGHT: Mm = 4.5;
/** Room for a caption under the smallest token. */
const LEAST_WIDTH: Mm = 20;
/** A board that must shrink anyway leaves the rest of its page to its notes. */
const BOARD_SHARE = 0.72;
const TEXT_WIDTH = { comfortable: 72, least: 48 };

/**
 * Finds the best place for a card's pictures in a page's room. The figures of a set stay side by side.
 * They are made smaller, and say so, only if the paper cannot hold them. Without `textAt`, the text goes below them.
 */
export function arrangeFigures(
  sets: readonly (readonly CardFigure[])[],
  room: Size,
  { bleed, game, isCompact }: { bleed: Mm; game: Game; isCompact: boolean },
  typesetter: ProofTypesetter,
): { slices: readonly Slice[]; textAt?: Mm } {
  if (sets.length === 0) return { slices: [] };
  const figures = sets.flat();
  const largest = (side: keyof Size) => Math.max(...figures.map(({ component }) => component.size[side])) + 2 * bleed;
  const across = Math.max(...sets.map(({ length }) => length));
  const fitIn = (height: Mm) =>
    Math.min(
      (room.width - (across - 1) * FIGURE_GAP) / across / largest('width'),
      (height - CAPTION_HEIGHT) / largest('height'),
    );
  const scale =
    fitIn(room.height) >= 1 ? 1 : Math.floor(fitIn(room.height * (hasComponents(game) ? BOARD_SHARE : 1)) * 100) / 100;
  const [width, height] = [Math.max(LEAST_WIDTH, largest('width') * scale), largest('height') * scale];
  const widthOf = (count: number) => count * (width + FIGURE_GAP) - FIGURE_GAP;

  const row = (some: readonly CardFigure[]): Slice[] =>
    sideBySide(
      ...some.map((figure, index) => {
        const { caption } = figure;
        const words = scale < 1 ? `${caption}, at ${Math.round(scale * 100)}% of its size` : caption;
        const line = typesetter.line(words, STYLES.aside, width, SMALL);
        const picture = sliceOf(withGuides(figure, bleed, scale, hasComponents(game)), height);
        const below = sliceOf(group(drawAt(line, 0, 0.8)), CAPTION_HEIGHT);
        return { x: index * (width + FIGURE_GAP), slices: [unbroken([picture, below])] };
      }),
    );
  const beside = (count: number) => room.width - widthOf(count) - COLUMN_GAP;
  if (beside(figures.length) >= TEXT_WIDTH[isCompact ? 'least' : 'comfortable'])
    return { slices: row(figures), textAt: widthOf(figures.length) + COLUMN_GAP };
  const rows = sets.flatMap((set, index) => (index > 0 ? [gap(2), ...row(set)] : row(set)));
  const rowFits = widthOf(figures.length) <= room.width + 1e-6;
  if (beside(across) >= TEXT_WIDTH.least && (heightOf(rows) <= room.height || !rowFits))
    return { slices: rows, textAt: widthOf(across) + COLUMN_GAP };
  return { slices: rowFits ? row(figures) : rows };
}

/** How far inside the trim most printers want text to stay. */
export const SAFE_MARGIN: Mm = 3;

interface Guide {
  readonly colour: Colour;
  readonly width: Mm;
  readonly dash: readonly number[];
}

// The guides differ in line as well as in colour, so that they can be told apart in black and white.
export const GUIDES = {
  trim: { colour: COLOURS.ink, width: 0.15, dash: [] },
  bleed: { colour: COLOURS.grey, width: 0.15, dash: [0.3, 0.6] },
  safe: { colour: rgb(0, 130, 200), width: 0.15, dash: [1.5, 1] },
  fold: { colour: COLOURS.green, width: 0.15, dash: [2, 0.6, 0.3, 0.6] },
  changed: { colour: rgb(240, 90, 0), width: 0.35, dash: [] },
} satisfies Record<string, Guide>;

/** The veil pales what has not changed, because no colour of frame stands out on every card. */
const VEIL = rgb(255, 255, 255, 0.55);

/** White lies under the line, so that it shows on dark art too. */
function guideLines(path: Path, { colour, width, dash }: Guide, scale = 1): SceneNode[] {
  const line = (paint: Colour, wide: Mm) =>
    stroked(path, { ...solidStroke(wide / scale, paint), dash: dash.map((length) => length / scale) });
  return [line(WHITE, width + 0.3), line(colour, width)];
}

export const guideSample = (guide: Guide, length: Mm): SceneNode =>
  group(guideLines(polyline([0, 0, length, 0]), guide));

/** Draws a side with its guides, from the corner of its bleed. With no bleed, it is shown as it is cut. */
export function withGuides(figure: CardFigure, bleed: Mm, scale: number, showsCorners: boolean): SceneNode {
  const { drawing, component, side, changed = [] } = figure;
  const { size, shape } = component;
  const lineAt = (by: Mm) => grownOutlineOf(component, by, side);
  const [edge, trim] = [lineAt(bleed), showsCorners ? outlineOf(component, side) : lineAt(0)];
  const areas =
    changed === 'whole'
      ? [trim]
      : changed.flatMap((box) => intersection(box, boxOf(size)) ?? []).map((box) => rectangle(box));
  const everything = rectangle(grow(boxOf(size), 2 * bleed));
  const veil: SceneNode = { kind: 'shape', path: joinPaths([everything, ...areas]), evenOdd: true, fill: VEIL };
  const scores = shape.kind === 'outline' && shape.scores;
  const nodes = [
    group([drawing, ...finishesOver(drawing, grow(boxOf(size), bleed)), ...(areas.length > 0 ? [veil] : [])], {
      clip: { path: bleed > 0 ? edge : trim },
    }),
    ...(bleed > 0 ? guideLines(edge, GUIDES.bleed, scale) : []),
    ...guideLines(trim, GUIDES.trim, scale),
    ...(bleed > 0 ? guideLines(lineAt(-SAFE_MARGIN), GUIDES.safe, scale) : []),
    ...(scores ? guideLines(seenFrom(side, size, scores), GUIDES.fold, scale) : []),
    // The frame may cross words, so it is thin and has no white under it.
    ...areas.map((path) => stroked(path, solidStroke(GUIDES.changed.width / scale, GUIDES.changed.colour))),
  ];
  return group([moved(group(nodes), bleed, bleed)], { transform: scaling(scale) });
}
