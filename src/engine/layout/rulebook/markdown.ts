// Markdown to blocks. Handlebars has left a slot in the text for each value, so no value is ever read as Markdown.

import type { Token } from 'markdown-it';
import markdownIt from 'markdown-it';
import { LIMITS } from '../../base/limits.ts';
import { suggestion } from '../../base/messages.ts';
import { attempt, type Complaint, type Place, type Report, SourceText } from '../../base/problems.ts';
import { slug } from '../../base/strings.ts';
import { parseCardText } from '../../model/card-text/parse.ts';
import type { TextContext } from '../../model/card-text/resolve.ts';
import { FORMER_NAME } from '../../model/translation/rulebook-strings.ts';
import { type Interpolation, type JoinedOutput, SLOT } from '../../template/handlebars/output.ts';
import type { Align } from '../../text/model.ts';
import {
  type BlockOf,
  figureOf,
  type Inline,
  type Inlines,
  phraseInlines,
  type RulebookBlock,
  textOf,
} from './blocks.ts';

interface InlineContext {
  readonly values: readonly Interpolation[];
  readonly text: TextContext;
  readonly report: Report;
}

const CALLOUT_LOOKS = ['note', 'tip', 'example', 'important', 'warning', 'caution'];

const OWN_PARAGRAPH = 'put an empty line before it and after it';

const HEADING_NAME = new RegExp(String.raw`^(.*?)\s*\{#(${FORMER_NAME})?([\p{L}\p{M}\p{N}_-]+)\}$`, 'u');

// Escapes stay apart from text, so that `\:` starts no icon; an indented paragraph is not taken for code.
// Past its own limit the parser drops text in silence, so ours must come first. A list takes two of its levels.
const parser = markdownIt({ maxNesting: 2 * LIMITS.depth + 4 }).disable(['text_join', 'code', 'strikethrough']);
parser.normalizeLink = (address) => address;
parser.validateLink = () => true;

export class MarkdownReader {
  private readonly tokens: Token[];
  private readonly lines: SourceText;
  /** Each anchor with the last number put after it, so that a much repeated heading does not count from 1 each time. */
  private readonly anchors = new Map<string, number>();
  private index = 0;
  /** How many lists and call-outs are open. */
  private depth = 0;
  private lineRange: readonly number[] = [0, 1];

  constructor(
    private readonly joined: JoinedOutput,
    private readonly context: InlineContext,
  ) {
    this.lines = new SourceText('', joined.text);
    const uncommented = joined.text.replace(/<!--.*?-->/gs, (comment) => comment.replace(/./g, ''));
    this.tokens = parser.parse(uncommented, {});
  }

  /** Reads to the end of the open list item, call-out or document. */
  blocks(): RulebookBlock[] {
    const blocks: RulebookBlock[] = [];
    for (let token = this.next(); token && token.nesting >= 0; token = this.next()) blocks.push(...this.block(token));
    return blocks;
  }

  private next(): Token | undefined {
    const token = this.tokens[this.index++];
    this.lineRange = token?.map ?? this.lineRange;
    return token;
  }

  private place(): Inline['place'] {
    const [first = 0, last = first] = this.lineRange;
    return (snippet) => {
      const start = this.lines.offsetOf(first + 1);
      const within = snippet ? this.joined.text.slice(start, this.lines.offsetOf(last + 1)).indexOf(snippet) : -1;
      return this.joined.placeAt(start + Math.max(0, within), within < 0 ? 1 : (snippet?.length ?? 1));
    };
  }

  private block(token: Token): RulebookBlock[] {
    const { type } = token;
    if (type === 'heading_open') return [this.heading(Number(token.tag.slice(1)))];
    if (type === 'paragraph_open') return this.paragraph();
    if (type === 'table_open') return [this.table()];
    if (type === 'hr') return [{ kind: 'rule' }];
    if (token.nesting > 0) return this.container(token);
    // What is left is a code block, which prints as a note.
    const content = token.content.trimEnd().replaceAll('\n', '\u2028');
    const code = Object.assign(token, { type: 'code_inline', content });
    const words = readInlines([code], this.place(), this.context);
    return [{ kind: 'callout', look: 'note', blocks: [{ kind: 'paragraph', words }] }];
  }

  private container(token: Token): RulebookBlock[] {
    if (this.depth === LIMITS.depth) {
      const message = `lists and call-outs are nested more than ${LIMITS.depth} deep`;
      const hint = 'nest them less; for a plain > or -, write \\> or \\-';
      this.context.report('over-limit', this.place()(), message, hint);
      this.index = this.tokens.findIndex(({ level }, index) => index >= this.index && level === token.level) + 1;
      return [];
    }
    this.depth++;
    const block = token.type === 'blockquote_open' ? this.callout() : this.list(token);
    this.depth--;
    return [block];
  }

