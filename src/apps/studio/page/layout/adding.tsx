// What can be put on the card: by a click in its middle, or by a drag wherever it is let go.

import { useSignal } from '@preact/signals';
import {
  Circle,
  Columns3,
  Hash,
  Image,
  type LucideIcon,
  Minus,
  Palette,
  Rows3,
  Square,
  Star,
  Stars,
  Type,
} from 'lucide-preact';
import { sum } from '../../../../engine/base/collections.ts';
import { type Box, boxOf, contains, grow, intersection, rounded, type Size } from '../../../../engine/base/geometry.ts';
import type { NewPicture, PickedPicture } from '../../../../engine/edit/add-picture.ts';
import type { LayoutColumn } from '../../../../engine/edit/layout/columns.ts';
import type { LayoutChange, NewLayer } from '../../../../engine/edit/layout/model.ts';
import { Button } from '../../../ui/controls.tsx';
import { MenuButton, type MenuItem } from '../../../ui/menu.tsx';
import { IconPicker } from '../pickers/icon-picker.tsx';
import { PicturePicker } from '../pickers/picture-picker.tsx';
import { enter, focusStage } from './commands.ts';
import { centreOf, type Point } from './frames.ts';
import { feedback, follow } from './gestures.ts';
import { isFlow, isFurniture } from './pick.ts';
import { change, layers, materials, parentOf, selected, side, whenReady } from './state.ts';
import { bleed, cardSize, inView, pointOf } from './viewport.ts';

type Adding = Pick<Extract<LayoutChange, { type: 'add' }>, 'layer' | 'attributes'> & {
  readonly size: Size;
  /** Where such a thing usually is, as a share of the card's height. */
  readonly down?: number;
};

const boxAt = ({ x, y }: Point, { width, height }: Size): Box => ({
  x: rounded(x - width / 2, 1),
  y: rounded(y - height / 2, 1),
  width: rounded(width, 1),
  height: rounded(height, 1),
});

/** In hundredths of the card's shorter side, so that a token gets small things and a board large ones. */
function sized(width: number, height: number): Size {
  const unit = Math.min(cardSize.value.width, cardSize.value.height) / 100;
  return { width: Math.round(width * unit), height: Math.round(height * unit) };
}

/** The place that covers least of the layers, and of those the nearest to `down`. */
function freeSpot(size: Size, down = 0.5): Point {
  const card = cardSize.value;
  const taken = layers.value.flatMap((layer) => (layer.box && !isFurniture(layer, card) ? layer.box : []));
  const [wanted, step] = [{ x: card.width / 2, y: card.height * down }, card.height / 40];
  const spots = Array.from({ length: 80 }, (_, at) => ({
    ...wanted,
    y: wanted.y + step * Math.ceil(at / 2) * (at % 2 ? 1 : -1),
  })).filter((spot) => contains(grow(boxOf(card), -sized(5, 5).width), boxAt(spot, size)));
  const covered = (spot: Point) =>
    sum(
      taken
        .flatMap((box) => intersection(box, boxAt(spot, size)) ?? [])
        .map(({ width, height }) => Math.round(width * height)),
    );
  return spots.sort((one, other) => covered(one) - covered(other))[0] ?? wanted;
}

/** Whether the card is dark there, on the whole. */
function isDarkIn({ x, y, width, height }: Box): boolean {
  const [image, pixels] = [side.value?.image, 8];
  const context = new OffscreenCanvas(pixels, pixels).getContext('2d');
  if (!image?.naturalWidth || !context) return false;
  const whole = grow(boxOf(cardSize.value), bleed.value);
  context.scale(pixels / width, pixels / (height || 1));
  context.drawImage(image, whole.x - x, whole.y - y, whole.width, whole.height);
  const { data } = context.getImageData(0, 0, pixels, pixels);
  // Green stands for lightness, and what is beside the card counts as light.
  return (
    sum(Array.from({ length: pixels ** 2 }, (_, at) => (data[4 * at + 3] ? (data[4 * at + 1] ?? 0) : 255))) <
    100 * pixels ** 2
  );
}

const INKED: Partial<Record<NewLayer['kind'], string>> = { text: 'fill', icon: 'fill', icons: 'fill', line: 'stroke' };

/** The row or the column that was last added to. */
let filling: string | undefined;

/** With a row or a column selected, a click adds to that, and so does the next. */
function add({ size, down, layer, attributes }: Adding, at?: Point, picture?: PickedPicture): void {
  whenReady(() => {
    const [first] = selected.value;
    const flow = at
      ? undefined
      : [first, first && parentOf(first)].find(
          (each) => each && isFlow(each) && (each === first || each.key === filling),
        );
    filling = flow?.key;
    const room = flow?.box;
    const scale = room
      ? Math.min(1, (flow.kind === 'row' ? room.height / size.height : room.width / size.width) || 1)
      : 1;
    const box = boxAt(at ?? (room ? centreOf(room) : freeSpot(size, down)), {
      width: size.width * scale,
      height: size.height * scale,
    });
    // A column of pictures may hold icons too.
    const ink = layer.kind === 'picture' && layer.source ? 'fill' : INKED[layer.kind];
    const legible = ink && isDarkIn(box) ? { [ink]: 'white', ...attributes } : attributes;
    change({ type: 'add', layer, box, attributes: legible, to: flow && { inside: flow.key } }, { picture });
    if (layer.kind === 'text' && !layer.content) setTimeout(whenReady, 0, () => enter(selected.value[0]));
  });
  setTimeout(focusStage);
}

