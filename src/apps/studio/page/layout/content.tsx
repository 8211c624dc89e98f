// What a layer shows, and when: the words of a text, an icon or a picture, and its condition.

import { Braces } from 'lucide-preact';
import { useId, useRef, useState } from 'preact/hooks';
import { remember, splitIntoRuns } from '../../../../engine/base/collections.ts';
import { numberFrom } from '../../../../engine/base/values.ts';
import type { Condition, ContentPart, Layer } from '../../../../engine/edit/layout/model.ts';
import { choose } from '../../../ui/choices.ts';
import { Button, type Options, Select } from '../../../ui/controls.tsx';
import { MenuButton } from '../../../ui/menu.tsx';
import { IconPicker } from '../pickers/icon-picker.tsx';
import { PicturePicker } from '../pickers/picture-picker.tsx';
import { Thumbnail } from '../pickers/thumbnail.tsx';
import { focusStage } from './commands.ts';
import { attributeOf, Binding, Choice, columnOptions, Entry, including, Section, set } from './fields.tsx';
import { card, change, isBusy, keysIn, materials, parentOf, select, selected, whenReady } from './state.ts';

const codeIn = (parts: readonly ContentPart[]) => parts.map((part) => ('code' in part ? part.code : '')).join('');

/** `title`, for `{{@face.title}}`. */
const topicOf = (code: string) =>
  /^\{\{[@\w.]*?(\w+)(\.value)?\}\}$/.exec(code)?.[1]?.replace('this', 'text') ?? 'text';

const EditCard = () => (
  <Button class="link" onClick={() => choose({ screen: 'data', card: card.value?.id }, true)}>
    Edit this card
  </Button>
);

const squeezed = (text: string) => text.replace(/\s/g, '');

/** The words are typed as one text, in which `{cost}` stands for a column, and `{automatic title}` for code. */
export function Words({ layer: { key, content = [] } }: { layer: Layer }) {
  const area = useRef<HTMLTextAreaElement>(null);
  const [typed, setTyped] = useState<string>();
  const tokens = useRef(new Map<string, readonly ContentPart[]>()).current;
  const tokenOf = (parts: readonly ContentPart[]) => {
    const [first] = parts;
    if (!first || 'words' in first) return first?.words ?? '';
    const name = 'column' in first ? first.column : `automatic ${topicOf(codeIn(parts))}`;
    for (let count = 1; ; count++) {
      const token = `{${name}${count > 1 ? ` ${count}` : ''}}`;
      if (JSON.stringify(remember(tokens, token, () => parts)) === JSON.stringify(parts)) return token;
    }
  };
  const columns = materials.value.columns.map(({ name }) => [name, tokenOf([{ column: name }])] as const);
  const isBetweenCode = (part: ContentPart) =>
    'words' in part && part.words.trim() === '' && 'code' in (content[content.indexOf(part) + 1] ?? {});
  const saved = splitIntoRuns(content, (part, first) => 'code' in first && ('code' in part || isBetweenCode(part)))
    .map(tokenOf)
    .join('');
  // The template does not keep a space at the end, but the next word needs it.
  const text = typed !== undefined && (isBusy.value || squeezed(typed) === squeezed(saved)) ? typed : saved;
  const piecesOf = (whole: string) => whole.split(/(\{[^{}]+\})/).filter(Boolean);
  const save = (next: string) => {
    const parts: ContentPart[] = [];
    for (const piece of piecesOf(next)) {
      const [last, part] = [parts.at(-1), tokens.get(piece)];
      if (!part && last && 'words' in last) parts.splice(-1, 1, { words: last.words + piece });
      else parts.push(...(part ?? [{ words: piece }]));
    }
    setTyped(next);
    change({ type: 'content', key, content: parts }, { run: `words ${key}`, typed: next });
  };
  const insert = (token: string) => {
    const box = area.current;
    if (!box) return;
    if (text === 'Text') box.select();
    box.setRangeText(token, box.selectionStart, box.selectionEnd, 'end');
    save(box.value);
    setTimeout(() => box.focus());
  };
  const code = codeIn(content);
  const unknown = piecesOf(text).find((piece) => /^\{[^{}]+\}$/.test(piece) && !tokens.has(piece));
  return (
    <Section title="Words">
      <div class="words">
        <p aria-hidden="true" dir="auto">
          {piecesOf(text).map((piece) => (tokens.has(piece) ? <mark>{piece}</mark> : piece))}{' '}
        </p>
        <textarea
          ref={area}
          aria-label="Words"
          dir="auto"
          data-saves
          spellcheck={false}
          value={text}
          onInput={({ currentTarget }) => save(currentTarget.value)}
          onKeyDown={({ key }) => key === 'Escape' && focusStage()}
        />
      </div>
      {unknown && <p class="remark">No column is called “{unknown.slice(1, -1)}”, so that prints as it is.</p>}
      {code && (
        <p class="remark" title={code}>
          What is automatic is put together from each card. Columns and words can take its place.
        </p>
      )}
      <div class="pair">
        <MenuButton icon={Braces} items={columns.map(([label, token]) => ({ label, run: () => insert(token) }))}>
          Put in a column
        </MenuButton>
        {content.some((part) => 'column' in part) && <EditCard />}
      </div>
    </Section>
  );
}

