import type { ParsedPair } from './markup.ts';

/** Italic is not asked for, since many scripts have none. */
export function checkBold({ original, translation, place, report }: ParsedPair): void {
  if (!original.hasBold || translation.hasBold) return;
  report('lost-bold', place(), 'the source text has bold words, and the translation none', 'mark them, as in **word**');
}
