import { Fault } from '../../core/problems.ts';
import { isElement, type XmlChild, type XmlElement } from '../svg/xml.ts';

/** Fonts come only from the deck, and the rest has no effect on paper. */
const UNUSED = /^(font|font-face|color-profile|view|cursor|script)$/;

export const holds = (element: XmlElement, name: string): boolean =>
  element.name === name || element.children.some((child) => isElement(child) && holds(child, name));

const hasWords = (child: XmlChild): boolean =>
  isElement(child) ? child.children.some(hasWords) : typeof child === 'string' && child.trim() !== '';

/** No program's extension is known, and the language is taken to be English. */
const applies = ({ attributes }: XmlElement) =>
  attributes.requiredExtensions === undefined && /^$|\ben\b/.test(attributes.systemLanguage ?? '');

/** What a `<switch>` falls back on. */
const isFallback = (child: XmlChild) =>
  isElement(child) && !/:|^(foreignObject|title|desc|metadata)$/.test(child.name) && applies(child);

/** The drawing without what its program saved for itself. */
export function tidy(element: XmlElement): XmlElement {
  const { name, attributes, children } = element;
  const kept = name === 'switch' ? children.filter(isFallback).slice(0, 1) : children;
  return {
    ...element,
    // With nothing to fall back on, it stays a <switch> and is reported.
    name: name === 'switch' && (kept.length > 0 || !holds(element, 'foreignObject')) ? 'g' : name,
    attributes: applies(element) ? withoutProfiles(attributes) : { ...attributes, style: 'display:none' },
    children: kept.flatMap((child): XmlChild[] => {
      if (isElement(child)) return isUnused(child) ? [] : [tidy(child)];
      return [name === 'style' && typeof child === 'string' ? child.replace(/@font-face[^}]*\}?/g, '') : child];
    }),
  };
}

/** Inkscape writes a colour's CMYK value after its RGB one. */
const withoutProfiles = (attributes: XmlElement['attributes']) =>
  Object.fromEntries(
    Object.entries(attributes).map(([name, value]) => [name, value.replace(/icc-color\([^)]*\)?/g, '')]),
  );

function isUnused(element: XmlElement): boolean {
  const { name } = element;
  if (name.endsWith(':include'))
    throw new Fault('unsupported-svg', element.place(), 'a drawing cannot include another file', 'copy its shapes in');
  // Inkscape leaves an empty text frame wherever the text tool was dragged.
  return name.includes(':') || UNUSED.test(name) || (name === 'flowRoot' && !hasWords(element));
}
