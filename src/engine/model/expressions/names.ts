import type { ASTNode, SourceRange } from '@marcbachmann/cel-js';
import type { Code } from '../../base/codes.ts';
import { closest, suggestion, unknownCard } from '../../base/messages.ts';
import { isFields, valueAt } from '../../base/values.ts';
import { BUILT_IN_FIELDS } from '../game.ts';
import type { Field, FieldSet, Rules } from '../rules/rules.ts';
import { identifier, LOOPS } from './cel.ts';

/** What the rules model says of a value. Where a shape is undefined, nothing is known. */
export interface ValueShape {
  /** Empty for a value without parts, such as a number. */
  readonly members: ReadonlyMap<string, ValueShape | undefined>;
  readonly item?: ValueShape;
  /** The only words that the value can be, if those are known. For a number the list is empty. */
  readonly words?: readonly string[];
  /** The words are only those seen so far, so another is a mistake only if it is nearly one of them. */
  readonly isOpen?: boolean;
}

/** What an expression can name. */
export interface NameScope {
  /** Absent in a check of the whole deck. */
  readonly card?: ValueShape;
  readonly anyCard: ValueShape;
  readonly rules: ValueShape;
  readonly cardIds: ReadonlySet<string>;
  /** Only the names: CEL itself checks whether each is called as `f(x)` or `x.f()`. */
  readonly functions: readonly string[];
}

type Refuse = (code: Code, range: SourceRange, message: string, hint: string) => void;

interface Resolved {
  readonly shape?: ValueShape;
  readonly isOfCurrentCard?: boolean;
}

type Variables = ReadonlyMap<string, Resolved>;

const CEL_NAMES = ['cel', 'bool', 'int', 'double', 'string', 'list', 'map'];
const OTHER_SPELLINGS = {
  len: 'size',
  length: 'size',
  count: 'size',
  any: 'exists',
  some: 'exists',
  every: 'all',
  unique: 'distinct',
};

const isNode = (part: unknown): part is ASTNode => typeof part === 'object' && part !== null && 'op' in part;

/** Checks every name in an expression against the rules model, so that a typo is never taken for an empty field. */
export class NameResolver {
  /** The names that stand alone for a field of the current card. */
  readonly bareFields = new Set<ASTNode>();
  /** The nodes that read a part of the current card. */
  readonly currentCardReads = new Set<ASTNode>();
  firstField: string | undefined;
  readsDeck = false;

  constructor(
    root: ASTNode,
    private readonly scope: NameScope,
    private readonly refuse: Refuse,
  ) {
    this.visit(root, new Map());
  }

  private visit(node: ASTNode, variables: Variables): Resolved {
    switch (node.op) {
      case 'value':
        return {};
      case 'id':
        return variables.get(node.args) ?? this.global(node, node.args, variables);
      case '.':
        return this.member(node, this.visit(node.args[0], variables), node.args[1]);
      case '[]': {
        const [owner, key] = [this.visit(node.args[0], variables), node.args[1]];
        if (key.op === 'value' && typeof key.args === 'string') return this.member(node, owner, key.args);
        this.visit(key, variables);
        if (owner.isOfCurrentCard) this.currentCardReads.add(node);
        return { ...owner, shape: owner.shape && (owner.shape.item ?? anyOf([...owner.shape.members.values()])) };
      }
      case 'call':
        return this.call(node, node.args[0], node.args[1], variables);
      case 'rcall':
        return this.method(node, ...node.args, variables);
      case '==':
      case '!=':
      case 'in': {
        const [left, right] = node.args;
        const [one, other] = [this.visit(left, variables).shape, this.visit(right, variables).shape];
        this.checkWord(left, node.op === 'in' ? other?.item : other);
        for (const each of node.op === 'in' && right.op === 'list' ? right.args : [right]) this.checkWord(each, one);
        return {};
      }
      default:
        for (const part of [node.args].flat(2).filter(isNode)) this.visit(part, variables);
        return {};
    }
  }

  /** A comparison with a word that the value can never be would always come out the same. */
  private checkWord(node: ASTNode, { words, isOpen }: Partial<ValueShape> = {}): void {
    if (node.op !== 'value' || typeof node.args !== 'string' || !words || words.includes(node.args)) return;
    if (isOpen !== undefined && node.args === '') return;
    if (isOpen && !isNearly(node.args, words)) return;
    const hint = words.length > 0 ? suggestion(node.args, words) : 'it is a number, so leave out the quotes';
    this.refuse('bad-check', node, `the other side of this comparison is never "${node.args}"`, hint);
  }

  private global(node: ASTNode, name: string, variables: Variables): Resolved {
    const { card, anyCard, rules } = this.scope;
    if (name === 'rules') return { shape: rules };
    if (name === 'cards') {
      this.readsDeck = true;
      return { shape: listOf(anyCard) };
    }
    if (card && name === 'card') return { shape: card, isOfCurrentCard: true };
    if (card && memberName(card, name) !== undefined) {
      this.bareFields.add(node);
      return this.member(node, { shape: card, isOfCurrentCard: true }, name);
    }
    if (!card && (name === 'card' || memberName(anyCard, name) !== undefined)) {
      const hint = 'add "each:" with a type, or "each: card" for every card';
      this.refuse('bad-check', node, `a check of the whole deck has no "${name}"`, hint);
    } else if (!CEL_NAMES.includes(name)) {
      const known = [...variables.keys(), ...(card ? ['card', ...card.members.keys()] : []), 'cards', 'rules'];
      const otherwise = `name a field; for the word itself, write "${name}" in quotes`;
      const hint = suggestion(name, known.map(identifier), otherwise);
      this.refuse('unknown-field', node, `${card ? 'these cards have no field' : 'nothing is called'} "${name}"`, hint);
    }
    return {};
  }

