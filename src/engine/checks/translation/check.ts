import type { Report } from '../../base/problems.ts';
import type { DeckNotation, SourceString, Translated } from '../../model/translation/strings.ts';
import type { Markup } from './markup.ts';

/** A string with its up-to-date translation. */
export interface TranslationPair extends Translated {
  readonly source: SourceString;
  /** An error also keeps the translation from being used. */
  readonly report: Report;
}

export interface ParsedPair extends TranslationPair {
  readonly original: Markup;
  readonly translation: Markup;
  readonly notation: DeckNotation;
}

export interface LanguagePair {
  readonly source: string;
  readonly target: string;
}

export type TranslationCheck = (pair: ParsedPair, languages: LanguagePair) => void;
