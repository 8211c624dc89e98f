import type { Code } from '../../base/codes.ts';
import { remember } from '../../base/collections.ts';
import { type Box, IDENTITY, type Matrix, multiply, type Size, scaleOf, translation } from '../../base/geometry.ts';
import { fromPoints, MM_PER_INCH, parseLength } from '../../base/length.ts';
import { LIMITS } from '../../base/limits.ts';
import { listed, suggestion } from '../../base/messages.ts';
import type { Place } from '../../base/place.ts';
import { Fault, type Report } from '../../base/problems.ts';
import { group, isBareGroup, type Paint, type SceneNode } from '../../scene/nodes.ts';
import { isEmpty } from '../handlebars/scope.ts';
import type { Resources } from '../resources.ts';
import { checkAttributes } from './check-attributes.ts';
import { clipOf } from './clip.ts';
import {
  asDeclarationValue,
  CSS_DPI,
  type CssRule,
  declarationsOf,
  INHERITED,
  NAMED_SIZES,
  parseStyleSheet,
} from './css.ts';
import { parseFraction, parseTransform } from './parse-values.ts';
import type { TextBoxLayout } from './set-box.ts';
import { isElement, type XmlElement } from './xml.ts';

/** What a row or a column offers a child: sizes that it must take, and sizes that it should stay within. */
export interface SizeConstraints {
  readonly width?: number;
  readonly height?: number;
  readonly maxWidth?: number;
  readonly maxHeight?: number;
}

/** Something that has been measured. Measuring may be done several times, so only drawing reports a misfit. */
export interface MeasuredBlock extends Size {
  /** The height to which it could shrink. */
  leastHeight?(): number;
  /** From its own top left corner, plus its `x` and `y`. `spare` is how much taller it could have been, if that is limited. */
  draw(spare?: number): SceneNode | undefined;
}

/** A child of a row or a column. */
export interface FlowChild {
  readonly grow: number;
  /** Whether it takes the width or the height that it is offered. */
  readonly isFlexible: { readonly width: boolean; readonly height: boolean };
  measure(room: SizeConstraints): MeasuredBlock;
}

export interface ElementKind {
  /** Beyond the common ones. Without this list, attributes are not checked. */
  readonly attributes?: readonly string[];
  /** Whether it can hold no other element. */
  readonly isEmpty?: boolean;
  /** Without this, the element only defines something. */
  draw?(styled: StyledElement): SceneNode | undefined;
  /** For an element that can take the size that it is offered. */
  measure?(styled: StyledElement, room: SizeConstraints): MeasuredBlock;
}

export interface DocumentSettings {
  readonly elements: ReadonlyMap<string, ElementKind>;
  readonly resources: Resources;
  readonly report: Report;
  /** A drawing program's file has many attributes of its own, where a template's would be slips. */
  readonly isTemplate: boolean;
  readonly currentPaint?: Paint;
}

const settledBy = new WeakMap<Resources, ElementCache>();

const firstWords = (text: string) =>
  text
    .trim()
    .replace(/\s*\n.*/s, '')
    .slice(0, 30);

export const tooManyElements = (element: XmlElement): Fault =>
  new Fault('over-limit', element.place(), 'this drawing has too many elements', 'simplify it, or save it as a PNG');

/** One SVG document while it is drawn. */
export class SvgDocument implements DocumentSettings {
  readonly elements: ReadonlyMap<string, ElementKind>;
  readonly resources: Resources;
  readonly report: Report;
  readonly isTemplate: boolean;
  readonly currentPaint?: Paint;
  readonly sheet: readonly CssRule[];
  readonly root: StyledElement;
  /** In a template a unit is a millimetre, unless its viewBox says otherwise; in any other SVG it is a CSS pixel. */
  unitsPerMm: number;
  /** Undefined for what is drawn only once. */
  readonly cache: ElementCache | undefined;
  /** How many faults its elements have reported. */
  faultCount = 0;
  private readonly byId = new Map<string, XmlElement[]>();
  private readonly parents = new Map<XmlElement, XmlElement>();
  private drawn = 0;
  private characters = 0;

