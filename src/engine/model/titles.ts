// What components are called in print. These are card text, and a catalogue has them as labels.
import type { Component } from './game.ts';
import { WORDS } from './translation/words.ts';

/** The top-level cards have no title of their own, since the deck's is that of the game. */
export const titleText = ({ name, isNamed, settings }: Component): string =>
  isNamed ? (settings.title ?? name.replace(/[-_]/g, ' ').replace(/^./u, (first) => first.toUpperCase())) : WORDS.cards;
