import { LIMITS } from '../../base/limits.ts';
import { closest, suggestion } from '../../base/messages.ts';
import { Fault, reportFault, type SourceSpan } from '../../base/problems.ts';
import { describeValue, isFields, valueAt } from '../../base/values.ts';
import { Phrase } from '../../model/card-text/runs.ts';
import type { TemplateCall } from '../../scene/nodes.ts';
import { type Helper, HelperCall, hintForHelper } from './helpers.ts';
import { gapIn, Interpolation, type PrintContext, type TemplateOutput, type TemplateText } from './output.ts';
import {
  type Bindings,
  blockScope,
  type Closure,
  type GlobalScope,
  inlineName,
  isListElsewhere,
  isTruthy,
  LocatedValue,
  lookUp,
  NO_BINDINGS,
  outermostScope,
  type TemplateScope,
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
  spanOfNode,
  subjectOf,
  type Template,
  type TemplateExpression,
  tooManyBlocks,
  type WithArguments,
} from './syntax.ts';

interface Environment extends GlobalScope, PrintContext {
  readonly helpers: Readonly<Record<string, Helper>>;
  readonly partials: ReadonlyMap<string, Template | undefined>;
  /** Receives the run of the template itself, for an editor. */
  readonly runs?: ProgramRun[];
}

/** One run of a template, a partial, a branch or a turn of a loop. */
export interface ProgramRun {
  readonly program: Program | undefined;
  /** The tag that called it, if it is a partial. */
  readonly by: PartialStatement | undefined;
  readonly runs: ProgramRun[];
  /** What a `{{…}}` would print here. */
  interpolate(node: CallNode): Interpolation;
}

/**
 * Runs a template. Handlebars' own runtime gives one string, prints nothing for a misspelt name and cannot say where a
 * value came from; here values stay apart from the template's text, so that data is never read as markup.
 */
export function runTemplate(template: Template, context: object, environment: Environment): TemplateOutput {
  const interpreter = new Interpreter(environment);
  interpreter.program(template.program, outermostScope(template, context));
  return interpreter.output;
}

/** One entry of the call stack. Everything that the call writes shares it. */
class Call implements TemplateCall {
  constructor(
    readonly caller: TemplateCall | undefined,
    private readonly template: Template,
    private readonly node: SyntaxNode,
    readonly partial: string | undefined,
    readonly turn: number | undefined,
  ) {}

  span(): SourceSpan {
    return spanOfNode(this.template, this.node);
  }
}

class Interpreter {
  readonly output: (TemplateText | Interpolation)[] = [];
  private call: TemplateCall | undefined;
  private depth = 0;
  private openBlocks = 0;
  private steps = 0;
  private written = 0;
  private runs: ProgramRun[] | undefined;

  constructor(private readonly environment: Environment) {
    this.runs = environment.runs;
  }

  program(program: Program | undefined, outer: TemplateScope, by?: PartialStatement): void {
    const scope = withInlinePartials(program, outer);
    const { runs } = this;
    if (runs) {
      this.runs = [];
      runs.push({ program, by, runs: this.runs, interpolate: (node) => this.interpolate(node, scope) });
    }
    this.openBlocks++;
    for (const statement of program?.body ?? []) {
      if (this.openBlocks > MOST_OPEN_BLOCKS) throw tooManyBlocks(placeOfNode(scope.template, statement));
      try {
        this.statement(statement, scope);
      } catch (error) {
        if (error instanceof Fault && error.code === 'over-limit') throw error;
        reportFault(error, this.environment.report);
        if (statement.type !== 'MustacheStatement') this.output.push(gapIn(scope.template));
      }
    }
    this.openBlocks--;
    this.runs = runs;
  }

  private statement(node: Statement, scope: TemplateScope): void {
    this.spend(node, scope.template);
    if (node.type === 'ContentStatement') this.write(node, scope.template);
    else if (node.type === 'MustacheStatement') this.output.push(this.interpolate(node, scope));
    else if (node.type === 'BlockStatement') this.block(node, scope);
    else if (node.type === 'PartialStatement' || node.type === 'PartialBlockStatement') this.partial(node, scope);
    else if (node.type === 'Decorator' || (node.type === 'DecoratorBlock' && !inlineName(node))) {
      const hint = 'for an inline partial, write {{#*inline "NAME"}}';
      throw new Fault('template-syntax', placeOfNode(scope.template, node), 'decorators are not supported', hint);
    }
  }

  private write(content: ContentStatement, template: Template): void {
    this.written += content.value.length;
    if (this.written > LIMITS.dataBytes)
      throw overLimit(content, template, `writes more than ${LIMITS.dataBytes / 2 ** 20} MB`);
    this.output.push({ content, template, call: this.call });
  }

