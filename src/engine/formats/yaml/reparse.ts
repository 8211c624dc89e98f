import { isCollection, isMap, isNode, isPair, isSeq, type Node, type ParsedNode, type Range, type YAMLSeq } from 'yaml';
import { RecentMap } from '../../base/collections.ts';
import { documentOf, errorsOf, parseYaml, type YamlParser } from './parse.ts';

interface ParsedFile {
  text: string;
  readonly root: ParsedNode;
}

const REMEMBERED_FILES = 100;

/** A parser that remembers each file, and afterwards parses only the edited items of the list under `listKey`. */
export function rememberingParser(listKey: string): YamlParser {
  const files = new RecentMap<string, ParsedFile>(REMEMBERED_FILES);
  return (source, report) => {
    const previous = files.get(source.file);
    if (previous && (previous.text === source.text || patch(previous, source.text, listKey)))
      return { root: previous.root, unquoted: new Map() };
    const parsed = parseYaml(source, report);
    if (parsed?.root && parsed.unquoted.size === 0) files.set(source.file, { text: source.text, root: parsed.root });
    return parsed;
  };
}

/** Updates the tree in place. Returns false, with nothing changed, unless the edit is valid and inside the list. */
function patch(previous: ParsedFile, text: string, listKey: string): boolean {
  const { root, text: old } = previous;
  const list = isMap(root) ? root.get(listKey, true) : root;
  if (!isSeq(list) || list.flow || list.tag || /\r(?!\n)/.test(text)) return false;
  const { items } = list as YAMLSeq.Parsed;
  const [editStart, editEnd] = editedStretch(old, text);
  const lineStarts = items.map(({ range }) => old.lastIndexOf('\n', range[0] - 1) + 1);
  const first = lineStarts.findLastIndex((start) => start < editStart);
  const following = lineStarts.findIndex((start) => start > editEnd);
  const isToEnd = following < 0;
  if (first < 0 || (isToEnd && isMap(root) && root.items.at(-1)?.value !== list)) return false;

  const indentAt = (index: number) => /^( *)- +$/.exec(old.slice(lineStarts[index], items[index]?.range[0]))?.[1];
  const indent = indentAt(first);
  if (indent === undefined || (!isToEnd && indentAt(following) !== indent)) return false;
  const [start = 0, end = old.length] = [lineStarts[first], lineStarts[following]];
  const growth = text.length - old.length;
  const piece = text.slice(start, end + growth);
  if (!holdsOnlyItems(piece, indent)) return false;
  const replaced = items.slice(first, isToEnd ? undefined : following);
  if (replaced.flatMap((item) => nodesIn(item)).some(({ anchor }) => anchor)) return false;

  const nodes = nodesIn(root);
  const anchors = nodes.flatMap(({ anchor, range }) => (anchor && range && range[0] < start ? anchor : []));
  const document = documentOf(piece);
  const fresh = document.contents;
  if (!isSeq(fresh) || errorsOf(document, piece, anchors).length > 0) return false;

  for (const node of nodes.filter(({ range }) => range && range[2] >= end))
    shift(node, (offset) => (offset >= end ? offset + growth : offset));
  for (const node of nodesIn(fresh)) shift(node, (offset) => offset + start);
  if (isToEnd) for (const outer of [root, list]) outer.range = [outer.range?.[0] ?? 0, fresh.range[1], fresh.range[2]];
  list.items = [...items.slice(0, first), ...fresh.items, ...items.slice(first + replaced.length)];
  previous.text = text;
  return true;
}

function editedStretch(old: string, text: string): [start: number, end: number] {
  const shorter = Math.min(old.length, text.length);
  let [before, after] = [0, 0];
  while (before < shorter && old[before] === text[before]) before++;
  while (after < shorter - before && old[old.length - 1 - after] === text[text.length - 1 - after]) after++;
  return [before, old.length - after];
}

/** A piece that holds only whole list items means the same alone as it does in its file. */
function holdsOnlyItems(piece: string, indent: string): boolean {
  const isWithin = (line: string) =>
    line.startsWith(`${indent} `) || line.startsWith(`${indent}- `) || /^ *(#.*)?\r?$/.test(line);
  return piece.startsWith(`${indent}- `) && piece.split('\n').every(isWithin);
}

function nodesIn(item: unknown, nodes: Node[] = []): Node[] {
  if (isPair(item)) return nodesIn(item.value, nodesIn(item.key, nodes));
  if (isNode(item)) nodes.push(item);
  if (isCollection(item)) for (const inner of item.items) nodesIn(inner, nodes);
  return nodes;
}

/** The range is replaced, since values that were read earlier still hold the old one. */
function shift(node: Node, moved: (offset: number) => number): void {
  node.range &&= node.range.map(moved) as Range;
}
