import type { Code } from '../../base/codes.ts';
import { listed } from '../../base/english.ts';
import { type Box, IDENTITY, type Matrix, multiply, type Size, translation } from '../../base/geometry.ts';
import { fromPoints, parseLength } from '../../base/length.ts';
import type { Place } from '../../base/place.ts';
import { suggestion } from '../../base/suggest.ts';
import type { Canvas } from './canvas.ts';
import { declarationsOf } from './css.ts';
import type { FlowChild } from './element-kind.ts';
import { parseFraction, parseTransform } from './parse-values.ts';
import { INHERITED, NAMED_SIZES } from './properties.ts';
import type { SetBox } from './set-box.ts';
import { type Settled, settledAttributes, valuesOf } from './settled.ts';
import { isElement, type XmlElement } from './xml.ts';

const VERTICAL = /^([crf]?y[12]?|dy|height)$/;
const DIAGONAL = /^(r|stroke-width|stroke-dashoffset)$/;
const UNDRAWN = /:|^(title|desc|metadata)$/;
const LONGEST = 1e7;
const NO_INHERITANCE: ReadonlyMap<string, Styled> = new Map();

/** An element where it is drawn, with the properties that it has there. A bad value is reported and counts as none. */
export class Styled {
  readonly own: Readonly<Record<string, string>>;
  /** What percentages inside it refer to. */
  viewport: Size;
  /** Of a text box, which a row or a column measures several times. */
  content: Pick<SetBox, 'spans' | 'frame'> | undefined;
  /** Of a row or a column, likewise. In a weak map these would hold their own key, and outlive the card. */
  flowChildren: FlowChild[] | undefined;
  private readonly values: ReadonlyMap<string, string>;
  readonly settled: Settled | undefined;
  /** For each inherited property, the element that it comes from. */
  private readonly inherited: ReadonlyMap<string, Styled>;
  private hasFault = false;
  private handedDown: ReadonlyMap<string, Styled> | undefined;
  private knownChildren: Styled[] | undefined;

  constructor(
    readonly element: XmlElement,
    readonly canvas: Canvas,
    readonly parent?: Styled,
  ) {
    this.own = declarationsOf(element, canvas.sheet);
    const written = this.own === element.attributes ? settledAttributes(element) : undefined;
    this.settled = written && (parent ?? canvas).settled?.child(written);
    this.values = this.settled && !element.filled ? this.settled.values : valuesOf(this.own);
    this.inherited = parent?.inheritance() ?? NO_INHERITANCE;
    this.viewport = parent?.viewport ?? { width: 100, height: 100 };
  }

  get children(): Styled[] {
    this.knownChildren ??= this.element.children.filter(isElement).map((child) => new Styled(child, this.canvas, this));
    return this.knownChildren;
  }

  /**
   * For what follows from properties alone, other than paints. If that finds a fault it is not kept, so that every card
   * hears of it.
   */
  once<Value>(key: string, workOut: (styled: Styled) => Value): Value {
    const known = this.settled?.known.get(key);
    if (known) return known.value as Value;
    const { refusals } = this.canvas;
    const value = workOut(this);
    if (this.canvas.refusals === refusals) this.settled?.known.set(key, { value });
    return value;
  }

  /** The element that gives a property its value here. An empty value, as from an empty cell, is none. */
  declaring(name: string, alwaysInherits = false): Styled | undefined {
    const value = this.values.get(name);
    if (value !== undefined && value !== 'inherit') return this;
    if (value !== undefined && /^[xy]$/.test(name)) return undefined;
    if (value !== undefined || alwaysInherits) return this.parent?.declaring(name, alwaysInherits);
    return this.inherited.get(name);
  }

  /** For each inherited property, the element from which this one's children take it. */
  private inheritance(): ReadonlyMap<string, Styled> {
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
    parse: (text: string, where: Styled) => Value | undefined,
    hint: string,
  ): Value | undefined {
    const where = this.declaring(name);
    const text = where?.values.get(name);
    if (!where || !text) return undefined;
    return parse(text, where) ?? where.refuse('bad-attribute', name, `${name} cannot be "${text.slice(0, 40)}"`, hint);
  }

  refuse(code: Code, attribute: string | undefined, message: string, hint: string): undefined {
    this.hasFault = true;
    this.canvas.refusals++;
    this.canvas.report(code, this.element.place(attribute), message, hint);
  }

  /** Reports an attribute that a template must give, unless a misspelt or bad one has been reported in its place. */
  lacks(message: string, hint: string): undefined {
    if (!this.hasFault && this.canvas.isTemplate) this.refuse('bad-attribute', undefined, message, hint);
  }

  length(name: string): number | undefined {
    return this.declaring(name) && this.once(name, () => this.readLength(name));
  }

  private readLength(name: string): number | undefined {
    const parse = (text: string, where: Styled) => where.lengthOf(text, text.endsWith('%') ? this.wholeOf(name) : 0);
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
    return this.refuse('bad-attribute', name, `${name} cannot be negative`, 'give a length of 0 or more');
  }

  /** In the drawing's own units; `whole` is 100%. */
  lengthOf(text: string, whole = this.viewport.width, em?: number): number | undefined {
    const plain = Number(text);
    let length: number | undefined = plain;
    if (Number.isNaN(plain) && /^[\d.]+pt$/.test(text))
      length = fromPoints(Number(text.slice(0, -2))) * this.canvas.unitsPerMm;
    else if (Number.isNaN(plain)) {
      const [, number = '', unit] = /^(.*?)(px|%|em)?$/s.exec(text) ?? [];
      const size =
        unit === 'px'
          ? 1
          : unit === '%'
            ? whole / 100
            : unit === 'em'
              ? (em ?? this.fontSize())
              : this.canvas.unitsPerMm;
      length = (parseLength(number) ?? Number.NaN) * size;
    }
    return Math.abs(length) < LONGEST ? length : undefined;
  }

  fontSize(): number {
    return this.once('type size', () => this.ownFontSize());
  }

  private ownFontSize(): number {
    const positive = (size: number | undefined) => (size && size > 0 ? size : undefined);
    const outer = (where: Styled) => where.parent?.fontSize() ?? fromPoints(9) * this.canvas.unitsPerMm;
    const size = this.read(
      'font-size',
      (written, where) => {
        const text = (!this.canvas.isTemplate && NAMED_SIZES.get(written)) || written;
        return positive(/(em|%)$/.test(text) ? where.lengthOf(text, outer(where), outer(where)) : where.lengthOf(text));
      },
      'give a size, such as 9pt',
    );
    return size ?? fromPoints(9) * this.canvas.unitsPerMm;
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
      where.refuse(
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
    return direction ? direction === 'rtl' : this.canvas.resources.typesetter.rightToLeft;
  }
}
