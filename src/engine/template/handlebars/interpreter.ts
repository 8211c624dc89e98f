import { LIMITS } from '../../base/limits.ts';
import { closest, suggestion } from '../../base/messages.ts';
import type { Place } from '../../base/place.ts';
import { Fault, reportFault } from '../../base/problems.ts';
import { describeValue, isFields, valueAt } from '../../base/values.ts';
import { Phrase } from '../../model/card-text/resolve.ts';
import { type Helper, HelperCall, Interpolation, type PrintContext } from './helper-call.ts';
import { hintForHelper } from './helpers.ts';
import { gapIn, type TemplateOutput, type TemplateText } from './output.ts';
import {
  type Bindings,
  type Closure,
  enter,
  type Frame,
  type GlobalScope,
  inlineName,
  isListElsewhere,
  isTruthy,
  LocatedValue,
  lookUp,
  NO_BINDINGS,
  outermostFrame,
  withBindings,
  withInlinePartials,
} from './scope.ts';
import {
  BLOCKS,
  type BlockStatement,
  type CallNode,
  type ContentStatement,
  MOST_OPEN_BLOCKS,
  nameOfExpression,
  namesUsedBy,
  type PartialStatement,
  type Program,
  placeOfNode,
  type Statement,
  type SyntaxNode,
  subjectOf,
  type Template,
  type TemplateExpression,
  tooManyBlocks,
  type WithArguments,
} from './syntax.ts';

/**
 * Runs a template. Handlebars' own runtime gives one string, prints nothing for a misspelt name and cannot say where a
 * value came from; here values stay apart from the template's text, so that data is never read as markup.
 */
export function runTemplate(template: Template, context: object, environment: Environment): TemplateOutput {
  const interpreter = new Interpreter(environment);
  interpreter.program(template.program, outermostFrame(template, context));
  return interpreter.output;
}

class Interpreter {
  readonly output: (TemplateText | Interpolation)[] = [];
  private readonly budget = new Budget();
  private readonly evaluator: Evaluator;
  private depth = 0;
  private open = 0;

  constructor(private readonly environment: Environment) {
    this.evaluator = new Evaluator(environment, this.budget);
  }

  program(program: Program | undefined, outerFrame: Frame): void {
    const frame = withInlinePartials(program, outerFrame);
    this.open++;
    for (const statement of program?.body ?? []) {
      if (this.open > MOST_OPEN_BLOCKS) throw tooManyBlocks(placeOfNode(frame.template, statement));
      try {
        this.statement(statement, frame);
      } catch (error) {
        if (error instanceof Fault && error.code === 'over-limit') throw error;
        reportFault(error, this.environment.report);
        if (statement.type !== 'MustacheStatement') this.output.push(gapIn(frame.template));
      }
    }
    this.open--;
  }

