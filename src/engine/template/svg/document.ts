// An SVG document while it is drawn, and its elements with the properties that they have or inherit.

import type { Code } from '../../base/codes.ts';
import { remember } from '../../base/collections.ts';
import {
  type Box,
  clamp,
  fromPoints,
  IDENTITY,
  type Matrix,
  MM_PER_INCH,
  multiply,
  parseLength,
  type Size,
  translation,
} from '../../base/geometry.ts';
import { LIMITS } from '../../base/limits.ts';
import { listed, suggestion } from '../../base/messages.ts';
import { Fault, type Place, type Report } from '../../base/problems.ts';
import type { Paint, SceneNode } from '../../scene/nodes.ts';
import type { Span, TextFrame } from '../../text/model.ts';
import type { Resources, TextSource } from '../resources.ts';
import { cacheKeyOf, ElementCache, valuesOf } from './fill-template.ts';
import {
  asDeclarationValue,
  CSS_DPI,
  type CssRule,
  declarationsOf,
  INHERITED,
  NAMED_SIZES,
  originParts,
  parseFraction,
  parseStyleSheet,
  parseTransform,
} from './properties.ts';
import { type SelectorReader, selectorReader } from './selectors.ts';
import { isElement, type XmlElement } from './xml.ts';

/** What a row or a column offers a child: sizes that it must take, and sizes that it should stay within. */
export interface SizeConstraints {
  readonly width?: number;
  readonly height?: number;
  readonly maxWidth?: number;
  readonly maxHeight?: number;
}

export type Corner = readonly [x: number, y: number];

/** Something that has been measured. Measuring may be done several times, so only drawing reports a misfit. */
export interface MeasuredBlock extends Size {
  /** The height to which it could shrink. */
  leastHeight?(): number;
  /** From its own top left corner, plus its `x` and `y`. `spare` is how much taller it could have been, if that is limited. */
  draw(spare?: number, corner?: Corner): SceneNode | undefined;
}

export interface FlowChild {
  readonly grow: number;
  /** Whether it takes the width or the height that it is offered. */
  readonly isFlexible: { readonly width: boolean; readonly height: boolean };
  measure(room: SizeConstraints): MeasuredBlock;
}

/** How an element is drawn. `drawElement` adds its transform, clip, opacity and origin. */
export interface ElementKind {
  /** The attributes that it takes besides the common ones. Without this list, none are checked. */
  readonly attributes?: readonly string[];
  /** Whether to report every unknown property in its `style`. Drawing programs fill that with defaults on SVG's own elements. */
  readonly checksStyle?: boolean;
  /** Whether it can hold no other element. */
  readonly isEmpty?: boolean;
  /** Without this, the element only defines something. */
  draw?(styled: StyledElement): SceneNode | undefined;
  /** An element that has this can take the size that a row or a column offers it. */
  measure?(styled: StyledElement, room: SizeConstraints): MeasuredBlock;
}

/** What is not drawn here. Art can keep all but a text style by going to another renderer. */
export type UnsupportedFeature =
  | 'a filter'
  | 'a mask'
  | 'a blend mode'
  | 'markers'
  | 'a pattern'
  | 'a special gradient'
  | 'a complex clip'
  | 'nested selectors'
  | 'text style';

export type SvgReport = (...problem: [...Parameters<Report>, feature?: UnsupportedFeature]) => void;

export interface SpanSource extends TextSource {
  readonly styled: StyledElement;
}

export interface DocumentSettings {
  readonly elements: ReadonlyMap<string, ElementKind>;
  readonly resources: Resources;
  readonly report: SvgReport;
  /** False for art. A drawing program writes attributes of its own, which in a template would be mistakes. */
  readonly isTemplate: boolean;
  /** That of the card which a template is drawn for. */
  readonly size?: Size;
  readonly currentPaint?: Paint;
  /** Gets each element with what it drew, before and after its transform and clip, and gives what is to stand for it. */
  readonly onElement?: (styled: StyledElement, drawn?: SceneNode, finished?: SceneNode) => SceneNode;
}

const rootCaches = new WeakMap<Resources, Map<string, ElementCache>>();

/** Components of different sizes can share a template, and its percentages and units then mean other lengths. */
function rootCacheOf({ resources, size }: DocumentSettings): ElementCache {
  const bySize = remember(rootCaches, resources, () => new Map<string, ElementCache>());
  return remember(bySize, `${size?.width} ${size?.height}`, () => new ElementCache({}));
}

export const tooManyElements = (element: XmlElement): Fault =>
  new Fault('over-limit', element.place(), 'this drawing has too many elements', 'simplify it, or save it as a PNG');

