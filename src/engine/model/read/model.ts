/** What the readers need to know of a field that a rules model declares. */
export interface Shape {
  readonly kind: string;
  readonly of?: Shape;
  readonly fields?: Shapes;
  readonly refers?: string;
}

export type Shapes = ReadonlyMap<string, Shape>;

/** What the rest of a deck expects of its cards. */
export interface Model {
  /** The fields that the rules declare, for any type. */
  readonly declared: readonly string[];
  shapesOf(type: string): Shapes;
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

export const NO_MODEL: Model = {
  declared: [],
  shapesOf: () => new Map(),
  isUsed: () => false,
  isRead: () => false,
  isDesigned: false,
  hasRules: false,
  hasBacks: false,
};

const WORD: Shape = { kind: 'string' };
const TEXT: Shape = { kind: 'text' };

const BUILT_IN: Shapes = new Map([
  ...['id', 'type', 'category', 'template', 'back', 'art'].map((name) => [name, WORD] as const),
  ...['name', 'text', 'flavor'].map((name) => [name, TEXT] as const),
  ['count', { kind: 'integer' }],
  ['assumed', { kind: 'list', of: WORD }],
  ['allow', { kind: 'group' }],
]);

export const shapeOfField = (shapes: Shapes, name: string): Shape | undefined => shapes.get(name) ?? BUILT_IN.get(name);

export const isNumeric = (shape: Shape | undefined): boolean => shape?.kind === 'integer' || shape?.kind === 'number';
