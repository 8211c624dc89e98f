import { type Mm, type Path, parseLength, type Size } from '../base/geometry.ts';
import type { Problems } from '../base/problems.ts';
import { asList, type Fields, isFields, isScalar, type Value, valueAt } from '../base/values.ts';
import type { Combination } from './combination.ts';
import type { Origin } from './read/origin.ts';
import type { PieceSettings, Settings } from './settings.ts';
import type { NamedSize } from './sizes.ts';

export interface Card {
  readonly id: string;
  readonly name: string;
  readonly component: Component;
  /** How many copies print. */
  readonly count: number;
  /** Every field that was written, with the id and the count filled in. */
  readonly fields: Fields;
  readonly hasDerivedId: boolean;
  /** Set on a card that `each:` made. */
  readonly combination?: Combination;
  /** The id of the card whose face is this one's back. */
  readonly reverse?: string;
  /** Set on a further card, to which a long text goes on: the card that it continues, and its number from 2. */
  readonly continues?: { readonly card: Card; readonly part: number };
}

export const SIDES = ['face', 'back'] as const;
export type Side = (typeof SIDES)[number];

export const BOOKS = ['charts', 'rulebook'] as const;
export type BookName = (typeof BOOKS)[number];

/** What a piece has as its `back` to show its face on both sides. */
export const repeatsFace = ({ component, fields: { back } }: Card): boolean =>
  component.isNamed && typeof back === 'string' && /^(face|front|same)$/i.test(back.trim());

export const wholeCard = (card: Card): Card => card.continues?.card ?? card;

/** How a column of a spreadsheet, or a key of a YAML or JSON file, was read. */
export interface ColumnReading {
  /** The heading as it was typed, less any language that it names. It is empty for a column that has none. */
  readonly heading: string;
  /** How messages name the column. */
  readonly label: string;
  readonly field: string;
  /** The deck names its field letter for letter, so nothing about it is guessed. */
  readonly isExact: boolean;
  /** Why the column fills this field, or empty if the field is simply named after the heading. */
  readonly why: string;
}

export interface DeckFile {
  readonly path: string;
  /** A workbook has the sheet that was read, and the names of all its visible sheets. */
  readonly sheet?: string;
  readonly sheets?: readonly string[];
  readonly columns?: readonly ColumnReading[];
  /** In a game with components: the settings of each that reads this file, and undefined for the top-level `cards`. */
  readonly readBy?: Set<PieceSettings | undefined>;
}

/** A field that holds another field's words in another language, as `name-de` does. */
export interface LanguageField {
  readonly field: string;
  /** The field that it translates. */
  readonly of: string;
  readonly language: string;
}

export interface Game {
  readonly title: string;
  readonly language: string;
  readonly settings: Settings;
  readonly components: readonly [Component, ...Component[]];
  /** The cards of every component. */
  readonly cards: readonly Card[];
  readonly files?: readonly DeckFile[];
  readonly origins?: readonly Origin[];
  readonly languageFields?: readonly LanguageField[];
  /** The ids of the cards that fit a run's `--where`. It is decided once, in the game's own language. */
  readonly fitting?: ReadonlySet<string>;
  /** For an expansion: the game that it extends. Its cards are not among `cards`. */
  readonly base?: Game;
  /** Whether a file, as messages name it, is one of a base game's. */
  isBaseFile?(file: string): boolean;
}

/** The game that an expansion extends, the one that this extends, and so on. */
export const basesOf = ({ base }: Pick<Game, 'base'>): Game[] => (base ? [base, ...basesOf(base)] : []);

/** The base games' cards that an expansion can refer to. A card of its own hides one with the same id. */
export function baseCardsOf({ base, cards }: Game): Card[] {
  if (!base) return [];
  const own = new Set(cards.map(({ id }) => id));
  return cardsInPlay(base).filter(({ id }) => !own.has(id));
}

/** A game's cards, after those of its base games. */
export const cardsInPlay = (game: Game): readonly Card[] =>
  game.base ? [...baseCardsOf(game), ...game.cards] : game.cards;

/** A card as it is read. Its own fields may yet decide its component's size. */
export type LooseCard = Omit<Card, 'component'>;

export const inComponent = (cards: readonly LooseCard[], component: Component): Card[] =>
  cards.map((card) => Object.assign(card, { component }));

export const columnsRead = ({ files = [] }: Game): ColumnReading[] => files.flatMap(({ columns = [] }) => columns);

/** The files that a component's cards were read from. */
export const filesOf = ({ files = [] }: Game, { isNamed, settings }: Component): DeckFile[] =>
  files.filter(({ readBy }) => !readBy || readBy.has(isNamed ? settings : undefined));

/** A card with a count of 0 never prints. */
export const printedCards = (cards: readonly Card[]): Card[] => cards.filter(({ count }) => count > 0);

/** The fields that any card may have, whatever the rules model says. */
export const BUILT_IN_FIELDS: readonly string[] = [
  'id',
  'name',
  'type',
  'category',
  'count',
  'art',
  'text',
  'flavor',
  'template',
  'back',
  'assumed',
  'allow',
];

