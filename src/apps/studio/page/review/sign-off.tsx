import { signal } from '@preact/signals';
import { CircleAlert, CircleCheck, CircleDashed, Check as Tick } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { counted, grouped } from '../../../../engine/base/messages.ts';
import { choose, chosen } from '../../../ui/choices.ts';
import { Button, Empty } from '../../../ui/controls.tsx';
import { Choice } from '../../../ui/viewer/filters.tsx';
import { sentence } from '../../../ui/words.ts';
import type { ReviewItem } from '../../backend/review.ts';
import type { Failure } from '../../protocol.ts';
import { loss, useAnswer } from '../connection.ts';
import { edit } from '../outbox.ts';
import { say } from '../toasts.ts';
import { Detail } from './detail.tsx';
import { ItemList, useCurrent } from './items.tsx';

const signer = signal(localStorage.getItem('signer') ?? '');

const SHOWN = { '': 'Everything', waiting: 'To sign off', reopened: 'Changed since sign-off', approved: 'Signed off' };

const isWaiting = ({ state }: ReviewItem) => state !== 'approved';
const isShownBy = (name: string) => (item: ReviewItem) =>
  name === 'waiting' ? isWaiting(item) : item.state === name || !['reopened', 'approved'].includes(name);

export const Refused = ({ failure: { message, hint } }: { failure: Failure }) => (
  <Empty icon={CircleAlert} title={sentence(message)}>
    <p>{sentence(hint)}</p>
  </Empty>
);

export function SignOff({ lang }: { lang: string }) {
  const { value, failure, isFresh } = useAnswer('review.signOffs', { lang });
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set());
  const [isSigning, setIsSigning] = useState(false);
  const all = value?.items ?? [];
  const items = all.filter(isShownBy(chosen('show')));
  const current = useCurrent(items, chosen('item') || chosen('card'));
  if (failure && !loss.value) return <Refused failure={failure} />;
  if (!value)
    return (
      <Empty icon={CircleDashed} title="Reading the sign-offs…">
        <p>Each card is held to how it looked when it was signed off.</p>
      </Empty>
    );
  const waiting = all.filter(isWaiting);
  const selection = waiting.filter(({ id }) => ticked.has(id));
  const tickable = items.filter(isWaiting);
  const show = ({ id, kind }: ReviewItem) =>
    choose({ item: kind === 'card' ? '' : id, ...(kind === 'card' && { card: id }) });
  // A sign-off that waited for a stopped studio would cover whatever had changed meanwhile.
  const isHeld = isSigning || loss.value !== undefined;
  const sign = async (some?: readonly ReviewItem[]) => {
    if (isHeld) return false;
    setIsSigning(true);
    const done = await edit('review.approve', { lang, only: some?.map(({ id }) => id), by: signer.value });
    setIsSigning(false);
    if (!done) return false;
    say({ text: `${done.label.replace('Sign', 'Signed')}.` });
    setTicked(new Set([...ticked].filter((id) => some && !some.some((each) => each.id === id))));
    return true;
  };
  const signCurrent = async () => {
    const next = current && items.slice(items.indexOf(current) + 1).find(isWaiting);
    if (current && isWaiting(current) && (await sign([current])) && next) show(next);
  };
  const tick = (item: ReviewItem) => (
    <input
      type="checkbox"
      aria-label={`Select ${item.name}`}
      tabIndex={item === current ? 0 : -1}
      disabled={!isWaiting(item)}
      checked={selection.includes(item)}
      onChange={() =>
        setTicked(new Set(ticked.has(item.id) ? [...ticked].filter((id) => id !== item.id) : [...ticked, item.id]))
      }
    />
  );
  const options = Object.entries(SHOWN).map(
    ([name, label]) => [name, `${label} (${grouped(all.filter(isShownBy(name)).length)})`] as const,
  );
  return (
    <>
      <div class="toolbar">
        <input
          type="checkbox"
          aria-label="Select all that are listed"
          disabled={tickable.length === 0}
          checked={tickable.length > 0 && tickable.every(({ id }) => ticked.has(id))}
          onChange={({ currentTarget }) =>
            setTicked(new Set(currentTarget.checked ? tickable.map(({ id }) => id) : []))
          }
        />
        <Choice name="show" label="What to list" options={options} />
        <progress aria-label="Signed off" max={all.length} value={all.length - waiting.length} />
        <p class="quiet" role="status">
          {isSigning
            ? 'Signing off…'
            : isFresh
              ? `${grouped(all.length - waiting.length)} of ${grouped(all.length)} signed off`
              : 'Checking…'}
        </p>
        <span class="spacer" />
        <input
          type="text"
          placeholder="Your name"
          aria-label="Your name, which is kept with each sign-off"
          autocomplete="name"
          value={signer.value}
          onInput={({ currentTarget }) => {
            signer.value = currentTarget.value;
            localStorage.setItem('signer', signer.value);
          }}
        />
        <Button
          aria-disabled={isHeld || waiting.length === 0}
          onClick={() => waiting.length > 0 && sign(selection.length > 0 ? selection : undefined)}
        >
          {selection.length > 0 ? `Sign off the ${grouped(selection.length)} selected` : 'Sign off everything'}
        </Button>
      </div>
      {value.untranslated > 0 && (
        <p class="review-note warning">
          {counted(value.untranslated, 'text has', 'texts have')} no current translation. The source text prints there,
          and that is what gets signed off.
        </p>
      )}
      {current ? (
        <div class="review-panes">
          <ItemList items={items} current={current} lang={lang} onChoose={show} lead={tick} />
          <Detail item={current} lang={lang}>
            <Button class="primary" icon={Tick} aria-disabled={isHeld || !isWaiting(current)} onClick={signCurrent}>
              {!isWaiting(current) ? 'Signed off' : current.kind === 'gone' ? 'Sign off its removal' : 'Sign off'}
            </Button>
          </Detail>
        </div>
      ) : (
        <Empty
          icon={CircleCheck}
          title={
            waiting.length > 0
              ? 'There is none of these'
              : all.length > 0
                ? 'Everything is signed off'
                : 'There is nothing to print yet'
          }
        >
          {all.length > 0 ? (
            <Button onClick={() => choose({ show: '' })}>List everything</Button>
          ) : (
            <p>Add some cards, and sign them off here.</p>
          )}
        </Empty>
      )}
    </>
  );
}
