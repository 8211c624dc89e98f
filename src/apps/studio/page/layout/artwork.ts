// The pictures on the stage. While layers are dragged, the side is in three, and only the middle one moves.

import { computed, signal } from '@preact/signals';
import {
  type Box,
  boxOf,
  grow,
  IDENTITY,
  intersection,
  type Matrix,
  multiply,
} from '../../../../engine/base/geometry.ts';
import type { LayoutChange } from '../../../../engine/edit/layout/model.ts';
import { ask } from '../connection.ts';
import { around } from './frames.ts';
import type { Silhouettes } from './pick.ts';
import { imageOf, isBusy, keysIn, oneAtATime, selected, side, warps } from './state.ts';
import { cardSize } from './viewport.ts';

/** A stroke, or the tail of a letter, may reach outside a layer's box. */
const SPILL = 5;

interface Parts {
  readonly look: string;
  readonly keys: string;
  readonly view: Box;
  readonly images: readonly [below: HTMLImageElement, selected: HTMLImageElement, above: HTMLImageElement];
}

const known = signal<Parts>();

export const parts = computed(() => (known.value?.look === side.value?.look ? known.value : undefined));

/** What the pointer is doing to the selection. */
export const dragged = signal<Matrix>();

export const loadParts = oneAtATime(async () => {
  const keys = keysIn(selected.value);
  const box = around(selected.value.flatMap(({ box, repeats = [] }) => [box, ...repeats]));
  const view = box && intersection(grow(box, SPILL), grow(boxOf(cardSize.value), cardSize.value.width));
  if (!side.value || !view || isBusy.value || parts.value?.keys === `${keys}`) return;
  const answer = await ask('layout.parts', { ...side.value.name, keys, view }).catch(() => undefined);
  if (!answer?.look) return;
  const images = await Promise.all([imageOf(answer.below), imageOf(answer.selected), imageOf(answer.above)]);
  known.value = { look: answer.look, keys: `${keys}`, view, images };
});

/** Where the middle part is, if that is not where it was drawn. */
export const partsWarp = computed((): Matrix | undefined => {
  const live = dragged.value ? [{ keys: keysIn(selected.value), by: dragged.value }] : [];
  const own = [...warps.value, ...live].filter(({ keys }) => `${keys}` === parts.value?.keys);
  if (warps.value.some(({ reflows }) => reflows)) return undefined;
  return own[0] && own.reduce((all, { by }) => multiply(by, all), IDENTITY);
});

const inked = signal<{ of: unknown; byKey: Silhouettes }>();

export const silhouettes = computed(() =>
  inked.value?.of === side.value && !warps.value[0] ? inked.value?.byKey : undefined,
);

export const loadSilhouettes = oneAtATime(async () => {
  const of = side.value;
  if (!of || inked.value?.of === of) return;
  const all = await ask('layout.silhouettes', of.name).catch(() => []);
  const entries = all.map(
    ({ key, inks }) => [key, inks.map((ink) => ({ ...ink, path: new Path2D(ink.path) }))] as const,
  );
  inked.value = { of, byKey: new Map(entries.filter(([, inks]) => inks[0])) };
});

let wanted: LayoutChange | undefined;
const tried = signal<{ of: unknown; image: HTMLImageElement }>();

/** The side as it would be if the handle were let go, which stays until the side is drawn again. */
export const trial = computed(() => (tried.value?.of === side.value ? tried.value?.image : undefined));

const loadTrial = oneAtATime(async () => {
  const of = side.value;
  if (!of || !wanted) return;
  const edit = { ...wanted, version: of.version };
  const image = await ask('layout.trial', { ...of.name, edit }).then(imageOf, () => undefined);
  if (image && wanted) tried.value = { of, image };
});

/** Words must not be stretched, so a change to their box is drawn by the backend. Undefined ends that. */
export function tryOut(change: LayoutChange | undefined): void {
  wanted = change;
  if (change) loadTrial();
  else tried.value = undefined;
}
