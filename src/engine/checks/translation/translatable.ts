import { suggestion } from '../../base/messages.ts';
import type { Report } from '../../base/problems.ts';
import { isFields, placeOf, valueAt } from '../../base/values.ts';
import { isInherited } from '../../model/inherit.ts';
import { labelUses } from '../../template/labels.ts';
import type { Project } from '../../template/project.ts';

/** Lists the paths of a value's fields. Items of a list share one path, such as `abilities.note`. */
function pathsIn(value: unknown, prefix = ''): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => pathsIn(item, prefix));
  if (!isFields(value)) return [];
  return Object.keys(value).flatMap((name) => [prefix + name, ...pathsIn(value[name], `${prefix}${name}.`)]);
}

/** Reports labels and `translate:` paths that could never reach a translator. */
export function checkTranslatable(project: Project, report: Report): void {
  const { game, rules } = project;
  for (const { texts, place } of labelUses(project)) {
    const hint =
      'give t words in quotes, a field of the cards, or a partial\'s parameter; put values in as in {{t "Pay {n}" n=cost}}';
    if (!texts) report('untranslatable', place(), 'the words that t gets here cannot be listed for a translator', hint);
  }
  const listed = game.settings.translate ?? [];
  const known = new Set(listed.length > 0 ? game.cards.flatMap(({ fields }) => pathsIn(fields)) : []);
  for (const [index, path] of listed.entries()) {
    const place = placeOf(listed, index);
    const isOfRules =
      path.startsWith('rules.') && path.split('.').reduce<unknown>(valueAt, { rules: rules?.data }) !== undefined;
    if (!known.has(path) && !isOfRules && !isInherited(listed, index)) {
      const message = path.startsWith('rules.') ? `there is no value ${path}` : `no card has a field "${path}"`;
      report('untranslatable', place, message, suggestion(path, known, 'take it out of this list'));
    }
  }
}
