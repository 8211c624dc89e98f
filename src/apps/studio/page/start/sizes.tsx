import { useState } from 'preact/hooks';
import { parseSize, rounded, type Size } from '../../../../engine/base/geometry.ts';
import { CARD_SIZES, isSameSize, pieceSize, respelt } from '../../../../engine/model/sizes.ts';
import { Field, Select } from '../../../ui/controls.tsx';

const NAMES: Readonly<Record<string, string>> = { 'mini-us': 'Mini US', letter: 'US Letter', legal: 'US Legal' };
const OTHER = 'other';

const sizeName = (name: string) => NAMES[name] ?? name.replace(/^./, (first) => first.toUpperCase()).replace('-', ' ');

interface TypedProps {
  readonly label: string;
  readonly value: string;
  readonly placeholder?: string;
  readonly onChange: (value: string) => void;
}

/** A field that counts once it is left, or Enter is pressed. What was typed stays until its value changes. */
export const Typed = ({ label, value, placeholder, onChange }: TypedProps) => {
  const [typed, setTyped] = useState<{ text: string; over: string }>();
  return (
    <Field label={label}>
      <input
        dir="auto"
        value={typed?.over === value ? typed.text : value}
        placeholder={placeholder}
        onInput={({ currentTarget }) => setTyped({ text: currentTarget.value, over: value })}
        onChange={({ currentTarget }) => onChange(currentTarget.value.trim())}
        onBlur={() => setTyped(undefined)}
      />
    </Field>
  );
};

/** Understands `2.5" by 3.5"` too. What makes no sense is passed on, to be refused with the engine's hint. */
export const asSize = (typed: string) => (pieceSize(typed) || !pieceSize(respelt(typed)) ? typed : respelt(typed));

interface SizeProps extends TypedProps {
  readonly known?: Readonly<Record<string, Size>>;
}

/** One of the known sizes, whichever way up, or any other. */
export function SizeField({ label, value, known = CARD_SIZES, onChange }: SizeProps) {
  const [isOwn, setOwn] = useState(false);
  const size = known[value] ?? parseSize(value);
  const fits = ({ width, height }: Size) =>
    isSameSize(size, { width, height }) || isSameSize(size, { width: height, height: width });
  const name = isOwn ? undefined : Object.entries(known).find(([, each]) => fits(each))?.[0];
  const sides = ({ width, height }: Size) => `${rounded(width)} × ${rounded(height)} mm`;
  const options = Object.entries(known).map(([each, size]) => [each, `${sizeName(each)}, ${sides(size)}`] as const);
  const onChoose = (chosen: string) => {
    setOwn(chosen === OTHER);
    if (chosen !== OTHER) onChange(chosen);
  };
  return (
    <>
      <Field label={label}>
        <Select
          label={label}
          value={name ?? OTHER}
          options={[...options, [OTHER, 'Another size…']]}
          onChange={onChoose}
        />
      </Field>
      {!name && (
        <Typed
          label="Width × height"
          value={size ? sides(size) : value}
          onChange={(typed) => typed && onChange(asSize(typed))}
        />
      )}
    </>
  );
}
