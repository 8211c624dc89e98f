// The Layout screen: the layers, the card, and the properties of what is selected.

import { signal } from '@preact/signals';
import { CircleAlert, FileCode, FilePlus, Info, PenTool } from 'lucide-preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { boxOf } from '../../../../engine/base/geometry.ts';
import { counted } from '../../../../engine/base/messages.ts';
import type { Audience, SideLayers } from '../../../../engine/edit/layout/model.ts';
import { choose } from '../../../ui/choices.ts';
import { Button, Dialog, dialogs, Empty } from '../../../ui/controls.tsx';
import { deck, problemsOn } from '../../../ui/deck.ts';
import { Menu } from '../../../ui/menu.tsx';
import { keysOf, sentence } from '../../../ui/words.ts';
import { useAnswer } from '../connection.ts';
import { readPictures } from '../pickers/dropping.ts';
import { Columns, dropPictures, Tools } from './adding.tsx';
import { commands, menuAt, pasteLayers, runKey } from './commands.ts';
import { centreOf } from './frames.ts';
import { Properties } from './panel.tsx';
import { Stage } from './stage.tsx';
import {
  card,
  change,
  failure,
  faults,
  fellows,
  followSide,
  materials,
  select,
  selected,
  selection,
  side,
  sideName,
  whenReady,
} from './state.ts';
import { Stepper } from './stepper.tsx';
import { Tree } from './tree.tsx';
import { cardSize } from './viewport.ts';
import './layout.css';

const isStarting = signal(false);

const starting = (isOpen: boolean) => () => {
  isStarting.value = isOpen;
};

const sideWord = () => (sideName.value.side === 'face' ? 'front' : 'back');

const isForCanvas = ({ target, defaultPrevented }: Event) =>
  !defaultPrevented &&
  dialogs.value.length === 0 &&
  !(target as Element).closest('input:not([type=checkbox]), select, textarea, [role=menu]');

function onKey(event: KeyboardEvent): void {
  if (isForCanvas(event) && runKey(event)) event.preventDefault();
}

async function onPaste(event: ClipboardEvent): Promise<void> {
  if (!isForCanvas(event)) return;
  const pictures = await readPictures(event.clipboardData?.files ?? []);
  if (pictures[0]) dropPictures(pictures, centreOf(boxOf(cardSize.value)));
  else whenReady(pasteLayers);
}

export function LayoutScreen() {
  useEffect(followSide, []);
  useEffect(() => {
    const listening = new AbortController();
    addEventListener('keydown', onKey, { signal: listening.signal });
    document.addEventListener('paste', onPaste, { signal: listening.signal });
    return () => listening.abort();
  }, []);
  if (!deck.value) return null;
  if (!card.value)
    return (
      <Empty icon={PenTool} title="There are no cards to lay out yet">
        <Button class="primary" onClick={() => choose({ screen: 'data' }, true)}>
          Add a card
        </Button>
      </Empty>
    );
  const { source, notice } = side.value ?? {};
  const hasLayers = source === 'own' || source === 'built-in' || source === 'base';
  const closeMenu = () => {
    menuAt.value = undefined;
  };
  return (
    <div class="layout">
      <Materials component={card.value.component} />
      <div class="toolbar">
        <Stepper />
        <span class="spacer" />
        {hasLayers && <Tools />}
      </div>
      {side.value && hasLayers ? (
        <>
          <div class="left">
            <Tree />
            <Columns />
          </div>
          <div class="middle">
            {notice && (
              <p class="notice">
                <Info aria-hidden="true" />
                {notice}
              </p>
            )}
            <Stage />
          </div>
          <div class="right">
            <Panel {...side.value} />
            <Faults />
          </div>
        </>
      ) : (
        <NoLayers />
      )}
      {menuAt.value && <Menu at={menuAt.value} items={commands()} onClose={closeMenu} />}
      {isStarting.value && side.value && <StartDialog {...side.value} canCopy={hasLayers} />}
    </div>
  );
}

function Materials({ component }: { component: string }) {
  const stamps = useMemo(() => fellows.value.map(({ stamp }) => stamp).join(), [fellows.value]);
  const { value } = useAnswer('layout.materials', { component }, stamps);
  useEffect(() => {
    if (value && JSON.stringify(value) !== JSON.stringify(materials.value)) materials.value = value;
  }, [value]);
  return null;
}

const KEYS = [
  ['Double-click', 'Go into a group or a text'],
  ['Shift+click', 'Select several'],
  ['Arrow keys', 'Nudge; Shift goes further'],
  ['Alt+drag', 'Do not snap'],
  ['Ctrl+wheel', 'Zoom'],
  ['Space+drag', 'Move the view'],
  ['N', 'Select the next layer'],
] as const;

