// What can be done to the selection, by menu, button or key.

import { signal } from '@preact/signals';
import {
  ArrowDown,
  ArrowLeft,
  ArrowRight,
  ArrowUp,
  BringToFront,
  Columns3,
  Copy,
  EyeOff,
  Group,
  Move,
  Pencil,
  Rows3,
  SendToBack,
  Trash2,
  Ungroup,
} from 'lucide-preact';
import { boxOf, type Matrix, rounded, translation } from '../../../../engine/base/geometry.ts';
import type { Frame, Layer, LayoutChange, Position } from '../../../../engine/edit/layout/model.ts';
import type { MenuItem } from '../../../ui/menu.tsx';
import { sentence } from '../../../ui/words.ts';
import { say } from '../toasts.ts';
import { tryOut } from './artwork.ts';
import { type Axis, aligned, around, centreOf, type Point, spread, warped } from './frames.ts';
import { isBackdrop, isFlow, thingsIn, trailsOf } from './pick.ts';
import {
  change,
  entered,
  isRebuilding,
  keysIn,
  layerOf,
  layers,
  lockOn,
  parentOf,
  select,
  selected,
  selectedFrame,
  selection,
  siblingsOf,
  stepCard,
  trailOf,
  whenReady,
} from './state.ts';
import { cardSize, inView, zoom, zoomToFit } from './viewport.ts';

export const renaming = signal<string>();

/** Where the menu of commands is open, in the window. */
export const menuAt = signal<Point>();

const keys = () => keysIn(selected.value);

export const focusStage = (): void => document.querySelector<HTMLElement>('.stage')?.focus();

export const sayLocked = (why: string): void => say({ text: sentence(why) });

/** The row or the column that places a layer. */
export const flowAround = (layer: Layer | undefined): Layer | undefined =>
  layer?.placedBy ? trailOf(layer.key).slice(0, -1).findLast(isFlow) : undefined;

/** Takes the selected layers out of their row or column, and moves them by `shift`. */
export function placeFreely(shift?: Point): void {
  const warps = shift && [{ keys: keys(), by: translation(shift.x, shift.y) }];
  change({ type: 'free', keys: keys() }, { shift, warps });
}

export function offerToFree(): void {
  const flow = flowAround(selected.value[0]);
  const action = { label: 'Place freely', run: () => placeFreely() };
  if (flow) say({ text: `This is in a ${flow.kind}, which decides where it goes.`, action });
}

export function move({ x, y }: Point, run?: string): void {
  const lock = (x && lockOn('x')) || (y && lockOn('y'));
  if (lock) return void sayLocked(lock);
  const warps = [{ keys: keys(), by: translation(x, y) }];
  tryOut(undefined);
  if ((x || y) && keys()[0])
    change({ type: 'move', keys: keys(), dx: rounded(x, 3), dy: rounded(y, 3) }, { warps, run });
}

/** The edit that takes the selection through a transform. It names only what changes. */
export function placing(by: Matrix): LayoutChange {
  const frames = selected.value.flatMap(({ key, frame, placedBy }) => {
    if (!frame) return [];
    const differing = Object.entries(warped(frame, by)).filter(
      ([name, value]) => Math.abs(value - frame[name as keyof Frame]) > 1e-3 && !(placedBy && /^[xy]$/.test(name)),
    );
    return { key, ...Object.fromEntries(differing.map(([name, value]) => [name, rounded(value, 3)])) };
  });
  return { type: 'place', frames };
}

/** Whether a new size would lay out what is selected anew, rather than stretch it. */
export const wouldReflow = (): boolean =>
  trailsOf(selected.value)
    .flatMap((trail) => trail.slice(-1))
    .some(({ kind, placedBy }) => placedBy || kind === 'text' || kind === 'picture');

export const place = (by: Matrix, { run, isResized }: { run?: string; isResized?: boolean } = {}): Promise<boolean> =>
  change(placing(by), { warps: [{ keys: keys(), by, reflows: isResized && wouldReflow() }], run });

