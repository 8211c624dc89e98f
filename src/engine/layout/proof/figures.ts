// A card's pictures in the proof, with their captions and guides.
import { type Colour, rgb, WHITE } from '../../base/colour.ts';
import { type Box, boxOf, grow, intersection, type Mm, type Size, scaling } from '../../base/geometry.ts';
import { joinPaths, type Path, polyline, rectangle } from '../../base/path.ts';
import { group, moved, type SceneNode, solidStroke } from '../../scene/nodes.ts';
import { gap, heightOf, type Slice, sliceOf } from '../galley.ts';
import {
  COLOURS,
  COLUMN_GAP,
  drawAt,
  type ProofTypesetter,
  SIZES,
  STYLES,
  sideBySide,
  unbroken,
} from './typesetting.ts';

export interface CardFigure {
  readonly caption: string;
  readonly side: SceneNode;
  readonly size: Size;
  readonly changed?: readonly Box[];
}

interface Arrangement {
  readonly slices: readonly Slice[];
  /** Where the text starts beside the figures. It is undefined if the text goes below them. */
  readonly textAt?: Mm;
}

const FIGURE_GAP: Mm = 4;
const CAPTION_HEIGHT: Mm = 4.5;
const TEXT_WIDTH = { comfortable: 72, least: 48 };

/**
 * Finds the best place for a card's pictures in a page's room. The figures of a set stay side by side.
 * They are made smaller, and say so, only if the paper cannot hold them.
 */
export function arrangeFigures(
  sets: readonly (readonly CardFigure[])[],
  room: Size,
  bleed: Mm,
  typesetter: ProofTypesetter,
): Arrangement {
  const figures = sets.flat();
  const largest = (side: keyof Size) => Math.max(...figures.map(({ size }) => size[side])) + 2 * bleed;
  const across = Math.max(...sets.map(({ length }) => length));
  const fit = Math.min(
    (room.width - (across - 1) * FIGURE_GAP) / across / largest('width'),
    (room.height - CAPTION_HEIGHT) / largest('height'),
  );
  const scale = fit >= 1 ? 1 : Math.floor(fit * 100) / 100;
  const [width, height] = [largest('width') * scale, largest('height') * scale];
  const widthOf = (count: number) => count * (width + FIGURE_GAP) - FIGURE_GAP;

  const row = (some: readonly CardFigure[]): Slice[] =>
    sideBySide(
      ...some.map(({ caption, side, size, changed }, index) => {
        const words = scale < 1 ? `${caption}, at ${Math.round(scale * 100)}% of its size` : caption;
        const line = typesetter.line(words, STYLES.aside, width, { size: SIZES.small });
        const picture = sliceOf(withGuides(side, size, bleed, scale, changed), height);
        const below = sliceOf(group(drawAt(line, 0, 0.8)), CAPTION_HEIGHT);
        return { x: index * (width + FIGURE_GAP), slices: [unbroken([picture, below])] };
      }),
    );
  const beside = (count: number) => room.width - widthOf(count) - COLUMN_GAP;
  if (beside(figures.length) >= TEXT_WIDTH.comfortable)
    return { slices: row(figures), textAt: widthOf(figures.length) + COLUMN_GAP };
  const rows = sets.flatMap((set, index) => (index > 0 ? [gap(2), ...row(set)] : row(set)));
  const rowFits = widthOf(figures.length) <= room.width + 1e-6;
  if (beside(across) >= TEXT_WIDTH.least && (heightOf(rows) <= room.height || !rowFits))
    return { slices: rows, textAt: widthOf(across) + COLUMN_GAP };
  return { slices: rowFits ? row(figures) : rows };
}

/** How far inside the trim largest printers want text to stay. */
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
  changed: { colour: rgb(240, 90, 0), width: 0.35, dash: [] },
} satisfies Record<string, Guide>;

/** The veil pales what has not changed, because no colour of frame stands out on every card. */
const VEIL = rgb(255, 255, 255, 0.55);

/** White lies under the line, so that it shows on dark art too. */
function guideLines(path: Path, { colour, width, dash }: Guide, scale = 1): SceneNode[] {
  const line = (paint: Colour, wide: Mm): SceneNode => ({
    kind: 'shape',
    path,
    stroke: { ...solidStroke(wide / scale, paint), dash: dash.map((length) => length / scale) },
  });
  return [line(WHITE, width + 0.3), line(colour, width)];
}

export const guideSample = (guide: Guide, length: Mm): SceneNode =>
  group(guideLines(polyline([0, 0, length, 0]), guide));

/** Draws a side with its guides, from the corner of its bleed. */
function withGuides(side: SceneNode, size: Size, bleed: Mm, scale: number, changed: readonly Box[] = []): SceneNode {
  const trim = boxOf(size);
  const edge = rectangle(grow(trim, bleed));
  const areas = changed.flatMap((box) => intersection(box, trim) ?? []).map((box) => rectangle(box));
  const veil: SceneNode = { kind: 'shape', path: joinPaths([edge, ...areas]), evenOdd: true, fill: VEIL };
  const nodes = [
    group([side], { clip: { path: edge } }),
    ...(areas.length > 0 ? [veil] : []),
    ...guideLines(edge, GUIDES.bleed, scale),
    ...guideLines(rectangle(trim), GUIDES.trim, scale),
    ...guideLines(rectangle(grow(trim, -SAFE_MARGIN)), GUIDES.safe, scale),
    // The frame may cross words, so it is thin and has no white under it.
    ...areas.map(
      (path): SceneNode => ({
        kind: 'shape',
        path,
        stroke: solidStroke(GUIDES.changed.width / scale, GUIDES.changed.colour),
      }),
    ),
  ];
  return group([moved(group(nodes), bleed, bleed)], { transform: scaling(scale) });
}
