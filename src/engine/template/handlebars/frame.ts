import { Found } from './found.ts';
import { type Names, NO_NAMES, type Scope, withNames } from './scope.ts';
import { type Block, nameOf, type Program, type Template } from './syntax.ts';

/** A scope, with the template that it is in and the partials that it can call. */
export interface Frame extends Scope {
  readonly template: Template;
  readonly partialBlock?: Closure;
  readonly inline?: ReadonlyMap<string, Closure>;
}

/** Part of a template, and the frame that goes with it. */
export interface Closure {
  readonly program: Program | undefined;
  readonly frame: Frame;
}

export const outermostFrame = (template: Template, context: object): Frame => ({
  template,
  context: new Found(context),
  given: NO_NAMES,
  blockParams: NO_NAMES,
  loop: NO_NAMES,
  outer: undefined,
  partialBlock: undefined,
  inline: undefined,
});

/** The frame inside a block whose context is the first of `values`. */
export function enter(
  frame: Frame,
  program: Program | undefined,
  values: readonly [Found, ...Found[]],
  loop: Names,
): Frame {
  const params = program?.blockParams?.map((name, index) => [name, values[index] ?? new Found(undefined)]);
  const blockParams = params ? withNames(frame.blockParams, Object.fromEntries(params)) : frame.blockParams;
  const { template, partialBlock, inline } = frame;
  return { template, context: values[0], given: NO_NAMES, blockParams, loop, outer: frame, partialBlock, inline };
}

export const inlineName = ({ path, params: [name] }: Block) =>
  nameOf(path) === 'inline' && name ? nameOf(name) : undefined;

/** An inline partial holds for the whole of the block that defines it, even above its definition. */
export function withInlinePartials(program: Program | undefined, outer: Frame): Frame {
  let frame = outer;
  for (const statement of program?.body ?? []) {
    if (statement.type !== 'DecoratorBlock' || !statement.program) continue;
    const name = inlineName(statement);
    if (name) frame = { ...frame, inline: new Map(frame.inline).set(name, { program: statement.program, frame }) };
  }
  return frame;
}
