// The card on its table: the engine's pictures, and over them the guides and the handles.

import { useSignal, useSignalEffect } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { type Box, boxOf, grow, type Matrix } from '../../../../engine/base/geometry.ts';
import type { Frame } from '../../../../engine/edit/layout/model.ts';
import { Guides, linesOf } from '../../../ui/picture.tsx';
import { sentence } from '../../../ui/words.ts';
import { useDrop } from '../pickers/dropping.ts';
import { dropPictures } from './adding.tsx';
import { loadParts, parts, partsWarp, trial } from './artwork.ts';
import { enter, focusStage, menuAt } from './commands.ts';
import { AXES, type Axis, boxAround, centreOf, type Grip, SIZE } from './frames.ts';
import {
  feedback,
  goDeeper,
  layerAt,
  lockOnGrip,
  press,
  pressGrip,
  pressKnob,
  pressToPan,
  whenPressed,
} from './gestures.ts';
import { Ruler, ViewControls } from './rulers.tsx';
import {
  component,
  faults,
  hovered,
  isBusy,
  isRebuilding,
  layerOf,
  lockOn,
  select,
  selected,
  selectedFrame,
  side,
  sideName,
  whenReady,
} from './state.ts';
import { aids, bleed, cardSize, inView, pan, pointOf, room, view, zoom } from './viewport.ts';
import './stage.css';

/** The three pictures of a drag are fetched once the user pauses, and so are there when it begins. */
const PAUSE_MS = 250;

export function Stage() {
  const element = useRef<HTMLDivElement>(null);
  const isPanning = useSignal(false);
  const dropAt = useRef(centreOf(inView.peek()));
  const drop = useDrop((pictures) => dropPictures(pictures, dropAt.current));
  const measure = () => {
    const { x = 0, y = 0, width = 1, height = 1 } = element.current?.getBoundingClientRect() ?? {};
    room.value = { x, y, width, height };
  };
  useLayoutEffect(() => {
    const observer = new ResizeObserver(measure);
    if (element.current) observer.observe(element.current);
    measure();
    return () => observer.disconnect();
  }, []);
  useSignalEffect(() => {
    const timer = selected.value[0] && !isBusy.value ? setTimeout(loadParts, PAUSE_MS) : undefined;
    return () => clearTimeout(timer);
  });
  const onPointerDown = (event: PointerEvent) => {
    // What was being typed in the panel is saved now, while its layer is still the selected one.
    focusStage();
    const grip = (event.target as HTMLElement).dataset.grip;
    if (event.button === 1 || isPanning.value) pressToPan(event);
    else if (event.button !== 0) return;
    else if (grip === 'turn') pressKnob(event);
    else if (grip && GRIPS[grip]) pressGrip(event, GRIPS[grip]);
    else whenPressed(event, press);
  };
  const onContextMenu = (event: MouseEvent) => {
    event.preventDefault();
    const layer = event.button === 2 ? layerAt(event) : undefined;
    if (layer && !selected.value.includes(layer)) select(layer.key);
    menuAt.value = { x: event.clientX, y: event.clientY };
  };
  const onWheel = (event: WheelEvent) => {
    event.preventDefault();
    const [x, y] = [event.deltaX, event.deltaY].map((by) => -by * (event.deltaMode ? 16 : 1)) as [number, number];
    if (event.ctrlKey || event.metaKey) zoom(2 ** (Math.max(-30, Math.min(30, y)) / 100), pointOf(event));
    else if (event.shiftKey && !x) pan(y, 0);
    else pan(x, y);
  };
  const onKey = (event: KeyboardEvent) => {
    if (event.key === ' ') isPanning.value = event.type === 'keydown';
    else if (event.key === 'Enter' && event.type === 'keydown') whenReady(() => enter(selected.value[0]));
    else return;
    event.preventDefault();
  };
  return (
    <div class="stage-room">
      <div
        ref={element}
        class={`stage ${isPanning.value ? 'is-panning' : ''}`}
        role="application"
        aria-label="The card"
        aria-description="N selects the next layer, and the arrow keys move it."
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it is worked by keys.
        tabIndex={0}
        onPointerDown={onPointerDown}
        onPointerMove={(event) => {
          hovered.value = event.buttons || event.target !== element.current ? undefined : layerAt(event)?.key;
        }}
        onPointerLeave={() => {
          hovered.value = undefined;
        }}
        onDblClick={(event) => whenReady(() => goDeeper(event))}
        onContextMenu={onContextMenu}
        onWheel={onWheel}
        onKeyDown={onKey}
        onKeyUp={onKey}
        onBlur={() => {
          isPanning.value = false;
        }}
        {...drop}
        onDrop={(event) => {
          dropAt.current = pointOf(event);
          drop.onDrop(event);
        }}
      >
        <Card />
        <Ruler axis="x" />
        <Ruler axis="y" />
      </div>
      <ViewControls />
    </div>
  );
}

/** Where a box of the card is, from the corner of its trim. */
function placeOf({ x, y, width, height, angle = 0 }: Box & { angle?: number }) {
  const { scale } = view.value;
  return {
    width: `${width * scale}px`,
    height: `${height * scale}px`,
    transform: `translate(${x * scale}px, ${y * scale}px) rotate(${angle}deg)`,
  };
}

/** The same on whole pixels, since a picture between them is blurred. */
function sharplyAt({ x, y, width, height }: Box) {
  const { scale } = view.value;
  return { left: `${x * scale}px`, top: `${y * scale}px`, width: `${width * scale}px`, height: `${height * scale}px` };
}

