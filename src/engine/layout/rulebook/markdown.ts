// Markdown to blocks. Handlebars has left a slot in the text for each value, so no value is ever read as Markdown.

import type { Token } from 'markdown-it';
import markdownIt from 'markdown-it';
import footnotes from 'markdown-it-footnote';
import { splitIntoRuns } from '../../base/collections.ts';
import { LIMITS } from '../../base/limits.ts';
import { suggestion } from '../../base/messages.ts';
import { type Place, SourceText } from '../../base/problems.ts';
import { slug } from '../../base/strings.ts';
import { FORMER_NAME, ONLY_IMAGES, PICTURE_SETTINGS } from '../../model/translation/rulebook-strings.ts';
import { type JoinedOutput, SLOT } from '../../template/handlebars/output.ts';
import type { Align } from '../../text/model.ts';
import {
  type BlockOf,
  type Footnote,
  figureOf,
  type Inline,
  type Inlines,
  type RulebookBlock,
  textOf,
} from './blocks.ts';
import { type InlineContext, readInlines, takeSettings, withValues } from './inlines.ts';
import { reportExtraCells, reportStrayMarkup } from './stray-markup.ts';

const CALLOUT_LOOKS = ['note', 'tip', 'example', 'important', 'warning', 'caution'];

const HEADING_NAME = new RegExp(String.raw`^(.*?)\s*\{#(${FORMER_NAME})?([\p{L}\p{M}\p{N}_-]+)\}$`, 'u');

// Escapes stay apart from text, so that `\:` starts no icon; an indented paragraph is not taken for code.
// Past its own limit the parser drops text in silence, so ours must come first. A list takes two of its levels.
// The plugin would gather footnotes at the end, and pass over a mark that has none.
const parser = markdownIt({ maxNesting: 2 * LIMITS.depth + 4 })
  .use(footnotes)
  .disable(['text_join', 'code', 'strikethrough', 'footnote_ref', 'footnote_tail']);
parser.normalizeLink = (address) => address;
parser.validateLink = () => true;

const ONLY_SETTINGS = new RegExp(String.raw`^(?:${PICTURE_SETTINGS})?\s*$`, 'u');

/** As on GitHub, capitals make no difference to a footnote's label. */
const keyOf = (label: string) => label.normalize('NFC').toLowerCase();

/** A footnote's text as it is written. It is read when it is first cited. */
interface Definition {
  readonly label: string;
  readonly tokens: Token[];
  place(): Place;
  note?: Footnote;
}

export class MarkdownReader {
  private tokens: Token[] = [];
  private readonly context: InlineContext;
  /** The plugin keeps the footnotes that are written as `^[text]` here. */
  private readonly env: { footnotes?: { list?: { tokens: Token[] }[] } } = {};
  private readonly definitions = new Map<string, Definition>();
  private cited = 0;
  private readonly lines: SourceText;
  /** Each anchor with the last number put after it, so that a much repeated heading does not count from 1 each time. */
  private readonly anchors = new Map<string, number>();
  private index = 0;
  /** How many lists and call-outs are open. */
  private depth = 0;
  private lineRange: readonly number[] = [0, 1];

  constructor(
    private readonly joined: JoinedOutput,
    context: Omit<InlineContext, 'cite'>,
  ) {
    this.context = { ...context, cite: (note, place) => this.cite(note, place) };
    this.lines = new SourceText('', joined.text);
    const uncommented = joined.text.replace(/<!--.*?-->/gs, (comment) => comment.replace(/./g, ''));
    const open = [this.tokens];
    const all = parser.parse(uncommented, this.env);
    for (const [at, token] of all.entries()) {
      if (token.type === 'footnote_reference_open') open.push(this.define(String(token.meta?.label), all[at + 1]));
      else if (token.type === 'footnote_reference_close') open.pop();
      else open.at(-1)?.push(token);
    }
  }

  read(): RulebookBlock[] {
    this.lineRange = [0, 1];
    const blocks = this.blocks();
    for (const { label, note, place } of this.definitions.values()) {
      const hint = `put [^${label}] where it belongs in the text, or take it out`;
      if (!note) this.context.report('unused-footnote', place(), `nothing cites the footnote [^${label}]`, hint);
    }
    return blocks;
  }

  /** Gives the list for a footnote's tokens. */
  private define(written: string, first: Token | undefined): Token[] {
    this.lineRange = first?.map ?? this.lineRange;
    const [label, within] = [withValues(written, this.context), this.place()];
    const definition = { label, tokens: [], place: () => within(`[^${written}]`) };
    if (this.definitions.has(keyOf(label))) {
      const message = `another footnote is also named [^${label}]`;
      this.context.report('duplicate-id', definition.place(), message, 'choose another name');
    } else this.definitions.set(keyOf(label), definition);
    return definition.tokens;
  }