  constructor(root: XmlElement, settings: DocumentSettings) {
    ({
      elements: this.elements,
      resources: this.resources,
      report: this.report,
      isTemplate: this.isTemplate,
      currentPaint: this.currentPaint,
    } = settings);
    this.unitsPerMm = this.isTemplate ? 1 : CSS_DPI / MM_PER_INCH;
    const styles: XmlElement[] = [];
    /** Whether it is or holds an element with an id. Only those are ever asked for their parent. */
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
    this.sheet = styles.flatMap((style) => this.rulesOf(style));
    this.cache = this.isTemplate ? remember(settledBy, this.resources, () => new ElementCache({})) : undefined;
    this.root = new StyledElement(root, this);
    this.root.cached('checked', (styled) => checkAttributes(styled, this.elements.get('svg')?.attributes));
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
    styled.viewport = user.viewport;
    return styled;
  }

  /** The element that `href` names, which must be in the same file. */
  linked(user: StyledElement): XmlElement | undefined {
    const attribute = user.own.href === undefined ? 'xlink:href' : 'href';
    const href = user.text(attribute);
    if (href === undefined || href.startsWith('#'))
      return href ? this.referenced(href.slice(1), user, attribute) : undefined;
    return user.report(
      'unsupported-svg',
      attribute,
      'only an element of the same file can be referred to',
      'use a partial or an <icon>',
    );
  }

  /** How an element is drawn; undefined if it is not. One that is not supported is reported. */
  kindOf(styled: StyledElement): ElementKind | undefined {
    const { name } = styled.element;
    if (++this.drawn > LIMITS.elements) throw tooManyElements(styled.element);
    const kind = this.elements.get(name);
    if (!styled.isShown()) return undefined;
    if (kind) styled.cached('checked', () => checkAttributes(styled, kind.attributes));
    else {
      const hint = /^(b|strong|i|em|br|tspan)$/.test(name)
        ? 'put it in a <textbox>'
        : suggestion(
            name,
            this.elements.keys(),
            name === 'flowRoot' ? 'use a <textbox>' : 'draw it with shapes, gradients and clips',
          );
      styled.report('unsupported-svg', undefined, `<${name}> is not supported here`, hint);
    }
    if (kind?.isEmpty && styled.element.children.length > 0) this.refuseContent(styled);
    return kind?.draw && kind;
  }

  /** Counts text before it is set, since a loop or a `<use>` can repeat it. */
  countText(text: string, styled: StyledElement): void {
    this.characters += text.length;
    if (this.characters <= LIMITS.textLength) return;
    const message = 'this drawing has more than a million characters of text';
    throw new Fault('over-limit', styled.element.place(), message, 'shorten it, or repeat it less');
  }

  private refuseContent(parent: StyledElement): void {
    this.refuseLooseText(parent);
    for (const child of parent.children.filter((each) => each.isShown())) {
      const message = `<${child.element.name}> is not supported inside <${parent.element.name}>`;
      child.report('unsupported-svg', undefined, message, `put it after the <${parent.element.name}>`);
    }
  }

  draw(styled: StyledElement): SceneNode | undefined {
    return this.finish(styled, this.kindOf(styled)?.draw?.(styled));
  }

  drawChildren(parent: StyledElement): SceneNode[] {
    this.refuseLooseText(parent);
    return parent.children.map((child) => this.draw(child)).filter((node) => node !== undefined);
  }

  refuseLooseText(parent: StyledElement): void {
    for (const child of parent.element.children) {
      if (
        isElement(child) ||
        (typeof child === 'string' ? !this.isTemplate || !child.trim() : isEmpty(child.located.value))
      )
        continue;
      const [place, what] =
        typeof child === 'string'
          ? [parent.element.placeOfText(firstWords(child)), `"${firstWords(child)}"`]
          : [child.templatePlace(), 'this value'];
      this.report('template-syntax', place, `${what} is in no text box, and would not print`, 'put it in a <textbox>');
    }
  }

  /** Gives what an element drew its transform, clip, opacity, role and part. */
  finish(styled: StyledElement, node: SceneNode | undefined): SceneNode | undefined {
    if (!node || !styled.isShown()) return undefined;
    const transform = styled.transform();
    const clip = styled.declaring('clip-path') && clipOf(styled, node);
    const opacity = styled.opacity('opacity');
    const role = styled.own.role === 'art' ? 'art' : undefined;
    const { part } = styled.own;
    if (opacity === 0 || (transform && scaleOf(transform) === 0)) return undefined;
    if (!transform && !clip && opacity === 1 && !role && !part) return node;
    return group(isBareGroup(node) ? node.children : [node], {
      transform,
      clip,
      opacity: opacity < 1 ? opacity : undefined,
      role,
      part,
    });
  }

