// One card, with its guides, its problems and its data.

import { ChevronLeft, ChevronRight } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { CardDetails, CardEntry, CardSide, TypeSize } from '../../live/protocol.ts';
import { choose, chosen } from '../choices.ts';
import { Button, Check, Dialog } from '../controls.tsx';
import { blockers, componentOf, deck, problems, problemsOn, shown, source } from '../deck.ts';
import { CardPicture, type Guide } from '../picture.tsx';
import { ProblemList, problemCounts } from '../problems.tsx';
import { languageName } from '../words.ts';
import { allCards, BesideChoice, chosenCards, VisionChoice } from './filters.tsx';
import './open-card.css';

const GUIDES = { bleed: 'Bleed', trim: 'Trim', safe: 'Safe zone' };
const ALL_GUIDES = Object.keys(GUIDES) as Guide[];
const MOST_OF_OTHERS = 3;

interface OpenCardProps {
  readonly id: string;
  /** Goes to another card, or with no id closes this one. */
  readonly onGo: (id: string) => void;
  readonly children?: ComponentChildren;
}

export function OpenCard({ id, onGo, children }: OpenCardProps) {
  const last = useRef<{ card: CardEntry; at: number; total: number }>(undefined);
  const all = allCards.value;
  // An id that is made from the name changes with it, but the card keeps its place.
  const isRenamed = last.current?.card.id === id && last.current.total === all.length;
  const card = deck.value?.cards.get(id) ?? (isRenamed ? all[last.current?.at ?? 0] : undefined);
  last.current = card && { card, at: all.indexOf(card), total: all.length };
  const neighbours = card && chosenCards.value.includes(card) ? chosenCards.value : all;
  const at = card ? neighbours.indexOf(card) : 0;
  const stepBy = (by: number) => onGo(neighbours.at((at + by) % neighbours.length)?.id ?? '');
  useLayoutEffect(() => {
    if (card?.id !== id) onGo(card?.id ?? '');
    const onKey = ({ key, altKey, metaKey, target }: KeyboardEvent) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (step && !altKey && !metaKey && (target as Element).matches('.open-card, .open-card :not(select)'))
        stepBy(step);
    };
    const onPress = ({ target }: Event) => (target as Element).matches('.open-card') && onGo('');
    const listening = new AbortController();
    addEventListener('keydown', onKey, listening);
    addEventListener('click', onPress, listening);
    return () => listening.abort();
  });
  const details = useDetails(card?.id ?? id);
  const component = componentOf(card);
  if (!card || !component) return null;
  return (
    <Dialog title={card.name || card.id} class="open-card" onClose={() => onGo('')}>
      <Stage id={card.id} sides={component.hasBacks ? ['face', 'back'] : ['face']} />
      <div class="facts">
        <div class="whereabouts">
          <p class="quiet">
            {deck.value?.facts.hasComponents && <bdi>{`${component.title} · ${component.cut}`}</bdi>}
            <bdi class="place">{details[0]?.place}</bdi>
          </p>
          <span class="quiet">{`${at + 1} of ${neighbours.length}`}</span>
          <Button icon={ChevronLeft} label="Previous card" onClick={() => stepBy(-1)} />
          <Button icon={ChevronRight} label="Next card" onClick={() => stepBy(1)} />
          {children && <div class="card-actions">{children}</div>}
        </div>
        <Troubles id={card.id} />
        <Facts all={details} />
      </div>
    </Dialog>
  );
}