  /** Footnotes are numbered in the order in which they are cited, whatever their labels. */
  private cite(cited: string | Token, place: () => Place): Footnote | undefined {
    if (typeof cited !== 'string') {
      const number = ++this.cited;
      const words = readInlines(
        this.env.footnotes?.list?.[Number(cited.meta?.id)]?.tokens ?? [],
        this.place(),
        this.context,
      );
      return { number, blocks: [{ kind: 'paragraph', words }] };
    }
    const definition = this.definitions.get(keyOf(cited));
    if (!definition) {
      const labels = Array.from(this.definitions.values(), ({ label }) => `[^${label}]`).filter(
        (label) => label.length > 5,
      );
      const hint = suggestion(
        `[^${cited}]`,
        labels,
        `add a line "[^${cited}]: its text", or put a backslash before it`,
      );
      this.context.report(
        'stray-markup',
        place(),
        `there is no footnote [^${cited}], so it prints as it is typed`,
        hint,
      );
      return undefined;
    }
    if (definition.note) return definition.note;
    if (this.depth === LIMITS.depth) return void this.reportDepth();
    const blocks: RulebookBlock[] = [];
    definition.note = { number: ++this.cited, blocks };
    const { tokens, index, lineRange, depth } = this;
    [this.tokens, this.index, this.depth] = [definition.tokens, 0, depth + 1];
    blocks.push(...this.blocks());
    [this.tokens, this.index, this.lineRange, this.depth] = [tokens, index, lineRange, depth];
    return definition.note;
  }

  /** Reads to the end of the open list item, call-out or document. */
  private blocks(): RulebookBlock[] {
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

  private reportDepth(): void {
    const message = `lists and call-outs are nested more than ${LIMITS.depth} deep`;
    const hint = 'nest them less; for a plain > or -, write \\> or \\-';
    this.context.report('over-limit', this.place()(), message, hint);
  }

  private container(token: Token): RulebookBlock[] {
    if (this.depth === LIMITS.depth) {
      this.reportDepth();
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

  private illustration(image: Token, after: Token | undefined): RulebookBlock {
    const [written, place] = [String(image.attrGet('src')), this.place()];
    const caption = readInlines(image.children ?? [], place, this.context);
    const settings = takeSettings(after, place, this.context.report);
    return {
      kind: 'illustration',
      ...settings,
      path: withValues(written, this.context),
      caption,
      place: () => place(written),
    };
  }

  private paragraph(): RulebookBlock[] {
    const { content = '', children } = this.next() ?? {};
    this.next();
    const lines = content.split('\n');
    const isPicture = (line: string) => ONLY_IMAGES.test(line) || this.figuresIn(line)?.[0]?.kind === 'pictures';
    // A picture on a line of its own is a figure, even with no empty line between it and the text.
    const parts = splitIntoRuns(lines, (line, first) => isPicture(line) === isPicture(first)).map((run) =>
      run.join('\n'),
    );
    const blocks = parts.flatMap((part) =>
      this.figuresOrText(
        part,
        (parts.length > 1 ? parser.parseInline(part.trim(), this.env)[0]?.children : children) ?? [],
      ),
    );
    return blocks.map((block, at) =>
      block.kind === 'paragraph' && parts.length > 1 && blocks[at + 1] ? { ...block, leadsOn: true } : block,
    );
  }

  /** Undefined if anything but figures is written. */
  private figuresIn(written: string): RulebookBlock[] | undefined {
    const figures = written.split(SLOT).flatMap((part, index) => {
      const value = index % 2 === 1 ? this.context.values[Number(part)]?.located.value : part.trim();
      return value === '' ? [] : [figureOf(value)];
    });
    return figures.every((each) => each !== undefined) ? figures.flatMap(({ blocks }) => blocks) : undefined;
  }

  private figuresOrText(written: string, tokens: readonly Token[]): RulebookBlock[] {
    const inlines = tokens.filter(({ type }) => type !== 'softbreak');
    const isOfImage = ({ type, content }: Token, at: number) =>
      type === 'image' || (type === 'text' && inlines[at - 1]?.type === 'image' && ONLY_SETTINGS.test(content));
    if (inlines.length > 0 && inlines.every(isOfImage))
      return inlines.flatMap((token, at) => (token.type === 'image' ? this.illustration(token, inlines[at + 1]) : []));
    const figures = this.figuresIn(written);
    if (figures) return figures;
    reportStrayMarkup(written, this.place(), this.context.report);
    const words = readInlines(tokens, this.place(), this.context);
    return words.length > 0 ? [{ kind: 'paragraph', words }] : [];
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
      inline.children = parser.parseInline(inline.content, this.env)[0]?.children ?? [];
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
