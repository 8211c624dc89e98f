// Turns what a `YamlEditor` was asked for into splices, in the style of the text around each.

import { isCollection, isMap, isPair, isScalar, type ParsedNode, type Scalar, visit } from 'yaml';
import type { SourceText } from '../../base/problems.ts';
import { type Splice, spliceBetween, spliced } from '../../base/splice.ts';
import type { Value } from '../../base/values.ts';
import { documentOf } from './parse.ts';
import { COMMENT_AFTER, type Collection, childOf, Entries, endOf, lineStart, matchAt } from './stretches.ts';
import { blockText, flowText, keyText, type Setting, scalarText } from './write.ts';

export interface Change {
  readonly value: Value | undefined;
}

/** A key or an item as it is to be. */
export interface Entry {
  /** Its index in the text, unless it is new. */
  readonly was?: number;
  key?: string;
  change?: Change;
  readonly isMoved?: boolean;
  readonly isCopy?: boolean;
}

const LONGEST_LINE = 120;

export class Respelling {
  private readonly text: string;
  private readonly isJson: boolean;
  /** How much further in each level of JSON stands. */
  private readonly step: string;

  constructor(
    { file, text }: SourceText,
    private readonly plans: ReadonlyMap<ParsedNode, readonly Entry[]>,
    private readonly touched: ReadonlySet<ParsedNode>,
  ) {
    this.text = text;
    this.isJson = /\.json$/i.test(file);
    this.step = /^[ \t]+/m.exec(text)?.[0] ?? '  ';
  }

  ofRoot(root: ParsedNode | null, whole: Change | undefined): Splice[] {
    const { text } = this;
    const change = whole ?? (root && this.isWrittenAnew(root) ? { value: this.newValueOf(root) } : undefined);
    if (!change) return root ? this.within(root) : [];
    const isEmpty = !root || root.range[0] === root.range[1];
    const [start, end] = isEmpty ? [text.length, text.length] : [root.range[0], endOf(text, root)];
    const written = this.isJson
      ? flowText(change.value, { syntax: 'json', indent: this.step }, this.step)
      : blockText(change.value, '', '-')
          .slice(1)
          .replaceAll('\n  ', '\n')
          .replace(/^\{\}$/, '');
    return [{ start, end, text: isEmpty ? `${/[^\n]$/.test(text) ? '\n' : ''}${written}\n` : written }];
  }

  /** A collection of which no entry is left has no style to follow. */
  private isWrittenAnew(node: ParsedNode): boolean {
    return this.plans.get(node)?.every(({ was }) => was === undefined) ?? false;
  }

  private newValueOf(node: ParsedNode): Value {
    const plan = this.plans.get(node) ?? [];
    return isMap(node)
      ? Object.fromEntries(plan.map(({ key, change }) => [key, change?.value]))
      : plan.map(({ change }) => change?.value ?? '');
  }

  private within(owner: ParsedNode): Splice[] {
    if (!isCollection(owner) || !this.touched.has(owner)) return [];
    const entries = new Entries(this.text, owner);
    const plan = this.plans.get(owner);
    if (!plan) return owner.items.flatMap((_, was) => this.ofEntry(owner, entries, { was }));
    // If all are moved, one of them stays for the others to gather round.
    const isFixed = ({ was, isMoved, isCopy }: Entry) => was !== undefined && !isMoved && !isCopy;
    const pivot = plan.find(isFixed) ?? plan.find(({ isMoved }) => isMoved);
    const moved = new Set(plan.flatMap(({ was, isMoved }) => (isMoved ? was : [])));
    const splices: Splice[] = [];
    let [last, waiting] = [-1, [] as string[]];
    for (const entry of [...plan, undefined]) {
      if (entry && entry !== pivot && !isFixed(entry)) {
        waiting.push(this.entryText(owner, entries, entry));
        continue;
      }
      const next = entry?.was ?? owner.items.length;
      if (waiting.length > 0) {
        const separator = entries.separatorNear(last + 1);
        const at = last < 0 ? entries.withComments(next).start : entries.at(last).end;
        const text = last < 0 ? waiting.join(separator) + separator : separator + waiting.join(separator);
        splices.push({ start: at, end: at, text });
      }
      if (next > last + 1) splices.push(...entries.without(last + 1, next - 1, (index) => moved.has(index)));
      if (entry) splices.push(...this.ofEntry(owner, entries, entry));
      [last, waiting] = [next, []];
    }
    return splices;
  }