/** One layer lines up with the card, and several with one another. Without `share` they are spread evenly. */
export function align(axis: Axis, share?: number): void {
  if (selected.value[0]?.placedBy) return void offerToFree();
  const lock = lockOn(axis);
  if (lock) return void sayLocked(lock);
  const some = selected.value.flatMap(({ key, box, frame }) => (box && frame ? { key, box, frame } : []));
  const boxes = some.map(({ box }) => box);
  const within = (boxes.length > 1 && around(boxes)) || boxOf(cardSize.value);
  const shifts = share === undefined ? spread(boxes, axis) : aligned(boxes, within, axis, share);
  const moves = some.map((each, at) => ({ ...each, by: shifts[at] ?? 0 })).filter(({ by }) => Math.abs(by) > 1e-3);
  const frames = moves.map(({ key, frame, by }) => ({ key, [axis]: rounded(frame[axis] + by, 3) }));
  const warps = moves.map(({ key, by }) => ({
    keys: [key],
    by: axis === 'x' ? translation(by, 0) : translation(0, by),
  }));
  if (moves[0]) change({ type: 'place', frames }, { warps });
}

/** 1 is later in the template, which is on top or further along a row. */
function reorder(way: 1 | -1, isAllTheWay = false): void {
  const [first] = selected.value;
  const siblings = first ? siblingsOf(first) : [];
  const inOrder = way > 0 ? siblings : siblings.toReversed();
  const beyond = inOrder.slice(inOrder.findLastIndex(({ key }) => selection.value.includes(key)) + 1);
  const past = beyond.at(isAllTheWay ? -1 : 0)?.key;
  if (past) change({ type: 'reorder', keys: keys(), to: way > 0 ? { after: past } : { before: past } });
}

function nudge(way: Point, step: number): void {
  const placedBy = selected.value[0]?.placedBy;
  const along = placedBy === 'row' ? way.x : way.y;
  if (!placedBy) move({ x: way.x * step, y: way.y * step }, `nudge ${keys()}`);
  else if (along) reorder(along > 0 ? 1 : -1);
  else offerToFree();
}

/** Goes into a layer: to the words of a text, or to the first layer of a group. */
export function enter(layer: Layer | undefined): void {
  const type = () => {
    const words = document.querySelector<HTMLTextAreaElement>('.layout .words textarea');
    words?.focus();
    // A column that is typed over would be gone from every card.
    words?.setSelectionRange(words.value.includes('{') ? words.value.length : 0, words.value.length);
  };
  if (layer?.kind === 'text') setTimeout(type);
  else if (layer?.children[0]) select((layer.children.find(({ absent }) => !absent) ?? layer.children[0]).key);
}

export const zoomBy = (factor: number): void => zoom(factor, centreOf(selectedFrame.value ?? inView.value));

const onKeys = (type: 'duplicate' | 'delete' | 'ungroup') => () => change({ type, keys: keys() });
const group = (as: 'group' | 'row' | 'column') => () => change({ type: 'group', as, keys: keys() });

function commandsNow(): MenuItem[] {
  const [first] = selected.value;
  const hidden = !first?.isHidden;
  const rename = () => {
    renaming.value = first?.key;
  };
  // Up is as in the list of layers.
  const [up, down] = first?.placedBy ? ([-1, 1] as const) : ([1, -1] as const);
  const [top, higher, lower, bottom] = first?.placedBy
    ? ['Move to the start', 'Move earlier', 'Move later', 'Move to the end']
    : ['Bring to the front', 'Bring forward', 'Send backward', 'Send to the back'];
  const [parent, siblings] = first ? [parentOf(first), siblingsOf(first)] : [];
  const above = first && siblings?.[siblings.indexOf(first) + up];
  const moveTo = (to: Position | undefined) => () => to && change({ type: 'reorder', keys: keys(), to });
  const all: MenuItem[] = [
    { label: 'Duplicate', icon: Copy, keys: 'Ctrl+D', run: onKeys('duplicate') },
    { label: 'Rename', icon: Pencil, keys: 'F2', disabled: selected.value.length > 1, run: rename },
    {
      label: hidden ? 'Hide' : 'Show',
      icon: EyeOff,
      keys: 'Ctrl+Shift+H',
      run: () => change({ type: 'hide', keys: keys(), hidden }),
    },
    { label: 'Delete', icon: Trash2, keys: 'Delete', run: onKeys('delete') },
    '-',
    { label: 'Group', icon: Group, keys: 'Ctrl+G', run: group('group') },
    { label: 'Group side by side', icon: Columns3, run: group('row') },
    { label: 'Group one under another', icon: Rows3, run: group('column') },
    { label: 'Ungroup', icon: Ungroup, keys: 'Ctrl+Shift+G', disabled: !first?.children[0], run: onKeys('ungroup') },
    Boolean(first?.placedBy) && { label: 'Place freely', icon: Move, run: () => placeFreely() },
    '-',
    { label: top, icon: BringToFront, keys: 'Ctrl+Shift+↑', run: () => reorder(up, true) },
    { label: higher, icon: ArrowUp, keys: 'Ctrl+↑', run: () => reorder(up) },
    { label: lower, icon: ArrowDown, keys: 'Ctrl+↓', run: () => reorder(down) },
    { label: bottom, icon: SendToBack, keys: 'Ctrl+Shift+↓', run: () => reorder(down, true) },
    {
      label: 'Take out of its group',
      icon: ArrowLeft,
      keys: 'Ctrl+←',
      disabled: !parent,
      run: moveTo(parent && { after: parent.key }),
    },
    {
      label: 'Put in the group above',
      icon: ArrowRight,
      keys: 'Ctrl+→',
      disabled: !above?.holdsLayers,
      run: moveTo(above && { inside: above.key }),
    },
  ];
  return all.map((item) => (typeof item === 'object' ? { ...item, disabled: !first || item.disabled } : item));
}

