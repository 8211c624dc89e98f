// How SVG writes properties: style sheets, `style` attributes, and values such as numbers and transforms.

import { remembering } from '../../base/collections.ts';
import {
  type Box,
  IDENTITY,
  type Matrix,
  multiply,
  type Placement,
  rotation,
  scaling,
  translation,
} from '../../base/geometry.ts';
import type { SelectorReader } from './selectors.ts';
import type { XmlElement } from './xml.ts';

type Declarations = Readonly<Record<string, string>>;

export interface CssRule {
  readonly specificity: number;
  matches(element: XmlElement): boolean;
  readonly declarations: Declarations;
  readonly important: Declarations;
}

const withoutComments = (text: string) => text.replace(/\/\*.*?(\*\/|$)/gs, ' ');

const IMPORTANT = /!\s*important/i;

function parseDeclarations(text: string, onlyImportant = false): Declarations {
  const pairs = text.split(';').flatMap((declaration) => {
    const [, name, value = ''] = /^\s*([\w-]+)\s*:(.*)$/s.exec(declaration) ?? [];
    const isWanted = name && value.trim() && (!onlyImportant || IMPORTANT.test(value));
    return isWanted ? [[name.toLowerCase(), value.replace(IMPORTANT, '').trim()]] : [];
  });
  return Object.fromEntries(pairs);
}

/** A template's value may be a declaration's value, but cannot start another or hide those that follow. */
export const asDeclarationValue = (text: string): string => text.replace(/[;{}]|\/\*/g, ' ');

