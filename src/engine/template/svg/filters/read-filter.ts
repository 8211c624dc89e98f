// Reads a `<filter>` into its region and its graph of steps.
import { remember } from '../../../base/collections.ts';
import { BLACK, type Colour, parseColour, rgb, toHex, WHITE } from '../../../base/colour.ts';
import { type Box, contains, intersection, union } from '../../../base/geometry.ts';
import { suggestion } from '../../../base/messages.ts';
import { checkAttributes } from '../check-attributes.ts';
import type { StyledElement } from '../document.ts';
import { BOX_ATTRIBUTES } from '../properties.ts';
import { cropTo, NOTHING, type Settings, SOURCE, SOURCE_ALPHA, SPACE, type Step, shadowOf, step } from './graph.ts';
import { type FilterUser, imageOf, imageStep, NAMED_INPUTS } from './inputs.ts';
import { checkStep, PARTS, PRIMITIVES, settingsOf, warn } from './settings.ts';

export interface Filter {
  readonly result: Step;
  /** Nothing is drawn outside it. CSS's functions have none. */
  readonly region?: Box;
}

const UNITS = ['userSpaceOnUse', 'objectBoundingBox'];
const MOST_PRIMITIVES = 200;
const WITH_TWO_INPUTS = /^fe(Blend|Composite|DisplacementMap)$/;
const WITH_NO_INPUT = /^fe(Flood|Image|Turbulence)$/;

/** `currentColor` is the `color` that the element has. */
export function colourIn(text: string, styled: StyledElement): Colour | undefined {
  if (!/^currentcolor$/i.test(text)) return parseColour(text);
  return styled.read('color', parseColour, 'give a colour, such as red') ?? BLACK;
}

/** The colour of a shadow or a flood. Black ink becomes a pure grey, which a press prints in black ink again. */
export function inPixels(colour: Colour, styled: StyledElement, attribute: string): Colour {
  const message = `a filter's picture has no spot inks, so "${colour.spot?.name}" prints as its stand-in`;
  if (colour.spot) styled.report('lost-plate', attribute, message, 'give it in cmyk(), or waive this');
  const [cyan, magenta, yellow, black] = colour.cmyk ?? [];
  const level = 255 * (1 - (black ?? 0));
  return black && !cyan && !magenta && !yellow ? rgb(level, level, level, colour.alpha) : colour;
}

const colourOf = (styled: StyledElement, name: string) =>
  styled.read(name, (text) => colourIn(text, styled), 'give a colour, such as red or #b3261e');

/** The box that `x`, `y`, `width` and `height` give, as lengths or as shares of `whole`. */
function areaOf(having: (name: string) => StyledElement, whole: Box | undefined, usual: Box): Box {
  const side = (name: keyof Box, size: 'width' | 'height') => {
    const styled = having(name);
    if (!whole) return styled.length(name) ?? usual[name];
    const share = styled.number(name);
    return share === undefined ? usual[name] : share * whole[size] + (name === size ? 0 : whole[name]);
  };
  return {
    x: side('x', 'width'),
    y: side('y', 'height'),
    width: side('width', 'width'),
    height: side('height', 'height'),
  };
}

const hasArea = (box: Box | undefined): box is Box => box !== undefined && box.width > 0 && box.height > 0;

