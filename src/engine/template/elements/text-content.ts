import { remember } from '../../base/cache.ts';
import { isPicturePath } from '../../base/picture-paths.ts';
import { attempt } from '../../base/problems.ts';
import { styleOfTag } from '../../model/card-text/markup.ts';
import { Phrase, resolvePhrase } from '../../model/card-text/resolve.ts';
import { EMPHASIS_STYLES, type MarkupRun, RULE } from '../../model/card-text/runs.ts';
import type { Span, TextStyle } from '../../text/model.ts';
import { Used } from '../handlebars/helper-call.ts';
import type { Icon } from '../icons.ts';
import { checkAttributes } from '../svg/check-attributes.ts';
import type { Ink } from '../svg/set-box.ts';
import { Styled } from '../svg/styled.ts';
import { isElement, type XmlChild, type XmlElement } from '../svg/xml.ts';
import { namedIcon } from './icon.ts';
import { emphasised, textStyleOf, withLook } from './text-style.ts';

type Emphasis = Pick<MarkupRun, 'bold' | 'italic' | 'look'>;

/** Stands for a value or an element while the template's own words around it are read as card text. */
const MARK = '\ufdd0';
const ICON_HEIGHT_EM = 1;

const INK = /[^ \n]/;

const within = (outer: Emphasis, { bold, italic, look }: Emphasis): Emphasis => ({
  bold: outer.bold || bold,
  italic: outer.italic || italic,
  look: outer.look && look ? { ...outer.look, ...look } : (outer.look ?? look),
});

/** Whether the spaces in an element's own words all count. A text box takes no notice, since many a drawing says so at its root. */
function keepsSpaces(styled: Styled): boolean {
  const said = styled.declaring('white-space', true)?.own['white-space']?.trim();
  if (
    said
      ? !/^(pre|pre-wrap|break-spaces)$/.test(said)
      : styled.declaring('xml:space', true)?.own['xml:space'] !== 'preserve'
  )
    return false;
  return isInText(styled);
}

/** In SVG's own `<text>`, and not in a text box. */
const isInText = ({ element: { name }, parent }: Styled): boolean =>
  name === 'text' || (name !== 'textbox' && parent !== undefined && isInText(parent));

/** The text inside an element, as spans whose sizes are multiples of its own. */
export function spansOf(styled: Styled, children = styled.element.children): Span<Ink>[] {
  const collector = new SpanCollector(styled.fontSize());
  collector.children(styled, children, { bold: false, italic: false });
  return collector.trimmed();
}

class SpanCollector {
  private readonly spans: Span<Ink>[] = [];
  /** Those whose spaces are not trimmed. */
  private readonly kept = new Set<Span<Ink>>();
  private readonly styles = new Map<Styled, TextStyle>();

  constructor(private readonly size: number) {}

  children(styled: Styled, children: readonly XmlChild[], outer: Emphasis): void {
    const only = children.length === 1 && children[0];
    if (only instanceof Used) this.value(only, styled, outer);
    else this.mixed(styled, children, outer);
  }

