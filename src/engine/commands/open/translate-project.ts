import { basename } from 'pathe';
import { RecentMap, remember, unique } from '../../base/collections.ts';
import { PSEUDO } from '../../base/language.ts';
import { counted } from '../../base/messages.ts';
import { attempt, Fault, ignoreProblems, type Place, type Problems, type SourceText } from '../../base/problems.ts';
import { placeOf } from '../../base/values.ts';
import { reviewTranslations, type TranslationReview } from '../../checks/translation/review.ts';
import { type Catalogue, type PoFile, poSource, readPo } from '../../formats/po.ts';
import { type FaceSlot, facePlanOf, fieldsIn } from '../../model/face-plan.ts';
import type { Component, Game } from '../../model/game.ts';
import { isSilhouette } from '../../model/print-settings.ts';
import { contentsText, titleText } from '../../model/titles.ts';
import { KnownTranslations, stringsOfMentionedCards } from '../../model/translation/base-strings.ts';
import { assignTranslations, translationsInColumns } from '../../model/translation/card-translations.ts';
import { fieldsOfCatalogue, liveEntries } from '../../model/translation/catalogue.ts';
import { CARD_TEXTS, deckStrings, translateData } from '../../model/translation/deck-strings.ts';
import { shareGeneratedStrings } from '../../model/translation/generated-strings.ts';
import { pseudoTranslate } from '../../model/translation/pseudo.ts';
import { rulebookPassages, TranslatedRulebook } from '../../model/translation/rulebook-strings.ts';
import {
  DeckNotation,
  hasWords,
  type SourceString,
  type Translated,
  WordKeys,
} from '../../model/translation/strings.ts';
import { BUNDLE_WORDS, WORDS, WORDS_WHERE } from '../../model/translation/words.ts';
import { builtInLabels } from '../../template/built-in/card-data.ts';
import { callsIn, parseTemplate, type Template } from '../../template/handlebars/syntax.ts';
import { labelUses } from '../../template/labels.ts';
import { builtInComponents, type Project } from '../../template/project.ts';
import { ENDING } from '../../template/templates.ts';
import { canonicalLanguage, isSameLanguage, localeFiles } from './languages.ts';

/** What a deck's catalogue and columns give in one language, and what those of its base games give. */
interface Reviewed extends TranslationReview {
  readonly strings: ReturnType<typeof stringsOf>;
  readonly base?: Reviewed;
  readonly inherited: KnownTranslations;
}

/** The project as it prints in another language, or undefined if that catalogue cannot be read. */
export function translateProject(project: Project, name: string, problems: Problems): Project | undefined {
  const reviewed = review(project, name, problems);
  return reviewed && translated(project, name, reviewed, new KnownTranslations(), problems);
}

/** What an expansion need not translate. Undefined if a base game's catalogue cannot be read. */
export function translationsOfBase(
  { base, game }: Project,
  name: string,
  problems: Problems,
): KnownTranslations | undefined {
  const reviewed = base && review(base, name, problems.ofBase(), game.language);
  return base && !reviewed ? undefined : knownFrom(reviewed);
}

const knownFrom = (reviewed: Reviewed | undefined) =>
  reviewed
    ? new KnownTranslations(reviewed.inherited, reviewed.translations, dataIn(reviewed, reviewed.inherited))
    : new KnownTranslations();

/** A deck's own translations of some strings, and for the rest those that are `known`. */
function translationsOf<Kind extends SourceString>(some: readonly Kind[], own: Reviewed, known: KnownTranslations) {
  const found = new Map<Kind, Translated>();
  for (const string of some) {
    const translation = own.translations.get(string) ?? known.get(string);
    if (translation) found.set(string, translation);
  }
  return found;
}

function dataIn(reviewed: Reviewed, known: KnownTranslations) {
  const { data, unshared, spread } = reviewed.strings;
  return new Map([...translationsOf(unshared, reviewed, known), ...spread(translationsOf(data, reviewed, known))]);
}

