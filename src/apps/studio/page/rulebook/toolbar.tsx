import { openSearchPanel } from '@codemirror/search';
import { Prec } from '@codemirror/state';
import { type EditorView, keymap } from '@codemirror/view';
import type { Signal } from '@preact/signals';
import {
  ArrowDownAZ,
  Bold,
  BookA,
  BookOpen,
  ChartColumn,
  CircleHelp,
  Columns2,
  Hash,
  Image,
  Italic,
  LayoutGrid,
  List,
  ListOrdered,
  MessageSquareText,
  Package,
  PanelLeft,
  Plus,
  RectangleVertical,
  Search,
  SeparatorHorizontal,
  Shapes,
  Superscript,
  Table,
  Type,
} from 'lucide-preact';
import { useState } from 'preact/hooks';
import type { PickedPicture } from '../../../../engine/edit/add-picture.ts';
import { Button, Select } from '../../../ui/controls.tsx';
import { deck } from '../../../ui/deck.ts';
import { MenuButton } from '../../../ui/menu.tsx';
import { useAnswer } from '../connection.ts';
import { ListPicker } from '../editor/list-picker.tsx';
import { edit } from '../outbox.ts';
import { IconPicker } from '../pickers/icon-picker.tsx';
import { PicturePicker } from '../pickers/picture-picker.tsx';
import { block, emphasis, type Format, footnote, inline, kindOfLine, lineKind } from './formatting.ts';

function apply(view: EditorView | undefined, format: Format): true {
  view?.dispatch(format(view.state), { scrollIntoView: true });
  // A dialog or a menu gives the focus back to its button as it closes.
  setTimeout(() => view?.focus());
  return true;
}

export const formattingKeys = Prec.high(
  keymap.of([
    { key: 'Mod-b', run: (view) => apply(view, emphasis(2)) },
    { key: 'Mod-i', run: (view) => apply(view, emphasis(1)) },
  ]),
);

const STYLES = [
  ['', 'Text'],
  ['#', 'Title'],
  ['##', 'Chapter'],
  ['###', 'Section'],
  ['####', 'Small heading'],
] as const;

const TABLE = '| Heading | Heading |\n|---|---|\n| Text | Text |\n| Text | Text |';

type Picking = 'icon' | 'picture' | 'card' | 'beside' | 'name' | 'page' | 'chart' | 'value';

export function Toolbar({ view, line }: { view: Signal<EditorView | undefined>; line: Signal<number> }) {
  const [picking, setPicking] = useState<Picking>();
  const use = (format: Format) => apply(view.value, format);
  const doc = view.value?.state.doc;
  const kind = kindOfLine(doc?.line(Math.min(line.value, doc.lines)).text ?? '');
  const pick = (what: Picking) => () => setPicking(what);
  return (
    <div class="toolbar">
      <Select
        label="Style of this line"
        value={kind.startsWith('#') ? kind : ''}
        options={STYLES}
        onChange={(mark) => use(lineKind(mark))}
      />
      <Button icon={Bold} label="Bold" keys="Ctrl+B" onClick={() => use(emphasis(2))} />
      <Button icon={Italic} label="Italic" keys="Ctrl+I" onClick={() => use(emphasis(1))} />
      <hr />
      <Button icon={List} label="List" aria-pressed={kind === '-'} onClick={() => use(lineKind('-'))} />
      <Button
        icon={ListOrdered}
        label="Numbered list"
        aria-pressed={kind === '1.'}
        onClick={() => use(lineKind('1.'))}
      />
      <Button icon={Table} label="Table" onClick={() => use(block(TABLE, 'Heading'))} />
      <Button
        icon={MessageSquareText}
        label="Boxed example"
        onClick={() => use(block('> [!EXAMPLE]\n> **Example.** What happens.', 'What happens.'))}
      />
      <hr />
      <MenuButton
        icon={Plus}
        items={[
          { label: 'Icon…', icon: Shapes, run: pick('icon') },
          { label: 'Picture…', icon: Image, run: pick('picture') },
          { label: 'Picture of a card…', icon: RectangleVertical, run: pick('card') },
          { label: 'Card with text beside it…', icon: PanelLeft, run: pick('beside') },
          { label: 'Chart…', icon: ChartColumn, run: pick('chart') },
          '-',
          { label: 'Name of a card…', icon: Type, run: pick('name') },
          { label: 'Value of the rules…', icon: Hash, run: pick('value') },
          { label: 'Page of a heading…', icon: BookOpen, run: pick('page') },
          { label: 'Footnote', icon: Superscript, run: () => use(footnote) },
          '-',
          { label: 'What is in the box', icon: Package, run: () => use(block('{{components}}')) },
          { label: 'Gallery of the cards', icon: LayoutGrid, run: () => use(block('{{gallery}}')) },
          { label: 'Rulings on the cards', icon: CircleHelp, run: () => use(block('{{faq}}')) },
          { label: 'Glossary', icon: BookA, run: () => use(block('{{glossary}}')) },
          { label: 'Index', icon: ArrowDownAZ, run: () => use(block('{{index}}')) },
          '-',
          { label: 'New column', icon: Columns2, run: () => use(block('{{column-break}}')) },
          { label: 'New page', icon: SeparatorHorizontal, run: () => use(block('{{page-break}}')) },
        ]}
      >
        Insert
      </MenuButton>
      <span class="spacer" />
      <Button
        icon={Search}
        label="Find and replace"
        keys="Ctrl+F"
        onClick={() => view.value && openSearchPanel(view.value)}
      />
      {picking && <Picker what={picking} use={use} onClose={() => setPicking(undefined)} />}
    </div>
  );
}