/** Whether `component` is a field of the game's own, and so does not stand for the name of a card's component. */
export const hasComponentField = (cards: readonly Pick<Card, 'fields'>[]): boolean =>
  cards.some(({ fields }) => fields.component !== undefined);

export const copiesOf = (cards: readonly Pick<Card, 'count'>[]) => cards.reduce((sum, { count }) => sum + count, 0);

/** `assumed: all` leaves these fields out, since no published rule could give them. */
const BOOKKEEPING = ['id', 'template', 'back', 'assumed', 'allow'];

/** The names of a card's values that the published rules do not give. */
export function assumedNames({ fields }: Card): string[] {
  const listed = asList<Value>(fields.assumed).map(String);
  if (!listed.includes('all')) return listed;
  return Object.keys(fields).filter((name) => fields[name] !== undefined && !BOOKKEEPING.includes(name));
}

/** The assumed values that earn a card its mark. A guessed count alone changes nothing in play. */
export const markedAssumptions = (card: Card) =>
  assumedNames(card).filter((name) => name !== 'count' && !BOOKKEEPING.includes(name));

export function* waiversOf({ settings, cards }: Game): Generator<[owner: object, card?: Card]> {
  if (settings.allow) yield [settings];
  for (const card of cards) if (card.fields.allow !== undefined) yield [card.fields, card];
}

export const isReason = (reason: unknown) => isScalar(reason) && String(reason).trim() !== '';

/** These are about a template or a drawing itself, whichever card it is drawn for. */
const OF_A_FILE = [
  'unknown-attribute',
  'missing-style',
  'replaced-font',
  'rasterised-svg',
  'broken-reference',
  'ignored-svg',
];

export function applyWaivers(game: Game, problems: Problems): void {
  // What a base game allows in its own files is allowed there for an expansion too.
  const allowed = basesOf(game).flatMap(({ settings }) => Object.keys(settings.allow ?? {}));
  if (game.isBaseFile) for (const code of [...OF_A_FILE, ...allowed]) problems.waiveIn(code, game.isBaseFile);
  for (const [owner, card] of waiversOf(game)) {
    const allow = valueAt(owner, 'allow');
    for (const [code, reason] of Object.entries(isFields(allow) ? allow : {}))
      if (isReason(reason)) problems.waive(code, card?.id);
  }
}

/** A set of pieces that share a size and a shape. */
export interface Component {
  readonly name: string;
  /** Whether it is under `components:`, and not the top-level `cards`. */
  readonly isNamed: boolean;
  /** The box around the outline. */
  readonly size: NamedSize;
  readonly shape: PieceShape;
  /** How far the art is printed past the trim on sheets, unless a run asks for another length. */
  readonly bleed: Mm;
  /** What was written for it, with its places. For the top-level `cards` these are the deck's own settings. */
  readonly settings: PieceSettings;
}

export type PieceShape =
  /** The corners are punched after the straight cuts. */
  | { readonly kind: 'rectangle'; readonly corner: Mm }
  | { readonly kind: 'circle' }
  | { readonly kind: 'hexagon'; readonly corner: Mm }
  | DrawnShape;

/** A shape from an SVG file, in millimetres from the top left corner of the box around it, as its face is seen. */
export interface DrawnShape {
  readonly kind: 'outline';
  /** Its edge. A hole winds the other way, so either fill rule leaves it open. */
  readonly path: Path;
  /** The open lines along which it is folded. */
  readonly scores?: Path;
  /** The line that lies `by` outside the edge, or inside it for a negative length. */
  grown(by: Mm): Path;
}

/** The name of the component that a deck's top-level `cards` make up. */
export const CARDS = 'cards';

/** A piece with a side longer than this is a mat or a board. */
export const LARGEST_CARD: Mm = 160;

/** Cards and tiles have round corners, and mats and boards have square ones. */
export const usualCorner = ({ width, height }: Size, isNamed = false): Mm =>
  isNamed && Math.max(width, height) > LARGEST_CARD ? 0 : Math.min(width, height) / 22;

/** The deck is the top-level `cards`, with those that a `where:` takes out of them. */
export const isInDeck = ({ component: { name, settings } }: Card) => name === CARDS || settings.cards === undefined;

/** The cards that the rules count as the deck. In a game of named components alone, that is all of them. */
export const deckOf = (cards: readonly Card[]): readonly Card[] =>
  cards.some(isInDeck) ? cards.filter(isInDeck) : cards;

export const cardsComponent = (size: NamedSize, bleed: number | string = 0): Component => ({
  name: CARDS,
  isNamed: false,
  size,
  shape: { kind: 'rectangle', corner: usualCorner(size) },
  bleed: parseLength(String(bleed)) ?? 0,
  settings: {},
});

/** What sets a component's files apart from those of `cards`, which keep the plain names. */
export const fileTagOf = ({ name }: Component) => (name === CARDS ? '' : name);