  private interpolate(node: CallNode, scope: TemplateScope): Interpolation {
    const { template } = scope;
    return new Interpolation(this.callHelper(node, scope), () => placeOfNode(template, node), this.environment);
  }

  private block(node: BlockStatement, scope: TemplateScope): void {
    const name = nameOfExpression(node.path);
    const [subject, extra] = node.params;
    if (BLOCKS.includes(name) && (!subject || extra)) {
      const hint = 'put a test in brackets, as in {{#if (eq cost 0)}}';
      throw new Fault('bad-argument', placeOfNode(scope.template, node.path), `#${name} takes one value`, hint);
    }
    // Any other block is a test by a helper, as in {{#eq a b}}, or a section over a value.
    const located = subject && BLOCKS.includes(name) ? this.evaluate(subject, scope) : this.callHelper(node, scope);
    const { value } = located;
    if (isTruthy(value) === (name === 'unless')) this.program(node.inverse, scope);
    else if (name === 'if' || name === 'unless') this.program(node.program, scope);
    else if (name === 'each' || (name !== 'with' && Array.isArray(value))) this.each(located, node, scope);
    else if (name === 'with' || typeof value === 'object')
      this.program(node.program, blockScope(scope, node.program, [located], scope.loop));
    else this.program(node.program, subject || value === true ? scope : { ...scope, subject: located });
  }

  private itemsOf(located: LocatedValue, node: BlockStatement, scope: TemplateScope): LocatedValue[] {
    const { value } = located;
    if (Array.isArray(value)) return value.map((item, index) => new LocatedValue(item, value, index));
    if (isFields(value) && !(value instanceof Phrase))
      return Object.keys(value).map((key) => new LocatedValue(value[key], value, key));
    if (isListElsewhere(located, this.environment.text)) return [located];
    // Without an {{else}} the value would be dropped silently, so it is reported.
    if (node.inverse) return [];
    const name = (node.params[0] && nameOfExpression(node.params[0])) || 'VALUE';
    const hint =
      typeof value === 'number'
        ? `to repeat something that often, write {{#each (range 1 ${name})}}`
        : `write the value as [a, b], or end its column's heading in []; to take it as one item, write (list ${name})`;
    const message = `#each needs a list, not ${describeValue(value instanceof Phrase ? value.text : value)}`;
    this.environment.report('not-a-list', located.place() ?? placeOfNode(scope.template, node.path), message, hint);
    return [];
  }

  private each(located: LocatedValue, node: BlockStatement, scope: TemplateScope): void {
    const items = this.itemsOf(located, node, scope);
    if (items.length === 0) this.program(node.inverse, scope);
    const caller = this.call;
    for (const [index, item] of items.entries()) {
      this.spend(node, scope.template);
      const key = new LocatedValue(item === located ? 0 : item.key);
      const loop = {
        index: new LocatedValue(index),
        key,
        first: new LocatedValue(index === 0),
        last: new LocatedValue(index === items.length - 1),
      };
      this.call = new Call(caller, scope.template, node, undefined, index);
      this.program(node.program, blockScope(scope, node.program, [item, key], loop));
    }
    this.call = caller;
  }

  private partial(node: PartialStatement, scope: TemplateScope): void {
    const name =
      node.name.type === 'SubExpression' ? this.interpolate(node.name, scope).text() : nameOfExpression(node.name);
    if (node.params[1]) {
      const extra = placeOfNode(scope.template, node.params[1]);
      throw new Fault('bad-argument', extra, 'a partial takes one value without a name', 'name it, as in size=4');
    }
    const context = node.params[0] && this.evaluate(node.params[0], scope);
    const hash = this.hashOf(node, scope);
    if (this.depth >= LIMITS.depth) {
      const message = `the partial "${name}" includes itself without end`;
      const place = placeOfNode(scope.template, node.name);
      throw new Fault('over-limit', place, message, 'take out the line that leads back to it');
    }
    const body = bodyOfPartial(node, name, context, hash, scope, this.environment.partials);
    const caller = this.call;
    this.call = new Call(caller, scope.template, node, name, undefined);
    this.depth++;
    if (body) this.program(body.program, body.scope, node);
    else this.output.push(gapIn(scope.template));
    this.depth--;
    this.call = caller;
  }

  private evaluate(node: TemplateExpression, scope: TemplateScope): LocatedValue {
    if (node.type === 'SubExpression') return this.callHelper(node, scope);
    if (node.type !== 'PathExpression') return new LocatedValue(node.value ?? undefined);
    if (node.original === '@partial-block') return new LocatedValue(scope.partialBlock !== undefined);
    return lookUp(node, scope, this.environment, () => placeOfNode(scope.template, node));
  }

