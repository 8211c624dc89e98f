// The side that is being laid out: what the backend last said of it, the changes that are on their way, and the selection.

import { batch, computed, effect, signal, untracked } from '@preact/signals';
import { type Box, IDENTITY, type Matrix, multiply, transformBox } from '../../../../engine/base/geometry.ts';

import type { Attribute, Frame, Handle, Layer, LayoutChange } from '../../../../engine/edit/layout/model.ts';
import { choose, chosen, faultOf } from '../../../ui/choices.ts';
import { componentOf, deck, problemsOn, type ShownProblem } from '../../../ui/deck.ts';
import type { Changing, layout, SideName } from '../../backend/layout.ts';
import type { Failure } from '../../protocol.ts';
import { addressOf, ask, loss, type ResultOf, studio } from '../connection.ts';
import { edit, holdUp } from '../outbox.ts';
import { say } from '../toasts.ts';
import { around, boxAround, warped } from './frames.ts';
import { type Trail, trailsOf } from './pick.ts';

export const card = computed(() => {
  const cards = [...(deck.value?.cards.values() ?? [])];
  return (
    deck.value?.cards.get(chosen('card')) ??
    cards.find(({ component }) => component === chosen('component')) ??
    cards[0]
  );
});

/** The cards of the same component, this one included. */
export const fellows = computed(() =>
  [...(deck.value?.cards.values() ?? [])].filter(({ component }) => component === card.value?.component),
);

export function stepCard(way: 1 | -1): void {
  const at = fellows.value.findIndex(({ id }) => id === card.value?.id);
  choose({ card: fellows.value.at((at + way) % fellows.value.length)?.id });
}

export const component = computed(() => componentOf(card.value));

export const sideName = computed(
  (): SideName => ({
    card: card.value?.id ?? '',
    side: chosen('side') === 'back' ? 'back' : 'face',
    lang: deck.value?.language,
  }),
);

export const materials = signal<ResultOf<typeof layout.questions.materials>>({ columns: [], fonts: [] });

type Side = ResultOf<typeof layout.questions.side> & { readonly name: SideName; readonly image?: HTMLImageElement };

export const side = signal<Side>();
export const failure = signal<Failure>();
export const selection = signal<readonly string[]>([]);
export const hovered = signal<string>();

/** Layers that have been moved, resized or turned since the side was drawn. */
interface Warp {
  readonly keys: readonly string[];
  readonly by: Matrix;
  /** What is in them is laid out anew, so their picture must not be stretched. */
  readonly reflows?: boolean;
}

interface Pending {
  readonly change: LayoutChange;
  readonly warps: readonly Warp[];
  /** It changes which layers there are, so the next edit must wait for their new keys. */
  readonly rebuilds: boolean;
  isDone?: boolean;
  select?: readonly string[];
}

const pending = signal<readonly Pending[]>([]);

/** While the pointer holds something, the side must not change under it. */
export const isHeld = signal(false);

export const isBusy = computed(() => pending.value.length > 0);
export const isRebuilding = computed(() => pending.value.some(({ rebuilds }) => rebuilds));
export const warps = computed(() => pending.value.flatMap((each) => each.warps));

/** The layers as they will be, as far as the page can tell. */
export const layers = computed((): readonly Layer[] => {
  const expected = (layer: Layer, outer: readonly Warp[]): Layer => {
    const own = warps.value.filter((warp) => outer.includes(warp) || warp.keys.includes(layer.key));
    const by = own.reduce((all, warp) => multiply(warp.by, all), IDENTITY);
    const frame = layer.frame && warped(layer.frame, by);
    return {
      ...pending.value.reduce((each, { change }) => changed(each, change), layer),
      ...(own[0] && frame && { frame, box: boxAround(frame) }),
      repeats: layer.repeats?.map((box) => transformBox(by, box)),
      children: layer.children.map((child) => expected(child, own)),
    };
  };
  const known = side.value?.layers ?? [];
  return isBusy.value ? known.map((layer) => expected(layer, [])) : known;
});

