import { remember } from '../../base/collections.ts';
import { PLURAL_FORMS } from '../../base/language.ts';

const LARGEST_COUNT = 1000;

const cache = new Map<string, ReadonlyMap<string, readonly number[]>>();

/** For each plural form that a language has, the counts that take it. A form for fractions or millions has none. */
export function numbersByForm(language: string): ReadonlyMap<string, readonly number[]> {
  return remember(cache, language, () => {
    const rules = new Intl.PluralRules(language);
    const own: readonly string[] = rules.resolvedOptions().pluralCategories;
    const forms = new Map(PLURAL_FORMS.filter((form) => own.includes(form)).map((form) => [form, [] as number[]]));
    for (let number = 0; number <= LARGEST_COUNT; number++) forms.get(rules.select(number))?.push(number);
    return forms;
  });
}

/** The forms that a translator must give: those that a count can take, and `other`. */
export const pluralFormsOf = (language: string): string[] =>
  [...numbersByForm(language)].flatMap(([form, numbers]) => (numbers.length > 0 || form === 'other' ? form : []));
