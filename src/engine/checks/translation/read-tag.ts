import { parseCardText } from '../../model/card-text/parse.ts';
import type { Markup } from './markup.ts';
import { readPlural } from './read-card-text.ts';

const STRING = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`;
export const TAG = new RegExp(String.raw`\\?\{\{(?:${STRING}|[^{}"'])*\}\}`, 'g');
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

/** Reads one Handlebars tag. */
export function readTag(typed: string, markup: Markup): void {
  const inside = insideOf(typed);
  const code = inside.replace(STRINGS, '');
  const [, value, forms] = PLURAL.exec(inside) ?? [];
  const flaw = (message: string, hint: string, snippet = typed) => markup.flaws.push({ snippet, message, hint });
  if (/[“”„‘’‚«»「」]/.test(code)) flaw('this tag has curly quotes', 'use straight ones ("), as the source text does');
  else if (/\p{Cf}/u.test(code)) flaw('this tag has an invisible character in it', 'copy it from the source text');
  else if (value && forms) {
    const texts = Array.from(forms.matchAll(FORMS), ([, name, text = '']) => `${name} {${text.slice(1, -1)}}`);
    const [token, ...rest] = parseCardText(`{number, plural, ${texts.join(' ')}}`);
    const head = { kind: 'tag', id: value.replace(/^\((.*)\)$/, '$1'), typed } as const;
    if (token?.kind === 'value' && token.forms && rest.length === 0) readPlural(head, token.forms, markup);
    else flaw('this plural cannot be read', PLURAL_HINT);
  } else {
    if (/^plural\b/.test(inside)) flaw('this plural cannot be read', PLURAL_HINT);
    const id = inside.replace(STRINGS, (text) => `"${text.slice(1, -1)}"`);
    markup.fixtures.push({ kind: /^([#/^]|else\b)/.test(id) ? 'block tag' : 'tag', id, typed });
  }
}
