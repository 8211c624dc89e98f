import { signal } from '@preact/signals';
import { CircleCheck, Download, Info } from 'lucide-preact';
import { Fragment } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { unique } from '../../../../engine/base/collections.ts';
import { counted } from '../../../../engine/base/messages.ts';
import { choose, chosen } from '../../../ui/choices.ts';
import { Button, Check, Dialog } from '../../../ui/controls.tsx';
import { download } from '../../../ui/download.ts';
import { problemCounts } from '../../../ui/problems.tsx';
import { languageName, sentence } from '../../../ui/words.ts';
import type { Choices, Order, print } from '../../backend/print.ts';
import type { Failure, ProgressMessage } from '../../protocol.ts';
import { ask, loss, studio, useAnswer, type Watching } from '../connection.ts';
import { allSaved, edit } from '../outbox.ts';
import { Refusal, withoutCommands } from '../start/reading.tsx';
import { inOurWords, reworded } from '../wording.ts';
import { Control, usualLanguage } from './choices.tsx';
import { type Choice, PRODUCTS, type Product } from './products.ts';
import { Obstacles, type Preview, Sheets, SomeCards } from './sheets.tsx';
import './print.css';

type Made = Awaited<ReturnType<typeof print.questions.make>>;

/** These outlast the dialog, since people leave it to mend a card. */
const choices = signal<Choices>({});
const unwanted = signal<readonly string[]>([]);

/** What a game's own settings can hold. */
const KEPT: readonly string[] = [
  'paper',
  'backs',
  'marks',
  'lowInk',
  'bleed',
  'gap',
  'margin',
  'orientation',
  'markInset',
  'backOffset',
];
const AT_HOME = ['sheets', 'bundle', 'box', 'calibration', 'cutter', 'cricut'];

const takenBy = ({ common, rare = [], name }: Product): Choices =>
  Object.fromEntries(
    Object.entries(choices.value).filter(
      ([key, value]) =>
        value !== undefined &&
        [...common, ...rare].includes(key as Choice) &&
        !(name === 'calibration' && key === 'backs' && !/duplex|separate/.test(String(value))) &&
        !(name === 'press' && key === 'backs' && value !== 'separate'),
    ),
  );

/** Work that reports its progress. Starting it again, or closing the dialog, cancels it. */
function useWork<Result>() {
  const [state, setState] = useState<{
    isBusy?: boolean;
    step?: ProgressMessage['step'];
    value?: Result;
    failure?: Failure;
  }>({});
  const running = useRef<AbortController>(undefined);
  useEffect(() => () => running.current?.abort(), []);
  const cancel = () => {
    running.current?.abort();
    setState({});
  };
  const start = async (work: (watching: Watching) => Promise<Result>): Promise<Result | undefined> => {
    running.current?.abort();
    running.current = new AbortController();
    const { signal } = running.current;
    setState(({ value }) => ({ value, isBusy: true }));
    await allSaved();
    if (signal.aborted) return undefined;
    const onProgress: Watching['onProgress'] = (step) => signal.aborted || setState((before) => ({ ...before, step }));
    const end = await work({ signal, onProgress }).then(
      (value) => ({ value }),
      (failure: Failure) => ({ failure, value: undefined }),
    );
    if (signal.aborted) return undefined;
    setState(end);
    return end.value;
  };
  return { ...state, start, cancel };
}

