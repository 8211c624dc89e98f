// Keywords are the vocabulary `keywords`, whose terms may have reminder text.

import type { Fields } from '../../base/values.ts';
import { type Rules, termsOf } from './rules.ts';

/** Its words are card text, in the language of the rules that it was taken from. */
export interface Keyword {
  readonly id: string;
  readonly name: string;
  readonly reminder?: string;
  /** What a glossary says of it: its `text`, or else its reminder. */
  readonly definition?: string;
  /** The term as it was written, whose values know their places. */
  readonly term: Fields;
}

const wordsOf = (value: unknown) => (typeof value === 'string' && value.trim() !== '' ? value : undefined);

export const keywordsOf = (rules: Pick<Rules, 'vocabulary'> | undefined): Keyword[] =>
  (rules ? termsOf(rules, 'keywords') : []).map((term) => ({
    id: String(term.id),
    name: String(term.name),
    reminder: wordsOf(term.reminder),
    definition: wordsOf(term.text) ?? wordsOf(term.reminder),
    term,
  }));
