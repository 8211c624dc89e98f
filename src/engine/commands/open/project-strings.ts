// Lists the strings that a deck prints, for its translators.

import { basename } from 'pathe';
import { remember, unique } from '../../base/collections.ts';
import type { Place } from '../../base/problems.ts';
import { placeOf } from '../../base/values.ts';
import { type FaceSlot, facePlanOf, fieldsIn } from '../../model/face-plan.ts';
import type { Card, Component, Game, Side } from '../../model/game.ts';
import { cardRules } from '../../model/rules/rules.ts';
import { contentsText, titleText } from '../../model/titles.ts';
import { stringsOfMentionedCards } from '../../model/translation/base-strings.ts';
import { CARD_TEXTS, deckStrings } from '../../model/translation/deck-strings.ts';
import { shareGeneratedStrings } from '../../model/translation/generated-strings.ts';
import { RULINGS_FIELD, rulebookPassages } from '../../model/translation/rulebook-strings.ts';
import { hasWords, type SourceString, WordKeys } from '../../model/translation/strings.ts';
import { BUNDLE_WORDS, CUTTER_WORDS, WORDS, WORDS_WHERE } from '../../model/translation/words.ts';
import { builtInLabels, occasionalLabels } from '../../template/built-in/card-data.ts';
import { callsIn, nameOfExpression, placeOfNode, type Template } from '../../template/handlebars/syntax.ts';
import { labelUses } from '../../template/labels.ts';
import type { Project } from '../../template/project.ts';
import { ENDING } from '../../template/templates.ts';
import { printedValueStrings } from './printed-strings.ts';

/** These print in the errata, though only for a deck that has charts or a rulebook. */
const ERRATA_NOTES: readonly string[] = [WORDS.newCharts, WORDS.newRulebook];

/**
 * Every string that a deck prints. `extraFields` are more card fields to translate, as a catalogue lists them. Language
 * columns always count. The `fields` that it gives are among the strings only because there are translations of them.
 */
export function stringsOf(project: Project, extraFields: readonly string[] = proseFields(project)) {
  const basis = [project.rules, project.templates, project.rulebook, project.base, extraFields.join('\n')];
  const known = latest.get(project.game);
  if (known?.basis.every((each, at) => each === basis[at])) return known.strings;
  const strings = listStrings(project, extraFields);
  latest.set(project.game, { basis, strings });
  return strings;
}

/** The studio asks again at each of a translator's keystrokes. */
const latest = new WeakMap<Game, { basis: readonly unknown[]; strings: ReturnType<typeof listStrings> }>();

function listStrings(project: Project, extraFields: readonly string[]) {
  const { game, rules, rulebook } = project;
  const labels = labelsOf(project);
  const columns = game.languageFields?.map(({ of }) => of) ?? [];
  const fields = translatableFields(project, [...extraFields, ...columns], labels);
  const unshared = deckStrings(game, rules, [...fields, ...rulingFields(project)]);
  const { strings: data, spread } = shareGeneratedStrings(game, [
    ...unshared,
    ...printedValueStrings(project, unshared),
  ]);
  const passages = rulebook ? rulebookPassages(rulebook.source) : [];
  const all: SourceString[] = [...data, ...stringsOfBaseCards(project), ...labels, ...passages];
  return { data, unshared, spread, labels, passages, fields, all };
}

const callsOf = ({ rulebook }: Project, ...helpers: string[]) =>
  [...callsIn(rulebook?.program)].filter((call) => 'path' in call && helpers.includes(nameOfExpression(call.path)));

/** The fields that the rulebook's `{{faq}}` prints. */
const rulingFields = (project: Project): string[] =>
  callsOf(project, 'faq').map(({ hash }) => {
    const field = hash?.pairs.find(({ key }) => key === 'field');
    return field ? nameOfExpression(field.value) : RULINGS_FIELD;
  });

function stringsOfBaseCards({ game, base, templates, rulebook }: Project): SourceString[] {
  if (!base) return [];
  const strings = new Map<string, SourceString>();
  for (let each: Project | undefined = base; each; each = each.base)
    for (const string of stringsOf(each).unshared) remember(strings, string.key, () => string);
  const texts = [...templates.all(), rulebook].map((template) => template?.source.text ?? '');
  return stringsOfMentionedCards(game, texts, [...strings.values()]);
}

/** The fields that the built-in face and back print as running text, and that nothing else has translated. */
export function proseFields(project: Project): string[] {
  const { game, backed, templates } = project;
  const plain = (side: Side) =>
    unique(game.cards.filter((card) => templates.isLikeBuiltIn(card, side)).map(({ component }) => component));
  const fieldsOf = (components: readonly Component[], ...slots: FaceSlot[]) =>
    components.flatMap((component) => slots.flatMap((slot) => fieldsIn(facePlanOf(game, component), slot)));
  const backs = plain('back').filter(({ name }) => backed.has(name));
  const names = [...fieldsOf(plain('face'), 'subtitle', 'text', 'paragraph'), ...fieldsOf(backs, 'back')];
  return translatableFields(project, names, []);
}

/** These choose how a card looks. */
const DESIGN_FIELDS = ['id', 'count', 'type', 'category', 'template', 'colour', 'color', 'assumed', 'allow'];

/**
 * The fields that can safely be translated although `translate:` does not list them. A rules model says by itself
 * what is text, a label is translated once for all cards, and a template may compare a value with its own.
 */
