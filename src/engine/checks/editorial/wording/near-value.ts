import { groupBy } from '../../../base/collections.ts';
import { counted } from '../../../base/messages.ts';
import type { Passage, WordCheck } from '../check.ts';
import { isCredit } from '../spelling/known-words.ts';
import { byField, holdsValues, isName, languageOf, nearMisses, wordsOf } from './words.ts';

interface Use {
  readonly passage: Passage;
  readonly text: string;
  readonly start: number;
}

/** What stands between the items of a list such as "Item. Weapon." or "Icebreaker - Killer". An initial's stop does not. */
const ITEM = /(?:(?! [-–&+] )(?:[^.,;:/|·•—\n、，・。\ufffc]|(?<=(?:^|[ .])\p{Lu})\.))+/gu;

const itemsOf = (passage: Passage): Use[] =>
  Array.from(passage.text.matchAll(ITEM), ({ 0: typed, index }) => {
    const text = typed.replace(/^\s*[-–&+] /, '').trim();
    return { passage, text, start: index + typed.indexOf(text) };
  }).filter(({ text }) => /\p{L}/u.test(text));

/** Costs and recipes, such as 2WW or bb→G, differ by one letter on purpose. */
const NOTATION = /\p{S}|\d\p{L}|\p{L}\d|^[b-df-hj-np-tv-xz]+$/iu;

const plainly = (text: string) =>
  text
    .toLowerCase()
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .replace(/[^\p{L}\p{M}\p{N}\p{S}]+/gu, ' ')
    .trim()
    .normalize();

/** Reports the rare values that are nearly a common one, which is on `fewest` cards or more. Returns their passages. */
function compare(uses: readonly Use[], fewest: number, shortest: number, inflects: boolean): Passage[] {
  const values = groupBy(uses, ({ text }) => text);
  const count = (text: string) => values.get(text)?.length ?? 0;
  const common = groupBy(
    [...values.keys()].filter((text) => count(text) >= fewest),
    plainly,
  );
  const near = nearMisses(common.keys());
  return [...values].flatMap(([text, own]) => {
    const key = plainly(text);
    // An adjective may agree with its noun: Lendário, Lendária.
    const isAgreed = (other: string) =>
      inflects && other.replace(/[aeio](?= |$)/g, '') === key.replace(/[aeio](?= |$)/g, '');
    const slips = near(key).filter((other) => Math.min(other.length, key.length + 1) >= shortest && !isAgreed(other));
    const [meant] = [key, ...slips]
      .flatMap((each) => common.get(each) ?? [])
      .filter((other) =>
        own.length === 1 ? other !== text : count(other) >= own.length * (plainly(other) === key ? 2 : 8),
      )
      .sort((one, other) => count(other) - count(one));
    if (meant === undefined || /\p{S}/u.test(text)) return [];
    return own.map(({ passage, start }) => {
      const message = `"${text}" is nearly "${meant}", which ${counted(count(meant), 'card')} have as their ${passage.field}`;
      passage.report('near-value', passage.place(start, text.length), message, `type "${meant}"`);
      return passage;
    });
  });
}

export const nearValue: WordCheck = (wording) => {
  const { passages } = wording;
  const inflects = ['es', 'fr', 'it', 'pt'].includes(languageOf(wording));
  for (const field of byField(passages.filter((each) => !isName(each))).filter(holdsValues)) {
    const items = field.flatMap(itemsOf);
    if (items.filter(({ text }) => NOTATION.test(text)).length > items.length / 3) continue;
    const arePeople = field.every(isCredit);
    const reported = new Set(compare(items, 2, 4, inflects && !arePeople));
    // Subtypes may have only spaces between them, as in "Legendary Elf Warrior". People's names are not so combined.
    if (arePeople) continue;
    const words = field
      .filter((passage) => !reported.has(passage))
      .flatMap((passage) => wordsOf(passage).map(({ key, start }) => ({ passage, text: key, start })));
    compare(words, 4, 6, inflects);
  }
};
