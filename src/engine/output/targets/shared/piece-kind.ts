import type { Component } from '../../../model/game.ts';

/** What a piece is made of, and so how it is handled. Tokens and chits are small tiles. */
export type PieceKind = 'card' | 'tile' | 'mat' | 'board';

const WORDS: readonly (readonly [PieceKind, RegExp])[] = [
  ['card', /^(card|deck)s?$/],
  ['tile', /^(tile|token|chit|marker|counter|coin)s?$/],
  ['mat', /^(play)?mats?$/],
  ['board', /^(game)?boards?$/],
];

/** The lengths in millimetres at which a piece is taken for something else. */
const LEAST = { oblongCard: 30, squareCard: 60, shapedCard: 80, mat: 180, board: 300 };

/** The last word of a component's name that tells it, as `card-tokens` are tokens. Otherwise its size does. */
export function kindOf({ name, size, shape }: Component): PieceKind {
  const words = name.toLowerCase().split(/\P{L}+/u);
  const named = words.flatMap((word) => WORDS.filter(([, pattern]) => pattern.test(word))).at(-1);
  if (named) return named[0];
  const [short, long] = [Math.min(size.width, size.height), Math.max(size.width, size.height)];
  if (long >= LEAST.mat) return long >= LEAST.board ? 'board' : 'mat';
  const least = shape.kind !== 'rectangle' ? LEAST.shapedCard : short === long ? LEAST.squareCard : LEAST.oblongCard;
  return short >= least ? 'card' : 'tile';
}
