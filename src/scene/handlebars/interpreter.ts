import { LIMITS } from '../../core/limits.ts';
import { Fault, reportFault } from '../../core/problems.ts';
import { closest, suggestion } from '../../core/suggest.ts';
import { describeValue, isFields, valueAt } from '../../deck/values.ts';
import { Found, holds, isEmpty } from './found.ts';
import { type Helper, HelperCall, type Reading, Used } from './helper-call.ts';
import { lookUp, type Names, NO_NAMES, type Scope, type Vocabulary, withNames } from './scope.ts';
import {
  type Arguments,
  type Block,
  type Call,
  type Content,
  type Expression,
  type Located,
  namesUsedBy,
  type Partial,
  type Program,
  placeOfNode,
  type Statement,
  type Template,
} from './syntax.ts';

/** A template's own text, between its tags. */
export interface Literal {
  readonly content: Content;
  readonly template: Template;
}

export interface Environment extends Vocabulary, Reading {
  readonly helpers: Readonly<Record<string, Helper>>;
  readonly partials: ReadonlyMap<string, Template | undefined>;
}

interface Frame extends Scope {
  readonly template: Template;
  readonly partialBlock?: Closure;
  readonly inline?: ReadonlyMap<string, Closure>;
}

interface Closure {
  readonly program: Program;
  readonly frame: Frame;
}

const NOWHERE = { line: 1, column: 0 };
const GAP: Content = { type: 'ContentStatement', value: '', original: '', loc: { start: NOWHERE, end: NOWHERE } };

/** Whether a faulty block or partial was left out, so that what else seems to be missing may be in it. */
export const hasGap = (output: readonly (Literal | Used)[]): boolean =>
  output.some((part) => !(part instanceof Used) && part.content === GAP);

const BLOCKS = ['if', 'unless', 'each', 'with'];

/**
 * Runs a template. Handlebars' own runtime gives one string, prints nothing for a misspelt name and cannot say where a
 * value came from; here values stay apart from the template's text, so that data is never read as markup.
 */
export function runTemplate(template: Template, context: object, environment: Environment): (Literal | Used)[] {
  const interpreter = new Interpreter(environment);
  interpreter.program(template.program, {
    template,
    context: new Found(context),
    given: NO_NAMES,
    blockParams: NO_NAMES,
    loop: NO_NAMES,
    outer: undefined,
    partialBlock: undefined,
    inline: undefined,
  });
  return interpreter.output;
}

class Interpreter {
  readonly output: (Literal | Used)[] = [];
  private steps = 0;
  private written = 0;
  private depth = 0;

  constructor(private readonly environment: Environment) {}

  program(program: Program | undefined, outerFrame: Frame): void {
    const frame = withInlinePartials(program, outerFrame);
    for (const statement of program?.body ?? []) {
      try {
        this.statement(statement, frame);
      } catch (error) {
        if (error instanceof Fault && error.code === 'over-limit') throw error;
        reportFault(error, this.environment.report);
        if (statement.type !== 'MustacheStatement') this.output.push({ content: GAP, template: frame.template });
      }
    }
  }

  private statement(node: Statement, frame: Frame): void {
    this.count(node, frame);
    if (node.type === 'ContentStatement') this.measure(node, frame);
    const place = () => placeOfNode(frame.template, node);
    if (node.type === 'ContentStatement') this.output.push({ content: node, template: frame.template });
    else if (node.type === 'MustacheStatement')
      this.output.push(new Used(this.call(node, frame), place, this.environment));
    else if (node.type === 'BlockStatement') this.block(node, frame);
    else if (node.type === 'PartialStatement' || node.type === 'PartialBlockStatement') this.partial(node, frame);
    else if (node.type === 'Decorator' || (node.type === 'DecoratorBlock' && !inlineName(node)))
      throw new Fault(
        'template-syntax',
        place(),
        'decorators are not supported',
        'for an inline partial, write {{#*inline "NAME"}}',
      );
  }

  private measure(node: Content, { template }: Frame): void {
    this.written += node.value.length;
    if (this.written <= LIMITS.dataBytes) return;
    const message = `this template writes more than ${LIMITS.dataBytes / 2 ** 20} MB`;
    throw new Fault('over-limit', placeOfNode(template, node), message, 'use shorter loops');
  }