/** A command may have to wait for new layers, and then does what suits those. */
export const commands = (): MenuItem[] =>
  commandsNow().map((item, at) => {
    const run = () => {
      const fresh = commandsNow()[at];
      if (typeof fresh === 'object' && !fresh.disabled) fresh.run();
    };
    return typeof item === 'object' ? { ...item, run: () => whenReady(run) } : item;
  });

const KEY_NAMES: Record<string, string> = {
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
  Backspace: 'Delete',
  ']': '↑',
  '[': '↓',
};

const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

const things = () => thingsIn(layers.value, cardSize.value, entered.value);

function selectNext(way: 1 | -1): void {
  const all = keysIn(way > 0 ? things().toReversed() : things());
  select(all[(all.indexOf(selection.value[0] ?? '') + 1) % all.length]);
}

let copied: readonly Layer[] = [];

export function pasteLayers(): void {
  const areStillThere = copied[0] && copied.every(({ key, label }) => layerOf(key)?.label === label);
  if (areStillThere) change({ type: 'duplicate', keys: keysIn(copied) });
  else if (copied[0]) say({ text: 'Layers can only be pasted into the layout that still has them.' });
}

/** Gives whether the key means something on the canvas. */
export function runKey({ key, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): boolean {
  const name = KEY_NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key);
  const pressed = `${ctrlKey || metaKey ? 'Ctrl+' : ''}${shiftKey && !/^[+_]$/.test(key) ? 'Shift+' : ''}${name}`;
  const [first] = selected.value;
  const arrow = ctrlKey || metaKey ? undefined : ARROWS[key];
  const others: Record<string, (() => unknown) | undefined> = {
    Escape: first && (() => select(parentOf(first)?.key)),
    N: () => selectNext(1),
    'Shift+N': () => selectNext(-1),
    PageUp: () => stepCard(-1),
    PageDown: () => stepCard(1),
    'Ctrl+A': () => {
      selection.value = keysIn(things().filter((layer) => !isBackdrop(layer, cardSize.value)));
    },
    'Ctrl+C':
      first &&
      (() => {
        copied = selected.value;
        // Otherwise a picture that was copied earlier would be pasted.
        navigator.clipboard?.writeText('').catch(() => undefined);
      }),
    'Ctrl+0': zoomToFit,
    'Ctrl+=': () => zoomBy(1.25),
    'Ctrl++': () => zoomBy(1.25),
    'Ctrl+-': () => zoomBy(0.8),
  };
  const command = commands().find((item) => typeof item === 'object' && item.keys === pressed);
  const other =
    arrow && (first || isRebuilding.value) ? () => nudge(arrow, altKey ? 0.1 : shiftKey ? 5 : 0.5) : others[pressed];
  if (other) whenReady(other);
  else if (typeof command !== 'object') return false;
  else command.run();
  return true;
}
