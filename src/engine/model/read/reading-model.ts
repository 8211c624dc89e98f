import { remember } from '../../base/cache.ts';
import type { DeckFiles } from '../../base/files.ts';
import { attempt, ignoreProblems } from '../../base/problems.ts';
import type { Rules } from '../rules/model.ts';
import type { Settings } from '../settings.ts';
import { type DeckFacts, PLAIN_DECK } from './model.ts';

/** What a deck's rules, templates and settings expect of its cards. */
export function deckFactsOf(files: DeckFiles, rules: Rules | undefined, settings: Settings = {}): DeckFacts {
  // What cannot be read is reported when it is compiled.
  const textOf = (path: string) => (files.has(path) && attempt(ignoreProblems, () => files.text(path).text)) || '';
  const paths = (attempt(ignoreProblems, () => files.list('templates')) ?? []).filter((path) => path.endsWith('.hbs'));
  const hasFolder = (name: string) => paths.some((path) => path.startsWith(`${name}/`));
  const known = new Map<string, Set<string>>();
  const words = (kind: string, texts: () => string[]) =>
    remember(known, kind, () => new Set(texts().flatMap((text) => text.match(/[\p{L}\p{N}_-]+/gu) ?? [])));
  const expressions = (files: string[]) => files.flatMap((path) => textOf(path).match(/\{\{[^!{}][^{}]*/g) ?? []);
  const templates = paths.map((path) => `templates/${path}`);
  const used = () => expressions(templates).map((each) => each.replace(/"[^"]*"/g, ''));
  const read = () => [
    ...expressions([...templates, settings.rulebook?.file ?? 'rulebook.md']),
    ...(rules?.file.checks ?? []).map((check) => JSON.stringify(check)),
    ...(settings.translate ?? []),
  ];
  const sets = rules ? [rules.commonFields, ...[...rules.types.values()].map(({ fields }) => fields)] : [];
  return {
    declared: [...new Set(sets.flatMap((fields) => [...fields.keys()]))],
    shapesOf: rules ? (type) => rules.types.get(type)?.fields ?? rules.commonFields : PLAIN_DECK.shapesOf,
    isUsed: (name) => !rules && words('used', used).has(name),
    isRead: (name) => words('read', read).has(name),
    isDesigned: rules !== undefined || hasFolder('cards'),
    hasRules: rules !== undefined,
    hasBacks: hasFolder('backs'),
  };
}
