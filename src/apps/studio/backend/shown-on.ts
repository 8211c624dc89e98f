// Finds the card or the page on which a file, or some words, can be seen.

import { relative } from 'pathe';
import { groupBy, remember } from '../../../engine/base/collections.ts';
import { ignoreProblems } from '../../../engine/base/problems.ts';
import { placeOf } from '../../../engine/base/values.ts';
import { type Card, SIDES } from '../../../engine/model/game.ts';
import { group, type SceneNode } from '../../../engine/scene/nodes.ts';
import { boxOfMark, marksIn, wholeSide } from '../../../engine/scene/walk.ts';
import { callsIn, type Template } from '../../../engine/template/handlebars/syntax.ts';
import type { Project } from '../../../engine/template/project.ts';
import type { CardSide } from '../../live/protocol.ts';
import type { View } from '../../live/view.ts';

export interface PagePlace {
  readonly of: 'rulebook' | 'charts';
  /** From 1. */
  readonly page: number;
  /** How far down the page, from 0 to 1. */
  readonly share: number;
}

export interface CardPlace {
  readonly of: CardSide;
  readonly ids: readonly string[];
}

const MOST_CARDS = 500;

/** What a file draws, or the card that is written at its line. Undefined if it has no part in any drawing. */
export async function drawnBy(view: View, path: string, line: number): Promise<CardPlace | PagePlace | undefined> {
  const { project } = view.snapshot;
  const { game, templates, files } = project;
  const isThis = (file: string) => relative(files.folder, file) === path;
  const some = (of: CardSide, cards: readonly Card[]) => ({ of, ids: cards.slice(0, MOST_CARDS).map(({ id }) => id) });
  if (path.endsWith('.hbs')) {
    const uses = userOf(project, isThis);
    for (const side of SIDES) {
      const cards = game.cards.filter((card) => uses(templates.for(card, side, ignoreProblems)));
      if (cards.length > 0) return some(side, cards);
    }
    const chart = [...templates.charts.values()].find(uses);
    const root = chart && view.drawer.edition.chart(chart)?.root;
    const words = root ? textsIn([root]).map(({ letters }) => letters) : [];
    if (chart || path.startsWith('templates/charts/'))
      return (await pageWith(view, 'charts', words.join(''))) ?? { of: 'charts', page: 1, share: 0 };
    if (path.startsWith('templates/rulebook/')) return { of: 'rulebook', page: /cover/.test(path) ? 1 : 2, share: 0 };
    return undefined;
  }
  const own = game.cards.filter(({ fields }) => isThis(placeOf(fields).file));
  const card = own.findLast(({ fields }) => (placeOf(fields).line ?? 0) <= line) ?? own[0];
  if (card) return some('face', [card]);
  const isRead = files.used.has(path) && /\.(ya?ml|json|po)$/i.test(path);
  return isRead || path.startsWith('locales/') ? some('face', game.cards) : undefined;
}

/** Whether a template is a file, or has it among its partials. */
function userOf({ templates }: Project, isFile: (file: string) => boolean) {
  const known = new Map<Template, boolean>();
  const uses = (template: Template | undefined): boolean =>
    template !== undefined &&
    remember(known, template, () => {
      // A partial may call itself.
      known.set(template, false);
      const names = [...callsIn(template.program)].flatMap((call) =>
        'name' in call && 'original' in call.name ? String(call.name.original) : [],
      );
      return isFile(template.source.file) || names.some((name) => uses(templates.partials.get(name)));
    });
  return uses;
}

/** What stays the same however words are broken, spaced or capitalised. */
const lettersOf = (text: string) =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

function textsIn(nodes: readonly SceneNode[]) {
  return marksIn(wholeSide(group(nodes)), ({ node }) => node.kind === 'group' || node.kind === 'text').map((mark) => {
    const runs = (mark.node.kind === 'text' ? mark.node.runs : []).map(({ words, rightToLeft }) => {
      const clusters = words.flat().map(({ text }) => text);
      return (rightToLeft ? clusters.reverse() : clusters).join('');
    });
    return { mark, letters: lettersOf(runs.join('')) };
  });
}

/** What is filled in, or is markup. */
const NOT_WORDS = /\{+[^{}]*\}+|:[\p{L}\d_./-]+:|\]\(.*?\)|\[!\w+\]|<[^<>]*>|\n/u;
/** A plural is looked for in its commonest form. */
const PLURAL = /\{[^{},]+,\s*plural\s*,.*?\bother\s*\{([^{}]*)\}\s*\}/gs;
const partsOf = (words: string) => words.replace(PLURAL, '\n$1\n').split(NOT_WORDS).map(lettersOf);
const MOST_TRIED = 40;

/** A few cards to look at: those that have a value in a field first, and then one of each kind. */
export function sampleOf(view: View, value: string): Card[] {
  const { cards } = view.drawer.edition.game;
  const kinds = groupBy(cards, ({ component, fields }) => [component.name, fields.type, fields.category].join());
  const having = cards.filter(({ fields }) => Object.values(fields).flat().includes(value)).slice(0, 3);
  const firsts = [...kinds.values()].flatMap((kind) => kind.slice(0, 1));
  return [...new Set([...having, ...firsts, ...cards.slice(0, MOST_TRIED)])].slice(0, MOST_TRIED);
}

/** The first side of some cards that prints some words, by themselves if any does. */
export function cardWith(view: View, words: string, cards: readonly Card[]): CardPlace | undefined {
  const parts = partsOf(words);
  const [wanted] = parts.sort((one, other) => other.length - one.length);
  if (!wanted) return undefined;
  let partly: CardPlace | undefined;
  for (const card of cards)
    for (const of of view.facts.hasBacks ? SIDES : (['face'] as const)) {
      const texts = textsIn([view.drawer.draw(card, of).scene]).map(({ letters }) => letters);
      if (texts.includes(wanted)) return { of, ids: [card.id] };
      if (texts.join('').includes(wanted)) partly ??= { of, ids: [card.id] };
    }
  return partly;
}

/** Stretches of this many letters are looked for. */
const STRETCH = 14;
const MOST_STRETCHES = 16;

/** The page that has most of some words, of which the first count most. They may hold Markdown and Handlebars. */
export async function pageWith(view: View, of: PagePlace['of'], words: string): Promise<PagePlace | undefined> {
  const { documents } = await view.documentsFor(of);
  const parts = partsOf(words);
  const wanted = parts
    .flatMap((part) => part.match(new RegExp(`.{1,${STRETCH}}`, 'gu')) ?? [])
    .slice(0, MOST_STRETCHES);
  let best: { score: number; place?: PagePlace } = { score: 0 };
  for (let page = 1; ; page++) {
    const drawing = await documents?.page({ of }, page);
    if (!drawing) return best.place;
    const texts = textsIn(drawing.nodes);
    const all = texts.map(({ letters }) => letters).join('');
    const found = wanted.map((stretch) => all.includes(stretch));
    const score = wanted.reduce((total, { length }, at) => total + (found[at] ? length ** 2 / (at + 3) : 0), 0);
    if (score <= best.score) continue;
    const longest = wanted.find(({ length }, at) => found[at] && length === STRETCH) ?? wanted[found.indexOf(true)];
    let before = all.lastIndexOf(longest ?? '');
    const first = texts.find(({ letters }) => {
      before -= letters.length;
      return before < 0;
    });
    best = { score, place: { of, page, share: ((first && boxOfMark(first.mark)?.y) ?? 0) / drawing.box.height } };
  }
}
