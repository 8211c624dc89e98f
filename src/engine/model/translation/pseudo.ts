import { DeckNotation, type SourceString } from './strings.ts';

const PLAIN = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';
const ACCENTED = 'åbçđéfğĥîĵķļmñöþqřšŧüvŵxýžÅBÇĐÉFĞĤÎĴĶĻMÑÖÞQŘŠŦÜVŴXÝŽ';
const GROWTH = 1 / 3;
/** A shorter text has no room for the marks that show where it starts and ends. */
const SHORTEST_MARKED = 8;

const SHARED = String.raw`\\.|:[\p{L}{][\p{L}\p{N}_{}@.-]*:|</?\w+ ?/?>|&#?\w+;`;
/** A picture as an icon, and a tag with attributes. */
const CARDS_ONLY = String.raw`:[\p{L}\p{N}_.][^\n:<>*{}]{0,300}\.[a-zA-Z]{3,4}:|</?\p{L}[\p{L}\p{N}_-]*(?:(?:\s+[\w:-]+\s*)?=[^<>]*)?>`;
/** The markup that must stay as it is. */
const MARKUP = {
  'card-text': new RegExp(
    String.raw`(${SHARED}|${CARDS_ONLY}|\{\{.*?\}\}|(?:zero|one|two|few|many|other|=\d+)\s*\{(?<=[,}]\s*[\w=]+\s*\{)|\{\s*[\p{L}\p{N}_.-]+\s*(?:,\s*\w+\s*)?[,}])`,
    'u',
  ),
  markdown: new RegExp(
    String.raw`(${SHARED}|\{\{.*?\}\}|\[\^[^\s\]]+\]|\]\(.*?\)(?:\{[^{}]*\})?|\]\[.*?\]|<\w+:\S*>)`,
    'u',
  ),
};

const BLOCK = 'p|div|ul|ol|li|center|blockquote|h[1-6]';
const OPENING_BLOCKS = new RegExp(String.raw`^(?:<(?:${BLOCK})(?: [^<>]*)?>\s*|\[\^[^\s\]]+\]:\s*)+`, 'i');
const CLOSING_BLOCKS = new RegExp(String.raw`(?:\s*</(?:${BLOCK})>)+$`, 'i');

/** The text accented and a third longer, with its markup untouched. */
export const pseudoTranslate = (
  { text, syntax }: Pick<SourceString, 'text' | 'syntax'>,
  notation = DeckNotation.NONE,
): string => notation.changeAround(text, (words) => stretched(words, syntax));

function stretched(text: string, syntax: SourceString['syntax']): string {
  const parts = text.split(MARKUP[syntax]);
  const length = parts.filter((_, index) => index % 2 === 0).join('').length;
  const isMarked = length >= SHORTEST_MARKED;
  let growthDue = isMarked ? -2 : 0.5;
  const stretch = (words: string) =>
    words.replace(/./gsu, (character) => {
      growthDue += GROWTH;
      const accented = ACCENTED[PLAIN.indexOf(character)] ?? character;
      if (growthDue < 1 || !/\p{L}/u.test(character)) return accented;
      growthDue--;
      return accented + accented.toLowerCase();
    });
  const inTag = (tag: string) =>
    /^\{\{~?\s*plural\b/.test(tag) ? tag.replace(/(?<==")[^"]*|(?<==')[^']*/g, stretch) : tag;
  const result = parts.map((part, index) => (index % 2 === 0 ? stretch(part) : inTag(part))).join('');
  if (!isMarked) return result;
  // Outside a paragraph or a list, a mark would take a line of its own.
  const start = OPENING_BLOCKS.exec(result)?.[0].length ?? 0;
  const end = Math.max(start, result.length - (CLOSING_BLOCKS.exec(result.slice(-200))?.[0].length ?? 0));
  return `${result.slice(0, start)}‹${result.slice(start, end)}›${result.slice(end)}`;
}
