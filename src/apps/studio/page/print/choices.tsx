// The controls of the print dialog. Only what the user has changed is a choice; the rest is up to the game's settings.

import { useState } from 'preact/hooks';
import { PSEUDO } from '../../../../engine/base/language.ts';
import { PAPER_SIZES } from '../../../../engine/model/sizes.ts';
import { chosen } from '../../../ui/choices.ts';
import { Button, Check, Field, type Options, Select } from '../../../ui/controls.tsx';
import { deck, hello } from '../../../ui/deck.ts';
import { languageName } from '../../../ui/words.ts';
import type { Choices, print } from '../../backend/print.ts';
import { studio } from '../connection.ts';
import { SizeField, Typed } from '../start/sizes.tsx';
import { type Choice, LABELS } from './products.ts';

type Usual = ReturnType<typeof print.questions.usual>;

export const BACKS: Options = [
  ['duplex-long', 'Two-sided, flip on long edge'],
  ['duplex-short', 'Two-sided, flip on short edge'],
  ['none', 'No backs'],
  ['separate', 'On sheets of their own'],
  ['gutterfold', 'Beside the fronts, to fold'],
  ['fold-over', 'Each piece folded over'],
  ['standee', 'Standing figures'],
];

const MARKS: Options = [
  ['margin', 'Ticks in the margin'],
  ['crosses', 'Crosses at the corners'],
  ['lines', 'Lines along every cut'],
  ['none', 'None'],
  ['silhouette', 'Silhouette, three marks'],
  ['silhouette-4', 'Silhouette, four marks'],
];

const WAYS: Options = [
  ['', 'As fits best'],
  ['portrait', 'Portrait'],
  ['landscape', 'Landscape'],
];

const RESOLUTIONS: Options = [
  ['150', '150 dpi, for screens'],
  ['300', '300 dpi, for print'],
  ['600', '600 dpi, very fine'],
];

const { a4, letter, ...others } = PAPER_SIZES;
const PAPERS = { ...(a4 && letter && { a4, letter }), ...others };

/** The one that the studio shows, unless that is only a test. */
export const usualLanguage = () => (deck.value?.language === PSEUDO ? hello.value?.languages[0] : deck.value?.language);

interface ControlProps {
  readonly name: Choice;
  readonly product: string;
  readonly choices: Choices;
  readonly usual: Usual;
  readonly onChange: (changes: Choices) => void;
}

