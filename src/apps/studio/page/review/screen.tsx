import { FileDown } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { choose, chosen } from '../../../ui/choices.ts';
import { Button, Check, Segments } from '../../../ui/controls.tsx';
import { blockers, deck, hello, problems } from '../../../ui/deck.ts';
import { download } from '../../../ui/download.ts';
import { Choice } from '../../../ui/viewer/filters.tsx';
import { languageName } from '../../../ui/words.ts';
import type { Failure } from '../../protocol.ts';
import { ask } from '../connection.ts';
import { sayFailure } from '../toasts.ts';
import { Changes } from './changes.tsx';
import { Findings } from './findings.tsx';
import { SignOff } from './sign-off.tsx';
import './review.css';

export function ReviewScreen() {
  const part = ['sign-off', 'changes'].find((each) => each === chosen('part')) ?? '';
  const languages = hello.value?.languages.filter((code) => code !== 'pseudo') ?? [];
  const wanted = (!part && chosen('within')) || deck.value?.language;
  const lang = languages.find((code) => code === wanted) ?? languages[0];
  const { length } = problems.value;
  const parts = Object.entries({
    '': `Findings${length > 0 ? ` (${length})` : ''}`,
    'sign-off': 'Sign-off',
    changes: 'Changes',
  });
  return (
    <div class="review">
      <div class="toolbar">
        <Segments
          label="What to review"
          value={part}
          options={parts}
          onChange={(each) => choose({ part: each }, true)}
        />
        <span class="spacer" />
        {part && (
          <Choice
            name="lang"
            label="Language"
            value={lang}
            options={languages.map((code) => [code, languageName(code)])}
          />
        )}
        {lang && (
          <Proof lang={lang} isNamed={!part && languages.length > 1} old={part === 'changes' ? chosen('since') : ''} />
        )}
      </div>
      {!part && <Findings languages={languages} />}
      {lang && part === 'sign-off' && <SignOff key={lang} lang={lang} />}
      {lang && part === 'changes' && <Changes key={`${lang} ${chosen('since')}`} lang={lang} old={chosen('since')} />}
    </div>
  );
}

function Proof({ lang, old, isNamed }: { lang: string; old: string; isNamed: boolean }) {
  const [work, setWork] = useState<{ stop: AbortController; doing: string }>();
  const [compact, setCompact] = useState(false);
  const start = async () => {
    const stop = new AbortController();
    setWork({ stop, doing: 'Making the proof' });
    try {
      const { name, bytes } = await ask(
        'review.proof',
        { lang, old: old || undefined, compact },
        {
          signal: stop.signal,
          onProgress: ({ doing, number, of }) => setWork({ stop, doing: `${doing} ${number}${of ? ` of ${of}` : ''}` }),
        },
      );
      if (!stop.signal.aborted) download(name, bytes);
    } catch (failure) {
      if (!stop.signal.aborted) sayFailure(failure as Failure);
    }
    setWork(undefined);
  };
  const label = `Download the proof${old ? ' of these changes' : isNamed ? ` in ${languageName(lang)}` : ''}`;
  return (
    <>
      {work ? (
        <span class="quiet">{work.doing}…</span>
      ) : (
        <Check checked={compact} onChange={setCompact}>
          Several cards to a page
        </Check>
      )}
      <Button
        icon={work ? undefined : FileDown}
        disabled={!work && blockers.value.length > 0}
        onClick={work ? () => work.stop.abort() : start}
      >
        {work ? 'Cancel' : label}
      </Button>
    </>
  );
}
