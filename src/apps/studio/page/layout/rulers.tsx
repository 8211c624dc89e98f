// Around the stage: the rulers, and the controls of the guides and the zoom.

import { Grid3x3, Minus, Plus } from 'lucide-preact';
import { rounded } from '../../../../engine/base/geometry.ts';
import { choose } from '../../../ui/choices.ts';
import { Button, Check } from '../../../ui/controls.tsx';
import { zoomBy } from './commands.ts';
import { type Axis, boxAround, SIZE } from './frames.ts';
import { feedback } from './gestures.ts';
import { selectedFrame } from './state.ts';
import { AIDS, aids, inView, LIFE_SIZE, view, zoomToFit } from './viewport.ts';

export function Ruler({ axis }: { axis: Axis }) {
  const { scale, [axis]: origin } = view.value;
  const [step = 0, between = 0] = RULINGS.find(([each = 0]) => each * scale > 44) ?? [1000, 100];
  const first = Math.floor(inView.value[axis] / step);
  const marks = Array.from({ length: inView.value[SIZE[axis]] / step + 2 }, (_, at) => (first + at) * step);
  const start = axis === 'x' ? 'left' : 'top';
  return (
    <div
      class={`ruler along-${axis}`}
      style={{ '--tick': `${between * scale}px`, '--origin': `${origin}px` }}
      aria-hidden="true"
    >
      <Extent axis={axis} />
      {marks.map((mark) => (
        <span key={mark} style={{ [start]: `${origin + mark * scale}px` }}>
          {mark}
        </span>
      ))}
    </div>
  );
}

/** Millimetres from one number to the next, and from one tick to the next. */
const RULINGS = [
  [1, 0.5],
  [2, 1],
  [5, 1],
  [10, 1],
  [20, 5],
  [50, 10],
  [100, 10],
  [200, 50],
];

function Extent({ axis }: { axis: Axis }) {
  const frame = feedback.value?.frame ?? selectedFrame.value;
  if (!frame) return null;
  const [box, { scale, [axis]: origin }] = [boxAround(frame), view.value];
  const transform = `translate${axis.toUpperCase()}(${origin + box[axis] * scale}px)`;
  return <i style={{ transform, [SIZE[axis]]: `${box[SIZE[axis]] * scale}px` }} />;
}

const AID_NAMES = {
  bleed: ['Bleed', 'What is printed past the edge, and cut off'],
  trim: ['Trim', 'Where the card is cut'],
  safe: ['Safe', 'Keep words and icons inside this line'],
} as const;

export function ViewControls() {
  const switchAid = (aid: (typeof AIDS)[number]) =>
    choose({ aids: AIDS.filter((each) => aids.value.includes(each) !== (each === aid)).join(' ') || 'none' });
  return (
    <div class="view-controls">
      {AIDS.filter((aid) => aid !== 'grid').map((aid) => (
        <span key={aid} title={AID_NAMES[aid][1]}>
          <Check checked={aids.value.includes(aid)} onChange={() => switchAid(aid)}>
            {AID_NAMES[aid][0]}
          </Check>
        </span>
      ))}
      <Button
        icon={Grid3x3}
        label="Snap to a millimetre grid"
        aria-pressed={aids.value.includes('grid')}
        onClick={() => switchAid('grid')}
      />
      <span class="spacer" />
      <Button icon={Minus} label="Zoom out" keys="Ctrl+-" onClick={() => zoomBy(0.8)} />
      <span class="zoom">{rounded((100 * view.value.scale) / LIFE_SIZE, 0)}%</span>
      <Button icon={Plus} label="Zoom in" keys="Ctrl++" onClick={() => zoomBy(1.25)} />
      <Button class="plain" keys="Ctrl+0" onClick={zoomToFit}>
        Fit
      </Button>
    </div>
  );
}
