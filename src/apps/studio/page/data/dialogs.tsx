import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { countsOf } from '../../../../engine/base/collections.ts';
import { grouped } from '../../../../engine/base/messages.ts';
import { Button, Check, Dialog, Field } from '../../../ui/controls.tsx';
import { IconPicker } from '../pickers/icon-picker.tsx';
import { PicturePicker } from '../pickers/picture-picker.tsx';
import { plain } from '../pickers/search.ts';
import { bare, compareTexts, valueIn } from './arrange.ts';
import { addColumn, setCell } from './commands.ts';
import { putPicture } from './pictures.ts';
import { change } from './saving.ts';
import { active, arrange, arrangement, editorAt, select, table, textAt } from './sheet.ts';
import { asking, field, insertText, rest, typing } from './typing.ts';

const MOST_VALUES = 200;

function onClose(): void {
  asking.value = undefined;
}

/** Chromium gives the text box its focus back, but not its caret. */
function backToCell(): void {
  field.current?.focus({ preventScroll: true });
  if (typing.value) field.current?.setSelectionRange(typing.value.caret, typing.value.caret);
  else rest();
}

const askFor = (kind: 'icon' | 'picture') => () => {
  asking.value = { kind };
};

export function Dialogs() {
  const [open, { index, column }] = [asking.value, active.value];
  const wasOpen = useRef(open);
  useLayoutEffect(() => {
    if (wasOpen.current && !open) backToCell();
    wasOpen.current = open;
  }, [open]);
  if (!open) return null;
  const value = textAt(index, column);
  switch (open.kind) {
    case 'icon': {
      const onPicture = editorAt(index, column)?.kind === 'picture' ? askFor('picture') : undefined;
      return (
        <IconPicker
          value={value}
          onPick={(name) => setCell(index, column, name)}
          onClose={onClose}
          onPicture={onPicture}
        />
      );
    }
    case 'icon-in-text':
      return <IconPicker onPick={(name) => typing.value && insertText(`:${name}:`)} onClose={onClose} />;
    case 'picture':
      return (
        <PicturePicker
          value={value}
          onPick={(picture) => putPicture(picture, index, column)}
          onClose={onClose}
          onIcon={askFor('icon')}
        />
      );
    case 'filter':
      return <FilterDialog column={open.column} />;

    default:
      return <HeadingDialog column={open.column} isNew={open.kind === 'add-column'} />;
  }
}

/** A new column goes after `column`, or last. */
function HeadingDialog({ column, isNew }: { column: number; isNew: boolean }) {
  const { columns, unusedFields } = table.value;
  const [own, form] = [columns[column], useId()];
  const [typed, setTyped] = useState(isNew ? '' : (own?.heading ?? ''));
  const isTaken = columns.some((other) => (isNew || other !== own) && bare(other.heading) === bare(typed));
  const save = (heading: string) => {
    onClose();
    if (isNew) {
      addColumn(heading, own?.key);
      select({ ...active.value, column: own ? column + 1 : Infinity });
    } else if (own && heading !== own.heading) change({ kind: 'rename-column', column: own.key, heading });
  };
  const fields = unusedFields.filter((name) => !isNew || name.includes(plain(typed.trim())));
  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button class="primary" type="submit" form={form} disabled={isTaken || !typed.trim()}>
        {isNew ? 'Add' : 'Rename'}
      </Button>
    </>
  );
  return (
    <Dialog title={isNew ? 'Add a column' : 'Rename the column'} class="of-column" onClose={onClose} actions={actions}>
      <form
        id={form}
        onSubmit={(event) => {
          event.preventDefault();
          save(typed.trim());
        }}
      >
        <Field label="Heading">
          <input
            type="text"
            dir="auto"
            autofocus
            autocomplete="off"
            value={typed}
            onFocus={({ currentTarget }) => currentTarget.select()}
            onInput={({ currentTarget }) => setTyped(currentTarget.value)}
          />
        </Field>
      </form>
      {isTaken && typed.trim() && <p class="error">There is a column with this heading already.</p>}
      {!isNew && <p class="quiet">A layout that shows this column goes on showing it.</p>}
      {fields[0] && (
        <div>
          <p class="quiet">Any heading will do. This game knows what to do with these:</p>
          <p class="fields">
            {fields.map((name) => (
              <Button key={name} onClick={() => save(name)}>
                {name}
              </Button>
            ))}
          </p>
        </div>
      )}
    </Dialog>
  );
}

function FilterDialog({ column }: { column: number }) {
  const [search, setSearch] = useState('');
  const { key = '', heading } = table.value.columns[column] ?? {};
  const filters = Object.entries(arrangement.value.hidden ?? {});
  const hidden = new Set(filters.find(([each]) => each === key)?.[1]);
  const counts = countsOf(table.value.rows.map((row) => valueIn(table.value, row, column)));
  const found = [...counts.keys()].filter((text) => plain(text).includes(plain(search))).sort(compareTexts);
  const showOnly = (isShown: (text: string) => boolean) => {
    const texts = [...counts.keys()].filter((text) => !isShown(text));
    const others = filters.filter(([each]) => each !== key);
    arrange({ hidden: Object.fromEntries(texts.length > 0 ? [...others, [key, texts]] : others) });
  };
  const actions = (
    <>
      <Button onClick={() => showOnly(() => true)}>All</Button>
      <Button onClick={() => showOnly(() => false)}>None</Button>
      {search && <Button onClick={() => showOnly((text) => plain(text).includes(plain(search)))}>Only these</Button>}
      <span class="spacer" />
      <Button class="primary" onClick={onClose}>
        Done
      </Button>
    </>
  );
  return (
    <Dialog title={`Filter by ${heading}`} class="of-column" onClose={onClose} actions={actions}>
      <input
        type="search"
        aria-label="Search the values"
        placeholder="Search the values"
        autofocus
        onInput={({ currentTarget }) => setSearch(currentTarget.value)}
      />
      <div class="values">
        {found.slice(0, MOST_VALUES).map((text) => (
          <Check
            key={text}
            checked={!hidden.has(text)}
            onChange={(isOn) => showOnly((each) => (each === text ? isOn : !hidden.has(each)))}
          >
            <bdi>{text || '(empty)'}</bdi> <span class="quiet">{grouped(counts.get(text) ?? 0)}</span>
          </Check>
        ))}
        {found.length > MOST_VALUES && (
          <p class="quiet">Search to see the other {grouped(found.length - MOST_VALUES)}.</p>
        )}
        {found.length === 0 && <p class="quiet">No cell has this.</p>}
      </div>
    </Dialog>
  );
}