/** Reads a selector such as `rect.wide` or `#title`. */
const plainSelector: SelectorReader = (text) => {
  const [, element, rest] = /^(?:([a-zA-Z]+)|\*)?((?:[.#][\w-]+)*)$/.exec(text) ?? [];
  if (rest === undefined) return undefined;
  const classes = Array.from(rest.matchAll(/\.([\w-]+)/g), ([, name = '']) => name);
  const id = /#([\w-]+)/.exec(rest)?.[1];
  return {
    specificity: (id ? 10_000 : 0) + 100 * classes.length + (element ? 1 : 0),
    matches: ({ name, attributes }) =>
      (element ?? name) === name &&
      (id ?? attributes.id) === attributes.id &&
      classes.every((each) => attributes.class?.includes(each) && splitNames(attributes.class).includes(each)),
  };
};

/** The rules of a style sheet, weakest first. `nested` reads the selectors that are not plain. */
export function parseStyleSheet(
  text: string,
  nested: SelectorReader | undefined,
  unsupported: (selector: string) => void,
): CssRule[] {
  const rules: CssRule[] = [];
  const blocks = withoutComments(text).split('}');
  for (const [selectors = '', body] of blocks.map((block) => block.split('{'))) {
    for (const selector of selectors.split(',').map((each) => each.trim())) {
      if (selector === '') continue;
      const read = plainSelector(selector) ?? (selector.startsWith('@') ? undefined : nested?.(selector));
      if (!read || body === undefined) unsupported(selector);
      else rules.push({ ...read, declarations: parseDeclarations(body), important: parseDeclarations(body, true) });
    }
  }
  return rules.sort((a, b) => a.specificity - b.specificity);
}

/** An element's attributes, overlaid by the style sheet and then by its own `style`. */
export function declarationsOf(element: XmlElement, sheet: readonly CssRule[]): Declarations {
  const { attributes } = element;
  if (sheet.length === 0 && attributes.style === undefined) return attributes;
  const matching = sheet.filter(({ matches }) => matches(element));
  const style = withoutComments(attributes.style ?? '');
  return Object.assign(
    {},
    attributes,
    ...matching.map((rule) => rule.declarations),
    parseDeclarations(style),
    ...matching.map((rule) => rule.important),
    parseDeclarations(style, true),
  );
}

export const splitNames = (text: string) => text.trim().split(/\s+/);

/** Properties that pass from a group down to what it holds. */
export const INHERITED: ReadonlySet<string> = new Set(
  splitNames(`fill fill-opacity fill-rule stroke stroke-width stroke-opacity stroke-linecap stroke-linejoin stroke-miterlimit
    stroke-dasharray stroke-dashoffset clip-rule color visibility paint-order direction font-family font-size min-size
    font-weight font-style font-variant font-feature-settings letter-spacing text-transform text-anchor dominant-baseline
    line-height paragraph-gap hyphenate font-kerning xml:space white-space marker marker-start marker-mid marker-end`),
);

/** CSS's names for type sizes, each a fifth larger than the last, with `medium` at a drawing's usual 12 pixels. */
export const NAMED_SIZES: ReadonlyMap<string, string> = new Map([
  ...splitNames('xx-small x-small small medium large x-large xx-large').map(
    (name, index) => [name, `${12 * 1.2 ** (index - 3)}`] as const,
  ),
  ['smaller', `${100 / 1.2}%`],
  ['larger', '120%'],
]);

export const BOX_ATTRIBUTES = ['x', 'y', 'width', 'height'];

/** The pixels to an inch of a drawing that is not a template. */
export const CSS_DPI = 96;

const NUMBER = /[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?/gi;

/** Numbers with spaces or commas between them. */
export function parseNumbers(text: string): number[] | undefined {
  const numbers = text.match(NUMBER)?.map(Number) ?? [];
  return /^[\s,]*$/.test(text.replace(NUMBER, '')) && numbers.every((each) => Math.abs(each) < 1e9)
    ? numbers
    : undefined;
}

/** `0.5` or `50%` */
export function parseFraction(text: string): number | undefined {
  if (/^\d{0,8}\.?\d{1,8}$/.test(text)) return Number(text);
  const [number, another] = parseNumbers(text.replace(/%$/, '')) ?? [];
  return number === undefined || another !== undefined ? undefined : text.endsWith('%') ? number / 100 : number;
}

const DEGREES: Readonly<Record<string, number>> = { deg: 1, grad: 0.9, rad: 180 / Math.PI, turn: 360 };

/** In degrees. */
export function parseAngle(text: string): number | undefined {
  const [, number = '', unit = 'deg'] = /^(.*?)(deg|grad|rad|turn)?$/s.exec(text) ?? [];
  const [angle, another] = parseNumbers(number) ?? [];
  return angle === undefined || another !== undefined ? undefined : angle * (DEGREES[unit] ?? 1);
}

const SIDES = new Map(Object.entries({ left: '0', top: '0', center: '50%', right: '100%', bottom: '100%' }));

/** A `transform-origin` as a length across and a length down. */
export function originParts(text: string): string[] {
  const [first = '', second = 'center'] = splitNames(text);
  const isSwapped = /^(top|bottom)$/.test(first) || /^(left|right)$/.test(second);
  return (isSwapped ? [second, first] : [first, second]).map((part) => SIDES.get(part) ?? part);
}

export function parseViewBox(text: string): Box | undefined {
  const [x = 0, y = 0, width = 0, height = 0, extra] = parseNumbers(text) ?? [];
  return width > 0 && height > 0 && extra === undefined ? { x, y, width, height } : undefined;
}

export function parsePlacement(text: string): Placement | undefined {
  if (text === 'none') return { fit: 'stretch', alignX: 0, alignY: 0 };
  const [, x = '', y = '', fit] = /^x(Min|Mid|Max)Y(Min|Mid|Max)(?:\s+(meet|slice))?$/.exec(text) ?? [];
  const share = (word: string) => ['Min', 'Mid', 'Max'].indexOf(word) / 2;
  return x ? { fit: fit === 'slice' ? 'cover' : 'contain', alignX: share(x), alignY: share(y) } : undefined;
}

const slope = (degrees: number) => Math.tan((degrees * Math.PI) / 180);

const TRANSFORMS = new Map<string, { counts: number[]; matrix(...numbers: number[]): Matrix }>([
  ['matrix', { counts: [6], matrix: (a = 1, b = 0, c = 0, d = 1, e = 0, f = 0) => [a, b, c, d, e, f] }],
  ['translate', { counts: [1, 2], matrix: (x = 0, y = 0) => translation(x, y) }],
  ['scale', { counts: [1, 2], matrix: scaling }],
  ['rotate', { counts: [1, 3], matrix: rotation }],
  ['skewX', { counts: [1], matrix: (degrees = 0) => [1, 0, slope(degrees), 1, 0, 0] }],
  ['skewY', { counts: [1], matrix: (degrees = 0) => [1, slope(degrees), 0, 1, 0, 0] }],
]);

export const parseTransform = remembering((text): Matrix | undefined => {
  let matrix = IDENTITY;
  if (text === 'none') return matrix;
  const steps = text.split(')');
  if (steps.pop()?.trim()) return undefined;
  for (const step of steps) {
    const [, name = '', inside = ''] = /^[\s,]*(\w+)\s*\((.*)$/s.exec(step) ?? [];
    const transform = TRANSFORMS.get(name);
    const numbers = parseNumbers(inside.replace(/deg|px/g, ''));
    if (!numbers || !transform?.counts.includes(numbers.length)) return undefined;
    matrix = multiply(matrix, transform.matrix(...numbers));
  }
  return matrix;
});

/** The id in `url(#id)`. */
export const parseReference = (text: string): string | undefined =>
  /^url\(\s*["']?#([^"')\s]+)["']?\s*\)/.exec(text)?.[1];
