import markdownIt, { type Token } from 'markdown-it';
import { LIMITS } from '../../base/limits.ts';
import { SourceText } from '../../base/place.ts';
import { slug } from '../../base/slug.ts';
import { suggestion } from '../../base/suggest.ts';
import { FORMER_NAME } from '../../model/translation/translate-rulebook.ts';
import { type Joined, SLOT } from '../../template/handlebars/joined.ts';
import type { Align } from '../../text/model.ts';
import { type Block, Figure, type Heading, type Inline, type Table, textOf, type Words } from './blocks.ts';
import { type InlineContext, readInlines, withValues } from './inlines.ts';
import { reportExtraCells, reportSlips } from './slips.ts';

const CALLOUT_LOOKS = ['note', 'tip', 'example', 'important', 'warning', 'caution'];

const HEADING_NAME = new RegExp(String.raw`^(.*?)\s*\{#(${FORMER_NAME})?([\p{L}\p{M}\p{N}_-]+)\}$`, 'u');

// Escapes stay apart from text, so that `\:` starts no icon; an indented paragraph is not taken for code.
// Past its own limit the parser drops text in silence, so ours must come first. A list takes two of its levels.
const parser = markdownIt({ maxNesting: 2 * LIMITS.depth + 4 }).disable(['text_join', 'code', 'strikethrough']);
parser.normalizeLink = (address) => address;
parser.validateLink = () => true;

/** The blocks of a rulebook whose Handlebars has been run. */
export function readMarkdown(joined: Joined, context: InlineContext): Block[] {
  return new MarkdownReader(joined, context).blocks();
}

class MarkdownReader {
  private readonly tokens: Token[];
  private readonly lines: SourceText;
  /** Each with the last number that was put after it, so that a heading used in every section is not counted up anew. */
  private readonly anchors = new Map<string, number>();
  private at = 0;
  /** How many lists and call-outs are open. */
  private depth = 0;
  private span: readonly number[] = [0, 1];

  constructor(
    private readonly joined: Joined,
    private readonly context: InlineContext,
  ) {
    this.lines = new SourceText('', joined.text);
    this.tokens = parser.parse(
      joined.text.replace(/<!--.*?-->/gs, (comment) => comment.replace(/./g, '')),
      {},
    );
  }

  /** Up to the end of what is open. */
  blocks(): Block[] {
    const blocks: Block[] = [];
    for (let token = this.next(); token && token.nesting >= 0; token = this.next()) blocks.push(...this.block(token));
    return blocks;
  }

  private next(): Token | undefined {
    const token = this.tokens[this.at++];
    this.span = token?.map ?? this.span;
    return token;
  }

  private place(): Inline['place'] {
    const [first = 0, last = first] = this.span;
    return (snippet) => {
      const start = this.lines.offsetOf(first + 1);
      const within = snippet ? this.joined.text.slice(start, this.lines.offsetOf(last + 1)).indexOf(snippet) : -1;
      return this.joined.placeAt(start + Math.max(0, within), within < 0 ? 1 : (snippet?.length ?? 1));
    };
  }

  private block(token: Token): Block[] {
    const { type } = token;
    if (type === 'heading_open') return [this.heading(Number(token.tag.slice(1)))];
    if (type === 'paragraph_open') return this.paragraph();
    if (type === 'table_open') return [this.table()];
    if (type === 'hr') return [{ kind: 'rule' }];
    if (token.nesting > 0) return this.container(token);
    const code = Object.assign(token, {
      type: 'code_inline',
      content: token.content.trimEnd().replaceAll('\n', '\u2028'),
    });
    return [
      {
        kind: 'callout',
        look: 'note',
        blocks: [{ kind: 'paragraph', words: readInlines([code], this.place(), this.context) }],
      },
    ];
  }

  private container(token: Token): Block[] {
    if (this.depth === LIMITS.depth) {
      const message = `lists and call-outs are nested more than ${LIMITS.depth} deep`;
      this.context.report(
        'over-limit',
        this.place()(),
        message,
        'nest them less; for a plain > or -, write \\> or \\-',
      );
      this.at = this.tokens.findIndex(({ level }, index) => index >= this.at && level === token.level) + 1;
      return [];
    }
    this.depth++;
    const block = token.type === 'blockquote_open' ? this.callout() : this.list(token);
    this.depth--;
    return [block];
  }

