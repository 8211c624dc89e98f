// A filter as a graph of its steps, and what can be known of it without painting it.
import { remember } from '../../../base/collections.ts';
import type { Colour } from '../../../base/colour.ts';
import type { Box } from '../../../base/geometry.ts';
import { type Cutting, steady } from '../../../scene/pictures/effect.ts';

/** Lengths are in the units of the element that has the filter. Words have been checked, and need no escaping. */
export type Settings = Readonly<Record<string, string | readonly number[] | undefined>>;

export interface Step {
  /** Of the SVG element. */
  readonly name: string;
  readonly settings: Settings;
  readonly inputs: readonly Step[];
  /** Its lights or its transfer functions. */
  readonly children?: readonly Step[];
  readonly image?: Cutting;
}

export const SPACE = 'color-interpolation-filters';

export const step = (name: string, settings: Settings, ...inputs: Step[]): Step => ({
  name,
  settings: { [SPACE]: 'sRGB', ...settings },
  inputs,
});

export const SOURCE = step('SourceGraphic', {});
export const SOURCE_ALPHA = step('SourceAlpha', {});
export const NOTHING = step('feFlood', { 'flood-opacity': [0] });

/** Keeps only the shape of its input, in one colour. */
export function inOneColour(input: Step, { rgb, alpha }: Colour): Step {
  const values = [...rgb.flatMap((level) => [0, 0, 0, 0, level / 255]), 0, 0, 0, alpha, 0];
  return step('feColorMatrix', { values }, input);
}

/** The shadow alone. Its lengths have the names that `<feDropShadow>` gives them. */
export function shadowOf(input: Step, { dx, dy, stdDeviation }: Settings, colour: Colour): Step {
  const blurred = step('feGaussianBlur', { stdDeviation }, input === SOURCE ? SOURCE_ALPHA : input);
  return inOneColour(step('feOffset', { dx, dy }, blurred), colour);
}

export const cropTo = ({ x, y, width, height }: Box): Settings => ({
  x: [x],
  y: [y],
  width: [width],
  height: [height],
});

export const numbersOf = ({ settings }: Step, name: string) => {
  const value = settings[name];
  return typeof value === 'object' ? value : [];
};

const isCropped = ({ settings }: Step) => Boolean(settings.x || settings.y || settings.width || settings.height);

const isClear = (step: Step) => step.name === 'feFlood' && numbersOf(step, 'flood-opacity')[0] === 0;

/** Remembers a fact of each step, since one step may lead to the result in very many ways. */
function factOfSteps<Fact>(workOut: (step: Step) => Fact): (step: Step) => Fact {
  const known = new WeakMap<Step, Fact>();
  return (step) => remember(known, step, () => workOut(step));
}

/** A blur has faded to nothing at this many deviations. */
const BLUR_REACH = 3;

const sizesOf = (step: Step, ...names: string[]) => names.flatMap((name) => numbersOf(step, name)).map(Math.abs);

/** How far past the element a step can draw. Infinite if it can fill the whole region. */
export const reachOf: (step: Step) => number = factOfSteps((step) => {
  const { name, inputs, settings } = step;
  const furthest = Math.max(0, ...inputs.map(reachOf));
  if (step === SOURCE || step === SOURCE_ALPHA || isClear(step)) return 0;
  if (name === 'feGaussianBlur') return furthest + BLUR_REACH * Math.max(0, ...sizesOf(step, 'stdDeviation'));
  if (name === 'feOffset' || name === 'feMorphology')
    return furthest + Math.max(0, ...sizesOf(step, 'dx', 'dy', 'radius'));
  if (name === 'feColorMatrix') return (numbersOf(step, 'values')[19] ?? 0) > 0 ? Infinity : furthest;
  const [shape, another] = inputs.filter((input) => input.name !== 'feFlood');
  if (name === 'feComposite' && settings.operator === 'in' && shape && !another) return reachOf(shape);
  if (name === 'feComposite') return (numbersOf(step, 'k4')[0] ?? 0) > 0 ? Infinity : furthest;
  return name === 'feMerge' || name === 'feBlend' ? furthest : Infinity;
});

/** A gain of more than 2 makes a soft edge hard again. */
const hardens = (step: Step) => sizesOf(step, 'values').some((gain) => gain > 2);

/** The deviation of the blur that a step's finest detail has been through. It is 0 if the step may be sharp. */
export const softnessOf: (step: Step) => number = factOfSteps((step) => {
  const { name, inputs, settings } = step;
  const least = Math.min(...inputs.map(softnessOf));
  if (isCropped(step)) return 0;
  // A blur cannot mend what went wrong in a step that was given too few pixels.
  if (name === 'feGaussianBlur') {
    const own = Math.min(...sizesOf(step, 'stdDeviation'));
    return Number.isFinite(own) && isRoutine(step) && !countsPixels(step) ? Math.max(least, own) : least;
  }
  if (name === 'feColorMatrix') return hardens(step) ? 0 : least;
  if (name === 'feComposite') return settings.operator === 'arithmetic' ? 0 : least;
  return /^fe(Flood|Offset|Merge|Blend)$/.test(name) ? least : 0;
});

