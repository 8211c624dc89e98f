// What is in the box, as templates and the rulebook see it under `components`.
import { type Fields, placeOf } from '../base/values.ts';
import { Phrase } from '../model/card-text/runs.ts';
import { type Component, copiesOf, type Game, printedCards } from '../model/game.ts';
import { contentsText, singleText, titleText } from '../model/titles.ts';
import type { Translate } from './handlebars/helpers.ts';

interface ComponentData {
  readonly name: string;
  readonly title: Phrase;
  /** Such as "30 Coins". */
  readonly line: Phrase;
  readonly count: number;
  readonly cards: readonly Fields[];
  readonly width: number;
  readonly height: number;
}

export function componentData(game: Game, component: Component, label: Translate): ComponentData {
  const { name, size, settings } = component;
  const cards = printedCards(game.cards).filter((card) => card.component === component);
  const count = copiesOf(cards);
  const phrase = (words: string, untranslated = words) => {
    const { text = untranslated, place = () => placeOf(settings, 'title') } = label(words) ?? {};
    return new Phrase(text, { count }, place);
  };
  const title = phrase(titleText(component));
  const line = phrase(contentsText(component, game), count === 1 ? singleText(component, game) : undefined);
  return { name, title, line, count, cards: cards.map(({ fields }) => fields), width: size.width, height: size.height };
}

/** A list of the components that print. Each can also be had by its name, as in `components.coins.count`. */
export function componentsData(game: Game, label: Translate): ComponentData[] {
  const all = game.components.map((component) => componentData(game, component, label));
  const list = all.filter(({ count }) => count > 0);
  for (const value of all)
    if (!/^\d+$/.test(value.name) && !(value.name in list)) Object.defineProperty(list, value.name, { value });
  return list;
}
