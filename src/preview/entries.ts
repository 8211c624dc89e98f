import { remember } from '../core/cache.ts';
import type { Card } from '../deck/deck.ts';
import { isFields, isScalar, type Value } from '../deck/values.ts';
import type { CardEntry } from './protocol.ts';

const QUOTED = /\bcards\.([\p{L}\p{M}\p{N}_-]+)/gu;

function valuesIn(value: Value | undefined, found: string[] = []): string[] {
  if (isScalar(value)) found.push(String(value));
  else for (const inner of Object.values(value ?? {})) valuesIn(inner, found);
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
  const values = new Map(cards.map(({ id, fields }) => [id, valuesIn(fields)]));
  const hashes = new Map(cards.map(({ id, fields }) => [id, quickHash(JSON.stringify(fields))]));
  // The built-in tints go by the order in which the kinds first appear.
  const kinds = new Map<string, number>();
  return cards.map(({ id, name, count, fields }) => {
    const [category = '', type = ''] = [fields.category, fields.type].map((kind) =>
      isScalar(kind) ? String(kind) : '',
    );
    const own = values.get(id) ?? [];
    const words = own.join(' ');
    const named = new Set([id, ...own, ...Array.from(words.matchAll(QUOTED), ([, other = '']) => other)]);
    const tint = remember(kinds, (category || type).toLowerCase(), () => kinds.size);
    const stamp = [tint, ...[...named].flatMap((other) => hashes.get(other) ?? [])].join('.');
    return { id, name, count, category, type, words, stamp };
  });
}

/** A value much as it would be typed. */
export function valueText(value: Value | undefined, isInner = false): string {
  if (Array.isArray(value)) {
    const text = value.map((item) => valueText(item, true)).join(!isInner && value.some(isFields) ? '\n' : ', ');
    return isInner ? `[${text}]` : text;
  }
  if (!isFields(value)) return String(value ?? '');
  const parts = Object.entries(value).map(([name, inner]) => `${name}: ${valueText(inner, true)}`);
  return isInner ? `{${parts.join(', ')}}` : parts.join('\n');
}
