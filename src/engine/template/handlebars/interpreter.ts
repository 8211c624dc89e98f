import { LIMITS } from '../../base/limits.ts';
import { Fault, reportFault } from '../../base/problems.ts';
import { describeValue, isFields } from '../../base/values.ts';
import { Phrase } from '../../model/card-text/resolve.ts';
import { Budget } from './budget.ts';
import { type Environment, Evaluator } from './evaluator.ts';
import { Found, holds } from './found.ts';
import { enter, type Frame, inlineName, outermostFrame, withInlinePartials } from './frame.ts';
import { Used } from './helper-call.ts';
import { isListElsewhere } from './lists.ts';
import { gapIn, type Literal, type TemplateOutput } from './output.ts';
import { bodyOfPartial } from './partials.ts';
import {
  BLOCKS,
  type Block,
  MOST_OPEN_BLOCKS,
  nameOf,
  type Partial,
  type Program,
  placeOfNode,
  type Statement,
  type Template,
  tooManyBlocks,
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
  readonly output: (Literal | Used)[] = [];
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
      this.output.push(new Used(this.evaluator.call(node, frame), place, this.environment));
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
    const found =
      subject && BLOCKS.includes(name) ? this.evaluator.evaluate(subject, frame) : this.evaluator.call(node, frame);
    const { value } = found;
    if (holds(value) === (name === 'unless')) this.program(node.inverse, frame);
    else if (name === 'if' || name === 'unless') this.program(node.program, frame);
    else if (name === 'each' || (name !== 'with' && Array.isArray(value))) this.each(found, node, frame);
    else if (name === 'with' || typeof value === 'object')
      this.program(node.program, enter(frame, node.program, [found], frame.loop));
    else this.program(node.program, subject || value === true ? frame : { ...frame, subject: found });
  }

  private itemsOf(found: Found, node: Block, frame: Frame): Found[] {
    const { value } = found;
    if (Array.isArray(value)) return value.map((item, index) => new Found(item, value, index));
    if (isFields(value) && !(value instanceof Phrase))
      return Object.keys(value).map((key) => new Found(value[key], value, key));
    if (isListElsewhere(found, this.environment.text)) return [found];
    // Without an {{else}}, the value would be left out unseen.
    if (node.inverse) return [];
    const name = (node.params[0] && nameOf(node.params[0])) || 'VALUE';
    const hint =
      typeof value === 'number'
        ? `to repeat something that often, write {{#each (range 1 ${name})}}`
        : `write the value as [a, b], or end its column's heading in []; to take it as one item, write (list ${name})`;
    const message = `#each needs a list, not ${describeValue(value instanceof Phrase ? value.text : value)}`;
    this.environment.report('not-a-list', found.place() ?? placeOfNode(frame.template, node.path), message, hint);
    return [];
  }

  private each(found: Found, node: Block, frame: Frame): void {
    const items = this.itemsOf(found, node, frame);
    if (items.length === 0) this.program(node.inverse, frame);
    for (const [index, item] of items.entries()) {
      this.budget.spend(node, frame.template);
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
    const { evaluator, environment } = this;
    const place = () => placeOfNode(frame.template, node.name);
    const name =
      node.name.type === 'SubExpression'
        ? new Used(evaluator.call(node.name, frame), place, environment).text()
        : nameOf(node.name);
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
