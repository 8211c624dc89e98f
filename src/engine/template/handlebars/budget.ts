import { LIMITS } from '../../base/limits.ts';
import { Fault } from '../../base/problems.ts';
import { type Content, type Located, placeOfNode, type Template } from './syntax.ts';

/** Stops a run whose loops would take all the time or the memory. */
export class Budget {
  private steps = 0;
  private written = 0;

  spend(node: Located, template: Template, steps = 1): void {
    this.steps += steps;
    if (this.steps > LIMITS.templateSteps) throw overLimit(node, template, 'takes more than a million steps');
  }

  write(node: Content, template: Template): void {
    this.written += node.value.length;
    if (this.written > LIMITS.dataBytes)
      throw overLimit(node, template, `writes more than ${LIMITS.dataBytes / 2 ** 20} MB`);
  }
}

const overLimit = (node: Located, template: Template, what: string) =>
  new Fault('over-limit', placeOfNode(template, node), `this template ${what}`, 'use shorter loops');