/** `written` is the language of the deck that is being built, which may be an expansion of this one. */
function review(
  project: Project,
  name: string,
  problems: Problems,
  written = project.game.language,
): Reviewed | undefined {
  const { game, files, cache } = project;
  const base = project.base && review(project.base, name, problems.ofBase(), written);
  if (project.base && !base) return undefined;
  const inherited = knownFrom(base);
  // A base in `en` serves an expansion in `en-GB` as it is.
  if (name === game.language || (name === written && isSameLanguage(name, game.language)))
    return asWritten(project, base, inherited, problems);
  const read = attempt(problems.report, (): { catalogue?: PoFile } => {
    const path = localeFiles(project, '.po').get(name);
    if (path === undefined) return {};
    const source = poSource(files, path);
    const catalogue = cache.parsed(source, readPo, problems.report);
    refuseOtherLanguage(source, catalogue, name);
    return { catalogue };
  });
  if (!read) return undefined;
  const strings = stringsOf(project, read.catalogue && fieldsOfCatalogue(read.catalogue));
  const asked = inherited.leftTo(liveEntries(read.catalogue), strings.all);
  const columns = assignTranslations(translationsInColumns(game, name), asked, problems.report);
  // No column could hold the titles or Scrollwork's own words, and they are on no card's face.
  const own: readonly string[] = [...Object.values(WORDS), ...game.components.map(titleText)];
  const isOptional = ({ key, text, where }: SourceString) =>
    // Most builds make no bundle, and one that does says what it lacks.
    where === `A label in ${IN_BUNDLE}` ||
    (!read.catalogue && (key === 'deck.title' || (key.startsWith('label.') && own.includes(text))));
  const languages = { source: game.language, target: name };
  const notation = new DeckNotation(game.settings.replace);
  const icons = project.icons.lookingAhead();
  const hasIcon = (icon: string) => icons.need(icon, () => ({ file: '' }), ignoreProblems) !== undefined;
  const input = { ...read, columns, isOptional, notation, hasIcon, names: inherited.names() };
  const found = name === PSEUDO ? pseudoReview(asked, notation) : reviewTranslations(asked, input, languages, problems);
  return { ...found, strings, base, inherited };
}

/** A deck in its own language needs no catalogue, but what it takes from a base in another language needs the base's. */
function asWritten(project: Project, base: Reviewed | undefined, inherited: KnownTranslations, { report }: Problems) {
  const strings = stringsOf(project);
  const inEnglish: readonly string[] = Object.values(WORDS);
  const ofBase = new KnownTranslations(base?.strings.all.map((string) => [string, string]) ?? []);
  const open = strings.all.filter((string) => !inherited.get(string) && !inEnglish.includes(string.text));
  const lacking = open.filter((string) => ofBase.get(string));
  const { language, settings } = project.game;
  if (lacking[0]) {
    const message = `${counted(lacking.length, 'string')} of the base game, such as "${lacking[0].text}", would not be in ${language}`;
    const hint = `run "scrollwork translate ${language}" in the base game's folder, and translate them there`;
    report('missing-translation', placeOf(settings, 'language'), message, hint);
  }
  const translations = new Map(open.filter((string) => !ofBase.get(string)).map((string) => [string, string]));
  const states = { translated: [...translations.keys()], stale: [], missing: lacking };
  return { translations, states, strings, base, inherited };
}

/** `supplied` is what an expansion has translated, for whatever its base has not. */
function translated(
  project: Project,
  name: string,
  reviewed: Reviewed,
  supplied: KnownTranslations,
  problems: Problems,
): Project {
  const { game, rulebook } = project;
  const { strings, states } = reviewed;
  const known = new KnownTranslations(supplied, reviewed.inherited);
  const base =
    project.base &&
    reviewed.base &&
    translated(
      project.base,
      name,
      reviewed.base,
      new KnownTranslations(supplied, reviewed.translations),
      problems.ofBase(),
    );
  // A translation comes trimmed, but the spaces at a label's ends may be what separates it from its neighbours.
  const labels = new Map(
    Array.from(translationsOf(strings.labels, reviewed, known), ([{ text }, translation]) => [
      text,
      { place: translation.place, text: text.replace(text.trim(), () => translation.text.trim()) },
    ]),
  );
  const label = (text: string) => labels.get(text) ?? base?.translation?.label(text);
  const data = translateData(project, name === PSEUDO ? game.language : name, dataIn(reviewed, known));
  const passages = translationsOf(strings.passages, reviewed, known);
  return {
    ...project,
    ...data,
    ...(base && { base, game: { ...data.game, base: base.game } }),
    rulebook:
      rulebook && attempt(problems.report, () => parseRulebook(new TranslatedRulebook(rulebook.source, passages))),
    translation: { states, name, fields: strings.fields, label },
  };
}

function pseudoReview(strings: readonly SourceString[], notation: DeckNotation): TranslationReview {
  const translations = new Map(
    strings.map((string) => [string, { text: pseudoTranslate(string, notation.for(string)), place: string.place }]),
  );
  return { translations, states: { translated: strings, stale: [], missing: [] } };
}

const IN_BUNDLE = 'the bundle';