  private rulesOf(style: XmlElement): CssRule[] {
    const text = style.children.map((child) =>
      typeof child === 'string' ? child : isElement(child) ? '' : asDeclarationValue(child.text()),
    );
    return parseStyleSheet(text.join(''), (selector) =>
      this.report(
        'unsupported-svg',
        style.place(),
        `the selector "${selector.slice(0, 40)}" is not supported`,
        'select by element, class or id alone',
      ),
    );
  }
}

const VERTICAL = /^([crf]?y[12]?|dy|height)$/;
const DIAGONAL = /^(r|stroke-width|stroke-dashoffset)$/;
const UNDRAWN = /:|^(title|desc|metadata)$/;
const LONGEST = 1e7;
const NO_INHERITANCE: ReadonlyMap<string, StyledElement> = new Map();

/** An element where it is drawn, with the properties that it has there. A bad value is reported and counts as none. */
export class StyledElement {
  readonly own: Readonly<Record<string, string>>;
  /** What percentages inside it refer to. */
  viewport: Size;
  /** Of a text box, which a row or a column measures several times. */
  content: Pick<TextBoxLayout, 'spans' | 'frame'> | undefined;
  /** Of a row or a column, likewise. In a weak map these would hold their own key, and outlive the card. */
  flowChildren: FlowChild[] | undefined;
  private readonly values: ReadonlyMap<string, string>;
  readonly cache: ElementCache | undefined;
  /** For each inherited property, the element that it comes from. */
  private readonly inherited: ReadonlyMap<string, StyledElement>;
  private hasFault = false;
  private handedDown: ReadonlyMap<string, StyledElement> | undefined;
  private knownChildren: StyledElement[] | undefined;

