// Where the entries of a list or a set of fields stand in the text, and how some are taken out or put in.

import { isCollection, isPair, type ParsedNode, type YAMLMap, type YAMLSeq } from 'yaml';
import type { Splice } from '../../base/splice.ts';

export type Collection = YAMLMap.Parsed | YAMLSeq.Parsed;

export interface Stretch {
  readonly start: number;
  readonly end: number;
}

/** The value of a key, or an item of a list. */
export function childOf(owner: Collection, index: number): ParsedNode | null {
  const item = owner.items[index];
  return (isPair(item) ? item.value : item) ?? null;
}

/** What a sticky pattern matches at an offset. */
export function matchAt(pattern: RegExp, text: string, at: number): string {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0] ?? '';
}

export const lineStart = (text: string, at: number) => (at > 0 ? text.lastIndexOf('\n', at - 1) + 1 : 0);

/** Where a value's last letter ends. The parser's own range may take in the comments and empty lines below. */
export function endOf(text: string, node: ParsedNode): number {
  const last = isCollection(node) && !node.flow && childOf(node, node.items.length - 1);
  if (last) return endOf(text, last);
  return wordsEnd(text, node.range[1]);
}

/** Goes back from an offset over spaces and line ends. */
function wordsEnd(text: string, from: number): number {
  let end = from;
  while (end > 0 && ' \t\n'.includes(text.charAt(end - 1))) end--;
  return end;
}

export const COMMENT_AFTER = /[ \t]*(#.*)?/y;
const GAP = /(?:[ \t\n,]|#.*)*/y;
/** A comment such as `# --- Events ---` heads the entries below it, and belongs to none of them. */
const BANNER = /[-=#*~_─═]{3}/;

export class Entries {
  constructor(
    private readonly text: string,
    private readonly owner: Collection,
  ) {}

  /** From its dash or key. In block style it takes in the rest of its last line. */
  at(index: number): Stretch {
    const { text, owner } = this;
    const from = index > 0 ? this.endAt(index - 1) : owner.range[0] + (owner.flow ? 1 : 0);
    return { start: from + matchAt(GAP, text, from).length, end: this.endAt(index) };
  }

  private endAt(index: number): number {
    const child = childOf(this.owner, index);
    const end = child ? endOf(this.text, child) : this.owner.range[0];
    return end + (this.owner.flow ? 0 : matchAt(COMMENT_AFTER, this.text, end).length);
  }

  /** The same with the comments straight above it, which go where it goes. */
  withComments(index: number): Stretch {
    const { text } = this;
    let { start, end } = this.at(index);
    while (!this.owner.flow && this.startsLine(start) && lineStart(text, start) > 0) {
      const above = lineStart(text, lineStart(text, start) - 1);
      const line = text.slice(above, lineStart(text, start));
      if (!line.startsWith(`${this.indent}#`) || BANNER.test(line)) break;
      // What opens a file is about all of it.
      if (above === 0) return this.at(index);
      start = above + this.indent.length;
    }
    return { start, end };
  }

  get indent(): string {
    const { start } = this.at(0);
    return this.text.slice(lineStart(this.text, start), start).replace(/\S/g, ' ');
  }

  /** Whether each entry has lines of its own. */
  get isSpread(): boolean {
    return !this.owner.flow || (this.owner.items.length > 0 && this.startsLine(this.at(0).start));
  }

  /** What stands between two entries here. */
  separatorNear(index: number): string {
    const { text, owner } = this;
    const second = Math.min(Math.max(1, index), owner.items.length - 1);
    const gap = second > 0 ? text.slice(this.at(second - 1).end, this.at(second).start) : undefined;
    if (owner.flow && gap !== undefined && !gap.includes('#')) return gap;
    if (owner.flow) return this.isSpread ? `,\n${this.indent}` : ', ';
    const isAiry = !isPair(owner.items[0]) && /\n[ \t]*\n/.test(gap ?? '');
    return `${isAiry ? '\n' : ''}\n${this.indent}`;
  }

  /** Takes out the entries from `first` to `last`, while at least one other stays. The comments between them stay too. */
  without(first: number, last: number, takesComments: (index: number) => boolean): Splice[] {
    const { text, owner } = this;
    const isAtEnd = last === owner.items.length - 1;
    const cuts: Splice[] = [];
    const cut = (start: number, end: number) => {
      const from = Math.max(start, cuts.at(-1)?.end ?? 0);
      if (from < end) cuts.push({ start: from, end, text: '' });
    };
    const around = text.slice(this.at(isAtEnd ? first - 1 : first).start, this.at(isAtEnd ? last : last + 1).start);
    if (owner.flow && !/\s#.*\n/.test(around)) {
      if (isAtEnd) cut(this.at(first - 1).end, this.at(last).end);
      else cut(this.at(first).start, this.at(last + 1).start);
      return cuts;
    }
    for (let index = first; index <= last; index++) {
      const { start, end } = takesComments(index) ? this.withComments(index) : this.at(index);
      if (owner.flow) cut(start, end + matchAt(/\s*,[ \t]*/y, text, end).length);
      // The first key of `- name: …` leaves its place to the next.
      else if (first === 0 && !this.startsLine(this.at(0).start)) cut(start, end + matchAt(/\s*/y, text, end).length);
      else if (isAtEnd) cut(text.indexOf('\n', wordsEnd(text, lineStart(text, start))), end);
      else {
        const from = lineStart(text, start);
        const isBelowEntry = first > 0 && this.at(first - 1).end + 1 === from;
        cut(from, end + matchAt(isBelowEntry ? /\n/y : /\n([ \t]*\n)*/y, text, end).length);
      }
    }
    return cuts;
  }

  private startsLine(at: number): boolean {
    return this.text.slice(lineStart(this.text, at), at).trim() === '';
  }
}