function Picker({ what, use, onClose }: { what: Picking; use: (format: Format) => void; onClose: () => void }) {
  const { value: offers, failure } = useAnswer(
    'rulebook.offers',
    what === 'chart' || what === 'value' || what === 'page' ? {} : undefined,
  );
  const onPicture = async (picture: PickedPicture) => {
    const path = typeof picture === 'string' ? picture : (await edit('rulebook.addPicture', { picture }))?.path;
    if (path) use(block(`![Caption](${/[\s()]/.test(path) ? `<${path}>` : path})`, 'Caption'));
  };
  if (what === 'icon') return <IconPicker onPick={(name) => use(inline(`:${name}:`))} onClose={onClose} />;
  if (what === 'picture') return <PicturePicker onPick={onPicture} onClose={onClose} />;
  const cards = Array.from(deck.value?.cards.values() ?? [], ({ id, name, type }) => [id, name || id, type] as const);
  const quoted = JSON.stringify;
  const { title, rows, format } = {
    card: { title: 'Choose a card', rows: cards, format: (id: string) => block(`{{picture ${quoted(id)}}}`) },
    name: { title: 'Choose a card', rows: cards, format: (id: string) => inline(`{{card ${quoted(id)}}}`) },
    beside: {
      title: 'Choose a card',
      rows: cards,
      format: (id: string) => block(`{{picture ${quoted(id)} align="left"}}`),
    },
    page: {
      title: 'Choose a heading',
      rows: offers?.headings.map(([anchor, title]) => [anchor, title, ''] as const),
      format: (anchor: string) => inline(`{{page ${quoted(anchor)}}}`),
    },
    chart: {
      title: 'Choose a chart',
      rows: offers?.charts.map((name) => [name, name, ''] as const),
      format: (name: string) => block(`{{chart ${quoted(name)}}}`),
    },
    value: {
      title: 'Choose a value',
      rows: offers?.values.map(
        ([path, value]) => [path, path.replace(/^rules\.|[[\]]/g, '').replaceAll('.', ' › '), value] as const,
      ),
      format: (path: string) => inline(`{{${path}}}`),
    },
  }[what];
  const nothing =
    what === 'chart'
      ? 'This game has no charts. A chart is a file in templates/charts, which you can add under Files.'
      : what === 'page'
        ? 'The rulebook has no headings yet.'
        : 'This game has no cards yet. Add them under Cards.';
  return (
    <ListPicker
      title={title}
      rows={rows ?? []}
      nothing={failure?.message ?? (rows ? nothing : 'Loading…')}
      onPick={(value) => use(format(value))}
      onClose={onClose}
    />
  );
}