function Stage({ id, sides }: { id: string; sides: readonly CardSide[] }) {
  const guides = ALL_GUIDES.filter((name) => (chosen('guides') || name).includes(name));
  const toggle = (name: Guide) => {
    const next = ALL_GUIDES.filter((each) => guides.includes(each) !== (each === name));
    choose({ guides: next.length === ALL_GUIDES.length ? '' : next.join() || 'none' });
  };
  const { length } = shown.value;
  // Many languages stand in rows, and their backs follow below.
  const across = length === 1 ? sides.length : Math.ceil(length / Math.ceil(length / 4));
  return (
    <div class="open-card-stage">
      <div class="stage-tools">
        {ALL_GUIDES.map((name) => (
          <Check key={name} checked={guides.includes(name)} onChange={() => toggle(name)}>
            <span class={`key is-${name}`} />
            {GUIDES[name]}
          </Check>
        ))}
        <span class="spacer" />
        <BesideChoice />
        <VisionChoice />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
      <section class="sides" aria-label="Pictures" tabIndex={0} style={{ '--across': `${across}` }}>
        {sides.flatMap((side) =>
          shown.value.map(({ language }) => (
            <figure key={`${id} ${side} ${language}`}>
              <CardPicture id={id} lang={language} side={side} guides={guides} />
              <figcaption>
                {side === 'face' ? 'Front' : 'Back'}
                {length > 1 && ` · ${languageName(language)}`}
              </figcaption>
            </figure>
          )),
        )}
      </section>
    </div>
  );
}

/** The dialog hides the rest of the page, so it also tells of what is wrong elsewhere. */
function Troubles({ id }: { id: string }) {
  const own = new Set([...blockers.value, ...problemsOn(id)]);
  const others = problems.value.filter((each) => each.severity === 'error' && !own.has(each));
  return (
    <div class="troubles" aria-live="polite">
      {blockers.value.length > 0 && <p class="error">A file cannot be read, so this may be an earlier picture.</p>}
      {own.size > 0 && <ProblemList problems={[...own]} />}
      {others.length > 0 && (
        <details>
          <summary>{problemCounts(others)} elsewhere in the game</summary>
          <ProblemList problems={others} most={MOST_OF_OTHERS} />
        </details>
      )}
    </div>
  );
}

type Details = CardDetails & { readonly language: string };

function useDetails(id: string): readonly Details[] {
  const [all, setAll] = useState<Details[]>([]);
  useEffect(() => {
    let isWanted = true;
    const asked = shown.value.map(async ({ language }) => {
      const details = await source.value?.card({ lang: language, id });
      return details ? { ...details, language } : [];
    });
    Promise.all(asked).then((answers) => isWanted && setAll(answers.flat()));
    return () => {
      isWanted = false;
    };
  }, [id, shown.value]);
  return all;
}

/** A card's fitted type and its data. A further language has only the values that differ. */
function Facts({ all }: { all: readonly Details[] }) {
  const heading = (title: string, language: string) => (
    <h3>{all.length > 1 ? `${title} · ${languageName(language)}` : title}</h3>
  );
  const isKnown = (field: Details['fields'][number]) =>
    all[0]?.fields.some(({ name, value }) => name === field.name && value === field.value);
  return (
    <div class="card-facts">
      {all.map(
        ({ language, typeSizes }) =>
          typeSizes.length > 0 && [heading('Type size', language), <TypeSizes key={language} sizes={typeSizes} />],
      )}
      {all.map(({ language, fields }, index) => {
        const rows = fields
          .filter((field) => index === 0 || !isKnown(field))
          .map(({ name, value, isAssumed }) => (
            <div key={name}>
              <dt dir="auto">{name}</dt>
              <dd>
                <span dir="auto">{value}</span>
                {isAssumed && <small>assumed</small>}
              </dd>
            </div>
          ));
        return rows.length > 0 && [heading('Data', language), <dl key={language}>{rows}</dl>];
      })}
    </div>
  );
}

/** Lists the boxes that hold a sentence or may shrink. Labels and numbers count only towards the smallest size. */
function TypeSizes({ sizes }: { sizes: readonly TypeSize[] }) {
  const notable = sizes.filter(
    ({ text, size, full, least, fits }) => !fits || size < full || text.length > (least ? 3 : 20),
  );
  return (
    <ul>
      {(notable.length > 0 ? notable : sizes).map(({ text, size, full, least, fits }, index) => (
        <li key={index}>
          <bdi>{text}</bdi>
          <strong>{size} pt</strong>
          {!fits && <small class="error">does not fit</small>}
          {fits && size < full && <small>{`shrunk from ${full}${least ? `, may go to ${least}` : ''}`}</small>}
        </li>
      ))}
      <li class="quiet">The smallest type on the front is {Math.min(...sizes.map(({ size }) => size))} pt.</li>
    </ul>
  );
}
