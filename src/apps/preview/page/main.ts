import { choices, choose, followChoices } from './choices.ts';
import { renderDocument } from './document-view.ts';
import { byId } from './dom.ts';
import { chosenCards, focusGallery, renderGallery } from './gallery.ts';
import { dialog, renderLargeView } from './large-view.ts';
import { isPanelOpen, renderProblems, setPanelOpen } from './problems.ts';
import { connect, store } from './store.ts';
import { renderToolbar, search } from './toolbar.ts';

const followLanguages = connect(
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
    renderProblems();
  },
);

const scrolls = new Map<string, number>();
let shownView = '';

function render(): void {
  followLanguages([choices.lang, choices.beside]);
  const facts = store.shown[0]?.facts;
  const view = facts?.documents.find((kind) => kind === choices.view) ?? 'cards';
  if (view !== shownView) scrolls.set(shownView, scrollY);
  if (facts) {
    for (const name of ['bleed', 'safe'] as const) document.body.style.setProperty(`--${name}`, String(facts[name]));
  }
  const cards = chosenCards();
  renderToolbar(view);
  byId('cards').hidden = view !== 'cards';
  byId('document').hidden = view === 'cards';
  renderGallery(cards);
  if (view !== 'cards') renderDocument(view);
  renderProblems();
  renderLargeView(cards);
  if (view !== shownView) scrollTo(0, scrolls.get(view) ?? 0);
  shownView = view;
}

addEventListener('keydown', (event) => {
  const { key, target } = event;
  if (dialog.open || event.metaKey || event.isComposing) return;
  const isSearching = target === search;
  if (key === '/' && !isSearching) {
    if (shownView !== 'cards') choose({ view: 'cards' }, true);
    search.focus();
    search.select();
  } else if (isSearching && (key === 'Enter' || key === 'ArrowDown')) focusGallery();
  else if (key === 'Escape' && isPanelOpen()) setPanelOpen(false);
  else if (key === 'Escape' && choices.q) choose({ q: '' });
  else if (key.startsWith('Arrow') && target === document.body && shownView === 'cards' && scrollY === 0)
    focusGallery();
  else return;
  event.preventDefault();
});

followChoices(render);
render();
