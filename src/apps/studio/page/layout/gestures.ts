// What a press and a drag do on the stage. Nothing is saved until the pointer is let go.

import { batch, signal } from '@preact/signals';
import { type Box, boxOf, contains, grow, rotation, rounded, translation } from '../../../../engine/base/geometry.ts';
import type { Frame, Layer, Position } from '../../../../engine/edit/layout/model.ts';
import { deck } from '../../../ui/deck.ts';
import { dragged, loadParts, loadSilhouettes, silhouettes, tryOut } from './artwork.ts';
import {
  enter,
  flowAround,
  move,
  offerToFree,
  place,
  placeFreely,
  placing,
  sayLocked,
  wouldReflow,
} from './commands.ts';
import {
  type Axis,
  between,
  boxAround,
  centreOf,
  type Grip,
  magnetsOf,
  type Point,
  resized,
  SIZE,
  snapped,
  stopsOf,
} from './frames.ts';
import { isAt, isBackdrop, isCaught, meantIn, thingsIn, trailAt } from './pick.ts';
import {
  change,
  entered,
  isHeld,
  keysIn,
  layers,
  lockOn,
  select,
  selected,
  selectedFrame,
  selection,
  trailOf,
  whenReady,
} from './state.ts';
import { aids, bleed, cardSize, inMm, pan, pointOf } from './viewport.ts';

/** In pixels. */
const [SLACK, REACH, GAP_REACH] = [4, 5, 10];

/** What the overlay shows of the drag. */
export const feedback = signal<{
  readonly frame?: Frame;
  readonly lines?: Partial<Point>;
  readonly marquee?: Box;
  /** Where a layer would go in its row or column. */
  readonly gap?: Box;
  readonly words?: string;
}>();

interface Drag {
  /** `by` is how far the pointer has come, in millimetres. */
  step(by: Point, event: PointerEvent): void;
  drop?(): void;
  cancel?(): void;
}

/** Follows the pointer until it is let go or Esc is pressed. `begin` is called once it has really moved. */
export function follow(start: PointerEvent, begin: () => Drag | undefined, click?: () => void): void {
  const listening = new AbortController();
  let drag: Drag | undefined;
  const end = (last: (() => void) | undefined) =>
    batch(() => {
      listening.abort();
      last?.();
      dragged.value = feedback.value = undefined;
      isHeld.value = false;
    });
  const options = { signal: listening.signal, capture: true };
  const onMove = (event: PointerEvent) => {
    const [x, y] = [event.clientX - start.clientX, event.clientY - start.clientY];
    if (!drag && Math.hypot(x, y) < SLACK) return;
    drag ??= begin();
    if (!drag) return end(undefined);
    batch(() => {
      isHeld.value = true;
      drag?.step({ x: inMm(x), y: inMm(y) }, event);
    });
  };
  const onKey = (event: KeyboardEvent) => {
    event.stopPropagation();
    event.preventDefault();
    if (event.key === 'Escape') end(drag?.cancel);
  };
  addEventListener('pointermove', onMove, options);
  addEventListener('pointerup', () => end(drag ? drag.drop : click), options);
  addEventListener('pointercancel', () => end(drag?.cancel), options);
  addEventListener('keydown', onKey, options);
}

/** Just after layers were added or removed, a press waits until it is known what is under it. It may be over by then. */
export function whenPressed(event: PointerEvent, work: (event: PointerEvent) => void): void {
  let release: Event | undefined;
  addEventListener('pointerup', (up) => (release = up), { once: true, capture: true });
  whenReady(() => {
    work(event);
    if (release) dispatchEvent(new PointerEvent('pointermove', release));
    if (release) dispatchEvent(new PointerEvent('pointerup', release));
  });
}

/** Gives a function that snaps one axis of a drag to the card, its guides and the other layers. Alt turns it off. */
function snapper() {
  const card = boxOf(cardSize.value);
  const others = thingsIn(layers.value, cardSize.value, entered.value).filter(
    ({ key, isDecoration }) => !isDecoration && !trailOf(key).some((each) => selection.value.includes(each.key)),
  );
  const guides = [card, grow(card, -(deck.value?.facts.safe ?? 0)), grow(card, bleed.value)];
  const magnets = magnetsOf([...guides, ...others.flatMap(({ box }) => box ?? [])]);
  const step = aids.value.includes('grid') ? 1 : 0.1;
  return (axis: Axis, stops: readonly number[], by: number, { altKey }: PointerEvent) =>
    altKey ? { by: rounded(by, 2), line: undefined } : snapped(stops, by, magnets[axis], inMm(REACH), step);
}

