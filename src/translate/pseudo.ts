import type { SourceString } from './model.ts';

const PLAIN = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';
const ACCENTED = 'åbçđéfğĥîĵķļmñöþqřšŧüvŵxýžÅBÇĐÉFĞĤÎĴĶĻMÑÖÞQŘŠŦÜVŴXÝŽ';
const GROWTH = 1 / 3;
/** A shorter text has no room for the marks that show where it starts and ends. */
const SHORTEST_MARKED = 8;

const SHARED = String.raw`\\.|:[\p{L}{][\p{L}\p{N}_{}@.-]*:|</?\w+ ?/?>`;
/** What must stay as it is. */
const MARKUP = {
  'card-text': new RegExp(
    String.raw`(${SHARED}|\{\{.*?\}\}|(?:zero|one|two|few|many|other|=\d+)\s*\{(?<=[,}]\s*[\w=]+\s*\{)|\{\s*[\p{L}\p{N}_.-]+\s*(?:,\s*\w+\s*)?[,}])`,
    'u',
  ),
  markdown: new RegExp(String.raw`(${SHARED}|\{\{.*?\}\}|\]\(.*?\)|\]\[.*?\]|<\w+:\S*>|&#?\w+;)`, 'u'),
};

/** The text accented and a third longer, with its markup untouched. */
export function pseudoTranslate({ text, syntax }: Pick<SourceString, 'text' | 'syntax'>): string {
  const parts = text.split(MARKUP[syntax]);
  const length = parts.filter((_, index) => index % 2 === 0).join('').length;
  const isMarked = length >= SHORTEST_MARKED;
  let owed = isMarked ? -2 : 0.5;
  const stretch = (words: string) =>
    words.replace(/./gsu, (character) => {
      owed += GROWTH;
      const accented = ACCENTED[PLAIN.indexOf(character)] ?? character;
      if (owed < 1 || !/\p{L}/u.test(character)) return accented;
      owed--;
      return accented + accented.toLowerCase();
    });
  const inTag = (tag: string) =>
    /^\{\{~?\s*plural\b/.test(tag) ? tag.replace(/(?<==")[^"]*|(?<==')[^']*/g, stretch) : tag;
  const result = parts.map((part, index) => (index % 2 === 0 ? stretch(part) : inTag(part))).join('');
  return isMarked ? `‹${result}›` : result;
}
