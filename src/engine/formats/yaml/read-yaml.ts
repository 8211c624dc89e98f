import {
  type Alias,
  isAlias,
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  type ParsedNode,
  type Scalar,
  type YAMLMap,
} from 'yaml';
import { LIMITS } from '../../base/limits.ts';
import { attempt, Fault, type Place, type Report, type SourceText } from '../../base/problems.ts';
import {
  asList,
  type Fields,
  fieldsWithSpans,
  isFields,
  type Key,
  newFields,
  spansAllAt,
  spansOf,
  typedValue,
  type Value,
  withSpans,
} from '../../base/values.ts';
import { type Mistake, QUOTE_IT, quoted } from './mistakes.ts';
import { type ParsedYaml, parseYaml } from './parse.ts';

type Range = readonly [start: number, end: number, ...unknown[]];

/** Text under these keys is taken for sentences, in which a `#` or a bracket was probably meant to print. */
const PROSE_KEYS = ['text', 'flavor'];

/** Reads YAML or JSON into values that know their spans, or returns undefined if the file is broken. */
export function readYaml(source: SourceText, report: Report, parse = parseYaml): Value | undefined {
  const parsed = parse(source, report);
  if (!parsed) return undefined;
  const reader = new YamlReader(source, parsed.unquoted, report);
  const start = () => source.placeAt(0);
  return attempt(report, () => reader.read(parsed.root) ?? fieldsWithSpans({}, spansAllAt(start)));
}

class YamlReader {
  private readonly anchors = new Map<string, ParsedNode>();
  private readonly unusedAnchors = new Set<Scalar.Parsed>();
  private aliasDepth = 0;
  private aliased = 0;

  constructor(
    private readonly source: SourceText,
    private readonly unquoted: ParsedYaml['unquoted'],
    private readonly report: Report,
  ) {}

  read(root: ParsedNode | null): Value | undefined {
    const alias = aliasOverLimit(root);
    if (alias) throw this.overLimit(alias.range ?? [0, 1]);
    const value = this.valueOf(root, 0);
    for (const { anchor, range } of this.unusedAnchors) {
      const place = this.source.placeAt(this.source.text.lastIndexOf('&', range[0] - 1), (anchor?.length ?? 0) + 1);
      this.report('needs-quotes', place, `"&${anchor}" is read as a YAML label and will not print`, QUOTE_IT);
    }
    return value;
  }

  private valueOf(node: ParsedNode | null, depth: number, isProse = false): Value | undefined {
    if (!node) return undefined;
    if (depth > LIMITS.depth || (this.aliasDepth > 0 && ++this.aliased > LIMITS.aliasedValues))
      throw this.overLimit(node.range);
    if (isAlias(node)) return this.follow(node.source, depth);
    if (node.anchor && this.aliasDepth === 0) {
      this.anchors.set(node.anchor, node);
      if (isScalar(node)) this.unusedAnchors.add(node);
    }
    const lost = this.aliasDepth === 0 && lostText(this.source.text, node, isProse);
    if (lost) this.report('needs-quotes', this.source.placeAt(lost.at, lost.length), lost.message, lost.hint);
    if (isMap(node)) return this.fieldsOf(node, depth);
    if (!isSeq(node)) return this.scalarOf(node);
    // An empty item keeps its place, or the ones after it would shift.
    const items = node.items.map((item) => this.valueOf(item, depth + 1) ?? '');
    const spans = node.items.map(({ range }) => range);
    const whole = node.range;
    const value = (index?: Key, snippet?: string) => this.placeAt(spans[Number(index)] ?? whole, snippet);
    return withSpans(items, { value, key: value });
  }

  private overLimit(span: Range): Fault {
    const message = 'the values are nested or repeated without end';
    return new Fault('over-limit', this.placeAt(span), message, 'use fewer aliases and levels');
  }

  private follow(name: string, depth: number): Value | undefined {
    const target = this.anchors.get(name) ?? null;
    if (isScalar(target)) this.unusedAnchors.delete(target as Scalar.Parsed);
    this.aliasDepth++;
    const value = this.valueOf(target, depth + 1);
    this.aliasDepth--;
    return value;
  }

