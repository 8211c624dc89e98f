import { remember, unique } from '../../base/collections.ts';
import type { DeckFiles } from '../../base/files.ts';
import { attempt, ignoreProblems } from '../../base/problems.ts';
import { cardRules, type Field, type FieldSet, type Rules } from '../rules/rules.ts';
import type { PieceSettings, Settings } from '../settings.ts';

/** What the readers need to know of the rest of a deck: its rules, templates and settings. */
export interface DeckFacts {
  readonly rules?: Rules;
  /** The fields that the rules declare, for any type. */
  readonly declared: readonly string[];
  shapesOf(type: string): FieldSet;
  /** Whether a template asks for a field by this name. */
  isUsed(name: string): boolean;
  /** Whether a template, the rulebook, the rules or a setting mentions this name at all. */
  isRead(name: string): boolean;
  /** Whether the deck has a field of its own called `each`, which is also a word of templates and of checks. */
  readsEach(): boolean;
  /** The deck has its own rules or faces. They depend on how its columns are read, so little is guessed. */
  readonly isDesigned: boolean;
  /** The same for the files of one component. */
  isDesignedFor(own: PieceSettings): boolean;
  /** With rules, a card that is incomplete is a mistake, and nothing is mended. */
  readonly hasRules: boolean;
  readonly hasBacks: boolean;
  /** A back that is named after a component says nothing of the others. */
  hasBacksFor(own: PieceSettings): boolean;
}

export const NO_SHAPES: FieldSet = new Map();

export const PLAIN_DECK: DeckFacts = {
  declared: [],
  shapesOf: () => NO_SHAPES,
  isUsed: () => false,
  isRead: () => false,
  readsEach: () => false,
  isDesigned: false,
  isDesignedFor: () => false,
  hasRules: false,
  hasBacks: false,
  hasBacksFor: () => false,
};

const WORD: Field = { kind: 'string' };
const TEXT: Field = { kind: 'text' };

const BUILT_IN: FieldSet = new Map([
  ...['id', 'type', 'category', 'template', 'back', 'art'].map((name) => [name, WORD] as const),
  ...['name', 'text', 'flavor'].map((name) => [name, TEXT] as const),
  ['count', { kind: 'integer' }],
  ['assumed', { kind: 'list', of: WORD }],
  ['allow', { kind: 'group' }],
]);

export const shapeOfField = (shapes: FieldSet, name: string): Field | undefined =>
  shapes.get(name) ?? BUILT_IN.get(name);

export const isNumeric = (shape: Field | undefined) => shape?.kind === 'integer' || shape?.kind === 'number';

/** A template that begins with this line takes the built-in one's place, and changes nothing in how the deck is read. */
export const AS_BUILT_IN =
  '{{!-- as-built-in: while this line is first, columns are read as for the built-in face. --}}';

export const isAsBuiltIn = (template: string) => /^\{\{!(--)?\s*as-built-in\b/.test(template);

export function deckFactsOf(files: DeckFiles, rules: Rules | undefined, settings: Settings = {}): DeckFacts {
  // A file that cannot be read is reported later, when it is compiled.
  const textOf = (path: string) => (files.has(path) && attempt(ignoreProblems, () => files.text(path).text)) || '';
  const paths = (attempt(ignoreProblems, () => files.list('templates')) ?? []).filter(
    (path) => path.endsWith('.hbs') && !isAsBuiltIn(textOf(`templates/${path}`)),
  );
  const known = new Map<string, Set<string>>();
  const words = (kind: string, texts: () => string[]) =>
    remember(known, kind, () => new Set(texts().flatMap((text) => text.match(/[\p{L}\p{N}_-]+/gu) ?? [])));
  const expressions = (files: string[]) => files.flatMap((path) => textOf(path).match(/\{\{[^!{}][^{}]*/g) ?? []);
  const templates = paths.map((path) => `templates/${path}`);
  const used = () => expressions(templates).map((each) => each.replace(/"[^"]*"|@component\b/g, ''));
  const written = () => expressions([...templates, settings.rulebook?.file ?? 'rulebook.md']);
  const checks = rules?.file.checks ?? [];
  const read = () => [...written(), ...checks.map((check) => JSON.stringify(check)), ...(settings.translate ?? [])];
  const readAsValues = () =>
    [...written(), ...checks.flatMap(({ when = '', assert }) => [when, assert]), ...(settings.translate ?? [])].map(
      (text) => text.replace(/^\{\{~?\s*(?:[#/^]|else\s)\s*each\b|"(?!each")[^"]*"|'(?!each')[^']*'/g, ''),
    );
  const sets = rules ? [rules.commonFields, ...[...rules.types.values()].map(({ fields }) => fields)] : [];
  const declared = unique(sets.flatMap((fields) => [...fields.keys()]));
  const components = Object.entries(settings.components ?? {});
  const faceOf = (name: string) => `cards/${name.toLowerCase().replaceAll(' ', '-')}.svg.hbs`;
  const isOneOwn = (path: string, of = components) =>
    of.some(([name]) => faceOf(name) === path.toLowerCase().replaceAll(' ', '-'));
  const hasRules = cardRules(rules) !== undefined;
  const isDesigned = hasRules || paths.some((path) => path.startsWith('cards/') && !isOneOwn(path));
  const isBackOf = (path: string, of = components) =>
    path.startsWith('backs/') && isOneOwn(path.replace('backs', 'cards'), of);
  const hasBacks = paths.some((path) => path.startsWith('backs/') && !isBackOf(path));
  const isDesignedFor = (own: PieceSettings) => {
    // Cards that a `where:` takes must be read just as those that it leaves.
    if (hasRules || own.cards === undefined) return isDesigned;
    const itself = components.filter(([, each]) => each === own);
    const suitsAnyShape = /@(width|outline)\b|\{\{outline /.test(textOf(`templates/${faceOf('default')}`));
    return paths.some((path) => isOneOwn(path, itself)) || (isDesigned && (suitsAnyShape || !(own.size || own.shape)));
  };
  return {
    rules,
    declared,
    shapesOf: (type) => rules?.types.get(type)?.fields ?? rules?.commonFields ?? NO_SHAPES,
    isUsed: (name) => !hasRules && words('used', used).has(name),
    isRead: (name) => words('read', read).has(name),
    readsEach: () => declared.includes('each') || words('values', readAsValues).has('each'),
    isDesigned,
    isDesignedFor,
    hasRules,
    hasBacks,
    hasBacksFor: (own) =>
      hasBacks ||
      (own.cards !== undefined &&
        paths.some((path) =>
          isBackOf(
            path,
            components.filter(([, each]) => each === own),
          ),
        )),
  };
}
