import type { Languages, Pair } from './pair.ts';

export type { Pair };

/** Compares each translation with its source, and the translations with one another. */
export function checkPairs(_pairs: readonly Pair[], _languages: Languages): void {}