/** A translator prints their own language, and does not change the game's settings. */
export function PrintDialog({ isForTranslator, onClose }: { isForTranslator: boolean; onClose: () => void }) {
  const product = PRODUCTS.find(({ name }) => name === chosen('print')) ?? PRODUCTS[0];
  const { value: usual } = useAnswer('print.usual', {});
  const [isDraft, setDraft] = useState(false);
  const [preview, making] = [useWork<Preview & { product: string }>(), useWork<Made>()];
  const taken = takenBy(product);
  const [showsMore, setShowsMore] = useState(product.rare?.some((name) => name in taken));
  const canDraft = product.name === 'sheets';
  const order: Order = {
    lang: usualLanguage(),
    ...taken,
    product: product.name,
    ...(isDraft && canDraft && { draft: true }),
  };
  const key = JSON.stringify(order);
  useEffect(() => {
    preview.start(async (watching) => ({ ...(await ask('print.preview', order, watching)), product: product.name }));
  }, [key, studio.value?.revision, loss.value]);
  useLayoutEffect(making.cancel, [key]);

  const shown = preview.value?.product === product.name ? preview.value : undefined;
  const titles = product.name === 'sheets' ? unique(shown?.files.map(({ title }) => title) ?? []) : [];
  const without = titles.length > 1 ? titles.filter((title) => unwanted.value.includes(title)) : [];
  const files = shown?.files.filter(({ title }) => !without.includes(title)) ?? [];
  const made = making.isBusy ? undefined : making.value;
  const outcome = made ?? shown;
  const failure = making.failure ?? preview.failure;
  const lacksAddress = product.name === 'tts' && !order.baseUrl && !studio.value?.isInstalled;
  const isStopped =
    Boolean(preview.failure) ||
    lacksAddress ||
    (!preview.isBusy && shown?.ok === false) ||
    (titles.length > 0 && files.length === 0);
  const onDownload = async () => {
    const result = await making.start((watching) => ask('print.make', { ...order, without }, watching));
    if (result?.download) download(result.download.name, result.download.bytes);
  };

  const toKeep = Object.entries(AT_HOME.includes(product.name) && !isForTranslator ? taken : {}).filter(([name]) =>
    KEPT.includes(name),
  );
  const change = (changes: Choices) => {
    choices.value = { ...choices.value, ...('component' in changes && { only: undefined }), ...changes };
  };
  const keep = async () => {
    if (await edit('print.keep', { choices: Object.fromEntries(toKeep) }))
      change(Object.fromEntries(toKeep.map(([name]) => [name, undefined])));
  };
  const controls = (names: readonly Choice[]) =>
    usual &&
    names
      .filter((name) => !isForTranslator || !['lang', 'since', 'textPlate'].includes(name))
      .map((name) => (
        <Control key={name} name={name} product={product.name} choices={taken} usual={usual} onChange={change} />
      ));

  const { step } = making.isBusy ? making : preview;
  const actions = (
    <>
      <p class="print-status" role="status">
        {making.isBusy || preview.isBusy ? (
          <>
            <progress aria-label="Progress" {...(step?.of ? { value: step.number, max: step.of } : {})} />
            <span aria-hidden="true">
              {step ? `${step.doing} ${step.number}${step.of ? ` of ${step.of}` : ''}` : 'Checking the game…'}
            </span>
          </>
        ) : (
          <>
            {made?.download ? <CircleCheck class="sound" aria-hidden="true" /> : <Info aria-hidden="true" />}
            <span>
              {made?.download && <strong>Downloaded {made.download.name}. </strong>}
              {product.advice}
            </span>
          </>
        )}
      </p>
      <Button
        class={making.isBusy ? '' : 'primary'}
        icon={making.isBusy ? undefined : Download}
        autofocus
        disabled={isStopped && !making.isBusy}
        // The second click of a double click must not cancel the first.
        onClick={({ detail }) => detail < 2 && (making.isBusy ? making.cancel() : onDownload())}
      >
        {making.isBusy ? 'Cancel' : order.draft ? 'Download the draft' : 'Download'}
      </Button>
    </>
  );
  return (
    <Dialog title="Print and export" class="print" onClose={onClose} actions={actions}>
      <nav aria-label="What to make">
        {PRODUCTS.map(({ name, title, icon, group }) => (
          <Fragment key={name}>
            {group && <h3>{group}</h3>}
            <Button
              class="plain"
              icon={icon}
              aria-pressed={name === product.name}
              onClick={() => choose({ print: name })}
            >
              {title}
            </Button>
          </Fragment>
        ))}
      </nav>
      <section class="print-choices" aria-label="Choices">
        <p class="quiet">{product.about}</p>
        {controls(product.common)}
        {titles.length > 1 && (
          <fieldset>
            <legend>Files</legend>
            {titles.map((title) => (
              <Check
                key={title}
                checked={!without.includes(title)}
                onChange={(isOn) => {
                  unwanted.value = isOn ? without.filter((each) => each !== title) : [...without, title];
                }}
              >
                {title}
              </Check>
            ))}
          </fieldset>
        )}
        {product.rare && (
          <details open={showsMore} onToggle={({ currentTarget }) => setShowsMore(currentTarget.open)}>
            <summary>
              {product.more ?? (product.rare.includes('bleed') ? 'Marks, bleed and more' : 'More choices')}
            </summary>
            <div>{controls(product.rare)}</div>
          </details>
        )}
        {toKeep.length > 0 && <Button onClick={keep}>Keep as this game’s settings</Button>}
      </section>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold nothing else that takes the focus. */}
      <section class="print-view" aria-label="What will be made" aria-busy={preview.isBusy} tabIndex={0}>
        {failure && <Refusal failure={reworded(failure)} />}
        {lacksAddress && (
          <p class="callout warning">
            Type the web address that you will upload the pictures to. The saved object loads them from there.
          </p>
        )}
        {(outcome?.ok === false || order.draft) && (
          <p class={`callout ${outcome?.ok ? 'warning' : 'error'}`} role="alert">
            <span>
              {outcome?.ok ? (
                'This is a draft. Cards that have errors are marked on their sheets.'
              ) : (
                <>
                  <strong>This would not print as it should.</strong> Mend what is listed here first.
                </>
              )}
            </span>
            {canDraft && (isDraft || outcome?.mayDraft) && (
              <Button onClick={() => setDraft(!isDraft)}>{isDraft ? 'No draft' : 'Print a draft anyway'}</Button>
            )}
          </p>
        )}
        {!isForTranslator && !AT_HOME.includes(product.name) && order.lang && <Unsigned lang={order.lang} />}
        {outcome && <Remarks outcome={outcome} lang={order.lang} made={made} />}
        {outcome?.ok &&
          shown?.ok &&
          (shown.files.length > 0 ? <Sheets id={shown.id} files={files} /> : <SomeCards order={order} />)}
      </section>
    </Dialog>
  );
}

