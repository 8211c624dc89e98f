// What `diff` says, with pictures.

import { CircleCheck, CircleDashed, GitCompare } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { listed } from '../../../../engine/base/messages.ts';
import { choose } from '../../../ui/choices.ts';
import { Button, Empty } from '../../../ui/controls.tsx';
import { sentence } from '../../../ui/words.ts';
import { studio, useAnswer } from '../connection.ts';
import { Detail } from './detail.tsx';
import { ItemList, Refused, useCurrent } from './items.tsx';

const MOST_FILES = 4;

const SinceSignOff = () => (
  <Button onClick={() => choose({ part: 'sign-off', show: 'reopened' }, true)}>See what changed since sign-off</Button>
);

export function Changes({ lang, old }: { lang: string; old: string }) {
  const isInstalled = studio.value?.isInstalled;
  const { value, failure } = useAnswer('review.changes', old && isInstalled ? { lang, old } : undefined);
  const [[id, setId], [typed, setTyped]] = [useState(''), useState(old)];
  const current = useCurrent(value?.items ?? [], id);
  if (!isInstalled)
    return (
      <Empty icon={GitCompare} title="This needs the installed Scrollwork">
        <p>
          A browser cannot read git or another folder. To compare with an earlier version, run{' '}
          <code>npx scrollwork studio</code> or <code>npx scrollwork diff OLD</code> in the game's folder.
        </p>
        <SinceSignOff />
      </Empty>
    );
  const { files = [], notes = [] } = (!failure && value) || {};
  const named =
    files.length > MOST_FILES ? [...files.slice(0, MOST_FILES), `${files.length - MOST_FILES} more`] : files;
  const onSubmit = (event: Event) => {
    event.preventDefault();
    choose({ since: typed.trim() });
  };
  return (
    <>
      <form class="toolbar" onSubmit={onSubmit}>
        <label class="check">
          Since
          <input
            type="text"
            class="review-since"
            placeholder="../first-edition, v1.0 or HEAD"
            value={typed}
            onInput={({ currentTarget }) => setTyped(currentTarget.value)}
          />
        </label>
        <button type="submit">Compare</button>
        <span class="spacer" />
        <p class="quiet" role="status">
          {files.length > 0 && `Files that differ: ${listed(named, 'and')}`}
        </p>
      </form>
      {notes.map((note) => (
        <p key={note} class="review-note warning">
          {sentence(note)}
        </p>
      ))}
      {!old ? (
        <Empty icon={GitCompare} title="Compare with an earlier version">
          <p>
            Above, name a copy of the game's folder or, if the game is kept in git, a tag or a commit. Each card that
            changed is shown before and after.
          </p>
          <SinceSignOff />
        </Empty>
      ) : failure ? (
        <Refused failure={failure} />
      ) : value && current ? (
        <div class="review-panes">
          <ItemList items={value.items} current={current} lang={lang} onChoose={(item) => setId(item.id)} />
          <Detail item={current} lang={lang} old={old} />
        </div>
      ) : (
        <Empty icon={value ? CircleCheck : CircleDashed} title={value ? 'Nothing has changed' : 'Comparing…'}>
          <p>{value ? `Every card and page is as it was in ${old}.` : 'Both versions are being drawn.'}</p>
        </Empty>
      )}
    </>
  );
}
