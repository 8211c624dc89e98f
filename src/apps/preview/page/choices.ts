const DEFAULTS = {
  view: 'cards',
  q: '',
  component: '',
  sheets: '',
  category: '',
  type: '',
  problems: '',
  lang: '',
  beside: '',
  side: 'face',
  vision: '',
  guides: 'trim,bleed,safe',
  card: '',
};

export type Choices = typeof DEFAULTS;

export const NO_FILTERS = { q: '', component: '', category: '', type: '', problems: '' };

const NAMES = Object.keys(DEFAULTS) as (keyof Choices)[];

function fromAddress(): Choices {
  const given = new URLSearchParams(location.hash.slice(1));
  return Object.fromEntries(NAMES.map((name) => [name, given.get(name) ?? DEFAULTS[name]])) as Choices;
}

/** All that the user has chosen. It lives in the address, so it outlasts a reload and can be bookmarked. */
export const choices: Readonly<Choices> = fromAddress();

let onChange = () => {};

export function followChoices(listener: () => void): void {
  onChange = listener;
  addEventListener('hashchange', () => {
    Object.assign(choices, fromAddress());
    onChange();
  });
}

/** With `isStep`, the browser's Back button undoes it. */
export function choose(changes: Partial<Choices>, isStep = false): void {
  Object.assign(choices, changes);
  const changed = NAMES.filter((name) => choices[name] !== DEFAULTS[name]).map((name) => [name, choices[name]]);
  onChange();
  history[isStep ? 'pushState' : 'replaceState'](null, '', `#${new URLSearchParams(changed)}`);
}
