import { basename } from 'pathe';
import { unique } from '../../base/collections.ts';
import { filesAround, identityOf, kindOfPath } from '../../base/files.ts';
import { counted, listedInQuotes } from '../../base/messages.ts';
import { isPicturePath } from '../../base/picture-paths.ts';
import { Fault, type Place, Problems, startOfFile } from '../../base/problems.ts';
import { placeOf, placeOfKey } from '../../base/values.ts';
import { readsAsSentence } from '../../checks/translation/untranslated.ts';
import type { ImportedString } from '../../formats/exchange.ts';
import { BUILT_IN_FIELDS, type Card, type Component, columnsRead, type Game } from '../../model/game.ts';
import { deckFactsOf } from '../../model/read/deck-facts.ts';
import { isLanguageField, splitLanguage } from '../../model/read/language-columns.ts';
import { readDeck } from '../../model/read/read-deck.ts';
import { isSpreadsheet, isWorkbook, splitDeckPath } from '../../model/read/read-file.ts';
import {
  type CardTranslation,
  differsFromSource,
  fieldNames,
  pairCards,
  translationsAt,
  translationsInColumns,
} from '../../model/translation/card-translations.ts';
import { CARD_TEXTS } from '../../model/translation/deck-strings.ts';
import { readImport } from '../../model/translation/exchange/index.ts';
import { readIfTranslationSheet } from '../../model/translation/exchange/sheet.ts';
import { hasWords } from '../../model/translation/strings.ts';
import type { Project } from '../../template/project.ts';

/** The translations in a file of cards, or in the deck's own language columns. */
export interface ImportedCards {
  readonly translations: readonly CardTranslation[];
  /** The fields in which the file has other words than the deck. */
  readonly fields: readonly string[];
}

/** These say how a card prints, in whatever language. */
const SETTINGS = ['id', 'count', 'template', 'assumed', 'allow'];

/** The other file need not be a sound deck. Only the problems that damage its words are reported. */
const DAMAGING_CODES = [
  'formula-error',
  'unsure-encoding',
  'stray-cell',
  'duplicate-column',
  'syntax',
  'needs-quotes',
  'no-cards',
];

const isReference = ({ text }: CardTranslation) =>
  isPicturePath(text) || /^(https?:\/\/\S+|\S+\.(svg|pdf|psd))$/i.test(text);

export const mayHoldCards = (path: string) => isSpreadsheet(path) || /\.(ya?ml|json)$/i.test(path);

/** Reads a file of cards, or else one of strings, such as `--export` writes. */
export async function importFile(
  project: Project,
  typed: string,
  language: string,
  components: readonly Component[],
  problems: Problems,
): Promise<{ cards?: ImportedCards; strings?: readonly ImportedString[] }> {
  const { game, files } = project;
  const { host } = files;
  const { path, sheet } = splitDeckPath(host, typed);
  if (kindOfPath(host, path) !== 'file' || !mayHoldCards(path))
    return { strings: await readImport(host, typed, language, problems.report) };
  const isOwn = game.files?.some(
    (file) =>
      identityOf(host, files.label(file.path)) === identityOf(host, path) && (sheet ?? file.sheet) === file.sheet,
  );
  const mayHoldStrings = !isOwn && isSpreadsheet(path) && sheet === undefined;
  const strings = mayHoldStrings && (await readIfTranslationSheet(host, path, language, problems.report));
  if (strings) return { strings };
  const all = isOwn
    ? translationsInColumns(game, language)
    : await translationsInFile(project, path, sheet, language, components, problems);
  if (!all.some(differsFromSource) && !problems.fails()) {
    const [message, hint] = isOwn
      ? [
          `the deck's own cards have no column in ${language}`,
          `head such columns name_${language}, text_${language} and so on${isWorkbook(path) ? `; or name the sheet in ${language}, as in ${path}#SHEET` : ''}`,
        ]
      : ['the words in this file are the same as in the deck', `name the file of the cards in ${language}`];
    throw new Fault('wrong-language', startOfFile(path), message, hint);
  }
  const translations = isOwn
    ? all
    : all.filter((each) => !isReference(each) && (differsFromSource(each) || !readsAsSentence(each.text)));
  const copies = all.filter((each) => !isOwn && !differsFromSource(each) && readsAsSentence(each.text));
  if (copies.length > 0)
    problems.note(
      `${counted(copies.length, 'text is', 'texts are')} the same in ${typed} as in the deck, and not imported.`,
    );
  const changed = translations.filter((each) => differsFromSource(each) && hasWords(each.original));
  return { cards: { translations, fields: [...new Set(changed.map(({ field }) => field))] } };
}

