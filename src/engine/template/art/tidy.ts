import { Fault } from '../../base/problems.ts';
import { isElement, type XmlChild, type XmlElement } from '../svg/xml.ts';

/** Fonts come only from the deck, and the rest has no effect on paper. */
const UNUSED = /^(font|font-face|color-profile|view|cursor|script)$/;

export const containsElement = (element: XmlElement, name: string): boolean =>
  element.name === name || element.children.some((child) => isElement(child) && containsElement(child, name));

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

/** With `font` spelt out as the properties that it is short for. */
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
      // It counts only in a style.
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
