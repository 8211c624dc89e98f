import type { Card, Component } from './game.ts';
import { lookOf } from './looks.ts';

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

type Piece = Pick<Card, 'component'>;

/** A round coaster may be ordered as a card, and a mat may be drawn as one, but a player would call neither so. */
export const isCard = ({ component }: Piece): boolean =>
  !component.isNamed || (kindOf(component) === 'card' && lookOf(component) === 'card');

/** What messages call these, since tokens and boards are no cards. */
export const nounFor = (pieces: readonly Piece[]) => (pieces.every(isCard) ? 'card' : 'piece');

/** Leaves out the tokens, tiles and boards, unless there is nothing else. */
export function cardsAmong(pieces: readonly Card[]): readonly Card[] {
  const cards = pieces.filter(isCard);
  return cards.length > 0 ? cards : pieces;
}
