// The controls of the panel. Most show one attribute of the selected layers, and set it on all of them.

import { ChevronDown, Link2, type LucideIcon, Sigma } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { COLOUR_HINT, parseColour, toHex } from '../../../../engine/base/colour.ts';
import { clamp, fromPoints, parseLength, rounded } from '../../../../engine/base/geometry.ts';
import type { LayoutColumn } from '../../../../engine/edit/layout/columns.ts';
import type { Attribute, AttributeValue } from '../../../../engine/edit/layout/model.ts';
import { Button, type Options, Select } from '../../../ui/controls.tsx';
import { sentence } from '../../../ui/words.ts';
import { sayFailure } from '../toasts.ts';
import { sayLocked } from './commands.ts';
import { change, keysIn, materials, selected, side, whenReady } from './state.ts';

const MIXED = 'Mixed';

/** What the selected layers have. It is undefined if they differ. */
export function attributeOf(name: string): Attribute | undefined {
  const [first, ...rest] = selected.value.map(({ attributes }): Attribute => attributes[name] ?? { value: '' });
  return rest.every(({ value }) => value === first?.value) ? first : undefined;
}

export function set(attributes: Record<string, AttributeValue>): void {
  whenReady(() => {
    const keys = keysIn(selected.value);
    change({ type: 'set', keys, attributes }, { run: `set ${Object.keys(attributes)} ${keys}` });
  });
}

export const Section = ({ title, children }: { title: string; children: ComponentChildren }) => (
  <section aria-label={title}>
    <h3>{title}</h3>
    <div class="fields">{children}</div>
  </section>
);

/** A control after its label. With `of`, it marks an attribute that the template works out for each card. */
export function Line({ label, of, children }: { label: string; of?: string; children: ComponentChildren }) {
  const { written, column } = (of && attributeOf(of)) || {};
  const words = `This is worked out for each card, by ${written}. A value that you set here is the same on all.`;
  return (
    <div class="line">
      <span>
        {label}
        {!column && written?.includes('{{') && (
          <span role="img" aria-label={words} title={words}>
            <Sigma aria-hidden="true" />
          </span>
        )}
      </span>
      {children}
    </div>
  );
}

interface EntryProps {
  readonly label: string;
  readonly value: string;
  readonly placeholder?: string;
  /** The id of a list of suggestions. */
  readonly list?: string;
  /** Why it cannot be changed. */
  readonly lock?: string;
  readonly onEnter: (text: string) => void;
  /** For the up and down arrows, with what stands in it. Shift makes the step 10. */
  readonly onStep?: (text: string, by: number) => void;
}

/** A text that is saved by Enter, or by leaving it. */
export function Entry({ label, value, lock, onEnter, onStep, ...rest }: EntryProps) {
  const [typed, setTyped] = useState<string>();
  const save = () => {
    setTyped(undefined);
    if (typed !== undefined && typed !== value) whenReady(() => onEnter(typed.trim()));
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const way = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (lock && (way || event.key.length === 1) && !event.ctrlKey && !event.metaKey) sayLocked(lock);
    else if (event.key === 'Enter' && !event.isComposing) save();
    else if (event.key === 'Escape') setTyped(undefined);
    else if (way && onStep) {
      event.preventDefault();
      setTyped(undefined);
      onStep(typed ?? value, way * (event.shiftKey ? 10 : 1));
    }
  };
  return (
    <input
      type="text"
      {...rest}
      aria-label={label}
      title={lock ? sentence(lock) : undefined}
      readOnly={Boolean(lock)}
      autocomplete="off"
      spellcheck={false}
      data-saves={typed === undefined ? '' : undefined}
      value={typed ?? value}
      onFocus={({ currentTarget }) => currentTarget.select()}
      onInput={({ currentTarget }) => setTyped(currentTarget.value)}
      onBlur={save}
      onKeyDown={onKeyDown}
    />
  );
}

const MM_IN = { mm: 1, pt: fromPoints(1) };
type Unit = keyof typeof MM_IN | '%' | '°' | '×';

/** A length may be typed in another unit, and any number with a decimal comma. */
function numberIn(text: string, unit: Unit): number | undefined {
  const plain = text
    .replace(',', '.')
    .replace('−', '-')
    .replace(/[\s%°×]/g, '')
    .toLowerCase();
  if (plain !== '' && Number.isFinite(Number(plain))) return Number(plain);
  const length = parseLength(plain);
  return length !== undefined && (unit === 'mm' || unit === 'pt') ? length / MM_IN[unit] : undefined;
}

interface NumberProps extends Pick<EntryProps, 'label' | 'lock' | 'placeholder'> {
  /** A letter that stands for the label. */
  readonly short?: string;
  readonly value: number | undefined;
  readonly unit: Unit;
  readonly step?: number;
  readonly least?: number;
  readonly onChange: (value: number) => void;
  readonly onEmpty?: () => void;
}

export function NumberField({ short, value, unit, step = 0.5, least = 0, onChange, onEmpty, ...entry }: NumberProps) {
  const save = (text: string, by = 0) => {
    const number = numberIn(text || (by ? '0' : ''), unit);
    if (number !== undefined) onChange(rounded(clamp(number + by * step, least, unit === '%' ? 100 : 10_000)));
    else if (text === '') onEmpty?.();
    else sayFailure({ message: `“${text}” is not a number`, hint: 'type one such as 4 or 2.5' });
  };
  return (
    <span class="number" data-short={short} data-unit={unit}>
      <Entry
        {...entry}
        value={value === undefined ? '' : String(rounded(value, Math.abs(value) < 100 ? 2 : 1))}
        onEnter={save}
        onStep={save}
      />
    </span>
  );
}