const ROUTINE = /^(Source.*|fe(Flood|Offset|GaussianBlur|ColorMatrix|Composite|Merge|Blend|Morphology))$/;

/** Whether a step and all before it are of the kinds that shadows are made of. */
export const isRoutine: (step: Step) => boolean = factOfSteps(
  (step) => ROUTINE.test(step.name) && !isCropped(step) && step.inputs.every(isRoutine),
);

/** Whether it moves an edge by whole pixels. */
const countsPixels: (step: Step) => boolean = factOfSteps(
  (step) => step.name === 'feMorphology' || hardens(step) || step.inputs.some(countsPixels),
);

const MOST_LAYERS = 32;

/** A step as what it lays one over another, from the bottom. */
const layersOf: (step: Step) => readonly Step[] = factOfSteps((whole) => {
  const layers = isCropped(whole) ? undefined : stackedIn(whole)?.flatMap(layersOf);
  // What is laid over the element in linear light looks otherwise than it would in a PDF.
  const isExact = whole.settings[SPACE] === 'sRGB' || !layers?.includes(SOURCE) || layers.at(-1) === SOURCE;
  return layers && isExact && layers.length <= MOST_LAYERS ? layers : [whole];
});

function stackedIn(whole: Step): readonly Step[] | undefined {
  const { name, settings, inputs } = whole;
  const { mode = 'normal', operator = 'over' } = settings;
  const [above = NOTHING, below = NOTHING] = inputs;
  if (isClear(whole)) return [];
  if (name === 'feMerge') return inputs;
  if (name === 'feOffset' && !sizesOf(whole, 'dx', 'dy').some(Boolean)) return inputs;
  if (name === 'feBlend') return mode === 'normal' || isClear(below) ? [below, above] : undefined;
  if (name !== 'feComposite') return undefined;
  if (operator === 'over') return [below, above];
  if (operator === 'atop' && below === SOURCE) return [SOURCE, step(name, { operator: 'in' }, above, SOURCE_ALPHA)];
  return undefined;
}

const isSourceShape = ({ name, inputs }: Step) =>
  name === 'SourceAlpha' || (name === 'feColorMatrix' && inputs[0] === SOURCE_ALPHA);

/** Figma cuts the element's shape out of its shadow. Under an opaque element, the hole would only show as a fringe. */
const withoutHole: (step: Step) => Step = factOfSteps((step) => {
  const { name, settings, inputs } = step;
  const [shadow, hole] = inputs;
  if (name === 'feComposite' && settings.operator === 'out' && shadow && hole && isSourceShape(hole)) return shadow;
  return /^fe(ColorMatrix|Blend|Merge)$/.test(name) ? { ...step, inputs: inputs.map(withoutHole) } : step;
});

/** If the element itself is among a filter's layers, what lies under it and what lies over it. */
export function aroundSource(result: Step, isOpaque: boolean): { under?: Step; over?: Step } | undefined {
  const layers = layersOf(result);
  const at = layers.lastIndexOf(SOURCE);
  const merged = (some: readonly Step[]) =>
    some.length > 1 ? step('feMerge', { [SPACE]: result.settings[SPACE] }, ...some) : some[0];
  const under = layers.slice(0, at);
  return at < 0
    ? undefined
    : { under: merged(isOpaque ? under.map(withoutHole) : under), over: merged(layers.slice(at + 1)) };
}

const attributesOf = (settings: Settings) =>
  Object.entries(settings)
    .map(([name, value]) =>
      value ? ` ${name}="${typeof value === 'string' ? value : value.map(steady).join(' ')}"` : '',
    )
    .join('');

/** The content of a `<filter>`. It is part of a sign-off, so a change here reopens cards. */
export function markupOf(result: Step): (string | Cutting)[] {
  const markup: (string | Cutting)[] = [];
  const written = new Map([SOURCE, SOURCE_ALPHA].map((each) => [each, each.name]));
  const write = (step: Step): string =>
    remember(written, step, () => {
      const { name, settings, image, children = [] } = step;
      const inputs = step.inputs.map(write);
      const links = name === 'feMerge' ? {} : { in: inputs[0], in2: inputs[1] };
      const content =
        name === 'feMerge'
          ? inputs.map((input) => `<feMergeNode in="${input}"/>`)
          : children.map((child) => `<${child.name}${attributesOf(child.settings)}/>`);
      const result = `r${written.size}`;
      markup.push(`<${name}${attributesOf({ ...settings, ...links, result })}`);
      if (image) markup.push(' preserveAspectRatio="none" href="', image, '"');
      markup.push(`>${content.join('')}</${name}>`);
      return result;
    });
  write(result.name.startsWith('fe') ? result : step('feOffset', {}, result));
  return markup;
}
