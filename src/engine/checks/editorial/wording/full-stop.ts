import { countsOf, groupBy } from '../../../base/collections.ts';
import { OBJECT, type Passage, type WordCheck } from '../check.ts';
import { byField, isFlavour, isName, keyOf, lengthOf, runAt, styleAt } from './words.ts';

const CLOSERS = /[\s"'”“’‘»«›‹)\]）」』*]/;
const STOP = /[.!?…。！？．؟۔।։።]/;
/** An end that is left open on purpose. */
const OPEN = /[:：\-–—―_~]/;

const AUTHOR = /(?:["”“»」』.!?…。]\s*|\n\s*)[-–—―~]+ ?[^\d\s][^\n]{0,70}$/u;

const FEWEST = 4;
const USUAL = 0.75;

interface Ending {
  readonly passage: Passage;
  /** A line such as a keyword, an item or an author's name is only compared with its like. */
  readonly shape: 'sentence' | 'short' | 'item' | 'author' | 'aside';
  readonly line: string;
  readonly at: number;
  readonly stop?: string;
}

function endingOf(passage: Passage): Ending | [] {
  // An icon after the stop is a mark on the sentence, and no part of it.
  const text = passage.text.replace(/(?<=[.!?。])[\s\ufffc]+$/, '');
  let at = text.length - 1;
  while (at > 0 && CLOSERS.test(text.charAt(at))) at--;
  const last = text.charAt(at);
  if (OPEN.test(last) || /\p{Extended_Pictographic}/u.test(text.slice(at - 1, at + 1))) return [];
  const stop = STOP.test(last) ? last : undefined;
  // In the rulebook, a line in bold is a heading, and a card's words are checked on the card.
  if (!passage.card && (runAt(passage, at)?.isQuoted || passage.runs.every(({ bold }) => bold))) return [];
  // Verse, such as a haiku, may have no stops at all.
  if (isFlavour(passage) && text.split('\n').length > 2 && !/[.,;!?。、]/.test(text)) return [];
  const line = text.slice(text.lastIndexOf('\n', at) + 1, stop ? at : at + 1);

  let shape: Ending['shape'] = lengthOf(line) <= 3 && !STOP.test(line) ? 'short' : 'sentence';
  if (/[.!?。]\s*[(（][^()（）]*$/.test(line.slice(-200)) || /^[(（]/.test(line)) shape = 'aside';
  // One word in brackets is a reference, and no sentence.
  if (shape === 'aside' && !stop && lengthOf(line.slice(line.search(/[(（][^(（]*$/))) <= 1) return [];
  if (/^\s*(?:[•●▪*–-]|\d+[.)])\s/.test(line) && !isFlavour(passage)) shape = 'item';
  const { start = 0 } = runAt(passage, at) ?? {};
  const isCited =
    start > 0 && styleAt(passage, at) === 'italic' && /[.!?…。]["”“»」』]?\s*$/.test(text.slice(0, start).slice(-4));
  const isDialogue = /^[-–—]/.test(text);
  if (shape !== 'aside' && !isDialogue && (isCited || AUTHOR.test(text.slice(0, at + 1).slice(-100))) && !stop)
    shape = 'author';
  return { passage, shape, line: keyOf(line.replaceAll(OBJECT, ' 0 ')).replace(/\d+/g, '0'), at, stop };
}

const shareStopped = (endings: readonly Ending[]) => endings.filter(({ stop }) => stop).length / endings.length;

export const fullStop: WordCheck = ({ passages }) => {
  // A table's cells are of too many kinds to be held to one another.
  const prose = passages.filter((each) => each.field !== undefined && each.field !== 'table' && !isName(each));
  for (const field of byField(prose))
    for (const pieces of groupBy(field.flatMap(endingOf), ({ passage }) => passage.card?.component).values()) {
      const lines = groupBy(pieces, ({ line }) => line);
      const types = groupBy(pieces, ({ passage }) => passage.card?.fields.type);
      const bare = new Set(
        [...lines.values(), ...types.values()].filter((alike) => alike.length > 2 && shareStopped(alike) < 0.5).flat(),
      );
      const stops = countsOf(pieces.flatMap(({ stop }) => (stop && '.。।۔'.includes(stop) ? stop : [])));
      const [usual = '.'] = [...stops.keys()].sort((one, other) => (stops.get(other) ?? 0) - (stops.get(one) ?? 0));
      for (const [shape, alike] of groupBy(pieces, (ending) => ending.shape)) {
        const peers = alike.length > FEWEST || shape === 'item' ? alike : pieces;
        const stopped = peers.filter(({ stop }) => stop).length;
        if (shape === 'author' || stopped < FEWEST || stopped < (peers.length - 1) * USUAL) continue;
        for (const { passage, at } of alike.filter((ending) => !ending.stop && !bare.has(ending))) {
          const start = passage.text.slice(0, at + 1).search(/\S{1,20}$/);
          const what = passage.card
            ? `the ${passage.field} of ${stopped} other cards has`
            : `${stopped} others like it have`;
          const word = passage.text.slice(start, at + 1).replaceAll(OBJECT, '');
          const hint = word ? `type "${word}${usual}"` : `type "${usual}" at the end`;
          passage.report(
            'missing-stop',
            passage.place(start, at + 1 - start),
            `this ends with no full stop, where ${what} one`,
            hint,
          );
        }
      }
    }
};
