// The properties of the selected layers.

import {
  AlignCenterHorizontal,
  AlignCenterVertical,
  AlignEndHorizontal,
  AlignEndVertical,
  AlignHorizontalSpaceBetween,
  AlignStartHorizontal,
  AlignStartVertical,
  AlignVerticalSpaceBetween,
  ArrowDownToLine,
  ArrowUpToLine,
  Bold,
  CaseUpper,
  Component,
  FoldVertical,
  Italic,
  Lock,
  type LucideIcon,
  TextAlignCenter,
  TextAlignEnd,
  TextAlignJustify,
  TextAlignStart,
  Upload,
} from 'lucide-preact';
import { useRef } from 'preact/hooks';
import { unique } from '../../../../engine/base/collections.ts';
import { counted } from '../../../../engine/base/messages.ts';
import type { Frame, Layer, LayerKind } from '../../../../engine/edit/layout/model.ts';
import { Button, Check, type Options } from '../../../ui/controls.tsx';
import { sentence } from '../../../ui/words.ts';
import { edit } from '../outbox.ts';
import { readPictures } from '../pickers/dropping.ts';
import { align, flowAround, move, place, placeFreely } from './commands.ts';
import { ShownWhen, Source, Words } from './content.tsx';
import { Amount, attributeOf, Choice, Colour, Line, NumberField, Section, set } from './fields.tsx';
import { AXES, between, resized, SIZE } from './frames.ts';
import { change, keysIn, lockOn, materials, selected, selectedFrame, whenReady } from './state.ts';
import { KINDS } from './tree.tsx';

const ABSENCES = {
  hidden: 'This is hidden.',
  condition: 'This is not shown on this card.',
  empty: 'This has nothing to show on this card.',
};

export function Properties({ layer }: { layer: Layer }) {
  const all = selected.value;
  const are = (...kinds: LayerKind[]) => all.every(({ kind }) => kinds.includes(kind));
  const isBox = all.every(({ tag }) => tag === 'textbox');
  const [kindName, Icon] = KINDS[layer.kind];
  const shared = all.find(({ partial }) => partial && partial.templates > 1)?.partial;
  return (
    <>
      <header title={kindName}>
        <Icon aria-hidden="true" />
        <h2 dir="auto">{all[1] ? counted(all.length, 'layer') : layer.label}</h2>
      </header>
      {shared && (
        <p class="remark is-shared">
          <Component aria-hidden="true" />
          In the shared part “{shared.name}”. A change shows on {counted(shared.cards, 'card')}.
        </p>
      )}
      {layer.absent && !all[1] && <p class="remark">{ABSENCES[layer.absent]}</p>}
      {selectedFrame.value && <Place frame={selectedFrame.value} />}
      {layer.content && !all[1] && <Words layer={layer} />}
      {are('text') && <Lettering isBox={isBox} />}
      {are('icon') && <Source kind="icon" />}
      {are('picture') && <Source kind="picture" />}
      {(are('row') || are('column')) && <Flow isRow={are('row')} />}
      {all.every(({ tag }) => tag) && (
        <Section title="Look">
          {are('icon', 'rectangle', 'circle', 'shape') && <Colour label="Fill" name="fill" usual="black" />}
          {are('picture') && attributeOf('href')?.column === 'art' && (
            <Colour label="Icons" name="fill" usual="black" />
          )}
          {are('text', 'icon', 'rectangle', 'circle', 'shape', 'line') && (
            <Edge label={are('line') ? 'Colour' : 'Outline'} name="stroke" />
          )}
          {are('rectangle') && <Amount label="Corners" name="rx" unit="mm" usual={0} />}
          {(isBox || are('row', 'column')) && (
            <>
              <Colour label="Background" name="background" />
              <Edge label="Border" name="border" />
              <Amount label="Corners" name="rx" unit="mm" usual={0} />
              <Amount label="Padding" name="padding" unit="mm" usual={0} />
            </>
          )}
          {are('picture') && <Colour label="Tint" name="tint" />}
          <Choice label="Effect" name="filter" usual="none" options={EFFECTS} />
          <Amount label="Opacity" name="opacity" unit="%" step={5} usual={100} />
          <Check
            checked={attributeOf('role')?.value === 'art' || all.every(({ isDecoration }) => isDecoration)}
            onChange={(isOn) => set({ role: isOn ? 'art' : null })}
          >
            Decoration, which may be cut off
          </Check>
        </Section>
      )}
      <ShownWhen layer={layer} />
    </>
  );
}

