// Edits one of the game's files as text. It has no undo of its own, since each keystroke joins the studio's history.

import { defaultKeymap, insertNewlineKeepIndent } from '@codemirror/commands';
import { bracketMatching, syntaxHighlighting } from '@codemirror/language';
import { type Diagnostic, lintGutter, nextDiagnostic, setDiagnostics } from '@codemirror/lint';
import { highlightSelectionMatches, search, searchKeymap } from '@codemirror/search';
import { Annotation, EditorState, type Extension, type Text } from '@codemirror/state';
import { EditorView, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import { effect, type Signal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { splicesBetween } from '../../../../engine/edit/merge.ts';
import type { Problem } from '../../../live/protocol.ts';
import { choose, chosen } from '../../../ui/choices.ts';
import { problems } from '../../../ui/deck.ts';
import { ProblemList } from '../../../ui/problems.tsx';
import { sentence } from '../../../ui/words.ts';
import { waiting } from '../outbox.ts';
import { openFile } from './open-file.ts';
import { syntaxOf } from './syntax.ts';
import './editor.css';

/** Marks a change that comes from the file, and so is not sent back to it. */
const FOLLOWED = Annotation.define<true>();

/** Where the cursor was when each file was left. */
const cursors = new Map<string, number>();

interface EditorProps {
  /** `useFile` must be following it. Give the component this as its key too. */
  readonly path: string;
  /** These are set for as long as it is drawn. Lines count from 1. */
  readonly view?: Signal<EditorView | undefined>;
  readonly line?: Signal<number>;
  readonly extension?: Extension;
}

export function TextEditor({ path, view: shared, line, extension = [] }: EditorProps) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const file = openFile(path);
    let [text, isReverting] = ['', false];
    const listener = EditorView.updateListener.of(({ docChanged, state, transactions }) => {
      const { head } = state.selection.main;
      cursors.set(path, head);
      if (line) line.value = state.doc.lineAt(head).number;
      if (!docChanged) return;
      const base = text;
      [text, isReverting] = [state.doc.toString(), false];
      if (!transactions.some((each) => each.annotation(FOLLOWED))) file.write(base, text);
    });
    const content = file.content.peek();
    if (content?.kind === 'text') text = content.text;
    const anchor = Math.min(cursors.get(path) ?? 0, text.length);
    const view = new EditorView({
      parent: element.current ?? undefined,
      doc: text,
      selection: { anchor },
      scrollTo: anchor > 0 ? EditorView.scrollIntoView(anchor, { y: 'center' }) : undefined,
      extensions: [extension, syntaxOf(path), setUp(path), listener],
    });
    if (shared) shared.value = view;
    if (line) line.value = view.state.doc.lineAt(anchor).number;
    const stops = [
      waiting.subscribe((all) => {
        isReverting ||= all.some(({ name }) => name === 'undo' || name === 'redo');
      }),
      file.content.subscribe((now) => now?.kind === 'text' && now.text !== text && follow(view, now.text, isReverting)),
      problems.subscribe((all) => {
        const own = all.filter((each) => each.file === path).map((each) => diagnosticOf(each, view.state.doc));
        // This may be called from within one of the view's own updates.
        queueMicrotask(() =>
          view.dispatch(
            setDiagnostics(
              view.state,
              own.filter(({ to }) => to <= text.length),
            ),
          ),
        );
      }),
      effect(() => {
        const wanted = Number(chosen('line'));
        if (wanted) queueMicrotask(() => goToLine(view, wanted));
      }),
    ];
    return () => {
      for (const stop of stops) stop();
      if (shared?.peek() === view) shared.value = undefined;
      view.destroy();
    };
  }, []);
  return (
    <div class="text-editor">
      <div ref={element} />
      <FileProblems path={path} />
    </div>
  );
}

/** Tab is not bound, so that it moves the focus on, as it does everywhere. Ctrl+] indents. */
const setUp = (path: string): Extension => [
  lintGutter(),
  lineNumbers(),
  highlightSpecialChars({ specialChars: /[^\P{Cc}\t\n]|[\u00ad\u200b\ufeff]/gu }),
  highlightActiveLine(),
  highlightSelectionMatches({ minSelectionLength: 3 }),
  bracketMatching(),
  syntaxHighlighting(classHighlighter),
  search({ top: true }),
  EditorView.lineWrapping,
  EditorView.perLineTextDirection.of(true),
  EditorView.contentAttributes.of({ 'aria-label': path, tabindex: '0' }),
  EditorState.phrases.of({ regexp: 'pattern', 'by word': 'whole words' }),
  keymap.of([
    ...(/\.(ya?ml|json)$/i.test(path) ? [] : [{ key: 'Enter', run: insertNewlineKeepIndent }]),
    { key: 'F8', run: nextDiagnostic },
    ...defaultKeymap,
    ...searchKeymap,
  ]),
];

/** The cursor stays with its words, or goes to what was undone. */
function follow(view: EditorView, text: string, isReverted: boolean): void {
  const splices = splicesBetween(view.state.doc.toString(), text);
  const [first] = splices;
  view.dispatch({
    changes: splices.map(({ start, end, text }) => ({ from: start, to: end, insert: text })),
    annotations: FOLLOWED.of(true),
    ...(isReverted && first && { selection: { anchor: first.start + first.text.length }, scrollIntoView: true }),
  });
}

const lineOf = (doc: Text, number = 1) => doc.line(Math.max(1, Math.min(Math.floor(number), doc.lines)));

/** The address then forgets the line, so that the same link works again. */
function goToLine(view: EditorView, number: number): void {
  const { from, text } = lineOf(view.state.doc, number);
  const anchor = from + text.length - text.trimStart().length;
  view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) });
  view.focus();
  choose({ line: '' });
}

function diagnosticOf(
  { severity, message, hint, line, column = 1, length, excerpt, file }: Problem,
  doc: Text,
): Diagnostic {
  const { from: start, to: end, text } = lineOf(doc, line);
  // In a spreadsheet, the column is a cell's.
  const [, fault = '', after = ''] = excerpt ?? [];
  const found = [fault + after.slice(0, 10), fault].map((each) => text.indexOf(each)).find((index) => index >= 0);
  const at = /\.[ct]sv$/i.test(file) ? (found ?? 0) : column - 1;
  const from = Math.min(start + at, end);
  const to = Math.min(from + (length ?? text.length), end);
  return { from, to, severity, message: `${sentence(message)}.\n${sentence(hint)}` };
}

/** The margin needs a pointer, and shows only the lines that are in view. */
function FileProblems({ path }: { path: string }) {
  const own = problems.value.filter(({ file }) => file === path);
  if (own.length === 0) return null;
  const show = ({ line = 1 }: Problem) => (
    <button type="button" class="link" onClick={() => choose({ line: String(line) })}>
      Go to line {line}
    </button>
  );
  return (
    <section class="file-problems" aria-label="Problems in this file">
      <ProblemList problems={own} most={50} actions={show} />
    </section>
  );
}
