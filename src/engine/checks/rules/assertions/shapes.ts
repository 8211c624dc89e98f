import { isFields } from '../../../base/values.ts';
import { BUILT_IN_FIELDS } from '../../../model/game.ts';
import type { Field, FieldSet, Rules } from '../../../model/rules/model.ts';

/** What is known of a value before any card is looked at. Undefined stands for one of which nothing is known. */
export interface Shape {
  /** Empty for a value without parts, such as a number. */
  readonly members: ReadonlyMap<string, Shape | undefined>;
  readonly item?: Shape;
  /** The only words that it can be, if those are known. A number can be none. */
  readonly words?: readonly string[];
}

export const listOf = (item: Shape | undefined): Shape => ({ members: new Map(), item });

/** How a name is written in an expression, where a hyphen would subtract. */
export const identifier = (name: string): string => name.replaceAll('-', '_');

export const memberName = ({ members }: Shape, typed: string): string | undefined =>
  members.has(typed) ? typed : [...members.keys()].find((name) => identifier(name) === typed);

/** The shape of a value that is any one of these. */
export function anyOf(shapes: readonly (Shape | undefined)[]): Shape | undefined {
  const known = shapes.filter((shape) => shape !== undefined);
  if (known.length === 0 || known.length < shapes.length) return undefined;
  if (known.length === 1) return known[0];
  const names = new Set(known.flatMap(({ members }) => [...members.keys()]));
  const member = (name: string) =>
    anyOf(known.flatMap(({ members }) => (members.has(name) ? [members.get(name)] : [])));
  return {
    members: new Map([...names].map((name) => [name, member(name)])),
    item: anyOf(known.flatMap(({ item }) => item ?? [])),
    words: known.every(({ words }) => words) ? [...new Set(known.flatMap(({ words = [] }) => words))] : undefined,
  };
}

export function shapeOfValue(value: unknown): Shape {
  if (Array.isArray(value)) return listOf(anyOf(value.map(shapeOfValue)));
  const entries = Object.entries(isFields(value) ? value : {}).filter(([, inner]) => inner !== undefined);
  return { members: new Map(entries.map(([name, inner]) => [name, shapeOfValue(inner)])) };
}

const membersOf = (rules: Rules, fields: FieldSet = new Map()): [string, Shape | undefined][] =>
  [...fields].map(([name, field]) => [name, shapeOfField(rules, field)]);

function shapeOfField(rules: Rules, { kind, of, fields, refers, options }: Field): Shape | undefined {
  if (kind === 'group' && !fields) return undefined;
  const terms = refers === undefined ? undefined : rules.vocabulary.get(refers);
  const words = kind === 'integer' || kind === 'number' ? [] : (options ?? (terms && Object.keys(terms)));
  return { members: new Map(membersOf(rules, fields)), item: of && shapeOfField(rules, of), words };
}

/** Of a card of any of these types. */
export function shapeOfCard(rules: Rules, types: readonly string[] = [...rules.types.keys()]): Shape {
  const sets = types.length > 0 ? types.map((id) => rules.types.get(id)?.fields) : [rules.commonFields];
  const declared = anyOf(sets.map((fields) => ({ members: new Map(membersOf(rules, fields)) })));
  const builtIn = new Map<string, Shape | undefined>(BUILT_IN_FIELDS.map((name) => [name, undefined]));
  if (rules.types.size > 0)
    builtIn.set('type', shapeOfField(rules, { kind: 'choice', options: [...rules.types.keys()] }));
  builtIn.set('category', shapeOfField(rules, { kind: 'string', refers: 'categories' }));
  return { members: new Map([...builtIn, ...(declared?.members ?? [])]) };
}