export class SvgDocument implements DocumentSettings {
  readonly elements: ReadonlyMap<string, ElementKind>;
  readonly resources: Resources;
  readonly report: SvgReport;
  readonly isTemplate: boolean;
  readonly currentPaint?: Paint;
  readonly onElement: DocumentSettings['onElement'];
  readonly sheet: readonly CssRule[];
  readonly root: StyledElement;
  /** In a template a unit is a millimetre, unless its viewBox says otherwise; in any other SVG it is a CSS pixel. */
  unitsPerMm: number;
  /** Art is drawn only once, so it has no cache. */
  readonly cache: ElementCache | undefined;
  /** The masks, patterns, markers and clips that are being drawn. */
  readonly openDefinitions = new Set<XmlElement>();
  faultCount = 0;
  /** How many elements have been drawn, counting each `<use>` again. */
  elementCount = 0;
  private readonly byId = new Map<string, XmlElement[]>();
  private readonly parents = new Map<XmlElement, XmlElement>();

  private characters = 0;

  constructor(root: XmlElement, settings: DocumentSettings) {
    this.elements = settings.elements;
    this.resources = settings.resources;
    this.report = settings.report;
    this.isTemplate = settings.isTemplate;
    this.currentPaint = settings.currentPaint;
    this.onElement = settings.onElement;
    this.unitsPerMm = this.isTemplate ? 1 : CSS_DPI / MM_PER_INCH;
    const styles: XmlElement[] = [];
    /** Returns whether the element is or holds one with an id. Only such elements need their parent recorded. */
    const index = (element: XmlElement): boolean => {
      const { id, type = '' } = element.attributes;
      if (id) remember(this.byId, id, () => []).push(element);
      if (element.name === 'style' && /^\s*(text\/css|css$|$)/i.test(type)) styles.push(element);
      let isNamed = Boolean(id);
      for (const child of element.children) {
        if (!isElement(child) || !index(child)) continue;
        this.parents.set(child, element);
        isNamed = true;
      }
      return isNamed;
    };
    index(root);
    const nested = this.isTemplate && styles.length > 0 ? selectorReader(root) : undefined;
    this.sheet = styles.flatMap((style) => this.rulesOf(style, nested));
    this.cache = this.isTemplate ? rootCacheOf(settings) : undefined;
    this.root = new StyledElement(root, this);
  }

  has(id: string): boolean {
    return this.byId.has(id);
  }

  /**
   * The element with an id. A partial that is used twice defines its ids twice, so in a template the nearest one above
   * counts, or the first in its `<defs>`. Drawing programs leave references to what was deleted, so in art one is no error.
   */
  referenced(id: string, user: StyledElement, attribute: string): XmlElement | undefined {
    const candidates = this.byId.get(id);
    const above = this.isTemplate ? candidates?.findLast(({ order }) => order < user.element.order) : undefined;
    const defs = above && this.parents.get(above);
    if (defs?.name === 'defs') return candidates?.find((each) => this.parents.get(each) === defs);
    if (candidates) return above ?? candidates[0];
    if (!this.isTemplate) {
      const message = `${attribute} refers to "${id}", which this drawing does not have, so it prints without it`;
      return user.report('broken-reference', attribute, message, `take the ${attribute} out, or copy "${id}" in`);
    }
    const hint = suggestion(id, this.byId.keys(), `add an element with id="${id}"`);
    return user.report('bad-attribute', attribute, `nothing here has the id "${id}"`, hint);
  }

  /** A gradient or a clip inherits from where it is defined, but its percentages are of its user's viewport. */
  definition(element: XmlElement, user: StyledElement): StyledElement {
    const parent = this.parents.get(element);
    if (!parent) return this.root;
    const styled = new StyledElement(element, this, this.definition(parent, user));
    if (styled.viewport !== user.viewport) styled.cache = undefined;
    styled.viewport = user.viewport;
    return styled;
  }

  /** The element that `href` names, which must be in the same file. */
  linked(user: StyledElement): XmlElement | undefined {
    const attribute = user.linkAttribute();
    const href = user.text(attribute);
    if (href === undefined || href.startsWith('#'))
      return href ? this.referenced(href.slice(1), user, attribute) : undefined;
    const message = 'only an element of the same file can be referred to';
    return user.report('unsupported-svg', attribute, message, 'use a partial or an <icon>');
  }

  /** Counts text before it is set, since a loop or a `<use>` can repeat it. */
  countText(text: string, styled: StyledElement): void {
    this.characters += text.length;
    if (this.characters <= LIMITS.textLength) return;
    const message = 'this drawing has more than a million characters of text';
    throw new Fault('over-limit', styled.element.place(), message, 'shorten it, or repeat it less');
  }

