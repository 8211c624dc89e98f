import { remember } from '../../engine/base/collections.ts';
import { isScalar, type Value } from '../../engine/base/values.ts';
import type { Card } from '../../engine/model/game.ts';
import type { CardEntry } from './protocol.ts';

const QUOTED = /\bcards\.([\p{L}\p{M}\p{N}_-]+)/gu;

function valuesIn(value: Value | undefined, found: string[] = []): string[] {
  if (isScalar(value)) found.push(String(value));
  else if (Array.isArray(value)) for (const item of value) valuesIn(item, found);
  else for (const name in value) valuesIn(value[name], found);
  return found;
}

/** A quick hash (FNV-1a). Two that collide would only make a card wait its turn. */
function quickHash(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(36);
}

/** What the gallery knows of the cards before any is drawn. */
export function entriesOf(cards: readonly Card[]): CardEntry[] {
  const read = cards.map((card) => {
    const values = valuesIn(card.fields);
    return { card, values, words: values.join(' ') };
  });
  const hashes = new Map(read.map(({ card, words }) => [card.id, quickHash(words)]));
  // The order in which the kinds first appear can decide their built-in tints.
  const kinds = new Map<string, number>();
  return read.map(({ card: { id, name, count, fields }, values, words }) => {
    const category = isScalar(fields.category) ? String(fields.category) : '';
    const type = isScalar(fields.type) ? String(fields.type) : '';
    let stamp = String(remember(kinds, (category || type).toLowerCase(), () => kinds.size));
    // Its own id is among its values.
    for (const value of values) stamp += hashes.get(value) ?? '';
    if (words.includes('cards.')) for (const [, other = ''] of words.matchAll(QUOTED)) stamp += hashes.get(other) ?? '';
    return { id, name, count, category, type, words, stamp };
  });
}
