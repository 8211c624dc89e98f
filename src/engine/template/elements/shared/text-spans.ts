// Reads the words, values and inline elements of a text into styled spans, and draws them once they are set.

import { RecentMap, remember } from '../../../base/collections.ts';
import { TRANSPARENT } from '../../../base/colour.ts';
import { type Box, invert, joinPaths, multiply, type Path, rectangle, transformBox } from '../../../base/geometry.ts';
import { suggestion } from '../../../base/messages.ts';
import { isPicturePath } from '../../../base/picture-paths.ts';
import { attempt } from '../../../base/problems.ts';
import { styleOfTag } from '../../../model/card-text/markup.ts';
import { resolvePhrase } from '../../../model/card-text/resolve.ts';
import { EMPHASIS_STYLES, type MarkupRun, type MarkupStyle, Phrase, RULE } from '../../../model/card-text/runs.ts';
import { filled, group, type SceneNode, stroked, type Text } from '../../../scene/nodes.ts';
import { describeLack } from '../../../text/font-problems.ts';
import { DEFAULT_FAMILY } from '../../../text/fonts/library.ts';
import type { GlyphRun, Span, TextLayout, TextStyle } from '../../../text/model.ts';
import { reportFontProblems } from '../../font-problems.ts';
import { Interpolation } from '../../handlebars/output.ts';
import type { Icon } from '../../resources.ts';
import { checkAttributes } from '../../svg/check-attributes.ts';
import { type SpanSource, StyledElement } from '../../svg/document.ts';
import { fillOf, paintInside, strokeInside, strokeOf, strokesFirst } from '../../svg/paint.ts';
import { withPlate } from '../../svg/plate.ts';
import { isElement, type XmlChild, type XmlElement } from '../../svg/xml.ts';
import { drawIcon, namedIcon } from '../icon.ts';
import { TEXT_PATH_ATTRIBUTES } from './text-path.ts';

type Emphasis = Pick<MarkupRun, 'bold' | 'italic' | 'look'>;

/** Stands for a value or an element while the template's own words around it are read as card text. */
const MARK = '\ufdd0';
const ICON_HEIGHT_EM = 1;

const NOT_BLANK = /[^ \n]/;

const within = (outer: Emphasis, { bold, italic, look }: Emphasis): Emphasis => ({
  bold: outer.bold || bold,
  italic: outer.italic || italic,
  look: outer.look && look ? { ...outer.look, ...look } : (outer.look ?? look),
});

/** Whether every space in an element counts. A text box ignores the setting, since many drawings have it on their root. */
function keepsSpaces(styled: StyledElement): boolean {
  const whiteSpace = styled.declaring('white-space', true)?.own['white-space']?.trim();
  const isAsked = whiteSpace
    ? /^(pre|pre-wrap|break-spaces)$/.test(whiteSpace)
    : styled.declaring('xml:space', true)?.own['xml:space'] === 'preserve';
  return isAsked && isInText(styled);
}

/** Whether an element is in SVG's own `<text>`, and not in a text box. */
const isInText = ({ element: { name }, parent }: StyledElement): boolean =>
  name === 'text' || (name !== 'textbox' && parent !== undefined && isInText(parent));

/** The text inside an element, as spans whose sizes are multiples of its own. */
export function textSpansOf(styled: StyledElement, children = styled.element.children): Span<SpanSource>[] {
  const collector = new SpanCollector(styled.fontSize());
  collector.children(styled, children, { bold: false, italic: false });
  return collector.trimmed();
}

class SpanCollector {
  private readonly spans: Span<SpanSource>[] = [];
  private readonly kept = new Set<Span<SpanSource>>();
  private readonly styles = new Map<StyledElement, TextStyle>();

  constructor(private readonly size: number) {}

  children(styled: StyledElement, children: readonly XmlChild[], outer: Emphasis): void {
    const only = children.length === 1 && children[0];
    if (only instanceof Interpolation) this.value(only, styled, outer);
    else this.mixed(styled, children, outer);
  }