function Panel({ cards, source, file }: SideLayers) {
  const [layer] = selected.value;
  return (
    <section class="panel" aria-label="Properties">
      {layer ? (
        <Properties key={`${file} ${selected.value.map(({ key }) => key)}`} layer={layer} />
      ) : (
        <>
          <header>
            <h2>This {sideWord()}</h2>
          </header>
          <div class="fields about">
            <p>
              {cards === 1 ? 'Only this card has' : `${counted(cards, 'card')} share`} this layout. Click anything on
              the card to change it.
            </p>
            <Button icon={FilePlus} onClick={starting(true)}>
              Start a new {sideWord()}…
            </Button>
            <p class="remark">From a blank one or a copy, for all of these cards or for one kind.</p>
            {source === 'own' && (
              <Button icon={FileCode} onClick={() => choose({ screen: 'files', file, line: '' }, true)}>
                Open its file
              </Button>
            )}
          </div>
          <h3>Keys</h3>
          <dl>
            {KEYS.map(([keys, what]) => (
              <div key={keys}>
                <dt>{keysOf(keys)}</dt>
                <dd>{what}</dd>
              </div>
            ))}
          </dl>
        </>
      )}
    </section>
  );
}

/** The layer is offered instead of its place in a file, and the panel has its own name for `min-size`. */
const inPanelWords = (hint: string) => hint.replace(/ (at|in) \S+\.hbs[:\d]*/, '').replace('min-size', '“Shrinks to”');

function Faults() {
  const [all, now] = [fellows.value, card.value];
  const at = all.findIndex(({ id }) => id === now?.id);
  const others = [...all.slice(at + 1), ...all.slice(0, at)].filter(({ id }) => problemsOn(id)[0]);
  const [next] = others;
  if (!faults.value[0] && !next) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls.
    <section class="faults" aria-label="Problems" tabIndex={0}>
      {faults.value.map(({ problem: { severity, message, hint }, layer }, at) => (
        <div key={at} class={severity}>
          <CircleAlert aria-label={severity} role="img" />
          <p>
            {sentence(message)}. <span>{sentence(layer ? inPanelWords(hint) : hint)}.</span>{' '}
            {layer && !selection.value.includes(layer.key) && (
              <Button class="link" onClick={() => select(layer.key)}>
                Select “{layer.label}”
              </Button>
            )}
          </p>
        </div>
      ))}
      {next && (
        <div class="warning">
          <CircleAlert aria-hidden="true" />
          <p>
            Problems on {counted(others.length, 'other card')}.{' '}
            <Button class="link" onClick={() => choose({ card: next.id })}>
              Show {next.name || next.id}
            </Button>
          </p>
        </div>
      )}
    </section>
  );
}

const TITLES: Partial<Record<SideLayers['source'], string>> = {
  none: 'This card has no back',
  picture: 'This side is a finished picture',
  broken: 'This layout cannot be read',
};

function NoLayers() {
  const { source, notice, file, audiences = [] } = side.value ?? {};
  if (!source)
    return failure.value ? (
      <Empty icon={CircleAlert} title={sentence(failure.value.message)}>
        <p>{sentence(failure.value.hint)}.</p>
      </Empty>
    ) : null;
  return (
    <Empty icon={source === 'broken' ? CircleAlert : PenTool} title={TITLES[source] ?? ''}>
      <p>{source === 'none' ? 'Backs are laid out like fronts, and print behind them.' : notice}</p>
      {source === 'broken' && (
        <Button class="primary" onClick={() => choose({ screen: 'files', file, line: '' }, true)}>
          Open its file
        </Button>
      )}
      {audiences[0] && (
        <Button class={source === 'broken' ? '' : 'primary'} onClick={starting(true)}>
          {source === 'none' ? 'Add a back…' : `Start a new ${sideWord()}…`}
        </Button>
      )}
    </Empty>
  );
}

function StartDialog({ audiences, canCopy, source }: SideLayers & { canCopy: boolean }) {
  const [audience, setAudience] = useState<Audience['id']>(audiences[0]?.id ?? 'same');
  const start = (from: 'blank' | 'copy') => () => {
    isStarting.value = false;
    change({ type: 'start', from, audience });
  };
  const actions = (
    <>
      {canCopy && audience !== 'same' && <Button onClick={start('copy')}>Start from a copy of this one</Button>}
      <Button class="primary" onClick={start('blank')}>
        Start from a blank {sideWord()}
      </Button>
    </>
  );
  return (
    <Dialog title={`A new ${sideWord()}`} class="new-side" onClose={starting(false)} actions={actions}>
      <fieldset>
        <legend>Which cards should get it?</legend>
        {audiences.map(({ id, label, cards }) => (
          <label key={id} class="check">
            <input
              type="radio"
              name="audience"
              checked={id === audience}
              autofocus={id === audience}
              onChange={() => setAudience(id)}
            />
            <bdi>{label}</bdi> <span class="quiet">{counted(cards, 'card')}</span>
          </label>
        ))}
      </fieldset>
      {source !== 'none' && (
        <p class="quiet">It takes the place of the {sideWord()} that they have. Undo brings that back.</p>
      )}
    </Dialog>
  );
}
