import { diffArrays } from 'diff';
import { isFields, isScalar, type Value } from '../base/values.ts';
import type { PieceChange } from './cut.ts';
import type { BookName, Card, Side } from './game.ts';

// What differs between two versions of a game: its cards, their fields, and the words in those.

/** The changes from an old version to the present one, in one language. Cards are matched by their ids. */
export interface Changes {
  readonly added: readonly Card[];
  readonly removed: readonly Card[];
  readonly changed: readonly ChangedCard[];
  readonly books: readonly BookName[];
  readonly components: readonly ComponentChange[];
}

export interface ComponentChange {
  readonly name: string;
  readonly change: 'added' | 'removed' | 'renamed';
  /** The name that a renamed one had. */
  readonly old?: string;
}

export interface ChangedCard {
  readonly card: Card;
  readonly old: Card;
  /** A changed count is listed here too. */
  readonly fields: readonly FieldChange[];
  readonly sides: readonly Side[];
  /** The first copy that prints differently, from 1. */
  readonly copy?: number;
  /** A move to another component, and what differs in how it is cut. */
  readonly piece: readonly PieceChange[];
  /** How the words on the face differ, if no changed field accounts for that. */
  readonly printed?: readonly WordChange[];
}

export interface FieldChange {
  /** A path such as `cost` or `units.2.attack`, where items count from 1. */
  readonly field: string;
  /** A value is null in the version that has no such field. */
  readonly old: Value | null;
  readonly new: Value | null;
  /** Set if both values are text. */
  readonly words?: readonly WordChange[];
}

export interface WordChange {
  readonly kind: 'same' | 'removed' | 'added';
  readonly text: string;
}

/** Beyond this many edits, two texts have too little in common to be worth comparing. */
const MOST_EDITS = 2000;

const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' });

export function wordChanges(old: string, fresh: string): WordChange[] {
  const wordsOf = (text: string) => Array.from(segmenter.segment(text), ({ segment }) => segment);
  const parts = diffArrays(wordsOf(old), wordsOf(fresh), { maxEditLength: MOST_EDITS }) ?? [
    { value: [old], removed: true, added: false },
    { value: [fresh], removed: false, added: true },
  ];
  const changes: WordChange[] = [];
  let [removed, added] = ['', ''];
  const endChange = () => {
    if (removed) changes.push({ kind: 'removed', text: removed });
    if (added) changes.push({ kind: 'added', text: added });
    [removed, added] = ['', ''];
  };
  for (const [index, part] of parts.entries()) {
    const text = part.value.join('');
    // A space between two changed words joins the change, so that a rewritten phrase is shown whole.
    const isBridge = text === ' ' && index > 0 && index < parts.length - 1;
    if (!part.added && !part.removed && !isBridge) {
      endChange();
      changes.push({ kind: 'same', text });
      continue;
    }
    if (!part.added) removed += text;
    if (!part.removed) added += text;
  }
  endChange();
  return changes;
}

const hasParts = (value: Value | undefined) => isFields(value) || (Array.isArray(value) && !value.every(isScalar));

const partsOf = (value: Value | undefined): Map<string, Value | undefined> =>
  new Map(Array.isArray(value) ? value.map((item, index) => [`${index + 1}`, item]) : Object.entries(value ?? {}));

/** What differs between two values, down to the smallest named part. */
export function fieldChanges(old: Value | undefined, fresh: Value | undefined, field = ''): FieldChange[] {
  if (old === fresh) return [];
  if (hasParts(old) && hasParts(fresh)) {
    const [before, after] = [partsOf(old), partsOf(fresh)];
    return [...new Set([...after.keys(), ...before.keys()])].flatMap((key) =>
      fieldChanges(before.get(key), after.get(key), field ? `${field}.${key}` : key),
    );
  }
  if (JSON.stringify(old) === JSON.stringify(fresh)) return [];
  const words = typeof old === 'string' && typeof fresh === 'string' ? wordChanges(old, fresh) : undefined;
  return [{ field, old: old ?? null, new: fresh ?? null, words }];
}
