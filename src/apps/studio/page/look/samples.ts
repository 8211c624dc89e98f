import { useEffect, useRef, useState } from 'preact/hooks';
import type { CardSide } from '../../../live/protocol.ts';
import type { Failure } from '../../protocol.ts';
import { addressOf, ask, studio } from '../connection.ts';

export interface Samples {
  readonly sides: readonly { readonly side: CardSide; readonly name: string; readonly address: string }[];
  readonly failure?: Failure;
  /** What they were drawn for. */
  readonly key: string;
}

interface Wanted {
  readonly component: string;
  readonly colour?: string;
  readonly hasBacks: boolean;
  readonly turn: number;
}

/** Stands for the cards as they are. */
export const PRESENT = 'present';

/** Draws the looks one after another, so that an edit never waits for more than one. Old pictures stay until then. */
export function useSamples(looks: readonly string[], wanted: Wanted) {
  const key = JSON.stringify([looks, wanted, studio.value?.revision]);
  const known = useRef(new Map<string, Samples>()).current;
  const [, setDrawn] = useState<Samples>();
  const forget = (samples?: Samples) => {
    for (const { address } of samples?.sides ?? []) URL.revokeObjectURL(address);
  };
  useEffect(() => {
    let isWanted = true;
    (async () => {
      for (const look of looks) {
        const samples: Samples = await ask('look.samples', {
          ...wanted,
          look: look === PRESENT ? undefined : look,
        }).then(
          (sides) => ({ key, sides: sides.map(({ picture, ...side }) => ({ ...side, address: addressOf(picture) })) }),
          (failure: Failure) => ({ key, sides: [], failure }),
        );
        forget(isWanted ? known.get(look) : samples);
        if (!isWanted) return;
        known.set(look, samples);
        setDrawn(samples);
      }
    })();
    return () => {
      isWanted = false;
    };
  }, [key]);
  useEffect(() => () => known.forEach(forget), []);
  return (look: string) => ({ samples: known.get(look), isFresh: known.get(look)?.key === key });
}
