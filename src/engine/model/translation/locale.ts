import * as z from 'zod/mini';
import type { Report, SourceText } from '../../base/problems.ts';
import { formatSetting, readSettings, setting } from '../settings-file.ts';

const isNumberingSystem = (name: string) => Intl.supportedValuesOf('numberingSystem').includes(name);

/** locales/LANG.yaml */
export const localeSchema = z.strictObject({
  format: formatSetting,
  fonts: setting(
    z.record(z.string(), z.array(z.string())),
    'For a family that the templates name, the families to use instead. Under "*", the first choices for missing letters.',
  ),
  sizes: setting(
    z.record(z.string(), z.number().check(z.gte(0.5), z.lte(2))),
    'For a family that the templates name, what its type sizes are multiplied by. "*" is for all others.',
  ),
  'line-height': setting(z.number().check(z.gte(0.8), z.lte(2)), 'What the spacing of all lines is multiplied by.'),
  raise: setting(
    z.record(z.string(), z.number().check(z.gte(-0.5), z.lte(0.5))),
    'For a family that the templates name, how far its letters move up, as a share of the type size. "*" is for all others.',
  ),
  hyphenation: setting(
    z.union([z.array(z.string()), z.boolean()]),
    'Words with hyphens where they may break, or false for no hyphenation.',
  ),
  words: setting(
    z.record(z.string(), z.string()),
    "What to print for Scrollwork's own English words, in the deck's own language, which has no catalogue.",
  ),
  digits: setting(
    z.string().check(z.refine(isNumberingSystem, 'use latn, arab, arabext, deva or thai')),
    'The digits that numbers are written in.',
  ),
});

export type LocaleSettings = z.output<typeof localeSchema>;

export const readLocale = (source: SourceText, report: Report) => readSettings(source, localeSchema, report);