  private ofEntry(owner: Collection, entries: Entries, { was = 0, key, change }: Entry): Splice[] {
    const [item, child] = [owner.items[was], childOf(owner, was)];
    if (!child) return [];
    const value = change ?? (this.isWrittenAnew(child) ? { value: this.newValueOf(child) } : undefined);
    const splices = value ? this.replace(owner, entries, was, child, value) : this.within(child);
    if (!isPair(item) || !isScalar(item.key) || key === undefined || key === item.key.value) return splices;
    const text = scalarText(key, { syntax: this.isJson ? 'json' : 'flow' }, item.key.type);
    return [{ start: item.key.range[0], end: item.key.range[1], text }, ...splices];
  }

  private entryText(owner: Collection, entries: Entries, entry: Entry): string {
    const { was, key, change, isCopy } = entry;
    if (was !== undefined) {
      const { start, end } = isCopy ? entries.at(was) : entries.withComments(was);
      const inner = isCopy ? this.withoutAnchors(childOf(owner, was)) : this.ofEntry(owner, entries, entry);
      const shifted = inner.map((each) => ({ ...each, start: each.start - start, end: each.end - start }));
      return spliced(this.text.slice(start, end), shifted);
    }
    const setting = this.settingIn(owner, entries);
    const name = key === undefined ? '' : `${keyText(key, setting)}:`;
    // A new item is written like the last: on one line, or spread out.
    const sibling = key === undefined ? childOf(owner, owner.items.length - 1) : null;
    const isOneLine = isMap(sibling) && sibling.flow && !new Entries(this.text, sibling).isSpread;
    const flow = flowText(change?.value, isOneLine ? { syntax: setting.syntax } : setting, this.step);
    if (owner.flow) return name ? `${name} ${flow}` : flow;
    return isOneLine ? `- ${flow}` : (name || '-') + blockText(change?.value, entries.indent, name ? ':' : '-');
  }

  private settingIn(owner: Collection, entries: Entries): Setting {
    const syntax = this.isJson ? 'json' : owner.flow ? 'flow' : 'block';
    return { syntax, ...(entries.isSpread && { indent: entries.indent + (this.isJson ? this.step : '  ') }) };
  }

  /** A second anchor of one name would take over the aliases below it. */
  private withoutAnchors(node: ParsedNode | null): Splice[] {
    const cuts: Splice[] = [];
    visit(node, {
      Value: (_key, { anchor, range }) => {
        const start = anchor ? this.text.lastIndexOf(`&${anchor}`, range?.[0]) : -1;
        const isSpaced = this.text[start - 1] === ' ';
        if (anchor) cuts.push({ start: start - Number(isSpaced), end: start + anchor.length + 1, text: '' });
      },
    });
    return cuts;
  }

