// The controls for how a piece is cut, which a new component and an old one share.

import { parseSize, rounded } from '../../../../engine/base/geometry.ts';
import type { Design } from '../../../../engine/edit/game/components.ts';
import { PIECE_SIZES } from '../../../../engine/model/sizes.ts';
import { Field, type Options, Segments, Select } from '../../../ui/controls.tsx';
import { asSize, SizeField, Typed } from '../start/sizes.tsx';
import { chooseFiles } from '../start/uploads.ts';

const SHAPES: Options = [
  ['rectangle', 'Rectangle'],
  ['circle', 'Circle'],
  ['hexagon', 'Hexagon'],
];
const NEW_OUTLINE = 'new';
const MEASURES: Readonly<Record<string, string>> = { circle: 'Diameter', hexagon: 'Width across the flats' };

const spaced = (length = '') => length.replace(/(\d)(mm)?$/, '$1 mm');

export function CutFields({ design, onChange }: { design: Design; onChange: (change: Design) => void }) {
  const { shape = 'rectangle', size = '', corner } = design;
  const sides = PIECE_SIZES[size] ?? parseSize(size);
  const orientation = design.orientation || (sides && sides.width > sides.height ? 'landscape' : 'portrait');
  const own: Options = SHAPES.some(([name]) => name === shape) ? [] : [[shape, shape.replace(/^.*\//, '')]];
  const onShape = (chosen: string) => {
    if (chosen !== NEW_OUTLINE) return onChange({ shape: chosen });
    chooseFiles(([outline]) => onChange({ outline }), { accept: '.svg', multiple: false });
    // The list shows the old shape again, in case no file is chosen.
    if (document.activeElement instanceof HTMLSelectElement) document.activeElement.value = shape;
  };
  // A named size keeps the way up that the pieces have. Two typed sides say which way is up.
  const onSize = (typed: string) =>
    onChange(
      typed in PIECE_SIZES
        ? { size: typed, orientation: orientation === 'landscape' ? orientation : '' }
        : { size: typed },
    );
  const ways: Options =
    shape === 'hexagon'
      ? [
          ['portrait', 'On a point'],
          ['landscape', 'Flat top'],
        ]
      : [
          ['portrait', 'Upright'],
          ['landscape', 'Wide'],
        ];
  const isSquare = shape === 'rectangle' && sides && rounded(sides.width) === rounded(sides.height);
  return (
    <>
      <Field label="Shape">
        <Select
          label="Shape"
          value={shape}
          options={[...SHAPES, ...own, [NEW_OUTLINE, 'An outline from an SVG file…']]}
          onChange={onShape}
        />
      </Field>
      {shape === 'rectangle' ? (
        <SizeField label="Size" known={PIECE_SIZES} value={size} onChange={onSize} />
      ) : (
        <Typed
          label={MEASURES[shape] ?? 'Longer side'}
          value={spaced(size)}
          onChange={(typed) => typed && onChange({ size: asSize(typed) })}
        />
      )}
      {(shape === 'hexagon' || (shape === 'rectangle' && !isSquare)) && (
        <Segments
          label="Way up"
          value={orientation}
          options={ways}
          onChange={(orientation) => onChange({ orientation })}
        />
      )}
      {corner !== undefined && ['rectangle', 'hexagon'].includes(shape) && (
        <Typed
          label="Radius of the corners"
          value={spaced(corner)}
          placeholder="As usual for its size"
          onChange={(typed) => onChange({ corner: typed.replace(',', '.').replace(' ', '') })}
        />
      )}
    </>
  );
}
