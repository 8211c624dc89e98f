// Reads an SVG file from a drawing program into plain elements, within limits on what it may expand to.

import { remember, sum } from '../../base/collections.ts';
import { parseColour } from '../../base/colour.ts';
import { type Box, MM_PER_INCH, parseLength } from '../../base/geometry.ts';
import { LIMITS } from '../../base/limits.ts';
import { Fault, type SourceText } from '../../base/problems.ts';
import { tooManyElements } from '../svg/document.ts';
import { entitiesOf } from '../svg/entities.ts';
import { CSS_DPI, declarationsOf, parseViewBox } from '../svg/properties.ts';
import { isElement, parseXml, type XmlChild, type XmlElement } from '../svg/xml.ts';

/** Throws a Fault if the file cannot be read. `otherwise` is the page of a file that has no size. */
export function readArt(source: SourceText, otherwise?: Box): { root: XmlElement; viewBox: Box } {
  const { text, file } = source;
  const locate = (start: number, end: number) => ({ span: { file, start, end } });
  const saved = parseXml({ text, placeAt: source.placeAt.bind(source), locate }, entitiesOf(source));
  const page = withPage(tidy(saved));
  const viewBox = viewBoxOfFile(page, otherwise);
  const root = withBackground(page, viewBox);
  limitUses(root);
  return { root, viewBox };
}

const pixels = (text = '') =>
  /^[\d.]+(px)?$/.test(text) ? Number.parseFloat(text) : ((parseLength(text) ?? 0) * CSS_DPI) / MM_PER_INCH;

function viewBoxOfFile(root: XmlElement, otherwise?: Box): Box {
  const { width, height, viewBox: written = `0 0 ${pixels(width)} ${pixels(height)}` } = root.attributes;
  const viewBox = parseViewBox(written) ?? otherwise;
  if (viewBox) return viewBox;
  const hint = 'give it a viewBox, such as "0 0 24 24"';
  throw new Fault('bad-attribute', root.place('viewBox'), 'this drawing has no size', hint);
}

/** If a drawing says how its viewBox lies on a page of another shape, that page becomes its viewBox. */
function withPage(root: XmlElement): XmlElement {
  const { viewBox = '', preserveAspectRatio = '', ...attributes } = root.attributes;
  const [view, width, height] = [parseViewBox(viewBox), pixels(attributes.width), pixels(attributes.height)];
  const differs = view && width > 0 && height > 0 && Math.abs((view.width * height) / (view.height * width) - 1) > 0.01;
  if (!differs || /^(xMidYMid( meet)?)?$/.test(preserveAspectRatio.trim())) return root;
  const inner = { ...root, attributes: { viewBox, preserveAspectRatio, width: `${width}`, height: `${height}` } };
  return { ...root, attributes, children: [inner] };
}

/** Adds a rectangle for the `background-color` that diagram programs give a page. */
function withBackground(root: XmlElement, { x, y, width, height }: Box): XmlElement {
  const fill = declarationsOf(root, [])['background-color'] ?? '';
  if (!parseColour(fill)?.alpha) return root;
  const style = `fill:${fill};fill-opacity:1;stroke:none`;
  const attributes = { x: `${x}`, y: `${y}`, width: `${width}`, height: `${height}`, style };
  return { ...root, children: [{ ...root, name: 'rect', attributes, children: [] }, ...root.children] };
}

/** Fonts come only from the deck, and the rest has no effect on paper. */
const UNUSED = /^(font|font-face|color-profile|view|cursor|script)$/;

export const containsElement = (element: XmlElement, name: string): boolean =>
  element.name === name || element.children.some((child) => isElement(child) && containsElement(child, name));

const hasWords = (child: XmlChild): boolean =>
  isElement(child) ? child.children.some(hasWords) : typeof child === 'string' && child.trim() !== '';

/** Whether an element's conditions hold. No program's extension is supported, and the language is taken to be English. */
const applies = ({ attributes }: XmlElement) =>
  attributes.requiredExtensions === undefined && /^$|\ben\b/.test(attributes.systemLanguage ?? '');

