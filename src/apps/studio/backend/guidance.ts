// What a translator is told about one string: its notes, what must be kept, and the game's words in it.

import { unique } from '../../../engine/base/collections.ts';
import { ignoreProblems } from '../../../engine/base/problems.ts';
import { PARSE_MARKUP } from '../../../engine/checks/translation/markup.ts';
import { addedNoteLines } from '../../../engine/model/translation/catalogue.ts';
import { numbersByForm, pluralFormsOf, type SourceString } from '../../../engine/model/translation/strings.ts';
import type { Translation } from './translation.ts';

/** Something in the source that its translation must have too. */
export interface Kept {
  readonly typed: string;
  /** For a plural, this has the forms of the new language. */
  readonly insert: string;
  readonly isPlural?: boolean;
  /** If it is an icon. */
  readonly icon?: string;
}

const MOST_TERMS = 8;
const EXAMPLES = 4;

/** For each syntax: a whole plural, with its start, its forms and its end, and one form of it. */
const PLURALS = {
  'card-text': {
    whole: /(\{[^{},]+,\s*plural\s*,)((?:\s*=?\w+\s*\{(?:[^{}]|\{[^{}]*\})*\})+)\s*(\})/g,
    form: /(=?\w+)(\s*\{(?:[^{}]|\{[^{}]*\})*\})/g,
  },
  markdown: {
    whole: /(\{\{~?\s*plural\s+(?:\([^{}]*?\)|\S+))((?:\s+\w+=(?:"[^"]*"|'[^']*'))+)\s*(~?\}\})/g,
    form: /(\w+)(=(?:"[^"]*"|'[^']*'))/g,
  },
};

function pluralsIn({ text, syntax }: SourceString, language: string): Kept[] {
  const { whole, form } = PLURALS[syntax];
  return Array.from(text.matchAll(whole), ([typed, start, written = '', end]) => {
    const words = new Map(Array.from(written.matchAll(form), ([, name = '', words]) => [name, words]));
    const names = [...[...words.keys()].filter((name) => name.startsWith('=')), ...pluralFormsOf(language)];
    const forms = names.map((name) => name + (words.get(name) ?? words.get('other') ?? ''));
    return { typed, insert: `${start} ${forms.join(' ')}${end}`, isPlural: true };
  });
}

function keptIn(string: SourceString, { language, notation, project }: Translation): Kept[] {
  const { text, syntax } = string;
  const icons = project.icons.lookingAhead();
  const parts = PARSE_MARKUP[syntax](text).fixedParts.flatMap((part) => {
    const { id, typed, kind, mayBeText } = part;
    if ('forms' in part || (mayBeText && !icons.need(id, () => ({ file: '' }), ignoreProblems))) return [];
    return { typed, insert: typed, icon: kind === 'icon' && !id.includes('{') ? id : undefined };
  });
  const own = notation
    .for(string)
    .usedIn(text)
    .map((typed) => ({ typed, insert: typed, icon: /^:([^:]+):$/.exec(notation.replace(typed))?.[1] }));
  const all = [...pluralsIn(string, language), ...parts, ...own].filter(
    ({ typed }) => typed.trim() && text.includes(typed),
  );
  return [...new Map(all.map((each) => [each.typed, each])).values()].sort(
    (one, other) => text.indexOf(one.typed) - text.indexOf(other.typed),
  );
}

/** In a script with capitals, a name starts a word, and may have a short ending. */
function mentions(text: string, name: string): boolean {
  if (!text.includes(name)) return false;
  const literal = name.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
  return new RegExp(`(?<!\\p{LC})${literal}\\p{LC}{0,2}(?!\\p{LC})`, 'u').test(text);
}

/** The names of cards and terms that a string has, and what the same words became elsewhere. */
function termsIn({ key, text, syntax }: SourceString, { strings, rows, inherited }: Translation) {
  const words = PARSE_MARKUP[syntax](text).words.toLowerCase();
  const found = new Map<string, { source: string; translation: string }>();
  const consider = (other: SourceString, translation: string) => {
    const isSame = other.text === text;
    if (isSame ? translation : other.isName && mentions(words, other.text.toLowerCase()))
      found.set(`${other.text}\n${translation}`, { source: other.text, translation });
  };
  for (const other of strings.values()) if (other.key !== key) consider(other, rows.get(other.key)?.translation ?? '');
  for (const { source, text } of inherited.names()) consider(source, text);
  return [...found.values()].sort((one, other) => other.source.length - one.source.length).slice(0, MOST_TERMS);
}

export function guidanceFor(string: SourceString, translation: Translation) {
  const { language, entries } = translation;
  const note = entries.get(string.key)?.note;
  const kept = keptIn(string, translation);
  const forms = kept.some(({ isPlural }) => isPlural) ? pluralFormsOf(language) : [];
  return {
    key: string.key,
    kept,
    terms: termsIn(string, translation),
    /** About how many characters fit. */
    room: Number(/Room for about (\d+)/.exec(note ?? '')?.[1]) || undefined,
    notes: unique(addedNoteLines(note)),
    forms: forms.map((name) => ({
      name,
      numbers:
        numbersByForm(language)
          .get(name)
          ?.slice(0, EXAMPLES + 1) ?? [],
    })),
  };
}

export type Guidance = ReturnType<typeof guidanceFor>;