function changed(layer: Layer, change: LayoutChange): Layer {
  if (!('key' in change ? change.key === layer.key : 'keys' in change && change.keys.includes(layer.key))) return layer;
  if (change.type === 'content') return { ...layer, content: change.content };
  if (change.type === 'hide') return { ...layer, isHidden: change.hidden };
  if (change.type === 'rename') return { ...layer, label: change.name || layer.label };
  if (change.type === 'condition')
    return { ...layer, condition: change.condition ? { words: '', rule: change.condition, holds: true } : undefined };
  if (change.type !== 'set') return layer;
  const set = Object.entries(change.attributes).map(([name, to]): [string, Attribute] => {
    if (to === null) return [name, { value: '' }];
    if (typeof to !== 'object') return [name, { written: String(to), value: String(to) }];
    return [name, { written: `{{${to.column}}}`, value: layer.attributes[name]?.value ?? '', column: to.column }];
  });
  return { ...layer, attributes: { ...layer.attributes, ...Object.fromEntries(set) } };
}

const trails = computed(() => new Map(trailsOf(layers.value).map((trail) => [trail.at(-1)?.key, trail])));

export const trailOf = (key: string | undefined): Trail => trails.value.get(key) ?? [];
export const layerOf = (key: string | undefined): Layer | undefined => trailOf(key).at(-1);
export const parentOf = ({ key }: Layer): Layer | undefined => trailOf(key).at(-2);
export const siblingsOf = (layer: Layer): readonly Layer[] => parentOf(layer)?.children ?? layers.value;
export const keysIn = (some: readonly Layer[]): string[] => some.map(({ key }) => key);

/** A layer inside another that is selected goes with that one. */
export const selected = computed(() =>
  selection.value.flatMap((key) => {
    const outermost = trailOf(key).find((layer) => selection.value.includes(layer.key));
    return outermost?.key === key ? outermost : [];
  }),
);

/** The keys of the layers around the selected ones. */
export const entered = computed(() => new Set(selected.value.flatMap(({ key }) => keysIn(trailOf(key).slice(0, -1)))));

export const selectedFrame = computed((): Frame | undefined => {
  const box: Box | undefined = around(selected.value.map((layer) => layer.box));
  return selected.value.length === 1 ? selected.value[0]?.frame : box && { ...box, angle: 0 };
});

/** Why a handle of the selection cannot be used. */
export const lockOn = (handle: Handle): string | undefined =>
  selected.value.find(({ locked }) => locked[handle])?.locked[handle];

export function select(key: string | undefined, isAdded = false): void {
  const others = isAdded ? selection.value.filter((each) => each !== key) : [];
  selection.value = !key || (isAdded && selection.value.includes(key)) ? others : [...others, key];
}

/** This card's problems, each with the layer that it names as its place, or in its hint. */
export const faults = computed(() => {
  const drawn = [...trails.value.values()].flatMap((trail) => trail.slice(-1).filter(({ absent }) => !absent));
  const culpritOf = ({ place, hint }: ShownProblem) => {
    const places = `${place} ${hint}`.matchAll(/(\S+\.hbs):(\d+)/g);
    for (const [, path = '', line] of places) {
      const there = drawn.filter((layer) => path.endsWith(layer.file) && layer.line === Number(line));
      if (there[0]) return there.at(-1);
    }
    return undefined;
  };
  return problemsOn(card.value?.id ?? '').map((problem) => ({ problem, layer: culpritOf(problem) }));
});

export async function imageOf(picture: Parameters<typeof addressOf>[0]): Promise<HTMLImageElement> {
  const image = Object.assign(new Image(), { src: addressOf(picture), alt: '', draggable: false });
  await image.decode().catch(() => undefined);
  return image;
}

/** Makes a function that never runs twice at once, and runs once more if it was called meanwhile. */
export function oneAtATime(work: () => Promise<void>): () => Promise<void> {
  let [isWanted, isAtWork] = [false, false];
  return async () => {
    isWanted = true;
    if (isAtWork) return;
    isAtWork = true;
    try {
      while (isWanted) {
        isWanted = false;
        await work();
      }
    } finally {
      isAtWork = false;
    }
  };
}

