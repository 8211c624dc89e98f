// The deck's `style:`, which turns the editorial checks on and holds its word list and house rules.
import * as z from 'zod/mini';
import { isLanguage } from '../base/language.ts';
import { setting } from './settings-file.ts';

const words = z.array(z.string());

/** What a style can say for every language, and again for one. */
const rules = {
  words: setting(words, 'Words that are spelt right, though no dictionary has them.'),
  avoid: setting(words, 'Words and phrases that must not print. A * stands for any ending.'),
  prefer: setting(z.record(z.string(), z.string()), 'Wordings to avoid, each with the one to use in its place.'),
};

export const styleSchema = z.strictObject({
  off: setting(z.boolean(), 'Keeps this style, but runs the checks only with --editorial.'),
  ...rules,
  languages: setting(
    z.record(
      z.string().check(z.refine(isLanguage, 'use a language code, such as en, de or pt-BR')),
      z.optional(z.strictObject(rules)),
    ),
    'The same for one language alone, under its code.',
  ),
});

export type Style = z.output<typeof styleSchema>;

/** A bare `style:` has no value, and still asks for the checks. */
export const hasStyle = (settings: { readonly style?: Style }): boolean =>
  Object.hasOwn(settings, 'style') && !settings.style?.off;
