// A game's own way of writing, and the lines of `replace:` that would turn it into card text.
import { unique } from '../base/collections.ts';
import type { Host } from '../base/host.ts';
import { listed } from '../base/messages.ts';
import { isObject, placeOf } from '../base/values.ts';
import type { Token, UnknownTag } from '../model/card-text/markup.ts';
import { parseCardText, replacer } from '../model/card-text/parse.ts';
import type { GameNotation } from '../model/card-text/resolve.ts';
import type { Game } from '../model/game.ts';
import { isMainFile } from '../model/read/read-deck.ts';
import { gameIconNames } from '../scene/game-icons.ts';

const MARKS = [
  /[@[]?\[\p{L}[\p{L}\p{N}_ .-]{0,24}\]\]?/u, // [coin], [[Elite]] and CardMaker's @[coin]
  /\{\{[^{}\n]{1,30}\}\}/u, // {{WATER}}
  /\{[A-Z][A-Z/]{0,2}\}/u, // {T}
  /<\*?\p{L}[\p{L}_-]{0,24}\*?>/u, // <VP>
  /(?<!\S)~\p{L}{2,24}/u, // ~gold
  /(?<![^\s("„«])\\[a-zA-Z]{2,24}(?![\w.]*[\\.]\w)(?:\{\}?)?/u, // LaTeX's \emph{, and not a path
];
const MARK = new RegExp(MARKS.map(({ source }) => source).join('|'), 'gu');
const MOST_LINES = 12;
/** A mark on fewer cards than this may only be an aside in brackets. */
const FEWEST_USES = 3;

/** What card databases mean by these. */
const USUAL = new Map(
  Object.entries({
    '<n>': '<br>',
    '<line>': '<hr>',
    '[x]': '',
    '[[': '<b><i>',
    ']]': '</i></b>',
    '[coin]': ':two-coins:',
    '\\emph{': '<i>',
    '\\textit{': '<i>',
    '}': '</i>',
  }),
);

interface Survey {
  readonly tags: Map<string, UnknownTag>;
  /** With the number of texts that have each, the commonest first. */
  readonly marks: [mark: string, uses: number][];
}

export function* textsIn(value: unknown): Generator<string> {
  if (typeof value === 'string') yield value;
  else if (isObject(value)) for (const part of Object.values(value)) yield* textsIn(part);
}

/** Markup that is understood counts as a line break, so that no mark is found across it. */
function printedAs(token: Token): string {
  if (token.kind === 'text') return token.text;
  if (token.kind === 'value') return token.source;
  return token.kind === 'brace' ? '{' : '\n';
}

function survey({ cards, settings }: Game): Survey {
  const replace = replacer(settings.replace);
  const tags = new Map<string, UnknownTag>();
  const marks = new Map<string, number>();
  for (const typed of textsIn(cards.map(({ fields }) => fields))) {
    const text = replace(typed);
    if (!/[[{<~\\]/.test(text)) continue;
    let printed = '';
    for (const token of parseCardText(text)) {
      if (token.kind === 'unknown-tag' && !tags.has(token.source)) tags.set(token.source, token);
      printed += printedAs(token);
    }
    const found = Array.from(printed.matchAll(MARK), ([mark]) => (mark.startsWith('[[') ? '[[' : mark));
    for (const mark of new Set(found)) marks.set(mark, (marks.get(mark) ?? 0) + 1);
  }
  return { tags, marks: [...marks].sort(([, one], [, other]) => other - one) };
}

/** The field that a mark asks for, if it is another program's placeholder, such as `{{ name }}` or `@[name]`. */
function fieldIn(mark: string, { cards }: Game): string | undefined {
  const field = /^\{\{\s*(\w+)\s*\}\}$/.exec(mark)?.[1] ?? /^@\[(\w+)\]$/.exec(mark)?.[1]?.toLowerCase();
  return field && cards.some(({ fields }) => fields[field] !== undefined) ? field : undefined;
}

/** An icon of that name if there is one, or else the word in bold. */
function guessFor(host: Host, mark: string, game: Game): string {
  const field = fieldIn(mark, game);
  if (field) return `{${field}}`;
  const usual = USUAL.get(mark.toLowerCase().replace(/^@/, ''));
  if (usual !== undefined) return usual;
  const attribute = mark.replace(/^.*(?:class|src)=.(?:[^"']*[ /])?/, '');
  const quoted = /(?:icon-|fa-)?([\p{L}\p{N}_ -]+)(?:\.\w+)?["']/u.exec(attribute)?.[1];
  const words = (quoted ?? mark).replace(/[^\p{L}\p{N}/]+/gu, ' ').trim();
  const name = words.toLowerCase().replaceAll(' ', '-');
  const icon = [...gameIconNames(host)].find((each) => each === name || each === `${name}s`);
  return icon ? `:${icon}:` : `<b>${words}</b>`;
}

function linesToAdd(host: Host, game: Game, tags: Iterable<UnknownTag>, marks: Survey['marks']): string {
  const pairs = new Map<string, string>();
  const add = (typed: string, meant?: string) => pairs.set(typed, meant ?? guessFor(host, typed, game));
  for (const { source, end } of tags) {
    add(source, end && '<b>');
    if (end) add(end, '</b>');
  }
  for (const [mark] of marks.slice(0, MOST_LINES)) {
    if (!pairs.has(mark)) add(mark);
    if (mark === '[[') add(']]');
    if (mark.endsWith('{') && USUAL.has(mark)) add('}');
  }
  const lone = loneFile(game);
  const lines = [...pairs].map(([typed, meant]) => `  ${JSON.stringify(typed)}: ${JSON.stringify(meant)}`);
  const head = lone
    ? `save these lines as cards.yaml beside the file, and build that:\ncards: ${JSON.stringify(lone)}`
    : `add these lines to ${game.files?.[0]?.path ?? 'cards.yaml'}:`;
  return [head, 'replace:', ...lines].join('\n');
}

/** The path of a deck that is only a file of cards, and so has no place for a setting. */
function loneFile({ settings, files }: Game): string | undefined {
  const path = files?.[0]?.path;
  const hasSettings = Object.entries(settings).some(([name, value]) => name !== 'cards' && value !== undefined);
  return hasSettings || path === undefined || isMainFile(path) ? undefined : path;
}

/** A note on notation that many cards have. It prints as its author typed it, so it is not a warning. */
export function notationNote(host: Host, game: Game): string | undefined {
  const { tags, marks } = survey(game);
  const common = marks.filter(([mark, uses]) => uses >= FEWEST_USES || fieldIn(mark, game));
  // The warning about a tag shows these lines too.
  if (tags.size > 0 || common.length === 0) return undefined;
  const names = common.slice(0, 3).map(([mark]) => (mark === '[[' ? '[[…]]' : mark));
  const subject = listed(common.length > names.length ? [...names, 'the like'] : names, 'and');
  const lines = linesToAdd(host, game, [], common);
  return `${subject} ${common.length > 1 ? 'print' : 'prints'} as typed. For icons or bold words instead, ${lines}`;
}

export function notationOf(host: Host, game: Game): GameNotation {
  const { replace = {} } = game.settings;
  let surveyed: Survey | undefined;
  return {
    isForeign: loneFile(game) !== undefined,
    replace: replacer(replace),
    placeOf(snippet) {
      const typed = Object.keys(replace).find((each) => replace[each]?.includes(snippet));
      return typed === undefined ? undefined : placeOf(replace, typed, snippet);
    },
    describe(tag) {
      surveyed ??= survey(game);
      const tags = surveyed.tags.has(tag.source) ? [...surveyed.tags.values()].slice(0, MOST_LINES) : [tag];
      const names = listed(unique(tags.map(({ source }) => source.replace(/[\s=].*/s, ' …>'))), 'and');
      return [
        `card text has no ${names}, so ${tags.length > 1 ? 'they print' : 'it prints'} as typed`,
        `to say what is meant, ${linesToAdd(host, game, tags, surveyed.marks)}`,
      ];
    },
  };
}