/** Whether a `<switch>` can choose this child. */
const isFallback = (child: XmlChild) =>
  isElement(child) && !/:|^(foreignObject|title|desc|metadata)$/.test(child.name) && applies(child);

/** The drawing without what its program saved for itself. */
function tidy(element: XmlElement): XmlElement {
  const { name, attributes, children } = element;
  const kept = name === 'switch' ? children.filter(isFallback).slice(0, 1) : children;
  return {
    ...element,
    // With nothing to fall back on, it stays a <switch> and is reported.
    name: name === 'switch' && (kept.length > 0 || !containsElement(element, 'foreignObject')) ? 'g' : name,
    attributes: applies(element) ? plainAttributes(attributes) : { ...attributes, style: 'display:none' },
    children: kept.flatMap((child): XmlChild[] => {
      if (isElement(child)) return isUnused(child) ? [] : [tidy(child)];
      return [
        name === 'style' && typeof child === 'string' ? plainCss(child.replace(/@font-face[^}]*\}?/g, '')) : child,
      ];
    }),
  };
}

/** Inkscape writes a colour's CMYK value after its RGB one. */
const withoutProfile = (value: string) => value.replace(/icc-color\([^)]*\)?/g, '');

const FONT = /(?<![\w-])font\s*:\s*((?:[a-z-]+\s+|[1-9]00\s+){0,4})([\d.]+[a-z%]+)(?:\s*\/\s*\S+)?\s+([^;}]+)/g;

/** Spells `font` out as the properties that it is short for. */
const plainCss = (css: string) =>
  css.replace(FONT, (_whole, words: string, size: string, family: string) => {
    const word = (pattern: RegExp) => pattern.exec(words)?.[0] ?? 'normal';
    const style = `font-style:${word(/italic|oblique/)};font-variant:${word(/small-caps/)}`;
    const weight = `font-weight:${word(/bold(er)?|lighter|\d00/)};font-stretch:${word(/\S*(condensed|expanded)/)}`;
    return `${style};${weight};font-kerning:auto;font-size:${size};font-family:${family}`;
  });

const plainAttributes = (attributes: XmlElement['attributes']) =>
  Object.fromEntries(
    Object.entries(attributes)
      // SVG reads font-kerning only in a style, not as an attribute.
      .filter(([name]) => name !== 'font-kerning')
      .map(([name, value]) => [name, withoutProfile(name === 'style' ? plainCss(value) : value)]),
  );

function isUnused(element: XmlElement): boolean {
  const { name } = element;
  if (name.endsWith(':include'))
    throw new Fault('unsupported-svg', element.place(), 'a drawing cannot include another file', 'copy its shapes in');
  // Inkscape leaves an empty text frame wherever the text tool was dragged.
  return name.includes(':') || UNUSED.test(name) || (name === 'flowRoot' && !hasWords(element));
}

/** Counts what each `<use>` repeats without repeating it, even inside what only another renderer would draw. */
function limitUses(root: XmlElement): void {
  const byId = new Map<string, XmlElement>();
  const index = (element: XmlElement) => {
    if (element.attributes.id) remember(byId, `#${element.attributes.id}`, () => element);
    for (const child of element.children) if (isElement(child)) index(child);
  };
  index(root);
  const counts = new Map<XmlElement, number>();
  const count = (element: XmlElement, depth: number): number =>
    remember(counts, element, () => {
      if (depth > 4 * LIMITS.depth) {
        const hint = 'refer to an element outside it';
        throw new Fault('over-limit', element.place(), 'a <use> includes itself here', hint);
      }
      const { href = element.attributes['xlink:href'] ?? '' } = element.attributes;
      const used = element.name === 'use' ? byId.get(href.trim()) : undefined;
      const parts = used ? [used] : element.children.filter(isElement);
      const total = 1 + sum(parts.map((part) => count(part, depth + 1)));
      if (total > LIMITS.elements) throw tooManyElements(element);
      return total;
    });
  count(root, 0);
}
