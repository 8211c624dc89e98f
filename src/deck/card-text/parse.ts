import { LIMITS } from '../../core/limits.ts';
import { type Emphasis, pairEmphasis, type Stars, starsAt } from './emphasis.ts';

export interface Placeholder {
  readonly kind: 'value';
  /** As it was typed, braces and all. */
  readonly source: string;
  readonly path: readonly string[];
  readonly format?: string;
  readonly forms?: ReadonlyMap<string, readonly Token[]>;
}

export type Token =
  | { readonly kind: 'text'; readonly text: string }
  | { readonly kind: 'icon'; readonly name: string }
  | Emphasis
  | Placeholder
  /** The `#` in a form of a plural. */
  | { readonly kind: 'number' }
  /** A brace and a word that go on as no placeholder does. Only the brace is in the token. */
  | { readonly kind: 'brace'; readonly word: string }
  /** Markup without its other half, which prints as typed. */
  | { readonly kind: 'unpaired'; readonly source: string };

const NAME = String.raw`[\p{L}\p{N}_][\p{L}\p{M}\p{N}_-]*`;
const SPECIAL = /[\\*:{}<#]/g;
const ICON = /:(\p{L}[\p{L}\p{M}\p{N}_-]{0,99}):/uy;
const TAG = /<(\/?)(b|strong|i|em|br) ?\/?>/iy;
const DOUBLE_BRACES = /\{\{[^{}]*\}\}/y;
const PLACEHOLDER = new RegExp(String.raw`\{\s*(${NAME}(?:\.${NAME})*)\s*(?:,\s*(\w+)\s*)?([},]?)`, 'uy');
const FORM = /\s*(zero|one|two|few|many|other|=\d+)\s*\{/y;
const END = /\s*\}/y;

/** Splits card text into its words and its markup. Whether a placeholder means anything is for its card to say. */
export function parseCardText(text: string): Token[] {
  if (text.search(SPECIAL) < 0) return text === '' ? [] : [{ kind: 'text', text }];
  return new Parser(text).tokens(0) ?? [];
}

class Parser {
  private at = 0;
  /** Without this, plurals that are never closed would be tried again at every level. */
  private readonly failedAt = new Set<number>();

  constructor(private readonly text: string) {}

  /** Reads to the end or, inside a plural's form, past its closing brace; undefined if that never comes. */
  tokens(depth: number): Token[] | undefined {
    const tokens: (Token | Stars)[] = [];
    for (let openBraces = 0; ; ) {
      SPECIAL.lastIndex = this.at;
      const end = SPECIAL.test(this.text) ? SPECIAL.lastIndex - 1 : this.text.length;
      if (end > this.at) tokens.push({ kind: 'text', text: this.text.slice(this.at, end) });
      this.at = end;
      const character = this.text[end];
      if (character === undefined) return depth === 0 ? pairEmphasis(tokens) : undefined;
      if (character === '}' && depth > 0 && openBraces-- === 0) {
        this.at++;
        return pairEmphasis(tokens);
      }
      const token = this.special(character, depth);
      if (character === '{' && this.at <= end + 1) openBraces++;
      tokens.push(token ?? { kind: 'text', text: character });
      if (!token) this.at = end + 1;
    }
  }

  private special(character: string, depth: number): Token | Stars | undefined {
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
    const icon = this.match(ICON)?.[1];
    if (icon) return { kind: 'icon', name: icon };
    const [source, slash, tag] = this.match(TAG) ?? [];
    if (!source || !tag) return undefined;
    if (/br/i.test(tag)) return { kind: 'text', text: '\n' };
    return { kind: 'emphasis', style: /^[bs]/i.test(tag) ? 'bold' : 'italic', opens: !slash, source };
  }

  private escape(): Token | undefined {
    const next = this.text[this.at + 1];
    if (next === undefined || !'*:{<\\n'.includes(next)) return undefined;
    this.at += 2;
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
