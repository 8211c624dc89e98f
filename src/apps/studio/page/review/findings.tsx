// Every finding in every language, with the way to where it can be mended.

import { CircleCheck, CircleDashed, SearchX } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { groupBy } from '../../../../engine/base/collections.ts';
import { counted } from '../../../../engine/base/messages.ts';
import { choose, chosen, faultOf } from '../../../ui/choices.ts';
import { Button, Empty } from '../../../ui/controls.tsx';
import { deck, isChecked, problems, type ShownProblem } from '../../../ui/deck.ts';
import { CardPicture } from '../../../ui/picture.tsx';
import { ProblemItem, problemCounts } from '../../../ui/problems.tsx';
import { Choice } from '../../../ui/viewer/filters.tsx';
import { languageName, sentence } from '../../../ui/words.ts';
import { useAnswer } from '../connection.ts';
import { goToTranslation } from '../translate/strings.ts';
import { inOurWords, reworded } from '../wording.ts';
import { Refused } from './items.tsx';
import { AcceptWord, StyleBar } from './style.tsx';

const PRINTERS = {
  '': 'For printing at home',
  mpc: 'For MakePlayingCards',
  gamecrafter: 'For The Game Crafter',
  drivethru: 'For DriveThruCards',
  press: 'For a print shop',
};

const WAYS = {
  data: 'Go to the cell',
  translate: 'Go to the translation',
  layout: 'Go to the layer',
  rulebook: 'Go to the rulebook',
  files: 'Show it in the file',
};

const NO_FILTERS = { sought: '', severity: '', within: '' };
const AT_ONCE = 20;
const MOST_NAMED = 4;

const nameOf = (id: string) => deck.value?.cards.get(id)?.name || id;

/** The titles of the groups that a finding is in. */
const GROUPS: Readonly<Record<string, (problem: ShownProblem) => readonly string[]>> = {
  '': ({ code }) => [sentence(`${code.replaceAll('-', ' ')} `).trim()],
  card: ({ cards }) => (cards.length > 0 ? cards : ['']),
  file: ({ file }) => [file],
};

export function Findings({ languages }: { languages: readonly string[] }) {
  const target = Object.hasOwn(PRINTERS, chosen('printer')) ? chosen('printer') : '';
  const within = languages.find((code) => code === chosen('within'));
  const printer = useAnswer('review.printer', target ? { lang: within ?? 'all', target } : undefined);
  const failure = target && printer.isFresh ? printer.failure : undefined;
  const isDone = target ? printer.isFresh : isChecked.value;
  const own = useAnswer('review.notes', {}, isChecked.value).value ?? [];
  const found = (target && isDone && !failure && printer.value) || { problems: problems.value, notes: own };
  const all: readonly ShownProblem[] = found.problems;
  const sought = chosen('sought').toLowerCase().split(/\s+/);
  const some = all
    .filter((each) => {
      const words = [each.message, each.place, each.code, ...each.cards.map(nameOf)].join(' ').toLowerCase();
      const isWithin = !within || (each.language ?? within) === within;
      return isWithin && each.severity.startsWith(chosen('severity')) && sought.every((word) => words.includes(word));
    })
    .sort((one, other) => one.severity.localeCompare(other.severity));
  const grouping = Object.hasOwn(GROUPS, chosen('group')) ? chosen('group') : '';
  const entries = some.flatMap((problem) => GROUPS[grouping]?.(problem).map((key) => ({ key, problem })) ?? []);
  const summary = [
    problemCounts(some),
    some.length < all.length && `${all.length - some.length} hidden`,
    !isDone && 'Still checking…',
  ];
  return (
    <>
      <div class="toolbar">
        <input
          type="search"
          placeholder="Search the findings"
          aria-label="Search the findings"
          value={chosen('sought')}
          onInput={({ currentTarget }) => choose({ sought: currentTarget.value })}
        />
        <Choice
          name="severity"
          label="Severity"
          options={Object.entries({ '': 'Errors and warnings', error: 'Errors', warning: 'Warnings' })}
        />
        {languages.length > 1 && (
          <Choice
            name="within"
            label="Language"
            options={[['', 'All languages'], ...languages.map((code) => [code, languageName(code)] as const)]}
          />
        )}
        <Choice
          name="group"
          label="Grouping"
          options={Object.entries({ '': 'By kind', card: 'By card', file: 'By file' })}
        />
        <Choice name="printer" label="Printer to check for" options={Object.entries(PRINTERS)} />
        <span class="spacer" />
        <p class="quiet" role="status">
          {summary.filter(Boolean).join(' · ')}
        </p>
      </div>
      <StyleBar shown={some} />
      {found.notes.length > 0 && (
        <details class="findings-notes" open={all.length === 0}>
          <summary>
            <strong>{counted(found.notes.length, 'note')}</strong> on what was guessed or left out
          </summary>
          {found.notes.map((note) => (
            <p key={note}>{inOurWords(note)}</p>
          ))}
        </details>
      )}
      {failure ? (
        <Refused failure={failure} />
      ) : some.length > 0 ? (
        <div class="findings-list">
          <Few key={grouping} all={[...groupBy(entries, ({ key }) => key)]}>
            {([key, own]) => (
              <Group
                key={key}
                title={(grouping === 'card' ? nameOf(key) : key) || 'The whole game'}
                card={grouping === 'card' ? key : ''}
                all={own.map(({ problem }) => problem)}
              />
            )}
          </Few>
        </div>
      ) : (
        <Nothing isDone={isDone} isFiltered={all.length > 0} languages={within ? [within] : languages} />
      )}
    </>
  );
}

