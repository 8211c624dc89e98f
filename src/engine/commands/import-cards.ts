import { basename, extname } from 'pathe';
import { filesAround, identityOf, kindOfPath } from '../base/files.ts';
import { counted, listedInQuotes } from '../base/messages.ts';
import { isPicturePath } from '../base/picture-paths.ts';
import { Fault, Problems } from '../base/problems.ts';
import { placeOf, placeOfKey } from '../base/values.ts';
import { readsAsSentence } from '../checks/translation/untranslated.ts';
import { BUILT_IN_FIELDS, type Card, type Game } from '../model/game.ts';
import { deckFactsOf } from '../model/read/deck-facts.ts';
import { isLanguageField, splitLanguage } from '../model/read/language-columns.ts';
import { readDeck } from '../model/read/read-deck.ts';
import { isSpreadsheet, isWorkbook, splitDeckPath } from '../model/read/read-file.ts';
import {
  type CardTranslation,
  differsFromSource,
  translationsAt,
  translationsInColumns,
} from '../model/translation/card-translations.ts';
import { isTranslationSheet } from '../model/translation/exchange/sheet.ts';
import { pairCards } from '../model/translation/pair-cards.ts';
import { hasWords } from '../model/translation/strings.ts';
import type { Project } from '../template/project.ts';

/** Translations that come as cards. */
export interface ImportedCards {
  readonly given: readonly CardTranslation[];
  /** Those in which the file has other words than the deck. */
  readonly fields: readonly string[];
}

/** These say how a card prints, in whatever language. */
const SETTINGS = ['id', 'count', 'template', 'assumed', 'allow'];

