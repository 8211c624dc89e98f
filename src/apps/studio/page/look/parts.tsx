import { Check as Tick } from 'lucide-preact';
import type { ComponentSummary } from '../../../live/protocol.ts';
import { Button } from '../../../ui/controls.tsx';
import { Piece } from '../../../ui/picture.tsx';
import { sentence } from '../../../ui/words.ts';
import type { Samples } from './samples.ts';

export interface Look {
  readonly id: string;
  readonly name: string;
  readonly about: string;
}

const COLOURS = {
  Red: '#b3261e',
  Orange: '#b4530a',
  Green: '#2f6f3e',
  Teal: '#17707c',
  Blue: '#2f4f86',
  Violet: '#5c3f8f',
  Grey: '#3d4148',
};

interface TileProps {
  readonly look: Look;
  readonly component: ComponentSummary;
  readonly samples?: Samples;
  readonly isFresh: boolean;
  readonly isInUse: boolean;
  /** There is nothing to apply. */
  readonly isSettled: boolean;
  onUse(): void;
}

export function Tile({ look, component, samples, isFresh, isInUse, isSettled, onUse }: TileProps) {
  const use = isSettled ? undefined : onUse;
  return (
    <li class="look" aria-current={isInUse} aria-busy={!isFresh}>
      <div class="look-head">
        <h2>{look.name}</h2>
        <p class="quiet">{look.about}</p>
        {/* It stays a button once it is in use, so that it keeps the focus. */}
        <Button
          class={isSettled ? 'in-use' : isInUse ? 'primary' : ''}
          icon={isSettled ? Tick : undefined}
          aria-disabled={isSettled}
          aria-label={isSettled ? `In use: ${look.name}` : `${isInUse ? 'Apply changes to' : 'Use'} ${look.name}`}
          onClick={use}
        >
          {isSettled ? 'In use' : isInUse ? 'Apply changes' : 'Use'}
        </Button>
      </div>
      <div class="look-cards">
        {samples?.failure && <p class="error">{sentence(samples.failure.message)}.</p>}
        {samples
          ? samples.sides.map(({ side, name, address }, at) => (
              <Piece key={at} component={component} side={side}>
                <img src={address} alt={side === 'back' ? 'The back' : name} />
              </Piece>
            ))
          : [0, 1, 2, 3].map((at) => (
              <Piece key={at} component={component}>
                <span class="picture" />
              </Piece>
            ))}
      </div>
    </li>
  );
}

export function Colours({ value, onChange }: { value?: string; onChange(colour?: string): void }) {
  const isOther = value !== undefined && !Object.values(COLOURS).includes(value);
  return (
    <fieldset class="look-colours" aria-label="Colour">
      <Button
        aria-pressed={value === undefined}
        title="Each type, faction or colour of card has its own"
        onClick={() => onChange()}
      >
        Automatic colours
      </Button>
      {Object.entries(COLOURS).map(([name, colour]) => (
        <Button
          key={name}
          class="swatch"
          label={name}
          aria-pressed={value === colour}
          style={{ '--colour': colour }}
          onClick={() => onChange(colour)}
        />
      ))}
      <label
        class={`swatch other ${isOther ? 'is-chosen' : ''}`}
        title="Another colour"
        style={isOther ? { background: value } : {}}
      >
        <input
          type="color"
          aria-label="Another colour"
          value={value ?? COLOURS.Blue}
          onChange={({ currentTarget }) => onChange(currentTarget.value)}
        />
      </label>
    </fieldset>
  );
}
