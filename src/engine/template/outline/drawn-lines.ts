// The lines of an SVG file, wherever its groups, copies and transforms put them.

import { BLACK, lightness, toHex } from '../../base/colour.ts';
import { type Box, type Mm, type Path, parseLength, pathBounds, transformPath } from '../../base/geometry.ts';
import { Fault, type Place, type SourceText } from '../../base/problems.ts';
import { type Clip, firstColourOf, group, type SceneNode } from '../../scene/nodes.ts';
import { marksIn, wholeSide } from '../../scene/walk.ts';
import { containsElement, readArt } from '../art/read-art.ts';
import { container } from '../elements/group.ts';
import { viewport } from '../elements/svg.ts';
import { use } from '../elements/use.ts';
import type { Resources } from '../resources.ts';
import { type ElementKind, type StyledElement, SvgDocument, type SvgReport } from '../svg/document.ts';
import { drawChildren, drawElement, finishElement } from '../svg/draw.ts';
import { fillOf, isHidden, strokeOf } from '../svg/paint.ts';
import { parseReference } from '../svg/properties.ts';
import { SHAPES } from '../svg/shapes.ts';

/** One element, in the units of its file's page. */
export interface Figure {
  readonly path: Path;
  readonly evenOdd: boolean;
  /** White is the colour of the paper, so it can stand for what is cut away. */
  readonly fill?: 'white' | 'ink';
  /** The colour of its line. */
  readonly stroke?: string;
  readonly isDashed: boolean;
  readonly clips: readonly Clip[];
  place(): Place;
}

export interface Drawing {
  readonly figures: readonly Figure[];
  readonly page: Box;
  /** Undefined if the page is measured in pixels, whose length differs from program to program. */
  readonly unit: Mm | undefined;
  /** What it has besides lines. */
  readonly other: 'text' | 'picture' | undefined;
}

/** Figma draws a line that lies inside or outside an edge as a filled band, masked by the true shape. */
const FIGMA_LINE = /^path-\d+-(inside|outside)-/;

function drawShape(styled: StyledElement): SceneNode | undefined {
  const { name, origin } = styled.element;
  const path = isHidden(styled) ? undefined : SHAPES.get(name)?.outline(styled);
  if (!path || path.steps.length < 2) return undefined;
  const bounds = () => pathBounds(path);
  const fill = name === 'line' ? undefined : fillOf(styled, bounds);
  const evenOdd = styled.text('fill-rule') === 'evenodd';
  return { kind: 'shape', path, evenOdd, fill, stroke: strokeOf(styled, bounds), origin };
}

/** Of all effects, only these change where an edge lies. */
const refusingEffects = ({ draw }: ElementKind): ElementKind => ({
  draw(styled) {
    const { document, own } = styled;
    if (!/^(0(px)?\s*)*$/.test(own['transform-origin'] ?? ''))
      return styled.report('unsupported-svg', 'transform-origin', 'transform-origin is not supported', 'use translate');
    const id = parseReference(own.mask ?? '');
    const mask = id === undefined ? undefined : document.referenced(id, styled, 'mask');
    if (!mask) return draw?.(styled);
    const shape = FIGMA_LINE.test(id ?? '') && document.definition(mask, styled).children.at(-1);
    if (shape) return drawElement(shape);
    return styled.report(
      'unsupported-svg',
      'mask',
      'a mask has no edge to cut',
      'release the mask, and keep its shape',
    );
  },
});

const DRAWN = new Map<string, ElementKind>([
  ...Object.entries({ g: container, a: container, svg: viewport, use }),
  ...Array.from(SHAPES.keys(), (name): [string, ElementKind] => [name, { draw: drawShape }]),
]);

const KINDS = new Map(Array.from(DRAWN, ([name, kind]) => [name, refusingEffects(kind)]));

/** An outline needs no page, as long as the deck gives its size. */
const NO_PAGE: Box = { x: 0, y: 0, width: 1e6, height: 1e6 };

/** Throws a Fault if the file cannot be read. */
export function drawnLines(source: SourceText): Drawing {
  const { root, viewBox: page } = readArt(source, NO_PAGE);
  const report: SvgReport = (_code, place, message, hint, feature) => {
    const isOfShape = /^(d|points|transform|[cr]?[xy][12]?|r|width|height|viewBox) cannot|^a mask|^transform-origin/;
    if (feature === 'a complex clip' || isOfShape.test(message)) throw new Fault('bad-outline', place, message, hint);
  };
  // Only text and pictures use the resources, and neither is drawn.
  const svg = new SvgDocument(root, { elements: KINDS, resources: {} as Resources, report, isTemplate: false }).root;
  svg.viewport = page;
  const whole = finishElement(svg, group(drawChildren(svg))) ?? group([]);
  const figures = marksIn(wholeSide(whole), () => true).flatMap(({ node, toSide, clips }): Figure[] => {
    if (node.kind !== 'shape') return [];
    const { path, evenOdd = false, fill, stroke, origin } = node;
    return [
      {
        path: transformPath(toSide, path),
        evenOdd,
        fill: fill && (lightness(firstColourOf(fill) ?? BLACK) > 0.99 ? 'white' : 'ink'),
        stroke: stroke && toHex(firstColourOf(stroke.paint) ?? BLACK),
        isDashed: stroke?.dash.some((length, index) => index % 2 === 1 && length > 0) ?? false,
        clips,
        place: () => (origin ?? root).place(),
      },
    ];
  });
  const units = (['width', 'height'] as const).flatMap((side) => {
    const written = root.attributes[side] ?? '';
    const length = /[a-z]\s*$/i.test(written) ? parseLength(written) : undefined;
    return length && page !== NO_PAGE ? [length / page[side]] : [];
  });
  const hasText = containsElement(root, 'text') || containsElement(root, 'flowRoot');
  const other = containsElement(root, 'image') ? 'picture' : hasText ? 'text' : undefined;
  return { figures, page, unit: units.length > 0 ? Math.min(...units) : undefined, other };
}