  private list(token: Token): RulebookBlock {
    const items: RulebookBlock[][] = [];
    while (this.next()?.type === 'list_item_open') items.push(this.blocks());
    const start = token.type === 'ordered_list_open' ? Number(token.attrGet('start') ?? 1) : undefined;
    return { kind: 'list', items, start };
  }

  /** Reads an inline token and the token that closes its block. */
  private words(): Inlines {
    const words = readInlines(this.next()?.children ?? [], this.place(), this.context);
    this.next();
    return words;
  }

  private heading(level: number): BlockOf<'heading'> {
    const last = this.tokens[this.index]?.children?.at(-1);
    const [, before, isFormer, named] = HEADING_NAME.exec(last?.content ?? '') ?? [];
    if (last && before !== undefined) last.content = before;
    const words = this.words();
    const base = named ?? slug(textOf(words), 'section');
    if (named && !isFormer && this.anchors.has(named)) {
      const place = this.place()(`{#${named}}`);
      this.context.report('duplicate-id', place, `another heading is also named "${named}"`, 'choose another name');
    }
    return { kind: 'heading', level, anchor: this.unusedAnchor(base), words };
  }

  private unusedAnchor(base: string): string {
    let [anchor, repeat] = [base, this.anchors.get(base) ?? 0];
    while (this.anchors.has(anchor)) anchor = `${base}-${++repeat}`;
    this.anchors.set(anchor, 0).set(base, repeat);
    return anchor;
  }

  private illustration(image: Token): RulebookBlock {
    const [written, place] = [String(image.attrGet('src')), this.place()];
    const caption = readInlines(image.children ?? [], place, this.context);
    return { kind: 'illustration', path: withValues(written, this.context), caption, place: () => place(written) };
  }

  private paragraph(): RulebookBlock[] {
    const inlines = this.tokens[this.index]?.children?.filter(({ type }) => type !== 'softbreak') ?? [];
    if (inlines.length > 0 && inlines.every(({ type }) => type === 'image')) {
      this.index += 2;
      return inlines.map((image) => this.illustration(image));
    }
    const parts = this.tokens[this.index]?.content.split(SLOT) ?? [];
    const figures = parts.flatMap((part, index) => {
      const value = index % 2 === 1 ? this.context.values[Number(part)]?.located.value : part.trim();
      return value === '' ? [] : [figureOf(value)];
    });
    if (!figures.every((each) => each !== undefined)) {
      reportStrayMarkup(this.tokens[this.index]?.content ?? '', this.place(), this.context.report);
      const words = this.words();
      return words.length > 0 ? [{ kind: 'paragraph', words }] : [];
    }
    this.index += 2;
    return figures.flatMap(({ block }) => block ?? []);
  }

  private callout(): RulebookBlock {
    const inline = this.tokens[this.index + 1];
    const [marker, typed = 'note'] = /^\[!(\w+)\]\s*/.exec(inline?.content ?? '') ?? [];
    const look = typed.toLowerCase();
    if (!CALLOUT_LOOKS.includes(look)) {
      const looks = CALLOUT_LOOKS.map((each) => each.toUpperCase());
      const hint = suggestion(typed, looks);
      this.context.report('unsupported-markdown', this.place()(typed), `there is no call-out "${typed}"`, hint);
    }
    if (inline && marker) {
      inline.content = inline.content.slice(marker.length);
      inline.children = parser.parseInline(inline.content, {})[0]?.children ?? [];
    }
    return { kind: 'callout', look, blocks: this.blocks() };
  }

  private table(): BlockOf<'table'> {
    const place = this.place();
    const aligns: Align[] = [];
    const rows: Inlines[][] = [];
    for (let token = this.next(); token && token.type !== 'table_close'; token = this.next()) {
      if (token.type === 'tr_open' && rows.push([]) > 1) {
        const { excerpt = '' } = this.lines.placeAt(this.lines.offsetOf((this.lineRange[0] ?? 0) + 1));
        reportExtraCells(excerpt, aligns.length, this.place(), this.context.report);
      }
      const style = String(token.attrGet('style'));
      if (token.type === 'th_open')
        aligns.push(style.includes('center') ? 'center' : style.includes('right') ? 'end' : 'start');
      if (token.type === 'th_open' || token.type === 'td_open') rows.at(-1)?.push(this.words());
    }
    return { kind: 'table', aligns, rows, place };
  }
}

/** Matches a value's slot, an `:icon:`, a `:picture.png:` or a `<br>`. */
const SPECIAL =
  /(\ufdd0\d+\ufdd1|:(?:\p{L}|\ufdd0)[\p{L}\p{M}\p{N}_\ufdd0\ufdd1-]*:|:[\p{L}\p{N}_][^\s:\ufdd0]{0,200}\.[a-z]{3,4}:|<br ?\/?>)/iu;

