// One card or book, and how it differs from an earlier version.

import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';
import type { WordChange } from '../../../../engine/model/changes.ts';
import { choose } from '../../../ui/choices.ts';
import { Button } from '../../../ui/controls.tsx';
import { componentOf, deck, problemsOn } from '../../../ui/deck.ts';
import { Pages, useDocument } from '../../../ui/pages.tsx';
import { CardPicture, Piece } from '../../../ui/picture.tsx';
import { ProblemList } from '../../../ui/problems.tsx';
import { sentence } from '../../../ui/words.ts';
import type { review } from '../../backend/review.ts';
import { addressOf, type ResultOf, studio, useAnswer } from '../connection.ts';
import { reworded } from '../wording.ts';
import { type Listed, State } from './items.tsx';

type Change = NonNullable<ResultOf<typeof review.questions.card>['change']>;
type ChangedSide = Change['sides'][number];

const SIDE_NAMES = { face: 'Front', back: 'Back' };

export const problemsIn = (lang: string, id: string) =>
  problemsOn(id).filter(({ language = lang }) => language === lang);

interface DetailProps {
  readonly item: Listed;
  readonly lang: string;
  /** The default is what was signed off. */
  readonly old?: string;
  readonly children?: ComponentChildren;
}

export function Detail({ item, lang, old, children }: DetailProps) {
  const { id, kind, state, changes } = item;
  const isCompared = kind !== 'book' && !['approved', 'open', 'signing'].includes(state);
  const { value, isFresh, failure } = useAnswer('review.card', isCompared ? { lang, id, old } : undefined);
  const change = isCompared && value?.id === id ? value.change : undefined;
  const found = problemsIn(lang, id);
  const hasBacks = componentOf(deck.value?.cards.get(id))?.hasBacks;
  return (
    <section class="review-detail" aria-label="The chosen one">
      <div class="review-head">
        <div>
          <h2 dir="auto">{change?.name || item.name}</h2>
          <State item={item} />
        </div>
        {kind === 'card' && (
          <Button class="plain" onClick={() => choose({ screen: 'data', card: id }, true)}>
            Edit its data
          </Button>
        )}
        {children}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
      <div class="review-body" tabIndex={0}>
        {kind === 'card' && !old && found.length > 0 && <ProblemList problems={found.map(reworded)} />}
        {change ? <Words change={change} /> : changes && <p>{sentence(changes)}.</p>}
        {isCompared &&
          !change &&
          (!isFresh ? (
            <p class="quiet">Looking for the earlier version…</p>
          ) : failure ? (
            <p class="error">{sentence(failure.message)}.</p>
          ) : (
            <NotFound />
          ))}
        {kind === 'book' ? (
          <Book of={id === 'charts' ? id : 'rulebook'} lang={lang} />
        ) : (
          <div class="review-sides">
            {change
              ? change.sides.map((each) => <Pair key={each.side} {...each} then={old ? 'before' : 'as signed off'} />)
              : kind === 'card' &&
                (hasBacks ? (['face', 'back'] as const) : (['face'] as const)).map((side) => (
                  <figure key={`${id} ${side}`}>
                    <CardPicture id={id} lang={lang} side={side} />
                    <figcaption>{SIDE_NAMES[side]}</figcaption>
                  </figure>
                ))}
          </div>
        )}
      </div>
    </section>
  );
}

const Book = (name: { of: 'charts' | 'rulebook'; lang: string }) => <Pages {...name} details={useDocument(name)} />;

const NotFound = () => (
  <p class="quiet">
    A sign-off keeps no picture, and the version that was signed off is not at hand.{' '}
    {studio.value?.isInstalled ? (
      'If you kept a copy of it, name that under Changes. A game that is kept in git shows it here.'
    ) : (
      <>
        To compare with a copy, install Scrollwork and run <code>npx scrollwork proof --since OLD-FOLDER</code>
      </>
    )}
  </p>
);

function Words({ change: { fields, piece, printed, sides } }: { change: Change }) {
  const rows = [...fields, ...(printed ? [{ field: 'It reads', words: printed }] : [])];
  const isOnlyLook = rows.length + piece.length === 0 && sides.some(({ areas }) => areas.length > 0);
  return (
    <>
      {[...piece, ...(isOnlyLook ? ['its look changed, through something other than its data'] : [])].map((text) => (
        <p key={text}>{sentence(text)}.</p>
      ))}
      {rows.length > 0 && (
        <dl class="review-fields">
          {rows.map(({ field, words }) => (
            <div key={field}>
              <dt dir="auto">{field}</dt>
              <dd dir="auto">{words.map(marked)}</dd>
            </div>
          ))}
        </dl>
      )}
    </>
  );
}

const marked = ({ kind, text }: WordChange) =>
  kind === 'same' || !text ? text : kind === 'added' ? <ins>{text}</ins> : <del>{text}</del>;

const Pair = ({ side, before, after, areas, then }: ChangedSide & { then: string }) => (
  <>
    {before && <Version {...before} side={side} areas={areas} caption={`${SIDE_NAMES[side]}, ${then}`} />}
    {after && <Version {...after} side={side} areas={areas} caption={`${SIDE_NAMES[side]}, now`} />}
  </>
);

type VersionProps = NonNullable<ChangedSide['before']> & Pick<ChangedSide, 'side' | 'areas'> & { caption: string };

function Version({ bytes, component, side, areas, caption }: VersionProps) {
  const src = useMemo(() => addressOf({ type: 'image/svg+xml', bytes }), [bytes]);
  return (
    <figure>
      <Piece component={component} side={side}>
        <img src={src} alt="" />
        <svg class="review-areas" viewBox={`0 0 ${component.size.width} ${component.size.height}`} aria-hidden="true">
          {areas.map((box, at) => (
            <rect key={at} {...box} rx="0.8" />
          ))}
        </svg>
      </Piece>
      <figcaption>{caption}</figcaption>
    </figure>
  );
}
