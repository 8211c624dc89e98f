import { BookPlus } from 'lucide-preact';
import { counted } from '../../../../engine/base/messages.ts';
import { unknownWordOf } from '../../../../engine/model/unknown-word.ts';
import { Button, Check } from '../../../ui/controls.tsx';
import type { ShownProblem } from '../../../ui/deck.ts';
import { useAnswer } from '../connection.ts';
import { edit } from '../outbox.ts';

/** The switch for the editorial checks, and a button for all the unknown words among the findings that are shown. */
export function StyleBar({ shown }: { shown: readonly ShownProblem[] }) {
  const isOn = useAnswer('style.isOn', {}).value;
  const words = shown.flatMap((problem) => unknownWordOf(problem) ?? []);
  return (
    <div class="findings-style">
      <Check checked={isOn === true} onChange={(wanted) => edit('style.turn', { isOn: wanted })}>
        Also check spelling, wording and legibility
      </Check>
      {words.length > 1 && (
        <Button icon={BookPlus} onClick={() => edit('style.accept', { words })}>
          Accept all {counted(words.length, 'unknown word')}
        </Button>
      )}
    </div>
  );
}

/** Nothing, unless the problem is an unknown word. */
export function AcceptWord({ problem }: { problem: ShownProblem }) {
  const found = unknownWordOf(problem);
  return found ? <Button onClick={() => edit('style.accept', { words: [found] })}>Accept “{found.word}”</Button> : null;
}
