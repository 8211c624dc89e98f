import { choices, choose, followChoices } from './choices.ts';
import { DocumentView } from './document-view.ts';
import { byId, find } from './dom.ts';
import { chosenCards, Gallery } from './gallery.ts';
import { LargeView } from './large-view.ts';
import { setExtent } from './picture.ts';
import { ProblemPanel } from './problems.ts';
import { Connection, Store } from './store.ts';
import { Toolbar } from './toolbar.ts';

const store = new Store();
const toolbar = new Toolbar(store);
const gallery = new Gallery(store);
const documents = new DocumentView(store);
const panel = new ProblemPanel(store);
const large = new LargeView(store, (id) => gallery.focus(id));

const connection = new Connection(
  (message) => {
    // The server was restarted with another version of Scrollwork.
    if (message.kind === 'hello' && store.hello && message.build !== store.hello.build) location.reload();
    const isSwitch = message.kind === 'hello' && store.hello?.shown.join() !== message.shown.join();
    store.isConnected = true;
    store.receive(message);
    // The cards of another language follow at once, and an empty page in between would lose the scroll position.
    if (!isSwitch) render();
  },
  () => {
    store.isConnected = false;
    panel.render();
  },
);

const scrolls = new Map<string, number>();
let shownView = '';

function render(): void {
  connection.follow([choices.lang, choices.beside]);
  const facts = store.shown[0]?.facts;
  const view = facts?.documents.find((kind) => kind === choices.view) ?? 'cards';
  if (view !== shownView) scrolls.set(shownView, scrollY);
  if (facts) {
    setExtent(document.body, facts.size);
    for (const name of ['bleed', 'safe'] as const) document.body.style.setProperty(`--${name}`, String(facts[name]));
  }
  const cards = chosenCards(store);
  toolbar.render(view);
  byId('cards').hidden = view !== 'cards';
  byId('document').hidden = view === 'cards';
  gallery.render(cards);
  if (view !== 'cards') documents.render(view);
  panel.render();
  large.render(cards);
  if (view !== shownView) scrollTo(0, scrolls.get(view) ?? 0);
  shownView = view;
}

addEventListener('keydown', (event) => {
  const { key, target } = event;
  if (find('large', HTMLDialogElement).open || event.metaKey || event.isComposing) return;
  const isSearching = target === toolbar.search;
  if (key === '/' && !isSearching) {
    if (shownView !== 'cards') choose({ view: 'cards' }, true);
    toolbar.search.focus();
    toolbar.search.select();
  } else if (isSearching && (key === 'Enter' || key === 'ArrowDown')) gallery.focus();
  else if (key === 'Escape' && panel.isOpen) panel.setOpen(false);
  else if (key === 'Escape' && choices.q) choose({ q: '' });
  else if (key.startsWith('Arrow') && target === document.body && shownView === 'cards' && scrollY === 0)
    gallery.focus();
  else return;
  event.preventDefault();
});

followChoices(render);
render();
