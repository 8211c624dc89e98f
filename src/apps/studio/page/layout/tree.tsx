// The layers as a list, the topmost first. Those of a row or a column are in the order in which it places them.

import { computed, signal, useSignalEffect } from '@preact/signals';
import {
  ChevronRight,
  Circle,
  CircleAlert,
  Columns3,
  Component,
  Ellipsis,
  Eye,
  EyeOff,
  Folder,
  Ghost,
  Image,
  type LucideIcon,
  Minus,
  Repeat,
  Rows3,
  Spline,
  Split,
  Square,
  Star,
  Type,
} from 'lucide-preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { counted } from '../../../../engine/base/messages.ts';
import type { Layer, LayerKind, Position } from '../../../../engine/edit/layout/model.ts';
import { Button } from '../../../ui/controls.tsx';
import { MenuButton } from '../../../ui/menu.tsx';
import { commands, focusStage, menuAt, renaming } from './commands.ts';
import { follow } from './gestures.ts';
import { isFurniture } from './pick.ts';
import {
  change,
  entered,
  faults,
  hovered,
  keysIn,
  layers,
  parentOf,
  select,
  selected,
  selection,
  side,
  trailOf,
  whenReady,
} from './state.ts';
import { cardSize } from './viewport.ts';

export const KINDS: Readonly<Record<LayerKind, readonly [name: string, icon: LucideIcon]>> = {
  text: ['Text', Type],
  icon: ['Icon', Star],
  picture: ['Picture', Image],
  rectangle: ['Rectangle', Square],
  circle: ['Circle', Circle],
  line: ['Line', Minus],
  shape: ['Shape', Spline],
  group: ['Group', Folder],
  row: ['Row', Columns3],
  column: ['Column', Rows3],
  partial: ['Shared part', Component],
  loop: ['Repeated', Repeat],
  choice: ['Depends on the card', Split],
};

/** Those that the user has opened or closed. Of the rest, those are open that fill most of the card. */
const toggled = signal<Readonly<Record<string, boolean>>>({});

const toggle = (keys: Iterable<string>, isOpen: boolean) => {
  toggled.value = { ...toggled.peek(), ...Object.fromEntries(Array.from(keys, (key) => [key, isOpen])) };
};

interface Row {
  readonly layer: Layer;
  readonly depth: number;
  readonly isOpen?: boolean;
}

const showsUnused = signal(false);

/** A template that adapts to its cards has many layers for other cards, which would bury those of this one. */
const isUnused = ({ key, absent, condition, children }: Layer): unknown =>
  (absent === 'condition'
    ? condition && !condition.rule
    : absent === 'empty' && children[0] && children.every(isUnused)) &&
  !selection.value.includes(key) &&
  !entered.value.has(key);

const rows = computed(() => {
  const rowsOf = (some: readonly Layer[], depth: number): Row[] =>
    (some.some(({ placedBy }) => placedBy) ? some : some.toReversed()).flatMap((layer) => {
      if (isUnused(layer) && !showsUnused.value) return [];
      const opensItself = () => !layer.absent && !layer.isDecoration && isFurniture(layer, cardSize.value);
      const isOpen = layer.children[0] && (toggled.value[layer.key] ?? opensItself());
      return [{ layer, depth, isOpen }, ...(isOpen ? rowsOf(layer.children, depth + 1) : [])];
    });
  return rowsOf(layers.value, 0);
});

const landing = signal<{ key: string; where: 'above' | 'below' | 'inside' }>();

const rowAt = (key: string | undefined) => rows.value.findIndex(({ layer }) => layer.key === key);
const idOf = (at: number) => `layer-${at}`;

function selectUpTo(at: number): void {
  const from = Math.max(0, rowAt(selection.value[0]));
  const range = rows.value.slice(Math.min(from, at), Math.max(from, at) + 1).map(({ layer }) => layer.key);
  selection.value = from > at ? range.toReversed() : range;
}

