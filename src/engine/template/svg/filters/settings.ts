// The attributes of each element inside a `<filter>`, read into plain numbers and words.
import type { Box } from '../../../base/geometry.ts';
import { counted, suggestion } from '../../../base/messages.ts';
import { checkAttributes } from '../check-attributes.ts';
import type { StyledElement } from '../document.ts';
import { BOX_ATTRIBUTES, parseNumbers, splitNames } from '../properties.ts';
import { numbersOf, type Settings, type Step } from './graph.ts';

/** `box` is the element's, if lengths are shares of it. */
type Reader = (text: string, styled: StyledElement, box: Box | undefined) => string | number[] | undefined;

interface Rule {
  readonly read: Reader;
  hint(text: string): string;
}

const oneOf = (words: string): Rule => ({
  read: (text) => splitNames(words).find((word) => word === text),
  hint: (text) => suggestion(text, splitNames(words)),
});

const numbers = (most: number, hint: string, isValid = (_number: number) => true): Rule => ({
  read(text) {
    const found = parseNumbers(text);
    return found && found.length <= most && found.every(isValid) ? found : undefined;
  },
  hint: () => `give ${hint}`,
});

const NUMBER = numbers(1, 'a number');
const LIST = numbers(1000, 'numbers with spaces between them');
const NOT_NEGATIVE = numbers(1, 'a number of 0 or more', (number) => number >= 0);
const WHOLE = numbers(1, 'a whole number of 0 or more', (number) => number >= 0 && Number.isInteger(number));

const sideOf = ({ width, height }: Box, axis: string) =>
  axis === 'x' ? width : axis === 'y' ? height : Math.hypot(width, height) / Math.SQRT2;

const length = (axis: 'x' | 'y' | 'z', isPosition = false): Rule => ({
  read(text, styled, box) {
    const own = text.endsWith('%') ? undefined : styled.lengthOf(text);
    if (own === undefined) return undefined;
    return [box ? own * sideOf(box, axis) + (isPosition && axis !== 'z' ? box[axis] : 0) : own];
  },
  hint: () => 'give a length, such as 0.5',
});

const PAIR: Rule = {
  read(text, styled, box) {
    const [across, down = across, extra] = (!text.includes('%') && styled.extentsOf(text)) || [];
    if (across === undefined || down === undefined || extra !== undefined) return undefined;
    return [across * (box?.width ?? 1), down * (box?.height ?? 1)];
  },
  hint: () => 'give one or two lengths of 0 or more',
};

const OFFSET = { dx: length('x'), dy: length('y') };
const POINT = { x: length('x', true), y: length('y', true), z: length('z') };
const CHANNEL = oneOf('R G B A');
const TRANSFER = {
  type: oneOf('identity table discrete linear gamma'),
  tableValues: LIST,
  ...Object.fromEntries(splitNames('slope intercept amplitude exponent offset').map((name) => [name, NUMBER])),
};

type Rules = Readonly<Record<string, Rule>>;

export const PRIMITIVES: ReadonlyMap<string, Rules> = new Map(
  Object.entries<Rules>({
    feBlend: {
      mode: oneOf(`normal multiply screen darken lighten overlay color-dodge color-burn hard-light soft-light difference
        exclusion hue saturation color luminosity`),
    },
    feColorMatrix: { type: oneOf('matrix saturate hueRotate luminanceToAlpha'), values: LIST },
    feComponentTransfer: {},
    feComposite: { operator: oneOf('over in out atop xor arithmetic'), k1: NUMBER, k2: NUMBER, k3: NUMBER, k4: NUMBER },
    feConvolveMatrix: {
      order: numbers(2, 'one or two whole numbers'),
      kernelMatrix: LIST,
      divisor: NUMBER,
      bias: NUMBER,
      targetX: NUMBER,
      targetY: NUMBER,
      edgeMode: oneOf('duplicate wrap none'),
      preserveAlpha: oneOf('true false'),
    },
    feDiffuseLighting: { surfaceScale: NUMBER, diffuseConstant: NUMBER },
    feDisplacementMap: { scale: length('z'), xChannelSelector: CHANNEL, yChannelSelector: CHANNEL },
    feDropShadow: { ...OFFSET, stdDeviation: PAIR },
    feFlood: {},
    feGaussianBlur: { stdDeviation: PAIR, edgeMode: oneOf('none') },
    feImage: {},
    feMerge: {},
    feMorphology: { operator: oneOf('erode dilate'), radius: PAIR },
    feOffset: OFFSET,
    feSpecularLighting: { surfaceScale: NUMBER, specularConstant: NOT_NEGATIVE, specularExponent: NUMBER },
    feTile: {},
    feTurbulence: {
      type: oneOf('turbulence fractalNoise'),
      baseFrequency: numbers(2, 'one or two numbers of 0 or more', (number) => number >= 0),
      numOctaves: WHOLE,
      seed: NUMBER,
      stitchTiles: oneOf('stitch noStitch'),
    },
  }),
);