/** What is wrong with the other file as a deck of its own is no matter. Whatever spoils its words is. */
const SPOILING = [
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

/** Undefined if the file is not one of cards, as one that `--export` wrote is not. */
export async function importCards(
  project: Project,
  typed: string,
  language: string,
  problems: Problems,
): Promise<ImportedCards | undefined> {
  const { host } = project.files;
  const { path, sheet } = splitDeckPath(host, typed);
  if (kindOfPath(host, path) !== 'file' || !(isSpreadsheet(path) || /^\.(ya?ml|json)$/i.test(extname(path))))
    return undefined;
  const { game, files } = project;
  const isOwn = game.files?.some(
    (file) =>
      identityOf(host, files.label(file.path)) === identityOf(host, path) && (sheet ?? file.sheet) === file.sheet,
  );
  if (!isOwn && isSpreadsheet(path) && sheet === undefined && (await isTranslationSheet(host, path, language)))
    return undefined;
  const all = isOwn
    ? translationsInColumns(game, language)
    : await givenInFile(project, path, sheet, language, problems);
  if (!all.some(differsFromSource) && !problems.fails()) {
    const [message, hint] = isOwn
      ? [
          `the deck's own cards have no column in ${language}`,
          `head such columns name_${language}, text_${language} and so on${isWorkbook(path) ? `; or name the sheet in ${language}, as in ${path}#SHEET` : ''}`,
        ]
      : ['the words in this file are the same as in the deck', `name the file of the cards in ${language}`];
    throw new Fault('wrong-language', { file: path, line: 1, column: 1 }, message, hint);
  }
  const given = isOwn
    ? all
    : all.filter((each) => !isReference(each) && (differsFromSource(each) || !readsAsSentence(each.text)));
  const copies = all.filter((each) => !isOwn && !differsFromSource(each) && readsAsSentence(each.text));
  if (copies.length > 0)
    problems.note(
      `${counted(copies.length, 'text is', 'texts are')} the same in ${typed} as in the deck, and not imported.`,
    );
  return {
    given,
    fields: [
      ...new Set(given.flatMap((each) => (differsFromSource(each) && hasWords(each.original) ? each.field : []))),
    ],
  };
}

async function givenInFile(
  project: Project,
  path: string,
  sheet: string | undefined,
  language: string,
  problems: Problems,
) {
  const other = await readOther(project, path, sheet, language, problems);
  if (!other) return [];
  const { cards } = project.game;
  const [own, theirs] = [fieldsOf(project.game), fieldsOf(other)];
  const columns = other.languageFields?.filter((each) => each.language === language) ?? [];
  const named = languageOf(other) ?? language;
  if (columns.length === 0 && named.split('-')[0] !== language.split('-')[0]) {
    const hint = `import it with "scrollwork translate ${named}", or correct the language in the file`;
    throw new Fault(
      'wrong-language',
      other.settings.language ? placeOf(other.settings, 'language') : { file: path, line: 1, column: 1 },
      `this file is for ${named}, not ${language}`,
      hint,
    );
  }
  // Beside language columns, the plain ones are the source text, and so tell which card a row is.
  const shared = theirs.filter(
    (name) => own.includes(name) && (columns.length > 0 || !['name', 'text', 'flavor'].includes(name)),
  );
  const { pairs, by } = pairCards(cards, other.cards, shared, path);
  reportPairing(other.cards, pairs, by, path, problems);
  if (columns.length > 0) {
    return [...pairs].flatMap(([{ fields }, card]) =>
      columns.flatMap(({ field, of }) => translationsAt(card, of, fields, field, fields)),
    );
  }
  const fields = pairFields(own, theirs, other, problems);
  return [...pairs].flatMap(([row, card]) =>
    fields.flatMap(([name, field]) => translationsAt(card, field, row.fields, name)),
  );
}

async function readOther(
  { files, rules, game }: Project,
  path: string,
  sheet: string | undefined,
  language: string,
  problems: Problems,
) {
  const own = new Problems();
  const door = filesAround(files.host, path);
  door.onGuess = problems.note;
  const modelFor = async () => ({ ...deckFactsOf(files, rules), hasRules: false });
  const other = await readDeck(door, basename(path), own, {
    sheet,
    factsFor: modelFor,
    settings: { columns: game.settings.columns, language },
  });
  for (const found of own.list())
    if (SPOILING.includes(found.code) || (!other && found.severity === 'error')) problems.retell(found);
  return problems.fails() ? undefined : other;
}

/** As a file's settings say, or a heading such as `name_fr`. */
function languageOf({ settings, files }: Game): string | undefined {
  const column = files
    ?.flatMap(({ columns = [] }) => columns)
    .find(({ field }) => field === 'name' || field === 'text');
  return settings.language ?? splitLanguage(column?.label.replaceAll('"', '') ?? '')?.language;
}

/** In the order of their columns. */
function fieldsOf({ cards, languageFields }: Game): string[] {
  const names = new Set(cards.flatMap(({ fields }) => Object.keys(fields)));
  return [...names].filter((name) => !SETTINGS.includes(name) && !isLanguageField(languageFields, name));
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
    problems.report(
      'unchecked-translation',
      placeOf(first[0].fields),
      message,
      'look the cards over, or give each the same id in both files',
    );
  } else if (by !== 'id') problems.note(`The cards in ${path} are matched to the deck's by "${by}".`);
  const strays = others.filter((card) => !pairs.has(card));
  if (!strays[0]) return;
  const names = listedInQuotes(
    strays.map(({ name, fields }) => String(fields[by ?? 'id'] ?? name)),
    'and',
  );
  const message = `the deck has no card with the ${by} ${names}, so ${counted(strays.length, 'card is', 'cards are')} not imported`;
  problems.report(
    'unknown-key',
    placeOf(strays[0].fields, by),
    message,
    `if such a card is in the game, correct its ${by}`,
  );
}

/** Each of the other file's fields with the deck's. A heading in another language is known by where it stands. */
function pairFields(
  own: readonly string[],
  theirs: readonly string[],
  other: Game,
  problems: Problems,
): [string, string][] {
  return theirs.flatMap((name, index): [string, string][] => {
    if (own.includes(name)) return [[name, name]];
    const holder = other.cards.find(
      ({ fields }) => fields[name] !== undefined && hasWords(String(fields[name])),
    )?.fields;
    if (!holder) return [];
    const field = own[index] ?? '';
    if (
      own.length === theirs.length &&
      !theirs.includes(field) &&
      !(BUILT_IN_FIELDS.includes(name) && BUILT_IN_FIELDS.includes(field))
    ) {
      problems.note(`The column ${name} is imported as ${field}, which stands in the same place in the deck.`);
      return [[name, field]];
    }
    const message = `no card of the deck has a field "${name}", so that is not imported`;
    problems.report(
      'unknown-key',
      placeOfKey(holder, name),
      message,
      'if it translates a field, give it the same heading',
    );
    return [];
  });
}
