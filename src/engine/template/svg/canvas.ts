import { remember } from '../../base/cache.ts';
import { scaleOf } from '../../base/geometry.ts';
import { MM_PER_INCH } from '../../base/length.ts';
import { LIMITS } from '../../base/limits.ts';
import { Fault, type Report } from '../../base/problems.ts';
import { suggestion } from '../../base/suggest.ts';
import { group, isBareGroup, type Paint, type SceneNode } from '../../scene/nodes.ts';
import { isEmpty } from '../handlebars/found.ts';
import type { Resources } from '../resources.ts';
import { checkAttributes } from './check-attributes.ts';
import { clipOf } from './clip.ts';
import { asDeclarationValue, type CssRule, parseStyleSheet } from './css.ts';
import type { ElementKind } from './element-kind.ts';
import { CSS_DPI } from './properties.ts';
import { Settled } from './settled.ts';
import { Styled } from './styled.ts';
import { isElement, type XmlElement } from './xml.ts';

export interface CanvasSettings {
  readonly elements: ReadonlyMap<string, ElementKind>;
  readonly resources: Resources;
  readonly report: Report;
  /** A drawing program's file has many attributes of its own, where a template's would be slips. */
  readonly isTemplate: boolean;
  readonly currentPaint?: Paint;
}

const settledBy = new WeakMap<Resources, Settled>();

const firstWords = (text: string) =>
  text
    .trim()
    .replace(/\s*\n.*/s, '')
    .slice(0, 30);

export const tooManyElements = (element: XmlElement): Fault =>
  new Fault('over-limit', element.place(), 'this drawing has too many elements', 'simplify it, or save it as a PNG');

/** One SVG document while it is drawn. */
export class Canvas implements CanvasSettings {
  readonly elements: ReadonlyMap<string, ElementKind>;
  readonly resources: Resources;
  readonly report: Report;
  readonly isTemplate: boolean;
  readonly currentPaint?: Paint;
  readonly sheet: readonly CssRule[];
  readonly root: Styled;
  /** In a template a unit is a millimetre, unless its viewBox says otherwise; in any other SVG it is a CSS pixel. */
  unitsPerMm: number;
  /** Undefined for what is drawn only once. */
  readonly settled: Settled | undefined;
  /** How many faults its elements have reported. */
  refusals = 0;
  private readonly byId = new Map<string, XmlElement[]>();
  private readonly parents = new Map<XmlElement, XmlElement>();
  private drawn = 0;
  private characters = 0;

  constructor(root: XmlElement, settings: CanvasSettings) {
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
    this.settled = this.isTemplate ? remember(settledBy, this.resources, () => new Settled({})) : undefined;
    this.root = new Styled(root, this);
    this.root.once('checked', (styled) => checkAttributes(styled, this.elements.get('svg')?.attributes));
  }

  has(id: string): boolean {
    return this.byId.has(id);
  }

  /**
   * The element with an id. A partial that is used twice defines its ids twice, so in a template the nearest one above
   * counts, or the first in its `<defs>`. Drawing programs leave references to what was deleted, so in art one is no error.
   */
  referenced(id: string, user: Styled, attribute: string): XmlElement | undefined {
    const candidates = this.byId.get(id);
    const above = this.isTemplate ? candidates?.findLast(({ order }) => order < user.element.order) : undefined;
    const defs = above && this.parents.get(above);
    if (defs?.name === 'defs') return candidates?.find((each) => this.parents.get(each) === defs);
    if (candidates) return above ?? candidates[0];
    if (!this.isTemplate) {
      const message = `${attribute} refers to "${id}", which this drawing does not have, so it prints without it`;
      return user.refuse('broken-reference', attribute, message, `take the ${attribute} out, or copy "${id}" in`);
    }
    const hint = suggestion(id, this.byId.keys(), `add an element with id="${id}"`);
    return user.refuse('bad-attribute', attribute, `nothing here has the id "${id}"`, hint);
  }

  /** A gradient or a clip inherits from where it is defined, but its percentages are of its user's viewport. */
  definition(element: XmlElement, user: Styled): Styled {
    const parent = this.parents.get(element);
    if (!parent) return this.root;
    const styled = new Styled(element, this, this.definition(parent, user));
    styled.viewport = user.viewport;
    return styled;
  }

  /** The element that `href` names, which must be in the same file. */
  linked(user: Styled): XmlElement | undefined {
    const attribute = user.own.href === undefined ? 'xlink:href' : 'href';
    const href = user.text(attribute);
    if (href === undefined || href.startsWith('#'))
      return href ? this.referenced(href.slice(1), user, attribute) : undefined;
    return user.refuse(
      'unsupported-svg',
      attribute,
      'only an element of the same file can be referred to',
      'use a partial or an <icon>',
    );
  }

  /** How an element is drawn; undefined if it is not. One that is not supported is reported. */
  kindOf(styled: Styled): ElementKind | undefined {
    const { name } = styled.element;
    if (++this.drawn > LIMITS.elements) throw tooManyElements(styled.element);
    const kind = this.elements.get(name);
    if (!styled.isShown()) return undefined;
    if (kind) styled.once('checked', () => checkAttributes(styled, kind.attributes));
    else {
      const hint = /^(b|strong|i|em|br|tspan)$/.test(name)
        ? 'put it in a <textbox>'
        : suggestion(
            name,
            this.elements.keys(),
            name === 'flowRoot' ? 'use a <textbox>' : 'draw it with shapes, gradients and clips',
          );
      styled.refuse('unsupported-svg', undefined, `<${name}> is not supported here`, hint);
    }
    if (kind?.isEmpty && styled.element.children.length > 0) this.refuseContent(styled);
    return kind?.draw && kind;
  }

  /** Counts text before it is set, since a loop or a `<use>` can repeat it. */
  countText(text: string, styled: Styled): void {
    this.characters += text.length;
    if (this.characters <= LIMITS.textLength) return;
    const message = 'this drawing has more than a million characters of text';
    throw new Fault('over-limit', styled.element.place(), message, 'shorten it, or repeat it less');
  }

  private refuseContent(parent: Styled): void {
    this.refuseLooseText(parent);
    for (const child of parent.children.filter((each) => each.isShown())) {
      const message = `<${child.element.name}> is not supported inside <${parent.element.name}>`;
      child.refuse('unsupported-svg', undefined, message, `put it after the <${parent.element.name}>`);
    }
  }

  draw(styled: Styled): SceneNode | undefined {
    return this.finish(styled, this.kindOf(styled)?.draw?.(styled));
  }

  drawChildren(parent: Styled): SceneNode[] {
    this.refuseLooseText(parent);
    return parent.children.map((child) => this.draw(child)).filter((node) => node !== undefined);
  }

  refuseLooseText(parent: Styled): void {
    for (const child of parent.element.children) {
      if (
        isElement(child) ||
        (typeof child === 'string' ? !this.isTemplate || !child.trim() : isEmpty(child.found.value))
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
  finish(styled: Styled, node: SceneNode | undefined): SceneNode | undefined {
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
