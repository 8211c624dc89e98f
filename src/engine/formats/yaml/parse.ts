import { type Document, isMap, isScalar, type Node, type ParsedNode, parseDocument, visit, type YAMLMap } from 'yaml';
import { LIMITS } from '../../base/limits.ts';
import type { Report, SourceText } from '../../base/problems.ts';
import {
  layoutMistake,
  lineAt,
  linesAfter,
  type Mistake,
  otherMistake,
  type ParseError,
  type QuotingMistake,
  quotingMistake,
} from './mistakes.ts';

export interface ParsedYaml {
  readonly root: ParsedNode | null;
  /** The texts that lacked their quotes, by offset. The nodes there hold filler of the same length. */
  readonly unquoted: ReadonlyMap<number, QuotingMistake>;
}

const COMMENT = /\/(?<=^[ \t]*\/)[/*]/m;
const MOST_PASSES = 30;
const MOST_CHARACTERS_PARSED = 2_000_000;

export type YamlParser = typeof parseYaml;

/** The failsafe schema leaves every value as text, so `007` and `No` are not turned into something else. */
export const documentOf = (text: string): Document.Parsed =>
  parseDocument(text, { schema: 'failsafe', prettyErrors: false, uniqueKeys: false });

/**
 * One mistake causes errors on the lines below it and hides other mistakes. So each is reported and overwritten with
 * filler that keeps all offsets, and the text is parsed again. Returns undefined if lines had to be left out.
 */
export function parseYaml(source: SourceText, report: Report): ParsedYaml | undefined {
  const reportMistake = ({ at, length, message, hint }: Mistake) =>
    report('syntax', source.placeAt(at, length), message, hint);
  const unquoted = new Map<number, QuotingMistake>();
  const passes = Math.min(MOST_PASSES, 2 + MOST_CHARACTERS_PARSED / (source.text.length + 1));
  let { text } = source;
  const isBracketed = /\.json$/i.test(source.file) || /^\s*[[{]/.test(text);
  let skippedTo: number | undefined;
  for (let pass = 0; pass < passes; pass++) {
    const document = documentOf(text);
    const errors = errorsOf(document, text);
    const [first] = errors;
    if (!first) return skippedTo === undefined ? { root: document.contents, unquoted } : undefined;

    const comment = text.search(COMMENT);
    if (comment >= 0 && (isBracketed || hasErrorNear(text, comment, errors))) {
      const [message, hint] = isBracketed
        ? ['JSON has no comments', 'take this one out']
        : ['a comment in YAML starts with #', `write # in place of ${text.slice(comment, comment + 2)}`];
      reportMistake({ at: comment, length: 2, message, hint });
      break;
    }
    const texts = isBracketed ? [] : quotingMistakes(text, errors);
    for (const mistake of texts) {
      unquoted.set(mistake.at, mistake);
      reportMistake(mistake);
    }
    if (texts.length > 0) {
      text = overwritten(text, texts, 'x');
      continue;
    }
    const layout = isBracketed ? undefined : layoutMistake(text, first);
    const mistake = layout ?? otherMistake(text, first);
    // An error straight after lines that were left out nearly always has the same cause.
    if (skippedTo === undefined || text.slice(skippedTo, lineAt(text, mistake.at).start).trim() !== '')
      reportMistake(mistake);
    const block = blockAt(text, mistake.at);
    if (isBracketed || first.code === 'MULTIPLE_DOCS' || text.slice(block.at, block.at + block.length).trim() === '')
      break;
    text = overwritten(text, [block], ' ');
    skippedTo = block.at + block.length;
  }
  return undefined;
}

function hasErrorNear(text: string, offset: number, errors: readonly ParseError[]): boolean {
  const line = lineAt(text, offset);
  const end = linesAfter(text, line).next().value?.end ?? text.length;
  return errors.some(({ at }) => at >= line.start - 1 && at <= end);
}

/** Finds at most one mistake on each line. */
function quotingMistakes(text: string, errors: readonly ParseError[]): QuotingMistake[] {
  const mistakes: QuotingMistake[] = [];
  let doneTo = -1;
  let tried = new Set<string>();
  let lineEnd = -1;
  for (const error of errors) {
    if (error.at > lineEnd) [lineEnd, tried] = [lineAt(text, error.at).end, new Set()];
    if (error.at <= doneTo || tried.has(error.code)) continue;
    tried.add(error.code);
    const mistake = quotingMistake(text, error);
    if (!mistake) continue;
    mistakes.push(mistake);
    doneTo = lineEnd;
  }
  return mistakes;
}

type Stretch = Pick<Mistake, 'at' | 'length'>;

/** The line at an offset, together with the lines indented under it. */
function blockAt(text: string, offset: number): Stretch {
  const line = lineAt(text, offset);
  let { end } = line;
  for (const below of linesAfter(text, line)) {
    if (below.indent <= line.indent) break;
    end = below.end;
  }
  return { at: line.start, length: end - line.start };
}

function overwritten(text: string, stretches: readonly Stretch[], filler: string): string {
  let result = '';
  for (const { at, length } of stretches)
    result += text.slice(result.length, at) + text.slice(at, at + length).replace(/[^\n]/g, filler);
  return result + text.slice(result.length);
}

/**
 * The parser's errors, and what it accepts but nobody means, in the order of the text. When the text is only a part of
 * a file, `earlier` names the anchors above it.
 */
export function errorsOf(document: Document.Parsed, text: string, earlier: readonly string[] = []): ParseError[] {
  const refused = [...document.errors, ...document.warnings.filter(({ code }) => code === 'TAG_RESOLVE_FAILED')];
  const errors: ParseError[] = refused.map(({ pos, code, message }) => ({ at: pos[0], code, message }));
  const add = (node: Node, code: string) => errors.push({ at: node.range?.[0] ?? 0, code, message: '' });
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
  return errors.sort((one, other) => one.at - other.at);
}

function checkKeys(map: YAMLMap, add: (node: Node, code: string) => void): void {
  for (const { key, value } of map.items) {
    if (!isScalar(key) || (key.type === 'PLAIN' && key.value === '')) add((key as Node | null) ?? map, 'NO_NAME');
    else if (key.type === 'PLAIN' && String(key.value).startsWith('\u00a0')) add(key, 'HARD_SPACE');
    else if (value === null) add(key, 'NO_VALUE');
  }
}