const refresh = oneAtATime(async () => {
  const [name, before, done] = [sideName.value, side.value, pending.value.filter(({ isDone }) => isDone)];
  // An answer may or may not include an edit that is on its way, and a move must not be shown twice.
  const mustWait = () =>
    isHeld.value || pending.value.some((each) => !done.includes(each) && (each.warps[0] || each.rebuilds));
  if (!name.card || mustWait()) return;
  try {
    const answer = await ask('layout.side', { ...name, known: before?.look });
    const image = answer.picture ? await imageOf(answer.picture) : before?.image;
    if (mustWait()) return;
    batch(() => {
      const isOther = before?.version !== answer.version && (before?.file !== answer.file || done.length === 0);
      const isRenumbered = isOther && (before?.file !== answer.file || !sameTree(before?.layers, answer.layers));
      selection.value = done.findLast((each) => each.select)?.select ?? (isRenumbered ? [] : selection.value);
      side.value = { ...answer, name, image };
      failure.value = undefined;
      pending.value = pending.value.filter((each) => !done.includes(each));
    });
  } catch (error) {
    failure.value = error as Failure;
    if (failure.value.kind === 'refused') pending.value = pending.value.filter((each) => !done.includes(each));
  }
});

const sameTree = (one: readonly Layer[] | undefined, other: readonly Layer[]): boolean =>
  one?.length === other.length &&
  other.every(({ kind, children }, at) => one[at]?.kind === kind && sameTree(one[at].children, children));

/** Selects the layer of the finding that led here. What a printer's check found is not among the card's problems. */
function selectFault(): void {
  const [fault, { card, side: of }] = [chosen('fault'), sideName.value];
  if (!fault || side.value?.name.card !== card || side.value.name.side !== of) return;
  const layer =
    faults.value.find(({ problem }) => faultOf(problem) === fault)?.layer ??
    [...trails.value.keys()].map(layerOf).findLast((each) => fault.startsWith(`${each?.file}:${each?.line}:`));
  choose({ fault: '' });
  if (layer) select(layer.key);
}

/** Keeps `side` up to date, until the function that this gives is called. */
export function followSide(): () => void {
  const question = computed(() => JSON.stringify([sideName.value, studio.value?.revision, loss.value, isHeld.value]));
  const stop = effect(() => void (question.value && untracked(refresh)));
  const stopSeeking = effect(selectFault);
  return () => {
    stop();
    stopSeeking();
    side.value &&= side.value.name.card === card.value?.id ? side.value : undefined;
  };
}

const KEEPING_KEYS: readonly LayoutChange['type'][] = [
  'move',
  'place',
  'set',
  'content',
  'rename',
  'hide',
  'condition',
];

interface ChangeOptions extends Pick<Changing, 'picture' | 'shift'> {
  readonly warps?: readonly Warp[];
  /** Changes with the same `run` that follow closely are one step to undo, and are sent as one if they have to wait. */
  readonly run?: string;
  readonly typed?: string;
}

let told: string | undefined;

/** Saves a change, and shows it meanwhile. It gives whether it was made. */
export async function change(
  change: LayoutChange,
  { warps = [], run, typed, ...more }: ChangeOptions = {},
): Promise<boolean> {
  if (!side.value) return false;
  const { name, version, source } = side.value;
  const entry: Pending = { change, warps, rebuilds: !KEEPING_KEYS.includes(change.type) };
  pending.value = [...pending.value, entry];
  const args = { ...name, ...more, told, edit: { ...change, version }, run: run && `${run} ${side.value.file}` };
  const result = await edit('layout.change', args, {
    typed,
    join({ run, edit: earlier }) {
      if (!run || run !== args.run || earlier.type !== change.type || entry.rebuilds) return undefined;
      if (earlier.type === 'move' && change.type === 'move')
        return { ...args, edit: { ...earlier, dx: earlier.dx + change.dx, dy: earlier.dy + change.dy } };
      return args;
    },
  });
  entry.isDone = true;
  told = result?.told;
  if (entry.rebuilds || (source !== 'own' && 'keys' in change && `${change.keys}` === `${selection.value}`))
    entry.select = result?.keys;
  refresh();
  return result !== undefined;
}

let queue = Promise.resolve();
let waitingCommands = 0;

/** Runs a command once the layers that it will work on are known. */
export function whenReady(command: () => unknown): void {
  if (!isRebuilding.value && waitingCommands === 0) return void command();
  if (loss.value || holdUp.value) return void say({ text: 'The last change to the layers must be saved first.' });
  waitingCommands++;
  queue = queue
    .then(async () => {
      while (isRebuilding.value) await new Promise(requestAnimationFrame);
      waitingCommands--;
      command();
    })
    .catch(reportError);
}
