import type { DeckFiles } from '../core/files.ts';
import { attempt, ignoreProblems } from '../core/problems.ts';
import { type Model, NO_MODEL } from '../deck/model.ts';
import type { Rules } from '../rules/model.ts';

/** What a deck's rules, or without them its templates, expect of its cards. */
export function modelOf(files: DeckFiles, rules: Rules | undefined): Model {
  if (!rules) {
    let used: Set<string> | undefined;
    return {
      ...NO_MODEL,
      isUsed(name) {
        used ??= namesInTemplates(files);
        return used.has(name);
      },
    };
  }
  const sets = [rules.commonFields, ...[...rules.types.values()].map(({ fields }) => fields)];
  return {
    declared: [...new Set(sets.flatMap((fields) => [...fields.keys()]))],
    shapesOf: (type) => rules.types.get(type)?.fields ?? rules.commonFields,
    isUsed: () => false,
  };
}

/** Templates that cannot be read are reported when they are compiled. */
function namesInTemplates(files: DeckFiles): Set<string> {
  const paths = (attempt(ignoreProblems, () => files.list('templates')) ?? []).filter((path) => path.endsWith('.hbs'));
  const texts = paths.map((path) => attempt(ignoreProblems, () => files.text(`templates/${path}`).text) ?? '');
  const expressions = texts.flatMap((text) => text.match(/\{\{[^!{}][^{}]*/g) ?? []);
  return new Set(expressions.flatMap((each) => each.replace(/"[^"]*"/g, '').match(/[\p{L}\p{N}_-]+/gu) ?? []));
}
