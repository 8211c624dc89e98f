// How each kind of file is highlighted. The colours are in editor.css.

import { jsonLanguage } from '@codemirror/lang-json';
import { markdownKeymap, markdownLanguage } from '@codemirror/lang-markdown';
import { xmlLanguage } from '@codemirror/lang-xml';
import { yamlLanguage } from '@codemirror/lang-yaml';
import { StreamLanguage } from '@codemirror/language';
import { type Extension, Prec } from '@codemirror/state';
import { Decoration, EditorView, keymap, MatchDecorator, ViewPlugin } from '@codemirror/view';

/** Marks what the file's own language knows nothing of. */
function marking(regexp: RegExp, name: string): Extension {
  const matcher = new MatchDecorator({ regexp, decoration: Decoration.mark({ class: name }) });
  return ViewPlugin.define(
    (view) => ({
      marks: matcher.createDeco(view),
      update(update) {
        this.marks = matcher.updateDeco(update, this.marks);
      },
    }),
    { decorations: ({ marks }) => marks },
  );
}

const handlebars = marking(/\{\{.*?\}\}+/g, 'filled-in');
const icons = marking(/(?<![\p{L}\d]):\p{L}[\p{L}\d_./-]*:/gu, 'filled-in');

const COLUMN_COLOURS = [null, 'propertyName', 'string', 'number', 'keyword'];

/** Each column has a colour. The commonest separator of the first line is taken for the file's. */
const csv = StreamLanguage.define({
  startState: () => ({ separator: '', column: 0, isQuoted: false }),
  token(stream, state) {
    const count = (sign: string) => stream.string.split(sign).length;
    state.separator ||= [',', ';', '\t'].sort((one, other) => count(other) - count(one))[0] ?? ',';
    if (stream.sol() && !state.isQuoted) state.column = 0;
    if (!state.isQuoted && stream.eat(state.separator)) {
      state.column++;
      return 'punctuation';
    }
    // A quote in the middle of a cell, as in 6" nail, opens nothing.
    const mayQuote = state.isQuoted || stream.peek() === '"';
    while (!stream.eol() && (state.isQuoted || stream.peek() !== state.separator))
      if (stream.next() === '"' && mayQuote) state.isQuoted = !state.isQuoted;
    return COLUMN_COLOURS[state.column % COLUMN_COLOURS.length] ?? null;
  },
});

const po = StreamLanguage.define({
  startState: () => ({ keyword: '' }),
  token(stream, state) {
    if (stream.sol() && stream.match(/^\s*#.*/)) return 'comment';
    if (stream.sol() && stream.match(/^msg\w+/)) {
      state.keyword = stream.current();
      return 'keyword';
    }
    stream.skipToEnd();
    return { msgctxt: 'propertyName', msgstr: 'string' }[state.keyword] ?? null;
  },
  languageData: { commentTokens: { line: '#' } },
});

const prose = EditorView.contentAttributes.of({ class: 'is-prose', spellcheck: 'true' });

const KINDS: readonly (readonly [RegExp, Extension])[] = [
  [/\.ya?ml$/i, [yamlLanguage, icons]],
  [/\.json$/i, jsonLanguage],
  [/\.(md|markdown)$/i, [markdownLanguage, Prec.high(keymap.of(markdownKeymap)), handlebars, icons, prose]],
  [/\.(hbs|svg|xml|xlf|xliff|html)$/i, [xmlLanguage, handlebars]],
  [/\.[ct]sv$/i, csv],
  [/\.pot?$/i, po],
];

export const syntaxOf = (path: string): Extension => KINDS.find(([name]) => name.test(path))?.[1] ?? [];
