/** What the readers need to know of a field that a rules model declares. */
export interface FieldShape {
  readonly kind: string;
  readonly of?: FieldShape;
  readonly fields?: FieldShapes;
  readonly refers?: string;
}

export type FieldShapes = ReadonlyMap<string, FieldShape>;

/** What the rest of a deck expects of its cards. */
export interface DeckFacts {
  /** The fields that the rules declare, for any type. */
  readonly declared: readonly string[];
  shapesOf(type: string): FieldShapes;
  /** Whether a template asks for a field by this name. */
  isUsed(name: string): boolean;
  /** Whether a template, the rulebook, the rules or a setting so much as mentions it. */
  isRead(name: string): boolean;
  /** The deck has rules or faces of its own, which lean on how its columns are read. Little is then guessed. */
  readonly isDesigned: boolean;
  /** With rules, a card that is incomplete is a mistake, and nothing is mended. */
  readonly hasRules: boolean;
  /** Whether it has templates for backs. */
  readonly hasBacks: boolean;
}

export const PLAIN_DECK: DeckFacts = {
  declared: [],
  shapesOf: () => new Map(),
  isUsed: () => false,
  isRead: () => false,
  isDesigned: false,
  hasRules: false,
  hasBacks: false,
};

const WORD: FieldShape = { kind: 'string' };
const TEXT: FieldShape = { kind: 'text' };

const BUILT_IN: FieldShapes = new Map([
  ...['id', 'type', 'category', 'template', 'back', 'art'].map((name) => [name, WORD] as const),
  ...['name', 'text', 'flavor'].map((name) => [name, TEXT] as const),
  ['count', { kind: 'integer' }],
  ['assumed', { kind: 'list', of: WORD }],
  ['allow', { kind: 'group' }],
]);

export const shapeOfField = (shapes: FieldShapes, name: string): FieldShape | undefined =>
  shapes.get(name) ?? BUILT_IN.get(name);

export const isNumeric = (shape: FieldShape | undefined): boolean =>
  shape?.kind === 'integer' || shape?.kind === 'number';
