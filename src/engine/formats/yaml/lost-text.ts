import { isScalar, isSeq, type ParsedNode, type Scalar } from 'yaml';
import { type Mistake, quoted } from './slip.ts';

const PROSE = ['text', 'flavor'];

/** Sound YAML in which a part of what was typed would not print. `name` is the field that holds the value. */
export function lostText(source: string, node: ParsedNode, name?: string): Mistake | undefined {
  const [start, end] = node.range;
  const isProse = PROSE.includes(name ?? '');
  if (isScalar(node) && node.type === 'PLAIN') return comment(source, node, isProse);
  if (isScalar(node) && node.type === 'QUOTE_DOUBLE') return controlCharacter(source.slice(start, end), start);
  if (!isProse || !isSeq(node) || !node.flow || !/^\[[^"']*\]$/.test(source.slice(start, end))) return undefined;
  const hint = `write ${quoted(source.slice(start, end))}`;
  return { at: start, length: end - start, message: 'brackets are read as a list and will not print', hint };
}

function comment(source: string, node: Scalar.Parsed, isProse: boolean): Mistake | undefined {
  const text = String(node.value);
  const end = node.range[1];
  const [, gap = '', typed] = /^([ \t]*)(#.*)/.exec(source.slice(end, end + 200)) ?? [];
  if (typed === undefined) return undefined;
  const lost = typed.trimEnd();
  const isInBraces = text.split('{').length > text.split('}').length;
  const isInSentence = isProse && gap === ' ' && /[\p{L}\p{N}]$/u.test(text);
  if (!/^#[^\s#]/.test(lost) && !isInBraces && !isInSentence) return undefined;
  return {
    at: end + gap.length,
    length: lost.length,
    message: `${lost} needs quotes: without them it is a comment and is left out`,
    hint: `write ${quoted(`${text} ${lost}`.trim())}`,
  };
}

/** As in `"art\tower.png"`. */
function controlCharacter(typed: string, start: number): Mistake | undefined {
  if (!/\.\w{3,4}"$/.test(typed)) return undefined;
  const found = [...typed.matchAll(/\\./g)].find(([pair]) => /[0abefnrtvLNP_]/.test(pair));
  if (!found) return undefined;
  const message = `inside double quotes, ${found[0]} is read as an invisible character`;
  return { at: start + found.index, length: 2, message, hint: 'write a path with /, or put it in single quotes' };
}