  private count(node: Located, { template }: Frame, steps = 1): void {
    this.steps += steps;
    if (this.steps <= LIMITS.templateSteps) return;
    throw new Fault(
      'over-limit',
      placeOfNode(template, node),
      'this template takes more than a million steps',
      'use shorter loops',
    );
  }

  private evaluate(node: Expression, frame: Frame): Found {
    if (node.type === 'SubExpression') return this.call(node, frame);
    if (node.type !== 'PathExpression') return new Found(node.value ?? undefined);
    return lookUp(node, frame, this.environment, () => placeOfNode(frame.template, node));
  }

  private hashOf({ hash }: Arguments, frame: Frame): Names {
    if (!hash) return NO_NAMES;
    const names: Record<string, Found> = Object.create(null);
    for (const { key, value } of hash.pairs) names[key] = this.evaluate(value, frame);
    return names;
  }

  /** A name by itself is always a value, so a field may be called `length` or `range`. */
  private call(node: Call<string>, frame: Frame): Found {
    if (node.params.length === 0 && !node.hash && node.type !== 'SubExpression') return this.evaluate(node.path, frame);
    const { helpers } = this.environment;
    const name = nameOf(node.path);
    const helper = valueAt(helpers, name) as Helper | undefined;
    if (!helper) {
      const hint = BLOCKS.includes(name)
        ? `write {{#${name} …}}, and end it with {{/${name}}}`
        : suggestion(
            name,
            [...(node.type === 'BlockStatement' ? BLOCKS : []), ...Object.keys(helpers)],
            'a field with a space in its heading is written with a hyphen',
          );
      throw new Fault('unknown-helper', placeOfNode(frame.template, node.path), `there is no helper "${name}"`, hint);
    }
    const given = node.params.map((param) => this.evaluate(param, frame));
    const place = () => placeOfNode(frame.template, node);
    const result = helper(new HelperCall(name, given, this.hashOf(node, frame), place, this.environment));
    if (Array.isArray(result)) this.count(node, frame, result.length);
    return result instanceof Found ? result : new Found(result);
  }

  private block(node: Block, frame: Frame): void {
    const name = nameOf(node.path);
    const [subject, extra] = node.params;
    const place = () => placeOfNode(frame.template, node.path);
    if (BLOCKS.includes(name) && (!subject || extra)) {
      throw new Fault(
        'bad-argument',
        place(),
        `#${name} takes one value`,
        'put a test in brackets, as in {{#if (eq cost 0)}}',
      );
    }
    // Any other block is a test by a helper, as in {{#eq a b}}, or a section over a value.
    const found = subject && BLOCKS.includes(name) ? this.evaluate(subject, frame) : this.call(node, frame);
    const { value } = found;
    if (name === 'if' || name === 'unless' || (name !== 'each' && name !== 'with' && typeof value !== 'object')) {
      this.program(holds(value) === (name !== 'unless') ? node.program : node.inverse, frame);
    } else if (isEmpty(value)) this.program(node.inverse, frame);
    else if (name === 'each' || (name !== 'with' && Array.isArray(value))) this.each(found, node, frame);
    else this.program(node.program, enter(frame, node.program, [found], frame.loop));
  }

  private each(found: Found, node: Block, frame: Frame): void {
    const { value } = found;
    const items = Array.isArray(value)
      ? value.map((item, index) => new Found(item, value, index))
      : isFields(value)
        ? Object.keys(value).map((key) => new Found(value[key], value, key))
        : [found];
    if (items.length === 0) this.program(node.inverse, frame);
    for (const [index, item] of items.entries()) {
      this.count(node, frame);
      const key = new Found(item === found ? 0 : item.key);
      const loop = {
        index: new Found(index),
        key,
        first: new Found(index === 0),
        last: new Found(index === items.length - 1),
      };
      this.program(node.program, enter(frame, node.program, [item, key], loop));
    }
  }

