import { readFileSync } from 'node:fs';
import { type FontFile, FontLibrary } from '../../src/engine/text/fonts/library.ts';
import {
  PLAIN_STYLE,
  type Span,
  type TextFrame,
  type TextLayout,
  type TextLine,
  type TextStyle,
} from '../../src/engine/text/model.ts';
import type { LanguageSettings } from '../../src/engine/text/scripts.ts';
import { Typesetter } from '../../src/engine/text/typesetter.ts';
import { nodeHost } from '../../src/hosts/node/index.ts';

export const fixture = (name: string): FontFile => ({
  name,
  read: () => readFileSync(new URL(`fonts/${name}`, import.meta.url)),
});

export const bundledFile = (name: string): FontFile => ({
  name,
  read: () => readFileSync(new URL(`../../fonts/${name}`, import.meta.url)),
});

export const library = await FontLibrary.open(nodeHost, []);

const FRAME: TextFrame = { size: 3, align: 'start', lineHeight: 1.2, paragraphGap: 0, hyphenate: false };

export const span = (text: string, style: Partial<TextStyle> = {}, tag = 'text'): Span<string> => ({
  text,
  style: { ...PLAIN_STYLE, ...style },
  tag,
});

/** Each `@` is an icon one em square. */
export const spans = (text: string): Span<string>[] =>
  text
    .split(/(@)/)
    .map((part) => (part === '@' ? { ...span('', {}, 'icon'), icon: { width: 1, height: 1 } } : span(part)));

export function setIn(settings: string | LanguageSettings, fonts = library) {
  const typesetter = new Typesetter(fonts, typeof settings === 'string' ? { language: settings } : settings);
  return (text: string | Span<string>[], frame: Partial<TextFrame> = {}) =>
    typesetter.layout(typeof text === 'string' ? spans(text) : text, { ...FRAME, ...frame });
}

export const runsOf = ({ lines }: TextLayout<string>) =>
  lines.flatMap(({ items }) =>
    items.flatMap((item) => (item.kind === 'run' ? [{ ...item.run, glyphs: item.run.words.flat() }] : [])),
  );

export const glyphsOf = (layout: TextLayout<string>) => runsOf(layout).flatMap(({ glyphs }) => glyphs);

export const idsOf = (layout: TextLayout<string>) => glyphsOf(layout).map(({ id }) => id);

export const familiesOf = (layout: TextLayout<string>) => runsOf(layout).map(({ font }) => font.family);

/** Each line as a PDF reader would recover it. */
export const readLines = ({ lines }: TextLayout<string>): string[] =>
  lines.map(({ items }) =>
    items
      .flatMap((item) => {
        if (item.kind !== 'run') return item.kind === 'icon' ? '@' : [];
        const texts = item.run.words.flat().map(({ text }) => text);
        return item.run.rightToLeft ? texts.reverse() : texts;
      })
      .join(''),
  );

/** Every glyph and icon of a line where it is drawn, from left to right. */
export function marksOf(line: TextLine<string> | undefined) {
  const marks = (line?.items ?? []).flatMap((item) => {
    if (item.kind === 'rule') return [];
    if (item.kind === 'icon') return [{ text: '@', left: item.box.x, right: item.box.x + item.box.width }];
    let pen = item.run.x;
    return item.run.words.flat().map(({ text, advance }) => {
      const left = pen;
      pen += advance * item.run.size;
      return { text, left, right: pen };
    });
  });
  return marks.sort((one, other) => one.left + one.right - other.left - other.right);
}

/** Each line's characters from left to right. */
export const seenLines = ({ lines }: TextLayout<string>): string[] =>
  lines.map((line) =>
    marksOf(line)
      .map(({ text }) => text)
      .join(''),
  );
