import { effect } from '@preact/signals';
import { Shapes } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { parseColour, toHex } from '../../../../engine/base/colour.ts';
import { Button } from '../../../ui/controls.tsx';
import { keysOf } from '../../../ui/words.ts';
import { readPictures } from '../pickers/dropping.ts';
import { Thumbnail } from '../pickers/thumbnail.tsx';
import { clear, copied, paste } from './commands.ts';
import { edges, GUTTER, topOf, widths } from './geometry.ts';
import { dropPictures } from './pictures.ts';
import { cellId, Swatch } from './rows.tsx';
import { active, headingOf, type Spot, table } from './sheet.ts';
import { accept, asking, commit, field, onInput, replaceText, rest, suggestions, typing } from './typing.ts';

const MOST_OPTIONS = 200;

/** Lies on a cell, and stays with it if that is in the label column. */
export function OnCell({ position, column, children }: Spot & { children: ComponentChildren }) {
  const isLabel = column === table.value.labelColumn;
  const place = { marginLeft: `${edges.value[column]}px`, width: `${widths.value[column]}px` };
  return (
    <div class="on-cell" style={{ top: `${topOf(position)}px` }}>
      <div style={{ ...place, left: isLabel ? `${GUTTER}px` : 'auto' }}>{children}</div>
    </div>
  );
}

/** Moves what has been laid on a cell, as far as it must to be seen whole. */
export function keepInView(element: HTMLElement | null, onTooLow: (by: number) => void): void {
  const scroller = element?.closest('.sheet');
  if (!element || !scroller) return;
  element.style.translate = '';
  const [own, { left, top }] = [element.getBoundingClientRect(), scroller.getBoundingClientRect()];
  const over = Math.min(own.right + 4 - left - scroller.clientWidth, own.left - left);
  if (over > 4) element.style.translate = `${-over}px`;
  if (own.bottom > top + scroller.clientHeight) onTooLow(own.bottom - top - scroller.clientHeight);
}

function onClipboard(event: ClipboardEvent): void {
  const { type, clipboardData } = event;
  if (typing.value || !clipboardData) return;
  event.preventDefault();
  const [{ index, column }, text] = [active.value, clipboardData.getData('text/plain')];
  if (type !== 'paste') clipboardData.setData('text/plain', copied());
  // A spreadsheet offers a picture of its cells as well, and a file manager offers the file's name.
  else if (clipboardData.files[0] && (!text || text.includes(clipboardData.files[0].name)))
    readPictures(clipboardData.files).then((pictures) => dropPictures(pictures, index, column));
  else if (clipboardData.types.includes('text/plain')) paste(text);
  if (type === 'cut') clear();
}

/** Another window or the icon picker may take the focus for a while. */
function onBlur({ relatedTarget }: FocusEvent): void {
  const isOwn = (relatedTarget as Element | null)?.closest('.cell-editor');
  if (!isOwn && !asking.value && document.activeElement !== field.current) commit();
}

/** The text box, which is out of sight until something is typed, and what helps with the cell's kind. */
export function CellEditor({ onKeyDown }: { onKeyDown: (event: KeyboardEvent) => void }) {
  const [{ position, column, index }, now, { options, isIcon }] = [active.value, typing.value, suggestions.value];
  const [element, kind] = [useRef<HTMLDivElement>(null), now?.editor.kind];
  useLayoutEffect(() => {
    const stop = effect(rest);
    // This comes before the outbox asks whether anything is unsaved.
    addEventListener('beforeunload', commit, true);
    if (!document.activeElement?.closest('dialog')) field.current?.focus({ preventScroll: true });
    return () => {
      stop();
      removeEventListener('beforeunload', commit, true);
      commit();
    };
  }, []);
  useLayoutEffect(() => {
    if (!field.current) return;
    field.current.style.height = '';
    if (!now) return;
    field.current.style.height = `${field.current.scrollHeight}px`;
    keepInView(element.current, (by) => element.current?.closest('.sheet')?.scrollBy(0, by + 8));
    document.getElementById(`suggestion-${now.lit}`)?.scrollIntoView({ block: 'nearest' });
  }, [now?.text, now?.lit, options.length]);
  const askForIcon = () => {
    if (typing.value) typing.value = { ...typing.value, caret: field.current?.selectionEnd ?? 0 };
    asking.value = { kind: 'icon-in-text' };
  };
  const colour = now && parseColour(now.text);
  return (
    <OnCell position={position} column={column}>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it only keeps the focus in the text box. */}
      <div
        ref={element}
        class={`cell-editor ${now ? `is-open of-${kind}` : ''}`}
        onMouseDown={(event) => (event.target as Element).matches('textarea') || event.preventDefault()}
      >
        <textarea
          ref={field}
          rows={1}
          dir="auto"
          autocomplete="off"
          spellcheck={kind === 'long-text'}
          data-saves={now ? undefined : ''}
          aria-label={`${headingOf(table.value.columns[column])}, row ${index + 1}`}
          aria-controls={options[0] ? 'suggestions' : 'cells'}
          aria-autocomplete="list"
          aria-activedescendant={now ? options[now.lit] && `suggestion-${now.lit}` : cellId(position, column)}
          aria-describedby="cell-note"
          onKeyDown={(event) => {
            if (kind !== 'long-text' || event.key !== 'e' || !(event.ctrlKey || event.metaKey)) return onKeyDown(event);
            event.preventDefault();
            askForIcon();
          }}
          onInput={onInput}
          onBlur={onBlur}
          onCopy={onClipboard}
          onCut={onClipboard}
          onPaste={onClipboard}
        />
        {options[0] && (
          <div id="suggestions" role="listbox" aria-label="Suggestions" tabIndex={-1}>
            {options.slice(0, MOST_OPTIONS).map(({ value, label }, at) => (
              <button
                key={value}
                id={`suggestion-${at}`}
                type="button"
                role="option"
                class="plain"
                tabIndex={-1}
                aria-selected={at === now?.lit}
                onClick={() => accept(at) && commit()}
              >
                {isIcon && label && <Thumbnail name={label} />}
                {kind === 'colour' && <Swatch text={value} />}
                {isIcon ? label : value}
                {!isIcon && label && label.toLowerCase() !== value && <span class="quiet">{label}</span>}
              </button>
            ))}
          </div>
        )}
        {kind === 'long-text' && (
          <p class="editor-tools">
            <Button class="plain" icon={Shapes} keys="Ctrl+E" tabIndex={-1} onClick={askForIcon}>
              Insert icon
            </Button>
            <span class="quiet">
              <b>**bold**</b> <i>*italic*</i> · {keysOf('Shift+Enter')}: new line
            </span>
          </p>
        )}
        {kind === 'colour' && (
          <label class="editor-tools">
            <input
              type="color"
              tabIndex={-1}
              value={colour ? toHex(colour) : '#808080'}
              onInput={({ currentTarget }) => replaceText(currentTarget.value)}
              onChange={() => field.current?.focus()}
            />
            Mix a colour
          </label>
        )}
      </div>
    </OnCell>
  );
}
