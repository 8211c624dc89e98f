// What the rulebook's toolbar does to its Markdown.

import { EditorSelection, type EditorState, type TransactionSpec } from '@codemirror/state';

export type Format = (state: EditorState) => TransactionSpec;

/** Puts stars around the selection or the word at the cursor, or takes them away. */
export const emphasis =
  (count: 1 | 2): Format =>
  (state) => {
    const { main } = state.selection;
    const range = main.empty ? (state.wordAt(main.head) ?? main) : main;
    const text = state.sliceDoc(range.from, range.to);
    // Stars count only where they touch a word.
    const from = range.from + (/^[\s*]*/.exec(text)?.[0].length ?? 0);
    const to = Math.max(from, range.to - (/[\s*]*$/.exec(text)?.[0].length ?? 0));
    const before = /\**$/.exec(state.sliceDoc(Math.max(0, from - 3), from))?.[0].length ?? 0;
    const around = Math.min(before, /^\**/.exec(state.sliceDoc(to, to + 3))?.[0].length ?? 0);
    const isOn = count === 2 ? around >= 2 : around % 2 === 1;
    const [stars, shift] = ['*'.repeat(count), isOn ? -count : count];
    return {
      changes: isOn
        ? [from - count, to].map((at) => ({ from: at, to: at + count }))
        : [from, to].map((at) => ({ from: at, insert: stars })),
      selection: EditorSelection.range(from + shift, to + shift),
    };
  };

const LINE_MARK = /^(#{1,6} +|[-+*] +|\d+[.)] +|> ?)?/;

/** The mark that starts the cursor's line, as `lineKind` takes it. */
export const kindOfLine = (text: string): string =>
  (LINE_MARK.exec(text)?.[0] ?? '')
    .trim()
    .replace(/^\d+[.)]/, '1.')
    .replace(/[+*]/, '-');

/** Makes the selected lines headings or the items of a list. Lines that are so already become plain text. */
export const lineKind =
  (mark: string): Format =>
  (state) => {
    const { doc, selection } = state;
    const { from, to } = selection.main;
    const [first, last] = [doc.lineAt(from).number, doc.lineAt(Math.max(from, to - 1)).number];
    const all = Array.from({ length: last - first + 1 }, (_, index) => doc.line(first + index));
    const lines = all.filter(({ text }) => all.length === 1 || text.trim() !== '');
    const isOff = mark === '' || lines.every(({ text }) => kindOfLine(text) === mark);
    const changes = state.changes(
      lines.map(({ from, text }, index) => ({
        from,
        to: from + (LINE_MARK.exec(text)?.[0].length ?? 0),
        insert: isOff ? '' : mark === '1.' ? `${index + 1}. ` : `${mark} `,
      })),
    );
    return { changes, selection: selection.map(changes, 1) };
  };

export const inline =
  (text: string): Format =>
  (state) =>
    state.replaceSelection(text);

/** Adds a paragraph after the cursor's, and selects `words` in it, to be typed over. */
export const block =
  (text: string, words = ''): Format =>
  ({ doc, selection }) => {
    const isFilled = (number: number) => number >= 1 && number <= doc.lines && doc.line(number).text.trim() !== '';
    let { number } = doc.lineAt(selection.main.to);
    while (isFilled(number) && isFilled(number + 1)) number++;
    const from = doc.line(number).to;
    const before = isFilled(number) ? '\n\n' : isFilled(number - 1) ? '\n' : '';
    const after = isFilled(number + 1) || number === doc.lines ? '\n' : '';
    const anchor = from + before.length + (words ? text.indexOf(words) : text.length);
    return { changes: { from, insert: before + text + after }, selection: { anchor, head: anchor + words.length } };
  };

const NOTE = 'The note.';

/** Puts a mark at the cursor, and its text in a paragraph after the cursor's, to be typed over. */
export const footnote: Format = (state) => {
  const text = state.doc.toString();
  let label = 1;
  while (text.includes(`[^${label}]`)) label++;
  const marked = state.update({ changes: { from: state.selection.main.to, insert: `[^${label}]` } });
  const noted = marked.state.update(block(`[^${label}]: ${NOTE}`, NOTE)(marked.state));
  return { changes: marked.changes.compose(noted.changes), selection: noted.state.selection };
};