  private mixed(styled: StyledElement, children: readonly XmlChild[], outer: Emphasis): void {
    const inserts: (XmlElement | Interpolation)[] = [];
    const isKept = keepsSpaces(styled);
    const spaces = isKept ? /[\t\r\n]/g : /[ \t\r\n]+/g;
    let words = '';
    for (const [index, child] of children.entries()) {
      if (typeof child === 'string') words += child.replaceAll(MARK, '').replace(spaces, ' ');
      else if (!isElement(child) && namesIcon(words, child, children[index + 1])) words += child.located.value;
      else {
        inserts.push(child);
        words += MARK;
      }
    }
    const own = new Phrase(words, {}, () => styled.element.place());
    const pieces: MarkupRun[] =
      styled.document.isTemplate && /[\\*:{<%]/.test(words)
        ? this.resolve(own, styled, true)
        : [{ text: words, isIcon: false, bold: false, italic: false, phrase: own }];
    let next = 0;
    for (const piece of pieces) {
      const emphasis = within(outer, piece);
      for (const [index, text] of piece.text.split(MARK).entries()) {
        const insert = index > 0 ? inserts[next++] : undefined;
        if (insert instanceof Interpolation) this.value(insert, styled, emphasis);
        else if (insert) this.element(new StyledElement(insert, styled.document, styled), emphasis);
        const isSpaced = ' \n'.includes(this.spans.at(-1)?.text.at(-1) ?? ' ');
        const count = this.spans.length;
        this.add(piece, styled, outer, isSpaced && !isKept ? text.replace(/^ +/, '') : text);
        if (isKept) for (const span of this.spans.slice(count)) this.kept.add(span);
      }
    }
  }

  /** The spans without the white space at either end, such as the line break that ends a YAML block. */
  trimmed(): Span<SpanSource>[] {
    const { spans, kept } = this;
    const counts = (span: Span<SpanSource>) => NOT_BLANK.test(span.text) || kept.has(span);
    const result = spans.slice(Math.max(0, spans.findIndex(counts)), spans.findLastIndex(counts) + 1);
    const retext = (index: number, change: (text: string) => string) => {
      const span = result[index];
      const text = span && !kept.has(span) && change(span.text);
      if (span && text && text !== span.text) result[index] = { ...span, text };
    };
    retext(0, (text) => text.slice(text.search(NOT_BLANK)));
    retext(result.length - 1, (text) => text.trimEnd());
    return result;
  }

  private styleOf(styled: StyledElement): TextStyle {
    return remember(this.styles, styled, () => styled.cached('text style', () => textStyleOf(styled, this.size)));
  }

  private resolve(phrase: Phrase, { document }: StyledElement, isXml = false): MarkupRun[] {
    return attempt(document.report, () => resolvePhrase(phrase, document.resources.text, document.report, isXml)) ?? [];
  }

  private value(value: Interpolation, styled: StyledElement, outer: Emphasis): void {
    const phrase = attempt(styled.document.report, () => value.phrase());
    for (const piece of phrase ? this.resolve(phrase, styled) : []) this.add(piece, styled, outer);
  }

  private element(styled: StyledElement, outer: Emphasis): void {
    const { name, children } = styled.element;
    if (!styled.isShown()) return;
    const style = styleOfTag(name);
    for (const property of ['transform', 'clip-path', 'mask', 'filter', 'tint']) {
      if ((styled.text(property) ?? 'none') === 'none') continue;
      const message = `${property} is not supported inside text`;
      styled.report('unsupported-svg', property, message, 'give it to the whole text');
    }
    if (style || name === 'tspan') {
      checkAttributes(styled, isInText(styled) ? ['x', 'y', 'dx', 'dy'] : []);
      const own = { bold: style === 'bold', italic: style === 'italic', look: style && EMPHASIS_STYLES[style] };
      this.children(styled, children, within(outer, own));
    } else if (name === 'textPath') {
      checkAttributes(styled, TEXT_PATH_ATTRIBUTES);
      if (styled.parent?.element.name === 'text') this.children(styled, children, outer);
      else styled.report('unsupported-svg', undefined, 'a <textPath> cannot stand here', 'put it directly in a <text>');
    } else if (name === 'br') this.spans.push({ text: '\n', style: this.styleOf(styled), tag: { styled } });
    else if (name === 'hr')
      this.spans.push({ text: RULE.text, style: withLook(this.styleOf(styled), RULE.look), tag: { styled } });
    else if (name === 'icon') {
      checkAttributes(styled, ['name', 'size']);
      this.icon(namedIcon(styled), styled, outer, styled.extent('size'));
    } else {
      const hint = 'use <b>, <i>, <u>, <s>, <sup>, <sub>, <br/>, <hr/>, <tspan> or <icon>';
      styled.report('unsupported-svg', undefined, `<${name}> is not supported inside text`, hint);
    }
  }

  private add(piece: MarkupRun, styled: StyledElement, outer: Emphasis, text = piece.text): void {
    const { isIcon, phrase } = piece;
    const emphasis = within(outer, piece);
    const { resources, report } = styled.document;
    styled.document.countText(text, styled);
    if (styled.document.isTemplate) resources.onPhrase?.(phrase);
    const icon = isIcon ? resources.icons.need(text, () => phrase.place(`:${text}:`), report, true) : undefined;
    if (icon) this.icon(icon, styled, emphasis);
    else if (text !== '') {
      const style = withLook(emphasised(this.styleOf(styled), emphasis.bold, emphasis.italic), emphasis.look);
      // In a draft, an icon that is not there prints as it was typed.
      this.spans.push({ text: isIcon ? `:${text}:` : text, style, tag: { styled, phrase } });
    }
  }

  private icon(icon: Icon | undefined, styled: StyledElement, { look }: Emphasis, size?: number): void {
    if (!icon) return;
    const height = size === undefined ? ICON_HEIGHT_EM : size / styled.fontSize();
    const width = (height * icon.viewBox.width) / icon.viewBox.height;
    const style = withLook(this.styleOf(styled), look);
    this.spans.push({ text: '\ufffc', style, tag: { styled, icon }, icon: { width, height } });
  }
}

/** Whether a value stands between colons as the name of an icon, as in `:{{suit}}:`. */
const namesIcon = (before: string, { located }: Interpolation, after: XmlChild | undefined) =>
  before.endsWith(':') &&
  typeof after === 'string' &&
  after.startsWith(':') &&
  typeof located.value === 'string' &&
  (/^\p{L}[\p{L}\p{N}_-]*$/u.test(located.value) ||
    (isPicturePath(located.value) && /^[^:<>*{}]+$/.test(located.value)));

const styles = new RecentMap<string, TextStyle>(500);

/** One object for each distinct style, so that the typesetter can cache by identity. */
const shared = (style: TextStyle) => remember(styles, JSON.stringify(style), () => style);

/** The style of an element's text, in a box whose type size is `size`. */
function textStyleOf(styled: StyledElement, size: number): TextStyle {
  const own = styled.fontSize();
  const spacing = styled.text('letter-spacing') === 'normal' ? 0 : (styled.length('letter-spacing') ?? 0);
  const spacingSize = /em$/.test(styled.text('letter-spacing') ?? '')
    ? styled.declaring('letter-spacing')?.fontSize()
    : own;
  return shared({
    families: styled.read('font-family', parseFamilies, 'name a font family') ?? [],
    weight: weightOf(styled),
    italic: (styled.choice('font-style', ['normal', 'italic', 'oblique']) ?? 'normal') !== 'normal',
    scale: own / size,
    letterSpacing: spacing / (spacingSize ?? own),
    transform: styled.choice('text-transform', ['none', 'uppercase', 'lowercase']) ?? 'none',
    smallCaps: styled.choice('font-variant', ['normal', 'small-caps']) === 'small-caps',
    features: {
      ...((styled.text('font-kerning') === 'none' || /^0(px)?$/.test(styled.text('kerning') ?? '')) && { kern: 0 }),
      ...styled.read('font-feature-settings', parseFeatures, `write it as in "tnum", "liga" 0`),
    },
  });
}

const emphases = new WeakMap<TextStyle, Map<number, TextStyle>>();

function emphasised(style: TextStyle, bold: boolean, italic: boolean): TextStyle {
  if (!bold && !italic) return style;
  const known = remember(emphases, style, () => new Map<number, TextStyle>());
  // Italics within italics are upright, as in a book.
  return remember(known, (bold ? 2 : 0) + (italic ? 1 : 0), () =>
    shared({ ...style, weight: bold ? Math.max(700, style.weight) : style.weight, italic: italic !== style.italic }),
  );
}

/** Adds the styles of card text other than bold and italic, such as underline. */
export const withLook = (style: TextStyle, look: MarkupStyle | undefined): TextStyle =>
  look ? shared({ ...style, ...look, scale: style.scale * (look.scale ?? 1) }) : style;

function parseFamilies(text: string, where: StyledElement): string[] {
  const { resources, isTemplate } = where.document;
  const { fonts } = resources;
  const families = text.split(',').map((family) => family.trim().replace(/^["']|["']$/g, ''));
  const [first = ''] = families;
  // Art was drawn to fit its letters, and the default font is a serif.
  const isServed = (family: string) =>
    isTemplate || /^(ui-)?serif$/i.test(family) ? fonts.has(family) : fonts.hasNamed(family);
  if (!families.some(isServed)) {
    const otherwise = `put its TTF, OTF or WOFF files in the deck's fonts folder, or use ${fonts.families().join(', ')}`;
    const message = `there is no font family "${first}"`;
    const hint = suggestion(first, fonts.families(), otherwise);
    // Nobody can edit all the art that they are given, so its text is set in the default font.
    if (isTemplate) where.report('unknown-font', 'font-family', message, hint);
    else where.report('replaced-font', 'font-family', `${message}, so this text is set in ${DEFAULT_FAMILY}`, hint);
  }
  return families.filter((family) => fonts.has(family));
}

const weightOf = (styled: StyledElement | undefined): number =>
  styled?.read('font-weight', parseWeight, 'use normal, bold, or a number from 100 to 900') ?? 400;

function parseWeight(text: string, where: StyledElement): number | undefined {
  if (text === 'bolder' || text === 'lighter') {
    const outer = weightOf(where.parent);
    if (text === 'bolder') return outer < 350 ? 400 : outer < 550 ? 700 : Math.max(900, outer);
    return outer < 550 ? Math.min(100, outer) : outer < 750 ? 400 : 700;
  }
  const weight = text === 'bold' ? 700 : text === 'normal' ? 400 : Number(text);
  return weight >= 1 && weight <= 1000 ? weight : undefined;
}

function parseFeatures(text: string): Record<string, number> | undefined {
  const features: Record<string, number> = {};
  for (const feature of text === 'normal' ? [] : text.split(',')) {
    const [, tag, value = 'on'] = /^\s*["']?(\w{4})["']?(?:\s+(\d+|on|off))?\s*$/.exec(feature) ?? [];
    if (!tag) return undefined;
    features[tag] = value === 'on' ? 1 : Number(value) || 0;
  }
  return features;
}

/**
 * Draws set text with its top left corner at `x`, `y`. Text is set in millimetres, whatever the drawing's units. A
 * gradient spans the `whole` text that it is a part of.
 */
export function drawText(
  layout: TextLayout<SpanSource>,
  styled: StyledElement,
  x: number,
  y: number,
  isShrunk = false,
  whole?: () => Box | undefined,
): SceneNode[] {
  const { resources, report, unitsPerMm: scale, isTemplate } = styled.document;
  if (layout.missing.length + layout.mixedWords.length > 0) {
    const element = { place: () => styled.element.place() };
    reportFontProblems(layout, ({ phrase }) => phrase ?? element, resources, report);
  }
  for (const lack of layout.lackingStyles) report('missing-style', styled.element.place(), ...describeLack(lack));
  const transform = [scale, 0, 0, scale, x, y] as const;
  const bounds = () => {
    const given = whole?.();
    if (given) return given;
    const left = layout.lines.reduce((least, line) => Math.min(least, line.x), Infinity);
    return transformBox(transform, { x: left, y: 0, width: layout.width, height: layout.height });
  };
  const texts: { styled: StyledElement; runs: GlyphRun[]; rules: Path[] }[] = [];
  const icons: SceneNode[] = [];
  for (const { items } of layout.lines) {
    for (const item of items) {
      const { styled: own, icon } = item.tag;
      if (item.kind === 'icon') {
        const drawn = icon && drawIcon(icon, transformBox(transform, item.box), own);
        const bend = item.bend && multiply(multiply(transform, item.bend), invert(transform));
        if (drawn) icons.push(withOpacity(bend ? group([drawn], { transform: bend }) : drawn, own, styled));
        continue;
      }
      if (texts.at(-1)?.styled !== own) texts.push({ styled: own, runs: [], rules: [] });
      if (item.kind === 'run') texts.at(-1)?.runs.push(item.run);
      else texts.at(-1)?.rules.push(item.path ?? rectangle(item.box));
    }
  }
  const paintsOf = new Map<StyledElement, Pick<Text, 'fill' | 'outline'> | undefined>();
  const letters: SceneNode[] = [];
  for (const { styled: own, runs, rules } of texts) {
    const paints = remember(paintsOf, own, () => {
      const outline = strokeOf(own, bounds, isTemplate ? 'round' : 'miter');
      const fill = fillOf(own, bounds) ?? (outline && TRANSPARENT);
      return fill && { fill: paintInside(fill, transform), outline: outline && strokeInside(outline, transform) };
    });
    if (!paints) continue;
    const { fill, outline } = paints;
    const sizePlace = isShrunk ? styled.placeOf('min-size') : own.placeOf('font-size');
    const text: Text = { kind: 'text', runs, fill, outline, isShrunk, origin: styled.element.origin, sizePlace };
    const path = rules.length > 0 ? joinPaths(rules) : undefined;
    const nodes: SceneNode[] = runs.length > 0 ? inPaintOrder(text, own) : [];
    if (path && outline) nodes.push(stroked(path, outline));
    if (path) nodes.push(filled(path, fill));
    for (const node of nodes) letters.push(withOpacity(node, own, styled));
  }
  const isInPlace = scale === 1 && x === 0 && y === 0;
  return isInPlace ? letters.concat(icons) : [group(letters, { transform }), ...icons];
}

/** In a template an outline lies behind the letters, to set them off from the background. In art it lies where SVG puts it. */
function inPaintOrder(text: Text, styled: StyledElement): Text[] {
  if (!text.outline || strokesFirst(styled)) return [text];
  if (styled.document.isTemplate) {
    const sentence =
      'the outline of a <text> prints behind its letters. Add paint-order="stroke" to see it so in a drawing program.';
    if (isInText(styled) && !(text.fill.kind === 'colour' && text.fill.alpha === 0)) styled.noteDifference(sentence);
    return [text];
  }
  return [
    { ...text, outline: undefined },
    { ...text, fill: TRANSPARENT },
  ];
}

/** Applies the opacity and the plates of the elements between a piece of text and its box. */
function withOpacity(node: SceneNode, own: StyledElement, box: StyledElement): SceneNode {
  if (own === box) return node;
  const between: StyledElement[] = [];
  for (let each: StyledElement | undefined = own; each && each !== box; each = each.parent) between.push(each);
  const opacity = between.reduce((all, each) => all * each.opacity('opacity'), 1);
  return between.reduce((inner, each) => withPlate(each, inner), opacity < 1 ? group([node], { opacity }) : node);
}
