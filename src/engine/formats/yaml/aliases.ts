import { type Alias, isAlias, isCollection, isNode, isPair } from 'yaml';
import { LIMITS } from '../../base/limits.ts';

/** The alias with which a file comes to repeat too many values. They are counted without being repeated. */
export function aliasOverLimit(root: unknown): Alias | undefined {
  const sizes = new Map<string, number>();
  let repeated = 0;
  let culprit: Alias | undefined;
  const sizeOf = (node: unknown, depth: number): number => {
    if (isPair(node)) return sizeOf(node.value, depth);
    if (!isNode(node) || depth > LIMITS.depth) return 0;
    if (isAlias(node)) {
      const size = sizes.get(node.source) ?? 1;
      repeated += size;
      if (repeated > LIMITS.aliasedValues) culprit ??= node;
      return size;
    }
    const items: readonly unknown[] = isCollection(node) ? node.items : [];
    const size = items.reduce<number>((sum, item) => sum + sizeOf(item, depth + 1), 1);
    if (node.anchor) sizes.set(node.anchor, size);
    return size;
  };
  sizeOf(root, 0);
  return culprit;
}