  private member(node: ASTNode, { shape, isOfCurrentCard }: Resolved, typed: string): Resolved {
    if (isOfCurrentCard) this.currentCardReads.add(node);
    if (!shape) return { isOfCurrentCard };
    const name = memberName(shape, typed);
    if (name !== undefined) {
      if (shape === this.scope.card) this.firstField ??= name;
      return { shape: shape.members.get(name), isOfCurrentCard };
    }
    const names = [...shape.members.keys()].map((each) => (node.op === '.' ? identifier(each) : each));
    const ofList = `go through the list, as in .all(x, x.${typed} > 0), or count it with size(…)`;
    const start = node.input.lastIndexOf(typed, node.end - typed.length);
    this.refuse(
      'unknown-field',
      start < node.start ? node : { start, end: start + typed.length },
      `there is no field "${typed}" here`,
      shape.item ? ofList : suggestion(typed, names),
    );
    return {};
  }

  private call(
    node: ASTNode,
    name: string,
    args: readonly ASTNode[],
    variables: Variables,
    from = node.start,
  ): Resolved {
    const { functions, cardIds, anyCard } = this.scope;
    if (!functions.includes(name)) {
      const start = node.input.indexOf(name, from);
      const hint = suggestion(
        String(valueAt(OTHER_SPELLINGS, name) ?? name),
        functions,
        'docs/rules.md lists the functions',
      );
      this.refuse('bad-check', { start, end: start + name.length }, `there is no function "${name}"`, hint);
      return {};
    }
    const [known = {}] = args.map((each) => this.visit(each, variables));
    if (name !== 'card') return name === 'distinct' ? known : {};
    this.readsDeck = true;
    const [id] = args;
    if (id?.op === 'value' && typeof id.args === 'string' && !cardIds.has(id.args))
      this.refuse('unknown-card', id, ...unknownCard(id.args, cardIds));
    return { shape: anyCard };
  }

  private method(node: ASTNode, name: string, receiver: ASTNode, args: ASTNode[], variables: Variables): Resolved {
    const owner = this.visit(receiver, variables);
    const [variable, first, ...rest] = args;
    const isLoop = LOOPS.includes(name);
    if (!isLoop && name !== 'bind') {
      this.call(node, name, args, variables, receiver.end);
      return name === 'distinct' ? owner : {};
    }
    if (variable?.op !== 'id' || !first) {
      const example = isLoop ? `cards.${name}(c, c.count > 1)` : 'cel.bind(n, size(cards), n > 1)';
      this.refuse('bad-check', node, `${name} needs a name and an expression`, `write it as in ${example}`);
      return {};
    }
    const bound = isLoop ? { ...owner, shape: owner.shape?.item } : this.visit(first, variables);
    const inner = new Map([...variables, [variable.args, bound]]);
    const last = (isLoop ? [first, ...rest] : rest).map((each) => this.visit(each, inner)).at(-1) ?? {};
    if (name === 'map') return { ...last, shape: listOf(last.shape) };
    return name === 'filter' ? owner : name === 'bind' ? last : {};
  }
}

/** Words that differ in a number, as `Era 1` and `Era 3` do, are no slip of the hand. */
const isNearly = (typed: string, words: readonly string[]) =>
  closest(typed, words)?.replace(/\D/g, '') === typed.replace(/\D/g, '');

const listOf = (item: ValueShape | undefined): ValueShape => ({ members: new Map(), item });

export const memberName = ({ members }: ValueShape, typed: string): string | undefined =>
  members.has(typed) ? typed : [...members.keys()].find((name) => identifier(name) === typed);

/** The shape of a value that is any one of these. */
function anyOf(shapes: readonly (ValueShape | undefined)[]): ValueShape | undefined {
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

export function shapeOfValue(value: unknown): ValueShape {
  if (Array.isArray(value)) return listOf(anyOf(value.map(shapeOfValue)));
  const entries = Object.entries(isFields(value) ? value : {}).filter(([, inner]) => inner !== undefined);
  return { members: new Map(entries.map(([name, inner]) => [name, shapeOfValue(inner)])) };
}

const membersOf = (rules: Rules, fields: FieldSet = new Map()): [string, ValueShape | undefined][] =>
  [...fields].map(([name, field]) => [name, shapeOfField(rules, field)]);

function shapeOfField(rules: Rules, { kind, of, fields, refers, options }: Field): ValueShape | undefined {
  if (kind === 'group' && !fields) return undefined;
  const terms = refers === undefined ? undefined : rules.vocabulary.get(refers);
  const words = kind === 'integer' || kind === 'number' ? [] : (options ?? (terms && Object.keys(terms)));
  return { members: new Map(membersOf(rules, fields)), item: of && shapeOfField(rules, of), words };
}

/** The shape of a card of any of these types. */
export function shapeOfCard(
  rules: Rules,
  components: readonly string[],
  types: readonly string[] = [...rules.types.keys()],
): ValueShape {
  const sets = types.length > 0 ? types.map((id) => rules.types.get(id)?.fields) : [rules.commonFields];
  const declared = anyOf(sets.map((fields) => ({ members: new Map(membersOf(rules, fields)) })));
  const builtIn = new Map<string, ValueShape | undefined>(BUILT_IN_FIELDS.map((name) => [name, undefined]));
  // A base game's rules may name components that its expansion does not have.
  builtIn.set('component', { members: new Map(), words: components, isOpen: true });
  if (rules.types.size > 0)
    builtIn.set('type', shapeOfField(rules, { kind: 'choice', options: [...rules.types.keys()] }));
  builtIn.set('category', shapeOfField(rules, { kind: 'string', refers: 'categories' }));
  return { members: new Map([...builtIn, ...(declared?.members ?? [])]) };
}