function Nothing({
  isDone,
  isFiltered,
  languages,
}: {
  isDone: boolean;
  isFiltered: boolean;
  languages: readonly string[];
}) {
  const names = new Intl.ListFormat('en-GB').format(languages.map(languageName));
  if (!isDone)
    return (
      <Empty icon={CircleDashed} title="None so far">
        <p>The game is being checked in {names}.</p>
      </Empty>
    );
  return isFiltered ? (
    <Empty icon={SearchX} title="No finding matches">
      <Button onClick={() => choose(NO_FILTERS)}>Show all findings</Button>
    </Empty>
  ) : (
    <Empty icon={CircleCheck} title="Nothing is wrong">
      <p>The whole game has been checked in {names}.</p>
      <Button class="primary" onClick={() => choose({ part: 'sign-off' }, true)}>
        Go on to sign-off
      </Button>
    </Empty>
  );
}

/** Shows a long list a part at a time. */
function Few<Item>({
  all,
  children,
}: {
  all: readonly Item[];
  children: (item: Item, at: number) => ComponentChildren;
}) {
  const [most, setMost] = useState(AT_ONCE);
  return (
    <>
      {all.slice(0, most).map(children)}
      {all.length > most && <Button onClick={() => setMost(most * 3)}>Show more ({all.length - most} left)</Button>}
    </>
  );
}

function Group({ title, card, all }: { title: string; card: string; all: readonly ShownProblem[] }) {
  return (
    <details open>
      <summary>
        <h2 dir="auto">{title}</h2>
        <span class="quiet">{problemCounts(all)}</span>
      </summary>
      <Few all={all}>{(problem, at) => <Finding key={at} problem={problem} card={card || problem.cards[0]} />}</Few>
    </details>
  );
}

function Finding({ problem, card }: { problem: ShownProblem; card?: string }) {
  const { file, line, language, cards } = problem;
  const side = `${file} ${problem.hint}`.includes('templates/backs/') ? 'back' : 'face';
  const ways = waysTo(problem);
  const goTo = (screen: string, more = {}) =>
    choose({ screen, ...(card && { card }), side: side === 'back' ? side : '', lang: language, ...more }, true);
  const follow = async (screen: keyof typeof WAYS) => {
    if (screen === 'data' || screen === 'layout') return goTo(screen, { fault: faultOf(problem) });
    if (screen !== 'translate') return goTo(screen, { file, line: String(line ?? '') });
    await goToTranslation(problem, { lang: '', ...(card && { card }) });
  };
  return (
    <div class="finding">
      <span class="finding-card">
        {card && <CardPicture key={`${card} ${language}`} id={card} lang={language} side={side} form="thumbnail" />}
      </span>
      <ul class="problem-list">
        <ProblemItem problem={reworded(problem)}>
          {ways.map((screen, at) => (
            <Button key={screen} class={at > 0 ? 'plain' : ''} onClick={() => follow(screen)}>
              {WAYS[screen]}
            </Button>
          ))}
          <AcceptWord problem={problem} />
          <span class="spacer" />
          {cards.slice(0, MOST_NAMED).map((id) => (
            <Button key={id} class="link" dir="auto" onClick={() => goTo('gallery', { card: id, large: id, view: '' })}>
              {nameOf(id)}
            </Button>
          ))}
          {cards.length > MOST_NAMED && `and ${cards.length - MOST_NAMED} more`}
        </ProblemItem>
      </ul>
    </div>
  );
}

/** The screens on which it can be mended, the likeliest first. A file that cannot be read opens only as text. */
function waysTo({ file, hint, cards, isBlocking, code, language }: ShownProblem) {
  const fits = {
    data: cards.length > 0 && /\.(ya?ml|json|[ct]sv|xlsx|ods)$/i.test(file),
    translate: file.endsWith('.po') || (language && code === 'missing-translation'),
    layout: cards.length > 0 && /(^| )templates\/\S+\.hbs/.test(`${file} ${hint}`),
    rulebook: file.endsWith('.md'),
  };
  const screens = (Object.keys(fits) as (keyof typeof fits)[]).filter((screen) => fits[screen] && !isBlocking);
  return file ? [...screens, 'files' as const] : screens;
}
