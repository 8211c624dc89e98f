import { asTyped } from '../base/messages.ts';
import { attempt, Fault, ignoreProblems, Problems, UsageError } from '../base/problems.ts';
import type { PoEntry, PoFile } from '../formats/po.ts';
import { isSpreadsheet } from '../model/read/read-file.ts';
import { fieldsOfCatalogue } from '../model/translation/catalogue.ts';
import { deckStrings } from '../model/translation/deck-strings.ts';
import type { Source } from '../template/project.ts';
import { readSource } from './open/source.ts';

const identity = (key: string, text: string) => `${key}\n${text}`;

/** Those of the entries that are for a deck as it now is. */
function heldBy({ game, rules }: Source, entries: readonly PoEntry[], fields: readonly string[]): Set<PoEntry> {
  const own = new Set(deckStrings(game, rules, fields).map(({ key, text }) => identity(key, text)));
  return new Set(entries.filter(({ key, source }) => own.has(identity(key, source))));
}

/** The files beside a deck that may be decks too, and the other sheets of its workbook. */
function neighboursOf({ files, game }: Source): string[] {
  const [main] = game.files ?? [];
  const names = (attempt(ignoreProblems, () => files.list('.', 0)) ?? []).filter(
    (name) => name !== main?.path && (isSpreadsheet(name) || /\.(ya?ml|json)$/i.test(name)),
  );
  const sheets = main?.sheets?.filter((sheet) => sheet !== main.sheet).map((sheet) => `${main.path}#${sheet}`);
  return [...names, ...(sheets ?? [])];
}

/**
 * Decks in one folder share its catalogues, and updating one for the wrong deck would make its entries obsolete. A
 * catalogue does not name its deck, so that the deck can be renamed. It is another's if it has that one's title, or
 * mostly that one's cards. A copy that was kept before an edit has neither.
 */
export async function refuseOtherDeck(source: Source, catalogue: PoFile): Promise<void> {
  const live = catalogue.entries.filter(({ isObsolete }) => !isObsolete);
  const title = live.find(({ key }) => key === 'deck.title')?.source;
  const entries = live.filter(({ key }) => key === 'deck.title' || key.startsWith('card.'));
  const own = heldBy(source, entries, fieldsOfCatalogue(catalogue));
  const isRetitled = title !== undefined && title !== source.game.title;
  const isMostlyOther = 2 * own.size < entries.length;
  if (!isRetitled && !isMostlyOther) return;
  const { files } = source;
  for (const name of neighboursOf(source)) {
    const other = await readSource(files.host, { deck: files.label(name), root: files.root }, new Problems()).catch(
      (error) => {
        if (!(error instanceof UsageError)) throw error;
      },
    );
    if (!other) continue;
    const theirs = heldBy(other, entries, fieldsOfCatalogue(catalogue));
    const lost = [...theirs].find((entry) => !own.has(entry) && entry.key !== 'deck.title');
    if (!lost || !((isRetitled && other.game.title === title) || (isMostlyOther && theirs.size > own.size))) continue;
    throw new Fault(
      'other-deck',
      catalogue.placeOf(lost.key),
      `this catalogue is for ${name}, whose strings would become obsolete`,
      `give each deck a folder of its own, or list both under "cards:" in one cards.yaml; if ${asTyped(name)} is only an old copy, move it away`,
    );
  }
}
