import type { Token as MarkdownToken } from 'markdown-it';
import markdownIt from 'markdown-it';
import type { Code } from '../../base/codes.ts';
import { remembering } from '../../base/collections.ts';
import type { Report } from '../../base/problems.ts';
import type { Placeholder, Token } from '../../model/card-text/markup.ts';
import { parseCardText } from '../../model/card-text/parse.ts';
import { FOOTNOTE_LABEL, FOOTNOTE_MARK, PICTURE_SETTINGS } from '../../model/translation/rulebook-strings.ts';
import type { DeckNotation, SourceString, Translated } from '../../model/translation/strings.ts';

/** A string with its up-to-date translation. */
export interface TranslationPair extends Translated {
  readonly source: SourceString;
  readonly report: Report;
}

export interface ParsedPair extends TranslationPair {
  readonly original: Markup;
  readonly translation: Markup;
  readonly notation: DeckNotation;
}

export interface LanguagePair {
  readonly source: string;
  readonly target: string;
}

/** Something that a translation must keep as it is. */
export interface FixedPart {
  readonly kind: 'icon' | 'placeholder' | 'tag' | 'block tag' | 'link' | 'footnote';
  /** The same for `{n}` and for a plural of n. */
  readonly id: string;
  /** As it was typed; of a plural, only the start. */
  readonly typed: string;
  /** A plural with no `#` chooses words, and prints no value. */
  readonly isSilent?: boolean;
  /** In `Wood:Cloth:String`, `:Cloth:` is text unless there is such an icon. */
  readonly mayBeText?: boolean;
}

interface Plural extends FixedPart {
  /** For each form, whether it has a `#`. */
  readonly forms: ReadonlyMap<string, boolean>;
}

interface MarkupError {
  readonly snippet: string;
  readonly message: string;
  readonly hint: string;
}

/** A string taken apart, in the same way for card text and for the rulebook. */
export interface Markup {
  /** What prints, with a `GAP` for each fixed part, and every form of a plural. */
  words: string;
  hasBold: boolean;
  /** How many items of lists, and how many rules across the text. */
  readonly parts: Record<'item' | 'rule', number>;
  readonly fixedParts: FixedPart[];
  readonly plurals: Plural[];
  /** The likeliest cause comes first. */
  readonly errors: MarkupError[];
}

export const howToWaive = (code: Code) => `if it is meant, add the comment "allow: ${code}" and the reason`;

const GAP = '\ufffc';

/** The preview checks a catalogue after every save, when nearly all its texts are as they were. */
export const PARSE_MARKUP = { 'card-text': remembering(readCardText), markdown: remembering(readPassage) };

const emptyMarkup = (): Markup => ({
  words: '',
  hasBold: false,
  parts: { item: 0, rule: 0 },
  fixedParts: [],
  plurals: [],
  errors: [],
});

function strayBraces(text: string): MarkupError[] {
  const open: number[] = [];
  const errors: MarkupError[] = [];
  for (const { 0: brace, index } of text.matchAll(/\\.|[{}]/g)) {
    if (brace === '{' || brace === '\\{') open.push(index);
    else if (brace === '}' && open.pop() === undefined) {
      const snippet = /\S*$/.exec(text.slice(Math.max(0, index - 40), index + 1))?.[0] ?? brace;
      errors.push({ snippet, message: 'this } closes nothing', hint: 'take it out, or add the { that it closes' });
    }
  }
  for (const index of open.filter((at) => text[at] === '{')) {
    const snippet = /^\S*/.exec(text.slice(index, index + 40))?.[0] ?? '{';
    errors.push({ snippet, message: 'this { is never closed', hint: 'add its }, as in the source text' });
  }
  return errors;
}

const strayStars = (snippet: string, hint: string): MarkupError => ({
  snippet,
  message: 'these stars would print, since they do not pair up',
  hint: `put them right against both ends of the words, as in **word**; ${hint}`,
});

const CARD_STARS_HINT = 'inside a word, use <b>word</b> or <i>word</i>';

