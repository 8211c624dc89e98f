// What the preview puts around the viewer: the title, the list of problems, notices and downloads.

import { useSignalEffect } from '@preact/signals';
import { CircleAlert, CircleCheck, CircleDashed, X } from 'lucide-preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { DocumentName } from '../../live/protocol.ts';
import { choose } from '../../ui/choices.ts';
import { Button, dialogs } from '../../ui/controls.tsx';
import { blockers, deck, isChecked, problems, type ShownProblem, shown } from '../../ui/deck.ts';
import { download } from '../../ui/download.ts';
import { ProblemList, problemCounts } from '../../ui/problems.tsx';
import { Viewer } from '../../ui/viewer/viewer.tsx';
import { languageName } from '../../ui/words.ts';
import { addressOf, isConnected } from './connection.ts';
import './preview.css';

const MOST_NAMED = 3;

export function Preview() {
  useSignalEffect(() => {
    document.title = deck.value ? `${deck.value.facts.title} – Scrollwork` : 'Scrollwork';
  });
  const title = <h1 dir="auto">{deck.value?.facts.title ?? 'Scrollwork'}</h1>;
  return (
    <main>
      <Viewer title={title} status={<Status />} openName="card" DocumentActions={Downloads} />
      {dialogs.value.length === 0 && <Notices />}
    </main>
  );
}

export function Notices() {
  if (!isConnected.value)
    return (
      <div class="notice" role="alert">
        <h2>The preview has stopped</h2>
        <p class="quiet">
          Run <code>scrollwork preview</code> again, and this page carries on by itself.
        </p>
      </div>
    );
  // An open card lists these beside its picture.
  if (blockers.value.length === 0 || dialogs.value.length > 0) return null;
  return (
    <div class="notice" role="alert">
      <h2>A file cannot be read</h2>
      <p class="quiet">
        {deck.value ? 'The last good pictures stay until' : 'The cards appear when'} you mend it and save.
      </p>
      <ProblemList problems={blockers.value} most={MOST_NAMED} />
    </div>
  );
}

function Status() {
  const [isOpen, setIsOpen] = useState(false);
  const all = isConnected.value ? problems.value : [];
  const isDone = isConnected.value && isChecked.value;
  const words = problemCounts(all) || (isDone ? 'No problems' : isConnected.value ? 'Checking…' : 'Not connected');
  const close = () => {
    setIsOpen(false);
    document.getElementById('status')?.focus();
  };
  return (
    <>
      <Button
        id="status"
        class={all[0]?.severity ?? (isDone ? 'sound' : '')}
        icon={!isDone ? CircleDashed : all.length > 0 ? CircleAlert : CircleCheck}
        aria-expanded={isOpen}
        onClick={() => setIsOpen(!isOpen)}
      >
        {words}
      </Button>
      {isOpen && <Panel onClose={close} />}
    </>
  );
}

function Panel({ onClose }: { onClose: () => void }) {
  const panel = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    panel.current?.focus({ preventScroll: true });
    const onKey = (event: KeyboardEvent) => {
      if (event.key !== 'Escape' || dialogs.value.length > 0) return;
      event.preventDefault();
      onClose();
    };
    document.addEventListener('keydown', onKey);
    return () => document.removeEventListener('keydown', onKey);
  }, []);
  const section = (title: string, isOfCards: boolean) => {
    const some = problems.value.filter(({ cards }) => cards.length > 0 === isOfCards);
    return (
      some.length > 0 && [<h3 key="title">{title}</h3>, <ProblemList key="list" problems={some} actions={linksTo} />]
    );
  };
  return (
    <section id="problems" ref={panel} tabIndex={-1} aria-label="Problems">
      <div>
        <h2>Problems</h2>
        <Button icon={X} label="Close the problems" onClick={onClose} />
      </div>
      {problems.value.length === 0 && (
        <p class="quiet">{isChecked.value ? 'Everything has been checked, and all is well.' : 'None so far.'}</p>
      )}
      {section('The whole deck', false)}
      {section('Cards', true)}
    </section>
  );
}

function linksTo(problem: ShownProblem) {
  const cards = problem.cards.flatMap((id) => deck.value?.cards.get(id) ?? []);
  const links = cards.slice(0, MOST_NAMED).map(({ id, name }) => (
    <Button key={id} class="link" dir="auto" onClick={() => choose({ card: id }, true)}>
      {name || id}
    </Button>
  ));
  return [links, cards.length > MOST_NAMED && `and ${cards.length - MOST_NAMED} more`];
}

const Downloads = (name: DocumentName) => (
  <>
    {shown.value.map(({ language, revision }) => (
      <Download key={`${language} ${name.of} ${name.component}`} {...name} lang={language} revision={revision} />
    ))}
  </>
);

function Download({ revision, ...asked }: DocumentName & { lang: string; revision: string }) {
  const [state, setState] = useState<{ isBusy?: boolean; failure?: string; revision?: string }>({});
  const onClick = async () => {
    if (state.isBusy) return;
    setState({ isBusy: true });
    setState({
      revision,
      failure: await save(addressOf('/download.pdf', asked)).catch(() => 'The preview has stopped.'),
    });
  };
  const label = shown.value.length > 1 ? `Download in ${languageName(asked.lang)}` : 'Download PDF';
  return (
    <>
      {state.failure && state.revision === revision && (
        <p class="error" role="alert">
          {state.failure}
        </p>
      )}
      <Button class="primary" disabled={blockers.value.length > 0} aria-busy={state.isBusy} onClick={onClick}>
        {state.isBusy ? 'Preparing…' : label}
      </Button>
    </>
  );
}

/** Returns the reason if it fails. */
async function save(address: string): Promise<string | undefined> {
  const response = await fetch(address);
  if (!response.ok) return response.text();
  const [, name = 'cards.pdf'] = /filename="(.*)"/.exec(response.headers.get('Content-Disposition') ?? '') ?? [];
  download(name, await response.blob());
  return undefined;
}
