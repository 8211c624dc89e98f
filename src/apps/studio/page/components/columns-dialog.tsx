import { Dialog } from '../../../ui/controls.tsx';
import { useAnswer } from '../connection.ts';
import { edit, waiting } from '../outbox.ts';
import { correctionsFor, Reading, Refusal } from '../start/reading.tsx';
import './components.css';

/** How a component's columns are read. A correction is saved at once. */
export function ColumnsDialog({ name, onClose }: { name: string; onClose: () => void }) {
  const { value: trial, failure, isFresh } = useAnswer('components.columns', { name });
  return (
    <Dialog title="How the columns are read" class="columns-read" onClose={onClose}>
      {failure && <Refusal failure={failure} />}
      {trial && (
        <Reading
          trial={trial}
          isFresh={isFresh && waiting.value.length === 0}
          onCorrect={(column, field) =>
            edit('components.correct', { name, file: column.file, columns: correctionsFor(trial, column, field) })
          }
        />
      )}
    </Dialog>
  );
}
