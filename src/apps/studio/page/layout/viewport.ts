// Which part of the card the stage shows, how large, and with which guides.

import { computed, signal } from '@preact/signals';
import { type Box, clamp, MM_PER_INCH } from '../../../../engine/base/geometry.ts';
import { chosen } from '../../../ui/choices.ts';
import { deck } from '../../../ui/deck.ts';
import type { Guide } from '../../../ui/picture.tsx';
import type { Point } from './frames.ts';
import { component } from './state.ts';

/** CSS pixels to the millimetre, at 100%. */
export const LIFE_SIZE = 96 / MM_PER_INCH;
const RULER = 18;
const MARGIN = 26;

/** The stage, in the window's pixels. */
export const room = signal<Box>({ x: 0, y: 0, width: 1, height: 1 });

/** `x` and `y` are where the corner of the trim is on the stage, in pixels. */
interface View extends Point {
  readonly scale: number;
}

const zoomed = signal<View & { component?: string }>();

export const cardSize = computed(() => component.value?.size ?? { width: 1, height: 1 });
export const bleed = computed(() => deck.value?.facts.bleed ?? 0);

export const view = computed((): View => {
  if (zoomed.value && zoomed.value.component === component.value?.name) return zoomed.value;
  const [{ width, height }, stage] = [cardSize.value, room.value];
  const fitting = (pixels: number, mm: number) => Math.max(40, pixels - RULER - 2 * MARGIN) / (mm + 2 * bleed.value);
  const scale = Math.min(fitting(stage.width, width), fitting(stage.height, height));
  const centred = (pixels: number, mm: number) => Math.round((pixels + RULER - mm * scale) / 2);
  return { scale, x: centred(stage.width, width), y: centred(stage.height, height) };
});

/** What the stage shows, in millimetres. */
export const inView = computed((): Box => {
  const [{ x, y, scale }, { width, height }] = [view.value, room.value];
  return { x: -x / scale, y: -y / scale, width: width / scale, height: height / scale };
});

export const inMm = (pixels: number): number => pixels / view.value.scale;

export const pointOf = ({ clientX, clientY }: MouseEvent): Point => ({
  x: inMm(clientX - room.value.x - view.value.x),
  y: inMm(clientY - room.value.y - view.value.y),
});

/** Some of the card always stays in sight. */
function show({ x, y, scale }: View): void {
  const [{ width, height }, stage] = [cardSize.value, room.value];
  zoomed.value = {
    scale,
    x: clamp(x, 60 - width * scale, stage.width - 40),
    y: clamp(y, 60 - height * scale, stage.height - 40),
    component: component.value?.name,
  };
}

export const pan = (dx: number, dy: number): void =>
  show({ ...view.value, x: view.value.x + dx, y: view.value.y + dy });

/** `about` stays where it is on the stage. */
export function zoom(factor: number, about: Point): void {
  const { x, y, scale } = view.value;
  const next = clamp(scale * factor, LIFE_SIZE / 10, LIFE_SIZE * 20);
  show({ scale: next, x: x + about.x * (scale - next), y: y + about.y * (scale - next) });
}

export function zoomToFit(): void {
  zoomed.value = undefined;
}

export const AIDS = ['bleed', 'trim', 'safe', 'grid'] as const satisfies readonly (Guide | 'grid')[];

export const aids = computed(() => AIDS.filter((aid) => (chosen('aids') || 'bleed trim safe').includes(aid)));
