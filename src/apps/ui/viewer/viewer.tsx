// The cards and the pages of a deck, to look through. It is the preview's page, and the studio's gallery.

import type { ComponentChildren, ComponentType } from 'preact';
import { useCallback, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { DocumentKind, DocumentName } from '../../live/protocol.ts';
import { choose, chosen } from '../choices.ts';
import { Button, dialogs } from '../controls.tsx';
import { deck } from '../deck.ts';
import { Document, SheetsChoice } from './document.tsx';
import { BesideChoice, Filters, LanguageChoice, VisionChoice, VisionFilter } from './filters.tsx';
import { focusGallery, Gallery } from './gallery.tsx';
import { OpenCard } from './open-card.tsx';
import './viewer.css';

const TABS = { sheets: 'Sheets', backs: 'Backs', charts: 'Charts', rulebook: 'Rulebook' };

interface ViewerProps {
  /** What stands before and after the tabs. */
  readonly title?: ComponentChildren;
  readonly status?: ComponentChildren;
  /** The name in the address that holds the open card. `card` follows it. */
  readonly openName: string;
  readonly cardActions?: ComponentChildren;
  readonly DocumentActions: ComponentType<DocumentName>;
}

export function Viewer({ title, status, openName, cardActions, DocumentActions }: ViewerProps) {
  const { documents = [], noun = 'card' } = deck.value?.facts ?? {};
  const kind = documents.find((each) => each === chosen('view'));
  const [root, search] = [useRef<HTMLDivElement>(null), useRef<HTMLInputElement>(null)];
  const [hasOptions, setHasOptions] = useState(false);
  // The last document stays, so that coming back to it finds its pages and their place.
  const lastKind = useRef(kind);
  lastKind.current = kind ?? lastKind.current;
  useScrollOf(kind, root);

  const openId = chosen(openName);
  const goTo = useCallback(
    (id: string, isStep = false) => choose({ ...(id && { card: id }), [openName]: id }, isStep),
    [],
  );
  const onOpen = useCallback((id: string) => goTo(id, true), []);
  useLayoutEffect(() => {
    if (!openId) return;
    // A card that was opened from a list of problems gives the focus back to that.
    const refocus = () => chosen(openName) || document.activeElement?.closest('.problem') || focusGallery(openId);
    return () => queueMicrotask(refocus);
  }, [openId]);

  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const { key, target } = event;
      if (dialogs.value.length > 0 || event.metaKey || event.isComposing || event.defaultPrevented) return;
      const isSearching = target === search.current;
      if (key === '/' && !isSearching) {
        if (kind) choose({ view: '' }, true);
        const select = () => {
          search.current?.focus();
          search.current?.select();
        };
        if (kind) setTimeout(select);
        else select();
      } else if (isSearching && (key === 'Enter' || key === 'ArrowDown')) focusGallery();
      else if (key === 'Escape' && chosen('q')) choose({ q: '' });
      else if (key.startsWith('Arrow') && target === document.body && !kind && scrollY === 0) focusGallery();
      else return;
      event.preventDefault();
    };
    const listening = new AbortController();
    addEventListener('keydown', onKey, listening);
    addEventListener('redrawn', glow, listening);
    return () => listening.abort();
  }, [kind]);

  return (
    <div class="viewer" ref={root}>
      <VisionFilter />
      <div class="viewer-head">
        <div class="masthead">
          {title}
          <nav aria-label="What to show">
            {[undefined, ...documents].map((view) => (
              <Button key={view} class="plain" aria-current={view === kind} onClick={() => choose({ view }, true)}>
                {view ? TABS[view] : noun === 'piece' ? 'Pieces' : 'Cards'}
              </Button>
            ))}
          </nav>
          {status}
        </div>
        <div class={`options ${hasOptions ? 'is-open' : ''}`}>
          <input
            ref={search}
            type="search"
            hidden={kind !== undefined}
            placeholder={`Search the ${noun}s`}
            aria-label={`Search the ${noun}s`}
            aria-keyshortcuts="/"
            autocomplete="off"
            dir="auto"
            value={chosen('q')}
            onInput={({ currentTarget }) => choose({ q: currentTarget.value })}
          />
          <Button class="more" aria-expanded={hasOptions} onClick={() => setHasOptions(!hasOptions)}>
            Options
          </Button>
          {kind ? <SheetsChoice kind={kind} /> : <Filters />}
          <LanguageChoice />
          <BesideChoice />
          <VisionChoice />
        </div>
      </div>
      <section class="gallery" aria-label="Cards" hidden={kind !== undefined}>
        <Gallery onOpen={onOpen} />
      </section>
      <section class="document" aria-label="Pages" hidden={!kind}>
        {lastKind.current && <Document kind={lastKind.current} Actions={DocumentActions} />}
      </section>
      {openId && deck.value && (
        <OpenCard id={openId} onGo={goTo}>
          {cardActions}
        </OpenCard>
      )}
    </div>
  );
}

/** Each tab keeps its place. The preview scrolls the window, and the studio only the viewer. */
function useScrollOf(kind: DocumentKind | undefined, root: { current: HTMLElement | null }): void {
  const { current: known } = useRef({ kind, tops: new Map<typeof kind, number>() });
  // It is read before the tab is hidden, which shortens the page.
  if (kind !== known.kind) known.tops.set(known.kind, scrollY + (root.current?.scrollTop ?? 0));
  known.kind = kind;
  useLayoutEffect(() => {
    for (const scroller of [window, root.current]) scroller?.scrollTo(0, known.tops.get(kind) ?? 0);
  }, [kind]);
}

/** Draws the eye to what a save changed. */
function glow({ target }: Event): void {
  if (!(target instanceof Element) || matchMedia('(prefers-reduced-motion)').matches) return;
  const filter = 'drop-shadow(0 0 2px #2f81f7) drop-shadow(0 0 4px #2f81f7)';
  (target.closest('.piece') ?? target).animate({ filter, offset: 0 }, { duration: 1200, easing: 'ease-in' });
}