/** Whether what stands between colons is an icon, as it would be in card text. `Wood:Cloth:String` has none. */
function namesIcon(before: string, part: string, after: string, text: TextContext): boolean {
  if (part.includes('\ufdd0') || text.hasIcon?.(part.slice(1, -1))) return true;
  const around = `${/[\p{L}\p{N}]$/u.exec(before) ?? ''}${part}${/^[\p{L}\p{N}]/u.exec(after) ?? ''}`;
  return parseCardText(around).some((token) => token.kind === 'icon' && !token.mayBeText);
}

/** The words of one paragraph, heading or cell. */
function readInlines(tokens: readonly Token[], place: Inline['place'], context: InlineContext): Inline[] {
  const { values, text, report } = context;
  const words: Inline[] = [];
  const open = { strong: 0, em: 0 };
  let link: string | undefined;
  const add = (inline: Omit<Inline, 'place'> & Partial<Inline>) =>
    words.push({ place, ...inline, link, bold: inline.bold || open.strong > 0, italic: inline.italic || open.em > 0 });
  const filled = (written: string) => withValues(written, context);
  const unsupported = (at: Place, ...complaint: Complaint) => report('unsupported-markdown', at, ...complaint);
  const addValue = (slot: Interpolation | undefined) => {
    if (slot && figureOf(slot.located.value))
      unsupported(slot.templatePlace(), 'a figure cannot stand inside a sentence or a table', OWN_PARAGRAPH);
    else if (slot) for (const inline of phraseInlines(() => slot.phrase(), text, report)) add(inline);
  };

  for (const token of tokens) {
    const { type, content, tag, nesting } = token;
    if (tag === 'strong' || tag === 'em') open[tag] += nesting;
    else if (tag === 'a') link = nesting > 0 ? filled(String(token.attrGet('href'))) : undefined;
    else if (type === 'softbreak' || type === 'hardbreak') add({ text: type === 'softbreak' ? ' ' : '\u2028' });
    else if (type === 'image')
      unsupported(
        place('!['),
        'a picture cannot stand inside a paragraph',
        `${OWN_PARAGRAPH}, or use :name: for an icon`,
      );
    else if (type !== 'text') add({ text: filled(content) });
    else {
      const parts = content.split(SPECIAL);
      for (const [index, part] of parts.entries()) {
        if (index % 2 === 0) add({ text: part });
        else if (part.startsWith('<')) add({ text: '\u2028' });
        else if (!part.startsWith(':')) addValue(values[Number(part.slice(1, -1))]);
        else if (!namesIcon(parts[index - 1] ?? '', part, parts[index + 1] ?? '', text)) add({ text: part });
        else add({ text: filled(part.slice(1, -1)), isIcon: true });
      }
    }
  }
  return singleSpaced(words);
}

/** Puts the values' plain text in their slots. */
const withValues = (written: string, { values, report }: InlineContext): string =>
  written.replace(new RegExp(SLOT, 'g'), (_, slot) => attempt(report, () => values[Number(slot)]?.text()) ?? '');

/** An empty value between two spaces leaves only one. */
function singleSpaced(words: readonly Inline[]): Inline[] {
  let isSpaced = true;
  return words.flatMap((inline) => {
    const text = (isSpaced ? inline.text.replace(/^ +/, '') : inline.text).replace(/ {2,}/g, ' ');
    if (text === '') return [];
    isSpaced = /[ \n\u2028]$/.test(text);
    return text === inline.text ? inline : { ...inline, text };
  });
}

/** Markup that was nearly right, and so would print as it was typed. */
const STRAY_MARKUP: readonly [pattern: RegExp, hint: string][] = [
  [/^#{1,6}(?=\p{L})/u, 'put a space after it for a heading'],
  [/^\|(?=.*\|)/, 'a table needs a line such as |---|---| below its first row'],
  [/(?<![\\{])\{(?:rules|cards)\.[^{}\s]+\}/, 'the rulebook takes double braces, as in {{rules.hand}}'],
];

function reportStrayMarkup(written: string, place: Inline['place'], report: Report): void {
  for (const [pattern, hint] of STRAY_MARKUP) {
    const [markup] = pattern.exec(written) ?? [];
    if (markup)
      report('stray-markup', place(markup), `${markup} prints as it is typed`, `${hint}; or put a backslash before it`);
  }
}

/** Markdown drops the cells that a row has beyond its header's. */
function reportExtraCells(row: string, columns: number, place: Inline['place'], report: Report): void {
  const cells = row
    .replace(/\\./g, '')
    .trim()
    .replace(/^[>\s]*\||\|$/g, '')
    .split('|');
  if (cells.slice(columns).every((cell) => cell.trim() === '')) return;
  const message = `this row has ${cells.length} cells, and the table ${columns} columns`;
  report('unsupported-markdown', place(), message, 'add a column to the header, or write \\| for a plain bar');
}
