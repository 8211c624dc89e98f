import type { EditorView } from '@codemirror/view';
import { useSignal } from '@preact/signals';
import { BookOpen } from 'lucide-preact';
import { Button, Empty } from '../../../ui/controls.tsx';
import { deck } from '../../../ui/deck.ts';
import { sentence } from '../../../ui/words.ts';
import { useAnswer } from '../connection.ts';
import { BookView } from '../editor/book-view.tsx';
import { useFile } from '../editor/open-file.ts';
import { TextEditor } from '../editor/text-editor.tsx';
import { edit } from '../outbox.ts';
import { formattingKeys, Toolbar } from './toolbar.tsx';
import './rulebook.css';

const outline = (card: string | undefined) => `# {{deck.title}}

## The aim of the game

Say in a sentence or two who the players are, and what they are trying to do.

## What is in the box

{{components}}

## Setting up

1. Shuffle the cards.
2. Say what each player starts with.
3. Say who goes first.

## Taking a turn

Say what a player does, **step by step**.
${card ? `\n{{picture ${JSON.stringify(card)}}}\n` : ''}
> [!EXAMPLE]
> **Example.** Show one turn from start to finish.

## The end of the game

Say when the game ends, who wins, and how a tie is broken.
`;

/** It outlasts the screen, so that the text is there while the studio is stopped. */
let lastPath: string | undefined;

export function RulebookScreen() {
  lastPath = useAnswer('rulebook.path', {}).value ?? lastPath;
  return <div class="rulebook-screen">{lastPath && <Book key={lastPath} path={lastPath} />}</div>;
}

function Book({ path }: { path: string }) {
  const { content, failure } = useFile(path);
  const [view, line] = [useSignal<EditorView | undefined>(undefined), useSignal(1)];
  const start = () => edit('files.write', { path, text: outline(deck.value?.cards.keys().next().value) });
  if (content?.kind === 'text')
    return (
      <>
        <div class="writing">
          <Toolbar view={view} line={line} />
          <TextEditor path={path} view={view} line={line} extension={formattingKeys} />
        </div>
        <BookView path={path} line={line} />
      </>
    );
  if (content?.kind === 'missing')
    return (
      <Empty icon={BookOpen} title="This game has no rulebook yet">
        <p>
          Write it here, and it is laid out as you type, with a cover and a list of contents. It can show your cards, so
          it stays right when they change.
        </p>
        <Button class="primary" onClick={start}>
          Start a rulebook
        </Button>
      </Empty>
    );
  if (!content && !failure) return null;
  return (
    <Empty icon={BookOpen} title="The rulebook cannot be edited here">
      <p>
        {failure
          ? `${sentence(failure.message)}. ${sentence(failure.hint)}.`
          : `${path} is too large, or is not text. Open it in another program, and the studio will follow what you save.`}
      </p>
    </Empty>
  );
}
