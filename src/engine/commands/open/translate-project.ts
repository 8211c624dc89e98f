import { RecentMap, remember } from '../../base/collections.ts';
import { PSEUDO } from '../../base/language.ts';
import type { SourceText } from '../../base/place.ts';
import { attempt, Fault, ignoreProblems, type Problems } from '../../base/problems.ts';
import { reviewTranslations, type TranslationReview } from '../../checks/translation/review.ts';
import { type Catalogue, type PoFile, poSource, readPo } from '../../formats/po.ts';
import { assignTranslations, translationsInColumns } from '../../model/translation/card-translations.ts';
import { fieldsOfCatalogue } from '../../model/translation/catalogue.ts';
import { translateData } from '../../model/translation/deck-strings.ts';
import { pseudoTranslate } from '../../model/translation/pseudo.ts';
import { TranslatedRulebook } from '../../model/translation/rulebook-strings.ts';
import { DeckNotation, type SourceString, type Translated } from '../../model/translation/strings.ts';
import { WORDS } from '../../model/translation/words.ts';
import { parseTemplate, type Template } from '../../template/handlebars/syntax.ts';
import type { Project } from '../../template/project.ts';
import { canonicalLanguage, localeFiles } from './languages.ts';
import { stringsOf } from './strings.ts';

/** The project as it prints in another language, or undefined if that catalogue cannot be read. */
export function translateProject(project: Project, name: string, problems: Problems): Project | undefined {
  const { game, files, cache, rulebook } = project;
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
  const columns = assignTranslations(translationsInColumns(game, name), strings.all, problems.report);
  // No column could hold the title or Scrollwork's own words, and they are on no card's face.
  const own: readonly string[] = Object.values(WORDS);
  const isOptional = ({ key, text }: SourceString) =>
    !read.catalogue && (key === 'deck.title' || (key.startsWith('label.') && own.includes(text)));
  const languages = { source: game.language, target: name };
  const notation = new DeckNotation(game.settings.replace);
  const hasIcon = (icon: string) => project.icons.need(icon, () => ({ file: '' }), ignoreProblems) !== undefined;
  const review =
    name === PSEUDO
      ? pseudoReview(strings.all, notation)
      : reviewTranslations(strings.all, { ...read, columns, isOptional }, languages, { notation, hasIcon }, problems);
  const { translations, ...counts } = review;
  const translationsOf = <Kind extends SourceString>(some: readonly Kind[]) =>
    new Map(
      some.flatMap((string): [Kind, Translated][] => {
        const translated = translations.get(string);
        return translated ? [[string, translated]] : [];
      }),
    );
  // A translation comes trimmed, but the spaces at a label's ends may be what separates it from its neighbours.
  const labels = new Map(
    Array.from(translationsOf(strings.labels), ([{ text }, translated]) => [
      text,
      { place: translated.place, text: text.replace(text.trim(), () => translated.text.trim()) },
    ]),
  );
  return {
    ...project,
    ...translateData(project, name === PSEUDO ? game.language : name, translationsOf(strings.data)),
    rulebook:
      rulebook &&
      attempt(problems.report, () =>
        rulebookOf(new TranslatedRulebook(rulebook.source, translationsOf(strings.passages))),
      ),
    translation: { ...counts, name, fields: strings.fields, label: (text) => labels.get(text) },
  };
}

function pseudoReview(strings: readonly SourceString[], notation: DeckNotation): TranslationReview {
  const translations = new Map(
    strings.map((string) => [string, { text: pseudoTranslate(string, notation.for(string)), place: string.place }]),
  );
  return { translations, translated: strings.length, stale: 0, missing: 0 };
}

const REMEMBERED_RULEBOOKS = 4;
const programs = new RecentMap<string, Template['program']>(REMEMBERED_RULEBOOKS);

/** After an edit to a card, the rulebook need not be parsed again. Only its places in the catalogue may have moved. */
const rulebookOf = (source: TranslatedRulebook): Template => ({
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
