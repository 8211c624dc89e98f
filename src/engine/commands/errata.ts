import { errataPages, swapsFor } from '../layout/proof/errata.ts';
import type { Selection } from '../layout/selection.ts';
import { wholeCard } from '../model/game.ts';
import type { PrintSettings } from '../model/print-settings.ts';
import type { Page } from '../scene/page.ts';
import type { Edition } from '../template/edition.ts';
import type { EarlierVersion } from './shared/earlier-version.ts';
import { type SelectionOptions, selectCards } from './shared/options.ts';
import type { ProgressOptions } from './shared/progress.ts';

export interface ErrataPack {
  /** The cards to reprint. */
  readonly selection: Selection;
  /** The pages that tell owners which cards to swap. */
  readonly pages: readonly Page[];
}

/** Gives nothing, and reports why, if the earlier version cannot be read. */
export async function errataPack(
  earlier: EarlierVersion,
  edition: Edition,
  print: PrintSettings,
  options: SelectionOptions & ProgressOptions,
): Promise<ErrataPack | undefined> {
  const { players, only, progress } = options;
  const wanted = selectCards(edition, options).cards;
  const changes = await earlier.compareWith(edition, print.paper, { lowInk: print.lowInk }, progress);
  if (!changes) return undefined;
  const { old, books } = changes;
  const owned = old
    ? selectCards(old, { players }).cards.filter(({ card }) => only?.includes(wholeCard(card).id) ?? true)
    : [];
  const swaps = swapsFor(changes, owned, wanted);
  return {
    selection: {
      players,
      cards: swaps.flatMap(({ card, putIn }) => (card && putIn > 0 ? { card, copies: putIn } : [])),
    },
    pages: errataPages({ old, edition, swaps, books }, print),
  };
}
