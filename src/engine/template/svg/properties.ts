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
import type { XmlElement } from './xml.ts';

type Declarations = Readonly<Record<string, string>>;

export interface CssRule {
  readonly element?: string;
  readonly id?: string;
  readonly classes: readonly string[];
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

const specificity = ({ element, id, classes }: CssRule) => (id ? 10_000 : 0) + 100 * classes.length + (element ? 1 : 0);

/** The rules of a style sheet, weakest first. Only selectors such as `rect.wide` and `#title` are understood. */
export function parseStyleSheet(text: string, unsupported: (selector: string) => void): CssRule[] {
  const rules: CssRule[] = [];
  const blocks = withoutComments(text).split('}');
  for (const [selectors = '', body] of blocks.map((block) => block.split('{'))) {
    for (const selector of selectors.split(',').map((each) => each.trim())) {
      if (selector === '') continue;
      const [, element, rest] = /^(?:([a-zA-Z]+)|\*)?((?:[.#][\w-]+)*)$/.exec(selector) ?? [];
      if (rest === undefined || body === undefined) unsupported(selector);
      else {
        const classes = Array.from(rest.matchAll(/\.([\w-]+)/g), ([, name = '']) => name);
        const id = /#([\w-]+)/.exec(rest)?.[1];
        const [declarations, important] = [parseDeclarations(body), parseDeclarations(body, true)];
        rules.push({ element, id, classes, declarations, important });
      }
    }
  }
  return rules.sort((a, b) => specificity(a) - specificity(b));
}

/** An element's attributes, overlaid by the style sheet and then by its own `style`. */
export function declarationsOf({ name, attributes }: XmlElement, sheet: readonly CssRule[]): Declarations {
  if (sheet.length === 0 && attributes.style === undefined) return attributes;
  const own = attributes.class?.split(/\s+/) ?? [];
  const matching = sheet.filter(
    ({ element = name, id = attributes.id, classes }) =>
      element === name && id === attributes.id && classes.every((each) => own.includes(each)),
  );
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
    line-height paragraph-gap hyphenate font-kerning xml:space white-space`),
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
