import { signal } from '@preact/signals';
import { CircleCheck, CircleDashed, Check as Tick } from 'lucide-preact';
import { useEffect, useState } from 'preact/hooks';
import { grouped } from '../../../../engine/base/messages.ts';
import { choose, chosen } from '../../../ui/choices.ts';
import { Button, Empty } from '../../../ui/controls.tsx';
import { problems } from '../../../ui/deck.ts';
import { Choice } from '../../../ui/viewer/filters.tsx';
import { loss, useAnswer } from '../connection.ts';
import { edit } from '../outbox.ts';
import { Detail, problemsIn } from './detail.tsx';
import { ItemList, type Listed, Refused, useCurrent } from './items.tsx';

const signer = signal(localStorage.getItem('signer') ?? '');

const SHOWN = { '': 'Everything', waiting: 'To sign off', reopened: 'Changed since sign-off', approved: 'Signed off' };

const isWaiting = ({ state }: Listed) => state !== 'approved' && state !== 'signing';
const isShownBy = (name: string) => (item: Listed) =>
  name === 'waiting' ? isWaiting(item) : item.state === name || !['reopened', 'approved'].includes(name);

export function SignOff({ lang }: { lang: string }) {
  const { value, failure, isFresh } = useAnswer('review.signOffs', { lang });
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set());
  // A sign-off takes a moment, and the next card must not wait for it.
  const [signing, setSigning] = useState({ ids: new Set<string>(), unsaved: 0 });
  const isSigning = signing.ids.size > 0;
  useEffect(() => {
    if (isSigning && isFresh && signing.unsaved === 0) setSigning({ ids: new Set(), unsaved: 0 });
  }, [isFresh, signing]);
  const all = (value?.items ?? []).map(
    (item): Listed =>
      signing.ids.has(item.id) && isWaiting(item) ? { ...item, state: 'signing', by: undefined } : item,
  );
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
  const show = ({ id, kind }: Listed) =>
    choose({ item: kind === 'card' ? '' : id, ...(kind === 'card' && { card: id }) });
  // A sign-off that waited for a stopped studio would cover whatever had changed meanwhile.
  const isHeld = loss.value !== undefined;
  const sign = async (some: readonly Listed[]) => {
    if (isHeld || some.length === 0) return;
    const [only, by] = [some.map(({ id }) => id), signer.value];
    setSigning(({ ids, unsaved }) => ({ ids: new Set([...ids, ...only]), unsaved: unsaved + 1 }));
    setTicked(new Set([...ticked].filter((id) => !only.includes(id))));
    await edit(
      'review.approve',
      { lang, only, by },
      {
        join: (earlier) =>
          earlier.lang === lang && earlier.by === by ? { lang, by, only: [...earlier.only, ...only] } : undefined,
      },
    );
    setSigning(({ ids, unsaved }) => ({ ids, unsaved: unsaved - 1 }));
  };
  const hasError =
    current?.kind === 'card' && problemsIn(lang, current.id).some(({ severity }) => severity === 'error');
  const canSign = current && isWaiting(current) && !hasError && !isHeld;
  const signCurrent = () => {
    if (!canSign) return;
    const next = items.slice(items.indexOf(current) + 1).find(isWaiting);
    sign([current]);
    if (next) show(next);
  };
  const tick = (item: Listed) => (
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
          onClick={() => sign(selection.length > 0 ? selection : waiting)}
        >
          {selection.length > 0 ? `Sign off the ${grouped(selection.length)} selected` : 'Sign off everything'}
        </Button>
      </div>
      {problems.value.some(({ code, language }) => language === lang && /^(missing|stale)-translation$/.test(code)) && (
        <p class="review-note warning">
          Some texts have no current translation. The source text prints there, and that is what gets signed off.
        </p>
      )}
      {current ? (
        <div class="review-panes">
          <ItemList items={items} current={current} lang={lang} onChoose={show} lead={tick} />
          <Detail item={current} lang={lang}>
            <Button class="primary" icon={Tick} aria-disabled={!canSign} onClick={signCurrent}>
              {hasError && isWaiting(current)
                ? 'Mend it to sign off'
                : current.kind === 'gone'
                  ? 'Sign off its removal'
                  : 'Sign off'}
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
