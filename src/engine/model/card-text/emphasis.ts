import type { Token } from './parse.ts';

export interface Emphasis {
  readonly kind: 'emphasis';
  readonly style:
    | 'bold'
    | 'italic'
    | 'underline'
    | 'strike'
    | 'superscript'
    | 'subscript'
    | 'small'
    | 'big'
    | 'small-caps';
  readonly opens: boolean;
  readonly source: string;
}

/** A run of stars that may yet turn out to be plain text. */
export interface Stars {
  readonly kind: 'stars';
  readonly count: number;
  readonly canOpen: boolean;
  readonly canClose: boolean;
}

// In scripts without spaces, any letter may be the edge of a word.
const UNSPACED = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}]/u;
const WIDE_PUNCTUATION = /[\u3000-\u303f\u30fb\uff01-\uff65]/;
export const isInWord = (character: string) => /[\p{L}\p{M}\p{N}]/u.test(character) && !UNSPACED.test(character);

export function starsAt(text: string, start: number): Stars {
  let end = start;
  while (text[end] === '*') end++;
  const before = text[start - 2] === '\\' && text[start - 1] === 'n' ? ' ' : (text[start - 1] ?? ' ');
  const after = text[end] ?? ' ';
  const count = end - start;
  // One star there may be a multiplication.
  const isEdge = (outer: string, inner: string) =>
    !isInWord(outer) || (count > 1 && (UNSPACED.test(inner) || WIDE_PUNCTUATION.test(inner + outer)));
  return {
    kind: 'stars',
    count,
    // The stars of `(*)` and `*/*` are at no word's edge.
    canOpen: count <= 3 && isEdge(before, after) && /[^\s)\],;/]/.test(after),
    canClose: count <= 3 && isEdge(after, before) && /[^\s([/]/.test(before),
  };
}

interface Opener {
  count: number;
  /** The tokens that it has turned into so far. */
  readonly opened: Token[];
  readonly wordsBefore: number;
}

/** Turns stars that pair up into emphasis and the rest into text. */
export function pairEmphasis(tokens: readonly (Token | Stars)[]): Token[] {
  const parts: (Token | Opener)[] = [];
  const openers: Opener[] = [];
  let words = 0;
  for (const token of tokens) {
    if (token.kind === 'stars') {
      let left = token.count;
      // Stars around nothing but punctuation, as in `*/*`, are text.
      for (
        let opener = openers.at(-1);
        token.canClose && left > 0 && opener && words > opener.wordsBefore;
        opener = openers.at(-1)
      ) {
        // One star does not close two, so that `**6* or more**` keeps its star.
        if (left === 1 && opener.count === 2) break;
        const used = left >= 2 && opener.count >= 2 ? 2 : 1;
        const [style, source] = used === 2 ? (['bold', '**'] as const) : (['italic', '*'] as const);
        opener.opened.unshift({ kind: 'emphasis', style, opens: true, source });
        parts.push({ kind: 'emphasis', style, opens: false, source });
        left -= used;
        opener.count -= used;
        if (opener.count === 0) openers.pop();
      }
      const opener = { count: left, opened: [], wordsBefore: words };
      if (left > 0 && token.canOpen) openers.push(opener);
      if (left > 0) parts.push(token.canOpen ? opener : { kind: 'text', text: '*'.repeat(left) });
    } else {
      if (token.kind === 'text' ? /[^\s\p{P}+]/u.test(token.text) : token.kind !== 'emphasis') words++;
      parts.push(token);
    }
  }
  const paired: Token[] = [];
  for (const part of parts) {
    if ('kind' in part) paired.push(part);
    else {
      const source = '*'.repeat(part.count);
      if (source) paired.push(part.count === 1 ? { kind: 'text', text: source } : { kind: 'unpaired', source });
      paired.push(...part.opened);
    }
  }
  return paired;
}
