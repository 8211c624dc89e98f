import { dataUriOf } from '../base/bytes.ts';
import { remember } from '../base/collections.ts';
import { type Colour, toHex } from '../base/colour.ts';
import {
  type Box,
  boxOf,
  contains,
  grow,
  type Matrix,
  MM_PER_INCH,
  multiply,
  type Path,
  pathData,
  rectangle,
  type Size,
} from '../base/geometry.ts';
import type { Host } from '../base/host.ts';
import { placedGlyphs, textPath } from '../scene/glyphs.ts';
import {
  type Clip,
  filled,
  type Group,
  type Paint,
  type Pattern,
  type Picture,
  type SceneNode,
  type Shape,
  type Stroke,
  stroked,
  type Text,
} from '../scene/nodes.ts';
import { holdsPicture, PRINT_DPI } from '../scene/pictures/placed.ts';
import type { PictureSource } from '../scene/pictures/source.ts';
import {
  addDemands,
  boxOfRendition,
  encodeRendition,
  isPhotograph,
  type PictureDemand,
  type Rendition,
  renditionOf,
  stretchOnto,
} from './renditions.ts';
import {
  decimal,
  decimalsAt,
  extentOf,
  type Gradient,
  isDashed,
  isFlat,
  isLargePath,
  matrixText,
  precise,
  stretchOf,
  visiblePaint,
  visibleStroke,
} from './vector.ts';

interface SvgOptions {
  /** The size of the picture, which the view is stretched to fill. Without it, the size is in millimetres. */
  readonly pixels?: Size;
  readonly background?: Colour;
}

export const GLYPH_DECIMALS = 3;
// Coordinates are finer than paper needs for a screen, which can zoom, and go to a twentieth of a pixel for a raster.
const SCREEN_DETAIL = 10;
const PIXEL_DETAIL = 0.25;

export const detailOf = (view: Box, pixels: Size): number => (PIXEL_DETAIL * pixels.width) / view.width;
export const iconScale = (scale: number): number => 4 ** Math.ceil(Math.log2(scale) / 2);

/** librsvg otherwise clips each shape by itself, and what lies below then shows in the soft edge of a cut-out. */
const CLIPS_AS_LAYERS = '<style>[clip-path]{isolation:isolate}</style>';

