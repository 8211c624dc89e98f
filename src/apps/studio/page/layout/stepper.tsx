// Which card, and which of its sides, is shown.

import { ChevronLeft, ChevronRight, WrapText } from 'lucide-preact';
import { counted } from '../../../../engine/base/messages.ts';
import { choose } from '../../../ui/choices.ts';
import { Button, Segments, Select } from '../../../ui/controls.tsx';
import { deck } from '../../../ui/deck.ts';
import { MenuButton } from '../../../ui/menu.tsx';
import { card, fellows, materials, sideName, stepCard } from './state.ts';

/** A list of thousands would be slow to draw, and no use. */
const NEARBY = 200;

export function Stepper() {
  const [all, now] = [fellows.value, card.value];
  const at = all.findIndex(({ id }) => id === now?.id);
  const components = deck.value?.facts.components ?? [];
  const nearby = all.slice(Math.max(0, at - NEARBY), at + NEARBY);
  const texts = materials.value.columns
    .filter(({ kind, longest, name }) => kind === 'text' && name !== 'id' && longest.letters > 0)
    .toSorted((one, other) => other.longest.letters - one.longest.letters);
  const showComponent = (name: string) =>
    choose({ card: [...(deck.value?.cards.values() ?? [])].find(({ component }) => component === name)?.id });
  return (
    <>
      {components[1] && (
        <Select
          label="Piece"
          value={now?.component ?? ''}
          options={components.map(({ name, title }) => [name, title])}
          onChange={showComponent}
        />
      )}
      <Segments
        label="Side"
        value={sideName.value.side}
        options={[
          ['face', 'Front'],
          ['back', 'Back'],
        ]}
        onChange={(chosen) => choose({ side: chosen })}
      />
      <span class="stepper">
        <Button icon={ChevronLeft} label="Previous card" keys="Page Up" onClick={() => stepCard(-1)} />
        <Select
          label="Card"
          value={now?.id ?? ''}
          options={nearby.map(({ id, name }) => [id, name || id])}
          onChange={(id) => choose({ card: id })}
        />
        <Button icon={ChevronRight} label="Next card" keys="Page Down" onClick={() => stepCard(1)} />
        <span class="quiet">
          {at + 1} of {all.length}
        </span>
      </span>
      {texts[0] && (
        <MenuButton
          icon={WrapText}
          items={texts.map(({ name, longest }) => ({
            label: `Longest “${name}”`,
            keys: counted(longest.letters, 'letter'),
            run: () => choose({ card: longest.card }),
          }))}
        >
          Longest text
        </MenuButton>
      )}
    </>
  );
}