  private rulesOf(style: XmlElement, nested: SelectorReader | undefined): CssRule[] {
    const text = style.children.map((child) =>
      typeof child === 'string' ? child : isElement(child) ? '' : asDeclarationValue(child.text()),
    );
    return parseStyleSheet(text.join(''), nested, (selector) => {
      const shown = selector.slice(0, 40);
      const message = `the selector "${shown}" is not supported`;
      const feature = /^[\w\s.#>*-]+$/.test(shown) ? 'nested selectors' : undefined;
      this.report('unsupported-svg', style.place(), message, 'select by element, class or id alone', feature);
    });
  }
}

const VERTICAL = /^([crf]?y[12]?|dy|height|refY|markerHeight)$/;
const DIAGONAL = /^(f?r|stroke-width|stroke-dashoffset)$/;
const SHAPE_SIZE = /^(rect|circle|ellipse|marker) (width|height|r[xy]?|marker(Width|Height))$/;
const UNDRAWN = /:|^(title|desc|metadata)$/;
const ART_LENGTH = /^(.*?)(px|%|em)?$/s;
const TEMPLATE_LENGTH = /^(.*?)(px|%|r?em|ex|Q)?$/s;
const LONGEST = 1e7;
const NO_INHERITANCE: ReadonlyMap<string, StyledElement> = new Map();

/** An element where it is drawn, with the properties that it has there. A bad value is reported and counts as none. */
export class StyledElement {
  readonly own: Readonly<Record<string, string>>;
  /** What percentages inside it refer to. */
  viewport: Size;
  /** A text box keeps its text here, because a row or a column measures it several times. */
  content: { readonly spans: readonly Span<SpanSource>[]; readonly frame: TextFrame } | undefined;
  /** A row or a column keeps its children here. In a weak map they would hold their own key, and outlive the card. */
  flowChildren: FlowChild[] | undefined;
  /** The box that layout gave a text box, a row or a column, even if it drew nothing. */
  frame: Box | undefined;
  /** On a `<use>` or a marker: the paints that `context-fill` and `context-stroke` stand for inside it. */
  context: ((name: 'fill' | 'stroke') => Paint | undefined) | undefined;
  /** On a viewport or a marker: the transform of its children. */
  toOuter: Matrix | undefined;
  /** Where a row or a column puts it, from the time that it is drawn there. */
  corner: Corner | undefined;
  private readonly values: ReadonlyMap<string, string>;
  cache: ElementCache | undefined;
  /** For each inherited property, the element that it comes from. */
  private readonly inherited: ReadonlyMap<string, StyledElement>;
  private hasFault = false;
  private passedDown: ReadonlyMap<string, StyledElement> | undefined;
  private knownChildren: StyledElement[] | undefined;

  constructor(
    readonly element: XmlElement,
    readonly document: SvgDocument,
    readonly parent?: StyledElement,
  ) {
    this.own = declarationsOf(element, document.sheet);
    const written = this.own === element.attributes ? cacheKeyOf(element) : undefined;
    this.cache = written && (parent ?? document).cache?.child(written);
    this.values = this.cache && !element.filled ? this.cache.values : valuesOf(this.own);
    this.inherited = parent?.inheritance() ?? NO_INHERITANCE;
    this.viewport = parent?.viewport ?? { width: 100, height: 100 };
  }

  get children(): StyledElement[] {
    this.knownChildren ??= this.element.children
      .filter(isElement)
      .map((child) => new StyledElement(child, this.document, this));
    return this.knownChildren;
  }

  /**
   * Works a value out once for all cards. It must follow from properties alone, and not from paints. A value with a
   * fault is not kept, so that the fault is reported for every card.
   */
  cached<Value>(key: string, workOut: (styled: StyledElement) => Value): Value {
    const known = this.cache?.known.get(key);
    if (known) return known.value as Value;
    const { faultCount } = this.document;
    const value = workOut(this);
    if (this.document.faultCount === faultCount) this.cache?.known.set(key, { value });
    return value;
  }

  /** The element that gives a property its value here. An empty value, as from an empty cell, is none. */
  declaring(name: string, alwaysInherits = false): StyledElement | undefined {
    const value = this.values.get(name);
    if (value !== undefined && value !== 'inherit') return this;
    if (value !== undefined && /^[xy]$/.test(name)) return undefined;
    if (value !== undefined || alwaysInherits) return this.parent?.declaring(name, alwaysInherits);
    return this.inherited.get(name);
  }