  private partial(node: Partial, frame: Frame): void {
    const place = () => placeOfNode(frame.template, node.name);
    const name =
      node.name.type === 'SubExpression'
        ? new Used(this.call(node.name, frame), place, this.environment).text()
        : nameOf(node.name);
    const context = node.params[0] && this.evaluate(node.params[0], frame);
    const given = withNames(context ? NO_NAMES : frame.given, this.hashOf(node, frame));
    // The inline partials in a partial's block are meant for that partial.
    const { inline } = withInlinePartials(node.program, frame);
    const scope = { ...(context ? enter(frame, undefined, [context], frame.loop) : frame), given, inline };
    const partialBlock = node.program ? { program: node.program, frame } : undefined;
    const closure = name === '@partial-block' ? frame.partialBlock : frame.inline?.get(name);
    const { partials } = this.environment;
    const template = partials.get(name);
    if (this.depth >= LIMITS.depth) {
      throw new Fault(
        'over-limit',
        place(),
        `the partial "${name}" includes itself without end`,
        'take out the line that leads back to it',
      );
    }
    if (closure) {
      const home = closure.frame;
      const { blockParams } = home;
      const outer = scope.context === home.context ? home.outer : closure.frame;
      const block = name === '@partial-block' ? home.partialBlock : partialBlock;
      this.nested(closure.program, { ...scope, template: home.template, blockParams, outer, partialBlock: block });
    } else if (template) {
      refuseMisspeltParameters(node, frame, template);
      this.nested(template.program, {
        ...scope,
        template,
        blockParams: NO_NAMES,
        partialBlock: partialBlock ?? frame.partialBlock,
      });
    } else if (partials.has(name)) {
      // It is there but broken, which has been reported already.
      this.output.push({ content: GAP, template: frame.template });
    } else {
      const known = [...partials.keys(), ...(frame.inline?.keys() ?? [])];
      const isMisspelt = node.name.type !== 'SubExpression' && closest(name, partials.keys()) !== undefined;
      // A block stands in for a partial that is not there, and an empty cell names none.
      if (name === '' || (node.program && !isMisspelt)) {
        this.nested(node.program, scope);
        return;
      }
      const hint =
        name === '@partial-block'
          ? 'call this partial as {{#> NAME}}…{{/NAME}}'
          : suggestion(name, known, `add templates/partials/${name}.svg.hbs`);
      throw new Fault('missing-template', place(), `there is no partial ${describeValue(name)}`, hint);
    }
  }

  private nested(program: Program | undefined, frame: Frame): void {
    this.depth++;
    this.program(program, frame);
    this.depth--;
  }
}

const inlineName = ({ path, params: [name] }: Block) => (nameOf(path) === 'inline' && name ? nameOf(name) : undefined);

/** An inline partial holds for the whole of the block that defines it, even above its definition. */
function withInlinePartials(program: Program | undefined, outer: Frame): Frame {
  let frame = outer;
  for (const statement of program?.body ?? []) {
    if (statement.type !== 'DecoratorBlock' || !statement.program) continue;
    const name = inlineName(statement);
    if (name) frame = { ...frame, inline: new Map(frame.inline).set(name, { program: statement.program, frame }) };
  }
  return frame;
}

/** A parameter that a partial lacks counts as empty, so a slip in its name would otherwise go unseen. */
function refuseMisspeltParameters({ hash }: Partial, caller: Frame, partial: Template): void {
  const used = hash && namesUsedBy(partial);
  if (!used) return;
  for (const pair of hash.pairs) {
    if (used.has(pair.key) || !closest(pair.key, used)) continue;
    const place = placeOfNode(caller.template, pair);
    throw new Fault('unknown-name', place, `this partial has no use for "${pair.key}"`, suggestion(pair.key, used));
  }
}

const nameOf = (node: Expression): string =>
  node.type === 'PathExpression' ? node.original : node.type === 'SubExpression' ? '' : String(node.value);

/** The frame inside a block whose context is the first of `values`. */
function enter(frame: Frame, program: Program | undefined, values: readonly [Found, ...Found[]], loop: Names): Frame {
  const params = program?.blockParams?.map((name, index) => [name, values[index] ?? new Found(undefined)]);
  const blockParams = params ? withNames(frame.blockParams, Object.fromEntries(params)) : frame.blockParams;
  const { template, partialBlock, inline } = frame;
  return { template, context: values[0], given: NO_NAMES, blockParams, loop, outer: frame, partialBlock, inline };
}