export function Control({ name, product, choices, usual, onChange }: ControlProps) {
  const label = LABELS[name] ?? name;
  const facts = deck.value?.facts;
  const languages = hello.value?.languages.filter((each) => each !== PSEUDO) ?? [];
  const set = (value: unknown) =>
    onChange({ [name]: value === '' || value === usual[name as keyof Usual] ? undefined : value });
  const select = (options: Options, otherwise = '', read = (value: string): unknown => value) =>
    options.length > 1 && (
      <Field label={label}>
        <Select
          label={label}
          value={String(choices[name] ?? otherwise)}
          options={options}
          onChange={(value) => set(value && read(value))}
        />
      </Field>
    );
  const typed = (placeholder: string, read = (value: string) => value.replace(',', '.')) => (
    <Typed
      label={label}
      value={String(choices[name] ?? '')}
      placeholder={placeholder}
      onChange={(value) => set(read(value))}
    />
  );
  const tick = (words = label, changes = (isOn?: true): Choices => ({ [name]: isOn })) => (
    <Check checked={Boolean(choices[name])} onChange={(isOn) => onChange(changes(isOn || undefined))}>
      {words}
    </Check>
  );
  const installed = (what: string, command: string) => (
    <p class="quiet">
      {what} needs the installed Scrollwork: <code>scrollwork {command}</code>
    </p>
  );
  const isInstalled = studio.value?.isInstalled;
  switch (name) {
    case 'paper':
      return <SizeField label={label} known={PAPERS} value={choices.paper ?? usual.paper} onChange={set} />;
    case 'backs':
      if (product === 'press')
        return tick('Fronts and backs in two files', (isOn) => ({ backs: isOn ? 'separate' : undefined }));
      if (product === 'calibration')
        return select(
          BACKS.filter(([mode]) => /duplex|separate/.test(mode)),
          /duplex|separate/.test(usual.backs) ? usual.backs : 'duplex-long',
        );
      return select(BACKS, usual.backs);
    case 'marks':
      return select(MARKS, usual.marks);
    case 'orientation':
      return select(usual.orientation ? WAYS.slice(1) : WAYS, usual.orientation);
    case 'dpi':
      return select(RESOLUTIONS, '300', Number);
    case 'lang':
      return (
        languages.length > 1 &&
        select(
          [...languages.map((each) => [each, languageName(each)] as const), ['all', 'Every language']],
          usualLanguage(),
        )
      );
    case 'component':
      return (
        facts &&
        facts.components.length > 1 &&
        select(
          [['', 'All of them'], ...facts.components.map(({ name, title }) => [name, title] as const)],
          '',
          (value) => [value],
        )
      );
    case 'players':
      return select(
        [
          ['', 'Any number'],
          ...usual.players.map((each) => [String(Number.parseInt(each, 10)), `Only what ${each} need`] as const),
        ],
        '',
        Number,
      );
    case 'only':
      return <WhichCards choices={choices} onChange={set} />;
    case 'icc':
      return (
        select([['', 'Coated paper'], ...usual.profiles]) || (
          <p class="quiet">To use the shop’s colour profile, put its ICC file in the game’s folder.</p>
        )
      );
    case 'lowInk':
    case 'booklet':
      if (name === 'booklet' && !facts?.documents.includes('rulebook')) return null;
      return (
        <Check checked={choices[name] ?? (name === 'lowInk' && usual.lowInk)} onChange={set}>
          {label}
        </Check>
      );
    case 'spec':
    case 'checksums':
    case 'die':
      return tick();
    case 'textPlate':
      return (
        languages.length > 1 &&
        tick(label, (textPlate) => ({ textPlate, blackText: undefined, lang: textPlate && 'all' }))
      );
    case 'blackText':
      return choices.textPlate && tick();
    case 'punchboard':
      return (usual.hasTokens || usual.punchboard) && typed(usual.punchboard ?? 'A sheet’s size, such as 280x280mm');
    case 'bleed':
      return typed({ png: '0 mm', press: '0.125 in' }[product] ?? usual.bleed);
    case 'gap':
    case 'margin':
      return typed(usual[name]);
    case 'markInset':
      return typed('10 mm');
    case 'thickness':
      return typed('0.32 mm');
    case 'backOffset':
      return typed(`${usual.backOffset} (right, down, in mm)`, String);
    case 'since':
      return isInstalled
        ? typed('A git tag, such as v1.0', String)
        : installed(
            'Printing only what changed since a git tag',
            `${product === 'sheets' ? 'build' : `export ${product}`} --since v1.0`,
          );
    case 'baseUrl':
      return (
        <>
          {typed('https://example.com/my-game', String)}
          {isInstalled ? (
            <p class="quiet">
              Without one, the pictures stay in the game’s output folder, and load only on this computer.
            </p>
          ) : (
            installed('Keeping the pictures on this computer', 'export tts')
          )}
        </>
      );
    default:
      return null;
  }
}

const MOST_LISTED = 200;

function WhichCards({
  choices: { only, component },
  onChange,
}: {
  choices: Choices;
  onChange: (only?: readonly string[]) => void;
}) {
  const [search, setSearch] = useState('');
  const all = [...(deck.value?.cards.values() ?? [])].filter(
    (card) => card.count > 0 && (component?.includes(card.component) ?? true),
  );
  const found = all.filter(({ words }) => words.toLowerCase().includes(search.toLowerCase()));
  const tick = (ids: readonly string[], isOn: boolean) =>
    onChange([...(only ?? []).filter((id) => !ids.includes(id)), ...(isOn ? ids : [])]);
  // What is ticked stays in view, so that nothing prints unseen.
  const listed = [...new Set([...found.slice(0, MOST_LISTED), ...all.filter(({ id }) => only?.includes(id))])].slice(
    0,
    2 * MOST_LISTED,
  );
  const current = all.find(({ id }) => id === chosen('card')) ?? all[0];
  const isAllTicked = found.every(({ id }) => only?.includes(id));
  const options: Options = [
    ['', 'All of them'],
    ['some', only ? `${only.length} chosen` : 'Choose some…'],
  ];
  return (
    <>
      <Field label="Which cards">
        <Select
          label="Which cards"
          value={only ? 'some' : ''}
          options={options}
          onChange={(some) => {
            setSearch('');
            onChange(some && current ? [current.id] : undefined);
          }}
        />
      </Field>
      {only && (
        <div class="which-cards">
          <input
            type="search"
            aria-label="Find cards"
            placeholder="Find by any word"
            onInput={({ currentTarget }) => setSearch(currentTarget.value)}
          />
          <Button
            onClick={() =>
              tick(
                found.map(({ id }) => id),
                !isAllTicked,
              )
            }
          >
            {isAllTicked ? 'None' : 'All'}
          </Button>
          <div>
            {listed.map(({ id, name }) => (
              <Check key={id} checked={only.includes(id)} onChange={(isOn) => tick([id], isOn)}>
                <bdi>{name || id}</bdi>
              </Check>
            ))}
            {found.length > MOST_LISTED && (
              <p class="quiet">Type a word to find the other {found.length - MOST_LISTED}.</p>
            )}
            {found.length === 0 && <p class="quiet">No card has that word.</p>}
          </div>
        </div>
      )}
    </>
  );
}
