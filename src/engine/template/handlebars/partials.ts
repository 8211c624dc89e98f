import type { Place } from '../../base/place.ts';
import { Fault } from '../../base/problems.ts';
import { closest, suggestion } from '../../base/suggest.ts';
import { describeValue } from '../../base/values.ts';
import type { Environment } from './evaluator.ts';
import type { Found } from './found.ts';
import { type Closure, enter, type Frame, withInlinePartials } from './frame.ts';
import { type Names, NO_NAMES, withNames } from './scope.ts';
import { namesUsedBy, type Partial, placeOfNode, type Template } from './syntax.ts';

/** A partial's tag, with its values worked out. */
interface PartialCall {
  readonly node: Partial;
  readonly name: string;
  readonly context: Found | undefined;
  readonly hash: Names;
  place(): Place;
}

/** What a partial's tag runs. Undefined for a partial that is there but broken, which has been reported already. */
export function bodyOfPartial(
  call: PartialCall,
  caller: Frame,
  partials: Environment['partials'],
): Closure | undefined {
  const { node, name, context, hash } = call;
  const given = withNames(context ? NO_NAMES : caller.given, hash);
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
    return { program: template.program, frame: { ...scope, template, blockParams: NO_NAMES, partialBlock } };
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
function refuseMisspeltParameters({ hash }: Partial, caller: Frame, partial: Template): void {
  const used = hash && namesUsedBy(partial);
  if (!used) return;
  for (const pair of hash.pairs) {
    if (used.has(pair.key) || !closest(pair.key, used)) continue;
    const place = placeOfNode(caller.template, pair);
    throw new Fault('unknown-name', place, `this partial has no use for "${pair.key}"`, suggestion(pair.key, used));
  }
}
