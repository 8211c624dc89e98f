// Plants editorial slips in real card sets, and counts how many of them `check --editorial` finds.
// Usage: slips.mjs FOLDER... [--seed 1] [--rounds 6] [--list]
// Each FOLDER is a deck whose word list has been accepted. Its cards are in list.json, with an id and any of the
// fields name, subtypes (a list, or one text), text, flavor and artist. --list shows each miss, and each warning
// on a deck as it is.
import { appendFileSync, cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { parse, stringify } from 'yaml';
import { check } from '../dist/index.js';

const { values: options, positionals: folders } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: 'string', default: '1' },
    rounds: { type: 'string', default: '6' },
    list: { type: 'boolean' },
  },
});

let state = Number(options.seed);
function random() {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return state / 2 ** 32;
}
const pick = (items) => items[Math.floor(random() * items.length)];

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
}

const MARKUP = /<[^<>]*>|\[+[a-z_-]+\]+|\[\[|\]\]/g;
const WORD = /[\p{sc=Latin}\p{sc=Cyrillic}]+/gu;
const literal = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
const whole = (text) => new RegExp(`(?<!\\p{L})${literal(text)}(?!\\p{L})`, 'gu');

/** Each match of a pattern in the cards' fields, with a way to put something else there. */
const spots = (cards, pattern, fields = ['text', 'flavor'], hide = MARKUP) =>
  cards.flatMap((card) =>
    fields.flatMap((field) =>
      [card[field] ?? []].flat().flatMap((text, item) =>
        [...text.replace(hide, (tag) => '\0'.repeat(tag.length)).matchAll(pattern)].map((match) => ({
          card,
          match,
          put(words) {
            const changed = text.slice(0, match.index) + words + text.slice(match.index + match[0].length);
            card[field] = Array.isArray(card[field]) ? card[field].with(item, changed) : changed;
            return { cards: [card], what: `${match[0]} → ${words} in ${JSON.stringify(changed)}` };
          },
        })),
      ),
    ),
  );

/** Those whose words are on at least three cards. */
function usual(all, keyOf = ({ match }) => match[0]) {
  const groups = [...groupBy(all, keyOf).values()];
  return groups.filter((group) => new Set(group.map(({ card }) => card)).size >= 3).flat();
}

/** Drops, doubles, swaps or changes one letter. */
function mistyped(text) {
  const at = pick([...text.matchAll(/(?<=\p{L})\p{L}/gu)])?.index ?? 0;
  const [before, letter, after] = [text.slice(0, at), text[at], text.slice(at + 1)];
  const swapped = before.slice(0, -1) + letter + before.slice(-1) + after;
  const changed = pick([before + after, before + letter + letter + after, swapped, before + pick('aeinorst') + after]);
  return changed === text ? mistyped(text) : changed;
}

const change = (all, make) => {
  const spot = pick(all);
  return spot?.put(make(spot.match[0], spot.match));
};

const mentions = (cards) =>
  cards
    .filter(({ name }) => name?.length > 3 && cards.filter((card) => card.name === name).length === 1)
    .flatMap((named) => spots(cards, whole(named.name), ['text']).map((spot) => ({ ...spot, named })));

/** Renames a card that is mentioned. A deck that has been translated still has the old name in its catalogue. */
function rename(cards, history) {
  const all = mentions(cards);
  const { named } = pick(all) ?? {};
  if (!named) return undefined;
  const { id, name } = named;
  const words = cards.flatMap((card) => card.name?.match(/\p{L}{4,}/gu) ?? []);
  named.name = `${pick(words)} ${pick(words)}`;
  history?.push(`msgctxt "card.${id}.name"\nmsgid ${JSON.stringify(name)}\nmsgstr ""\n`);
  const touched = all.filter((spot) => spot.named === named).map(({ card }) => card);
  return { cards: [named, ...touched], what: `${name} → ${named.name} in ${JSON.stringify(touched[0].text)}` };
}

const DRAFTS = [
  'TODO',
  'TODO: balance',
  'TBD',
  '(tbd)',
  'Lorem ipsum dolor sit amet.',
  'FIXME',
  '[placeholder]',
  'XXX',
];
const OTHER_QUOTES = { '"': '”', "'": '’', '’': "'", '“': '"', '”': '"', '„': '"' };

