import { Fault } from '../../base/problems.ts';
import { isFields, valueAt } from '../../base/values.ts';
import type { Budget } from './budget.ts';
import { Found } from './found.ts';
import type { Frame } from './frame.ts';
import { type Helper, HelperCall, type Reading } from './helper-call.ts';
import { lookUp, type Names, NO_NAMES, type Vocabulary } from './scope.ts';
import { type Arguments, type Call, type Expression, nameOf, placeOfNode, subjectOf, type Template } from './syntax.ts';
import { hintForHelper } from './unknown-helper.ts';

export interface Environment extends Vocabulary, Reading {
  readonly helpers: Readonly<Record<string, Helper>>;
  readonly partials: ReadonlyMap<string, Template | undefined>;
}

/** Works out what stands between a tag's braces. */
export class Evaluator {
  constructor(
    private readonly environment: Environment,
    private readonly budget: Budget,
  ) {}

  evaluate(node: Expression, frame: Frame): Found {
    if (node.type === 'SubExpression') return this.call(node, frame);
    if (node.type !== 'PathExpression') return new Found(node.value ?? undefined);
    if (node.original === '@partial-block') return new Found(frame.partialBlock !== undefined);
    return lookUp(node, frame, this.environment, () => placeOfNode(frame.template, node));
  }

  hashOf({ hash }: Arguments, frame: Frame): Names {
    if (!hash) return NO_NAMES;
    const names: Record<string, Found> = Object.create(null);
    for (const { key, value } of hash.pairs) names[key] = this.evaluate(value, frame);
    return names;
  }

  /** A name by itself is always a value, so a field may be called `length` or `range`. */
  call(node: Call<string>, frame: Frame): Found {
    if (node.params.length === 0 && !node.hash && node.type !== 'SubExpression')
      return this.evaluate(subjectOf(node), frame);
    const { helpers } = this.environment;
    const name = nameOf(node.path);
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
    return result instanceof Found ? result : new Found(result);
  }
}
