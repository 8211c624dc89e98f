// One string: its source, the box for its translation, and all that helps with it.

import { diffWords } from 'diff';
import { ArrowRight, Copy, Check as Tick } from 'lucide-preact';
import type { RefObject } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { isRightToLeft } from '../../../../engine/text/scripts.ts';
import type { Problem } from '../../../live/protocol.ts';
import { Button, Check, Field } from '../../../ui/controls.tsx';
import { keysOf, languageName, sentence } from '../../../ui/words.ts';
import type { Guidance, Kept } from '../../backend/guidance.ts';
import type { StringRow } from '../../backend/translation.ts';
import { useAnswer } from '../connection.ts';
import { Thumbnail } from '../pickers/thumbnail.tsx';
import { StateMark } from './list.tsx';
import { type Strings, stateOf } from './strings.ts';

const directionOf = (lang: string) => (isRightToLeft(new Intl.Locale(lang)) ? 'rtl' : 'ltr');

const nameOf = ({ typed, isPlural }: Kept) => (isPlural ? (/^\{+[^{,=]*[, ]/.exec(typed)?.[0] ?? typed) : typed);

const bare = (text: string) => text.normalize().replace(/\s/g, '');

interface EditorProps {
  readonly strings: Strings;
  readonly row: StringRow;
  /** The language of the source. */
  readonly from: string;
  readonly problems: readonly Problem[];
  readonly box: RefObject<HTMLTextAreaElement | null>;
  readonly onNext: () => void;
}

export function StringEditor({ strings, row: saved, from, problems, box, onNext }: EditorProps) {
  const { lang } = strings;
  const answer = useAnswer('translate.guidance', { lang, key: saved.key }).value;
  const { kept = [], terms = [], forms = [], notes = [], room, cell } = answer?.key === saved.key ? answer : {};
  // A cell is read without the space that was just typed, and one that is locked must not jump back into a cleared box.
  const [typed, setTyped] = useState({ key: '', text: '' });
  const isTyped = typed.text ? bare(typed.text) === bare(saved.translation) : !cell || cell.isLocked;
  const row = saved.isFromColumn && typed.key === saved.key && isTyped ? { ...saved, translation: typed.text } : saved;
  const { key, source, translation, where, comment } = row;
  const type = (text: string) => {
    setTyped({ key, text });
    const hasAll = answer?.key === key && kept.every((part) => text.includes(nameOf(part)));
    strings.type(row, 'translation', text, hasAll && text.trim() !== '');
  };
  const insert = (text: string, isWhole = false) => {
    const element = box.current;
    if (!element) return;
    if (isWhole) element.select();
    element.setRangeText(text, element.selectionStart, element.selectionEnd, 'end');
    element.focus();
    type(element.value);
  };
  const copySource = () =>
    insert(
      kept.reduce((text, { typed, insert }) => text.replaceAll(typed, () => insert), source),
      true,
    );
  const onKeyDown = (event: KeyboardEvent) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey) return;
    const digit = Number(/^Digit(\d)$/.exec(event.code)?.[1]);
    const part = kept[digit - 1];
    if (part) insert(part.insert);
    else if (event.code === 'KeyD') copySource();
    else return;
    event.preventDefault();
  };
  const state = stateOf(row);
  // What changed is still needed after the first keystroke, which makes the translation count as reviewed.
  const change = useRef<{ key?: string; previous?: string }>({});
  if (change.current.key !== key || (state === 'review' && row.previous))
    change.current = { key, previous: state === 'review' ? row.previous : undefined };
  const { previous } = change.current;
  const confirm = () => {
    strings.mark(row, false);
    box.current?.focus();
  };
  const length = [...translation].length;
  return (
    <section class="string-editor" aria-label="This text">
      <div class="toolbar">
        <h2 title={where}>{where}</h2>
        <StateMark row={row} problems={problems} hasWords />
      </div>
      <div class="string-body">
        <h3>{languageName(from)}</h3>
        <p class="source" lang={from} dir={directionOf(from)}>
          <Marked text={source} kept={kept} />
        </p>
        {notes.map((note) => (
          <p key={note} class="quiet" dir="auto">
            {note}
          </p>
        ))}
        {previous && <Changes {...{ previous, source, from }} onConfirm={state === 'review' ? confirm : undefined} />}
        <h3>
          <label for="translation">{languageName(lang)}</label>
          {room && kept.every(({ icon }) => icon) && (
            <span class={length > room ? 'room warning' : 'room'}>
              {length} of about {room} characters
            </span>
          )}
        </h3>
        <textarea
          ref={box}
          id="translation"
          lang={lang}
          dir={directionOf(lang)}
          rows={3}
          spellcheck
          data-saves
          placeholder={state === 'optional' ? 'Optional. Left empty, the original prints.' : 'Type the translation'}
          value={translation}
          onInput={({ currentTarget }) => type(currentTarget.value)}
          onKeyDown={onKeyDown}
        />
        <div class="string-actions">
          <Button icon={Copy} keys="Ctrl+D" class="plain" onClick={copySource}>
            Copy original
          </Button>
          {translation.trim() !== '' && (
            <Check checked={state === 'review'} onChange={(isOn) => strings.mark(row, isOn)}>
              Needs review
            </Check>
          )}
          <span class="spacer" />
          <Button class="primary" keys="Ctrl+Enter" onClick={onNext}>
            Next
            <ArrowRight aria-hidden="true" />
          </Button>
        </div>
        {state === 'review' && !previous && <p class="quiet">It does not print while it needs review.</p>}
        {row.isFromColumn && cell && (
          <p class={cell.isLocked ? 'warning' : 'quiet'}>
            This is kept in the column {cell.column} of {cell.file}.
            {cell.isLocked && ' Change it there. What you type here would print instead, and leave that cell as it is.'}
          </p>
        )}
        {kept.length > 0 && <KeptParts kept={kept} forms={forms} translation={translation} onInsert={insert} />}
        {terms.length > 0 && <Terms terms={terms} onInsert={insert} />}
        <Field label="Comment or question">
          <textarea
            rows={1}
            dir="auto"
            data-saves
            value={comment}
            onInput={({ currentTarget }) => strings.type(row, 'comment', currentTarget.value)}
          />
        </Field>
      </div>
      <ul class="problem-list" aria-label="Problems" aria-live="polite" tabIndex={problems.length > 1 ? 0 : undefined}>
        {problems.map((problem, at) => (
          <Finding
            key={at}
            problem={problem}
            onWaive={() =>
              strings.type(row, 'comment', `${comment}\nallow: ${problem.code} the translator has checked it`.trim())
            }
          />
        ))}
      </ul>
    </section>
  );
}

