import { RecentMap, remember } from '../../base/collections.ts';
import { PSEUDO } from '../../base/language.ts';
import { counted } from '../../base/messages.ts';
import { attempt, Fault, ignoreProblems, type Problems, type SourceText } from '../../base/problems.ts';
import { placeOf } from '../../base/values.ts';
import { reviewTranslations, type TranslationReview } from '../../checks/translation/review.ts';
import { type Catalogue, type PoFile, poSource, readPo } from '../../formats/po.ts';
import { titleText } from '../../model/titles.ts';
import { KnownTranslations } from '../../model/translation/base-strings.ts';
import { assignTranslations, translationsInColumns } from '../../model/translation/card-translations.ts';
import { fieldsOfCatalogue, liveEntries } from '../../model/translation/catalogue.ts';
import { translateData } from '../../model/translation/deck-strings.ts';
import { pseudoTranslate } from '../../model/translation/pseudo.ts';
import { TranslatedRulebook } from '../../model/translation/rulebook-strings.ts';
import { DeckNotation, type SourceString, type Translated } from '../../model/translation/strings.ts';
import { BUNDLE_WORDS, WORDS } from '../../model/translation/words.ts';
import { parseTemplate, type Template } from '../../template/handlebars/syntax.ts';
import type { Project } from '../../template/project.ts';
import { canonicalLanguage, isSameLanguage, localeFiles } from './languages.ts';
import { stringsOf } from './project-strings.ts';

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
  const isOptional = (string: SourceString) =>
    string.isOptional ||
    (!read.catalogue &&
      (string.key === 'deck.title' || (string.key.startsWith('label.') && own.includes(string.text))));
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
  const inEnglish: readonly string[] = [...Object.values(WORDS), ...Object.values(BUNDLE_WORDS)];
  const ofBase = new KnownTranslations(base?.strings.all.map((string) => [string, string]) ?? []);
  const open = strings.all.filter(
    (string) => !inherited.get(string) && !string.isOptional && !inEnglish.includes(string.text),
  );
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
