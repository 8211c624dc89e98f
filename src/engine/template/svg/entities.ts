import { LIMITS } from '../../base/limits.ts';
import { Fault, type SourceText } from '../../base/problems.ts';

const PLAIN_ENTITY = /^<!ENTITY\s+([\w.-]+)\s+(?:"([^"&%<]{0,500})"|'([^'&%<]{0,500})')\s*>/;
const LONGEST_DECLARATION = 1000;

/** Illustrator declares entities for its namespaces and styles. Only short, plain strings are taken. */
export function entitiesOf(source: Pick<SourceText, 'text' | 'placeAt'>): Record<string, string> {
  const { text } = source;
  const entities = new Map<string, string>();
  for (const { 0: keyword, index } of text.matchAll(/<!ENTITY/g)) {
    const [, name, double, single] = PLAIN_ENTITY.exec(text.slice(index, index + LONGEST_DECLARATION)) ?? [];
    if (name === undefined) {
      const message = 'an entity must be a short, plain text, and cannot refer to a file or another entity';
      const place = source.placeAt(index, keyword.length);
      throw new Fault('unsupported-svg', place, message, 'save the drawing as plain SVG');
    }
    entities.set(name, double ?? single ?? '');
  }
  let added = 0;
  for (const { 0: use, 1: name = '', index } of entities.size > 0 ? text.matchAll(/&([\w.-]+);/g) : []) {
    added += entities.get(name)?.length ?? 0;
    if (added > LIMITS.dataBytes) {
      const message = `its entities make this drawing larger than ${LIMITS.dataBytes / 2 ** 20} MB`;
      throw new Fault('over-limit', source.placeAt(index, use.length), message, 'save it as plain SVG');
    }
  }
  return Object.fromEntries(entities);
}