/** What is to be translated within a plural. */
const FORM_WORDS = /((?<=\w ?\{)[^{}]+(?=\})|(?<==")[^"]+)/;

function Marked({ text, kept }: { text: string; kept: readonly Kept[] }) {
  const literals = kept.map(({ typed }) => typed.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  const parts = literals.length > 0 ? text.split(new RegExp(`(${literals.join('|')})`)) : [text];
  const inside = (part: string) =>
    kept.some(({ typed, isPlural }) => isPlural && typed === part)
      ? part.split(FORM_WORDS).map((words, at) => (at % 2 ? <span key={at}>{words}</span> : words))
      : part;
  return <>{parts.map((part, at) => (at % 2 ? <bdi key={at}>{inside(part)}</bdi> : part))}</>;
}

interface ChangesProps {
  readonly previous: string;
  readonly source: string;
  readonly from: string;
  /** It is absent once the translation has been reviewed. */
  readonly onConfirm?: () => void;
}

const Changes = ({ previous, source, from, onConfirm }: ChangesProps) => (
  <div class={onConfirm ? 'what-changed warning' : 'what-changed'}>
    <strong>The original has changed</strong>
    <p class="changes" lang={from} dir={directionOf(from)}>
      {diffWords(previous, source).map(({ added, removed, value }, at) =>
        added ? <ins key={at}>{value}</ins> : removed ? <del key={at}>{value}</del> : value,
      )}
    </p>
    <div>
      <span class="quiet">
        {onConfirm ? 'Change or confirm the translation, and it prints again.' : 'The translation prints again.'}
      </span>
      <Button icon={Tick} disabled={!onConfirm} onClick={onConfirm}>
        Still right
      </Button>
    </div>
  </div>
);

interface KeptProps extends Pick<Guidance, 'kept' | 'forms'> {
  readonly translation: string;
  readonly onInsert: (text: string) => void;
}

const EXAMPLES = 4;

function KeptParts({ kept, forms, translation, onInsert }: KeptProps) {
  return (
    <>
      <h3>Keep these, wherever your sentence needs them</h3>
      <div class="kept">
        {kept.map((part, at) => (
          <Button
            key={part.typed}
            class={translation.includes(nameOf(part)) ? 'is-used' : ''}
            aria-label={`Insert ${part.insert}`}
            title={`Insert ${part.insert}`}
            onClick={() => onInsert(part.insert)}
          >
            {translation.includes(nameOf(part)) && <Tick aria-hidden="true" />}
            {part.icon && <Thumbnail name={part.icon} />}
            <code>{part.isPlural ? `${nameOf(part)} …` : part.typed}</code>
            {at < 9 && <kbd>{keysOf(`Ctrl+${at + 1}`)}</kbd>}
          </Button>
        ))}
      </div>
      {forms.length > 0 && (
        <div class="forms">
          <p class="quiet">A plural has words for each of these forms. Translate those, and keep # for the number.</p>
          <dl>
            {forms.map(({ name, numbers }) => (
              <div key={name}>
                <dt>{name}</dt>
                <dd>{numbers.map((number, at) => (at < EXAMPLES ? number : '…')).join(', ') || 'fractions'}</dd>
              </div>
            ))}
          </dl>
        </div>
      )}
    </>
  );
}

/** Hints end with what only the keeper of the files can do. */
const FOR_DESIGNERS = /, or enlarge .*/;
const HOW_TO_WAIVE = /;? ?if it is meant, add the comment .*/;

function Finding({ problem: { severity, message, hint }, onWaive }: { problem: Problem; onWaive: () => void }) {
  return (
    <li class={`problem ${severity}`}>
      <p class="problem-message">{sentence(message)}</p>
      <p class="problem-hint">
        {sentence(hint.replace(HOW_TO_WAIVE, '').replace(FOR_DESIGNERS, ''))}.{' '}
        {HOW_TO_WAIVE.test(hint) && (
          <Button class="link" onClick={onWaive}>
            I meant it
          </Button>
        )}
      </p>
    </li>
  );
}

const Terms = ({ terms, onInsert }: Pick<Guidance, 'terms'> & Pick<KeptProps, 'onInsert'>) => (
  <>
    <h3>The game's words in this text</h3>
    <dl class="terms">
      {terms.map(({ source, translation }) => (
        <div key={source + translation}>
          <dt dir="auto">{source}</dt>
          <dd>
            {translation.trim() ? (
              <Button class="link" dir="auto" title="Insert it" onClick={() => onInsert(translation)}>
                {translation}
              </Button>
            ) : (
              <i class="quiet">not translated yet</i>
            )}
          </dd>
        </div>
      ))}
    </dl>
  </>
);
