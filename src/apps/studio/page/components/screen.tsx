// The game's sets of pieces: what there is, and how each is cut.

import { Columns3, Plus, Table2, Trash2 } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { rounded } from '../../../../engine/base/geometry.ts';
import { counted, listed } from '../../../../engine/base/messages.ts';
import type { Design } from '../../../../engine/edit/game/components.ts';
import type { CardEntry, ComponentSummary } from '../../../live/protocol.ts';
import { choose, chosen } from '../../../ui/choices.ts';
import { Button, Check, Field, Select } from '../../../ui/controls.tsx';
import { deck, problemsOn } from '../../../ui/deck.ts';
import { CardPicture } from '../../../ui/picture.tsx';
import { languageName, sentence } from '../../../ui/words.ts';
import type { Listed } from '../../backend/components.ts';
import { studio, useAnswer } from '../connection.ts';
import { edit, revert } from '../outbox.ts';
import { BACKS } from '../print/choices.tsx';
import { Typed } from '../start/sizes.tsx';
import { say } from '../toasts.ts';
import { AddDialog } from './add-dialog.tsx';
import { ColumnsDialog } from './columns-dialog.tsx';
import { CutFields } from './cut-fields.tsx';
import './components.css';

const LANGUAGES = 'ar cs da de el en es fi fr he hi hu id it ja ko nb nl pl pt ro ru sv th tr uk vi zh'.split(' ');

const cardsOf = (name: string) => [...(deck.value?.cards.values() ?? [])].filter(({ component }) => component === name);
const summaryOf = (name: string) => deck.value?.facts.components.find((each) => each.name === name);
const titleOf = ({ name, isTopLevel }: Listed) => (isTopLevel ? 'Cards' : (summaryOf(name)?.title ?? name));

export function ComponentsScreen() {
  const { value: game } = useAnswer('components.list', {});
  const [isAdding, setAdding] = useState(false);
  const [picked, setPicked] = useState(deck.value?.cards.get(chosen('card'))?.component);
  if (!game) return null;
  const { components } = game;
  const current = components.find(({ name }) => name === picked) ?? components[0];
  const languages = [...new Set([game.language, ...LANGUAGES])].map((code) => [code, languageName(code)] as const);
  const pick = (name: string) => {
    setPicked(name);
    choose({ card: cardsOf(name)[0]?.id });
  };
  const onAdded = (name?: string) => {
    setAdding(false);
    if (name) pick(name);
  };
  return (
    <div class="pieces">
      <section class="piece-list" aria-label="The game">
        <div class="piece-form">
          <Typed
            label="Name of the game"
            value={game.title}
            onChange={(value) => edit('components.game', { key: 'title', value })}
          />
          <Field label="Written in">
            <Select
              label="Written in"
              value={game.language}
              options={languages.sort((one, other) => one[1].localeCompare(other[1]))}
              onChange={(value) => edit('components.game', { key: 'language', value })}
            />
          </Field>
        </div>
        <h2>In the box</h2>
        <ul>
          {components.map((each) => (
            <li key={each.name}>
              <Button class="plain" aria-pressed={each === current} onClick={() => pick(each.name)}>
                <span class="piece-icon">
                  <CardPicture id={cardsOf(each.name)[0]?.id ?? ''} form="thumbnail" />
                </span>
                <span>
                  <strong dir="auto">{titleOf(each)}</strong>
                  <small>{summaryOf(each.name)?.cut}</small>
                </span>
                <span>{each.copies}</span>
              </Button>
            </li>
          ))}
        </ul>
        <Button class="primary" icon={Plus} onClick={() => setAdding(true)}>
          Add pieces
        </Button>
      </section>
      {current && <Component key={current.name} component={current} isAlone={components.length === 1} />}
      {isAdding && <AddDialog components={components} sheets={game.sheets} onClose={onAdded} />}
    </div>
  );
}

