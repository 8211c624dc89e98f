import { UsageError } from '../core/problems.ts';
import type { Source } from '../project/source.ts';

export interface LanguageOptions {
  /** The default is the deck's own language. */
  readonly lang?: string;
}

export function checkLanguage({ deck }: Source, { lang = deck.language }: LanguageOptions): void {
  if (lang === 'all' || lang.toLowerCase() === deck.language.toLowerCase()) return;
  throw new UsageError(`this deck is not translated into "${lang}"`, `its language is ${deck.language}`);
}
