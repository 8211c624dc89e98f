import { useLayoutEffect, useState } from 'preact/hooks';
import { Dialog } from '../../../ui/controls.tsx';
import { sentence } from '../../../ui/words.ts';
import './editor.css';

const MOST_ROWS = 200;

type Row = readonly [value: string, name: string, detail: string];

interface ListPickerProps {
  readonly title: string;
  readonly rows: readonly Row[];
  /** The row that the search itself spells out, which comes first. */
  readonly typedRow?: (search: string) => Row | undefined;
  /** What to say if there are no rows. */
  readonly nothing: string;
  readonly onPick: (value: string) => void;
  readonly onClose: () => void;
}

/** A search box over a list. The focus stays in the box, while the arrows move in the list. */
export function ListPicker({ title, rows, typedRow, nothing, onPick, onClose }: ListPickerProps) {
  const [{ search, at }, setState] = useState({ search: '', at: 0 });
  const words = search.toLowerCase().split(/\s+/);
  const matching = rows.filter((row) => words.every((word) => row.join(' ').toLowerCase().includes(word)));
  const typed = typedRow?.(search);
  const all = typed ? [typed, ...matching.filter(([value]) => value !== typed[0])] : matching;
  const found = all.slice(0, MOST_ROWS);
  useLayoutEffect(() => document.getElementById(`offer-${at}`)?.scrollIntoView({ block: 'nearest' }), [at]);
  const pick = (value: string) => {
    onClose();
    onPick(value);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) setState({ search, at: Math.max(0, Math.min(at + step, found.length - 1)) });
    else if (event.key === 'Enter' && found[at] && !event.isComposing) pick(found[at][0]);
    else return;
    event.preventDefault();
  };
  return (
    <Dialog title={title} class="list-picker" onClose={onClose}>
      <input
        role="combobox"
        aria-label="Search"
        placeholder="Search"
        aria-controls="offers"
        aria-expanded={found.length > 0}
        aria-activedescendant={found[at] && `offer-${at}`}
        autofocus
        value={search}
        onInput={({ currentTarget }) => setState({ search: currentTarget.value, at: 0 })}
        onKeyDown={onKeyDown}
      />
      <div id="offers" role="listbox" aria-label="Found" hidden={found.length === 0}>
        {found.map(([value, name, detail], index) => (
          <button
            key={value}
            id={`offer-${index}`}
            type="button"
            role="option"
            class="plain"
            tabIndex={-1}
            aria-selected={index === at}
            onClick={() => pick(value)}
          >
            <bdi>{name}</bdi>
            <bdi class="quiet">{detail}</bdi>
          </button>
        ))}
      </div>
      {found.length === 0 && <p class="quiet">{rows.length > 0 ? 'Nothing has these words.' : sentence(nothing)}</p>}
      {all.length > found.length && <p class="quiet">There are {all.length - found.length} more. Search for them.</p>}
    </Dialog>
  );
}