interface AmountProps extends Pick<NumberProps, 'label' | 'unit' | 'step' | 'least' | 'placeholder'> {
  readonly name: string;
  /** What it is if nothing says. */
  readonly usual?: number;
}

export function Amount({ name, usual, unit, placeholder, ...field }: AmountProps) {
  const attribute = attributeOf(name);
  const isLength = unit === 'mm' || unit === 'pt';
  const plain = attribute?.mm ?? numberIn(attribute?.value ?? '', 'mm');
  const factor = isLength ? MM_IN[unit] : unit === '%' ? 0.01 : 1;
  return (
    <Line label={field.label} of={name}>
      <NumberField
        {...field}
        unit={unit}
        placeholder={attribute ? attribute.value || placeholder : MIXED}
        value={plain === undefined ? (attribute?.value === '' ? usual : undefined) : plain / factor}
        onChange={(value) => set({ [name]: isLength ? `${value}${unit}` : rounded(value * factor, 4) })}
        onEmpty={() => set({ [name]: null })}
      />
    </Line>
  );
}

/** The options, and the present value too if it is none of them. */
export const including = (options: Options, value: string, label = value): Options =>
  options.some(([each]) => each === value) ? options : [[value, label], ...options];

interface ChoiceProps {
  readonly label: string;
  readonly name: string;
  readonly usual: string;
  readonly options: Options;
  /** Other words for the options' values. */
  readonly same?: Readonly<Record<string, string>>;
  /** With one for each option, they are buttons. */
  readonly icons?: readonly LucideIcon[];
}

export function Choice({ label, name, usual, options, same, icons }: ChoiceProps) {
  const written = attributeOf(name)?.value ?? MIXED;
  const value = same?.[written] ?? (written || usual);
  const choose = (chosen: string) => set({ [name]: chosen });
  return (
    <Line label={label} of={name}>
      {icons ? (
        <span class="segments">
          {options.map(([each, words], at) => (
            <Button
              key={each}
              icon={icons[at]}
              label={words}
              aria-pressed={each === value}
              onClick={() => choose(each)}
            />
          ))}
        </span>
      ) : (
        <Select label={label} value={value} options={including(options, value)} onChange={choose} />
      )}
    </Line>
  );
}

/** The columns, those of some kinds first. */
export const columnOptions = (...kinds: LayoutColumn['kind'][]): Options =>
  materials.value.columns
    .toSorted((one, other) => Number(kinds.includes(other.kind)) - Number(kinds.includes(one.kind)))
    .map(({ name }) => [name, name]);

/** Binds an attribute to a column. Unbound again, it keeps what it is on this card. */
export function Binding({ label, name, kind }: { label: string; name: string; kind: LayoutColumn['kind'] }) {
  const { column = '', value = '' } = attributeOf(name) ?? {};
  const columns = columnOptions(kind).map(([each]) => [each, `From the column “${each}”`] as const);
  return (
    <Select
      label={label}
      value={column}
      options={including([['', 'Not from a column'], ...columns], column)}
      onChange={(chosen) => set({ [name]: chosen ? { column: chosen } : value || null })}
    />
  );
}

export function Colour({ label, name, usual = 'none' }: { label: string; name: string; usual?: string }) {
  const [isOpen, setOpen] = useState(false);
  const attribute = attributeOf(name);
  const value = attribute && (attribute.value || usual);
  const colour = parseColour(value ?? '');
  const shown = value?.startsWith('url(') ? 'Gradient' : value === 'none' ? '' : value;
  const paint = (text: string) => {
    if (/^(none|)$/i.test(text)) return set({ [name]: /^(fill|stroke)$/.test(name) ? 'none' : null });
    const known = [text, `#${text}`].find(parseColour);
    if (known) set({ [name]: known });
    else sayFailure({ message: `“${text}” is not a colour`, hint: COLOUR_HINT.replace(/"| in quotes/g, '') });
  };
  return (
    <>
      <Line label={label} of={name}>
        <span class="colour">
          <input
            type="color"
            class={colour ? '' : 'is-none'}
            aria-label={`${label}: pick`}
            value={colour ? toHex(colour) : '#808080'}
            onInput={({ currentTarget }) => paint(currentTarget.value)}
          />
          {attribute?.column ? (
            <Button class="bound" icon={Link2} onClick={() => setOpen(!isOpen)}>
              <bdi>{attribute.column}</bdi>
            </Button>
          ) : (
            <Entry label={label} value={shown ?? ''} placeholder={attribute ? 'None' : MIXED} onEnter={paint} />
          )}
          <Button icon={ChevronDown} label={`${label}: more`} aria-expanded={isOpen} onClick={() => setOpen(!isOpen)} />
        </span>
      </Line>
      {isOpen && (
        <div class="swatches">
          {[...new Set(['none', '#000000', '#ffffff', ...(side.value?.palette ?? []), ...INKS])]
            .slice(0, 27)
            .map((each) => (
              <Swatch key={each} colour={each} onClick={() => paint(each)} />
            ))}
          <Binding label={`${label}: column`} name={name} kind="colour" />
        </div>
      )}
    </>
  );
}

/** After the card's own colours, some that print well. */
const INKS = '#b3261e #d9731a #e8b923 #3f7d3a #1f7a80 #24559c #6a3d9a #6b4a2f #555555 #f3ead3'.split(' ');

function Swatch({ colour, onClick }: { colour: string; onClick: () => void }) {
  const parsed = parseColour(colour);
  const style = parsed && { background: toHex(parsed) };
  return <Button class={parsed ? '' : 'is-none'} label={parsed ? colour : 'None'} style={style} onClick={onClick} />;
}