function pressRow(event: PointerEvent, { key }: Layer): void {
  if (event.button !== 0 || (event.target as Element).closest('button, input')) return;
  const isAdded = event.ctrlKey || event.metaKey;
  // The arrow keys should move what was clicked, so the list does not keep the focus.
  event.preventDefault();
  focusStage();
  const wasSelected = selection.value.includes(key) && !isAdded && !event.shiftKey;
  if (event.shiftKey) selectUpTo(rowAt(key));
  else if (!wasSelected) select(key, isAdded);
  let to: Position | undefined;
  const cancel = () => {
    landing.value = undefined;
  };
  const step = (_by: unknown, { clientX, clientY }: PointerEvent) => {
    const element = document.elementFromPoint(clientX, clientY)?.closest('[role=treeitem]');
    const { layer, isOpen } = rows.value.find((_, at) => idOf(at) === element?.id) ?? {};
    landing.value = to = undefined;
    if (!element || !layer || trailOf(layer.key).some((each) => selection.value.includes(each.key))) return;
    const { top, height } = element.getBoundingClientRect();
    const share = (clientY - top) / height;
    const isInside = layer.holdsLayers && share > 0.25 && (isOpen || share < 0.75);
    const where = isInside ? 'inside' : share < 0.5 ? 'above' : 'below';
    const isBefore = (where === 'above') === Boolean(layer.placedBy);
    to = isInside ? { inside: layer.key } : isBefore ? { before: layer.key } : { after: layer.key };
    landing.value = { key: layer.key, where };
    (share < 0.5 ? element.previousElementSibling : element.nextElementSibling)?.scrollIntoView({ block: 'nearest' });
  };
  const drop = () => {
    cancel();
    if (to) change({ type: 'reorder', keys: keysIn(selected.value), to });
  };
  follow(
    event,
    () => ({ step, drop, cancel }),
    () => wasSelected && select(key),
  );
}

function onKeyDown(event: KeyboardEvent): void {
  const at = rowAt(selection.value.at(-1));
  const { layer, isOpen } = rows.value[at] ?? {};
  const goTo = (next: number) => {
    if (rows.value[next] && event.shiftKey) selectUpTo(next);
    else if (rows.value[next]) select(rows.value[next].layer.key);
  };
  const run = {
    ArrowDown: () => goTo(at + 1),
    ArrowUp: () => goTo(at - 1),
    Home: () => goTo(0),
    End: () => goTo(rows.value.length - 1),
    ArrowRight: () => (isOpen ? goTo(at + 1) : layer && toggle([layer.key], true)),
    ArrowLeft: () => layer && (isOpen ? toggle([layer.key], false) : select((parentOf(layer) ?? layer).key)),
    Enter: focusStage,
  }[event.key];
  if (!run || event.ctrlKey || event.metaKey || event.target !== event.currentTarget) return;
  event.preventDefault();
  run();
}

export function Tree() {
  const active = rowAt(selection.value.at(-1));
  useLayoutEffect(
    () => () => {
      toggled.value = {};
    },
    [side.value?.file],
  );
  useSignalEffect(() => void (selection.value[0] && toggle(entered.peek(), true)));
  useLayoutEffect(() => document.getElementById(idOf(active))?.scrollIntoView({ block: 'nearest' }), [active]);
  return (
    <section class="layers" aria-label="Layers">
      <header>
        <h2>Layers</h2>
        <Button
          icon={Ghost}
          label="List the layers that only other cards use"
          aria-pressed={showsUnused.value}
          onClick={() => {
            showsUnused.value = !showsUnused.value;
          }}
        />
        <MenuButton icon={Ellipsis} label="Arrange" items={commands()} />
      </header>
      {rows.value.length === 0 ? (
        <p class="quiet">Nothing is on this side yet. Add a column from below, or a text or a shape from above.</p>
      ) : (
        <div
          role="tree"
          aria-label="Layers"
          aria-multiselectable
          aria-activedescendant={active < 0 ? undefined : idOf(active)}
          tabIndex={0}
          onKeyDown={onKeyDown}
        >
          {rows.value.map((row, at) => (
            <LayerRow key={row.layer.key} {...row} id={idOf(at)} />
          ))}
        </div>
      )}
    </section>
  );
}

