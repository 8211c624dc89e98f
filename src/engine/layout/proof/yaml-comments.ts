import { type Document, isMap, isNode, isScalar, type Node, parseDocument, visit } from 'yaml';

/** Puts the comments of a file's earlier text at the same keys of a document. Those whose key is gone go at the end. */
export function carryComments(text: string, document: Document): void {
  const old = parseDocument(text, { schema: 'failsafe' });
  const carried = new Set<Node>();
  const carry = (from: unknown, to: unknown) => {
    if (!isNode(from) || !isNode(to)) return;
    carried.add(from);
    Object.assign(to, { commentBefore: from.commentBefore, comment: from.comment, spaceBefore: from.spaceBefore });
    if (!isMap(from) || !isMap(to)) return;
    const pairs = new Map(to.items.map((pair) => [isScalar(pair.key) && pair.key.value, pair]));
    for (const { key, value } of from.items) {
      const pair = isScalar(key) ? pairs.get(key.value) : undefined;
      carry(key, pair?.key);
      carry(value, pair?.value);
    }
    // A comment above the first key is read as the whole set's, and another key may be sorted in before that one.
    const [first] = from.items;
    const key = isScalar(first?.key) ? pairs.get(first.key.value)?.key : undefined;
    if (isNode(key) && !to.flow && !key.commentBefore)
      [key.commentBefore, to.commentBefore] = [to.commentBefore, undefined];
  };
  carry(old.contents, document.contents);
  const left: string[] = [];
  visit(old, {
    Node(_key, node) {
      if (!carried.has(node)) left.push(...[node.commentBefore, node.comment].flatMap((comment) => comment ?? []));
    },
  });
  document.commentBefore = old.commentBefore;
  document.comment = [old.comment ?? [], left].flat().join('\n') || null;
}