  private inheritance(): ReadonlyMap<string, StyledElement> {
    if (!this.passedDown) {
      const outer = this.inherited;
      const own = [...this.values.keys()].filter((name) => INHERITED.has(name) && this.declaring(name) === this);
      this.passedDown = own.length === 0 ? outer : own.reduce((all, name) => all.set(name, this), new Map(outer));
    }
    return this.passedDown;
  }

  /** Where a property gets its value. A scene keeps this, so it must not hold on to the element or its document. */
  placeOf(name: string): () => Place {
    const { place } = (this.declaring(name) ?? this).element;
    return () => place(name);
  }

  text(name: string): string | undefined {
    return this.declaring(name)?.values.get(name);
  }

  read<Value>(
    name: string,
    parse: (text: string, where: StyledElement) => Value | undefined,
    hint: string,
  ): Value | undefined {
    const where = this.declaring(name);
    const text = where?.values.get(name);
    if (!where || !text) return undefined;
    return parse(text, where) ?? where.report('bad-attribute', name, `${name} cannot be "${text.slice(0, 40)}"`, hint);
  }

  report(
    code: Code,
    attribute: string | undefined,
    message: string,
    hint: string,
    feature?: UnsupportedFeature,
  ): undefined {
    this.hasFault = true;
    this.document.faultCount++;
    this.document.report(code, this.element.place(attribute), message, hint, feature);
  }

  /** Reports an attribute that a template must give, unless a misspelt or bad one has been reported in its place. */
  reportMissing(message: string, hint: string): undefined {
    if (!this.hasFault && this.document.isTemplate) this.report('bad-attribute', undefined, message, hint);
  }

  /** Reports what SVG says to pass over. In a template that is a warning, and in art the error `otherwise`. */
  passOver(otherwise: Code, attribute: string | undefined, fault: string, hint: string): undefined {
    if (!this.document.isTemplate) return this.report(otherwise, attribute, fault, hint);
    return this.report('ignored-svg', attribute, `${fault}, so it is passed over`, hint);
  }

  /** Says that a browser would show a template otherwise. Such a deck prints as it always has, so this fails nothing. */
  noteDifference(sentence: string): void {
    const { isTemplate, resources } = this.document;
    if (isTemplate) resources.noteOn?.(() => this.element.place(), sentence);
  }

  /** Like `reportMissing`, for a size that SVG takes as 0. */
  reportSizeless(message: string, hint: string): undefined {
    if (!this.hasFault && this.document.isTemplate)
      this.report('ignored-svg', undefined, `${message}, so this one draws nothing`, hint);
  }

  length(name: string): number | undefined {
    return this.declaring(name) && this.cached(name, () => this.readLength(name));
  }

  private readLength(name: string): number | undefined {
    const parse = (text: string, where: StyledElement) =>
      where.lengthOf(text, text.endsWith('%') ? this.wholeOf(name) : 0);
    return this.read(name, parse, 'give a length, such as 5, 2.5mm or 9pt');
  }

  /** What 100% is for an attribute. */
  wholeOf(name: string): number {
    const { width, height } = this.viewport;
    return VERTICAL.test(name) ? height : DIAGONAL.test(name) ? Math.hypot(width, height) / Math.SQRT2 : width;
  }

  /** A length that cannot be negative. */
  extent(name: string): number | undefined {
    const length = this.length(name);
    if (length === undefined || length >= 0) return length;
    const complaint = [`${name} cannot be negative`, 'give a length of 0 or more'] as const;
    if (!SHAPE_SIZE.test(`${this.element.name} ${name}`)) return this.report('bad-attribute', name, ...complaint);
    return this.passOver('bad-attribute', name, ...complaint) ?? (this.element.name === 'marker' ? 0 : undefined);
  }

  /** Reads a length into the drawing's own units. `whole` is what 100% stands for. */
  lengthOf(text: string, whole = this.viewport.width, em?: number): number | undefined {
    const plain = Number(text);
    let length = plain;
    if (Number.isNaN(plain) && /^[\d.]+pt$/.test(text))
      length = fromPoints(Number(text.slice(0, -2))) * this.document.unitsPerMm;
    else if (Number.isNaN(plain)) {
      const [, number = '', unit] = (this.document.isTemplate ? TEMPLATE_LENGTH : ART_LENGTH).exec(text) ?? [];
      length = (parseLength(number) ?? Number.NaN) * (unit === '%' ? whole / 100 : this.sizeOfUnit(unit, em));
    }
    return Math.abs(length) < LONGEST ? length : undefined;
  }

