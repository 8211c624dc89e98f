import { Fault, SourceText, UsageError } from '../../base/problems.ts';
import { cardsWhere } from '../../model/expressions/where.ts';
import { columnsRead } from '../../model/game.ts';
import { deckFactsOf } from '../../model/read/deck-facts.ts';
import type { Source } from '../../template/project.ts';

/** The ids of the cards that fit `--where`. */
export function idsWhere(text: string, { files, game, rules }: Source): Set<string> {
  const source = new SourceText('--where', text);
  const cards = game.cards.map(({ id, fields, component }) => ({ id, fields, component: component.name }));
  const { declared } = deckFactsOf(files, rules);
  const around = { host: files.host, rules: rules?.data, declared, columns: columnsRead(game) };
  try {
    return new Set(cardsWhere({ text, source, place: source.placeAt(0) }, cards, around).map(({ id }) => id));
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    // A shell takes away the quotes around a word, unless the whole is in quotes of the other kind.
    const isUnquoted = /no field/.test(error.message) && /[=[]/.test(text) && !/["']/.test(text);
    const example = `Words need quotes inside quotes, as in --where "type == 'event'"`;
    // Outside double quotes a shell takes > for "write to a file", and that of Windows keeps single quotes.
    const isCutShort = /neither true/.test(error.message) && /^(\w+|'[^']*'|"[^"]*")$/.test(text);
    let hint = isUnquoted ? `${error.hint.replace(/[^?]$/, '$&.')} ${example}` : error.hint;
    if (isCutShort)
      hint = `write a comparison in one pair of double quotes, as in --where "${/^\w+$/.test(text) ? text : 'cost'} > 0"`;
    throw new UsageError(`in --where, ${error.message}`, hint);
  }
}