async function translationsInFile(
  { files, rules, game }: Project,
  path: string,
  sheet: string | undefined,
  language: string,
  components: readonly Component[],
  problems: Problems,
) {
  const reading = new Problems();
  const around = filesAround(files.host, path);
  around.onGuess = problems.note;
  const factsFor = async () => ({ ...deckFactsOf(files, rules), hasRules: false });
  const settings = {
    columns: Object.assign({}, game.settings.columns, ...components.map((each) => each.settings.columns)),
    language,
  };
  const other = await readDeck(around, basename(path), reading, { sheet, factsFor, settings });
  for (const problem of reading.list())
    if (DAMAGING_CODES.includes(problem.code) || (!other && problem.severity === 'error')) problems.merge(problem);
  if (!other || problems.fails()) return [];

  const piecesOf = (some: readonly Component[]) => game.cards.filter(({ component }) => some.includes(component));
  // A file with more cards than the chosen components have must hold others too.
  const cards = other.cards.length > piecesOf(components).length ? game.cards : piecesOf(components);
  const [own, theirs] = [fieldsOf({ ...game, cards }), fieldsOf(other)];
  const columns = other.languageFields?.filter((each) => each.language === language) ?? [];
  const named = languageOf(other) ?? language;
  if (columns.length === 0 && named.split('-')[0] !== language.split('-')[0]) {
    const place = other.settings.language ? placeOf(other.settings, 'language') : startOfFile(path);
    throw wrongLanguage(place, named, language);
  }
  // Beside language columns, the plain ones are the source text, and so tell which card a row is.
  const shared = theirs.filter((name) => own.includes(name) && (columns.length > 0 || !CARD_TEXTS.includes(name)));
  const { pairs, by } = pairCards(cards, other.cards, shared, path);
  reportPairing(other.cards, pairs, by, path, problems);
  if (columns.length > 0) {
    return [...pairs].flatMap(([{ fields }, card]) =>
      columns.flatMap(({ field, of }) => translationsAt(card, of, fields, field, fields)),
    );
  }
  const paired = piecesOf(unique(Array.from(pairs.values(), ({ component }) => component)));
  const fields = pairFields(fieldsOf({ ...game, cards: paired }), theirs, other, problems);
  return [...pairs].flatMap(([row, card]) =>
    fields.flatMap(([name, field]) => translationsAt(card, field, row.fields, name)),
  );
}

export function wrongLanguage(place: Place, named: string | undefined, wanted: string, code = named): Fault {
  const hint = `import it with "scrollwork translate ${code}", or correct the language in the file`;
  return new Fault('wrong-language', place, `this file is for ${named}, not ${wanted}`, hint);
}

/** The language that a file's settings name, or a heading such as `name_fr`. */
function languageOf(game: Game): string | undefined {
  const column = columnsRead(game).find(({ field }) => field === 'name' || field === 'text');
  return game.settings.language ?? splitLanguage(column?.label.replaceAll('"', '') ?? '')?.language;
}

/** The fields that could hold words, in the order of their columns. */
function fieldsOf({ cards, languageFields }: Game): string[] {
  return fieldNames(cards).filter((name) => !SETTINGS.includes(name) && !isLanguageField(languageFields, name));
}

function reportPairing(
  others: readonly Card[],
  pairs: ReadonlyMap<Card, Card>,
  by: string | undefined,
  path: string,
  problems: Problems,
): void {
  const [first] = pairs;
  if (by === undefined && first) {
    const message = `the cards have no ids, so they are matched by their order: "${first[0].name}" is "${first[1].name}", and so on`;
    const hint = 'look the cards over, or give each the same id in both files';
    problems.report('unchecked-translation', placeOf(first[0].fields), message, hint);
  } else if (by !== 'id') problems.note(`The cards in ${path} are matched to the deck's by "${by}".`);
  const unknown = others.filter((card) => !pairs.has(card));
  if (!unknown[0]) return;
  const names = unknown.map(({ name, fields }) => String(fields[by ?? 'id'] ?? name));
  const message = `the deck has no card with the ${by} ${listedInQuotes(names, 'and')}, so ${counted(unknown.length, 'card is', 'cards are')} not imported`;
  const hint = `if such a card is in the game, correct its ${by}`;
  problems.report('unknown-key', placeOf(unknown[0].fields, by), message, hint);
}

/** Pairs the other file's fields with the deck's. A heading in another language is known by where it stands. */
function pairFields(own: readonly string[], theirs: readonly string[], other: Game, problems: Problems) {
  return theirs.flatMap((name, index): [string, string][] => {
    if (own.includes(name)) return [[name, name]];
    const holder = other.cards.find(({ fields }) => hasWords(String(fields[name] ?? '')))?.fields;
    if (!holder) return [];
    const field = own[index] ?? '';
    const areBothBuiltIn = BUILT_IN_FIELDS.includes(name) && BUILT_IN_FIELDS.includes(field);
    if (own.length === theirs.length && !theirs.includes(field) && !areBothBuiltIn) {
      problems.note(`The column ${name} is imported as ${field}, which stands in the same place in the deck.`);
      return [[name, field]];
    }
    const message = `no card of the deck has a field "${name}", so that is not imported`;
    const hint = 'if it translates a field, give it the same heading';
    problems.report('unknown-key', placeOfKey(holder, name), message, hint);
    return [];
  });
}
