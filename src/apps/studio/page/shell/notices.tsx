// What must stay in view, whatever is open: edits that are not saved, clashes, and remarks.

import { X } from 'lucide-preact';
import { counted } from '../../../../engine/base/messages.ts';
import { Button, Dialog } from '../../../ui/controls.tsx';
import { download } from '../../../ui/download.ts';
import { sentence } from '../../../ui/words.ts';
import { loss } from '../connection.ts';
import { heldStep, holdUp, settle, waiting } from '../outbox.ts';
import { dismiss, toasts } from '../toasts.ts';

export function Notices() {
  return (
    <div class="toasts">
      <Unsaved />
      <div role="status">
        {toasts.value.map((toast) => (
          <div key={toast.text} class={`toast ${toast.isError ? 'error' : ''}`}>
            <p>
              {toast.text}
              {toast.hint && <small>{toast.hint}</small>}
            </p>
            {toast.action && <Button onClick={toast.action.run}>{toast.action.label}</Button>}
            <Button icon={X} label="Dismiss" onClick={() => dismiss((each) => each === toast)} />
          </div>
        ))}
      </div>
    </div>
  );
}

const asText = () =>
  waiting.value
    .map(
      ({ name, args, typed }) =>
        typed ?? `${name} ${JSON.stringify(args, (_, each) => (ArrayBuffer.isView(each) ? '(a file)' : each))}`,
    )
    .join('\n\n');

function Unsaved() {
  const failure = holdUp.value?.kind === 'unsaved' ? holdUp.value : undefined;
  if (!failure && !loss.value) return null;
  const { length } = waiting.value;
  return (
    <div class="toast error" role="alert">
      <p>
        {length > 0 && <strong>{counted(length, 'change is', 'changes are')} not saved yet. </strong>}
        {sentence(failure?.message ?? 'the studio cannot be reached')}.
        <small>{sentence(loss.value ?? failure?.hint ?? '')}</small>
      </p>
      {length > 0 && <Button onClick={() => download('unsaved-changes.txt', asText())}>Keep a copy</Button>}
      {failure && !loss.value && <Button onClick={() => settle('theirs')}>Give up this change</Button>}
    </div>
  );
}

export function ClashDialog() {
  if (holdUp.value?.kind !== 'clash') return null;
  const { message, theirs } = holdUp.value;
  const mine = heldStep().at(-1)?.typed;
  const actions = (
    <>
      {mine && <Button onClick={() => download('my-version.txt', mine)}>Keep a copy of mine</Button>}
      <span class="spacer" />
      {theirs !== undefined && <Button onClick={() => settle('mine')}>Use mine</Button>}
      <Button class="primary" onClick={() => settle('theirs')}>
        Keep the file's
      </Button>
    </>
  );
  return (
    <Dialog title="This was changed somewhere else" class="clash" actions={actions}>
      <p>{sentence(message)}. Nothing has been overwritten.</p>
      <div class="versions">
        {theirs !== undefined && <Version title="In the file now" text={theirs} other={mine} />}
        {mine !== undefined && <Version title="Yours" text={mine} other={theirs} />}
      </div>
    </Dialog>
  );
}

/** Of a long text it shows the lines that the other lacks. */
function Version({ title, text, other = '' }: { title: string; text: string; other?: string }) {
  const shared = new Set(other.split('\n'));
  const lines = text.split('\n');
  return (
    <label class="field">
      <span>{title}</span>
      <textarea readOnly rows={8} dir="auto">
        {lines.length > 8 ? lines.filter((line) => !shared.has(line)).join('\n') : text}
      </textarea>
    </label>
  );
}