  private fieldsOf(node: YAMLMap.Parsed, depth: number): Fields {
    const fields = newFields();
    const spans = new Map<Key | undefined, { key: Range; value: Range }>();
    const merged: Fields[] = [];
    for (const { key, value } of node.items) {
      const name = String(isScalar(key) ? key.value : key);
      const read = this.valueOf(value, depth + 1, PROSE_KEYS.includes(name));
      if (name === '<<') merged.push(...asList<Value>(read).filter(isFields));
      else if (spans.has(name)) {
        const hint = isFields(read)
          ? `take this line out, and move what is under it to the first "${name}"`
          : 'take one out, or start a new card with "- " before its first field';
        this.report('syntax', this.placeAt(key.range), `"${name}" is given twice`, hint);
      } else {
        fields[name] = read;
        spans.set(name, { key: key.range, value: read === undefined || !value ? key.range : value.range });
      }
    }
    for (const base of merged) for (const name in base) if (!(name in fields)) fields[name] = base[name];
    const whole = node.range;
    const mergedSpans = (key?: Key) => {
      const base = key === undefined || spans.has(key) ? undefined : merged.find((each) => key in each);
      return base && spansOf(base);
    };
    return withSpans(fields, {
      value: (key, snippet) =>
        mergedSpans(key)?.value(key, snippet) ?? this.placeAt(spans.get(key)?.value ?? whole, snippet),
      key: (key) => mergedSpans(key)?.key(key) ?? this.placeAt(spans.get(key)?.key ?? whole),
    });
  }

  private scalarOf(node: Scalar.Parsed): Value | undefined {
    const text = String(node.value);
    const mistake = this.unquoted.get(node.range[0]);
    if (mistake) return mistake.meant + text.slice(mistake.length);
    // The end of a block's last line is no line break on the card.
    if (node.type?.startsWith('BLOCK')) return text.trimEnd();
    if (node.type !== 'PLAIN' || node.tag) return text;
    return text === '' || text === '~' || text === 'null' ? undefined : typedValue(text);
  }

  private placeAt([start, end]: Range, snippet?: string): Place {
    const within = snippet ? this.source.text.slice(start, end).indexOf(snippet) : -1;
    return within < 0 ? this.source.placeAt(start, end - start) : this.source.placeAt(start + within, snippet?.length);
  }
}

/** Finds the alias that takes a file over the limit on repeated values, without expanding any. */
function aliasOverLimit(root: unknown): Alias | undefined {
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

/** Finds valid YAML in which a part of what was typed would not print. */
function lostText(source: string, node: ParsedNode, isProse: boolean): Mistake | undefined {
  const [start, end] = node.range;
  if (isScalar(node) && node.type === 'PLAIN') return lostComment(source, node, isProse);
  if (isScalar(node) && node.type === 'QUOTE_DOUBLE') return controlCharacter(source.slice(start, end), start);
  if (!isProse || !isSeq(node) || !node.flow || !/^\[[^"']*\]$/.test(source.slice(start, end))) return undefined;
  const hint = `write ${quoted(source.slice(start, end))}`;
  return { at: start, length: end - start, message: 'brackets are read as a list and will not print', hint };
}

function lostComment(source: string, node: Scalar.Parsed, isProse: boolean): Mistake | undefined {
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

/** Finds a Windows path such as `"art\tower.png"`, in which `\t` is read as a tab. */
function controlCharacter(typed: string, start: number): Mistake | undefined {
  if (!/\.\w{3,4}"$/.test(typed)) return undefined;
  const found = [...typed.matchAll(/\\./g)].find(([pair]) => /[0abefnrtvLNP_]/.test(pair));
  if (!found) return undefined;
  const message = `inside double quotes, ${found[0]} is read as an invisible character`;
  return { at: start + found.index, length: 2, message, hint: 'write a path with /, or put it in single quotes' };
}