/** Gives an SVG document that needs no font and no other file. */
export async function toSvg(
  host: Host,
  nodes: readonly SceneNode[],
  view: Box,
  { pixels, background }: SvgOptions = {},
): Promise<string> {
  const dpi = pixels ? (MM_PER_INCH * pixels.width) / view.width : PRINT_DPI;
  const toPixels: Matrix | undefined = pixels && [pixels.width / view.width, 0, 0, pixels.height / view.height, 0, 0];
  const writer = new SvgWriter(host, await embedPictures(host, nodes, dpi, pixels !== undefined), toPixels);
  const ground = background ? [filled(rectangle(grow(view, 1)), background)] : [];
  const detail = pixels ? detailOf(view, pixels) : SCREEN_DETAIL;
  const body = writer.nodes([...ground, ...nodes], detail);
  const size = pixels
    ? `width="${pixels.width}" height="${pixels.height}" preserveAspectRatio="none"`
    : `width="${decimal(view.width, 4)}mm" height="${decimal(view.height, 4)}mm"`;
  const viewBox = [view.x, view.y, view.width, view.height].map((value) => decimal(value, 4)).join(' ');
  const definitions = `<defs>${pixels && !background ? CLIPS_AS_LAYERS : ''}${[...writer.definitions.values()].join('')}</defs>`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="${viewBox}">${definitions}${body}</svg>`;
}

interface IconMarkup {
  readonly markup: string;
  readonly definitions: ReadonlyMap<string, string>;
}

/** Icons appear on many cards, so the markup of each is kept, once for each order of size. */
const writtenIcons = new WeakMap<readonly SceneNode[], Map<number, IconMarkup>>();

class SvgWriter {
  readonly definitions = new Map<string, string>();

  constructor(
    private readonly host: Host,
    private readonly pictures?: ReadonlyMap<PictureSource, EmbeddedPicture>,
    /** For a raster, how the group that is being written is scaled and turned. */
    private toPixels?: Matrix,
  ) {}

  nodes(nodes: readonly SceneNode[], scale: number): string {
    const decimals = decimalsAt(scale);
    let markup = '';
    for (const node of nodes) {
      if (node.kind === 'group') markup += this.group(node, scale);
      else if (node.kind === 'shape') markup += this.shape(node, decimals);
      else if (node.kind === 'picture') markup += this.picture(node, decimals);
      else markup += this.text(node, decimals);
    }
    return markup;
  }

  private group(group: Group, scale: number): string {
    const { transform, clip, mask, blend, opacity = 1 } = group;
    if (opacity <= 0 || (transform && isFlat(transform))) return '';
    const outer = this.toPixels;
    if (outer && transform) this.toPixels = multiply(outer, transform);
    const inner = transform ? scale * stretchOf(transform) : scale;
    let attributes = transform ? ` transform="matrix(${matrixText(transform, decimalsAt(scale))})"` : '';
    if (opacity < 1) attributes += ` opacity="${decimal(opacity, 3)}"`;
    if (clip) attributes += this.clipAttribute(clip, decimalsAt(inner));
    if (mask) attributes += this.maskAttribute(mask, inner);
    if (blend) attributes += ` style="${blend === 'normal' ? 'isolation:isolate' : `mix-blend-mode:${blend}`}"`;
    const isIcon = group.role === 'symbol' && !holdsPicture(group);
    const content = isIcon ? this.icon(group.children, inner) : this.nodes(group.children, inner);
    this.toPixels = outer;
    return attributes && content ? `<g${attributes}>${content}</g>` : content;
  }

  private icon(nodes: readonly SceneNode[], scale: number): string {
    const roundedUp = iconScale(scale);
    const sizes = remember(writtenIcons, nodes, () => new Map<number, IconMarkup>());
    const { markup, definitions } = remember(sizes, roundedUp, () => {
      const writer = new SvgWriter(this.host);
      return { markup: writer.nodes(nodes, roundedUp), definitions: writer.definitions };
    });
    for (const [id, definition] of definitions) this.definitions.set(id, definition);
    return markup;
  }

  private shape(shape: Shape, decimals: number): string {
    const fill = visiblePaint(shape.fill);
    const stroke = visibleStroke(shape.stroke);
    if (!shape.path.steps || (!fill && !stroke)) return '';
    let attributes = fill ? this.paint('fill', fill, decimals) : ' fill="none"';
    if (shape.evenOdd) attributes += ' fill-rule="evenodd"';
    if (stroke) attributes += this.paint('stroke', stroke.paint, decimals) + penAttributes(stroke);
    return this.path(shape.path, decimals, attributes);
  }

  private picture({ source, box, shown }: Picture, decimals: number): string {
    const embedded = this.pictures?.get(source);
    if (!embedded) return '';
    const { image, rendition } = embedded;
    const place = boxOfRendition(rendition, box);
    const transform = matrixText(stretchOnto(boxOf(rendition.region), place), decimals);
    const drawn = `<use href="#${this.define(image)}" transform="matrix(${transform})"/>`;
    if (contains(shown, place, 10 ** -decimals)) return drawn;
    return `<g${this.clipAttribute({ path: rectangle(shown) }, decimals)}>${drawn}</g>`;
  }

  private clipAttribute({ path, evenOdd }: Clip, decimals: number): string {
    const outline = this.path(path, decimals, evenOdd ? ' clip-rule="evenodd"' : '');
    return ` clip-path="url(#${this.define(definition(this.host, 'clipPath', '', outline))})"`;
  }

  private maskAttribute(nodes: readonly SceneNode[], scale: number): string {
    const box = extentOf(nodes) ?? boxOf({ width: 0, height: 0 });
    // The edge of its region must not soften that of its shapes.
    const { x, y, width, height } = grow(box, 0.02 * Math.max(box.width, box.height));
    const region = `x="${precise(x)}" y="${precise(y)}" width="${precise(width)}" height="${precise(height)}"`;
    const attributes = ` maskUnits="userSpaceOnUse" ${region}`;
    return ` mask="url(#${this.define(definition(this.host, 'mask', attributes, this.nodes(nodes, scale)))})"`;
  }

  private pattern({ tile, transform }: Pattern, decimals: number): Definition {
    const outer = this.toPixels;
    const [across, down] = outer ? stretchToWholePixels(tile, multiply(outer, transform)) : [1, 1];
    const size = `width="${precise(tile.width * across)}" height="${precise(tile.height * down)}"`;
    const attributes = ` patternUnits="userSpaceOnUse" ${size} patternTransform="matrix(${matrixText(transform, 6)})"`;
    this.toPixels = undefined;
    const content = this.nodes(tile.nodes, 10 ** (decimals - 2) * stretchOf(transform));
    this.toPixels = outer;
    const stretched = outer ? `<g transform="scale(${precise(across)} ${precise(down)})">${content}</g>` : content;
    return definition(this.host, 'pattern', attributes, stretched);
  }

  private text({ runs, fill, outline }: Text, decimals: number): string {
    const behind = outline ? this.shape(stroked(textPath(runs), outline), decimals) : '';
    // A gradient would start afresh in each <use>, so such text is one path.
    if (fill.kind !== 'colour') return behind + this.shape(filled(textPath(runs), fill), decimals);
    const letters = runs.flatMap(placedGlyphs).map(({ path, transform }) => {
      const id = this.define(pathDefinition(this.host, path, GLYPH_DECIMALS));
      return `<use href="#${id}" transform="matrix(${matrixText(transform, decimals)})"/>`;
    });
    return `${behind}<g${this.paint('fill', fill, decimals)}>${letters.join('')}</g>`;
  }

  private path(path: Path, decimals: number, attributes: string): string {
    if (!isLargePath(path)) return `<path d="${pathData(path, decimals)}"${attributes}/>`;
    return `<use href="#${this.define(pathDefinition(this.host, path, decimals))}"${attributes}/>`;
  }

  private paint(property: 'fill' | 'stroke', paint: Paint, decimals: number): string {
    if (paint.kind === 'pattern') return ` ${property}="url(#${this.define(this.pattern(paint, decimals))})"`;
    if (paint.kind !== 'colour') return ` ${property}="url(#${this.define(gradientDefinition(this.host, paint))})"`;
    const opacity = paint.alpha < 1 ? ` ${property}-opacity="${decimal(paint.alpha, 3)}"` : '';
    return ` ${property}="${toHex(paint)}"${opacity}`;
  }

  private define({ id, markup }: Definition): string {
    this.definitions.set(id, markup);
    return id;
  }
}

/** resvg rounds a pattern's tile to whole pixels. Unless the drawing fills them, a pale grid shows between the tiles. */
function stretchToWholePixels({ width, height }: Size, [a, b, c, d]: Matrix): [number, number] {
  const stretch = (pixels: number) => (pixels > 0.5 ? Math.round(pixels) / pixels : 1);
  return [stretch(width * Math.hypot(a, c)), stretch(height * Math.hypot(b, d))];
}

/** Something for `<defs>`. Its id comes from its content, so pictures that share a web page cannot clash. */
interface Definition {
  readonly id: string;
  readonly markup: string;
}

function definition(host: Host, element: string, attributes: string, content = ''): Definition {
  const id = `d${host.hash([element + attributes + content], 'sha1').slice(0, 12)}`;
  return { id, markup: `<${element} id="${id}"${attributes}${content ? `>${content}</${element}>` : '/>'}` };
}

const knownPaths = new WeakMap<Path, Map<number, Definition>>();

function pathDefinition(host: Host, path: Path, decimals: number): Definition {
  const known = remember(knownPaths, path, () => new Map<number, Definition>());
  return remember(known, decimals, () => definition(host, 'path', ` d="${pathData(path, decimals)}"`));
}

function gradientDefinition(host: Host, gradient: Gradient): Definition {
  const stops = gradient.stops.map(({ offset, colour }) => {
    const opacity = colour.alpha < 1 ? ` stop-opacity="${decimal(colour.alpha, 3)}"` : '';
    return `<stop offset="${decimal(offset, 5)}" stop-color="${toHex(colour)}"${opacity}/>`;
  });
  const point = (x: string, y: string, at: readonly [number, number]) =>
    ` ${x}="${decimal(at[0], 6)}" ${y}="${decimal(at[1], 6)}"`;
  const geometry =
    gradient.kind === 'linear'
      ? point('x1', 'y1', gradient.from) + point('x2', 'y2', gradient.to)
      : `${point('cx', 'cy', gradient.centre)}${point('fx', 'fy', gradient.focus)} r="${precise(gradient.radius)}"`;
  const space = ` gradientUnits="userSpaceOnUse" gradientTransform="matrix(${matrixText(gradient.transform, 6)})"`;
  return definition(host, `${gradient.kind}Gradient`, geometry + space, stops.join(''));
}

/** All of a stroke but its paint. */
function penAttributes(stroke: Stroke): string {
  let attributes = ` stroke-width="${precise(stroke.width)}"`;
  if (stroke.cap !== 'butt') attributes += ` stroke-linecap="${stroke.cap}"`;
  if (stroke.join !== 'miter') attributes += ` stroke-linejoin="${stroke.join}"`;
  if (stroke.miterLimit !== 4) attributes += ` stroke-miterlimit="${precise(Math.max(1, stroke.miterLimit))}"`;
  if (!isDashed(stroke)) return attributes;
  const dashes = stroke.dash.map(precise).join(' ');
  return `${attributes} stroke-dasharray="${dashes}" stroke-dashoffset="${precise(stroke.dashOffset)}"`;
}

interface EmbeddedPicture {
  /** An `<image>` whose units are its pixels. */
  readonly image: Definition;
  readonly rendition: Rendition;
}

/** Encodes every picture of a scene as a data URI, and leaves out a damaged one. `isExact` forbids JPEG. */
async function embedPictures(host: Host, nodes: readonly SceneNode[], dpi: number, isExact: boolean) {
  const embedded = new Map<PictureSource, EmbeddedPicture>();
  const embed = async ([source, demand]: [PictureSource, PictureDemand]) => {
    const rendition = renditionOf(demand);
    const bytes = await encodeRendition(source, rendition, `svg 1 ${isExact}`, (pixels) =>
      !isExact && pixels.channels === 3 && isPhotograph(source, pixels)
        ? host.pictures.toJpeg(pixels)
        : host.pictures.toPng(pixels, { compression: 3 }),
    );
    if (!bytes) return;
    const { width, height } = rendition.region;
    const image = definition(host, 'image', ` width="${width}" height="${height}" href="${dataUriOf(host, bytes)}"`);
    embedded.set(source, { rendition, image });
  };
  await Promise.all(Array.from(addDemands(new Map(), nodes, dpi), embed));
  return embedded;
}
