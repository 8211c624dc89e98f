import { signal } from '@preact/signals';
import { CircleHelp, FileX, Languages, Plus } from 'lucide-preact';
import type { ComponentChildren, RenderableProps } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { countsOf, groupBy } from '../../../../engine/base/collections.ts';
import { PSEUDO } from '../../../../engine/base/language.ts';
import { choose, chosen } from '../../../ui/choices.ts';
import { Button, Empty, Select } from '../../../ui/controls.tsx';
import { deck, problems as deckProblems, hello } from '../../../ui/deck.ts';
import { languageName, sentence } from '../../../ui/words.ts';
import type { StringRow } from '../../backend/translation.ts';
import { useAnswer } from '../connection.ts';
import { plain } from '../pickers/search.ts';
import { say } from '../toasts.ts';
import { StringEditor } from './editor.tsx';
import { AddLanguage, SendOut, TakeIn } from './exchange.tsx';
import { Help } from './help.tsx';
import { StringList } from './list.tsx';
import { Proof, usePlaces } from './proof.tsx';
import { stateOf, useStrings } from './strings.ts';
import './translate.css';

/** With `language`, it is the whole of what a translator was sent. `isNew` is for one who has not seen it before. */
export function TranslateScreen({ language, isNew }: RenderableProps<{ language?: string; isNew?: boolean }>) {
  const [isAdding, setAdding] = useState(false);
  const [from, ...others] = hello.value?.languages.filter((each) => each !== PSEUDO) ?? [];
  const lang = language ?? [chosen('into'), chosen('lang')].find((each) => others.includes(each)) ?? others[0];
  if (!from) return null;
  return (
    <div class="translate-screen">
      {lang ? (
        <Desk key={lang} from={from} lang={lang} isAlone={language !== undefined} isNew={isNew}>
          {language ? (
            <strong>
              {languageName(from)} into {languageName(lang)}
            </strong>
          ) : (
            <>
              <Select
                label="Language"
                value={lang}
                options={others.map((each) => [each, languageName(each)])}
                onChange={(into) => choose({ into })}
              />
              <Button icon={Plus} label="Add a language" onClick={() => setAdding(true)} />
            </>
          )}
        </Desk>
      ) : (
        <Empty icon={Languages} title={`This game is only in ${languageName(from)}`}>
          <p>
            Add a language, and translate each text with its card before you, or send one file to a translator. The
            cards and the rulebook are laid out for you.
          </p>
          <Button class="primary" icon={Plus} onClick={() => setAdding(true)}>
            Add a language
          </Button>
        </Empty>
      )}
      {isAdding && <AddLanguage onClose={() => setAdding(false)} />}
    </div>
  );
}

const PARTS = [
  ['', 'Everything'],
  ['cards', 'Cards'],
  ['terms', 'Terms'],
  ['labels', 'Labels'],
  ['charts', 'Charts'],
  ['rulebook', 'Rulebook'],
] as const;

const FILTERS = [
  ['', 'All', 'There is nothing to translate here.'],
  ['missing', 'To do', 'Everything here has a translation.'],
  ['review', 'Needs review', 'Nothing here needs review.'],
  ['problems', 'Has problems', 'No problems have been found here.'],
] as const;

/** It outlasts a change of language or of screen. */
const narrowing = signal({ search: '', filter: '', part: '' });

const searchable = new WeakMap<StringRow, string>();

function hasWords(row: StringRow, words: readonly string[]): boolean {
  const text = searchable.get(row) ?? plain([row.source, row.translation, row.where, row.comment, row.key].join('\n'));
  searchable.set(row, text);
  return words.every((word) => text.includes(word));
}

const isOpen = (row: StringRow) => ['missing', 'review'].includes(stateOf(row));

/** Both languages are followed while this is drawn, whichever of them the other screens show. */
function useBoth(from: string, lang: string): void {
  const main = hello.value?.shown[0];
  useEffect(() => {
    const [before, beside] = [chosen('beside'), main === lang ? from : lang];
    choose(main === lang || main === from ? { beside } : { lang, beside: from });
    return () => chosen('beside') === beside && choose({ beside: before === beside ? '' : before });
  }, [main]);
}

interface DeskProps {
  readonly from: string;
  readonly lang: string;
  readonly isAlone: boolean;
  readonly isNew?: boolean;
  /** The start of the toolbar. */
  readonly children: ComponentChildren;
}

