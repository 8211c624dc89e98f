type Child = Node | string | false | undefined;

/** Makes an element. A string among its children is always text, and never markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = '',
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  fill(element, ...children);
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

/** A deck's words may run either way, whatever the page's do. */
export function words(text: string, className = ''): HTMLElement {
  return Object.assign(make('span', className, text), { dir: 'auto' });
}

export function button(label: Child, className: string, onClick: () => void): HTMLButtonElement {
  return Object.assign(make('button', className, label), { type: 'button', onclick: onClick });
}

/** An element of index.html. */
export function find<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const element = document.getElementById(id);
  if (element instanceof kind) return element;
  throw new Error(`the page has no ${id}`);
}

export const byId = (id: string): HTMLElement => find(id, HTMLElement);

export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

const sources = new WeakMap<Element, string>();

/** Fills an element only if what it shows has changed, so that focus and selection within it last. */
export function refill(element: Element, source: unknown, children: () => Child[]): void {
  const key = JSON.stringify(source) ?? '';
  if (sources.get(element) === key) return;
  sources.set(element, key);
  fill(element, ...children());
}

export const pluralised = (count: number, one: string, many = `${one}s`): string =>
  `${count.toLocaleString('en')} ${count === 1 ? one : many}`;

const languageNames = new Intl.DisplayNames('en', { type: 'language' });

export const languageName = (code: string): string =>
  code === 'pseudo' ? 'Pseudo (a test)' : (languageNames.of(code) ?? code);