  private sizeOfUnit(unit: string | undefined, em: number | undefined): number {
    const { root, unitsPerMm } = this.document;
    if (!unit || unit === 'Q') return unit ? unitsPerMm / 4 : unitsPerMm;
    if (unit === 'px') return 1;
    if (unit === 'rem' && this !== root) return root.fontSize();
    // CSS takes an ex as half an em where the font is not known.
    return (em ?? this.fontSize()) / (unit === 'ex' ? 2 : 1);
  }

  /** Reads a list of lengths, none of them negative. */
  extentsOf(text: string, whole?: number): number[] | undefined {
    const lengths = text.split(/[\s,]+/).map((each) => this.lengthOf(each, whole) ?? -1);
    return lengths.every((length) => length >= 0) ? lengths : undefined;
  }

  fontSize(): number {
    return this.cached('type size', () => this.ownFontSize());
  }

  private ownFontSize(): number {
    const usual = fromPoints(9) * this.document.unitsPerMm;
    const parse = (written: string, where: StyledElement) => {
      const text = (!this.document.isTemplate && NAMED_SIZES.get(written)) || written;
      const outer = /(em|ex|%)$/.test(text) ? (where.parent?.fontSize() ?? usual) : undefined;
      const size = where.lengthOf(text, outer, outer);
      return size && size > 0 ? size : undefined;
    };
    return this.read('font-size', parse, 'give a size, such as 9pt') ?? usual;
  }

  number(name: string): number | undefined {
    return this.read(name, parseFraction, 'give a number');
  }

  opacity(name: string): number {
    return clamp(this.number(name) ?? 1, 0, 1);
  }

  choice<Option extends string>(
    name: string,
    options: readonly Option[],
    where = this.declaring(name),
  ): Option | undefined {
    const text = where?.values.get(name);
    if (!where || !text) return undefined;
    const chosen = options.find((option) => option === text);
    if (chosen) return chosen;
    const message = `${name} must be ${listed(options)}, not "${text}"`;
    return where.report('bad-attribute', name, message, suggestion(text, options));
  }

  matrix(name = 'transform'): Matrix | undefined {
    const matrix = this.read(name, parseTransform, 'write it as in translate(5 10) rotate(45)');
    if (!matrix || !this.document.isTemplate) return matrix;
    const parse = (text: string) => {
      const [x, y] = originParts(text).map((part, axis) => this.lengthOf(part, this.wholeOf(axis ? 'y' : 'x')));
      return x === undefined || y === undefined
        ? undefined
        : [translation(x, y), matrix, translation(-x, -y)].reduce(multiply);
    };
    return this.read('transform-origin', parse, 'give a point, such as center or 10 20') ?? matrix;
  }

  /** The `x` and `y` of a `<use>` are part of its transform, so they move its clip too. */
  transform(): Matrix | undefined {
    if (this.element.name === 'symbol') return undefined;
    const matrix = this.matrix();
    if (this.element.name !== 'use') return matrix;
    const [x = 0, y = 0] = [this.length('x'), this.length('y')];
    return x === 0 && y === 0 ? matrix : multiply(matrix ?? IDENTITY, translation(x, y));
  }

  /** The box that `x`, `y`, `width` and `height` give, with a size to fall back on. */
  box({ width, height }: Size): Box {
    return {
      x: this.length('x') ?? 0,
      y: this.length('y') ?? 0,
      width: this.extent('width') ?? width,
      height: this.extent('height') ?? height,
    };
  }

  /** False for what is hidden, for notes, and for a drawing program's own elements, whose names have a prefix. */
  isShown(): boolean {
    return !UNDRAWN.test(this.element.name) && this.own.display?.trim() !== 'none' && this.applies();
  }

  /** Whether its conditions hold. No program's extension is supported. Art has lost what does not apply as it was read. */
  applies(): boolean {
    const { requiredExtensions, systemLanguage } = this.element.attributes;
    if (!this.document.isTemplate || systemLanguage === undefined) return requiredExtensions === undefined;
    const languageOf = (tag: string) => tag.trim().toLowerCase().split('-')[0];
    const printed = languageOf(this.document.resources.typesetter.language);
    return requiredExtensions === undefined && systemLanguage.split(',').map(languageOf).includes(printed);
  }

  /** Older SVG writes `href` with a prefix. */
  linkAttribute(): string {
    return this.own.href === undefined ? 'xlink:href' : 'href';
  }

  isRightToLeft(): boolean {
    const direction = this.choice('direction', ['ltr', 'rtl']);
    return direction ? direction === 'rtl' : this.document.resources.typesetter.rightToLeft;
  }
}
