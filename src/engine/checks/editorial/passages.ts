// Finds the words that print. Only drawing tells which fields do, since templates choose them.
import { groupBy, remember } from '../../base/collections.ts';
import { attempt, describePlace, ignoreProblems, type Place, startInExcerpt } from '../../base/problems.ts';
import { isObject, type Key, placeOf } from '../../base/values.ts';
import type { Inline } from '../../layout/rulebook/blocks.ts';
import { printedAt } from '../../model/card-text/printed-values.ts';
import { resolvePhrase } from '../../model/card-text/resolve.ts';
import { Phrase } from '../../model/card-text/runs.ts';
import type { Card } from '../../model/game.ts';
import { hasWords } from '../../model/translation/strings.ts';
import type { Edition } from '../../template/edition.ts';
import { OBJECT, type Passage, type PassageRun } from './check.ts';

/** A text in a card or in the rules model. */
interface Leaf {
  readonly field: string;
  readonly text: string;
  readonly isItem: boolean;
  place(snippet?: string): Place;
}

type About = Pick<Passage, 'kind' | 'card' | 'field'> & { readonly markup?: string };

/** A shorter piece of a field may as well be a label that happens to occur in it. */
const SHORTEST_EXCERPT = 12;
/** How many characters on each side of a slip tell it from its like. */
const NEIGHBOURS = 12;
/** What a template's own words have in place of each value and element. */
const INSERT = /\ufdd0/g;

/** `printed` are the phrases that were set in type when the whole edition was drawn. */
export async function passagesOf(edition: Edition, printed: Iterable<Phrase>): Promise<Passage[]> {
  const all = [...drawnPassages(edition, printed), ...(await rulebookPassages(edition))];
  const isWritten = writtenIn(edition);
  return all.filter((passage) => hasWords(passage.text) && isWritten(passage));
}

/** Leaves out Scrollwork's own words and a base game's, and those that a translation has left as they were. */
function writtenIn({ project: { game, templates, rulebook, translation } }: Edition) {
  // An expansion counts as a translation in its own language too, if its base game is in another.
  const isOwn = game.base !== undefined && game.language === game.settings.language;
  const own = new Set([...templates.all(), rulebook].map((template) => template?.source.file));
  const columns = game.languageFields ?? [];
  const isInColumn = ({ card, markup }: Passage) =>
    columns.some(({ field }) => String(card?.fields[field]).trim() === markup.trim());
  return (passage: Passage) => {
    const { file } = passage.place();
    if (file === '' || game.isBaseFile?.(file)) return false;
    if (translation && !isOwn) return file.endsWith('.po') || isInColumn(passage);
    return passage.kind !== 'label' || own.has(file) || !file.endsWith('.hbs');
  };
}

function leavesOf(owner: object, path = '', leaves: Leaf[] = []): Leaf[] {
  for (const [name, value] of Object.entries(owner)) {
    const isItem = Array.isArray(owner);
    const key: Key = isItem ? Number(name) : name;
    const field = isItem ? path : path ? `${path}.${name}` : name;
    if (isObject(value)) leavesOf(value, field, leaves);
    else if (typeof value === 'string') {
      const place = (snippet?: string) => placeOf(owner, key, snippet);
      leaves.push({ field, isItem, text: value, place, ...printedAt(owner, key) });
    }
  }
  return leaves;
}

/** The texts that a phrase prints: itself, a list that it joins, or one that a helper has cut or put in capitals. */
function sourcesOf({ text, place }: Phrase, leaves: readonly Leaf[], mayBeChanged: boolean): readonly Leaf[] {
  const same = leaves.filter((leaf) => leaf.text === text);
  if (same.length > 1) {
    const at = describePlace(place());
    return [same.find((leaf) => describePlace(leaf.place()) === at) ?? same[0] ?? []].flat();
  }
  if (same.length > 0 || !mayBeChanged) return same;
  const shown = text.trim().toLowerCase();
  const items = shown.split(/\s*[,;\n]\s*/);
  return leaves.filter((leaf) => {
    const typed = leaf.text.trim().toLowerCase();
    if (leaf.isItem && (items.includes(typed) || shown.split('\n').includes(typed))) return true;
    return typed === shown ? leaf.field !== 'id' : shown.length >= SHORTEST_EXCERPT && typed.includes(shown);
  });
}

