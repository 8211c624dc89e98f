import { remember } from '../../base/collections.ts';
import { isPicturePath } from '../../base/picture-paths.ts';

// The tokens of card text, and the pairing of stars and HTML tags into emphasis and blocks.

export interface Placeholder {
  readonly kind: 'value';
  /** The placeholder as it was typed, with its braces. */
  readonly source: string;
  readonly path: readonly string[];
  readonly format?: string;
  readonly forms?: ReadonlyMap<string, readonly Token[]>;
}

/** A tag that means nothing to Scrollwork, and prints as typed. One without an `end` stands for a picture. */
export interface UnknownTag {
  readonly kind: 'unknown-tag';
  readonly source: string;
  readonly end?: string;
}

export type Token =
  | { readonly kind: 'text'; readonly text: string }
  /** An icon that `mayBeText`, as in `Wood:Cloth:String`, prints as text unless there is such an icon. */
  | { readonly kind: 'icon'; readonly name: string; readonly mayBeText?: boolean }
  | Emphasis
  | BlockToken
  | UnknownTag
  | Placeholder
  /** The `#` in a form of a plural. */
  | { readonly kind: 'number' }
  /** A brace and a word that start like a placeholder and do not end as one. The token stands only for the brace. */
  | { readonly kind: 'brace'; readonly word: string }
  /** Markup without its other half. Stars print as typed, and a tag does not. */
  | { readonly kind: 'unpaired'; readonly source: string };

type Decoration = 'underline' | 'strike' | 'superscript' | 'subscript' | 'small' | 'big' | 'small-caps';

export interface Emphasis {
  readonly kind: 'emphasis';
  readonly style: 'bold' | 'italic' | Decoration;
  readonly opens: boolean;
  readonly source: string;
}

/** A run of stars that may yet turn out to be plain text. */
export interface Stars {
  readonly kind: 'stars';
  readonly count: number;
  readonly canOpen: boolean;
  readonly canClose: boolean;
}

// In scripts without spaces, any letter may be the edge of a word.
const UNSPACED = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}]/u;
const WIDE_PUNCTUATION = /[\u3000-\u303f\u30fb\uff01-\uff65]/;
export const isInWord = (character: string) => /[\p{L}\p{M}\p{N}]/u.test(character) && !UNSPACED.test(character);

export function starsAt(text: string, start: number): Stars {
  let end = start;
  while (text[end] === '*') end++;
  const before = text[start - 2] === '\\' && text[start - 1] === 'n' ? ' ' : (text[start - 1] ?? ' ');
  const after = text[end] ?? ' ';
  const count = end - start;
  // One star there may be a multiplication.
  const isEdge = (outer: string, inner: string) =>
    !isInWord(outer) || (count > 1 && (UNSPACED.test(inner) || WIDE_PUNCTUATION.test(inner + outer)));
  return {
    kind: 'stars',
    count,
    // The stars of `(*)` and `*/*` are at no word's edge.
    canOpen: count <= 3 && isEdge(before, after) && /[^\s)\],;/]/.test(after),
    canClose: count <= 3 && isEdge(after, before) && /[^\s([/]/.test(before),
  };
}

interface Opener {
  count: number;
  /** The opening tokens that these stars have become so far. */
  readonly opened: Token[];
  readonly wordsBefore: number;
}

export function pairEmphasis(tokens: readonly (Token | Stars)[]): Token[] {
  const parts: (Token | Opener)[] = [];
  const openers: Opener[] = [];
  let words = 0;
  for (const token of tokens) {
    if (token.kind === 'stars') {
      let left = token.count;
      while (token.canClose && left > 0) {
        const opener = openers.at(-1);
        // Stars around nothing but punctuation, as in `*/*`, are text.
        if (!opener || words === opener.wordsBefore) break;
        // One star does not close two, so that `**6* or more**` keeps its star.
        if (left === 1 && opener.count === 2) break;
        const used = left >= 2 && opener.count >= 2 ? 2 : 1;
        const [style, source] = used === 2 ? (['bold', '**'] as const) : (['italic', '*'] as const);
        opener.opened.unshift({ kind: 'emphasis', style, opens: true, source });
        parts.push({ kind: 'emphasis', style, opens: false, source });
        left -= used;
        opener.count -= used;
        if (opener.count === 0) openers.pop();
      }
      const opener = { count: left, opened: [], wordsBefore: words };
      if (left > 0 && token.canOpen) openers.push(opener);
      if (left > 0) parts.push(token.canOpen ? opener : { kind: 'text', text: '*'.repeat(left) });
    } else {
      if (token.kind === 'text' ? /[^\s\p{P}+]/u.test(token.text) : token.kind !== 'emphasis') words++;
      parts.push(token);
    }
  }
  const paired: Token[] = [];
  for (const part of parts) {
    if ('kind' in part) paired.push(part);
    else {
      const source = '*'.repeat(part.count);
      if (source) paired.push(part.count === 1 ? { kind: 'text', text: source } : { kind: 'unpaired', source });
      paired.push(...part.opened);
    }
  }
  return paired;
}