  private statement(node: Statement, frame: Frame): void {
    this.budget.spend(node, frame.template);
    if (node.type === 'ContentStatement') this.budget.write(node, frame.template);
    const place = () => placeOfNode(frame.template, node);
    if (node.type === 'ContentStatement') this.output.push({ content: node, template: frame.template });
    else if (node.type === 'MustacheStatement')
      this.output.push(new Interpolation(this.evaluator.call(node, frame), place, this.environment));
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

  private block(node: BlockStatement, frame: Frame): void {
    const name = nameOfExpression(node.path);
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
    const found =
      subject && BLOCKS.includes(name) ? this.evaluator.evaluate(subject, frame) : this.evaluator.call(node, frame);
    const { value } = found;
    if (isTruthy(value) === (name === 'unless')) this.program(node.inverse, frame);
    else if (name === 'if' || name === 'unless') this.program(node.program, frame);
    else if (name === 'each' || (name !== 'with' && Array.isArray(value))) this.each(found, node, frame);
    else if (name === 'with' || typeof value === 'object')
      this.program(node.program, enter(frame, node.program, [found], frame.loop));
    else this.program(node.program, subject || value === true ? frame : { ...frame, subject: found });
  }

  private itemsOf(found: LocatedValue, node: BlockStatement, frame: Frame): LocatedValue[] {
    const { value } = found;
    if (Array.isArray(value)) return value.map((item, index) => new LocatedValue(item, value, index));
    if (isFields(value) && !(value instanceof Phrase))
      return Object.keys(value).map((key) => new LocatedValue(value[key], value, key));
    if (isListElsewhere(found, this.environment.text)) return [found];
    // Without an {{else}}, the value would be left out unseen.
    if (node.inverse) return [];
    const name = (node.params[0] && nameOfExpression(node.params[0])) || 'VALUE';
    const hint =
      typeof value === 'number'
        ? `to repeat something that often, write {{#each (range 1 ${name})}}`
        : `write the value as [a, b], or end its column's heading in []; to take it as one item, write (list ${name})`;
    const message = `#each needs a list, not ${describeValue(value instanceof Phrase ? value.text : value)}`;
    this.environment.report('not-a-list', found.place() ?? placeOfNode(frame.template, node.path), message, hint);
    return [];
  }

  private each(found: LocatedValue, node: BlockStatement, frame: Frame): void {
    const items = this.itemsOf(found, node, frame);
    if (items.length === 0) this.program(node.inverse, frame);
    for (const [index, item] of items.entries()) {
      this.budget.spend(node, frame.template);
      const key = new LocatedValue(item === found ? 0 : item.key);
      const loop = {
        index: new LocatedValue(index),
        key,
        first: new LocatedValue(index === 0),
        last: new LocatedValue(index === items.length - 1),
      };
      this.program(node.program, enter(frame, node.program, [item, key], loop));
    }
  }

  private partial(node: PartialStatement, frame: Frame): void {
    const { evaluator, environment } = this;
    const place = () => placeOfNode(frame.template, node.name);
    const name =
      node.name.type === 'SubExpression'
        ? new Interpolation(evaluator.call(node.name, frame), place, environment).text()
        : nameOfExpression(node.name);
    if (node.params[1]) {
      const extra = placeOfNode(frame.template, node.params[1]);
      throw new Fault('bad-argument', extra, 'a partial takes one value without a name', 'name it, as in size=4');
    }
    const context = node.params[0] && evaluator.evaluate(node.params[0], frame);
    const call = { node, name, context, hash: evaluator.hashOf(node, frame), place };
    if (this.depth >= LIMITS.depth) {
      const message = `the partial "${name}" includes itself without end`;
      throw new Fault('over-limit', place(), message, 'take out the line that leads back to it');
    }
    const body = bodyOfPartial(call, frame, environment.partials);
    this.depth++;
    if (body) this.program(body.program, body.frame);
    else this.output.push(gapIn(frame.template));
    this.depth--;
  }
}

interface Environment extends GlobalScope, PrintContext {
  readonly helpers: Readonly<Record<string, Helper>>;
  readonly partials: ReadonlyMap<string, Template | undefined>;
}

/** Works out what stands between a tag's braces. */
class Evaluator {
  constructor(
    private readonly environment: Environment,
    private readonly budget: Budget,
  ) {}

  evaluate(node: TemplateExpression, frame: Frame): LocatedValue {
    if (node.type === 'SubExpression') return this.call(node, frame);
    if (node.type !== 'PathExpression') return new LocatedValue(node.value ?? undefined);
    if (node.original === '@partial-block') return new LocatedValue(frame.partialBlock !== undefined);
    return lookUp(node, frame, this.environment, () => placeOfNode(frame.template, node));
  }

  hashOf({ hash }: WithArguments, frame: Frame): Bindings {
    if (!hash) return NO_BINDINGS;
    const names: Record<string, LocatedValue> = Object.create(null);
    for (const { key, value } of hash.pairs) names[key] = this.evaluate(value, frame);
    return names;
  }

