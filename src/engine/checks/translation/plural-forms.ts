import { listed, listedInQuotes } from '../../base/messages.ts';
import { numbersByForm } from '../../model/translation/strings.ts';
import type { LanguagePair, ParsedPair } from './markup.ts';

export function checkPluralForms({ original, translation, place, report }: ParsedPair, { target }: LanguagePair): void {
  for (const { id, typed, forms } of translation.plurals) {
    const used = numbersByForm(target);
    const warn = (message: string, hint: string) =>
      report('plural-forms', place(typed), `the plural of ${id} ${message}`, hint);
    const example = (form: string) => `"${form}" (for ${used.get(form)?.slice(0, 3).join(', ')})`;
    const lacking = [...used]
      .filter(([form, numbers]) => !forms.has(form) && !numbers.every((number) => forms.has(`=${number}`)))
      .map(([form]) => example(form));
    if (lacking.length > 0) warn('lacks a form that this language needs', `add ${listed(lacking, 'and')}`);

    const unused = [...forms.keys()].filter((form) => !form.startsWith('=') && !used.has(form));
    if (unused.length > 0) {
      const exact = typed.startsWith('{{') ? '' : '; for one number alone, name it, as in =0';

      warn('has a form that this language never uses', `take out ${listedInQuotes(unused, 'and')}${exact}`);
    }

    // A word alone can say none, one or two, but not how many "many" are.
    const vague = ['few', 'many', 'other'].filter((form) => forms.get(form) === false && used.has(form));
    const isPrintedElsewhere = translation.fixedParts.some((each) => each.id === id && !('forms' in each));
    const sourceOmitsIt = original.plurals.some((plural) => plural.id === id && !plural.forms.get('other'));
    if (vague.length > 0 && !isPrintedElsewhere && !sourceOmitsIt && [...forms.values()].includes(true))
      warn(`does not print its number in the form "${vague[0]}"`, 'write # where the number goes');
  }
}