// Card databases use HTML. Its tags give structure and emphasis, while the template keeps the colour, size and font.

/** A tag as it was typed, which may yet turn out to be plain text. */
export interface Tag {
  readonly kind: 'tag';
  readonly source: string;
  readonly name: string;
  readonly closes: boolean;
  readonly attributes: string;
}

export type Alignment = 'left' | 'center' | 'right' | 'justify';

/** The start or the end of something that stands on lines of its own. */
export interface BlockToken {
  readonly kind: 'block';
  readonly type: 'paragraph' | 'lines' | 'quote' | 'list' | 'item' | 'cell' | 'rule';
  readonly opens: boolean;
  readonly align?: Alignment;
  /** Only a numbered list has this. */
  readonly numbering?: { readonly start: number; readonly figures: string };
}

interface Meaning {
  readonly type?: BlockToken['type'];
  readonly style?: Emphasis['style'];
  readonly align?: Alignment;
}

const TAGS = new Map(
  Object.entries<Meaning>({
    'b strong': { style: 'bold' },
    'i em cite dfn var': { style: 'italic' },
    'u ins': { style: 'underline' },
    's del strike': { style: 'strike' },
    sup: { style: 'superscript' },
    sub: { style: 'subscript' },
    small: { style: 'small' },
    big: { style: 'big' },
    'span font a abbr code kbd tt nobr color size tbody thead': {},
    p: { type: 'paragraph' },
    'h1 h2 h3 h4 h5 h6': { type: 'paragraph', style: 'bold' },
    'div table tr dl dt': { type: 'lines' },
    center: { type: 'lines', align: 'center' },
    left: { type: 'lines', align: 'left' },
    right: { type: 'lines', align: 'right' },
    justify: { type: 'lines', align: 'justify' },
    'blockquote dd': { type: 'quote' },
    'ul ol': { type: 'list' },
    li: { type: 'item' },
    td: { type: 'cell' },
    th: { type: 'cell', style: 'bold' },
  }).flatMap(([names, meaning]) => names.split(' ').map((name) => [name, meaning] as const)),
);

