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
import { type Box, boxOf, contains, grow, rounded, type Size } from '../../../../engine/base/geometry.ts';
import type { NewPicture, PickedPicture } from '../../../../engine/edit/add-picture.ts';
import type { LayoutColumn } from '../../../../engine/edit/layout/columns.ts';
import type { LayoutChange, NewLayer } from '../../../../engine/edit/layout/model.ts';
import { Button } from '../../../ui/controls.tsx';
import { MenuButton, type MenuItem } from '../../../ui/menu.tsx';
import { IconPicker } from '../pickers/icon-picker.tsx';
import { PicturePicker } from '../pickers/picture-picker.tsx';
import { focusStage } from './commands.ts';
import { centreOf, type Point } from './frames.ts';
import { feedback, follow } from './gestures.ts';
import { isFlow, isFurniture } from './pick.ts';
import { change, layers, materials, parentOf, selected, side, whenReady } from './state.ts';
import { bleed, cardSize, inView, pointOf } from './viewport.ts';

type Adding = Pick<Extract<LayoutChange, { type: 'add' }>, 'layer' | 'attributes'> & { readonly size: Size };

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

/** The middle of the card, or a little above or below it if a layer is just there. */
function freeSpot(): Point {
  const taken = layers.value.flatMap((layer) =>
    layer.box && !isFurniture(layer, cardSize.value) ? centreOf(layer.box) : [],
  );
  const { x, y } = centreOf(boxOf(cardSize.value));
  const spots = [0, 1, -1, 2, -2, 3, -3].map((steps) => ({ x, y: y + steps * sized(13, 13).height }));
  return spots.find((spot) => taken.every((at) => Math.hypot(at.x - spot.x, at.y - spot.y) > 1)) ?? { x, y };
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
function add({ size, layer, attributes }: Adding, at?: Point, picture?: PickedPicture): void {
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
    const box = boxAt(at ?? (room ? centreOf(room) : freeSpot()), {
      width: size.width * scale,
      height: size.height * scale,
    });
    const ink = INKED[layer.kind];
    const legible = ink && isDarkIn(box) ? { [ink]: 'white', ...attributes } : attributes;
    change({ type: 'add', layer, box, attributes: legible, to: flow && { inside: flow.key } }, { picture });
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
  const picking = useSignal<'icon' | 'picture'>();
  const pick = (what?: 'icon' | 'picture') => () => {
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
    item(kind === 'number' ? `As many icons as “${name}” says` : `The icons in “${name}”`, Stars, () => icons(name)),
  );
  const across = item('Things side by side', Columns3, plain('row', 80, 16));
  const down = item('Things one under another', Rows3, plain('column', 80, 48));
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
      {picking.value === 'picture' && <PicturePicker onClose={pick()} onPick={addPicture} onIcon={pick('icon')} />}
    </div>
  );
}

const icons = (column: string): Adding => ({ layer: { kind: 'icons', column }, size: sized(80, 9) });

/** What shows a column best. */
function showing({ name: column, kind, longest }: LayoutColumn): Adding {
  if (kind === 'icons') return icons(column);
  if (kind === 'colour') return { layer: { kind: 'rectangle' }, size: sized(48, 32), attributes: { fill: { column } } };
  if (kind === 'picture' || kind === 'icon')
    return { layer: { kind, source: { column } }, size: kind === 'icon' ? sized(40, 40) : sized(80, 56) };
  const layer: NewLayer = { kind: 'text', content: [{ column }] };
  const { letters } = longest;
  return { layer, size: sized(letters > 3 ? 80 : 16, letters > 120 ? 44 : letters > 40 ? 24 : 13) };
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
