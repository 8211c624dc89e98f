// The card or the page that a string prints on, in both languages.

import { CircleAlert, CircleCheck, EyeOff, Shrink } from 'lucide-preact';
import { useEffect, useState } from 'preact/hooks';
import type { Typed, TypeSize } from '../../../live/protocol.ts';
import { Empty } from '../../../ui/controls.tsx';
import { CardPicture } from '../../../ui/picture.tsx';
import { languageName } from '../../../ui/words.ts';
import type { CardPlace, PagePlace } from '../../backend/shown-on.ts';
import type { StringRow } from '../../backend/translation.ts';
import { ask, loss } from '../connection.ts';
import { PageView } from '../editor/page-view.tsx';

type Places = readonly (CardPlace | PagePlace)[];

/** Someone who goes through the list passes over many strings. */
const REST_MS = 120;

/** The last places stay until the next are known. Typing moves none of them far, so they are not asked for again. */
export function usePlaces(lang: string, row: StringRow | undefined): Places | undefined {
  const [places, setPlaces] = useState<Places>();
  useEffect(() => {
    let isWanted = true;
    const find = async (key: string) => {
      const answer = await ask('translate.place', { lang, key }).catch(() => undefined);
      if (isWanted && answer) setPlaces(answer);
    };
    const timer = row && setTimeout(find, row.card ? 0 : REST_MS, row.key);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [lang, row?.key, loss.value]);
  return places;
}

interface ProofProps {
  readonly places: Places | undefined;
  readonly from: string;
  readonly lang: string;
  /** Those of the card in the new language, once they are known. */
  readonly sizes: readonly TypeSize[] | undefined;
  /** Why the original prints in place of this translation, if it does. */
  readonly remark?: string;
  readonly ahead?: Typed & { readonly card: string };
}

export function Proof({ places, from, lang, sizes, remark, ahead }: ProofProps) {
  const [first, second = first] = places ?? [];
  const note = remark && <p class="remark">{remark}</p>;
  return (
    <section class="proof" aria-label="How it prints">
      {places?.length === 0 && (
        <Empty icon={EyeOff} title="Nothing to show">
          <p>
            This text was not found on a card or a page. It may print in a margin, on the box, or only now and then.
          </p>
        </Empty>
      )}
      {first && 'ids' in first && (
        <>
          <div class="both-cards">
            {[from, lang].map((each) => (
              <figure key={each}>
                <figcaption>{languageName(each)}</figcaption>
                <CardPicture
                  id={first.ids[0] ?? ''}
                  side={first.of}
                  lang={each}
                  typed={each === lang && ahead?.card === first.ids[0] ? ahead : undefined}
                />
              </figure>
            ))}
          </div>
          <div class="fit" role="status">
            {note}
            {sizes && <Fit sizes={sizes} />}
          </div>
        </>
      )}
      {[first, second].map((place, at) => {
        const each = at === 0 ? from : lang;
        return (
          place &&
          'page' in place && (
            <div key={`${each} ${place.of}`} class="one-page">
              <h3>{languageName(each)}</h3>
              <PageView of={place.of} lang={each} at={place} name={`Pages in ${languageName(each)}`} />
              {at > 0 && note}
            </div>
          )
        );
      })}
    </section>
  );
}

function Fit({ sizes }: { sizes: readonly TypeSize[] }) {
  const tight = sizes.filter(({ fits, size, full }) => !fits || size < full);
  if (tight.length === 0)
    return (
      <p class="sound">
        <CircleCheck aria-hidden="true" />
        <strong>Everything fits at full size</strong>
      </p>
    );
  return (
    <>
      {tight.map(({ text, fits, size, full, least }, at) => (
        <p key={at} class={fits ? 'warning' : 'error'}>
          {fits ? <Shrink aria-hidden="true" /> : <CircleAlert aria-hidden="true" />}
          <strong>
            {fits ? `Shrunk from ${full} to ${size} pt` : `Does not fit${least ? `, even at ${least} pt` : ''}`}
          </strong>
          <bdi class="quiet">{text}</bdi>
        </p>
      ))}
    </>
  );
}
