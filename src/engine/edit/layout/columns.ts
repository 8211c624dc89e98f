// The columns of a component's cards, as a layout can use them.

import { countsOf, remember } from '../../base/collections.ts';
import { parseColour } from '../../base/colour.ts';
import { isPicturePath } from '../../base/picture-paths.ts';
import { asList, isScalar, numberFrom, type Value } from '../../base/values.ts';
import type { Card } from '../../model/game.ts';
import type { IconLibrary } from '../../template/icons.ts';

export interface LayoutColumn {
  readonly name: string;
  /** What most of its cells hold. `icons` are lists of them. */
  readonly kind: 'text' | 'number' | 'colour' | 'picture' | 'icon' | 'icons';
  /** Its commonest values, if they are short. */
  readonly values: readonly string[];
  /** The card that has the most letters in it, and how many those are. */
  readonly longest: { readonly card: string; readonly letters: number };
}

const SAMPLE = 60;
const SHORT = 30;

/** Many a name or a type happens to be an icon's or a colour's too, so the column's own name must hint at it. */
const MAY_HOLD_ICONS = /art|icon|symbol|image|picture|emblem/i;
const MAY_HOLD_COLOURS = /colou?r|tint|ink|background/i;

export function columnsOf(cards: readonly Card[], icons: Pick<IconLibrary, 'has'>): LayoutColumn[] {
  const columns = new Map<string, { card: string; value: Value; text: string }[]>();
  for (const { id, fields, hasDerivedId } of cards)
    for (const [name, value = ''] of Object.entries(fields)) {
      const items = asList(value);
      if (
        name === 'assumed' ||
        (name === 'count' && value === 1) ||
        (name === 'id' && hasDerivedId) ||
        !items.every(isScalar)
      )
        continue;
      const [cells, text] = [remember(columns, name, () => []), items.join(', ')];
      if (text !== '') cells.push({ card: id, value, text });
    }
  return Array.from(columns, ([name, cells]): LayoutColumn => {
    const sample = cells.slice(0, SAMPLE).flatMap(({ value }) => asList(value).map(String));
    const mostly = (test: (text: string) => unknown) => sample.filter(test).length > sample.length / 2;
    const kindOf = (): LayoutColumn['kind'] => {
      // A picture's box takes an icon from `art` too, but an icon's square would not let a picture fill it.
      const isArt = name === 'art' && cells.some(({ text }) => isPicturePath(text));
      if (mostly((text) => isPicturePath(text) || (isArt && icons.has(text)))) return 'picture';
      if (mostly((text) => numberFrom(text) !== undefined)) return 'number';
      if (mostly((text) => (MAY_HOLD_COLOURS.test(name) || text.startsWith('#')) && parseColour(text))) return 'colour';
      if (!MAY_HOLD_ICONS.test(name) || !mostly((text) => icons.has(text))) return 'text';
      return cells.some(({ value }) => Array.isArray(value)) ? 'icons' : 'icon';
    };
    const counts = [...countsOf(cells.map(({ text }) => text))].filter(([text]) => text.length <= SHORT);
    const longest = cells.reduce(
      (most, { card, text }) => (text.length > most.letters ? { card, letters: text.length } : most),
      { card: '', letters: 0 },
    );
    const values = counts.sort(([, one], [, other]) => other - one).slice(0, SAMPLE);
    return { name, kind: kindOf(), values: values.map(([text]) => text), longest };
  });
}
