import { decodeHTMLStrict } from 'entities/decode';
import { LIMITS } from '../../base/limits.ts';
import { isPicturePath } from '../../base/picture-paths.ts';
import type { Settings } from '../settings.ts';
import { isInWord, loneTag, pairEmphasis, pairTags, type Stars, starsAt, type Tag, type Token } from './markup.ts';

const NAME = String.raw`[\p{L}\p{N}_][\p{L}\p{M}\p{N}_-]*`;
const SPECIAL = /[\\*:{}<#&%]/g;
/** Squib's users type a line break as `%n`, but `50%non-stop` has none. */
const PERCENT_BREAK = /(?<!\d)%n|%n(?!\p{Ll})/uy;
const NEWLINE = /\\newline\b(?:\{\})? ?/y;
const ICON = /:(\p{L}[\p{L}\p{M}\p{N}_-]{0,99}):/uy;
/** Only a path with a folder in it may have spaces, since otherwise it could be a sentence. */
const PICTURE =
  /:((?:[\p{L}\p{N}_.][^\n:<>*{}/]{0,99}\/[^\n:<>*{}]{1,200}|[\p{L}\p{N}_][^\s:<>*{}]{0,200})\.[a-z]{3,4}):/iuy;
const ATTRIBUTE = String.raw`\s+[\w:-]+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[^\s<>"']+)`;
const TAG = new RegExp(String.raw`<(/?)(\p{L}[\p{L}\p{N}_-]*)((?:=[^\s<>]+)?(?:${ATTRIBUTE}){0,30})\s*/?>`, 'uy');
const ENTITY = /&(?:#\d{1,7}|#x[\da-f]{1,6}|[a-z][a-z\d]{1,31});/iy;
const LETTER = /[\p{L}\p{M}\p{N}]/u;
const DOUBLE_BRACES = /\{\{[^{}]*\}\}/y;
const PLACEHOLDER = new RegExp(String.raw`\{\s*(${NAME}(?:\.${NAME})*)\s*(?:,\s*(\w+)\s*)?([},]?)`, 'uy');
const FORM = /\s*(zero|one|two|few|many|other|=\d+)\s*\{/y;
const END = /\s*\}/y;

/** Escapes words so that card text prints them unchanged. */
export const asCardText = (words: string) =>
  words.replace(/[\\*:{<]|%(?=n)/g, '\\$&').replace(new RegExp(ENTITY, 'gi'), '\\$&');

/** Splits card text into words and markup. Placeholders are looked up later, when the card is known. */
export function parseCardText(text: string, readsEntities = true): Token[] {
  if (text.search(SPECIAL) < 0) return text === '' ? [] : [{ kind: 'text', text }];
  return new Parser(text, readsEntities).tokens(0) ?? [];
}

/** Whether a text prints just as it is typed. */
export const isPlainText = (text: string): boolean =>
  parseCardText(text)
    .map((token) => (token.kind === 'text' ? token.text : '\0'))
    .join('') === text;

class Parser {
  private at = 0;
  /** Without this, plurals that are never closed would be tried again at every level. */
  private readonly failedAt = new Set<number>();

  constructor(
    private readonly text: string,
    private readonly readsEntities: boolean,
  ) {}

  /** Reads to the end of the text or, in a plural's form, past the closing brace. Returns undefined if that is missing. */
  tokens(depth: number): Token[] | undefined {
    const tokens: (Token | Stars | Tag)[] = [];
    for (let openBraces = 0; ; ) {
      SPECIAL.lastIndex = this.at;
      const end = SPECIAL.test(this.text) ? SPECIAL.lastIndex - 1 : this.text.length;
      if (end > this.at) tokens.push({ kind: 'text', text: this.text.slice(this.at, end) });
      this.at = end;
      const character = this.text[end];
      if (character === undefined) return depth === 0 ? pairEmphasis(pairTags(tokens)) : undefined;
      if (character === '}' && depth > 0 && openBraces-- === 0) {
        this.at++;
        return pairEmphasis(pairTags(tokens));
      }
      const token = this.special(character, depth);
      if (character === '{' && this.at <= end + 1) openBraces++;
      tokens.push(token ?? { kind: 'text', text: character });
      if (!token) this.at = end + 1;
    }
  }

  private special(character: string, depth: number): Token | Stars | Tag | undefined {
    if (character === '\\') return this.escape();
    if (character === '{') return this.brace(depth);
    if (character === '*') {
      const stars = starsAt(this.text, this.at);
      this.at += stars.count;
      return stars;
    }
    if (character === '#' && depth > 0) {
      this.at++;
      return { kind: 'number' };
    }
    if (character === '%') return this.match(PERCENT_BREAK) ? { kind: 'text', text: '\n' } : undefined;
    if (character === ':') return this.icon();
    if (character === '&') return this.entity(decodeHTMLStrict);
    const [source, slash, name, attributes = ''] = this.match(TAG) ?? [];
    if (!source || !name) return undefined;
    const tag = { kind: 'tag', source, name: name.toLowerCase(), closes: slash === '/', attributes } as const;
    return loneTag(tag) ?? tag;
  }

  private icon(): Token | undefined {
    const start = this.at;
    const name = this.match(ICON)?.[1];
    if (!name) {
      const path = this.match(PICTURE)?.[1];
      return isPicturePath(path) ? { kind: 'icon', name: path } : undefined;
    }
    const before = /[\\%]n$/.test(this.text.slice(Math.max(0, start - 2), start)) ? '' : this.text.charAt(start - 1);
    // Most icons have names like these, and those may well follow a number.
    const mayBeText = /^[a-z\d-]{2,}$/.test(name)
      ? isInWord(before) && isInWord(this.text.charAt(this.at))
      : LETTER.test(before);
    return mayBeText ? { kind: 'icon', name, mayBeText } : { kind: 'icon', name };
  }

  private entity(read: (typed: string) => string): Token | undefined {
    const match = this.readsEntities && this.match(ENTITY);
    return match ? { kind: 'text', text: read(match[0]) } : undefined;
  }

  private escape(): Token | undefined {
    const next = this.text[this.at + 1];
    if (next === '&') {
      this.at++;
      return this.entity((typed) => typed);
    }
    if (next === undefined || !('*:{<\\n'.includes(next) || this.text.startsWith('%n', this.at + 1))) return undefined;
    // LaTeX's `\newline` is one line break, and not one before `ewline`.
    if (!this.match(NEWLINE)) this.at += 2;
    return { kind: 'text', text: next === 'n' ? '\n' : next };
  }

  private brace(depth: number): Token | undefined {
    const start = this.at;
    const doubled = this.match(DOUBLE_BRACES);
    if (doubled) return { kind: 'text', text: doubled[0] };
    const [, dotted, format, next] = this.match(PLACEHOLDER) ?? [];
    if (!dotted) return undefined;
    const path = dotted.split('.');
    const isPlural = format === 'plural';
    const forms =
      isPlural && next === ',' && depth < LIMITS.depth && !this.failedAt.has(start) ? this.forms(depth) : undefined;
    if (isPlural ? forms : next === '}')
      return { kind: 'value', source: this.text.slice(start, this.at), path, format, forms };
    this.failedAt.add(start);
    this.at = start + 1;
    return { kind: 'brace', word: path[0] ?? '' };
  }

  private forms(depth: number): Map<string, Token[]> | undefined {
    const forms = new Map<string, Token[]>();
    for (let name = this.match(FORM)?.[1]; name; name = this.match(FORM)?.[1]) {
      const tokens = this.tokens(depth + 1);
      if (!tokens) return undefined;
      forms.set(name, tokens);
    }
    return forms.has('other') && this.match(END) ? forms : undefined;
  }

  private match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text);
    if (match) this.at = pattern.lastIndex;
    return match;
  }
}

/** Escapes a text for use in a regular expression. */
export const asPattern = (literal: string) => literal.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** Returns a function that applies `replace:` to a field's text: the longest match first, in one pass. */
export function replacer(replacements: Settings['replace'] = {}): (text: string) => string {
  const literals = Object.keys(replacements)
    .filter((literal) => literal !== '')
    .sort((one, other) => other.length - one.length);
  if (literals.length === 0) return (text) => text;
  const any = new RegExp(literals.map(asPattern).join('|'), 'g');
  return (text) => text.replace(any, (literal) => replacements[literal] ?? '');
}