const LIGHTS = {
  feDistantLight: { azimuth: NUMBER, elevation: NUMBER },
  fePointLight: POINT,
  feSpotLight: {
    ...POINT,
    pointsAtX: POINT.x,
    pointsAtY: POINT.y,
    pointsAtZ: POINT.z,
    specularExponent: NUMBER,
    limitingConeAngle: NUMBER,
  },
};

/** The elements that a primitive can hold. */
export const PARTS: Readonly<Record<string, Readonly<Record<string, Rules>>>> = {
  feComponentTransfer: { feFuncR: TRANSFER, feFuncG: TRANSFER, feFuncB: TRANSFER, feFuncA: TRANSFER },
  feDiffuseLighting: LIGHTS,
  feSpecularLighting: LIGHTS,
  feMerge: { feMergeNode: {} },
};

/** Illustrator writes `input`, which means nothing. */
const ON_ANY = [...BOX_ATTRIBUTES, ...splitNames(`in in2 input result href preserveAspectRatio lighting-color`)];

/** SVG says what stands in for most faults inside a filter, so they are only warnings. */
export const warn = (styled: StyledElement, attribute: string | undefined, fault: string, hint: string): undefined =>
  styled.report('bad-filter', attribute, fault, hint);

export function settingsOf(styled: StyledElement, rules: Rules, box: Box | undefined): Settings {
  checkAttributes(styled, [...Object.keys(rules), ...ON_ANY]);
  const read = ([name, rule]: [string, Rule]) => {
    const text = styled.text(name);
    const value = text && rule.read(text, styled, box);
    if (text && !value)
      warn(styled, name, `${name} cannot be "${text.slice(0, 40)}", and is passed over`, rule.hint(text));
    return value ? [[name, value] as const] : [];
  };
  return Object.fromEntries(Object.entries(rules).flatMap(read));
}

/** Reports a step whose values are each sound, but which will not print as it was meant to. */
export function checkStep(styled: StyledElement, step: Step, region: Box): void {
  const { name, settings, children = [] } = step;
  const needs = (attribute: string, count: number) => {
    const { length } = numbersOf(step, attribute);
    const fault = `${attribute} has ${counted(length, 'number')}, so this step does not work`;
    if (length !== count) warn(styled, attribute, fault, `give ${count}`);
  };
  const { type = 'matrix' } = settings;
  if (name === 'feColorMatrix' && type === 'matrix' && settings.values) needs('values', 20);
  const [columns = 3, rows = columns] = numbersOf(step, 'order');
  if (name === 'feConvolveMatrix') needs('kernelMatrix', columns * rows);
  if (name.endsWith('Lighting') && children.length === 0)
    warn(styled, undefined, `<${name}> has no light, so it draws nothing`, 'put an <feDistantLight> in it');
  if (name === 'feTile')
    warn(styled, undefined, '<feTile> repeats by whole pixels, so its spacing may be out', 'use a <pattern>');
  if (children.some((light) => light.settings.limitingConeAngle))
    warn(styled, undefined, "this light's cone prints with a jagged edge", 'fade it with specularExponent instead');
  if (numbersOf(step, 'stdDeviation').some((deviation) => deviation > 2 * Math.max(region.width, region.height))) {
    const hint = "give less; a template's unit is a millimetre, unless its viewBox says otherwise";
    warn(styled, 'stdDeviation', 'this blur is so wide that next to nothing of it shows', hint);
  }
}
