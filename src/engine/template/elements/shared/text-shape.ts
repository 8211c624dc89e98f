// `shape-inside` and `shape-subtract`: the room that other elements leave for each line of a text box.
import {
  type Box,
  clamp,
  IDENTITY,
  invert,
  type Matrix,
  type Mm,
  multiply,
  type Path,
  pathBounds,
  rectangle,
  scaleOf,
  scaling,
  transformPath,
  translation,
  union,
} from '../../../base/geometry.ts';
import { LIMITS } from '../../../base/limits.ts';
import { encloses, flattened, type Segment } from '../../../scene/polygon.ts';
import { boundsOf } from '../../../scene/walk.ts';
import type { FrameShape, LineRoom } from '../../../text/model.ts';
import { StyledElement } from '../../svg/document.ts';
import { parseReference } from '../../svg/properties.ts';
import { SHAPES } from '../../svg/shapes.ts';
import type { XmlElement } from '../../svg/xml.ts';

export const SHAPE_ATTRIBUTES = ['shape-inside', 'shape-subtract', 'shape-padding', 'shape-margin'];

/** A filled path, and how far its stroke reaches on each side of it. */
interface Contour {
  readonly path: Path;
  readonly evenOdd?: boolean;
  readonly reach: number;
}

/** In the coordinates that the text box's `x` and `y` are in. */
export interface TextShapes {
  readonly inside: readonly Contour[];
  readonly subtracted: readonly Contour[];
}

const isFlow = (styled: StyledElement | undefined) => /^(row|column)$/.test(styled?.element.name ?? '');

const lineage = (styled: StyledElement | undefined): StyledElement[] =>
  styled ? [styled, ...lineage(styled.parent)] : [];

function parseReferences(text: string): string[] | undefined {
  const ids = text === 'none' ? [] : text.split(/(?<=\))[\s,]*(?=\S)/).map(parseReference);
  return ids.every((id) => id !== undefined) ? ids : undefined;
}

function targetsOf(box: StyledElement, attribute: string): StyledElement[] {
  const { document } = box;
  return (box.read(attribute, parseReferences, 'write url(#id) for each shape') ?? []).flatMap((id) => {
    const element = document.referenced(id, box, attribute);
    return element ? document.definition(element, box) : [];
  });
}

const isDefinition = (target: StyledElement) => lineage(target).some(({ element }) => element.name === 'defs');

/** Whether a box must know where its row or column puts it before it can find its shapes. */
export const waitsForItsPlace = (box: StyledElement): boolean =>
  isFlow(box.parent) && !SHAPE_ATTRIBUTES.slice(0, 2).every((name) => targetsOf(box, name).every(isDefinition));

export function shapesOf(box: StyledElement): TextShapes {
  const contours = (attribute: string) =>
    targetsOf(box, attribute).flatMap((target) => {
      if (!lineage(target).every((each) => each.isShown())) return [];
      const toBox = isDefinition(target) ? IDENTITY : between(target, box, attribute);
      return toBox ? contoursOf(target, toBox, box.element) : [];
    });
  return { inside: contours('shape-inside'), subtracted: contours('shape-subtract') };
}

export const boundsOfInside = ({ inside }: TextShapes): Box | undefined =>
  inside.map(({ path }) => pathBounds(path)).reduce(union, undefined);

/** From the coordinates that a drawn element stands in to those inside a text box's transform. */
function between(target: StyledElement, box: StyledElement, attribute: string): Matrix | undefined {
  const [ofTarget, ofBox] = [lineage(target), lineage(box)];
  const apart = (own: StyledElement[], other: StyledElement[]) =>
    own.filter((each, index) => index === 0 || !other.some(({ element }) => element === each.element));
  const [up, down] = [apart(ofTarget, ofBox), apart(ofBox, ofTarget)];
  const isUnplaced = (each: StyledElement) => each.element.name === 'svg' || (isFlow(each.parent) && !each.corner);
  if (up.some(isUnplaced) || down.some(isUnplaced)) {
    const message = `where "${target.own.id}" lies is not known when this text is set`;
    const hint = 'take the shape out of its row, column or <svg>, or put both in one <g>';
    return box.report('bad-attribute', attribute, message, hint);
  }
  const through = (elements: StyledElement[]) =>
    elements.reduceRight(
      (outer, each) => multiply(multiply(outer, translation(...(each.corner ?? [0, 0]))), each.transform() ?? IDENTITY),
      IDENTITY,
    );
  return multiply(invert(through(down)), through(up.slice(1)));
}

/** Text boxes may name one another. */
const beingMeasured = new Set<XmlElement>();