function Card() {
  const { x, y, scale } = view.value;
  const whole = grow(boxOf(cardSize.value), bleed.value);
  const lines = component.value && linesOf(component.value, sideName.value.side);
  if (!lines || !side.value) return null;
  const edge = aids.value.includes('bleed') ? lines.bleed : lines.trim;
  const beyond = grow(whole, 1);
  return (
    <div class="table" style={{ left: `${x}px`, top: `${y}px`, '--mm': `${scale}px` }}>
      <div class="artwork" style={sharplyAt(whole)}>
        <Artwork whole={whole} />
      </div>
      {aids.value.includes('grid') && <div class="squares" style={placeOf(boxOf(cardSize.value))} />}
      <svg
        class="guides"
        style={sharplyAt(whole)}
        viewBox={`${whole.x} ${whole.y} ${whole.width} ${whole.height}`}
        aria-hidden="true"
      >
        <path class="beyond" d={`M${beyond.x} ${beyond.y}h${beyond.width}v${beyond.height}h${-beyond.width}Z${edge}`} />
        <path class="edge" d={edge} />
        <Guides lines={lines} guides={aids.value.filter((aid) => aid !== 'grid')} />
      </svg>
      <Outlines />
      <Handles />
    </div>
  );
}

function Artwork({ whole }: { whole: Box }) {
  const [warp, split] = [partsWarp.value, parts.value];
  const inWhole = (box: Box) => ({ ...box, x: box.x - whole.x, y: box.y - whole.y });
  const { scale } = view.value;
  const moving = ([a, b, c, d, e, f]: Matrix, box: Box) => ({
    ...sharplyAt(inWhole(box)),
    transformOrigin: `${-box.x * scale}px ${-box.y * scale}px`,
    transform: `matrix(${[a, b, c, d, e * scale, f * scale]})`,
  });
  const sheet = sharplyAt(inWhole(whole));
  if (!warp || !split) return <Picture image={trial.value ?? side.value?.image} style={sheet} />;
  const [below, middle, above] = split.images;
  return (
    <>
      <Picture image={below} style={sheet} />
      <Picture image={middle} style={moving(warp, split.view)} />
      <Picture image={above} style={sheet} />
    </>
  );
}

/** It takes the image that has been decoded, since a new `<img>` would be blank for a moment. */
function Picture({ image, style }: { image: HTMLImageElement | undefined; style: Record<string, string> }) {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current?.replaceChildren(...(image ? [image] : [])), [image]);
  return <div ref={holder} style={style} />;
}

function Outlines() {
  const outline = (name: string, frame: Frame | Box | undefined) =>
    frame && <div class={`outline ${name}`} style={placeOf(frame)} />;
  const { marquee, gap, lines, frame } = feedback.value ?? {};
  const lineAlong = (axis: Axis, at?: number) => at !== undefined && { ...inView.value, [axis]: at, [SIZE[axis]]: 0 };
  return (
    <>
      {!frame && faults.value.map(({ problem, layer }) => outline(problem.severity, layer?.frame))}
      {!frame && outline('is-hovered', layerOf(hovered.value)?.frame)}
      {!frame && selected.value[1] && selected.value.map((layer) => outline('', layer.frame))}
      {!frame && selected.value.flatMap(({ repeats = [] }) => repeats.map((box) => outline('is-repeat', box)))}
      {outline('is-marquee', marquee)}
      {outline('is-gap', gap)}
      {AXES.map((axis) => outline('is-magnet', lineAlong(axis, lines?.[axis]) || undefined))}
    </>
  );
}

const GRIPS: Readonly<Record<string, Grip>> = {
  n: { x: 0, y: -1 },
  e: { x: 1, y: 0 },
  s: { x: 0, y: 1 },
  w: { x: -1, y: 0 },
  nw: { x: -1, y: -1 },
  ne: { x: 1, y: -1 },
  sw: { x: -1, y: 1 },
  se: { x: 1, y: 1 },
};

const CURSORS = ['ew', 'nwse', 'ns', 'nesw'];

function Handles() {
  const { frame = selectedFrame.value, words, marquee } = feedback.value ?? {};
  if (!frame) return null;
  const { scale } = view.value;
  const hasRoom = (axis: Axis, grip: Grip) =>
    grip[axis] ? frame[SIZE[axis]] > 0.01 : frame[SIZE[axis]] * scale > 24 || frame[SIZE[axis]] <= 0.01;
  // The handles of a small layer stand off, or it could not be taken hold of.
  const along = (axis: Axis, grip: Grip) =>
    `calc(${50 + grip[axis] * 50}% + ${frame[SIZE[axis]] * scale < 28 ? grip[axis] * 9 : 0}px)`;
  const handle = (name: string, lock: string | undefined, style?: Record<string, string>) => (
    <span key={name} data-grip={name} class={lock && 'is-locked'} title={lock && sentence(lock)} style={style} />
  );
  const grips = Object.entries(GRIPS).filter(([, grip]) => AXES.every((axis) => hasRoom(axis, grip)));
  const box = boxAround(frame);
  return (
    <>
      <div class={`outline is-selected ${selected.value[0]?.absent ? 'is-repeat' : ''}`} style={placeOf(frame)}>
        {!words && !marquee && !isRebuilding.value && (
          <>
            {grips.map(([name, grip]) => {
              const eighths = Math.round((Math.atan2(grip.y, grip.x) * 4) / Math.PI + frame.angle / 45);
              const cursor = `${CURSORS.at(eighths % 4)}-resize`;
              return handle(name, lockOnGrip(grip), {
                left: along('x', grip),
                top: along('y', grip),
                cursor,
              });
            })}
            {handle('turn', lockOn('rotate'))}
          </>
        )}
      </div>
      {words && (
        <div class="figures" style={placeOf({ x: centreOf(box).x, y: box.y + box.height, width: 0, height: 0 })}>
          <span>{words}</span>
        </div>
      )}
    </>
  );
}