  private mixed(styled: Styled, children: readonly XmlChild[], outer: Emphasis): void {
    const inserts: (XmlElement | Used)[] = [];
    const isKept = keepsSpaces(styled);
    const spaces = isKept ? /[\t\r\n]/g : /[ \t\r\n]+/g;
    let words = '';
    for (const [index, child] of children.entries()) {
      if (typeof child === 'string') words += child.replaceAll(MARK, '').replace(spaces, ' ');
      else if (!isElement(child) && namesIcon(words, child, children[index + 1])) words += child.found.value;
      else {
        inserts.push(child);
        words += MARK;
      }
    }
    const own = new Phrase(words, {}, () => styled.element.place());
    const pieces: MarkupRun[] =
      styled.canvas.isTemplate && /[\\*:{<%]/.test(words)
        ? this.resolve(own, styled, true)
        : [{ text: words, isIcon: false, bold: false, italic: false, phrase: own }];
    let next = 0;
    for (const piece of pieces) {
      const emphasis = within(outer, piece);
      for (const [index, text] of piece.text.split(MARK).entries()) {
        const insert = index > 0 ? inserts[next++] : undefined;
        if (insert instanceof Used) this.value(insert, styled, emphasis);
        else if (insert) this.element(new Styled(insert, styled.canvas, styled), emphasis);
        const isSpaced = ' \n'.includes(this.spans.at(-1)?.text.at(-1) ?? ' ');
        const count = this.spans.length;
        this.add(piece, styled, outer, isSpaced && !isKept ? text.replace(/^ +/, '') : text);
        if (isKept) for (const span of this.spans.slice(count)) this.kept.add(span);
      }
    }
  }

  /** Without the white space at either end, such as the line break that ends a YAML block. */
  trimmed(): Span<Ink>[] {
    const { spans, kept } = this;
    const hasInk = (span: Span<Ink>) => INK.test(span.text) || kept.has(span);
    const inked = spans.slice(Math.max(0, spans.findIndex(hasInk)), spans.findLastIndex(hasInk) + 1);
    const retext = (index: number, change: (text: string) => string) => {
      const span = inked[index];
      const text = span && !kept.has(span) && change(span.text);
      if (span && text && text !== span.text) inked[index] = { ...span, text };
    };
    retext(0, (text) => text.slice(text.search(INK)));
    retext(inked.length - 1, (text) => text.trimEnd());
    return inked;
  }

  private styleOf(styled: Styled): TextStyle {
    return remember(this.styles, styled, () => styled.once('text style', () => textStyleOf(styled, this.size)));
  }

  private resolve(phrase: Phrase, { canvas }: Styled, isXml = false): MarkupRun[] {
    return attempt(canvas.report, () => resolvePhrase(phrase, canvas.resources.text, canvas.report, isXml)) ?? [];
  }

  private value(used: Used, styled: Styled, outer: Emphasis): void {
    const phrase = attempt(styled.canvas.report, () => used.phrase());
    for (const piece of phrase ? this.resolve(phrase, styled) : []) this.add(piece, styled, outer);
  }

  private element(styled: Styled, outer: Emphasis): void {
    const { name, children } = styled.element;
    if (!styled.isShown()) return;
    const style = styleOfTag(name);
    for (const property of ['transform', 'clip-path']) {
      if ((styled.text(property) ?? 'none') !== 'none')
        styled.refuse(
          'unsupported-svg',
          property,
          `${property} is not supported inside text`,
          'give it to the whole text',
        );
    }
    if (style || name === 'tspan') {
      checkAttributes(styled, isInText(styled) ? ['x', 'y', 'dx', 'dy'] : []);
      this.children(
        styled,
        children,
        within(outer, { bold: style === 'bold', italic: style === 'italic', look: style && EMPHASIS_STYLES[style] }),
      );
    } else if (name === 'br') this.spans.push({ text: '\n', style: this.styleOf(styled), tag: { styled } });
    else if (name === 'hr')
      this.spans.push({ text: RULE.text, style: withLook(this.styleOf(styled), RULE.look), tag: { styled } });
    else if (name === 'icon') {
      checkAttributes(styled, ['name', 'size']);
      this.icon(namedIcon(styled), styled, outer, styled.extent('size'));
    } else {
      styled.refuse(
        'unsupported-svg',
        undefined,
        `<${name}> is not supported inside text`,
        'use <b>, <i>, <u>, <s>, <sup>, <sub>, <br/>, <hr/>, <tspan> or <icon>',
      );
    }
  }

  private add(piece: MarkupRun, styled: Styled, outer: Emphasis, text = piece.text): void {
    const { isIcon, phrase } = piece;
    const emphasis = within(outer, piece);
    const { resources, report } = styled.canvas;
    styled.canvas.countText(text, styled);
    const icon = isIcon ? resources.icons.need(text, () => phrase.place(`:${text}:`), report, true) : undefined;
    if (icon) this.icon(icon, styled, emphasis);
    else if (text !== '') {
      const style = withLook(emphasised(this.styleOf(styled), emphasis.bold, emphasis.italic), emphasis.look);
      // In a draft, an icon that is not there prints as it was typed.
      this.spans.push({ text: isIcon ? `:${text}:` : text, style, tag: { styled, phrase } });
    }
  }

  private icon(icon: Icon | undefined, styled: Styled, { look }: Emphasis, size?: number): void {
    if (!icon) return;
    const height = size === undefined ? ICON_HEIGHT_EM : size / styled.fontSize();
    const width = (height * icon.viewBox.width) / icon.viewBox.height;
    this.spans.push({
      text: '\ufffc',
      style: withLook(this.styleOf(styled), look),
      tag: { styled, icon },
      icon: { width, height },
    });
  }
}

/** As in `:{{suit}}:`. */
const namesIcon = (before: string, { found }: Used, after: XmlChild | undefined) =>
  before.endsWith(':') &&
  typeof after === 'string' &&
  after.startsWith(':') &&
  typeof found.value === 'string' &&
  (/^\p{L}[\p{L}\p{N}_-]*$/u.test(found.value) || (isPicturePath(found.value) && /^[^:<>*{}]+$/.test(found.value)));
