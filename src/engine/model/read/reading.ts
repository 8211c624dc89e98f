// What the steps of reading a deck hand to one another.

import type { DeckFiles } from '../../base/files.ts';
import type { Problems } from '../../base/problems.ts';
import type { Fields } from '../../base/values.ts';
import type { PieceSettings, Settings } from '../settings.ts';
import type { NamedSize } from '../sizes.ts';
import type { CardCollector } from './collect-cards.ts';
import type { OutlineReader } from './components.ts';
import type { DeckFacts } from './deck-facts.ts';

/** A deck whose settings are known. */
export interface Reading {
  readonly files: DeckFiles;
  readonly path: string;
  readonly settings: Settings;
  readonly deck: DeckFacts;
  readonly collector: CardCollector;
  readonly problems: Problems;
  readonly readOutline?: OutlineReader;
}

/** What was read for one component. The top-level `cards` have no settings of their own. */
export interface Part {
  readonly name: string;
  readonly own?: PieceSettings;
  readonly records: readonly Fields[];
  /** The size that finished pictures seem to have. */
  readonly size?: NamedSize;
}
