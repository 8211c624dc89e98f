import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { matching } from './search.ts';
import { Thumbnail } from './thumbnail.tsx';

const PAGE = 72;

interface ChooserProps {
  /** Of the search box. */
  readonly label: string;
  readonly groups: readonly (readonly [title: string, names: readonly string[]])[];
  /** It comes first, until something is typed. */
  readonly value?: string;
  readonly captionOf?: (name: string) => string;
  readonly onPick: (name: string) => void;
  /** What to show if there is nothing to choose from. */
  readonly nothing: (search: string) => ComponentChildren;
  /** More for the row of the search box. */
  readonly children?: ComponentChildren;
}

/** A search box over tiles. The focus stays in the box, while the arrows move among the tiles. */
export function Chooser({ label, groups, value, captionOf = String, onPick, nothing, children }: ChooserProps) {
  const [{ search, at, most }, setState] = useState({ search: '', at: 0, most: PAGE });
  const [id, list] = [useId(), useRef<HTMLDivElement>(null)];
  const tiles = useMemo(
    () =>
      groups.flatMap(([title, names]) => {
        const first = value && names.includes(value) ? [value, ...names.filter((name) => name !== value)] : names;
        return matching(first, search).map((name) => ({ title, name }));
      }),
    [groups, search],
  );
  const tileAt = (index: number) => document.getElementById(`${id}-${index}`);
  useLayoutEffect(() => tileAt(at)?.scrollIntoView({ block: 'nearest' }), [at, search]);
  /** The tile in the row below or above that is nearest across. */
  const beyond = (way: number) => {
    const from = tileAt(at);
    let [best, row] = [at, from?.offsetTop];
    for (let index = at + way, tile = tileAt(index); from && tile; index += way, tile = tileAt(index)) {
      const gap = (other: HTMLElement | null) => Math.abs((other?.offsetLeft ?? 0) - from.offsetLeft);
      if (tile.offsetTop !== row && best !== at) break;
      if (tile.offsetTop !== row || gap(tile) < gap(tileAt(best))) [best, row] = [index, tile.offsetTop];
    }
    return best;
  };
  const onKeyDown = (event: KeyboardEvent & { currentTarget: HTMLInputElement }) => {
    const { key, currentTarget: box } = event;
    const chosen = tiles[at];
    const next = {
      ArrowDown: () => beyond(1),
      ArrowUp: () => beyond(-1),
      ArrowLeft: at > 0 && (() => at - 1),
      ArrowRight: box.selectionStart === search.length && (() => Math.min(at + 1, tiles.length - 1)),
    }[key];
    if (event.isComposing || !chosen) return;
    if (next) setState({ search, at: next(), most: most + (at + PAGE / 2 > most ? PAGE : 0) });
    else if (key === 'Enter') onPick(chosen.name);
    else return;
    event.preventDefault();
  };
  const onScroll = () => {
    const { scrollTop = 0, scrollHeight = 0, clientHeight = 0 } = list.current ?? {};
    if (most < tiles.length && scrollTop + 1.5 * clientHeight > scrollHeight)
      setState({ search, at, most: most + PAGE });
  };
  return (
    <>
      <div class="search">
        <input
          type="text"
          role="combobox"
          aria-label={label}
          placeholder={label}
          aria-expanded={tiles.length > 0}
          aria-controls={id}
          aria-activedescendant={tiles[at] && `${id}-${at}`}
          autocomplete="off"
          spellcheck={false}
          autofocus
          value={search}
          onInput={({ currentTarget }) => setState({ search: currentTarget.value, at: 0, most: PAGE })}
          onKeyDown={onKeyDown}
        />
        {children}
      </div>
      {tiles.length === 0 && nothing(search)}
      <div ref={list} id={id} class="tiles" role="listbox" aria-label="Found" hidden={!tiles[0]} onScroll={onScroll}>
        {tiles.slice(0, most).flatMap(({ title, name }, index) => [
          groups.length > 1 && title !== tiles[index - 1]?.title && (
            <p key={title} aria-hidden="true">
              {title}
            </p>
          ),
          <button
            key={`${title} ${name}`}
            id={`${id}-${index}`}
            type="button"
            role="option"
            class="plain"
            tabIndex={-1}
            title={name}
            aria-selected={index === at}
            onClick={() => onPick(name)}
          >
            <Thumbnail name={name} />
            <span dir="auto">{captionOf(name)}</span>
          </button>,
        ])}
      </div>
    </>
  );
}
