// Writes a template's markup. Lengths are in units that are millimetres on a poker card.
import { BLACK, type Colour, mix, toHex, vivid, WHITE } from '../../base/colour.ts';
import { type Box, boxOf, fromPoints, grow, rounded } from '../../base/geometry.ts';
import { SANS_FAMILY } from '../../text/fonts/library.ts';
import type { Content } from './content.ts';

export type Attributes = Readonly<Record<string, string | number | undefined>>;
export type Markup = string | false | undefined | readonly Markup[];

/** A little more than any printer asks for. */
const [SAFE_MM, BLEED_MM] = [3.3, 4];

export const SANS = SANS_FAMILY;

const linesOf = (markup: Markup): string[] =>
  typeof markup === 'string' ? markup.split('\n').filter(Boolean) : (markup || []).flatMap(linesOf);

function around(opening: string, children: Markup, closing: string, mayJoin = false): string {
  const lines = linesOf(children);
  if (mayJoin && lines.length <= 1) return opening + lines.join('') + closing;
  return [opening, ...lines.map((line) => `  ${line}`), closing].join('\n');
}

export function element(tag: string, attributes: Attributes, ...children: Markup[]): string {
  const written = Object.entries(attributes).flatMap(([key, value]) => {
    if (value === undefined) return [];
    const text = key === 'layer' ? `${value}`.replace(/[<>&"{}]/g, '') : `${value}`;
    const short = text.replace(/-?\d+\.\d{3,}(e-\d+)?/g, (long) => `${rounded(Number(long))}`);
    return ` ${key === 'layer' ? 'data-name' : key}="${short}"`;
  });
  const start = `<${tag}${written.join('')}`;
  return children.length === 0 ? `${start}/>` : around(`${start}>`, children, `</${tag}>`, tag === 'textbox');
}

export const when = (test: string, shown: Markup, otherwise?: Markup): string =>
  otherwise
    ? around(around(`{{#if ${test}}}`, shown, '{{else}}'), otherwise, '{{/if}}')
    : around(`{{#if ${test}}}`, shown, '{{/if}}');

export const unless = (test: string, shown: Markup): string => around(`{{#unless ${test}}}`, shown, '{{/unless}}');

/** A box by its edges and its middle. */
export const edges = ({ x, y, width, height }: Box) => ({
  left: x,
  top: y,
  right: x + width,
  bottom: y + height,
  cx: x + width / 2,
  cy: y + height / 2,
});

export const inset = (box: Box, across: number, down = across): Box => ({
  x: box.x + across,
  y: box.y + down,
  width: box.width - 2 * across,
  height: box.height - 2 * down,
});

/** A square in the middle of a box, as a share of its shorter side. */
export function squareIn(box: Box, share = 1): Box {
  const side = Math.min(box.width, box.height) * share;
  return inset(box, (box.width - side) / 2, (box.height - side) / 2);
}

export const times = (count: number, path: (index: number) => string): string =>
  Array.from({ length: Math.max(0, Math.floor(count)) }, (_, index) => path(index)).join(' ');

/** A point at a distance from another. `turn` goes clockwise from the top, from 0 to 1. */
export const polar = (x: number, y: number, distance: number, turn: number): string =>
  `${x + distance * Math.sin(turn * 2 * Math.PI)} ${y - distance * Math.cos(turn * 2 * Math.PI)}`;

export const star = (x: number, y: number, outer: number, inner: number, points: number): string =>
  `M${times(2 * points, (at) => polar(x, y, at % 2 ? inner : outer, at / points / 2))}Z`;

export const disc = (x: number, y: number, r: number): string =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0Z`;

/** A box with its corners cut off, clockwise from the top left. With `hollow` the cuts curve inward. */
export function cornered(box: Box, cuts: number | readonly [number, number, number, number], hollow = false): string {
  const { left, top, right, bottom } = edges(box);
  const [a, b, c, d] = typeof cuts === 'number' ? [cuts, cuts, cuts, cuts] : cuts;
  const cut = (size: number) => (hollow ? `A${size} ${size} 0 0 0 ` : 'L');
  return `M${left + a} ${top}H${right - b}${cut(b)}${right} ${top + b}V${bottom - c}${cut(c)}${right - c} ${bottom}H${left + d}${cut(d)}${left} ${bottom - d}V${top + a}${cut(a)}${left + a} ${top}Z`;
}

/** Draws on one side of a card. All that it places is mirrored in a deck that is read from right to left. */
export class Pen {
  /** Millimetres to a unit. */
  readonly scale: number;
  readonly card: Box;
  readonly safe: Box;
  readonly bleed: Box;

  /** Without `colour`, each card has its own. */
  constructor(
    readonly content: Content,
    private readonly colour: Colour | undefined,
  ) {
    const { width, height } = content.component.size;
    const short = Math.min(width, height);
    this.scale = Math.min(1.4, (short + 20) / 83.5, short / 50);
    this.card = boxOf({ width: width / this.scale, height: height / this.scale });
    this.safe = grow(this.card, -SAFE_MM / this.scale);
    this.bleed = grow(this.card, BLEED_MM / this.scale);
  }

  /** The card's colour, towards white at 1 and black at -1. */
  tint(share = 0): string {
    if (this.colour) return toHex(mix(this.colour, share < 0 ? BLACK : WHITE, Math.abs(share)));
    return share === 0 ? '{{@colour}}' : `{{mix @colour '${share < 0 ? 'black' : 'white'}' ${Math.abs(share)}}}`;
  }

  vivid(light: number): string {
    return this.colour ? toHex(vivid(this.colour, light)) : `{{vivid @colour ${light}}}`;
  }

  /** A type size, raised if it would print below the 5 pt that printers ask for. */
  legible(size: number): number {
    return Math.max(size, fromPoints(5.05) / this.scale);
  }

  placed({ x, y, width, height }: Box): Attributes {
    return { x: this.content.isRightToLeft ? this.card.width - x - width : x, y, width, height };
  }

  rect(layer: string | undefined, box: Box, style: Attributes = {}): string {
    return element('rect', { layer, ...this.placed(box), ...style });
  }

  oval(layer: string | undefined, box: Box, style: Attributes = {}): string {
    const [cx, cy] = [Number(this.placed(box).x) + box.width / 2, edges(box).cy];
    if (Math.abs(box.width - box.height) < 0.01)
      return element('circle', { layer, cx, cy, r: box.width / 2, ...style });
    return element('ellipse', { layer, cx, cy, rx: box.width / 2, ry: box.height / 2, ...style });
  }

  path(layer: string | undefined, d: string, style: Attributes = {}): string {
    const transform = this.content.isRightToLeft ? `matrix(-1 0 0 1 ${this.card.width} 0)` : undefined;
    return element('path', { layer, ...style, transform, d });
  }

  line(layer: string, d: string, stroke: string, width: number, style: Attributes = {}): string {
    return this.path(layer, d, { fill: 'none', stroke, 'stroke-width': width, ...style });
  }

  /** One line or a few, which shrink to fit. */
  text(layer: string | undefined, box: Box, words: Markup, style: Attributes): string {
    const size = this.legible(Number(style['font-size']));
    return element('textbox', { layer, ...this.placed(box), valign: 'middle', ...style, 'font-size': size }, words);
  }

  /** From the top of what it paints to the bottom, or with `isRound` from the middle outward. */
  gradient(id: string, stops: readonly (readonly [at: number, colour: string, opacity?: number])[], isRound = false) {
    const written = stops.map(([offset, colour, opacity]) =>
      element('stop', { offset, 'stop-color': colour, 'stop-opacity': opacity }),
    );
    return isRound
      ? element('radialGradient', { id, r: 0.7 }, written)
      : element('linearGradient', { id, x2: 0, y2: 1 }, written);
  }

  svg(style: Attributes, children: Markup): string {
    const viewBox = `0 0 ${this.card.width} ${this.card.height}`;
    const root = {
      xmlns: 'http://www.w3.org/2000/svg',
      viewBox,
      'min-size': '5pt',
      'line-height': 1,
      hyphenate: 'false',
    };
    return `${element('svg', { ...root, ...style }, children)}\n`;
  }
}
