// Draws the markers of a shape, such as arrowheads, at its corners and ends.
import svgpath from 'svgpath';
import {
  boxOf,
  fitInto,
  IDENTITY,
  invert,
  multiply,
  type Path,
  parsePath,
  rectangle,
  rotation,
  scaling,
  transformBox,
  transformPoint,
  translation,
} from '../../base/geometry.ts';
import { group, type SceneNode } from '../../scene/nodes.ts';
import { checkAttributes, checkIsInStyle } from './check-attributes.ts';
import { aspectPlacementOf, contentOf, definitionOf, viewBoxOf } from './definitions.ts';
import type { StyledElement } from './document.ts';
import { parseAngle, splitNames } from './properties.ts';

const ATTRIBUTES = splitNames('refX refY markerWidth markerHeight markerUnits orient viewBox preserveAspectRatio');
const PLACES = ['marker-start', 'marker-mid', 'marker-end'];

/** The directions are in degrees. */
interface Vertex {
  readonly x: number;
  readonly y: number;
  arriving?: number;
  leaving?: number;
}

export const hasMarkers = (styled: StyledElement): boolean =>
  styled.declaring('marker') !== undefined || PLACES.some((name) => styled.declaring(name));

export function markersOf(shape: StyledElement, path: Path, context: StyledElement['context']): SceneNode[] {
  const vertices = verticesOf(path, shape.element.name === 'path' ? withinArcs(shape.text('d') ?? '') : new Set());
  const all = shape.declaring('marker');
  if (all && all.text('marker') !== 'none') checkIsInStyle(all, 'marker');
  const places = [vertices.slice(0, 1), vertices.slice(1, -1), vertices.slice(-1)];
  return PLACES.flatMap((name, index) =>
    (places[index] ?? []).flatMap((vertex) => {
      const marker = definitionOf(shape, propertyFor(shape, name), 'marker');
      if (marker) marker.context = context;
      return (marker && drawMarker(marker, vertex, index === 0, shape.extent('stroke-width') ?? 1)) ?? [];
    }),
  );
}

/** `marker` sets all three, and whichever is written nearer to the shape counts. */
function propertyFor(styled: StyledElement | undefined, name: string): string {
  if (!styled || styled.declaring(name) === styled) return name;
  return styled.declaring('marker') === styled ? 'marker' : propertyFor(styled.parent, name);
}

function drawMarker(marker: StyledElement, vertex: Vertex, isStart: boolean, strokeWidth: number) {
  marker.cached('checked', () => checkAttributes(marker, ATTRIBUTES));
  const box = boxOf({ width: marker.extent('markerWidth') ?? 3, height: marker.extent('markerHeight') ?? 3 });
  const scale = marker.choice('markerUnits', ['strokeWidth', 'userSpaceOnUse']) === 'userSpaceOnUse' ? 1 : strokeWidth;
  if (box.width * box.height * scale === 0) return undefined;
  const along = directionAt(vertex);
  const turns = { auto: along, 'auto-start-reverse': isStart ? along + 180 : along };
  const parse = (text: string) => (text === 'auto' || text === 'auto-start-reverse' ? turns[text] : parseAngle(text));
  const turn = marker.read('orient', parse, 'give an angle, or auto') ?? 0;
  const viewBox = viewBoxOf(marker);
  const toBox = viewBox ? fitInto(viewBox, box, aspectPlacementOf(marker)) : IDENTITY;
  const [x, y] = transformPoint(toBox, marker.length('refX') ?? 0, marker.length('refY') ?? 0);
  const steps = [translation(vertex.x, vertex.y), rotation(turn), scaling(scale), translation(-x, -y), toBox];
  const transform = steps.reduce(multiply);
  marker.toOuter = transform;
  const isOpen = /^(visible|auto|inherit)$/.test(marker.text('overflow') ?? marker.own.overflow ?? '');
  const clip = isOpen ? undefined : { path: rectangle(transformBox(invert(toBox), box)) };
  return group(contentOf(marker), { transform, clip });
}

function directionAt({ arriving, leaving }: Vertex): number {
  if (arriving === undefined || leaving === undefined) return arriving ?? leaving ?? 0;
  const half = (arriving + leaving) / 2;
  return Math.abs(arriving - leaving) > 180 ? half + 180 : half;
}

/** An arc becomes several curves. These are the steps that end inside one, and so at no corner. */
function withinArcs(data: string): Set<number> {
  const inside = new Set<number>();
  let step = 0;
  svgpath(data)
    .abs()
    .iterate((segment, _index, x, y) => {
      const curves = segment[0] === 'A' ? (parsePath(`M${x} ${y}${segment.join(' ')}`)?.steps.length ?? 2) - 1 : 1;
      for (let curve = 1; curve < curves; curve++) inside.add(step + curve - 1);
      step += curves;
    });
  return inside;
}

function verticesOf({ steps, points }: Path, skipped: ReadonlySet<number>): Vertex[] {
  const vertices: Vertex[] = [];
  let start: Vertex | undefined;
  let at = 0;
  for (const step of steps) {
    const from = vertices.at(-1);
    const count = step === 'C' ? 3 : step === 'Z' ? 0 : 1;
    const own = Array.from({ length: count }, () => ({ x: points[at++] ?? 0, y: points[at++] ?? 0 }));
    const { x = 0, y = 0 } = own.at(-1) ?? start ?? {};
    const to: Vertex = { x, y };
    vertices.push(to);
    if (step === 'M' || !from) {
      start = to;
      continue;
    }
    // A control point that lies on its end says nothing of the direction there.
    const next = [...own, to].find((point) => isApart(from, point));
    const last = [from, ...own].findLast((point) => isApart(point, to));
    from.leaving = next ? direction(from, next) : from.arriving;
    to.arriving = last ? direction(last, to) : from.arriving;
  }
  return vertices.filter((_, index) => !skipped.has(index));
}

const isApart = (one: Vertex, other: Vertex) => Math.hypot(one.x - other.x, one.y - other.y) > 1e-9;

const direction = (from: Vertex, to: Vertex) => (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
