import type { Passage, WordCheck } from '../check.ts';

const OPENING = '([{（［【〔「『《〈';
const CLOSING = ')]}）］】〕」』》〉';

/** Which mark of a family opens differs by language (“a”, „a“, ”a”, « a », »a«), so its neighbours decide. */
const QUOTES = ['"“”„', '«»', '‹›', "'‘’‚"];
const PARTNERS: Readonly<Record<string, string>> = {
  '“': '”',
  '”': '“',
  '„': '“',
  '«': '»',
  '»': '«',
  '‹': '›',
  '›': '‹',
  '‘': '’',
  '’': '‘',
  '‚': '‘',
};

/** The `1)` or `b)` of a list, and smileys. */
const NO_BRACKET = /(?:(?:^|[\n.:;,]\s*|\b(?:or|and) )(?:\d{1,2}|\p{L}|[ivx]{2,4})\.?\)|(?:^|\s)[:;]-?[()])$/u;
const ELISION = /^(?:\d|(?:e|em|ey|ello|ere|tis|twas|til+|cause|n|bout|round|s|t)\b)/i;

interface Mark {
  readonly at: number;
  readonly isOpening: boolean;
}

function strayBrackets(text: string): Mark[] {
  const open: number[] = [];
  const stray: Mark[] = [];
  // Chinese and Japanese texts often pair a wide bracket with a narrow one.
  const kindAt = (at: number, marks: string) => marks.normalize('NFKC').indexOf(text.charAt(at).normalize('NFKC'));
  for (const { index: at } of text.matchAll(/[()[\]{}（）［］【】〔〕「」『』《》〈〉]/g)) {
    const isOpening = kindAt(at, OPENING) >= 0;
    const last = open.at(-1);
    if (!isOpening && last !== undefined && kindAt(last, OPENING) === kindAt(at, CLOSING)) open.pop();
    else if (NO_BRACKET.test(text.slice(Math.max(0, at - 10), at + 1))) continue;
    else if (isOpening) open.push(at);
    else stray.push({ at, isOpening });
  }
  return [...stray, ...open.map((at) => ({ at, isOpening: true }))];
}

function strayQuotes(text: string, family: string): Mark[] {
  const open: number[] = [];
  const stray: Mark[] = [];
  const isSingle = family.includes("'");
  for (const { 0: mark, index: at } of text.matchAll(new RegExp(`[${family}]`, 'g'))) {
    const [before, after] = [text[at - 1] ?? '\n', text.slice(at + 1, at + 8)];
    const mayOpen = !/[\p{sc=Latin}\p{sc=Cyrillic}\d.,!?]/u.test(before) && /^(?:[^\s.,;:!?)]|\.\.)/.test(after);
    const mayClose = /[^\s([]/.test(before) && !/^[\p{sc=Latin}\p{sc=Cyrillic}\d]/u.test(after);
    if (isSingle) {
      // Most single marks are apostrophes. Only one before a capital surely opens, and one after a stop surely closes.
      if (mayOpen && !mayClose && !ELISION.test(after)) open.push(at);
      else if (mayClose && open.pop() === undefined && /[.!?]/.test(before)) stray.push({ at, isOpening: false });
    } else if (open.length === 0 && /[\d½¼¾]/.test(before) && '"”'.includes(mark)) continue;
    else if (mayOpen === mayClose ? (open.length > 0 && !'«‹„'.includes(mark)) || '»›'.includes(mark) : mayClose) {
      if (open.pop() === undefined) stray.push({ at, isOpening: false });
      // A quotation of several paragraphs opens each of them, and closes only the last.
    } else if (before !== '\n' || open.length === 0) open.push(at);
  }
  const unclosed = open.filter((at) => !isSingle || /\p{Lu}/u.test(text.charAt(at + 1)));
  return [...stray, ...unclosed.map((at) => ({ at, isOpening: true }))];
}

/** A guillemet alone is an arrow or a bullet in many games. */
function isSign(mark: string, passages: readonly Passage[]): boolean {
  const partner = PARTNERS[mark];
  return '«»‹›'.includes(mark) && !passages.some(({ text }) => partner && text.includes(partner));
}

export const unbalanced: WordCheck = ({ passages }) => {
  const signs = [...'«»‹›'].filter((mark) => isSign(mark, passages));
  for (const { text, place, report } of passages) {
    for (const [stray] of [strayBrackets(text), ...QUOTES.map((family) => strayQuotes(text, family))]) {
      const mark = text.charAt(stray?.at ?? -1);
      if (!stray || signs.includes(mark)) continue;
      const { at, isOpening } = stray;
      const bracket = isOpening ? CLOSING[OPENING.indexOf(mark)] : OPENING[CLOSING.indexOf(mark)];
      const partner = bracket ?? (mark === '“' && !isOpening ? '„' : PARTNERS[mark]) ?? mark;
      const from = isOpening ? at : Math.max(0, at - 12);
      const near = text.slice(from, from + (isOpening ? 13 : at + 1 - from));
      const shown = near.replace(/\s+|\ufffc/g, ' ').trim();
      const message = isOpening
        ? `the ${mark} in ${shown}… is never closed`
        : `the ${mark} in …${shown} closes nothing`;
      report(
        'unbalanced',
        place(at),
        message,
        `type ${partner} where it ${isOpening ? 'ends' : 'begins'}, or take the ${mark} out`,
      );
    }
  }
};
