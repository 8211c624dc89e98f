import { Info, Palette, PenTool, Shuffle, TriangleAlert } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { listed } from '../../../../engine/base/messages.ts';
import type { ComponentSummary } from '../../../live/protocol.ts';
import { choose, chosen } from '../../../ui/choices.ts';
import { Button, Check, Dialog, Empty, Select } from '../../../ui/controls.tsx';
import { componentOf, deck } from '../../../ui/deck.ts';
import { sentence } from '../../../ui/words.ts';
import { type CallsOf, type ResultOf, useAnswer } from '../connection.ts';
import { edit } from '../outbox.ts';
import { Colours, type Look, Tile } from './parts.tsx';
import { PRESENT, useSamples } from './samples.ts';
import './look.css';

type InUse = ResultOf<CallsOf<'questions'>['look.inUse']>;

const BUILT_IN = {
  id: 'built-in',
  name: 'Built-in',
  about: 'Plain and light on ink. It follows your columns by itself.',
};

const cardsOf = (name: string) => [...(deck.value?.cards.values() ?? [])].filter(({ component }) => component === name);

export function LookScreen() {
  const { components = [] } = deck.value?.facts ?? {};
  const [picked, pick] = useState<string>();
  const component =
    components.find(({ name }) => name === picked) ??
    componentOf(deck.value?.cards.get(chosen('card'))) ??
    components[0];
  const { value, failure } = useAnswer('look.inUse', component && { component: component.name });
  const [card] = cardsOf(component?.name ?? '');
  const chooser = component && components.length > 1 && (
    <Select
      label="Component"
      value={component.name}
      options={components.map(({ name, title }) => [name, title])}
      onChange={(name) => {
        pick(name);
        choose({ card: cardsOf(name)[0]?.id });
      }}
    />
  );
  if (component && card && value?.component === component.name && !failure)
    return <Looks key={component.name} component={component} inUse={value} chooser={chooser} />;
  return (
    <div class="looks">
      {chooser && <div class="toolbar">{chooser}</div>}
      {failure ? (
        <Empty icon={Palette} title={sentence(failure.message)}>
          <p>{sentence(failure.hint)}.</p>
        </Empty>
      ) : (
        deck.value &&
        !card && (
          <Empty icon={Palette} title="There are no cards to dress yet">
            <p>Themes are fitted to your own cards, so write a few first.</p>
            <Button class="primary" onClick={() => choose({ screen: 'data' }, true)}>
              Write cards
            </Button>
          </Empty>
        )
      )}
    </div>
  );
}

