import { type Document, isMap, isScalar, type Node, visit, type YAMLMap } from 'yaml';
import { LIMITS } from '../../base/limits.ts';
import type { ParseError } from './slip.ts';

/**
 * The parser's errors, and what it accepts but no one means, in the order of the text. `earlier` are the anchors above a
 * part of a file.
 */
export function errorsOf(document: Document.Parsed, text: string, earlier: readonly string[] = []): ParseError[] {
  const refused = [...document.errors, ...document.warnings.filter(({ code }) => code === 'TAG_RESOLVE_FAILED')];
  const troubles: ParseError[] = refused.map(({ pos, code, message }) => ({ at: pos[0], code, message }));
  const add = (node: Node, code: string) => troubles.push({ at: node.range?.[0] ?? 0, code, message: '' });
  const anchors = new Set(earlier);
  visit(document, {
    Node(_key, node, path) {
      if (path.length > 2 * LIMITS.depth + 4) return visit.SKIP;
      if (node.anchor) anchors.add(node.anchor);
      if (node.tag === '!') add(node, 'MEANT_AS_TEXT');
      // A missing comma in JSON also makes keys of things that are none.
      if (isMap(node) && refused.length === 0) checkKeys(node, add);
      const [start = 0, end = 0] = node.range ?? [];
      const opener = text[start] ?? '';
      if (!('value' in node || 'items' in node)) {
        if (!anchors.has(node.source)) add(node, 'MEANT_AS_TEXT');
      } else if (isScalar(node) ? node.type?.startsWith('QUOTE') : node.flow && '[{'.includes(opener)) {
        // The parser notices these only where they should have ended.
        const closer = { '[': ']', '{': '}' }[opener] ?? opener;
        if (refused.length > 0 && (end - start < 2 || text[end - 1] !== closer)) add(node, 'NEVER_CLOSED');
      }
      return undefined;
    },
  });
  return troubles.sort((one, other) => one.at - other.at);
}

function checkKeys(map: YAMLMap, add: (node: Node, code: string) => void): void {
  for (const { key, value } of map.items) {
    if (!isScalar(key) || (key.type === 'PLAIN' && key.value === '')) add((key as Node | null) ?? map, 'NO_NAME');
    else if (key.type === 'PLAIN' && String(key.value).startsWith('\u00a0')) add(key, 'HARD_SPACE');
    else if (value === null) add(key, 'NO_VALUE');
  }
}