function Desk({ from, lang, isAlone, isNew, children }: DeskProps) {
  useBoth(from, lang);
  const strings = useStrings(lang);
  const { search, filter, part } = narrowing.value;
  const [isHelping, setHelping] = useState(() => isNew && !chosen('string'));
  const box = useRef<HTMLTextAreaElement>(null);
  const all = strings.rows.value ?? [];
  const key = chosen('string');
  const row = all.find((each) => each.key === key);
  const places = usePlaces(lang, row);
  const side = places?.find((place) => 'ids' in place);
  const checked = deckProblems.value.map(({ code, line, message }) => [code, line, message]).join();
  const findings = useAnswer('translate.findings', { lang, side }, checked).value;
  const problems = useMemo(() => {
    const groups = groupBy(findings?.problems ?? [], ([key]) => key);
    return new Map(Array.from(groups, ([key, pairs]) => [key, pairs.map(([, problem]) => problem)]));
  }, [findings]);
  const passes = (each: StringRow, name: string) =>
    name === '' || (name === 'problems' ? problems.has(each.key) : stateOf(each) === name);
  const found = useMemo(() => {
    const words = plain(search).split(/\s+/).filter(Boolean);
    return all.filter((each) => (!part || each.part === part) && (words.length === 0 || hasWords(each, words)));
  }, [all, part, search]);
  // A string that is being worked on stays in the list, although it is no longer to do.
  const [held, hold] = useState('');
  const rows = found.filter((each) => each.key === held || passes(each, filter));
  const open = (each: StringRow | undefined, toType = false) => {
    if (!each) return;
    hold(each.key);
    choose({ string: each.key, ...(each.card && deck.value?.cards.has(each.card) && { card: each.card }) });
    if (toType) box.current?.focus();
  };
  const show = (change: object) => {
    hold('');
    narrowing.value = { search, filter, part, ...change };
  };
  // It starts at the card that the other screens show, or at the first thing to do.
  useLayoutEffect(() => {
    const own = all.find((each) => each.card === chosen('card'));
    if (row && (!row.card || !own || row.card === own.card)) return;
    open(own ?? all.find(isOpen) ?? all.find((each) => each.card) ?? all[0]);
  }, [all.length > 0, row === undefined]);
  useLayoutEffect(() => {
    const now = chosen('string');
    if (rows.some((each) => each.key === now)) hold(now);
    else open(rows[0]);
  }, [search, filter, part, all.length > 0]);
  // A translator's file has no screen for the bar's count of problems to lead to.
  const wantsProblems = isAlone && chosen('screen') === 'review';
  useEffect(() => {
    if (!wantsProblems) return;
    const filter = ['problems', 'review', 'missing'].find((name) => all.some((each) => passes(each, name))) ?? '';
    show({ search: '', part: '', filter });
    choose({ screen: '' });
  }, [wantsProblems]);
  const next = () => {
    const at = rows.findIndex((each) => each.key === key);
    const after = [...rows.slice(at + 1), ...rows.slice(0, Math.max(0, at))];
    const wanted = filter ? after[0] : (after.find(isOpen) ?? rows[at + 1]);
    if (wanted) open(wanted, true);
    else say({ text: 'That was the last one in this list.' });
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const step = event.altKey && { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing || event.target instanceof HTMLSelectElement) return;
    if (step) open(rows[rows.findIndex((each) => each.key === key) + step], true);
    else if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) next();
    else return;
    event.preventDefault();
  };
  const states = countsOf(all.map(stateOf));
  const [done, total] = [states.get('done') ?? 0, all.length - (states.get('optional') ?? 0)];
  const own = problems.get(key) ?? [];
  const isWithheld = own.some(({ code }) => code === 'changed-markup' || code === 'broken-markup');
  const failure = strings.failure.value;
  const closeHelp = () => {
    setHelping(false);
    setTimeout(() => box.current?.focus());
  };
  return (
    <>
      <div class="toolbar">
        {children}
        <progress aria-label="Translated" value={done} max={total || 1} />
        <span class="quiet tally">
          {total > 0 && `${done.toLocaleString('en')} of ${total.toLocaleString('en')} translated`}
        </span>
        <span class="spacer" />
        {!isAlone && <SendOut lang={lang} />}
        <TakeIn strings={strings}>{isAlone ? 'Open a file that you saved…' : 'Import…'}</TakeIn>
        <Button icon={CircleHelp} class="plain" onClick={() => setHelping(true)}>
          How it works
        </Button>
      </div>
      {failure && (failure.kind === 'refused' || all.length === 0) ? (
        <Empty icon={FileX} title={`The ${languageName(lang)} texts cannot be read`}>
          <p>
            {sentence(failure.message)}. {sentence(failure.hint)}.
          </p>
        </Empty>
      ) : (
        // biome-ignore lint/a11y/noStaticElementInteractions: these keys work in all the controls within.
        <div class="desk" onKeyDown={onKeyDown}>
          <div class="finder">
            <div class="toolbar">
              <input
                type="search"
                aria-label="Search the texts"
                placeholder="Search"
                value={search}
                onInput={({ currentTarget }) => show({ search: currentTarget.value })}
              />
              <Select
                label="Part of the game"
                value={part}
                options={PARTS.filter(([name]) => !name || all.some((each) => each.part === name))}
                onChange={(part) => show({ part })}
              />
            </div>
            <div class="filter">
              {FILTERS.map(([name, label]) => (
                <Button key={name} class="plain" aria-pressed={name === filter} onClick={() => show({ filter: name })}>
                  <strong>{found.filter((each) => passes(each, name)).length.toLocaleString('en')}</strong> {label}
                </Button>
              ))}
            </div>
            {rows.length > 0 ? (
              <StringList rows={rows} current={key} lang={lang} problems={problems} onChoose={open} />
            ) : (
              <p class="quiet">
                {!strings.rows.value
                  ? 'Gathering the texts…'
                  : found.length === 0 && search
                    ? 'No text has these words.'
                    : FILTERS.find(([name]) => name === filter)?.[2]}
              </p>
            )}
          </div>
          {row && <StringEditor strings={strings} row={row} from={from} problems={own} box={box} onNext={next} />}
          <Proof
            places={places}
            ahead={strings.ahead.value}
            from={from}
            lang={lang}
            sizes={findings?.side?.ids[0] === side?.ids[0] ? findings?.sizes : undefined}
            remark={isWithheld ? `The ${languageName(from)} text prints until the error is mended.` : undefined}
          />
        </div>
      )}
      {isHelping && <Help lang={lang} isAlone={isAlone} onClose={closeHelp} />}
    </>
  );
}