function Component({ component, isAlone }: { component: Listed; isAlone: boolean }) {
  const [isReading, setReading] = useState(false);
  const { name, design, files, copies } = component;
  const [cards, summary, title] = [cardsOf(name), summaryOf(name), titleOf(component)];
  const card = cards.find(({ id }) => id === chosen('card')) ?? cards[0];
  const change = (design: Design) => edit('components.change', { name, design });
  const remove = async () => {
    if (!(await edit('components.remove', { name }))) return;
    const hint = component.where
      ? 'Its cards are back among the others.'
      : files.length > 0
        ? `${listed(files, 'and')} stays in the game’s folder.`
        : undefined;
    say({ text: `Removed: ${title}`, hint, action: { label: 'Undo', run: () => revert('undo') } });
  };
  return (
    <>
      <section class="piece-view" aria-label="How it looks">
        <Misfits component={component} cards={cards} />
        <div class="piece-stage" style={{ '--room-x': summary?.hasBacks ? '44%' : '80%' }}>
          {card && summary && <Measured card={card} summary={summary} />}
          {card && summary?.hasBacks && <CardPicture id={card.id} side="back" />}
          {!card && <p class="quiet">This set has no pieces yet. Add a row for each under Cards.</p>}
        </div>
      </section>
      <section class="piece-form" aria-label="Size and shape">
        <h2 dir="auto">{title}</h2>
        <p class="quiet">
          {counted(copies, 'piece')}
          {cards.length !== copies && ` of ${counted(cards.length, 'design')}`}
          {files.length > 0 && `, from ${listed(files, 'and')}`}
        </p>
        <Typed label="Name" value={design.title} placeholder={title} onChange={(title) => change({ title })} />
        <CutFields design={design} onChange={change} />
        <Field label="Backs">
          <Select
            label="Backs"
            value={design.backs}
            options={[['', 'As chosen when printing'], ...BACKS]}
            onChange={(backs) => change({ backs })}
          />
        </Field>
        {component.isPaired !== undefined && (
          <Check checked={component.isPaired} onChange={(isPaired) => edit('components.pair', { name, isPaired })}>
            Pair cards back to back
          </Check>
        )}
        <hr />
        <Button icon={Table2} onClick={() => choose({ screen: 'data', card: card?.id }, true)}>
          Edit their table
        </Button>
        {files.length > 0 && (
          <Button icon={Columns3} onClick={() => setReading(true)}>
            How columns are read…
          </Button>
        )}
        {!isAlone && (
          <Button icon={Trash2} onClick={remove}>
            Remove from the game
          </Button>
        )}
      </section>
      {isReading && <ColumnsDialog name={name} onClose={() => setReading(false)} />}
    </>
  );
}

const Measured = ({ card, summary: { size } }: { card: CardEntry; summary: ComponentSummary }) => (
  <div class="measured" style={{ '--width': `${size.width}`, '--height': `${size.height}` }}>
    <CardPicture id={card.id} />
    <span>{rounded(size.width)} mm</span>
    <span>{rounded(size.height)} mm</span>
  </div>
);

/** Says what a size has done to the layout, and what can be done about that. */
function Misfits({ component: { name, misfits }, cards }: { component: Listed; cards: readonly CardEntry[] }) {
  const sidesOf = (some: typeof misfits) =>
    listed([...new Set(some.map(({ side }) => (side === 'face' ? 'front' : 'back')))], 'and');
  const broken = misfits.filter(({ isPassedOver }) => !isPassedOver);
  const faulty = cards.filter(({ id }) => problemsOn(id).some(({ severity }) => severity === 'error'));
  const go =
    (screen: string, card = cards[0]) =>
    () =>
      choose({ screen, card: card?.id }, true);
  const undo = studio.value?.undo?.endsWith(` of ${name}`) && <Button onClick={() => revert('undo')}>Undo</Button>;
  if (broken.length > 0)
    return (
      <p class="callout error" role="alert">
        <span>
          <strong>These pieces cannot print yet.</strong> The layout of their {sidesOf(broken)} was drawn for another
          shape.
        </span>
        <Button onClick={() => edit('components.stretch', { name })}>Stretch it to fit</Button>
        <Button onClick={go('look')}>Choose a look</Button>
        {undo}
      </p>
    );
  if (faulty.length > 0)
    return (
      <p class="callout error" role="alert">
        <span>
          <strong>{counted(faulty.length, 'piece has', 'pieces have')} errors.</strong>{' '}
          {sentence(problemsOn(faulty[0]?.id ?? '')[0]?.message ?? '')}.
        </span>
        <Button onClick={go('data', faulty[0])}>Show me</Button>
        {undo}
      </p>
    );
  if (misfits.length === 0) return null;
  return (
    <p class="callout">
      <span>The game’s own {sidesOf(misfits)} was drawn for another shape, so these pieces do without it.</span>
      <Button onClick={go('layout')}>Lay them out</Button>
    </p>
  );
}
