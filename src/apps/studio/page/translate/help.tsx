import { Button, Dialog } from '../../../ui/controls.tsx';
import { keysOf, languageName } from '../../../ui/words.ts';

const KEYS = [
  ['Ctrl+Enter', 'The next text to do'],
  ['Alt+↓', 'The text below, or above with ↑'],
  ['Ctrl+D', 'Copy the original'],
  ['Ctrl+1', 'Insert the first thing to keep, and so on'],
  ['Ctrl+Z', 'Undo'],
] as const;

/** `isAlone` is for someone who was sent this screen as a file, and has seen nothing else of the game. */
export function Help({ lang, isAlone, onClose }: { lang: string; isAlone: boolean; onClose: () => void }) {
  const start = (
    <Button class="primary" autofocus onClick={onClose}>
      Start translating
    </Button>
  );
  return (
    <Dialog title={`Translating into ${languageName(lang)}`} class="translate-help" onClose={onClose} actions={start}>
      <ol>
        <li>
          <strong>Choose a text and type its translation.</strong> The card is drawn again as you type, just as it will
          print, and you are told if the words do not fit.
        </li>
        <li>
          <strong>Keep what is in purple.</strong> <code>{'{cost}'}</code> is filled in by the game, and{' '}
          <code>:coins:</code> is an icon. Buttons under your text insert them. Stars make **bold** and *italic*.
        </li>
        {isAlone ? (
          <li>
            <strong>Send back one file.</strong> Your work is kept in this browser, and nothing goes to the internet.
            Use the Save button at the top whenever you stop, and send that file to the game's designer. It need not be
            finished.
          </li>
        ) : (
          <li>
            <strong>Or have someone else do it.</strong> “File for a translator” gives them this screen, with nothing to
            install. Import the file that they send back.
          </li>
        )}
      </ol>
      <dl>
        {KEYS.map(([keys, what]) => (
          <div key={keys}>
            <dt>
              <kbd>{keysOf(keys)}</kbd>
            </dt>
            <dd>{what}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
