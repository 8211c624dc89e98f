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
}

export function splitParagraphs<Tag>(spans: readonly Span<Tag>[], locale: string): Paragraph<Tag>[] {
  const paragraphs: Paragraph<Tag>[] = [];
  for (const span of spans) {
    const printed = printedText(span, locale);
    const lines = printed.includes('\n') ? printed.split('\n') : [printed];
    for (let index = 0; index < lines.length; index++) {
      const text = lines[index] ?? '';
      let paragraph = paragraphs.at(-1);
      if (!paragraph || index > 0) {
        paragraph = { text: '', stretches: [], opening: span };
        paragraphs.push(paragraph);
      }
      paragraph.text += text;
      if (text) paragraph.stretches.push({ span, end: paragraph.text.length });
    }
  }
  // A line end after the last words begins no new paragraph.
  while (paragraphs.at(-1)?.text.trim() === '') paragraphs.pop();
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
