import type { Span } from './model.ts';

export const ICON_CHARACTER = '\ufffc';
export const LINE_SEPARATOR = '\u2028';
export const SOFT_HYPHEN = '\u00ad';

const CONTROL = /[\p{Cc}\u2029]/u;

export interface Paragraph<Tag> {
  /** As it prints, with one character for each icon. */
  text: string;
  /** Each runs from the end of the one before it. */
  readonly stretches: { readonly span: Span<Tag>; readonly end: number }[];
  /** The span in which it begins, which gives an empty paragraph its height. */
  readonly opening: Span<Tag>;
  /** The bullet or number of a list's item. */
  marker?: Span<Tag>;
  /** A rule has no text. */
  rule?: Span<Tag>;
  /** Whether it asks for space above it. */
  hasGap?: boolean;
}

const isBlank = ({ text, rule }: Paragraph<unknown>) => !rule && text.trim() === '';

export function splitParagraphs<Tag>(
  spans: readonly Span<Tag>[],
  locale: string,
  keepsSpaces = false,
): Paragraph<Tag>[] {
  const paragraphs: Paragraph<Tag>[] = [];
  /** Of a break that no words have followed yet. */
  let edge: 'break' | 'gap' | undefined;
  const begin = (opening: Span<Tag>) => {
    const paragraph: Paragraph<Tag> = { text: '', stretches: [], opening, hasGap: edge === 'gap' };
    paragraphs.push(paragraph);
    edge = undefined;
    return paragraph;
  };
  const dropEmpty = () => {
    for (let last = paragraphs.at(-1); last && isBlank(last) && !last.text.includes('\u00a0'); last = paragraphs.at(-1))
      paragraphs.pop();
  };
  for (const span of spans) {
    const { role } = span.style;
    if (role) {
      dropEmpty();
      if (role === 'marker') begin(span).marker = span;
      else if (role === 'rule') begin(span).rule = span;
      if (role !== 'marker' && edge !== 'gap') edge = role === 'gap' ? role : 'break';
      continue;
    }
    const typed = printedText(span, locale);
    const printed = edge ? typed.replace(/^[ \n]+/, '') : typed;
    if (edge && !printed) continue;
    const lines = printed.includes('\n') ? printed.split('\n') : [printed];
    for (let index = 0; index < lines.length; index++) {
      const text = lines[index] ?? '';
      const paragraph = (index === 0 && !edge && paragraphs.at(-1)) || begin(span);
      paragraph.text += text;
      if (text) paragraph.stretches.push({ span, end: paragraph.text.length });
    }
  }
  // A line end after the last words begins no new paragraph.
  for (let last = paragraphs.at(-1); last && isBlank(last) && !(keepsSpaces && last.text); last = paragraphs.at(-1))
    paragraphs.pop();
  return paragraphs;
}

function printedText({ text, style, icon }: Span<unknown>, locale: string): string {
  if (icon) return ICON_CHARACTER;
  const plain = !CONTROL.test(text) ? text : text.replace(/\r\n|[\p{Cc}\u2029]/gu, standIn);
  if (style.transform === 'uppercase') return plain.toLocaleUpperCase(locale);
  return style.transform === 'lowercase' ? plain.toLocaleLowerCase(locale) : plain;
}

function standIn(control: string): string {
  if (control === '\t') return ' ';
  if ('\v\f'.includes(control)) return LINE_SEPARATOR;
  return '\r\n\u0085\u2029'.includes(control) ? '\n' : '';
}