const KINDS = {
  typo: (cards) => change(spots(cards, /[\p{sc=Latin}]{4,}/gu), mistyped),
  'doubled word': (cards) =>
    change(spots(cards, /(?<=^|\s)\p{sc=Latin}+(?= )/gu), (word) => `${word} ${word.toLowerCase()}`),
  'draft text': (cards) => change(spots(cards, /$|(?<= )\d+(?= )/g), (old) => (old ? 'TBD' : ` ${pick(DRAFTS)}`)),
  'lost bracket or quote': (cards) => change(spots(cards, /[()"“”„«»（）「」]/g), () => ''),
  'other quotes': (cards) => change(spots(cards, /["'’“”„]/g), (quote) => OTHER_QUOTES[quote]),
  'lost full stop': (cards) => {
    const ends = (field) => spots(cards, /(?<![.])[.。](?=["”“»)\0]*$)/g, [field]);
    const stopped = ['text', 'flavor'].filter(
      (field) => ends(field).length > cards.filter((card) => card[field]).length / 2,
    );
    return change(stopped.flatMap(ends), () => '');
  },
  'near value': (cards) => {
    const values = [...spots(cards, /\p{L}[\p{L} ]+\p{L}/gu, ['subtypes']), ...spots(cards, /.{4,}/g, ['artist'])];
    return change(usual(values), mistyped);
  },
  'one name twice': (cards) => {
    const named = cards.filter(({ name }) => name);
    const [card, other] = [pick(named), pick(named)];
    if (card?.name === other?.name) return undefined;
    const what = `${card.name} → ${other.name}`;
    card.name = other.name;
    return { cards: named.filter(({ name }) => name === other.name), what };
  },
  'misspelt mention': (cards) => change(mentions(cards), mistyped),
  'renamed card, in a catalogue': rename,
  'renamed card, no record': (cards) => rename(cards),
  'keyword unstyled': (cards) => {
    const styled = spots(cards, /<(b|i|strong|em)>([^<>]{3,25})<\/\1>|\[\[([^\]]+)\]\]/g, ['text'], /$^/g);
    const keywords = usual(styled).filter(({ match }) => /\p{L}{2}/u.test(match[0].replace(MARKUP, '')));
    return change(keywords, (_, [, tag, words, trait]) =>
      pick([words ?? trait, tag === 'i' || tag === 'em' ? `<b>${words}</b>` : `<i>${words ?? trait}</i>`]),
    );
  },
  'keyword in small letters': (cards) =>
    change(usual(spots(cards, /(?<=\p{Ll} \0*|\0)\p{Lu}\p{L}{2,}/gu, ['text'])), (word) => word.toLowerCase()),
  'banned wording': (cards) => change(spots(cards, WORD), (word) => pick([`${word} boneyard`, `Boneyard ${word}`])),
};

async function warningsOn(folder, cards, history = []) {
  const deck = mkdtempSync(join(tmpdir(), 'slips-'));
  cpSync(folder, deck, { recursive: true });
  const settings = parse(readFileSync(join(deck, 'cards.yaml'), 'utf8'));
  const style = { ...settings.style, prefer: { boneyard: 'discard pile' } };
  writeFileSync(join(deck, 'cards.yaml'), stringify({ ...settings, style }));
  writeFileSync(join(deck, 'list.json'), JSON.stringify(cards, undefined, 1));
  mkdirSync(join(deck, 'locales'), { recursive: true });
  appendFileSync(join(deck, 'locales/sv.po'), history.join('\n'));
  const { diagnostics } = await check(deck, { lang: settings.language });
  rmSync(deck, { recursive: true });
  return diagnostics;
}

const tally = new Map(Object.keys(KINDS).map((kind) => [kind, { planted: 0, caught: 0 }]));
// A message may count the other cards, and a slip elsewhere changes that count.
const identity = ({ card, code, message }) => `${card} ${code} ${message.replace(/\d+|\b(?:cards?|times?)\b/g, '')}`;
let cardCount = 0;
const clean = [];
for (const folder of folders) {
  const read = () => JSON.parse(readFileSync(join(folder, 'list.json'), 'utf8'));
  const before = await warningsOn(folder, read());
  const known = new Set(before.map(identity));
  cardCount += read().length;
  clean.push(...before);
  if (options.list)
    for (const { card, code, message } of before)
      console.log(`warning ${basename(folder)} ${card} ${code}: ${message}`);
  for (let round = 0; round < Number(options.rounds); round++) {
    let cards = read();
    const history = [];
    const slips = [];
    for (const [kind, plant] of Object.entries(KINDS)) {
      // No card takes two slips, so that a warning cannot count for both.
      const [trial, entries] = [structuredClone(cards), []];
      const slip = plant(trial, entries);
      const ids = slip?.cards.map(({ id }) => id);
      if (!slip || slips.some((each) => each.ids.some((id) => ids.includes(id)))) continue;
      cards = trial;
      history.push(...entries);
      slips.push({ kind, ids, what: slip.what });
    }
    const found = (await warningsOn(folder, cards, history)).filter((each) => !known.has(identity(each)));
    for (const { kind, ids, what } of slips) {
      const isCaught = found.some(({ card }) => ids.includes(card));
      tally.get(kind).planted++;
      if (isCaught) tally.get(kind).caught++;
      else if (options.list) console.log(`miss ${basename(folder)} ${ids[0]} ${kind}: ${what}`);
    }
  }
}

const total = (key) => [...tally.values()].reduce((sum, each) => sum + each[key], 0);
tally.set('all', { planted: total('planted'), caught: total('caught') });
for (const [kind, { planted, caught }] of tally)
  console.log(
    `${kind.padEnd(30)} ${caught} of ${planted}${planted ? `, ${((100 * caught) / planted).toFixed(1)}%` : ''}`,
  );
const byCode = [...groupBy(clean, ({ code }) => code)].map(([code, { length }]) => `${length} ${code}`);
console.log(`${cardCount} cards as they are: ${clean.length} warnings (${byCode.join(', ')})`);