/** What the attributes of HTML, and those of Pango, say of the words' style. */
const STYLE_ATTRIBUTES: readonly [Emphasis['style'], RegExp][] = [
  ['bold', /weight\s*[:=]\s*["']?(?:\w*bold|[6-9]00)/i],
  ['italic', /style\s*[:=]\s*["']?(?:italic|oblique)/i],
  ['underline', /decoration(?:-line)?\s*:[^;"']{0,30}underline|underline\s*=\s*["']?(?:single|double)/i],
  ['strike', /line-through|strikethrough\s*=\s*["']?true/i],
  ['superscript', /vertical-align\s*:\s*super/i],
  ['subscript', /vertical-align\s*:\s*sub/i],
  ['small-caps', /variant(?:-caps)?\s*[:=]\s*["']?small-?caps/i],
];

/** HTML lets these go without their closing tags. */
const CLOSE_THEMSELVES = ['p', 'dt', 'dd', 'td', 'th', 'tr', 'li'];

/** Alone, these are more likely a game's own words or buttons than tags that were left open. */
const MAY_BE_WORDS = [/^<[PSU]>$/, /^<(a|small|big|strike|left|right|center|code|color|size|table|font)>$/i];

const mayBeWords = ({ source }: Tag) => MAY_BE_WORDS.some((pattern) => pattern.test(source));

const ALIASES = new Map(Object.entries({ strong: 'b', em: 'i' }));

const attributeOf = ({ attributes }: Tag, name: string) =>
  new RegExp(String.raw`\s${name}\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))`, 'i').exec(attributes)?.slice(1).join('');

export const styleOfTag = (name: string): Emphasis['style'] | undefined =>
  TAGS.get(name)?.type ? undefined : TAGS.get(name)?.style;

/** The token for a tag that needs no closing tag, such as `<br>`. */
export function loneTag(tag: Tag): Token | undefined {
  const { name, source, closes } = tag;
  if (name === 'br') return { kind: 'text', text: '\n' };
  if (name === 'wbr') return { kind: 'text', text: '\u200b' };
  if (name === 'hr') return { kind: 'block', type: 'rule', opens: !closes };
  if (name !== 'img') return undefined;
  const path = attributeOf(tag, 'src');
  if (path === undefined) return undefined;
  const isOwn = isPicturePath(path) && !/^(https?:)?\/\//i.test(path);
  return isOwn ? { kind: 'icon', name: path } : { kind: 'unknown-tag', source };
}

function tokensOf(tag: Tag, opens: boolean): Token[] {
  const { type, style, align: usual } = TAGS.get(tag.name) ?? {};
  const styles = [style ?? [], STYLE_ATTRIBUTES.flatMap(([each, says]) => (says.test(tag.attributes) ? each : []))];
  const tokens = styles.flat().map((each): Token => ({ kind: 'emphasis', style: each, opens, source: tag.source }));
  if (!type) return tokens;
  const said = /(?:text-|\s)align\s*[:=]\s*["']?(left|center|right|justify)/.exec(tag.attributes.toLowerCase())?.[1];
  const start = Number(/^\d{1,6}$/.exec(attributeOf(tag, 'start') ?? '')?.[0] ?? 1);
  const numbering = tag.name === 'ol' ? { start, figures: attributeOf(tag, 'type') ?? '1' } : undefined;
  return [{ kind: 'block', type, opens, align: (said as Alignment | undefined) ?? usual, numbering }, ...tokens];
}

/** Turns the tags of a text into styles and blocks that each end within it, and the rest into text. */
export function pairTags(tokens: readonly (Token | Stars | Tag)[]): readonly (Token | Stars)[] {
  if (tokens.every((token) => token.kind !== 'tag')) return tokens;
  const parts = tokens.map((token): (Token | Stars)[] => (token.kind === 'tag' ? [] : [token]));
  const openTags = new Map<string, [at: number, tag: Tag][]>();
  const stray = ({ source }: Tag): Token => ({ kind: 'unpaired', source });
  const typed = ({ source }: Tag): Token => ({ kind: 'text', text: source });

  /** Where the lists, tables and other blocks that are open began. */
  const containers: number[] = [];
  /** The ends of the items and paragraphs that the next one closes. */
  const endings = new Map<number, Token[]>();
  const closeSince = (name: string, start: number): Token[] => {
    const open = openTags.get(name) ?? [];
    const [from = -1, opener] = open.at(-1) ?? [];
    if (!opener || from <= start || mayBeWords(opener)) return [];
    open.pop();
    parts[from] = tokensOf(opener, true);
    return tokensOf(opener, false);
  };

  for (const [at, tag] of tokens.entries()) {
    if (tag.kind !== 'tag') continue;
    const { name, closes } = tag;
    const open = remember(openTags, ALIASES.get(name) ?? name, () => []);
    const closesItself = CLOSE_THEMSELVES.includes(name);
    const isContainer = !closesItself && TAGS.get(name)?.type !== undefined;
    const [from, opener] = (closes ? open.pop() : undefined) ?? [];
    if (!closes) {
      if (closesItself) endings.set(at, closeSince(name, containers.at(-1) ?? -1));
      if (isContainer && !mayBeWords(tag)) containers.push(at);
      open.push([at, tag]);
    } else if (from === undefined || !opener) parts[at] = [TAGS.has(name) ? stray(tag) : typed(tag)];
    else if (!TAGS.has(name))
      [parts[from], parts[at]] = [[{ kind: 'unknown-tag', source: opener.source, end: tag.source }], [typed(tag)]];
    else if (from === at - 1 && /^(span|i)$/.test(name) && attributeOf(opener, 'class')) {
      // A web page's style sheet draws an icon here, which the sentence needs.
      parts[at] = [{ kind: 'unknown-tag', source: opener.source + tag.source }];
    } else {
      while ((containers.at(-1) ?? -1) >= from && isContainer) containers.pop();
      const inner = TAGS.get(name)?.type ? CLOSE_THEMSELVES.flatMap((each) => closeSince(each, from)) : [];
      [parts[from], parts[at]] = [tokensOf(opener, true), [...inner, ...tokensOf(opener, false)]];
    }
  }

  for (const [name, open] of openTags) {
    let unclosed: Tag | undefined;
    for (const [at, tag] of open) {
      if (!TAGS.has(name) || mayBeWords(tag)) {
        parts[at] = [typed(tag)];
        continue;
      }
      // The second of `<b>Action:<b>` has lost its slash.
      const isEnd: boolean = unclosed !== undefined && !TAGS.get(name)?.type;
      const unpaired = isEnd || CLOSE_THEMSELVES.includes(name) ? [] : [stray(tag)];
      parts[at] = [...(unclosed ? tokensOf(unclosed, false) : []), ...unpaired, ...(isEnd ? [] : tokensOf(tag, true))];
      unclosed = isEnd ? undefined : tag;
    }
    if (unclosed) parts.push(tokensOf(unclosed, false));
  }
  return parts.flatMap((part, at) => [...(endings.get(at) ?? []), ...part]);
}