/** A glow is laid on twice, since a blur leaves little of thin letters. */
const glow = (colour: string) => `drop-shadow(0 0 0.3mm ${colour}) drop-shadow(0 0 0.6mm ${colour})`;

const EFFECTS: Options = [
  ['none', 'None'],
  ['drop-shadow(0.3mm 0.3mm 0.2mm #000000b3)', 'Shadow'],
  ['drop-shadow(0.6mm 0.8mm 0.8mm #00000099)', 'Soft shadow'],
  [glow('black'), 'Dark glow'],
  [glow('white'), 'White glow'],
  [glow('gold'), 'Golden glow'],
  ['blur(0.5mm)', 'Blur'],
  ['grayscale(1)', 'Greys'],
  ['sepia(1)', 'Sepia'],
];

const Edge = ({ label, name }: { label: string; name: string }) => (
  <>
    <Colour label={label} name={name} />
    {!/^(none|)$/.test(attributeOf(name)?.value ?? 'mixed') && (
      <Amount label="Thickness" name={`${name}-width`} unit="mm" step={0.1} placeholder="Usual" />
    )}
  </>
);

const ALIGNMENTS = [
  ['x', 0, 'Align left', AlignStartVertical],
  ['x', 0.5, 'Centre across', AlignCenterVertical],
  ['x', 1, 'Align right', AlignEndVertical],
  ['y', 0, 'Align top', AlignStartHorizontal],
  ['y', 0.5, 'Centre down', AlignCenterHorizontal],
  ['y', 1, 'Align bottom', AlignEndHorizontal],
  ['x', undefined, 'Spread evenly across', AlignHorizontalSpaceBetween],
  ['y', undefined, 'Spread evenly down', AlignVerticalSpaceBetween],
] as const;

function Place({ frame }: { frame: Frame }) {
  const all = selected.value;
  const flow = flowAround(all[0]);
  const placed = flow && `this is in a ${flow.kind}, which decides where it goes`;
  const locks = unique(all.flatMap(({ locked }) => Object.values(locked)));
  const run = (name: string) => `${name} ${keysIn(all)}`;
  const [keepsShape, still] = [all.some((each) => each.keepsShape), { x: 0, y: 0 }];
  return (
    <section class="placing" aria-label="Place">
      <div class="alignments">
        {ALIGNMENTS.map(([axis, share, label, icon]) => (
          <Button
            key={label}
            icon={icon}
            label={label}
            disabled={share === undefined && !all[2]}
            onClick={() => whenReady(() => align(axis, share))}
          />
        ))}
      </div>
      {AXES.map((axis) => (
        <NumberField
          key={axis}
          label={axis === 'x' ? 'From the left' : 'From the top'}
          short={axis.toUpperCase()}
          unit="mm"
          least={-10_000}
          value={frame[axis]}
          lock={placed ?? lockOn(axis)}
          onChange={(to) => move({ ...still, [axis]: to - frame[axis] }, run('nudge'))}
        />
      ))}
      <NumberField
        label="Angle"
        short="↻"
        unit="°"
        step={1}
        least={-360}
        value={frame.angle}
        lock={lockOn('rotate')}
        onChange={(angle) => place(between(frame, { ...frame, angle }), { run: run('angle') })}
      />
      {AXES.map((axis) => (
        <NumberField
          key={SIZE[axis]}
          label={axis === 'x' ? 'Width' : 'Height'}
          short={axis === 'x' ? 'W' : 'H'}
          unit="mm"
          value={frame[SIZE[axis]]}
          lock={lockOn(SIZE[axis])}
          onChange={(to) => {
            const upright = { ...frame, angle: 0 };
            const next = resized(
              upright,
              { ...still, [axis]: 1 },
              { ...still, [axis]: to - frame[SIZE[axis]] },
              keepsShape,
            );
            place(between(frame, { ...frame, width: next.width, height: next.height }), {
              run: run(SIZE[axis]),
              isResized: true,
            });
          }}
        />
      ))}
      {flow && (
        <p class="remark">
          Its {flow.kind} decides where it goes.{' '}
          <Button class="link" onClick={() => placeFreely()}>
            Place freely
          </Button>
        </p>
      )}
      {!flow &&
        locks.slice(0, 2).map((why) => (
          <p key={why} class="remark">
            <Lock aria-hidden="true" />
            {sentence(why)}
          </p>
        ))}
    </section>
  );
}

const WEIGHTS: Options = [
  ['300', 'Light'],
  ['normal', 'Regular'],
  ['500', 'Medium'],
  ['600', 'Semibold'],
  ['bold', 'Bold'],
  ['900', 'Black'],
];