const REMEMBERED_RULEBOOKS = 4;
const programs = new RecentMap<string, Template['program']>(REMEMBERED_RULEBOOKS);

/** After an edit to a card, the rulebook need not be parsed again. Only its places in the catalogue may have moved. */
const parseRulebook = (source: TranslatedRulebook): Template => ({
  source,
  program: remember(programs, source.text, () => parseTemplate(source).program),
});

/** The file may have been copied from another language's. A region that an editor has added does not count. */
function refuseOtherLanguage(source: SourceText, { headers }: Catalogue, language: string): void {
  const named = canonicalLanguage(headers.Language?.split(/[-_@]/)[0] ?? '');
  if (!named || named === language.split('-')[0]) return;
  const place = source.placeAt(Math.max(0, source.text.indexOf('"Language:')));
  const hint = `rename it; or, if it is to become ${language}, run "scrollwork translate ${language}"`;
  throw new Fault('wrong-language', place, `this file is for ${headers.Language}, not ${language}`, hint);
}

/** These print in the errata, though only for a deck that has charts or a rulebook. */
const ERRATA_NOTES: readonly string[] = [WORDS.newCharts, WORDS.newRulebook];

/**
 * Every string that a deck prints. `extraFields` are more card fields to translate, as a catalogue lists them. Language
 * columns always count. The `fields` that it gives are among the strings only because there are translations of them.
 */
export function stringsOf(project: Project, extraFields: readonly string[] = proseFields(project)) {
  const { game, rules, rulebook } = project;
  const labels = labelsOf(project);
  const columns = game.languageFields?.map(({ of }) => of) ?? [];
  const fields = translatableFields(project, [...extraFields, ...columns], labels);
  const unshared = deckStrings(game, rules, fields);
  const { strings: data, spread } = shareGeneratedStrings(game, unshared);
  const passages = rulebook ? rulebookPassages(rulebook.source) : [];
  const all: SourceString[] = [...data, ...stringsOfBaseCards(project), ...labels, ...passages];
  return { data, unshared, spread, labels, passages, fields, all };
}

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
  const { game, backed } = project;
  const fieldsOf = (components: readonly Component[], ...slots: FaceSlot[]) =>
    components.flatMap((component) => slots.flatMap((slot) => fieldsIn(facePlanOf(game, component), slot)));
  const backs = builtInComponents(project, 'back').filter(({ name }) => backed.has(name));
  const names = [
    ...fieldsOf(builtInComponents(project, 'face'), 'subtitle', 'text', 'paragraph'),
    ...fieldsOf(backs, 'back'),
  ];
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
  if (rules || names.length === 0) return [];
  const words = new Set(labels.map(({ text }) => text));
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
  const labels = new Map<string, { place(): Place; wheres: Set<string> }>();
  const add = (text: unknown, where: string, place: () => Place) => {
    if (hasWords(text)) remember(labels, text, () => ({ place, wheres: new Set<string>() })).wheres.add(where);
  };
  for (const { template, texts, place } of labelUses(project))
    for (const text of texts ?? []) add(text, whereIn(template), place);
  const nowhere = () => placeOf(game.settings);
  const readsFields = templates.all().some(({ source }) => /@(kind|fields)\b/.test(source.text));
  for (const text of builtInLabels(game, (card) => templates.isBuiltIn(card, 'face'), readsFields))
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
    cutter: [game, ...game.components].some(({ settings }) => isSilhouette(settings.print?.marks)),
    charts: (game.base ? game.settings.charts?.length : templates.charts.size) !== 0,
    rulebook: rulebook !== undefined,
  };
  for (const [name, text] of Object.entries(WORDS)) {
    const part = WORDS_WHERE[name as keyof typeof WORDS];
    const where = ERRATA_NOTES.includes(text) ? 'errata' : part === 'cutter' ? 'sheets' : part;
    if (isPrinted[part]) add(text, where === 'sheets' ? 'the margins of the sheets' : `the ${where}`, nowhere);
  }
  for (const text of Object.values(BUNDLE_WORDS)) add(text, IN_BUNDLE, nowhere);
  for (const { print = {} } of [game.settings, ...game.components.map(({ settings }) => settings)])
    add(print.stock, 'the bundle, as what to print on', () => placeOf(print, 'stock'));
  const keys = new WordKeys();
  return Array.from(labels, ([text, { place, wheres }]) => ({
    key: keys.next('label', text),
    text,
    syntax: 'card-text',
    where: `A label in ${[...wheres].slice(0, 4).join(', ')}`,
    place,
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
