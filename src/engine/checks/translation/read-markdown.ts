import markdownIt, { type Token } from 'markdown-it';
import { emptyMarkup, GAP, type Markup, strayStars } from './markup.ts';
import { readTag, TAG } from './read-tag.ts';

const SLOT = /\ufdd0(\d+)\ufdd1/g;
const FIXED = /(\ufdd0\d+\ufdd1|:(?:\p{L}|\ufdd0)[\p{L}\p{M}\p{N}_\ufdd0\ufdd1-]*:|<br ?\/?>)/iu;
const STARS_HINT = 'if a letter follows them, move any punctuation outside them';

// Escapes stay apart from text, as they do when the rulebook is set.
const parser = markdownIt().disable(['text_join', 'strikethrough']);
parser.normalizeLink = (address) => address;
parser.validateLink = () => true;

/** Reads a passage of the rulebook. */
export function readMarkdown(text: string): Markup {
  const markup = emptyMarkup();
  const tags: string[] = [];
  const slotted = text.replace(TAG, (tag) => `\ufdd0${tags.push(tag) - 1}\ufdd1`);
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
    markup.flaws.push({ snippet: filled(written), message: 'these braces make no whole tag', hint });
  }
  for (const [snippet] of slotted.matchAll(/<!--/g))
    markup.flaws.push({ snippet, message: 'this would hide the text after it', hint: 'take it out' });

  const readText = (content: string) => {
    for (const [index, part] of content.split(FIXED).entries()) {
      if (index % 2 === 0) markup.words += part;
      else if (part.startsWith(':')) {
        markup.fixtures.push({ kind: 'icon', id: filled(part.slice(1, -1)), typed: filled(part) });
        markup.words += GAP;
      } else markup.words += part.startsWith('<') ? '\n' : (wordsOfTags[Number(part.slice(1, -1))] ?? '');
    }
    for (const [stars] of content.matchAll(/\*+/g)) markup.flaws.push(strayStars(stars, STARS_HINT));
    for (const [snippet] of content.matchAll(/<\/?(?:b|i|em|strong)>/gi))
      markup.flaws.push({
        snippet,
        message: `${snippet} would print in the rulebook`,
        hint: 'use **bold** or *italic*',
      });
  };
  const read = (token: Token) => {
    const target = token.attrGet('href') ?? token.attrGet('src');
    if (target !== null) {
      const id = filled(String(target));
      markup.fixtures.push({ kind: 'link', id: `${token.tag} ${id}`, typed: `(${id})` });
    }
    markup.hasBold ||= token.tag === 'strong';
    if (token.children) for (const child of token.children) read(child);
    else if (token.type === 'text') readText(token.content);
    else markup.words += token.type.endsWith('break') ? ' ' : token.content.replace(SLOT, GAP);
  };
  for (const token of parser.parseInline(slotted, {})) read(token);
  return markup;
}
