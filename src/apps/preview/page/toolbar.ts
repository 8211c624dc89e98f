// The title, the tabs, the search and the filters.

import { countsOf } from '../../../engine/base/collections.ts';
import type { DocumentKind } from '../../live/protocol.ts';
import { type Choices, choices, choose } from './choices.ts';
import { chosenFile, filesOf } from './document-view.ts';
import { button, byId, find, languageName, refill, setText } from './dom.ts';
import { store } from './store.ts';

type Options = readonly (readonly [value: string, label: string])[];

const TABS = { cards: 'Cards', sheets: 'Sheets', backs: 'Backs', charts: 'Charts', rulebook: 'Rulebook' };
const VISIONS: Options = [
  ['', 'Full colour'],
  ['protanopia', 'Protanopia (red-blind)'],
  ['deuteranopia', 'Deuteranopia (green-blind)'],
  ['tritanopia', 'Tritanopia (blue-blind)'],
  ['greyscale', 'Greyscale'],
];
const SIDES: Options = [
  ['face', 'Fronts'],
  ['back', 'Backs'],
];

/** A list with nothing to choose from is hidden. */
function offer(name: keyof Choices, options: Options, value = choices[name], id: string = name): void {
  const select = find(id, HTMLSelectElement);
  refill(select, options, () => options.map(([each, label]) => new Option(label, each)));
  select.hidden = options.length < 2;
  select.value = options.some(([each]) => each === value) ? value : (options[0]?.[0] ?? '');
  select.classList.toggle('is-set', name !== 'lang' && name !== 'sheets' && select.selectedIndex > 0);
  select.onchange = () => choose({ [name]: select.value });
}

export const search = find('search', HTMLInputElement);
const onlyProblems = find('only-problems', HTMLInputElement);

search.oninput = () => choose({ q: search.value });
onlyProblems.onchange = () => choose({ problems: onlyProblems.checked ? 'yes' : '' });
const more = byId('more');
more.onclick = () => {
  more.ariaExpanded = String(byId('toolbar').classList.toggle('is-open'));
};

export function renderToolbar(view: DocumentKind | 'cards'): void {
  const { hello, shown } = store;
  const facts = shown[0]?.facts;
  setText(byId('title'), facts?.title ?? 'Scrollwork');
  setText(byId('tab-title'), facts ? `${facts.title} – Scrollwork` : 'Scrollwork');
  const tabs = ['cards', ...(facts?.documents ?? [])] as const;
  const labelOf = (tab: keyof typeof TABS) => (tab === 'cards' && facts?.noun === 'piece' ? 'Pieces' : TABS[tab]);
  refill(byId('tabs'), tabs.map(labelOf), () =>
    tabs.map((tab) => button(labelOf(tab), '', () => choose({ view: tab }, true))),
  );
  for (const [index, tab] of [...byId('tabs').children].entries())
    tab.ariaCurrent = tabs[index] === view ? 'page' : null;

  if (search.value !== choices.q) search.value = choices.q;
  onlyProblems.checked = choices.problems !== '';
  search.placeholder = search.ariaLabel = `Search the ${facts?.noun ?? 'card'}s`;
  offer('component', components());
  offer(
    'sheets',
    filesOf(view).map(({ name, title }) => [name, title]),
    chosenFile(view)?.name,
  );
  offer('category', kinds('category', 'All categories'));
  offer('type', kinds('type', 'All types'));
  offer('side', facts?.hasBacks ? SIDES : []);
  const [main = '', beside = ''] = hello?.shown ?? [];
  const languages = (hello?.languages ?? []).map((code) => [code, languageName(code)] as const);
  const others = languages.filter(([code]) => code !== main).map(([code, name]) => [code, `Beside ${name}`] as const);
  offer('lang', languages, main);
  for (const prefix of ['', 'large-']) {
    offer('beside', [['', 'One language'], ...others], beside, `${prefix}beside`);
    offer('vision', VISIONS, choices.vision, `${prefix}vision`);
  }
  document.body.dataset.vision = choices.vision;
  document.body.dataset.view = view;
}

function components(): Options {
  const [deck] = store.shown;
  const counts = countsOf([...(deck?.cards.values() ?? [])].map(({ component }) => component));
  const all =
    deck?.facts.components.map(({ name, title }) => [name, `${title} (${counts.get(name) ?? 0})`] as const) ?? [];
  return all.length > 1 ? [['', 'All components'], ...all] : [];
}

/** The kind that is chosen stays in the list, even when no card has it any more. */
function kinds(field: 'category' | 'type', all: string): Options {
  const counts = new Map<string, number>();
  for (const card of store.shown[0]?.cards.values() ?? []) counts.set(card[field], (counts.get(card[field]) ?? 0) + 1);
  counts.set(choices[field], counts.get(choices[field]) ?? 0);
  counts.delete('');
  return [['', all], ...Array.from(counts, ([kind, count]) => [kind, `${kind} (${count})`] as const)];
}
