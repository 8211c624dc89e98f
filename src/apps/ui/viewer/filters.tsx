// The search and the lists that choose what the viewer shows.

import { computed } from '@preact/signals';
import { countsOf, remember } from '../../../engine/base/collections.ts';
import type { CardEntry } from '../../live/protocol.ts';
import { choose, chosen } from '../choices.ts';
import { Check, type Options, Select } from '../controls.tsx';
import { deck, hello, problemsOn, shown } from '../deck.ts';
import { languageName } from '../words.ts';

export const NO_FILTERS = { q: '', component: '', category: '', type: '', problems: '' };

export const allCards = computed(() => [...(deck.value?.cards.values() ?? [])]);

/** Drops capitals and accents, so that `cafe` finds `Café`. */
const folded = (text: string) => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();

const foldedWords = new WeakMap<CardEntry, string>();

const wordsOf = (card?: CardEntry) => (card ? remember(foldedWords, card, () => folded(card.words)) : '');

/** The cards that pass the search and the filters, in the deck's order. */
export const chosenCards = computed(() => {
  const [category, type, problems] = ['category', 'type', 'problems'].map(chosen);
  // A component that has been renamed or removed filters nothing.
  const component = deck.value?.facts.components.find(({ name }) => name === chosen('component'))?.name;
  const sought = folded(chosen('q')).split(/\s+/).filter(Boolean);
  return allCards.value.filter(
    (card) =>
      (!component || card.component === component) &&
      (!category || card.category === category) &&
      (!type || card.type === type) &&
      (!problems || problemsOn(card.id).length > 0) &&
      sought.every((word) => shown.value.some(({ cards }) => wordsOf(cards.get(card.id)).includes(word))),
  );
});

interface ChoiceProps {
  /** Its name in the address. */
  readonly name: string;
  readonly label: string;
  readonly options: Options;
  readonly value?: string;
}

/** A list with nothing to choose from is left out. */
export function Choice({ name, label, options, value = chosen(name) }: ChoiceProps) {
  const [now = ''] = options.find(([each]) => each === value) ?? options[0] ?? [];
  if (options.length < 2) return null;
  return (
    <span class={`choice ${options[0]?.[0] === '' && now ? 'is-set' : ''}`}>
      <Select label={label} value={now} options={options} onChange={(each) => choose({ [name]: each })} />
    </span>
  );
}

/** The kind that is chosen stays in the list, even when no card has it any more. */
function kinds(field: 'category' | 'type', all: string): Options {
  const counts = new Map(countsOf(allCards.value.map((card) => card[field])));
  counts.set(chosen(field), counts.get(chosen(field)) ?? 0);
  counts.delete('');
  return [['', all], ...Array.from(counts, ([kind, count]) => [kind, `${kind} (${count})`] as const)];
}

export function Filters() {
  const { components = [], hasBacks } = deck.value?.facts ?? {};
  const counts = countsOf(allCards.value.map(({ component }) => component));
  const each = components.map(({ name, title }) => [name, `${title} (${counts.get(name) ?? 0})`] as const);
  return (
    <>
      {each.length > 1 && <Choice name="component" label="Component" options={[['', 'All components'], ...each]} />}
      <Choice name="category" label="Category" options={kinds('category', 'All categories')} />
      <Choice name="type" label="Type" options={kinds('type', 'All types')} />
      <Check checked={chosen('problems') !== ''} onChange={(isOn) => choose({ problems: isOn ? 'yes' : '' })}>
        Has problems
      </Check>
      <span class="spacer" />
      {hasBacks && <Choice name="side" label="Side" options={Object.entries({ '': 'Fronts', back: 'Backs' })} />}
    </>
  );
}

export function LanguageChoice() {
  const { languages = [], shown = [] } = hello.value ?? {};
  const options = languages.map((code) => [code, languageName(code)] as const);
  return <Choice name="lang" label="Language" options={options} value={shown[0]} />;
}

export function BesideChoice() {
  const [main, ...beside] = hello.value?.shown ?? [];
  const others = hello.value?.languages.filter((code) => code !== main) ?? [];
  const isAll = chosen('beside') === 'all';
  const options = new Map([['', 'One language']]);
  for (const some of [...others.map((code) => [code]), isAll ? [] : beside])
    if (some.length > 0) options.set(some.join(), `Beside ${some.map(languageName).join(', ')}`);
  if (isAll || others.filter((code) => code !== 'pseudo').length > 1) options.set('all', 'All languages');
  return <Choice name="beside" label="More languages" options={[...options]} value={isAll ? 'all' : beside.join()} />;
}

/** Machado, Oliveira and Fernandes (2009), at full severity. Filters work in linear light, as the model needs. */
const VISIONS = {
  protanopia: [
    'Protanopia (red-blind)',
    '0.152286 1.052583 -0.204868, 0.114503 0.786281 0.099216, -0.003882 -0.048116 1.051998',
  ],
  deuteranopia: [
    'Deuteranopia (green-blind)',
    '0.367322 0.860646 -0.227968, 0.280085 0.672501 0.047413, -0.011820 0.042940 0.968881',
  ],
  tritanopia: [
    'Tritanopia (blue-blind)',
    '1.255528 -0.076749 -0.178779, -0.078411 0.930809 0.147602, 0.004733 0.691367 0.303900',
  ],
  greyscale: ['Greyscale', '0.2126 0.7152 0.0722, 0.2126 0.7152 0.0722, 0.2126 0.7152 0.0722'],
} as const;

export function VisionChoice() {
  const options = Object.entries(VISIONS).map(([name, [label]]) => [name, label] as const);
  return <Choice name="vision" label="Colour vision" options={[['', 'Full colour'], ...options]} />;
}

/** The style sheet puts it on every picture that follows it. */
export function VisionFilter() {
  const rows = new Map(Object.entries(VISIONS)).get(chosen('vision'))?.[1];
  return rows ? (
    <svg class="filters" aria-hidden="true">
      <filter id="vision">
        <feColorMatrix values={`${rows.replaceAll(',', ' 0 0')} 0 0 0 0 0 1 0`} />
      </filter>
    </svg>
  ) : null;
}
