import { type Colour, toHex } from '../core/colour.ts';
import { type Box, grow, IDENTITY, type Matrix, multiply } from '../core/geometry.ts';
import { type Path, rectangle } from '../core/path.ts';
import type { Group, Paint, SceneNode, Shape, Text } from '../scene/nodes.ts';
import { placedGlyphs, textPath } from './glyph-outlines.ts';
import { visiblePaint, visibleStroke } from './paint.ts';
import { decimal, decimalsAt, isFlat, matrixText, stretchOf } from './precision.ts';
import {
  type Definition,
  definition,
  gradientDefinition,
  pathData,
  pathDefinition,
  penAttributes,
} from './svg-markup.ts';

export interface SvgOptions {
  /** The size of the picture, which the view is stretched to fill. Without it, the size is in millimetres. */
  readonly pixels?: { readonly width: number; readonly height: number };
  readonly background?: Colour;
}

/** A path with this many coordinates is defined once and then referred to. */
const LARGE_PATH = 64;
const GLYPH_DECIMALS = 4;

/** A picture that needs no font and no other file. */
export function toSvg(nodes: readonly SceneNode[], view: Box, { pixels, background }: SvgOptions = {}): string {
  const drawing = new Drawing();
  const ground: SceneNode[] = background ? [{ kind: 'shape', path: rectangle(grow(view, 1)), fill: background }] : [];
  const body = drawing.nodes([...ground, ...nodes], IDENTITY);
  const size = pixels
    ? `width="${pixels.width}" height="${pixels.height}" preserveAspectRatio="none"`
    : `width="${decimal(view.width, 4)}mm" height="${decimal(view.height, 4)}mm"`;
  const viewBox = [view.x, view.y, view.width, view.height].map((value) => decimal(value, 4)).join(' ');
  const definitions = `<defs>${[...drawing.definitions.values()].join('')}</defs>`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="${viewBox}">${definitions}${body}</svg>`;
}

/** One more decimal than paper needs, as a screen can zoom. */
const decimalsUnder = (toView: Matrix) => decimalsAt(10 * stretchOf(toView));

class Drawing {
  readonly definitions = new Map<string, string>();

  nodes(nodes: readonly SceneNode[], toView: Matrix): string {
    let markup = '';
    for (const node of nodes) {
      if (node.kind === 'group') markup += this.group(node, toView);
      else if (node.kind === 'shape') markup += this.shape(node, decimalsUnder(toView));
      else markup += this.text(node, decimalsUnder(toView));
    }
    return markup;
  }

  private group(group: Group, toView: Matrix): string {
    const { transform, clip, opacity = 1 } = group;
    if (opacity <= 0 || (transform && isFlat(transform))) return '';
    const inner = transform ? multiply(toView, transform) : toView;
    let attributes = transform ? ` transform="matrix(${matrixText(transform, decimalsUnder(toView))})"` : '';
    if (opacity < 1) attributes += ` opacity="${decimal(opacity, 3)}"`;
    if (clip) {
      const outline = this.path(clip.path, decimalsUnder(inner), clip.evenOdd ? ' clip-rule="evenodd"' : '');
      attributes += ` clip-path="url(#${this.define(definition('clipPath', '', outline))})"`;
    }
    const content = this.nodes(group.children, inner);
    return attributes && content ? `<g${attributes}>${content}</g>` : content;
  }

  private shape(shape: Shape, decimals: number): string {
    const fill = visiblePaint(shape.fill);
    const stroke = visibleStroke(shape.stroke);
    if (!shape.path.steps || (!fill && !stroke)) return '';
    let attributes = fill ? this.paint('fill', fill) : ' fill="none"';
    if (shape.evenOdd) attributes += ' fill-rule="evenodd"';
    if (stroke) attributes += this.paint('stroke', stroke.paint) + penAttributes(stroke);
    return this.path(shape.path, decimals, attributes);
  }

  private text({ runs, fill, outline }: Text, decimals: number): string {
    const behind = outline ? this.shape({ kind: 'shape', path: textPath(runs), stroke: outline }, decimals) : '';
    // A gradient would start afresh in each <use>.
    if (fill.kind !== 'colour') return behind + this.shape({ kind: 'shape', path: textPath(runs), fill }, decimals);
    const letters = runs.flatMap(placedGlyphs).map(({ path, transform }) => {
      const id = this.define(pathDefinition(path, GLYPH_DECIMALS));
      return `<use href="#${id}" transform="matrix(${matrixText(transform, decimals)})"/>`;
    });
    return `${behind}<g${this.paint('fill', fill)}>${letters.join('')}</g>`;
  }

  private path(path: Path, decimals: number, attributes: string): string {
    if (path.points.length < LARGE_PATH) return `<path d="${pathData(path, decimals)}"${attributes}/>`;
    return `<use href="#${this.define(pathDefinition(path, decimals))}"${attributes}/>`;
  }

  private paint(property: 'fill' | 'stroke', paint: Paint): string {
    if (paint.kind !== 'colour') return ` ${property}="url(#${this.define(gradientDefinition(paint))})"`;
    const opacity = paint.alpha < 1 ? ` ${property}-opacity="${decimal(paint.alpha, 3)}"` : '';
    return ` ${property}="${toHex(paint)}"${opacity}`;
  }

  private define({ id, markup }: Definition): string {
    this.definitions.set(id, markup);
    return id;
  }
}
