// Words a spelling warning, and reads its word back for whoever accepts it or looks for its cell.
import type { Diagnostic } from '../base/problems.ts';

export interface UnknownWord {
  readonly word: string;
  /** Set if it is a translation's. */
  readonly language?: string;
}

export const describeUnknown = (word: string): string => `"${word}" is not a known word`;

export function unknownWordOf({ code, message, language }: Pick<Diagnostic, 'code' | 'message' | 'language'>) {
  const word = code === 'spelling' ? /"([^"]+)" is not a known word/.exec(message)?.[1] : undefined;
  return word === undefined ? undefined : ({ word, language } satisfies UnknownWord);
}