/** Undefined if the filter is to be passed over. One that SVG says hides its element gives NOTHING. */
export function readFilter(id: string, user: FilterUser): Filter | undefined {
  const { styled, bounds } = user;
  const { document } = styled;
  // A filter takes what it lacks from the one that it links to.
  const chain: StyledElement[] = [];
  for (let next = document.referenced(id, styled, 'filter'); next && !chain.some(({ element }) => element === next); ) {
    const last = chain.at(-1);
    if (last && next.name !== 'filter') {
      warn(
        last,
        last.linkAttribute(),
        `"${next.attributes.id}" is not a <filter>, and is passed over`,
        'take the link out',
      );
      break;
    }
    if (next.name !== 'filter')
      return styled.report('bad-attribute', 'filter', `"${next.attributes.id}" is not a <filter>`, 'name one that is');
    const link = document.definition(next, styled);
    checkAttributes(link, [...BOX_ATTRIBUTES, 'filterUnits', 'primitiveUnits', 'filterRes', 'href', 'name']);
    chain.push(link);
    next = document.linked(link);
  }
  const [first] = chain;
  if (!first) return undefined;
  const having = (name: string) => chain.find((link) => link.declaring(name)) ?? first;
  const isShare = (name: string, usual: string) => (having(name).choice(name, UNITS) ?? usual) === 'objectBoundingBox';
  const [regionIsShare, lengthsAreShares] = [
    isShare('filterUnits', 'objectBoundingBox'),
    isShare('primitiveUnits', ''),
  ];
  const hidden = (why: string, hint: string): Filter => {
    warn(styled, 'filter', `the filter "${id}" ${why}, so nothing of this element prints`, hint);
    return { result: NOTHING };
  };
  if ((regionIsShare || lengthsAreShares) && !hasArea(bounds)) {
    if (!bounds) return { result: NOTHING };
    const hint = 'write filter="drop-shadow(…)" or filter="blur(…)", or give it filterUnits="userSpaceOnUse"';
    return hidden('spans the box of its element, and a level or upright line has none', hint);
  }
  const { x, y, width, height } = (regionIsShare && bounds) || { x: 0, y: 0, ...styled.viewport };
  const usual = { x: x - width / 10, y: y - height / 10, width: 1.2 * width, height: 1.2 * height };
  const region = areaOf(having, regionIsShare ? bounds : undefined, usual);
  if (!hasArea(region)) return hidden('has no area', 'give it a width and a height of more than 0');
  const primitives = chain.map((link) => partsOf(link, [...PRIMITIVES.keys()])).find((found) => found.length > 0);
  if (!primitives) return hidden('is empty', 'put a step such as <feDropShadow> in it');
  if (primitives.length > MOST_PRIMITIVES)
    return first.report('over-limit', undefined, `this filter has more than ${MOST_PRIMITIVES} steps`, 'simplify it');
  const reader = new GraphReader(user, region, lengthsAreShares ? bounds : undefined);
  for (const primitive of primitives) reader.add(primitive);
  return { result: reader.last, region };
}

const partsOf = ({ children, element }: StyledElement, known: readonly string[]) =>
  children.filter((child) => {
    const { name } = child.element;
    if (known.includes(name) || !child.isShown()) return known.includes(name);
    const fault = `<${name}> means nothing in <${element.name}>, and is passed over`;
    return warn(child, undefined, fault, suggestion(name, known, 'take it out'));
  });

class GraphReader {
  last = SOURCE;
  private readonly areas = new Map<Step, Box>();
  private readonly named = new Map([SOURCE, SOURCE_ALPHA].map((each) => [each.name, each]));

  /** `whole` is the element's box, if lengths are shares of it. */
  constructor(
    private readonly user: FilterUser,
    private readonly region: Box,
    private readonly whole: Box | undefined,
  ) {}

  add(styled: StyledElement): void {
    this.last = this.stepOf(styled);
    const name = styled.text('result');
    if (name) this.named.set(name, this.last);
  }

  private input(styled: StyledElement, attribute = 'in'): Step {
    const name = styled.text(attribute);
    if (!name) return this.last;
    const special = NAMED_INPUTS.get(name);
    const found = special ? remember(this.named, name, () => special(this.user, this.region)) : this.named.get(name);
    if (found) return found;
    const fault = `no earlier step has the result "${name.slice(0, 40)}", so the last one stands in`;
    return warn(styled, attribute, fault, suggestion(name, this.named.keys())) ?? this.last;
  }

