// What components are called in print. These are card text, and a catalogue has them as labels.
import type { Component, Game } from './game.ts';
import { WORDS } from './translation/words.ts';

/** The top-level cards have no title of their own, since the deck's is that of the game. */
export const titleText = ({ name, isNamed, settings }: Component): string =>
  isNamed ? (settings.title ?? name.replace(/[-_]/g, ' ').replace(/^./u, (first) => first.toUpperCase())) : WORDS.cards;

/** A line of the list of contents. It is a plural, so that each language can put the title in the form that its count takes. */
export function contentsText(component: Component, { settings }: Game): string {
  if (!component.isNamed) return settings.components ? '{count, plural, one {# Card} other {# Cards}}' : WORDS.count;
  const title = titleText(component);
  return /[{}#]/.test(title) ? `{count} ${title}` : `{count, plural, other {# ${title}}}`;
}

/** The line for a count of one in the deck's own words. A title is a plural, unless it gives its singular too. */
export const singleText = (component: Component, game: Game): string =>
  !component.isNamed || /,\s*plural\s*,/.test(titleText(component))
    ? contentsText(component, game)
    : `{count}\u00a0× ${titleText(component)}`;