function LayerRow({ layer, depth, isOpen, id }: Row & { id: string }) {
  const { key, kind, label, absent, isHidden, condition, partial } = layer;
  const [kindName, Icon] = KINDS[kind];
  const fault = faults.value.find((each) => each.layer?.key === key)?.problem;
  const hover = (over?: string) => () => {
    hovered.value = over;
  };
  const mark = (Mark: LucideIcon, words: string, name = '') => (
    <span class={`sign ${name}`} role="img" aria-label={words} title={words}>
      <Mark aria-hidden="true" />
    </span>
  );
  return (
    // biome-ignore lint/a11y/useFocusableInteractive: the list has the focus, and names its active row.
    <div
      id={id}
      role="treeitem"
      class={`${absent ? 'is-absent' : ''} ${partial || kind === 'partial' ? 'is-shared' : ''}`}
      style={{ '--depth': `${Math.min(depth, 8)}` }}
      aria-label={label}
      aria-description={[kindName, isHidden && 'hidden', condition?.words].filter(Boolean).join(', ')}
      aria-level={depth + 1}
      aria-expanded={isOpen}
      aria-selected={selection.value.includes(key)}
      data-landing={landing.value?.key === key ? landing.value.where : undefined}
      onPointerDown={(event) => pressRow(event, layer)}
      onPointerEnter={hover(key)}
      onPointerLeave={hover()}
      onDblClick={({ target }) => {
        if (!(target as Element).closest('button')) renaming.value = key;
      }}
      onContextMenu={(event) => {
        event.preventDefault();
        if (!selection.value.includes(key)) select(key);
        menuAt.value = { x: event.clientX, y: event.clientY };
      }}
    >
      {isOpen !== undefined && (
        <Button
          class="fold"
          icon={ChevronRight}
          label={isOpen ? 'Close' : 'Open'}
          tabIndex={-1}
          onClick={() => toggle([key], !isOpen)}
        />
      )}
      {mark(Icon, partial ? `${kindName}, in a part that ${counted(partial.cards, 'card')} share` : kindName, 'kind')}
      {renaming.value === key ? <Name layer={layer} /> : <bdi title={label}>{label}</bdi>}
      {fault && mark(CircleAlert, fault.message, fault.severity)}
      {condition &&
        (condition.rule || absent) &&
        kind !== 'choice' &&
        mark(Split, `Shown only when ${condition.words}`)}
      <Button
        class={isHidden ? '' : 'on-hover'}
        icon={isHidden ? EyeOff : Eye}
        label={isHidden ? 'Show' : 'Hide'}
        tabIndex={-1}
        onClick={() => whenReady(() => change({ type: 'hide', keys: [key], hidden: !isHidden }))}
      />
    </div>
  );
}

function Name({ layer: { key, label } }: { layer: Layer }) {
  const input = useRef<HTMLInputElement>(null);
  const opener = useRef(document.activeElement);
  useLayoutEffect(() => {
    input.current?.focus();
    input.current?.select();
  }, []);
  const end = (name: string) => {
    if (renaming.value === key && name !== label) change({ type: 'rename', key, name }, { typed: name });
    renaming.value = undefined;
  };
  return (
    <input
      ref={input}
      aria-label="Name"
      defaultValue={label}
      onBlur={({ currentTarget }) => end(currentTarget.value.trim())}
      onKeyDown={({ key, isComposing }) => {
        if (key === 'Escape') end(label);
        if (!isComposing && (key === 'Enter' || key === 'Escape')) (opener.current as HTMLElement).focus();
      }}
    />
  );
}
