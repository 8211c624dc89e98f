import { remember } from '../../core/cache.ts';
import { attempt } from '../../core/problems.ts';
import { Phrase, type Piece, resolvePhrase } from '../../deck/card-text/resolve.ts';
import type { Span, TextStyle } from '../../text/model.ts';
import { Used } from '../handlebars/helper-call.ts';
import type { Icon } from '../icons.ts';
import { checkAttributes } from '../svg/check-attributes.ts';
import type { Ink } from '../svg/set-box.ts';
import { Styled } from '../svg/styled.ts';
import { isElement, type XmlChild, type XmlElement } from '../svg/xml.ts';
import { namedIcon } from './icon.ts';
import { emphasised, textStyleOf } from './text-style.ts';

type Emphasis = Pick<Piece, 'bold' | 'italic'>;

/** Stands for a value or an element while the template's own words around it are read as card text. */
const MARK = '\ufdd0';
const ICON_HEIGHT_EM = 1;
const EMPHASIS = new Map<string, Partial<Emphasis>>([
  ['b', { bold: true }],
  ['strong', { bold: true }],
  ['i', { italic: true }],
  ['em', { italic: true }],
  ['tspan', {}],
]);

const INK = /[^ \n]/;

const hasInk = ({ text }: Span<Ink>) => INK.test(text);

/** The text inside an element, as spans whose sizes are multiples of its own. */
export function spansOf(styled: Styled, children = styled.element.children): Span<Ink>[] {
  const collector = new SpanCollector(styled.fontSize());
  collector.children(styled, children, { bold: false, italic: false });
  return collector.trimmed();
}

class SpanCollector {
  private readonly spans: Span<Ink>[] = [];
  private readonly styles = new Map<Styled, TextStyle>();

  constructor(private readonly size: number) {}

  children(styled: Styled, children: readonly XmlChild[], outer: Emphasis): void {
    const only = children.length === 1 && children[0];
    if (only instanceof Used) this.value(only, styled, outer);
    else this.mixed(styled, children, outer);
  }

  private mixed(styled: Styled, children: readonly XmlChild[], outer: Emphasis): void {
    const inserts: (XmlElement | Used)[] = [];
    let words = '';
    for (const [index, child] of children.entries()) {
      if (typeof child === 'string') words += child.replaceAll(MARK, '').replace(/[ \t\n]+/g, ' ');
      else if (!isElement(child) && namesIcon(words, child, children[index + 1])) words += child.found.value;
      else {
        inserts.push(child);
        words += MARK;
      }
    }
    const own = new Phrase(words, {}, () => styled.element.place());
    const pieces =
      styled.canvas.isTemplate && /[\\*:{<]/.test(words)
        ? this.resolve(own, styled)
        : [{ text: words, isIcon: false, bold: false, italic: false, phrase: own }];
    let next = 0;
    for (const piece of pieces) {
      const emphasis = { bold: outer.bold || piece.bold, italic: outer.italic || piece.italic };
      for (const [index, text] of piece.text.split(MARK).entries()) {
        const insert = index > 0 ? inserts[next++] : undefined;
        if (insert instanceof Used) this.value(insert, styled, emphasis);
        else if (insert) this.element(new Styled(insert, styled.canvas, styled), emphasis);
        const isSpaced = ' \n'.includes(this.spans.at(-1)?.text.at(-1) ?? ' ');
        this.add(piece, styled, outer, isSpaced ? text.replace(/^ +/, '') : text);
      }
    }
  }

  /** Without the white space at either end, such as the line break that ends a YAML block. */
  trimmed(): Span<Ink>[] {
    const { spans } = this;
    const inked = spans.slice(Math.max(0, spans.findIndex(hasInk)), spans.findLastIndex(hasInk) + 1);
    const retext = (index: number, change: (text: string) => string) => {
      const span = inked[index];
      const text = span && change(span.text);
      if (span && text && text !== span.text) inked[index] = { ...span, text };
    };
    retext(0, (text) => text.slice(text.search(INK)));
    retext(inked.length - 1, (text) => text.trimEnd());
    return inked;
  }

  private styleOf(styled: Styled): TextStyle {
    return remember(this.styles, styled, () => styled.once('text style', () => textStyleOf(styled, this.size)));
  }

  private resolve(phrase: Phrase, { canvas }: Styled): Piece[] {
    return attempt(canvas.report, () => resolvePhrase(phrase, canvas.resources.text, canvas.report)) ?? [];
  }

  private value(used: Used, styled: Styled, outer: Emphasis): void {
    const phrase = attempt(styled.canvas.report, () => used.phrase());
    for (const piece of phrase ? this.resolve(phrase, styled) : []) this.add(piece, styled, outer);
  }

  private element(styled: Styled, outer: Emphasis): void {
    const { name, children } = styled.element;
    if (!styled.isShown()) return;
    const emphasis = EMPHASIS.get(name);
    for (const property of ['transform', 'clip-path']) {
      if ((styled.text(property) ?? 'none') !== 'none')
        styled.refuse(
          'unsupported-svg',
          property,
          `${property} is not supported inside text`,
          'give it to the whole text',
        );
    }
    if (emphasis) {
      checkAttributes(styled, styled.parent?.element.name === 'text' ? ['x', 'y', 'dx', 'dy'] : []);
      this.children(styled, children, { ...outer, ...emphasis });
    } else if (name === 'br') this.spans.push({ text: '\n', style: this.styleOf(styled), tag: { styled } });
    else if (name === 'icon') {
      checkAttributes(styled, ['name', 'size']);
      this.icon(namedIcon(styled), styled, styled.extent('size'));
    } else {
      styled.refuse(
        'unsupported-svg',
        undefined,
        `<${name}> is not supported inside text`,
        'use <b>, <i>, <br/>, <tspan> or <icon>',
      );
    }
  }

  private add(piece: Piece, styled: Styled, outer: Emphasis, text = piece.text): void {
    const { isIcon, bold, italic, phrase } = piece;
    const { resources, report } = styled.canvas;
    styled.canvas.countText(text, styled);
    if (isIcon)
      this.icon(
        resources.icons.need(text, () => phrase.place(`:${text}:`), report, true),
        styled,
      );
    else if (text !== '') {
      const style = emphasised(this.styleOf(styled), bold || outer.bold, italic || outer.italic);
      this.spans.push({ text, style, tag: { styled, phrase } });
    }
  }

  private icon(icon: Icon | undefined, styled: Styled, size?: number): void {
    if (!icon) return;
    const height = size === undefined ? ICON_HEIGHT_EM : size / styled.fontSize();
    const width = (height * icon.viewBox.width) / icon.viewBox.height;
    this.spans.push({
      text: '\ufffc',
      style: this.styleOf(styled),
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
  /^\p{L}[\p{L}\p{N}_-]*$/u.test(found.value);
