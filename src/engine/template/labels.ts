import { remember, unique } from '../base/collections.ts';
import type { Place } from '../base/problems.ts';
import { asList, isObject, isScalar } from '../base/values.ts';
import { callsIn, placeOfNode, type Template } from './handlebars/syntax.ts';
import type { Project } from './project.ts';

/** One `{{t}}` in a template. */
interface LabelUse {
  readonly template: Template;
  /** Every text that it can be given. Undefined if that is known only once the template runs. */
  readonly texts?: readonly string[];
  place(): Place;
}

/** The words of every field with this name, at any depth. */
function* wordsUnder(name: string, owner: unknown): Generator<string> {
  if (!isObject(owner)) return;
  for (const [key, value] of Object.entries(owner)) {
    if (key === name) yield asList(value).filter(isScalar).join(', ');
    yield* wordsUnder(name, value);
  }
}

export function labelUses({ game, rules, templates, rulebook }: Project): LabelUse[] {
  const pages = rulebook ? [rulebook, templates.rulebookPage('cover'), templates.rulebookPage('page')] : [];
  const calls = unique([...templates.all(), ...pages]).flatMap((template) =>
    template ? Array.from(callsIn(template.program), (call) => ({ template, call })) : [],
  );
  const parameters = calls.flatMap(({ call }) => ('name' in call ? (call.hash?.pairs ?? []) : []));
  const data = [game.cards.map(({ fields }) => fields), rules?.data];
  const wordsByName = new Map<string, readonly string[]>();

  const textsNamed = (name: string, seen: readonly string[] = []): string[] | undefined => {
    if (seen.includes(name)) return [];
    const given = parameters
      .filter(({ key }) => key === name)
      .map(({ value }) => {
        if (value.type === 'PathExpression') return textsNamed(value.parts.at(-1) ?? '', [...seen, name]);
        return value.type === 'SubExpression' ? undefined : [String(value.value)];
      });
    const texts = remember(wordsByName, name, () => [...wordsUnder(name, data)]);
    if (given.includes(undefined) || given.length + texts.length === 0) return undefined;
    return [...texts, ...given.flatMap((each) => each ?? [])];
  };

  return calls.flatMap(({ template, call }) => {
    const [first] = call.params;
    if (!first || !('path' in call) || call.path.type !== 'PathExpression' || call.path.original !== 't') return [];
    const place = () => placeOfNode(template, first);
    if (first.type === 'SubExpression') return { template, place };
    const texts = first.type === 'PathExpression' ? textsNamed(first.parts.at(-1) ?? '') : [String(first.value)];
    // A base game's template may read a field that no card of an expansion has.
    return { template, texts: texts ?? (game.isBaseFile?.(template.source.file) ? [] : undefined), place };
  });
}