async function addPicture(picture: PickedPicture, at?: Point): Promise<void> {
  const bitmap =
    typeof picture === 'string'
      ? undefined
      : await createImageBitmap(new Blob([picture.bytes as BlobPart])).catch(() => undefined);
  const { width = 1, height = 1 } = bitmap ?? {};
  const scale = 60 / Math.max(width, height);
  add({ layer: { kind: 'picture' }, size: sized(width * scale, height * scale) }, at, picture);
}

export async function dropPictures(pictures: readonly NewPicture[], { x, y }: Point): Promise<void> {
  for (const [at, picture] of pictures.entries()) await addPicture(picture, { x: x + 3 * at, y: y + 3 * at });
}

/** For a button that adds something. */
const carrying = (what: () => Adding) => ({
  onClick: () => add(what()),
  onPointerDown(start: PointerEvent) {
    let at: Point | undefined;
    follow(start, () => ({
      step(_by, event) {
        at = contains(inView.value, { ...pointOf(event), width: 0, height: 0 }) ? pointOf(event) : undefined;
        feedback.value = at && { frame: { ...boxAt(at, what().size), angle: 0 }, words: 'Let go to add it' };
      },
      drop: () => at && add(what(), at),
    }));
  },
});

export function Tools() {
  const picking = useSignal<'icon' | 'picture' | { column: string }>();
  const pick = (what?: typeof picking.value) => () => {
    picking.value = what;
  };
  const plain =
    (kind: 'text' | 'rectangle' | 'circle' | 'line' | 'row' | 'column', width: number, height: number) => () => ({
      layer: { kind },
      size: sized(width, height),
    });
  const item = (label: string, icon: LucideIcon, what: () => Adding) => ({ label, icon, run: () => add(what()) });
  const counts = materials.value.columns.filter(({ kind }) => kind === 'number' || kind === 'icons');
  const shapes = [
    item('Rectangle', Square, plain('rectangle', 48, 32)),
    item('Circle', Circle, plain('circle', 24, 24)),
    item('Line', Minus, plain('line', 64, 0)),
  ];
  const ofIcons = counts.map(({ name, kind }) =>
    kind === 'number'
      ? { label: `As many icons as “${name}” says…`, icon: Stars, run: pick({ column: name }) }
      : item(`The icons in “${name}”`, Stars, () => icons(name)),
  );
  const across = item('Things side by side', Columns3, plain('row', 80, 16));
  const down = item('Things one under another', Rows3, plain('column', 80, 48));
  const counted = typeof picking.value === 'object' && picking.value.column;
  const rows: MenuItem[] = [across, down, ofIcons.length > 0 && '-', ...ofIcons];
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset would need its own styles undone.
    <div class="tools" role="group" aria-label="Add">
      <Button icon={Type} {...carrying(plain('text', 60, 13))}>
        Text
      </Button>
      <Button icon={Star} onClick={pick('icon')}>
        Icon
      </Button>
      <Button icon={Image} onClick={pick('picture')}>
        Picture
      </Button>
      <MenuButton icon={Square} items={shapes}>
        Shape
      </MenuButton>
      <MenuButton icon={Columns3} items={rows}>
        Row
      </MenuButton>
      {picking.value === 'icon' && (
        <IconPicker
          onClose={pick()}
          onPick={(source) => add({ layer: { kind: 'icon', source }, size: sized(20, 20) })}
        />
      )}
      {counted && <IconPicker onClose={pick()} onPick={(icon) => add(icons(counted, icon))} />}
      {picking.value === 'picture' && <PicturePicker onClose={pick()} onPick={addPicture} onIcon={pick('icon')} />}
    </div>
  );
}

const icons = (column: string, icon?: string): Adding => ({
  layer: { kind: 'icons', column, icon },
  size: sized(80, 9),
});

/** What shows a column best. */
function showing({ name: column, kind, longest }: LayoutColumn): Adding {
  if (kind === 'icons') return icons(column);
  if (kind === 'colour') return { layer: { kind: 'rectangle' }, size: sized(48, 32), attributes: { fill: { column } } };
  if (kind === 'picture' || kind === 'icon')
    return { layer: { kind, source: { column } }, size: kind === 'icon' ? sized(40, 40) : sized(80, 56), down: 0.37 };
  const layer: NewLayer = { kind: 'text', content: [{ column }] };
  const { letters } = longest;
  if (column === 'name')
    return { layer, size: sized(80, 14), down: 0.1, attributes: { 'font-size': '14pt', 'font-weight': 'bold' } };
  const size = sized(letters > 3 ? 80 : 16, letters > 240 ? 44 : letters > 120 ? 32 : letters > 40 ? 18 : 11);
  return { layer, size, down: letters > 40 ? 0.7 : undefined };
}

const COLUMN_ICONS = { text: Type, number: Hash, colour: Palette, picture: Image, icon: Star, icons: Stars };

export const Columns = () => (
  <section class="columns" aria-label="Columns">
    <h2>Columns</h2>
    <p class="quiet">Click one, or drag it onto the card.</p>
    <div>
      {materials.value.columns.map((column) => (
        <Button key={column.name} icon={COLUMN_ICONS[column.kind]} {...carrying(() => showing(column))}>
          <bdi>{column.name}</bdi>
        </Button>
      ))}
    </div>
  </section>
);