  private inputsOf(styled: StyledElement, parts: readonly StyledElement[]): Step[] {
    const { name } = styled.element;
    if (name === 'feMerge') return parts.map((part) => this.input(part));
    if (WITH_NO_INPUT.test(name)) return [];
    return WITH_TWO_INPUTS.test(name) ? [this.input(styled), this.input(styled, 'in2')] : [this.input(styled)];
  }

  private stepOf(styled: StyledElement): Step {
    const { region, whole } = this;
    const { name } = styled.element;
    const own = settingsOf(styled, PRIMITIVES.get(name) ?? {}, whole);
    const kinds = PARTS[name] ?? {};
    const parts = partsOf(styled, Object.keys(kinds));
    const inputs = this.inputsOf(styled, parts);
    // Unless it says otherwise, a step covers what its inputs do.
    const covered = inputs.map((input) => this.areas.get(input) ?? region).reduce(union, undefined);
    const area = areaOf(() => styled, whole, (name !== 'feTile' && covered) || region);
    if (!hasArea(area) || !hasArea(intersection(area, region)))
      return warn(styled, undefined, 'this step has no area inside its filter', 'take its box out') ?? NOTHING;
    const space = styled.choice(SPACE, ['auto', 'sRGB', 'linearRGB'], styled.declaring(SPACE, true)) ?? 'linearRGB';
    const shared = { [SPACE]: space === 'linearRGB' ? space : 'sRGB', ...(!contains(area, region) && cropTo(area)) };
    const children = parts.map((part) => {
      const kind = part.element.name;
      return { name: kind, settings: settingsOf(part, kinds[kind] ?? {}, whole), inputs: [] };
    });
    const written = { name, settings: { ...own, ...shared, ...coloursOn(styled) }, inputs, children };
    checkStep(styled, written, region);
    let made: Step = written;
    if (name === 'feImage') made = imageStep(imageOf(styled, area, this.user), area);
    if (name === 'feDropShadow')
      made = step('feMerge', shared, ...inputs.flatMap((input) => [this.shadow(styled, own, input), input]));
    if (name === 'feDisplacementMap') made = withOpaqueMap(written);
    // resvg does not crop an offset.
    if (name === 'feOffset' && !contains(area, region)) made = step('feMerge', shared, written);
    this.areas.set(made, area);
    return made;
  }

  private shadow(styled: StyledElement, own: Settings, input: Step): Step {
    const [across, down] = [2 * (this.whole?.width ?? 1), 2 * (this.whole?.height ?? 1)];
    return shadowOf(input, { dx: [across], dy: [down], stdDeviation: [across, down], ...own }, floodOf(styled));
  }
}

/** resvg reads a map's colours as they are once multiplied by its alpha, which pushes everything to one side. */
function withOpaqueMap({ name, settings, inputs: [shown = SOURCE, map = SOURCE] }: Step): Step {
  const row = (selector: Settings[string] = 'A') => [...'RGBA'].map((channel) => Number(channel === selector));
  const values = [
    ...row(settings.xChannelSelector),
    0,
    ...row(settings.yChannelSelector),
    0,
    0,
    0,
    0,
    0,
    0,
    0,
    0,
    0,
    0,
    1,
  ];
  const opaque = step('feColorMatrix', { [SPACE]: settings[SPACE], values }, map);
  return step(name, { ...settings, xChannelSelector: 'R', yChannelSelector: 'G' }, shown, opaque);
}

function coloursOn(styled: StyledElement): Settings {
  const { name } = styled.element;
  if (name.endsWith('Lighting')) return { 'lighting-color': toHex(colourOf(styled, 'lighting-color') ?? WHITE) };
  const flood = name === 'feFlood' && floodOf(styled);
  return flood ? { 'flood-color': toHex(flood), 'flood-opacity': [flood.alpha] } : {};
}

function floodOf(styled: StyledElement): Colour {
  const colour = inPixels(colourOf(styled, 'flood-color') ?? BLACK, styled, 'flood-color');
  return { ...colour, alpha: colour.alpha * styled.opacity('flood-opacity') };
}