const STILL = { by: 0, line: undefined };

const mm = (length: number) => rounded(length, 1);

/** Gives a function that shows the selection where the pointer has taken it, and gives that shift. */
function mover(frame: Frame, isLocked: (axis: Axis) => unknown) {
  const [snap, box] = [snapper(), boxAround(frame)];
  return (by: Point, event: PointerEvent): Point => {
    const isFixed = (axis: Axis) =>
      isLocked(axis) || (event.shiftKey && Math.abs(by[axis]) < Math.max(Math.abs(by.x), Math.abs(by.y)));
    const along = (axis: Axis) => (isFixed(axis) ? STILL : snap(axis, stopsOf(box, axis), by[axis], event));
    const [x, y] = [along('x'), along('y')];
    const now = { ...frame, x: frame.x + x.by, y: frame.y + y.by };
    dragged.value = translation(x.by, y.by);
    feedback.value = { frame: now, lines: { x: x.line, y: y.line }, words: `${mm(now.x)}, ${mm(now.y)} mm` };
    return { x: rounded(x.by, 3), y: rounded(y.by, 3) };
  };
}

function moving(frame: Frame): Drag | undefined {
  const lock = lockOn('x') && lockOn('y');
  if (lock) return void sayLocked(lock);
  const moveBy = mover(frame, lockOn);
  let shift = { x: 0, y: 0 };
  return {
    step(by, event) {
      shift = moveBy(by, event);
    },
    drop() {
      const half = lockOn('x') ?? lockOn('y');
      move(shift);
      if (half) sayLocked(half);
    },
  };
}

/** Near the gap between two others, it goes there. Anywhere else it is taken out, and stays where it is let go. */
function movingInFlow(frame: Frame, flow: Layer): Drag {
  const axis = flow.kind === 'row' ? 'x' : 'y';
  const siblings = flow.children.filter(({ absent, box }) => box && !absent);
  const own = siblings.findIndex(({ key }) => selection.value.includes(key) || entered.value.has(key));
  const gaps = siblings.flatMap(({ key, box = frame }, index) => {
    const edge = box[axis] + (centreOf(box)[axis] > centreOf(frame)[axis] ? box[SIZE[axis]] : 0);
    const to: Position = index > own ? { after: key } : { before: key };
    return index === own ? [] : { to, gap: { ...(flow.box ?? frame), [axis]: edge, [SIZE[axis]]: 0 } };
  });
  const moveBy = mover(frame, () => false);
  let [to, shift]: [Position | undefined, Point] = [undefined, { x: 0, y: 0 }];
  return {
    step(by, event) {
      const at = { ...pointOf(event), width: 0, height: 0 };
      const near = event.altKey ? undefined : gaps.find(({ gap }) => contains(grow(gap, inMm(GAP_REACH)), at));
      [to, shift] = [near?.to, moveBy(by, event)];
      if (near) feedback.value = { frame: feedback.value?.frame, gap: near.gap, words: `Here in the ${flow.kind}` };
    },
    drop() {
      const key = siblings[own]?.key;
      const keys = key && !selection.value.includes(key) ? [key] : keysIn(selected.value);
      if (to) change({ type: 'reorder', keys, to });
      else if (Math.hypot(shift.x, shift.y) > inMm(GAP_REACH)) placeFreely(shift);
      else offerToFree();
    },
  };
}

function marquee(start: Point, kept: readonly string[]): Drag {
  const things = thingsIn(layers.value, cardSize.value, new Set());
  return {
    step({ x, y }) {
      const box = { x: start.x + Math.min(0, x), y: start.y + Math.min(0, y), width: Math.abs(x), height: Math.abs(y) };
      const caught = things.filter((layer) => !isBackdrop(layer, cardSize.value) && isCaught(layer, box));
      const keys = [...new Set([...kept, ...keysIn(caught)])];
      if (`${keys}` !== `${selection.value}`) selection.value = keys;
      feedback.value = { marquee: box };
    },
  };
}

/** The pointer hovers before it presses, so the silhouettes are there by then. */
function trailUnder(event: MouseEvent) {
  loadSilhouettes();
  return trailAt(layers.value, pointOf(event), inMm(SLACK), silhouettes.value);
}

