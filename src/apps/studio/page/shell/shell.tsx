// The frame around every screen: the rail, the bar and the keys that work everywhere.

import { useSignalEffect } from '@preact/signals';
import { CircleAlert, CircleCheck, CircleDashed, Moon, Printer, Redo2, Undo2 } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect, useErrorBoundary } from 'preact/hooks';
import { errorMessage } from '../../../../engine/base/messages.ts';
import { choose, chosen } from '../../../ui/choices.ts';
import { Button, dialogs, Empty } from '../../../ui/controls.tsx';
import { blockers, deck, isChecked, problems } from '../../../ui/deck.ts';
import { problemCounts } from '../../../ui/problems.tsx';
import { sentence } from '../../../ui/words.ts';
import { loss, studio } from '../connection.ts';
import { holdUp, revert, waiting } from '../outbox.ts';
import { PrintDialog } from '../print/dialog.tsx';
import { StartScreen } from '../start/screen.tsx';
import { dismissErrors } from '../toasts.ts';
import { ClashDialog, Notices } from './notices.tsx';
import { SCREENS, type Screen } from './screens.ts';
import './shell.css';

interface ShellProps {
  readonly screens?: readonly [Screen, ...Screen[]];
  /** More for the bar, such as where the game is kept. */
  readonly children?: ComponentChildren;
}

export function Shell({ screens = SCREENS, children }: ShellProps) {
  const state = studio.value;
  const screen = screens.find(({ name }) => name === chosen('screen')) ?? screens[0];
  const hasGame = state?.isEmpty === false;
  const title = (hasGame && deck.value?.facts.title) || 'Scrollwork';
  useEffect(() => {
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
  // An error is about the screen that it came on.
  useEffect(() => dismissErrors, [screen.name, chosen('print')]);
  useSignalEffect(() => {
    document.title = deck.value ? `${deck.value.facts.title} – Scrollwork` : 'Scrollwork';
  });
  return (
    <div class="shell">
      <header class="bar">
        <Mark />
        <h1 dir="auto">{title}</h1>
        <SaveState />
        <span class="spacer" />
        {children}
        <Button
          icon={Undo2}
          label={`Undo${state?.undo ? `: ${state.undo}` : ''}`}
          keys="Ctrl+Z"
          disabled={!state?.undo}
          onClick={() => revert('undo')}
        />
        <Button
          icon={Redo2}
          label={`Redo${state?.redo ? `: ${state.redo}` : ''}`}
          keys="Ctrl+Shift+Z"
          disabled={!state?.redo}
          onClick={() => revert('redo')}
        />
        <Button icon={Moon} label="Light or dark" onClick={switchLook} />
        {hasGame && <Findings />}
        {hasGame && (
          <Button class="primary" icon={Printer} keys="Ctrl+P" onClick={() => choose({ print: 'yes' })}>
            Print
          </Button>
        )}
      </header>
      {hasGame && screens.length > 1 && (
        <nav class="rail" aria-label="Screens">
          {screens.map(({ name, title, icon }) => (
            <Button
              key={name}
              icon={icon}
              aria-current={name === screen.name ? 'page' : undefined}
              onClick={() => choose({ screen: name }, true)}
            >
              {title}
            </Button>
          ))}
        </nav>
      )}
      <main aria-label={hasGame ? screen.title : 'Start'}>
        {hasGame && screen.name !== 'files' && <Blocked isOnCards={screen.name === 'data'} />}
        <Guarded key={`${hasGame} ${screen.name}`}>{state && (hasGame ? <screen.Body /> : <StartScreen />)}</Guarded>
        {hasGame && chosen('print') && (
          <PrintDialog isForTranslator={screens !== SCREENS} onClose={() => choose({ print: '' })} />
        )}
        <ClashDialog />
        {dialogs.value.length === 0 && <Notices />}
      </main>
    </div>
  );
}

/** A text field keeps the browser's undo of its typing, unless `data-saves` says that each key is an edit of the game. */
function onKey(event: KeyboardEvent): void {
  if (!(event.ctrlKey || event.metaKey) || event.altKey || event.defaultPrevented) return;
  const key = event.key.toLowerCase();
  const isTyping =
    event.target instanceof Element &&
    event.target.matches(':is(textarea, input:is(:not([type]), [type=text], [type=search])):not([data-saves])');
  if ((key === 'z' || key === 'y') && !isTyping) revert(key === 'y' || event.shiftKey ? 'redo' : 'undo');
  else if (key === 'p' && studio.value?.isEmpty === false) choose({ print: 'yes' });
  // Everything is saved already, and the browser would offer to save the page.
  else if (key !== 's') return;
  event.preventDefault();
}

const root = document.documentElement;

function switchLook(): void {
  const isDark = root.dataset.look ? root.dataset.look === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  root.dataset.look = isDark ? 'light' : 'dark';
  localStorage.setItem('look', root.dataset.look);
}

const Mark = () => (
  <svg class="mark" viewBox="0 0 32 32" aria-hidden="true">
    <rect x="4" y="6" width="16" height="22" rx="2.5" fill="#d9b25f" transform="rotate(-12 12 17)" />
    <rect x="11" y="4" width="17" height="24" rx="2.5" fill="#b5362c" transform="rotate(8 19 16)" />
  </svg>
);

function SaveState() {
  if (!studio.value || studio.value.isEmpty) return null;
  const state = waiting.value.length === 0 ? 'Saved' : holdUp.value || loss.value ? 'Not saved' : 'Saving…';
  return (
    <span class="save-state" data-state={state} title={studio.value.home}>
      {state}
    </span>
  );
}

function Findings() {
  const tone = problems.value[0]?.severity ?? (isChecked.value ? 'sound' : '');
  const counts = problemCounts(problems.value);
  const icon = counts ? CircleAlert : isChecked.value ? CircleCheck : CircleDashed;
  return (
    <Button class={`findings ${tone}`} icon={icon} onClick={() => choose({ screen: 'review' }, true)}>
      {counts || (isChecked.value ? 'No problems' : 'Checking…')}
    </Button>
  );
}

function Blocked({ isOnCards }: { isOnCards: boolean }) {
  const [first] = blockers.value;
  // An empty table says what to do.
  if (!first || (isOnCards && first.code === 'no-cards')) return null;
  const { place, message, file, line } = first;
  return (
    <div class="blocked error" role="alert">
      <CircleAlert aria-hidden="true" />
      <p>
        <strong>{place || 'The game'} cannot be read.</strong> {sentence(message)}. <span>{sentence(first.hint)}.</span>
      </p>
      {file && (
        <Button onClick={() => choose({ screen: 'files', file, line: String(line ?? '') }, true)}>Show me</Button>
      )}
    </div>
  );
}

/** A fault in one screen leaves the others, and the edits that wait, as they are. */
function Guarded({ children }: { children: ComponentChildren }) {
  const [error, reset] = useErrorBoundary(reportError);
  if (!error) return <>{children}</>;
  return (
    <Empty icon={CircleAlert} title="This screen has failed">
      <p>Your files are safe. This is a fault in Scrollwork; please report it: {errorMessage(error)}</p>
      <Button onClick={reset}>Try again</Button>
    </Empty>
  );
}
