// Art with effects as markup for another renderer, and as the raster picture that it paints.
import { dataUriOf } from '../../base/bytes.ts';
import { toHex } from '../../base/colour.ts';
import { type Box, IDENTITY, type Matrix, multiply, type Path, type Size, transformPath } from '../../base/geometry.ts';
import type { Pixels } from '../../base/host.ts';
import { LIMITS } from '../../base/limits.ts';
import type { Place } from '../../base/problems.ts';
import { escapeXml } from '../../base/strings.ts';
import { placedGlyphs } from '../../scene/glyphs.ts';
import type { Paint, SceneNode, Text } from '../../scene/nodes.ts';
import { PictureSource, type SourceContext } from '../../scene/pictures/source.ts';
import { pathOf } from '../elements/image.ts';
import { text } from '../elements/text.ts';
import { danglingIdOf } from '../svg/check-attributes.ts';
import type { StyledElement } from '../svg/document.ts';

/** Markup that needs no font and no file. A picture stands where its data URI belongs. */
export type Standalone = readonly (string | PictureSource)[];

const OUTER_REFERENCE = /@import|url\((?!\s*["']?#)/i;
const LINK = /^(xlink:)?href$/;
const ROOT_ATTRIBUTE = /^(x|y|width|height|viewBox|preserveAspectRatio)$/;
const POINTS_OF_STEP: Readonly<Record<string, number>> = { M: 2, L: 2, C: 6 };

const reportOuterReference = (styled: StyledElement, attribute?: string) =>
  styled.report('unsupported-svg', attribute, 'only an element of the same file can be referred to', 'copy it in');

/** The opening of a document that shows a view at a size in pixels. */
export const opening = ({ x, y, width, height }: Box, size: Size): string =>
  `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="${size.width}" ` +
  `height="${size.height}" viewBox="${x} ${y} ${width} ${height}" preserveAspectRatio="none"`;

/**
 * A drawing for another renderer, from after its `opening`. Such renderers read files and the computer's fonts by themselves,
 * so pictures are opened here, text is turned into outlines, and any other reference to the outside is reported.
 */
export function standalone(styled: StyledElement, isInHidden = false): Standalone {
  const { element, parent } = styled;
  const { name } = element;
  const isHidden = isInHidden || !styled.isShown();
  if (/^(title|desc|metadata|foreignObject)$/.test(name) || (isHidden && /^(text|image)$/.test(name))) return [];
  if (name === 'style') {
    const sheet = element.children.filter((child) => typeof child === 'string').join('');
    return [OUTER_REFERENCE.test(sheet) ? (reportOuterReference(styled) ?? '') : `<style>${escapeXml(sheet)}</style>`];
  }
  // Other renderers leave out what has a filter that is not there.
  const dangling = ['filter', 'mask'].flatMap((property) => {
    const id = isHidden ? undefined : danglingIdOf(styled, property);
    if (id === undefined) return [];
    styled.document.referenced(id, styled, property);
    return `;${property}:none`;
  });
  const own = dangling.length > 0 ? { style: (element.attributes.style ?? '') + dangling.join('') } : {};
  const attributes = Object.entries({ ...element.attributes, ...own }).flatMap(([key, value]) =>
    attribute(styled, key, value),
  );
  if (name === 'text' && parent?.element.name === 'clipPath')
    return [styled.report('unsupported-svg', undefined, 'text cannot be a clip', 'convert it to outlines') ?? ''];
  const content =
    name === 'text' ? [outlines(text.draw?.(styled))] : styled.children.flatMap((child) => standalone(child, isHidden));
  const tag = name === 'text' ? 'g' : name;
  return [parent ? `<${tag}` : '', ...attributes, '>', ...content, `</${tag}>`];
}

function attribute(styled: StyledElement, key: string, value: string): Standalone {
  const { name } = styled.element;
  if (LINK.test(key)) {
    if (name === 'a' || (key !== 'href' && styled.own.href !== undefined)) return [];
    const href = value.trim();
    if (href.startsWith('#') && name !== 'image') return [` xlink:href="${escapeXml(href)}"`];
    const picture = /^(image|feImage)$/.test(name) ? pictureOf(styled, key, href) : reportOuterReference(styled, key);
    return picture ? [' xlink:href="', picture, '"'] : [];
  }
  if (/:|^xmlns$|^data-/.test(key) || (!styled.parent && ROOT_ATTRIBUTE.test(key))) return [];
  return [OUTER_REFERENCE.test(value) ? (reportOuterReference(styled, key) ?? '') : ` ${key}="${escapeXml(value)}"`];
}

function pictureOf(styled: StyledElement, key: string, href: string): PictureSource | undefined {
  const { report, resources } = styled.document;
  const { files, pictures } = resources.icons;
  const [path, place] = [pathOf(href, styled, files), () => styled.element.place(key)];
  if (!/\.svg$/i.test(path)) return pictures.open(path, place, report);
  if (pictures.locate(path, place, report) === undefined) return undefined;
  return styled.report('unsupported-svg', key, 'a drawing with effects cannot link to another drawing', 'copy it in');
}

function pathData({ steps, points }: Path): string {
  let at = 0;
  const step = (letter: string) => {
    const from = at;
    at += POINTS_OF_STEP[letter] ?? 0;
    return letter + points.slice(from, at).join(' ');
  };
  return Array.from(steps, step).join('');
}

/** A gradient is left for the letters to inherit. */
const paintStyle = (property: string, paint: Paint) =>
  paint.kind === 'colour' ? `${property}:${toHex(paint)};${property}-opacity:${paint.alpha};` : '';

/** A text's outlines in the drawing's own units, which are also those of a gradient that the letters inherit. */
function letters({ runs, fill, outline }: Text, toDrawing: Matrix): string {
  const [unit] = toDrawing;
  const data = runs
    .flatMap(placedGlyphs)
    .map(({ path, transform }) => pathData(transformPath(multiply(toDrawing, transform), path)))
    .join('');
  const stroke = outline ? `${paintStyle('stroke', outline.paint)}stroke-width:${outline.width * unit}` : 'stroke:none';
  return `<path d="${data}" style="fill-rule:nonzero;marker:none;${paintStyle('fill', fill)}${stroke}"/>`;
}

/** A scene draws an outline over its letters as a second text. The other renderer follows `paint-order` by itself. */
const asOnePath = (nodes: readonly SceneNode[]) =>
  nodes.flatMap((node, index): SceneNode[] => {
    const [before, after] = [nodes[index - 1], nodes[index + 1]];
    if (node.kind !== 'text') return [node];
    if (before?.kind === 'text' && before.runs === node.runs) return [];
    return [after?.kind === 'text' && after.runs === node.runs ? { ...node, outline: after.outline } : node];
  });

function outlines(node: SceneNode | undefined, transform = IDENTITY): string {
  if (node?.kind === 'text') return letters(node, transform);
  if (node?.kind !== 'group') return '';
  const inner = asOnePath(node.children)
    .map((child) => outlines(child, node.transform ?? transform))
    .join('');
  return node.opacity === undefined ? inner : `<g opacity="${node.opacity}">${inner}</g>`;
}

/** The most pixels that a drawing is given along its longer side: 300 dpi for half a metre. */
const LONGEST_SIDE = 6000;

function scaledTo(longest: number, { width, height }: Size): Size {
  const scale = longest / Math.max(width, height);
  return { width: Math.ceil(width * scale - 1e-6), height: Math.ceil(height * scale - 1e-6) };
}

async function dataUri(picture: PictureSource): Promise<string> {
  const { host } = picture.context;
  const { header } = picture;
  const isHuge = Math.max(header.width, header.height) > LONGEST_SIDE;
  const pixels = await picture.decode(isHuge ? scaledTo(LONGEST_SIDE, header) : header);
  return pixels ? dataUriOf(host, await host.pictures.toPng(pixels, { compression: 1 })) : '';
}

/** A drawing as a raster picture. It is painted only at the sizes that outputs ask for. */
export class PaintedSvg extends PictureSource {
  constructor(
    name: string,
    private readonly markup: Standalone,
    private readonly view: Box,
    place: Place,
    context: SourceContext,
  ) {
    super(name, place, context, { ...scaledTo(LONGEST_SIDE, view), hasAlpha: true, format: 'svg', space: 'srgb' });
  }

  async decode(size: Size): Promise<Pixels | undefined> {
    let svg = opening(this.view, size);
    for (const part of this.markup) svg += typeof part === 'string' ? part : await dataUri(part);
    const data = await this.context.host.pictures.paintArt(svg);
    if (typeof data !== 'string') return { width: size.width, height: size.height, channels: 4, data };
    const hint = 'simplify its effects, or export it as a PNG';
    if (data === 'failed') this.context.report('unsupported-svg', this.place, `${this.name} cannot be drawn`, hint);
    else {
      const message = `${this.name} takes more than ${LIMITS.artSeconds} seconds to draw`;
      this.context.report('over-limit', this.place, message, hint);
    }
    return undefined;
  }

  async digest(): Promise<string> {
    const parts = [JSON.stringify(this.view)];
    for (const part of this.markup) parts.push(typeof part === 'string' ? part : await part.digest());
    return this.context.host.hash(parts);
  }
}