const ACROSS: Options = [
  ['start', 'Left'],
  ['center', 'Centred'],
  ['end', 'Right'],
  ['justify', 'Justified'],
];

const ANCHORS: Options = [
  ['start', 'Left'],
  ['middle', 'Centred'],
  ['end', 'Right'],
];

const DOWN: Options = [
  ['top', 'At the top'],
  ['middle', 'In the middle'],
  ['bottom', 'At the bottom'],
];

function Lettering({ isBox }: { isBox: boolean }) {
  const file = useRef<HTMLInputElement>(null);
  const fonts = materials.value.fonts.map((family) => [family, family] as const);
  const addFonts = async (input: HTMLInputElement) => {
    const [keys, files] = [keysIn(selected.value), await readPictures(input.files ?? [])];
    input.value = '';
    const added = await Promise.all(files.map((font) => edit('layout.addFont', font)));
    const family = added.find(Boolean)?.families[0];
    if (family) change({ type: 'set', keys, attributes: { 'font-family': family } });
  };
  const toggle = (label: string, icon: LucideIcon, name: string, [on, off]: [string, string], pattern = RegExp(on)) => {
    const isOn = pattern.test(attributeOf(name)?.value ?? '');
    return <Button icon={icon} label={label} aria-pressed={isOn} onClick={() => set({ [name]: isOn ? off : on })} />;
  };
  const icons = [TextAlignStart, TextAlignCenter, TextAlignEnd, TextAlignJustify];
  return (
    <Section title="Lettering">
      <div class="pair">
        <Choice label="Font" name="font-family" usual="Alegreya" options={fonts} />
        <Button icon={Upload} label="Add a font of your own" onClick={() => file.current?.click()} />
        <input
          ref={file}
          type="file"
          accept=".ttf,.otf,.ttc,.otc,.woff,.woff2"
          multiple
          hidden
          onChange={({ currentTarget }) => addFonts(currentTarget)}
        />
      </div>
      <Amount label="Size" name="font-size" unit="pt" least={1} usual={9} />
      {isBox && <Amount label="Shrinks to" name="min-size" unit="pt" least={1} placeholder="Does not shrink" />}
      <Colour label="Colour" name="fill" usual="black" />
      <Choice
        label="Weight"
        name="font-weight"
        usual="normal"
        options={WEIGHTS}
        same={{ 400: 'normal', 700: 'bold' }}
      />
      <Line label="Style">
        <span class="segments">
          {toggle('Bold', Bold, 'font-weight', ['bold', 'normal'], /bold|[6-9]00/)}
          {toggle('Italic', Italic, 'font-style', ['italic', 'normal'])}
          {toggle('Capitals', CaseUpper, 'text-transform', ['uppercase', 'none'])}
        </span>
      </Line>
      {isBox ? (
        <>
          <Choice
            label="Across"
            name="align"
            usual="start"
            options={ACROSS}
            icons={icons}
            same={{ left: 'start', right: 'end' }}
          />
          <Choice
            label="Down"
            name="valign"
            usual="top"
            options={DOWN}
            icons={[ArrowUpToLine, FoldVertical, ArrowDownToLine]}
          />
          <Amount label="Line height" name="line-height" unit="×" step={0.05} least={0.5} usual={1.2} />
        </>
      ) : (
        <Choice label="Across" name="text-anchor" usual="start" options={ANCHORS} icons={icons} />
      )}
    </Section>
  );
}

function Flow({ isRow }: { isRow: boolean }) {
  const ends = (isAcross: boolean): Options => [
    ['start', isAcross ? 'Left' : 'Top'],
    ['center', 'Middle'],
    ['end', isAcross ? 'Right' : 'Bottom'],
  ];
  const [along, athwart] = isRow ? ['Across', 'Down'] : ['Down', 'Across'];
  return (
    <Section title={isRow ? 'Row' : 'Column'}>
      <Amount label="Gap" name="gap" unit="mm" usual={0} />
      <Choice label={along} name="justify" usual="start" options={[...ends(isRow), ['space-between', 'Spread out']]} />
      <Choice label={athwart} name="align" usual="stretch" options={[...ends(!isRow), ['stretch', 'Stretched']]} />
      {isRow && (
        <Check checked={attributeOf('wrap')?.value === 'true'} onChange={(isOn) => set({ wrap: isOn ? 'true' : null })}>
          Go on in another line when full
        </Check>
      )}
      <p class="remark">While it is selected, what you add goes into it.</p>
    </Section>
  );
}