/** A shape counts whether it is painted or not. Anything else but a group counts as its box. */
function contoursOf(styled: StyledElement, outer: Matrix, self: XmlElement, depth = 0): Contour[] {
  const { element, document } = styled;
  if (element === self || beingMeasured.has(element) || !styled.isShown()) return [];
  if (depth > LIMITS.depth || ++document.elementCount > LIMITS.elements) return [];
  const matrix = multiply(outer, styled.transform() ?? IDENTITY);
  const used = element.name === 'use' ? document.linked(styled) : undefined;
  const isCopy = used && !/^(symbol|svg)$/.test(used.name);
  if (isCopy || /^[ga]$/.test(element.name)) {
    const children = used ? [new StyledElement(used, document, styled)] : styled.children;
    return children.flatMap((child) => contoursOf(child, matrix, self, depth + 1));
  }
  const shape = SHAPES.get(element.name);
  const path = shape ? shape.outline(styled) : boxAround(styled);
  const stroke = shape && (styled.text('stroke') ?? 'none') !== 'none' ? (styled.extent('stroke-width') ?? 1) : 0;
  const evenOdd = styled.text('fill-rule') === 'evenodd';
  return path ? [{ path: transformPath(matrix, path), evenOdd, reach: (stroke * scaleOf(matrix)) / 2 }] : [];
}

function boxAround(styled: StyledElement): Path | undefined {
  const kind = styled.document.elements.get(styled.element.name);
  beingMeasured.add(styled.element);
  try {
    if (kind?.measure) return rectangle(styled.box(kind.measure(styled, {})), styled.extent('rx'));
    const node = kind?.draw?.(styled);
    const box = node && ((node.kind === 'group' && node.frame) || boundsOf(node));
    return box && rectangle(box);
  } finally {
    beingMeasured.delete(styled.element);
  }
}

/** The longest straight piece of an outline, and the most pieces that one step of it is cut into. */
const PIECE: Mm = 0.25;
const MOST_PIECES = 100;
const TOLERANCE: Mm = 1e-3;

interface Fence {
  readonly edges: readonly Segment[];
  readonly evenOdd?: boolean;
  readonly clearance: Mm;
}

/** The shape of the frame that lies at `content`, which is in the drawing's units. */
export function frameShape(box: StyledElement, shapes: TextShapes, content: Box, valign: number): FrameShape {
  const { unitsPerMm } = box.document;
  const toFrame = multiply(scaling(1 / unitsPerMm), translation(-content.x, -content.y));
  const fences = (contours: readonly Contour[], gap = 0) =>
    contours.map(({ path, evenOdd, reach }) => ({
      edges: flattened(transformPath(toFrame, path), (_, length) => clamp(Math.ceil(length / PIECE), 1, MOST_PIECES)),
      evenOdd,
      clearance: (reach + gap) / unitsPerMm,
    }));
  const inside = fences(shapes.inside, box.extent('shape-padding'));
  const subtracted = fences(shapes.subtracted, box.extent('shape-margin'));
  const lowest = ({ edges, clearance }: Fence) => edges.reduce((y, edge) => Math.max(y, edge[1]), 0) + clearance;
  const [width, height] = [content.width / unitsPerMm, content.height / unitsPerMm];
  const rightToLeft = box.isRightToLeft();
  return {
    depth: inside.length > 0 ? height : Math.min(height, Math.max(0, ...subtracted.map(lowest))),
    valign,
    roomBetween(top, bottom) {
      // No outline crosses a gap, so its middle tells on which side of each it lies.
      const free = gapsBetween([...inside, ...subtracted], top, bottom, width).filter((gap) => {
        const holds = ({ edges, evenOdd }: Fence) =>
          encloses(edges, [gap.x + gap.width / 2, (top + bottom) / 2], evenOdd);
        return (inside.length === 0 || inside.some(holds)) && !subtracted.some(holds);
      });
      return (rightToLeft ? free.toReversed() : free).reduce(
        (widest, gap) => (gap.width > widest.width + PIECE ? gap : widest),
        { x: 0, width: 0 },
      );
    },
  };
}

/** The stretches of a line that keep clear of every outline, from left to right. */
function gapsBetween(fences: readonly Fence[], top: Mm, bottom: Mm, width: Mm): LineRoom[] {
  const blocked: [from: Mm, to: Mm][] = [[width, Infinity]];
  for (const { edges, clearance } of fences) {
    for (const [x1, y1, x2, y2] of edges) {
      const away = Math.max(Math.min(y1, y2) - bottom, top - Math.max(y1, y2));
      if (away > clearance - TOLERANCE) continue;
      const reach = Math.sqrt(clearance ** 2 - Math.max(0, away) ** 2);
      blocked.push([Math.min(x1, x2) - reach, Math.max(x1, x2) + reach]);
    }
  }
  const gaps: LineRoom[] = [];
  let x = 0;
  for (const [from, to] of blocked.sort((one, other) => one[0] - other[0])) {
    if (from > x + TOLERANCE) gaps.push({ x, width: from - x });
    x = Math.max(x, to);
  }
  return gaps;
}