  constructor(
    readonly element: XmlElement,
    readonly document: SvgDocument,
    readonly parent?: StyledElement,
  ) {
    this.own = declarationsOf(element, document.sheet);
    const written = this.own === element.attributes ? settledAttributes(element) : undefined;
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
   * For what follows from properties alone, other than paints. If that finds a fault it is not kept, so that every card
   * hears of it.
   */
  cached<Value>(key: string, workOut: (styled: StyledElement) => Value): Value {
    const known = this.cache?.known.get(key);
    if (known) return known.value as Value;
    const { faultCount: refusals } = this.document;
    const value = workOut(this);
    if (this.document.faultCount === refusals) this.cache?.known.set(key, { value });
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

  /** For each inherited property, the element from which this one's children take it. */
  private inheritance(): ReadonlyMap<string, StyledElement> {
    if (!this.handedDown) {
      const outer = this.inherited;
      const own = [...this.values.keys()].filter((name) => INHERITED.has(name) && this.declaring(name) === this);
      this.handedDown = own.length === 0 ? outer : own.reduce((all, name) => all.set(name, this), new Map(outer));
    }
    return this.handedDown;
  }

  /** Where a property gets its value. A scene keeps this, so it must not hold on to the element or the canvas. */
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

  report(code: Code, attribute: string | undefined, message: string, hint: string): undefined {
    this.hasFault = true;
    this.document.faultCount++;
    this.document.report(code, this.element.place(attribute), message, hint);
  }

  /** Reports an attribute that a template must give, unless a misspelt or bad one has been reported in its place. */
  reportMissing(message: string, hint: string): undefined {
    if (!this.hasFault && this.document.isTemplate) this.report('bad-attribute', undefined, message, hint);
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
    return this.report('bad-attribute', name, `${name} cannot be negative`, 'give a length of 0 or more');
  }

  /** In the drawing's own units; `whole` is 100%. */
  lengthOf(text: string, whole = this.viewport.width, em?: number): number | undefined {
    const plain = Number(text);
    let length: number | undefined = plain;
    if (Number.isNaN(plain) && /^[\d.]+pt$/.test(text))
      length = fromPoints(Number(text.slice(0, -2))) * this.document.unitsPerMm;
    else if (Number.isNaN(plain)) {
      const [, number = '', unit] = /^(.*?)(px|%|em)?$/s.exec(text) ?? [];
      const size =
        unit === 'px'
          ? 1
          : unit === '%'
            ? whole / 100
            : unit === 'em'
              ? (em ?? this.fontSize())
              : this.document.unitsPerMm;
      length = (parseLength(number) ?? Number.NaN) * size;
    }
    return Math.abs(length) < LONGEST ? length : undefined;
  }

  fontSize(): number {
    return this.cached('type size', () => this.ownFontSize());
  }

  private ownFontSize(): number {
    const positive = (size: number | undefined) => (size && size > 0 ? size : undefined);
    const outer = (where: StyledElement) => where.parent?.fontSize() ?? fromPoints(9) * this.document.unitsPerMm;
    const size = this.read(
      'font-size',
      (written, where) => {
        const text = (!this.document.isTemplate && NAMED_SIZES.get(written)) || written;
        return positive(/(em|%)$/.test(text) ? where.lengthOf(text, outer(where), outer(where)) : where.lengthOf(text));
      },
      'give a size, such as 9pt',
    );
    return size ?? fromPoints(9) * this.document.unitsPerMm;
  }

  number(name: string): number | undefined {
    return this.read(name, parseFraction, 'give a number');
  }

  opacity(name: string): number {
    return Math.min(1, Math.max(0, this.number(name) ?? 1));
  }

  choice<Option extends string>(
    name: string,
    options: readonly Option[],
    where = this.declaring(name),
  ): Option | undefined {
    const text = where?.values.get(name);
    if (!where || !text) return undefined;
    const chosen = options.find((option) => option === text);
    return (
      chosen ??
      where.report(
        'bad-attribute',
        name,
        `${name} must be ${listed(options)}, not "${text}"`,
        suggestion(text, options),
      )
    );
  }

  matrix(name = 'transform'): Matrix | undefined {
    return this.read(name, parseTransform, 'write it as in translate(5 10) rotate(45)');
  }

  /** The `x` and `y` of a `<use>` are part of its transform, so they move its clip too. */
  transform(): Matrix | undefined {
    if (this.element.name === 'symbol') return undefined;
    const matrix = this.matrix();
    if (this.element.name !== 'use') return matrix;
    const [x = 0, y = 0] = [this.length('x'), this.length('y')];
    return x === 0 && y === 0 ? matrix : multiply(matrix ?? IDENTITY, translation(x, y));
  }

  /** From `x`, `y`, `width` and `height`. */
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
    return !UNDRAWN.test(this.element.name) && this.own.display?.trim() !== 'none';
  }

  isRightToLeft(): boolean {
    const direction = this.choice('direction', ['ltr', 'rtl']);
    return direction ? direction === 'rtl' : this.document.resources.typesetter.rightToLeft;
  }
}

type Attributes = Readonly<Record<string, string>>;

/** Trimmed, and without the empty ones. */
function valuesOf(attributes: Attributes): ReadonlyMap<string, string> {
  const values = new Map<string, string>();
  for (const name in attributes) {
    const value = attributes[name]?.trim();
    if (value) values.set(name, value);
  }
  return values;
}

const PAINTS = ['fill', 'stroke', 'color', 'background', 'border'];

const isPaint = (name: string) => PAINTS.includes(name);

/** What an element is known by from card to card; undefined if more than its paints may differ. */
function settledAttributes({ attributes, filled }: XmlElement): Attributes | undefined {
  if (!filled) return attributes;
  return filled.names.every(isPaint) ? filled.written : undefined;
}

/**
 * An element that has the same attributes on card after card, but for its paints, inside others that do too. Whatever
 * follows from those alone need be worked out only once.
 */
class ElementCache {
  readonly values: ReadonlyMap<string, string>;
  readonly known = new Map<string, { readonly value: unknown }>();
  private readonly children = new WeakMap<Attributes, ElementCache>();

  constructor(attributes: Attributes) {
    this.values = valuesOf(attributes);
  }

  child(attributes: Attributes): ElementCache {
    return this.children.get(attributes) ?? remember(this.children, attributes, () => new ElementCache(attributes));
  }
}