/** Ctrl reaches into groups. */
export function layerAt(event: MouseEvent): Layer | undefined {
  const trail = trailUnder(event);
  return event.ctrlKey || event.metaKey ? trail.at(-1) : meantIn(trail, cardSize.value, entered.value);
}

export function press(event: PointerEvent): void {
  const [layer, at, before] = [layerAt(event), pointOf(event), selection.value];
  const isOnSelection = selected.value.some(
    (each) => each === layer || (!isBackdrop(each, cardSize.value) && isAt(each, at, inMm(SLACK))),
  );
  // A drag that starts on the card's background selects, unless the background was selected first.
  const isOnGround = !isOnSelection && (!layer || isBackdrop(layer, cardSize.value));
  if (!isOnSelection && !isOnGround) select(layer?.key, event.shiftKey);
  loadParts();
  const begin = () => {
    const [frame, flow] = [selectedFrame.value, flowAround(selected.value[0])];
    if (isOnGround) return marquee(at, event.shiftKey ? before : []);
    return frame && (flow ? movingInFlow(frame, flow) : moving(frame));
  };
  follow(event, begin, () => (isOnSelection || isOnGround) && select(layer?.key, event.shiftKey));
}

/** Goes one group deeper towards what is under the pointer, and at last into its words. */
export function goDeeper(event: MouseEvent): void {
  const trail = trailUnder(event);
  const inside = trail.slice(trail.findIndex(({ key }) => selection.value.includes(key)) + 1);
  if (inside[0]) select(meantIn(inside, cardSize.value, entered.value)?.key);
  else enter(trail.at(-1));
}

export function lockOnGrip({ x, y }: Grip): string | undefined {
  const isPlaced = selected.value[0]?.placedBy;
  const lockAlong = (axis: Axis, way: number) =>
    way ? (lockOn(SIZE[axis]) ?? (way < 0 && !isPlaced ? lockOn(axis) : undefined)) : undefined;
  return lockAlong('x', x) ?? lockAlong('y', y);
}

export function pressGrip(event: PointerEvent, grip: Grip): void {
  const [frame, lock] = [selectedFrame.value, lockOnGrip(grip)];
  if (lock) return void sayLocked(lock);
  if (!frame) return;
  const snap = snapper();
  const reflows = wouldReflow();
  let now = frame;
  loadParts();
  follow(event, () => ({
    step(by, event) {
      const along = (axis: Axis) => {
        if (frame.angle) return { by: mm(by[axis]), line: undefined };
        return grip[axis] ? snap(axis, [stopsOf(frame, axis)[grip[axis] + 1] ?? 0], by[axis], event) : STILL;
      };
      const [x, y] = [along('x'), along('y')];
      const keepsShape = event.shiftKey || selected.value.some((layer) => layer.keepsShape);
      now = resized(frame, grip, { x: x.by, y: y.by }, keepsShape);
      if (reflows) tryOut(placing(between(frame, now)));
      else dragged.value = between(frame, now);
      feedback.value = {
        frame: now,
        lines: { x: x.line, y: y.line },
        words: `${mm(now.width)} × ${mm(now.height)} mm`,
      };
    },
    async drop() {
      if (!(await place(between(frame, now), { isResized: true }))) tryOut(undefined);
    },
    cancel: () => tryOut(undefined),
  }));
}

export function pressKnob(event: PointerEvent): void {
  const [frame, lock] = [selectedFrame.value, lockOn('rotate')];
  if (lock) return void sayLocked(lock);
  if (!frame) return;
  const centre = centreOf(frame);
  const bearing = ({ x, y }: Point) => (Math.atan2(y - centre.y, x - centre.x) * 180) / Math.PI;
  const start = bearing(pointOf(event));
  let angle = frame.angle;
  const turn = () => rotation(angle - frame.angle, centre.x, centre.y);
  loadParts();
  follow(event, () => ({
    step(_by, event) {
      const free = ((frame.angle + bearing(pointOf(event)) - start + 900) % 360) - 180;
      const square = event.altKey ? [] : [-180, -90, 0, 90, 180];
      angle = snapped([0], free, square, 3, event.shiftKey ? 15 : 1).by + 0;
      dragged.value = turn();
      feedback.value = { frame: { ...frame, angle }, words: `${angle}°` };
    },
    drop: () => angle !== frame.angle && place(turn()),
  }));
}

export function pressToPan(event: PointerEvent): void {
  let last = event;
  follow(event, () => ({
    step(_by, event) {
      pan(event.clientX - last.clientX, event.clientY - last.clientY);
      last = event;
    },
  }));
}