function readCardText(text: string): Markup {
  const markup = emptyMarkup();
  // A star that is escaped is meant to print, so it is hidden from the check for stray ones.
  const masked = text.replace(/\\.|&(?:ast|midast|#0*42|#x0*2a);/gi, (typed) => (/^&|\*$/.test(typed) ? '∗' : typed));
  readTokens(parseCardText(masked), markup);
  markup.errors.push(...strayBraces(text));
  return markup;
}

function readTokens(tokens: readonly Token[], markup: Markup): void {
  for (const token of tokens) {
    if (token.kind === 'text') {
      markup.words += token.text;
      for (const [stars] of token.text.matchAll(/\*+/g)) markup.errors.push(strayStars(stars, CARD_STARS_HINT));
    } else if (token.kind === 'emphasis') {
      markup.hasBold ||= token.style === 'bold';
      // Two cubed is not 23.
      if (token.style === 'superscript' || token.style === 'subscript') markup.words += GAP;
    } else if (token.kind === 'block') {
      markup.words += '\n';
      if (token.opens && (token.type === 'item' || token.type === 'rule')) markup.parts[token.type]++;
    } else if (token.kind === 'unknown-tag') markup.words += token.source.replace(/\s.*/s, '>');
    else if (token.kind === 'unpaired') {
      const snippet = token.source;
      const tag = { snippet, message: `${snippet} has no partner`, hint: 'add the other half, as in <b>word</b>' };
      markup.errors.push(snippet.startsWith('<') ? tag : strayStars(snippet, CARD_STARS_HINT));
    } else if (token.kind === 'brace') {
      const { word } = token;
      markup.errors.push({
        snippet: `{${word}`,
        message: `the placeholder that starts with {${word} is not complete`,
        hint: 'close every brace. A plural is {name, plural, one {…} other {…}}: keep its plain commas and English keywords, and the form "other"',
      });
    } else {
      markup.words += GAP;
      if (token.kind === 'icon')
        markup.fixedParts.push({ kind: 'icon', id: token.name, typed: `:${token.name}:`, mayBeText: token.mayBeText });
      if (token.kind === 'value') readPlaceholder(token, markup);
    }
  }
}

function readPlaceholder({ path, format, forms, source }: Placeholder, markup: Markup): void {
  const id = path.join('.');
  if (forms) readPlural({ kind: 'placeholder', id, typed: source.slice(0, source.indexOf(',')) }, forms, markup);
  else markup.fixedParts.push({ kind: 'placeholder', id: format ? `${id}, ${format}` : id, typed: source });
}

function readPlural(head: FixedPart, forms: ReadonlyMap<string, readonly Token[]>, markup: Markup): void {
  const hasNumber = new Map(Array.from(forms, ([name, form]) => [name, form.some(({ kind }) => kind === 'number')]));
  const plural = { ...head, forms: hasNumber, isSilent: ![...hasNumber.values()].includes(true) };
  markup.plurals.push(plural);
  // Only one form prints, so an icon that is in each of them counts once.
  const kept: FixedPart[] = [plural];
  const { item, rule } = markup.parts;
  for (const form of forms.values()) {
    const start = markup.fixedParts.length;
    Object.assign(markup.parts, { item, rule });
    readTokens(form, markup);
    markup.words += GAP;
    const earlier = kept.filter(({ kind }) => kind === 'icon').map(({ typed }) => typed);
    for (const part of markup.fixedParts.splice(start)) {
      const at = earlier.indexOf(part.typed);
      if (at < 0) kept.push(part);
      else earlier.splice(at, 1);
    }
  }
  markup.fixedParts.push(...kept);
}

const SLOT = /\ufdd0(\d+)\ufdd1/g;
const FIXED = new RegExp(
  String.raw`(\ufdd0\d+\ufdd1|:(?:\p{L}|\ufdd0)[\p{L}\p{M}\p{N}_\ufdd0\ufdd1-]*:|<br ?\/?>|${FOOTNOTE_MARK})`,
  'iu',
);
const AFTER_PICTURE = new RegExp(String.raw`\)${PICTURE_SETTINGS}`, 'g');
const MARKDOWN_STARS_HINT = 'if a letter follows them, move any punctuation outside them';

// Escapes stay apart from text, as they do when the rulebook is set.
const parser = markdownIt().disable(['text_join', 'strikethrough']);
parser.normalizeLink = (address) => address;
parser.validateLink = () => true;

function readPassage(text: string): Markup {
  const markup = emptyMarkup();
  const fail = (snippet: string, message: string, hint: string) => markup.errors.push({ snippet, message, hint });
  const tags: string[] = [];
  // A footnote's own label is put back when it prints, whatever the translator made of it.
  const unlabelled = text.trimStart().replace(FOOTNOTE_LABEL, '').replace(AFTER_PICTURE, ')');
  const slotted = unlabelled.replace(TAG, (tag) => `\ufdd0${tags.push(tag) - 1}\ufdd1`);
  const filled = (written: string) => written.replace(SLOT, (_, index) => tags[Number(index)] ?? '');
  // Tags are read first, since Handlebars runs them wherever in the Markdown they stand.
  const wordsOfTags = tags.map((tag) => {
    markup.words = GAP;
    readTag(tag, markup);
    return markup.words;
  });
  markup.words = '';

  for (const [written] of slotted.matchAll(/[^\s{}]{0,40}(?:\{\{|(?<!\\)[{}])\S{0,40}/g)) {
    const hint = 'a tag has two braces at each end, and straight quotes in pairs: copy it from the source text';
    fail(filled(written), 'these braces make no whole tag', hint);
  }
  for (const [snippet] of slotted.matchAll(/<!--/g)) fail(snippet, 'this would hide the text after it', 'take it out');

  for (const [index] of [...slotted.matchAll(/(?<!\\)\^\[(?!\^)/g)].entries())
    markup.fixedParts.push({ kind: 'footnote', id: `^[${index}]`, typed: '^[…]' });

  const readText = (content: string) => {
    for (const [index, part] of content.split(FIXED).entries()) {
      if (index % 2 === 0) markup.words += part;
      else if (part.startsWith('[')) {
        markup.fixedParts.push({ kind: 'footnote', id: filled(part).toLowerCase(), typed: filled(part) });
        markup.words += GAP;
      } else if (part.startsWith(':')) {
        markup.fixedParts.push({ kind: 'icon', id: filled(part.slice(1, -1)), typed: filled(part) });
        markup.words += GAP;
      } else markup.words += part.startsWith('<') ? '\n' : (wordsOfTags[Number(part.slice(1, -1))] ?? '');
    }
    for (const [stars] of content.matchAll(/\*+/g)) markup.errors.push(strayStars(stars, MARKDOWN_STARS_HINT));
    for (const [snippet] of content.matchAll(/<\/?(?:b|i|em|strong)>/gi))
      fail(snippet, `${snippet} would print in the rulebook`, 'use **bold** or *italic*');
  };
  const read = (token: MarkdownToken) => {
    const target = token.attrGet('href') ?? token.attrGet('src');
    if (target !== null) {
      const id = filled(String(target));
      markup.fixedParts.push({ kind: 'link', id: `${token.tag} ${id}`, typed: `(${id})` });
    }
    markup.hasBold ||= token.tag === 'strong';
    if (token.children) for (const child of token.children) read(child);
    else if (token.type === 'text') readText(token.content);
    else markup.words += token.type.endsWith('break') ? ' ' : token.content.replace(SLOT, GAP);
  };
  for (const token of parser.parseInline(slotted, {})) read(token);
  return markup;
}

const STRING = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`;
const TAG = new RegExp(String.raw`\\?\{\{(?:${STRING}|[^{}"'])*\}\}`, 'g');
const STRINGS = new RegExp(STRING, 'g');
const FORMS = new RegExp(String.raw` ([^\s=()]+)=(${STRING})`, 'g');
const PLURAL = new RegExp(String.raw`^plural (\(.*\)|[^\s()]+)((?: [^\s=()]+=(?:${STRING}))+)$`);
const PLURAL_HINT = 'write {{plural name one="…" other="…"}}, with the forms\' English names, and "other" among them';

/** What is between the braces, without the spaces that make no difference. */
const insideOf = (tag: string) =>
  tag
    .replace(/^\{\{~?|~?\}\}$/g, '')
    .replace(
      new RegExp(String.raw`(${STRING})|\s*(=)\s*|(\()\s+|\s+(\))|\s+`, 'g'),
      (_, ...kept) => kept.slice(0, 4).join('') || ' ',
    )
    .trim();

/** Reads one Handlebars tag of the rulebook. */
function readTag(typed: string, markup: Markup): void {
  const inside = insideOf(typed);
  const code = inside.replace(STRINGS, '');
  const [, value, forms] = PLURAL.exec(inside) ?? [];
  const fail = (message: string, hint: string) => markup.errors.push({ snippet: typed, message, hint });
  if (/[“”„‘’‚«»「」]/.test(code)) fail('this tag has curly quotes', 'use straight ones ("), as the source text does');
  else if (/\p{Cf}/u.test(code)) fail('this tag has an invisible character in it', 'copy it from the source text');
  else if (value && forms) {
    const texts = Array.from(forms.matchAll(FORMS), ([, name, text = '']) => `${name} {${text.slice(1, -1)}}`);
    const [token, ...rest] = parseCardText(`{number, plural, ${texts.join(' ')}}`);
    const head = { kind: 'tag', id: value.replace(/^\((.*)\)$/, '$1'), typed } as const;
    if (token?.kind === 'value' && token.forms && rest.length === 0) readPlural(head, token.forms, markup);
    else fail('this plural cannot be read', PLURAL_HINT);
  } else {
    if (/^plural\b/.test(inside)) fail('this plural cannot be read', PLURAL_HINT);
    const id = inside.replace(STRINGS, (text) => `"${text.slice(1, -1)}"`);
    markup.fixedParts.push({ kind: /^([#/^]|else\b)/.test(id) ? 'block tag' : 'tag', id, typed });
  }
}