function drawnPassages(edition: Edition, printed: Iterable<Phrase>): Passage[] {
  const { game, rules } = edition.project;
  const cards = new Map<object, Card>(game.cards.map((card) => [card.fields, card]));
  const leaves = new Map<Card, Leaf[]>();
  const terms = groupBy(leavesOf(rules?.data ?? {}), ({ text }) => text);
  const found = new Map<Leaf | string, Passage>();
  const read = (phrase: Phrase, about: About) => {
    const runs = attempt(ignoreProblems, () => resolvePhrase(phrase, edition.resources.text, ignoreProblems)) ?? [];
    const inlines = runs.map((run) => ({
      ...run,
      place: run.phrase.place,
      isQuoted: run.phrase.text !== phrase.text,
    }));
    return passageOf(edition, inlines, { ...about, markup: phrase.text.replace(INSERT, OBJECT) }, phrase.place);
  };
  for (const phrase of printed) {
    if (!hasWords(phrase.text)) continue;
    const card = phrase.isField ? cards.get(phrase.values) : undefined;
    const fields = card ? remember(leaves, card, () => leavesOf(card.fields)) : [];
    const term = phrase.isField ? sourcesOf(phrase, terms.get(phrase.text) ?? [], false) : [];
    const own = sourcesOf(phrase, fields, term.length === 0);
    for (const leaf of own.length > 0 ? own : term) {
      const about: About =
        own.length > 0 ? { kind: 'field', card, field: leaf.field } : { kind: 'term', field: leaf.field };
      remember(found, leaf, () => read(new Phrase(leaf.text, phrase.values, leaf.place, true), about));
    }
    if (own.length + term.length > 0) continue;
    const place = phrase.place();
    const isOnCard = card && !place.file.endsWith('.hbs');
    remember(found, `${describePlace(place)} ${phrase.text}`, () =>
      read(phrase, { kind: 'label', card: isOnCard ? card : undefined }),
    );
  }
  return [...found.values()];
}

const isInline = (value: unknown): value is Inline => isObject(value) && 'text' in value && 'place' in value;

async function rulebookPassages(edition: Edition): Promise<Passage[]> {
  const { rulebook } = edition.project;
  if (!rulebook) return [];
  const { readRulebook } = await import('../../layout/rulebook/read-rulebook.ts');
  const passages: Passage[] = [];
  const notes = new Set<{ blocks: unknown }>();
  const walk = (value: unknown, field?: string): void => {
    if (Array.isArray(value) && value.length > 0 && value.every(isInline)) {
      // A page's number and a picture stand where a word would.
      const words = value.map((inline) => (inline.pageOf || inline.picture ? { ...inline, text: OBJECT } : inline));
      passages.push(passageOf(edition, words, { kind: 'rulebook', field }));
      for (const { note } of value) if (note) notes.add(note);
    } else if (isObject(value) && !('fields' in value || 'program' in value)) {
      // The paragraphs of a list's items and of call-outs go by what holds them.
      const kind = 'kind' in value && !(field && value.kind === 'paragraph') ? String(value.kind) : field;
      for (const inner of Object.values(value)) walk(inner, kind);
    }
  };
  const manuscript = readRulebook(edition, rulebook);
  walk([manuscript?.titleBlock, manuscript?.blocks]);
  for (const { blocks } of notes) walk(blocks, 'footnote');
  return passages;
}

/** A short word may stand in a text many times, so it is looked for with its neighbours. */
function placeIn({ text, place }: PassageRun, start: number, length: number): Place {
  const typed = text.slice(start, start + length);
  const before = /[^\n]*$/.exec(text.slice(Math.max(0, start - NEIGHBOURS), start))?.[0] ?? '';
  const wide = before + typed + /^[^\n]*/.exec(text.slice(start + length, start + length + NEIGHBOURS))?.[0];
  const found = place(wide);
  const from = startInExcerpt(found);
  if (!found.excerpt?.startsWith(wide, from)) return place(typed);
  const at = from + before.length;
  return { ...found, ...(found.cell ? { inCell: at } : { column: at + 1 }), length: typed.length };
}

function passageOf({ problems }: Edition, inlines: readonly Inline[], about: About, whole?: Phrase['place']): Passage {
  let text = '';
  const runs = inlines.map(({ text: typed, isIcon, bold = false, italic = false, look, isQuoted = false, place }) => {
    const own = isIcon ? OBJECT : typed.replace(INSERT, OBJECT).replaceAll('\u2028', '\n');
    const start = text.length;
    text += own;
    return { text: own, start, icon: isIcon ? typed : undefined, bold, italic, look, isQuoted, place };
  });
  const place = (start?: number, length = 1) => {
    const run = start === undefined ? undefined : runs.findLast((each) => each.start <= start);
    if (run && start !== undefined) return placeIn(run, start - run.start, length);
    // A line of the rulebook starts with its Markdown, which is not in the catalogue.
    const first = runs.find((each) => !each.isQuoted && hasWords(each.text)) ?? runs[0];
    return whole?.() ?? first?.place(/\p{L}+/u.exec(first.text)?.[0]) ?? { file: '' };
  };
  const report = about.card ? problems.about(about.card) : problems.report;
  return { markup: text, ...about, text, runs, place, report };
}