function Looks({
  component,
  inUse,
  chooser,
}: {
  component: ComponentSummary;
  inUse: InUse;
  chooser: ComponentChildren;
}) {
  const theme = inUse.themes.find(({ id }) => id === inUse.look);
  const applied = { colour: inUse.colour, hasBacks: !theme || inUse.hasBacks };
  const [changed, setChanged] = useState<Partial<typeof applied>>({});
  const [turn, setTurn] = useState(0);
  const [doubted, setDoubted] = useState<Look>();
  const options = { ...applied, ...changed, component: component.name };
  const isAsApplied = options.colour === applied.colour && options.hasBacks === applied.hasBacks;
  const isOwn = inUse.isEdited || (!theme && inUse.look !== BUILT_IN.id);
  const own = {
    id: PRESENT,
    name: theme ? `${theme.name}, with your changes` : 'Your own design',
    about: 'The cards as they are now.',
  };
  const kept = inUse.kept.map((id) => ({
    id,
    name: `Earlier design ${id.split('/').at(-1)}`,
    about: `Set aside in ${id}.`,
  }));
  const looks: Look[] = [...(isOwn ? [own] : []), ...inUse.themes, BUILT_IN, ...kept];
  const current = isOwn ? PRESENT : inUse.look;
  // The look in use is shown as it is, unless the options ask for something else.
  const drawnAs = (id: string) => (id === current && (isAsApplied || id !== theme?.id) ? PRESENT : id);
  const samplesOf = useSamples(
    looks.map(({ id }) => drawnAs(id)),
    { ...options, turn },
  );
  const atRisk = inUse.workedOn.filter(({ side }) => side === 'face' || options.hasBacks);
  const apply = async ({ id }: Look) => {
    setDoubted(undefined);
    if (await edit('look.choose', { ...options, look: id }))
      setChanged(({ hasBacks }) => (hasBacks === false ? { hasBacks } : {}));
  };
  const use = (look: Look) =>
    (inUse.themes.includes(look) ? atRisk : inUse.workedOn).length > 0 ? setDoubted(look) : apply(look);
  const toLayout = () =>
    choose(
      {
        screen: 'layout',
        card: cardsOf(component.name).find(({ id }) => id === chosen('card'))?.id ?? cardsOf(component.name)[0]?.id,
      },
      true,
    );
  const trouble = inUse.formerSize
    ? `${theme?.name ?? 'The theme'} was fitted to cards of ${inUse.formerSize}, and these now have another size.`
    : inUse.missing.length > 0 &&
      `Your cards do not show ${listed(
        inUse.missing.map((name) => `“${name}”`),
        'and',
      )}.`;
  return (
    <div class="looks">
      <div class="toolbar">
        {chooser}
        {inUse.themes.length > 0 && (
          <>
            <Colours value={options.colour} onChange={(colour) => setChanged({ ...changed, colour })} />
            <Check checked={options.hasBacks} onChange={(hasBacks) => setChanged({ ...changed, hasBacks })}>
              With a matching back
            </Check>
          </>
        )}
        <span class="spacer" />
        <Button icon={Shuffle} disabled={cardsOf(component.name).length <= 3} onClick={() => setTurn(turn + 1)}>
          Show other cards
        </Button>
        <Button icon={PenTool} onClick={toLayout}>
          Adjust under Layout
        </Button>
      </div>
      {(trouble || inUse.mayFitBetter) && (
        <div class={`look-notice ${trouble ? 'warning' : ''}`} role="status">
          {trouble ? <TriangleAlert aria-hidden="true" /> : <Info aria-hidden="true" />}
          <p>{trouble || `Your cards have changed since ${theme?.name} was fitted to them.`}</p>
          {theme && <Button onClick={() => use(theme)}>Apply {theme.name} again</Button>}
        </div>
      )}
      {inUse.themes.length === 0 && (
        <div class="look-notice">
          <Info aria-hidden="true" />
          <p>
            Themes are for rectangular cards. Tokens, tiles and boards have a built-in look that follows their shape,
            which you can change under Layout.
          </p>
        </div>
      )}
      <ul class="look-list" aria-label="Looks">
        {looks.map((look) => (
          <Tile
            key={look.id}
            look={look}
            component={component}
            isInUse={look.id === current}
            isSettled={drawnAs(look.id) === PRESENT}
            onUse={() => use(look)}
            {...samplesOf(drawnAs(look.id))}
          />
        ))}
      </ul>
      {doubted && (
        <Dialog
          title={`Replace your design with ${doubted.name}?`}
          class="look-doubt"
          onClose={() => setDoubted(undefined)}
          actions={
            <>
              <Button autofocus onClick={() => setDoubted(undefined)}>
                Keep my design
              </Button>
              <Button class="primary" onClick={() => apply(doubted)}>
                Replace it
              </Button>
            </>
          }
        >
          <p>
            These cards have a design that was made or changed by hand. The new look does not take over those changes.
          </p>
          <p>
            Nothing is lost: your design is set aside, and stays on this screen as an earlier design. You can also undo
            this.
          </p>
          {inUse.hasPointers && (
            <p>Your rulebook points at parts of a card. If they are parts of this design, it will need mending.</p>
          )}
          <ul class="place quiet">
            {(inUse.themes.includes(doubted) ? atRisk : inUse.workedOn).map(({ path }) => (
              <li key={path}>{path}</li>
            ))}
          </ul>
        </Dialog>
      )}
    </div>
  );
}