  private list(token: Token): Block {
    const items: Block[][] = [];
    while (this.next()?.type === 'list_item_open') items.push(this.blocks());
    const start = token.type === 'ordered_list_open' ? Number(token.attrGet('start') ?? 1) : undefined;
    return { kind: 'list', items, start };
  }

  /** Reads an inline token and the token that closes its block. */
  private words(): Words {
    const words = readInlines(this.next()?.children ?? [], this.place(), this.context);
    this.next();
    return words;
  }

  private heading(level: number): Heading {
    const last = this.tokens[this.at]?.children?.at(-1);
    const [, before, isFormer, named] = HEADING_NAME.exec(last?.content ?? '') ?? [];
    if (last && before !== undefined) last.content = before;
    const words = this.words();
    const base = named ?? slug(textOf(words), 'section');
    if (named && !isFormer && this.anchors.has(named)) {
      this.context.report(
        'duplicate-id',
        this.place()(`{#${named}}`),
        `another heading is also named "${named}"`,
        'choose another name',
      );
    }
    return { kind: 'heading', level, anchor: this.unusedAnchor(base), words };
  }

  private unusedAnchor(base: string): string {
    let [anchor, repeat] = [base, this.anchors.get(base) ?? 0];
    while (this.anchors.has(anchor)) anchor = `${base}-${++repeat}`;
    this.anchors.set(anchor, 0).set(base, repeat);
    return anchor;
  }

  private illustration(image: Token): Block {
    const [written, place] = [String(image.attrGet('src')), this.place()];
    const caption = readInlines(image.children ?? [], place, this.context);
    return { kind: 'illustration', path: withValues(written, this.context), caption, place: () => place(written) };
  }

  private paragraph(): Block[] {
    const inlines = this.tokens[this.at]?.children?.filter(({ type }) => type !== 'softbreak') ?? [];
    if (inlines.length > 0 && inlines.every(({ type }) => type === 'image')) {
      this.at += 2;
      return inlines.map((image) => this.illustration(image));
    }
    const parts = this.tokens[this.at]?.content.split(SLOT) ?? [];
    const figures = parts.flatMap((part, index) => {
      const value = index % 2 === 1 ? this.context.values[Number(part)]?.found.value : part.trim();
      return value === '' ? [] : [value];
    });
    if (!figures.every((each) => each instanceof Figure)) {
      reportSlips(this.tokens[this.at]?.content ?? '', this.place(), this.context.report);
      const words = this.words();
      return words.length > 0 ? [{ kind: 'paragraph', words }] : [];
    }
    this.at += 2;
    return figures.flatMap(({ block }) => block ?? []);
  }

  private callout(): Block {
    const inline = this.tokens[this.at + 1];
    const [marker, typed = 'note'] = /^\[!(\w+)\]\s*/.exec(inline?.content ?? '') ?? [];
    const look = typed.toLowerCase();
    if (!CALLOUT_LOOKS.includes(look)) {
      const hint = suggestion(
        typed,
        CALLOUT_LOOKS.map((each) => each.toUpperCase()),
      );
      this.context.report('unsupported-markdown', this.place()(typed), `there is no call-out "${typed}"`, hint);
    }
    if (inline && marker) {
      inline.content = inline.content.slice(marker.length);
      inline.children = parser.parseInline(inline.content, {})[0]?.children ?? [];
    }
    return { kind: 'callout', look, blocks: this.blocks() };
  }

  private table(): Table {
    const place = this.place();
    const aligns: Align[] = [];
    const rows: Words[][] = [];
    for (let token = this.next(); token && token.type !== 'table_close'; token = this.next()) {
      if (token.type === 'tr_open' && rows.push([]) > 1) {
        const { excerpt = '' } = this.lines.placeAt(this.lines.offsetOf((this.span[0] ?? 0) + 1));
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