  private hashOf({ hash }: WithArguments, scope: TemplateScope): Bindings {
    if (!hash) return NO_BINDINGS;
    const names: Record<string, LocatedValue> = Object.create(null);
    for (const { key, value } of hash.pairs) names[key] = this.evaluate(value, scope);
    return names;
  }

  /** A name by itself is always a value, so a field may be called `length` or `range`. */
  private callHelper(node: CallNode, scope: TemplateScope): LocatedValue {
    const { helpers } = this.environment;
    if (node.params.length === 0 && !node.hash && node.type !== 'SubExpression') {
      try {
        return this.evaluate(subjectOf(node), scope);
      } catch (error) {
        if (!(error instanceof Fault && helpers[nameOfExpression(node.path)]?.standsAlone)) throw error;
      }
    }
    const name = nameOfExpression(node.path);
    const helper = valueAt(helpers, name) as Helper | undefined;
    if (!helper) {
      const names = isFields(scope.context.value) ? this.environment.text.namesOf(scope.context.value) : [];
      const hint = hintForHelper(node, Object.keys(helpers), [...names]);
      throw new Fault('unknown-helper', placeOfNode(scope.template, node.path), `there is no helper "${name}"`, hint);
    }
    const given = node.params.map((param) => this.evaluate(param, scope));
    const place = () => placeOfNode(scope.template, node);
    const result = helper(new HelperCall(name, given, this.hashOf(node, scope), place, this.environment));
    if (Array.isArray(result)) this.spend(node, scope.template, result.length);
    return result instanceof LocatedValue ? result : new LocatedValue(result);
  }

  /** Stops a run whose loops would take all the time. */
  private spend(node: SyntaxNode, template: Template, steps = 1): void {
    this.steps += steps;
    if (this.steps > LIMITS.templateSteps) throw overLimit(node, template, 'takes more than a million steps');
  }
}

/** What a partial's tag runs. There is nothing to run if the partial's file is broken, which was reported already. */
function bodyOfPartial(
  node: PartialStatement,
  name: string,
  context: LocatedValue | undefined,
  hash: Bindings,
  caller: TemplateScope,
  partials: Environment['partials'],
): Closure | undefined {
  const parameters = withBindings(context ? NO_BINDINGS : caller.parameters, hash);
  // The inline partials in a partial's block are meant for that partial.
  const { inline } = withInlinePartials(node.program, caller);
  const inner = { ...(context ? blockScope(caller, undefined, [context], caller.loop) : caller), parameters, inline };
  const block = node.program ? { program: node.program, scope: caller } : caller.partialBlock;
  const closure = name === '@partial-block' ? caller.partialBlock : caller.inline?.get(name);
  if (closure) {
    const home = closure.scope;
    const { template, blockParams } = home;
    const outer = inner.context === home.context ? home.outer : home;
    const partialBlock = name === '@partial-block' ? home.partialBlock : block;
    return { program: closure.program, scope: { ...inner, template, blockParams, outer, partialBlock } };
  }
  const template = partials.get(name);
  if (template) {
    refuseMisspeltParameters(node, caller, template);
    return { program: template.program, scope: { ...inner, template, blockParams: NO_BINDINGS, partialBlock: block } };
  }
  if (partials.has(name)) return undefined;
  const isMisspelt = node.name.type !== 'SubExpression' && closest(name, partials.keys()) !== undefined;
  // A block stands in for a partial that is not there, and an empty cell names none.
  if (name === '' || (node.program && !isMisspelt)) return { program: node.program, scope: inner };
  const known = [...partials.keys(), ...(caller.inline?.keys() ?? [])];
  const hint =
    name === '@partial-block'
      ? 'call this partial as {{#> NAME}}…{{/NAME}}'
      : suggestion(name, known, `add templates/partials/${name}.svg.hbs`);
  const place = placeOfNode(caller.template, node.name);
  throw new Fault('missing-template', place, `there is no partial ${describeValue(name)}`, hint);
}

/** A parameter that a partial lacks counts as empty, so a misspelt name would otherwise go unseen. */
function refuseMisspeltParameters({ hash }: PartialStatement, caller: TemplateScope, partial: Template): void {
  const used = hash && namesUsedBy(partial);
  if (!used) return;
  for (const pair of hash.pairs) {
    if (used.has(pair.key) || !closest(pair.key, used)) continue;
    const place = placeOfNode(caller.template, pair);
    throw new Fault('unknown-name', place, `this partial has no use for "${pair.key}"`, suggestion(pair.key, used));
  }
}

const overLimit = (node: SyntaxNode, template: Template, what: string) =>
  new Fault('over-limit', placeOfNode(template, node), `this template ${what}`, 'use shorter loops');
