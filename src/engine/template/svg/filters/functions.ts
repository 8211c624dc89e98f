// Reads the value of `filter`: a list of CSS's functions, and of `url(#id)`.
import { suggestion } from '../../../base/messages.ts';
import { group, type SceneNode } from '../../../scene/nodes.ts';
import { withColourMatrix } from '../../../scene/recolour.ts';
import type { StyledElement } from '../document.ts';
import { parseAngle, parseFraction, parseReference } from '../properties.ts';
import { type Step, shadowOf, step } from './graph.ts';
import { colourIn, inPixels } from './read-filter.ts';

/** Names a `<filter>`, adds steps to a graph, or changes the element with no need of pixels. */
export type FilterFunction =
  { readonly id: string } | { after(input: Step): Step } | { change(node: SceneNode): SceneNode };

interface Kind {
  readonly example: string;
  read(inside: string, styled: StyledElement): FilterFunction | undefined;
}

// The matrices are those of the Filter Effects standard.
const SAME = [1, 0, 0, 0, 1, 0, 0, 0, 1];
const GREY = [0.213, 0.715, 0.072, 0.213, 0.715, 0.072, 0.213, 0.715, 0.072];
const SEPIA = [0.393, 0.769, 0.189, 0.349, 0.686, 0.168, 0.272, 0.534, 0.131];
const QUARTER_TURN = [-0.213, -0.715, 0.928, 0.143, 0.14, -0.283, -0.787, 0.715, 0.072];

const towards = (goal: readonly number[], share: number) =>
  SAME.map((same, index) => same + share * ((goal[index] ?? 0) - same));
const scaled = (gain: number) => SAME.map((same) => gain * same);
const hueTurned = (angle: number) =>
  towards(GREY, 1 - Math.cos(angle)).map((each, index) => each + Math.sin(angle) * (QUARTER_TURN[index] ?? 0));

function parseAmount(text: string): number | undefined {
  const amount = text ? parseFraction(text) : 1;
  return amount !== undefined && amount >= 0 ? amount : undefined;
}

function recolouring(
  name: string,
  matrixOf: (amount: number) => [matrix: number[], lift?: number],
  [parse, example] = [parseAmount, '80%'],
): [string, Kind] {
  const read: Kind['read'] = (inside) => {
    const amount = parse(inside);
    if (amount === undefined) return undefined;
    return { change: (node) => withColourMatrix(node, `${name} ${amount}`, ...matrixOf(amount)) };
  };
  return [name, { example, read }];
}

const lengthIn = (text: string, styled: StyledElement) => (text.endsWith('%') ? undefined : styled.lengthOf(text));

/** Splits at the spaces that are outside brackets, which may be nested once. */
const wordsIn = (text: string) => text.match(/[^\s()]*\((?:[^()]|\([^()]*\))*\)|\S+/g) ?? [];

const dropShadow: Kind['read'] = (inside, styled) => {
  const words = wordsIn(inside);
  const lengths = words.flatMap((word) => lengthIn(word, styled) ?? []);
  const [written = 'currentColor', another] = words.filter((word) => lengthIn(word, styled) === undefined);
  const [dx, dy, deviation = 0, extra] = lengths;
  const colour = colourIn(written, styled);
  if (dx === undefined || dy === undefined || deviation < 0 || extra !== undefined || another || !colour) return;
  const settings = { dx: [dx], dy: [dy], stdDeviation: [deviation] };
  const ink = inPixels(colour, styled, 'filter');
  return { after: (input) => step('feMerge', {}, shadowOf(input, settings, ink), input) };
};

const blur: Kind['read'] = (inside, styled) => {
  const deviation = lengthIn(inside, styled) ?? -1;
  if (deviation < 0) return undefined;
  return { after: (input) => (deviation > 0 ? step('feGaussianBlur', { stdDeviation: [deviation] }, input) : input) };
};

const opacity: Kind['read'] = (inside) => {
  const amount = parseAmount(inside);
  return amount === undefined ? amount : { change: (node) => (amount < 1 ? group([node], { opacity: amount }) : node) };
};

const url: Kind['read'] = (inside) => {
  const id = parseReference(`url(${inside})`);
  return id === undefined ? id : { id };
};

const KINDS = new Map<string, Kind>([
  ['url', { example: '#id', read: url }],
  ['drop-shadow', { example: '0.4 0.4 0.3 black', read: dropShadow }],
  ['blur', { example: '0.5', read: blur }],
  ['opacity', { example: '80%', read: opacity }],
  recolouring('grayscale', (amount) => [towards(GREY, Math.min(1, amount))]),
  recolouring('sepia', (amount) => [towards(SEPIA, Math.min(1, amount))]),
  recolouring('saturate', (amount) => [towards(GREY, 1 - amount)]),
  recolouring('invert', (amount) => [scaled(1 - 2 * Math.min(1, amount)), Math.min(1, amount)]),
  recolouring('brightness', (amount) => [scaled(amount)]),
  recolouring('contrast', (amount) => [scaled(amount), (1 - amount) / 2]),
  recolouring('hue-rotate', (degrees) => [hueTurned((degrees * Math.PI) / 180)], [
    (text) => parseAngle(text || '0'),
    '90deg',
  ]),
]);

const MOST_FUNCTIONS = 20;

/** A list with a fault in it is reported, and counts as empty. */
export function functionsOf(styled: StyledElement): FilterFunction[] {
  const where = styled.declaring('filter');
  const text = styled.text('filter') ?? 'none';
  const words = text === 'none' ? [] : wordsIn(text);
  if (words.length > MOST_FUNCTIONS)
    return where?.report('over-limit', 'filter', `a filter has at most ${MOST_FUNCTIONS} parts`, 'simplify it') ?? [];
  const functions: FilterFunction[] = [];
  for (const word of words) {
    const [, typed = '', inside] = /^([^(]*)(?:\((.*)\)$)?/s.exec(word) ?? [];
    const name = typed.toLowerCase();
    const kind = KINDS.get(name);
    const read = inside === undefined ? undefined : kind?.read(inside.trim(), styled);
    if (!read) {
      const hint = kind
        ? `write it as in ${name}(${kind.example})`
        : suggestion(name, KINDS.keys(), 'write drop-shadow(0.4 0.4 0.3 black), or url(#id) of a <filter>');
      return where?.report('bad-attribute', 'filter', `filter cannot be "${word.slice(0, 60)}"`, hint) ?? [];
    }
    functions.push(read);
  }
  return functions;
}