  /** A name by itself is always a value, so a field may be called `length` or `range`. */
  call(node: CallNode<string>, frame: Frame): LocatedValue {
    if (node.params.length === 0 && !node.hash && node.type !== 'SubExpression')
      return this.evaluate(subjectOf(node), frame);
    const { helpers } = this.environment;
    const name = nameOfExpression(node.path);
    const helper = valueAt(helpers, name) as Helper | undefined;
    if (!helper) {
      const names = isFields(frame.context.value) ? this.environment.text.namesOf(frame.context.value) : [];
      const hint = hintForHelper(node, Object.keys(helpers), [...names]);
      throw new Fault('unknown-helper', placeOfNode(frame.template, node.path), `there is no helper "${name}"`, hint);
    }
    const given = node.params.map((param) => this.evaluate(param, frame));
    const place = () => placeOfNode(frame.template, node);
    const result = helper(new HelperCall(name, given, this.hashOf(node, frame), place, this.environment));
    if (Array.isArray(result)) this.budget.spend(node, frame.template, result.length);
    return result instanceof LocatedValue ? result : new LocatedValue(result);
  }
}

/** A partial's tag, with its values worked out. */
interface PartialCall {
  readonly node: PartialStatement;
  readonly name: string;
  readonly context: LocatedValue | undefined;
  readonly hash: Bindings;
  place(): Place;
}

/** What a partial's tag runs. Undefined for a partial that is there but broken, which has been reported already. */
function bodyOfPartial(call: PartialCall, caller: Frame, partials: Environment['partials']): Closure | undefined {
  const { node, name, context, hash } = call;
  const given = withBindings(context ? NO_BINDINGS : caller.given, hash);
  // The inline partials in a partial's block are meant for that partial.
  const { inline } = withInlinePartials(node.program, caller);
  const scope = { ...(context ? enter(caller, undefined, [context], caller.loop) : caller), given, inline };
  const ownBlock = node.program ? { program: node.program, frame: caller } : undefined;
  const closure = name === '@partial-block' ? caller.partialBlock : caller.inline?.get(name);
  if (closure) {
    const home = closure.frame;
    const { template, blockParams } = home;
    const outer = scope.context === home.context ? home.outer : home;
    const partialBlock = name === '@partial-block' ? home.partialBlock : (ownBlock ?? caller.partialBlock);
    return { program: closure.program, frame: { ...scope, template, blockParams, outer, partialBlock } };
  }
  const template = partials.get(name);
  if (template) {
    refuseMisspeltParameters(node, caller, template);
    const partialBlock = ownBlock ?? caller.partialBlock;
    return { program: template.program, frame: { ...scope, template, blockParams: NO_BINDINGS, partialBlock } };
  }
  if (partials.has(name)) return undefined;
  const isMisspelt = node.name.type !== 'SubExpression' && closest(name, partials.keys()) !== undefined;
  // A block stands in for a partial that is not there, and an empty cell names none.
  if (name === '' || (node.program && !isMisspelt)) return { program: node.program, frame: scope };
  const known = [...partials.keys(), ...(caller.inline?.keys() ?? [])];
  const hint =
    name === '@partial-block'
      ? 'call this partial as {{#> NAME}}…{{/NAME}}'
      : suggestion(name, known, `add templates/partials/${name}.svg.hbs`);
  throw new Fault('missing-template', call.place(), `there is no partial ${describeValue(name)}`, hint);
}

/** A parameter that a partial lacks counts as empty, so a slip in its name would otherwise go unseen. */
function refuseMisspeltParameters({ hash }: PartialStatement, caller: Frame, partial: Template): void {
  const used = hash && namesUsedBy(partial);
  if (!used) return;
  for (const pair of hash.pairs) {
    if (used.has(pair.key) || !closest(pair.key, used)) continue;
    const place = placeOfNode(caller.template, pair);
    throw new Fault('unknown-name', place, `this partial has no use for "${pair.key}"`, suggestion(pair.key, used));
  }
}

/** Stops a run whose loops would take all the time or the memory. */
class Budget {
  private steps = 0;
  private written = 0;

  spend(node: SyntaxNode, template: Template, steps = 1): void {
    this.steps += steps;
    if (this.steps > LIMITS.templateSteps) throw overLimit(node, template, 'takes more than a million steps');
  }

  write(node: ContentStatement, template: Template): void {
    this.written += node.value.length;
    if (this.written > LIMITS.dataBytes)
      throw overLimit(node, template, `writes more than ${LIMITS.dataBytes / 2 ** 20} MB`);
  }
}

const overLimit = (node: SyntaxNode, template: Template, what: string) =>
  new Fault('over-limit', placeOfNode(template, node), `this template ${what}`, 'use shorter loops');
