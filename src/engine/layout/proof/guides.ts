import { type Colour, rgb, WHITE } from '../../base/colour.ts';
import { type Box, boxOf, grow, intersection, type Mm, type Size, scaling } from '../../base/geometry.ts';
import { joinPaths, type Path, polyline, rectangle } from '../../base/path.ts';
import { group, moved, type SceneNode, solidStroke } from '../../scene/nodes.ts';
import { COLOURS } from './style.ts';

/** How far inside the trim most printers want text to stay. */
export const SAFE: Mm = 3;

interface Guide {
  readonly colour: Colour;
  readonly width: Mm;
  readonly dash: readonly number[];
}

// Each differs in its line as well as its colour, for a printer with black ink alone.
export const GUIDES = {
  trim: { colour: COLOURS.ink, width: 0.15, dash: [] },
  bleed: { colour: COLOURS.grey, width: 0.15, dash: [0.3, 0.6] },
  safe: { colour: rgb(0, 130, 200), width: 0.15, dash: [1.5, 1] },
  changed: { colour: rgb(240, 90, 0), width: 0.35, dash: [] },
} satisfies Record<string, Guide>;

/** Pales what has not changed, since no colour of frame stands out on every card. What has changed keeps its true colours. */
const VEIL = rgb(255, 255, 255, 0.55);

/** White lies under the line, so that it shows on dark art too. */
function drawn(path: Path, { colour, width, dash }: Guide, scale = 1): SceneNode[] {
  const line = (paint: Colour, wide: Mm): SceneNode => ({
    kind: 'shape',
    path,
    stroke: { ...solidStroke(wide / scale, paint), dash: dash.map((length) => length / scale) },
  });
  return [line(WHITE, width + 0.3), line(colour, width)];
}

export const sampleOf = (guide: Guide, length: Mm): SceneNode => group(drawn(polyline([0, 0, length, 0]), guide));

/** A side with its guides, from the corner of its bleed. */
export function withGuides(
  side: SceneNode,
  size: Size,
  bleed: Mm,
  scale: number,
  changed: readonly Box[] = [],
): SceneNode {
  const trim = boxOf(size);
  const edge = rectangle(grow(trim, bleed));
  const areas = changed.flatMap((box) => intersection(box, trim) ?? []).map((box) => rectangle(box));
  const veil: SceneNode = { kind: 'shape', path: joinPaths([edge, ...areas]), evenOdd: true, fill: VEIL };
  const nodes = [
    group([side], { clip: { path: edge } }),
    ...(areas.length > 0 ? [veil] : []),
    ...drawn(edge, GUIDES.bleed, scale),
    ...drawn(rectangle(trim), GUIDES.trim, scale),
    ...drawn(rectangle(grow(trim, -SAFE)), GUIDES.safe, scale),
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