  private replace(owner: Collection, entries: Entries, index: number, old: ParsedNode, { value }: Change): Splice[] {
    const { text } = this;
    const item = owner.items[index];
    const setting = this.settingIn(owner, entries);
    const end = endOf(text, old);
    const start = Math.min(old.range[0], end);
    const after = matchAt(COMMENT_AFTER, text, end);
    const isBlock = isCollection(old) && !old.flow;
    const hasItems = isCollection(old) && old.items.length > 0;
    const isSpread = typeof value === 'object' && !after.includes('#') && !(hasItems && !isBlock);
    if (!owner.flow && (isBlock || isSpread || value === undefined)) {
      const keyEnd = isPair(item) ? item.key.range[1] : entries.at(index).start;
      const head = keyEnd + matchAt(/\s*[:-]/y, text, keyEnd).length;
      const anchor = old.anchor ? ` &${old.anchor}` : '';
      const comment = isBlock ? matchAt(/[ \t]+#.*/y, text, head) : '';
      const written = blockText(value, entries.indent, isPair(item) || anchor ? ':' : '-');
      const stop = isBlock ? end + after.length : end;
      return [{ start: head, end: stop, text: anchor + written.replace(/$/m, () => comment) }];
    }
    const written =
      typeof value === 'object'
        ? flowText(value, setting, this.step)
        : isScalar(old)
          ? this.scalarLike(
              old,
              text.slice(start, end),
              value,
              after.trim() ? { syntax: setting.syntax } : setting,
              after,
            )
          : scalarText(value, { syntax: setting.syntax });
    const isSpaced = start < end || text[start - 1] === ' ';
    // A tag would make text of a number.
    const tag = old.tag && typeof value !== 'string' ? text.lastIndexOf(' !', start) + 1 : 0;
    return [
      {
        start: tag || start,
        end: end + (written.includes('\n') && !owner.flow ? after.length : 0),
        text: isSpaced ? written : ` ${written}`,
      },
    ];
  }

  private scalarLike(old: Scalar.Parsed, typed: string, value: Value | undefined, setting: Setting, after: string) {
    const was = String(old.value);
    const isBlock = old.type?.startsWith('BLOCK') ?? false;
    const [, header = '', indent] = (isBlock && /^(.*)\n+( +)/.exec(typed)) || [];
    if (typeof value === 'string' && typed.includes('\n') && setting.syntax === 'block') {
      const kept = withLinesKept(typed, header.length, isBlock ? was.trimEnd() : was, value);
      const widest = (lines: string) => Math.max(...lines.split('\n').map(({ length }) => length));
      const margin = this.text.slice(lineStart(this.text, old.range[0]), old.range[0]).search(/\S|$/);
      const read = documentOf(`${' '.repeat(margin)}k: ${kept}`);
      const isSame = read.errors.length === 0 && String(read.get('k')).trimEnd() === value && !/\d/.test(header);
      if (isSame && widest(kept) <= Math.max(LONGEST_LINE, widest(typed))) return kept;
    }
    // Quotes that were needed only for a space at the end, in the middle of typing, are no style.
    const style = !isBlock && was !== was.trim() ? undefined : old.type;
    const written = scalarText(value, { ...setting, ...(indent && !/\d/.test(header) && { indent }) }, style);
    // Words straight before a comment would be taken for a sentence with a # in it.
    if (written === value && after.startsWith(' #') && /\s.*[\p{L}\p{N}]$/u.test(value))
      return scalarText(value, setting, 'QUOTE_DOUBLE');
    const sign = /^[|>][-+]?/.exec(header)?.[0] ?? '';
    const comment = /\s+#.*/.exec(header)?.[0] ?? '';
    return (sign && written[0] === sign[0] ? sign + written.slice(2) : written).replace(/$/m, () => comment);
  }
}

/** Makes the change between two values in the lines that spell the first, so that they break where they did. */
function withLinesKept(typed: string, from: number, was: string, value: string): string {
  const { start, end, text } = spliceBetween(was, value);
  const offsetOf = (at: number) => {
    const before = was.slice(0, at);
    const letters = before.replace(/\s/g, '').length;
    let offset = from;
    for (let seen = 0; seen < letters && offset < typed.length; offset++) if (/\S/.test(typed.charAt(offset))) seen++;
    return offset + (/\S$/.test(before) ? 0 : matchAt(/\s*/y, typed, offset).length);
  };
  return typed.slice(0, offsetOf(start)) + text + typed.slice(offsetOf(end));
}
