import type { Place } from '../../../base/place.ts';
import type { Entry } from '../model.ts';

/** What a translator is sent. */
export interface Handout {
  readonly language: string;
  readonly sourceLanguage: string;
  readonly entries: readonly Entry[];
  /** What the catalogue says of itself. */
  readonly about?: string;
}

/** `stale` is the mark that an export makes, which an edit answers. `doubted` is the translator's own, which stays. */
export type State = 'done' | 'stale' | 'doubted';

/** One string as it comes back. What the file does not say is undefined. */
export interface ReturnedString {
  readonly key: string;
  readonly source?: string;
  readonly translation: string;
  readonly state?: State;
  /** What marks it as doubted, where the translator may not have meant to. */
  readonly doubt?: string;
  readonly isObsolete: boolean;
  readonly previousSource?: string;
  readonly comment?: string;
  /** Where Scrollwork's note was. */
  readonly note?: string;
  readonly flags: readonly string[];
  readonly language?: string;
  readonly about?: string;
  place(part: 'key' | 'source' | 'translation' | 'comment' | 'notes' | 'language'): Place;
}

/** Without what only a program would leave in it. Word breaks a line with a vertical tab. */
export const cleaned = (text: string): string =>
  text.replace(/\r\n?|[\v\f]/g, '\n').replace(/[^\P{Cc}\t\n]|[\p{Cs}\ufffe\uffff]/gu, '');