/** What has changed since sign-off must not reach a printer unread. */
function Unsigned({ lang }: { lang: string }) {
  const { value = [] } = useAnswer('review.unsigned', { lang });
  return value.map(({ lang, count }) => (
    <p key={lang} class="callout warning" role="alert">
      <span>
        {counted(count, 'item is', 'items are')} not signed off in {languageName(lang)}.
      </span>
      <Button onClick={() => choose({ print: '', screen: 'review', part: 'sign-off', show: 'waiting', lang }, true)}>
        Go to sign-off
      </Button>
    </p>
  ));
}

function Remarks({
  outcome: { ok, problems, notes },
  made,
  lang,
}: {
  outcome: Preview | Made;
  made?: Made;
  lang?: string;
}) {
  const untranslated = problems.some(({ code }) => /^(missing|stale)-translation/.test(code));
  const fileNotes =
    made?.files.flatMap(({ name, note }) => (note && !/\.(pdf|dxf|svg)$/.test(name) ? `${name}: ${note}` : [])) ?? [];
  const remarks = [
    made?.folder && `The pictures are in ${made.folder}, and must stay there.`,
    ...fileNotes.slice(0, 12),
    ...withoutCommands(notes.map(inOurWords)),
  ];
  return (
    <>
      {!ok && <Obstacles problems={problems.filter(({ severity }) => severity === 'error')} lang={lang} />}
      {ok && problems.length > 0 && (
        <details class="print-warnings warning">
          <summary>
            <strong>{problemCounts(problems)}.</strong>{' '}
            {untranslated
              ? 'What is not translated yet prints in the game’s own language.'
              : sentence(inOurWords(problems[0]?.message ?? ''))}
          </summary>
          <Obstacles problems={problems} lang={lang} />
        </details>
      )}
      {ok &&
        remarks.map(
          (text) =>
            text && (
              <p key={text} class="callout">
                {text}
              </p>
            ),
        )}
    </>
  );
}