export function Source({ kind }: { kind: 'icon' | 'picture' }) {
  const [isPicking, setPicking] = useState(false);
  const name = kind === 'icon' ? 'name' : 'href';
  const { value, column } = attributeOf(name) ?? {};
  const picker = { value, onClose: () => setPicking(false) };
  return (
    <Section title={kind === 'icon' ? 'Icon' : 'Picture'}>
      <Button class="source" title={`Choose another ${kind}`} onClick={() => setPicking(true)}>
        {value && !value.startsWith('data:') && <Thumbnail name={value} />}
        <bdi>
          {value?.replace(/^data:.*/s, '').replace(/^.*\//, '') || `Choose ${kind === 'icon' ? 'an' : 'a'} ${kind}…`}
        </bdi>
      </Button>
      <Binding label="Column" name={name} kind={kind} />
      {column && (
        <p class="remark">
          Choosing one here gives it to every card. <EditCard />
        </p>
      )}
      {kind === 'picture' && <Choice label="Fit" name="fit" usual="contain" options={FITS} />}
      {isPicking && kind === 'icon' && <IconPicker {...picker} onPick={(icon) => set({ name: icon })} />}
      {isPicking && kind === 'picture' && (
        <PicturePicker
          {...picker}
          onPick={(picture) => change({ type: 'set', keys: keysIn(selected.value), attributes: {} }, { picture })}
        />
      )}
    </Section>
  );
}

const FITS: Options = [
  ['contain', 'Show all of it'],
  ['cover', 'Fill the box'],
  ['stretch', 'Stretch'],
];

const TESTS: Options<Condition['test']> = [
  ['filled', 'is filled in'],
  ['empty', 'is empty'],
  ['is', 'is'],
  ['is-not', 'is not'],
  ['more', 'is more than'],
  ['less', 'is less than'],
  ['includes', 'includes'],
];

/** No column has this name, since a heading is trimmed. */
const OTHER = ' other';

export function ShownWhen({ layer }: { layer: Layer }) {
  const list = useId();
  const { condition } = layer;
  const parent = parentOf(layer);
  const rule = condition?.rule;
  const values = materials.value.columns.find(({ name }) => name === rule?.column)?.values ?? [];
  const save = (
    column: string,
    test: Condition['test'],
    typed = String(rule && 'value' in rule ? rule.value : (values[0] ?? '')),
  ) => {
    const isOrder = test === 'more' || test === 'less';
    const value = isOrder ? (numberFrom(typed) ?? 0) : String(numberFrom(typed)) === typed ? Number(typed) : typed;
    const next: Condition = test === 'filled' || test === 'empty' ? { column, test } : { column, test, value };
    whenReady(() => change({ type: 'condition', keys: keysIn(selected.value), condition: column ? next : null }));
  };
  if (condition && parent?.kind === 'choice')
    return (
      <Section title="Show">
        <p>
          Only when {condition.words}.{' '}
          <Button class="link" onClick={() => select(parent.key)}>
            Change that
          </Button>
        </p>
      </Section>
    );
  const when = columnOptions().map(([name]) => [name, `Only when “${name}”…`] as const);
  const chosen = rule?.column ?? (condition ? OTHER : '');
  return (
    <Section title="Show">
      <Select
        label="Show"
        value={chosen}
        options={including([['', 'On every card'], ...when], chosen, `Only when ${rule?.column ?? condition?.words}`)}
        onChange={(column) => save(column, 'filled')}
      />
      {rule && (
        <div class="pair">
          <Select label="Test" value={rule.test} options={TESTS} onChange={(test) => save(rule.column, test)} />
          {'value' in rule && (
            <Entry
              label="Value"
              list={list}
              value={String(rule.value)}
              onEnter={(text) => save(rule.column, rule.test, text)}
            />
          )}
          <datalist id={list}>
            {values.map((value) => (
              <option key={value} value={value} />
            ))}
          </datalist>
        </div>
      )}
      {condition?.holds === false && <p class="remark">That is not so on this card.</p>}
    </Section>
  );
}