function translatableFields(
  { game, rules, templates }: Project,
  names: readonly string[],
  labels: readonly SourceString[],
) {
  if (cardRules(rules) || names.length === 0) return [];
  const words = new Set(labels.flatMap(({ text, isOptional }) => (isOptional ? [] : text)));
  const isLabel = (name: string) => game.cards.every(({ fields }) => !fields[name] || words.has(String(fields[name])));
  const compared = (templates.cards.size > 0 ? templates.all() : [])
    .flatMap(({ program }) => [...callsIn(program)])
    .filter(
      (call) =>
        'path' in call && call.path.type === 'PathExpression' && /^(eq|ne|includes|lookup)$/.test(call.path.original),
    )
    .flatMap(({ params }) => params.flatMap((value) => (value.type === 'PathExpression' ? value.parts : [])));
  const others = [...CARD_TEXTS, ...(game.settings.translate ?? []), ...DESIGN_FIELDS, ...compared];
  return unique(names).filter((name) => !others.includes(name) && !name.includes(',') && !isLabel(name));
}

/** The same words are one label, wherever they stand. */
function labelsOf(project: Project): SourceString[] {
  const { game, rules, templates, rulebook } = project;
  const labels = new Map<string, { place(): Place; wheres: Set<string>; isOptional: boolean }>();
  const add = (text: unknown, where: string, place: () => Place, isOptional = false) => {
    if (!hasWords(text)) return;
    const label = remember(labels, text, () => ({ place, wheres: new Set<string>(), isOptional }));
    label.wheres.add(where);
    label.isOptional &&= isOptional;
  };
  for (const { template, texts, place } of labelUses(project))
    for (const text of texts ?? []) add(text, whereIn(template), place);
  for (const { params } of callsOf(project, 'index', 'index-entry'))
    for (const param of params)
      if (rulebook && param.type === 'StringLiteral')
        add(param.value, "the rulebook's index, where other forms of the word may follow a |", () =>
          placeOfNode(rulebook, param),
        );
  const nowhere = () => placeOf(game.settings);
  const readsFields = templates.all().some(({ source }) => /@(kind|fields)\b/.test(source.text));
  const readsSorted = templates.all().some(({ source }) => /@(face|piece|printed)\b/.test(source.text));
  const isSorted = (card: Card, side: Side) => templates[readsSorted ? 'isLikeBuiltIn' : 'isBuiltIn'](card, side);
  for (const text of builtInLabels(game, (card) => isSorted(card, 'face'), readsFields))
    add(text, 'the cards', nowhere);
  if (!rules?.vocabulary.has('categories'))
    for (const { fields } of game.cards) add(fields.category, 'the lists of contents', nowhere);
  if (game.settings.components || templates.all().some(({ source }) => source.text.includes('@component.title')))
    for (const component of game.components)
      add(titleText(component), 'the names of the components', () => placeOf(component.settings, 'title'));
  const listsContents = [...templates.all(), rulebook].some((each) =>
    /\{\{[^{}]*\bcomponents\b/.test(each?.source.text ?? ''),
  );
  if (game.settings.components && listsContents)
    for (const component of game.components)
      add(contentsText(component, game), 'the list of what is in the box', () => placeOf(component.settings, 'title'));
  const isPrinted = {
    sheets: true,
    tiles: game.components.some((component) => mayBeTiled(component, game)),
    box: true,
    errata: true,
    cutter: false,
    charts: (game.base ? game.settings.charts?.length : templates.charts.size) !== 0,
    rulebook: rulebook !== undefined,
  };
  for (const [name, text] of Object.entries(WORDS)) {
    const part = WORDS_WHERE[name as keyof typeof WORDS];
    const where = ERRATA_NOTES.includes(text) ? 'errata' : part;
    if (isPrinted[part]) add(text, where === 'sheets' ? 'the margins of the sheets' : `the ${where}`, nowhere);
  }
  // A flag asks for these, and a file that prints them says what it lacks.
  for (const text of Object.values(BUNDLE_WORDS)) add(text, 'the bundle', nowhere, true);
  for (const text of Object.values(CUTTER_WORDS)) add(text, 'the margins of sheets for a cutter', nowhere, true);
  // Catalogues of plain decks were whole before they listed these.
  for (const card of game.cards)
    for (const text of occasionalLabels(card, game, (side) => isSorted(card, side)))
      add(text, 'the cards', nowhere, !card.component.isNamed);
  for (const { print = {} } of [game.settings, ...game.components.map(({ settings }) => settings)])
    add(print.stock, 'the bundle, as what to print on', () => placeOf(print, 'stock'));
  const keys = new WordKeys();
  return Array.from(labels, ([text, { place, wheres, isOptional }]) => ({
    key: keys.next('label', text),
    text,
    syntax: 'card-text',
    where: `A label in ${[...wheres].slice(0, 4).join(', ')}`,
    place,
    isOptional,
  }));
}

/** A piece with no side longer than this fits on A5, the smallest paper that has a name. */
const NEVER_TILED = 130;

const mayBeTiled = ({ isNamed, size, settings }: Component, game: Game): boolean =>
  (settings.print?.tile ?? game.settings.print?.tile ?? isNamed) && Math.max(size.width, size.height) > NEVER_TILED;

/** Names a template for the translator, as in `the chart "scoring"`. */
function whereIn({ source: { file } }: Template): string {
  const [, folder] = /templates[\\/](\w+)[\\/]/.exec(file) ?? [];
  const kind = {
    cards: 'face',
    backs: 'back',
    charts: 'chart',
    partials: 'part',
    rulebook: "rulebook's",
    box: "box's",
  }[folder ?? ''];
  return kind ? `the ${kind} "${basename(file, ENDING)}"` : 'the rulebook';
}
