import { listed } from '../../base/messages.ts';
import { isWebAddress } from '../../base/picture-paths.ts';
import type { Fields } from '../../base/values.ts';
import { BUILT_IN_FIELDS, type ColumnReading, type LanguageField } from '../game.ts';
import { ColumnContent, countIn, looksLikeSentence, type ReadContext, type SourceColumn } from './columns.ts';
import { languageOf, type PairedLanguages, pairLanguages, splitLanguage } from './language-columns.ts';
import {
  certaintyOf,
  endsAs,
  headingWords,
  isGameValue,
  isNumberingWord,
  loosely,
  mayMean,
  meaningsOf,
  NAMES_BACKS,
  surelyMeans,
  usualHeadings,
} from './vocabulary.ts';

// Decides which field each column of a spreadsheet, or each key of a YAML or JSON file, stands for.

interface Assignment extends ColumnReading {
  /** Whether the value stays under the heading's own name as well. */
  readonly keepsOwn: boolean;
}

interface AssignContext extends Pick<ReadContext, 'deck' | 'language'> {
  /** Whether any card's text has a placeholder of this name. */
  isInText(name: string): boolean;
  /** Whether `each:` gives this field its values. */
  isGenerated?(name: string): boolean;
  /** Cards in YAML or JSON may go by their ids, so a name column is looked for less eagerly there. */
  readonly isTable: boolean;
}

export interface FieldAssignments {
  /** There is one for each column, in order. */
  readonly assignments: readonly Assignment[];
  readonly languageFields: readonly LanguageField[];
  /** The language of the columns that print, if every heading names one. */
  readonly language?: string;
  readonly notes: readonly string[];
}

/** Cards that have their columns in common. */
export interface CardBatch extends FieldAssignments {
  readonly records: readonly Fields[];
}

const FIELD_ROLES = ['count', 'name', 'type', 'text', 'flavor', 'art', 'back'] as const;
type FieldRole = (typeof FIELD_ROLES)[number];

const MOST_NAME_LETTERS = 120;

/** Counts come again and again, while a card's number or rank is spread over many values. */
function isNumbering({ cells, isSeries, variety, commonestShare }: ColumnContent, word: string): boolean {
  const isFew = cells.length < 5 && cells[0] !== '1' && !/^(no|nr|numero)$/.test(word);
  return isSeries || (variety === 1 && !isFew) || (!isFew && commonestShare < 0.25);
}

const FITS: Readonly<Record<FieldRole, (content: ColumnContent, heading: string) => boolean>> = {
  count(content, heading) {
    if (certaintyOf(heading, 'count') !== 'maybe') return content.share((cell) => countIn(cell) !== undefined) >= 0.3;
    return content.isCountLike && !(isNumberingWord(heading) && isNumbering(content, headingWords(heading).join('')));
  },
  name: (content, heading) =>
    content.isText && !content.isReferences && (certaintyOf(heading, 'name') !== 'maybe' || nameScore(content) >= 0.5),
  type: (content) => content.isText && !content.isProse && !content.isReferences,
  text: (content) => content.isText && !content.isReferences,
  flavor: (content) => content.isText && !content.isReferences,
  art: (content) => content.cells.length > 0 && !content.mostly((cell) => isWebAddress(cell) || /^[\d.]+$/.test(cell)),
  // A few words over and over are the names of another tool's backs.
  back: (content, heading) =>
    content.isPictures || (!content.isReferences && (content.variety >= 0.5 || !NAMES_BACKS.test(heading))),
};

/** Scores from 0 to 1 how much a column is like names: short, and different on nearly all of the `cards`. */
const nameScore = (content: ColumnContent, cards = content.cells.length) =>
  content.fill *
  Math.min(1, content.distinct / Math.max(1, cards)) *
  (1 - content.share(looksLikeSentence)) *
  (content.distinct < cards && content.cells.length > 9 && content.commonestShare > 0.6 ? 0.3 : 1) *
  (1 - 0.6 * content.share((cell) => /^\S*\d\S*$|^.{1,2}$/.test(cell) && /^\p{ASCII}*$/u.test(cell)));

const isBookkeeping = ({ heading }: SourceColumn) =>
  endsAs(heading, 'bookkeeping') || endsAs(heading, 'remark') || mayMean(heading, 'serial');

/** Returns a test of whether a name is in a placeholder in any of these texts, which are read on first use. */
export function placeholderFinder(texts: () => readonly unknown[]): (name: string) => boolean {
  let names: Set<string> | undefined;
  const namesIn = (text: unknown) => (typeof text === 'string' && text.match(/(?<=\{)[^{},.]+(?=[},.])/g)) || [];
  return (name) => {
    names ??= new Set(texts().flatMap(namesIn));
    return names.has(name);
  };
}

export const assignFields = (columns: readonly SourceColumn[], context: AssignContext): FieldAssignments =>
  new Assigner(columns, context).assign();

class Assigner {
  private readonly chosen = new Map<SourceColumn, { field: string; why: string }>();
  private languages: PairedLanguages = { translations: new Map(), bases: new Map() };

  constructor(
    private readonly columns: readonly SourceColumn[],
    private readonly context: AssignContext,
  ) {}

  assign(): FieldAssignments {
    for (const role of FIELD_ROLES) this.byUsualHeading(role);
    this.findLanguages();
    for (const role of FIELD_ROLES) this.byHeading(role);
    this.findFront();
    if (!this.has('name')) this.findName();
    if (!this.context.deck.isDesigned) this.byContent();
    const assignments = this.columns.map((column) => this.assignmentOf(column));
    const languageFields = Array.from(this.languages.translations, ([{ field }, { of, language }]) => ({
      field,
      of: this.fieldOf(of),
      language,
    }));
    return { assignments, languageFields, language: this.languages.language, notes: this.notes() };
  }

  private fieldOf(column: SourceColumn): string {
    return this.chosen.get(column)?.field ?? column.field;
  }

  private has(field: string): boolean {
    return this.columns.some((column) => this.fieldOf(column) === field);
  }

  private headingOf(column: SourceColumn): string {
    return this.languages.bases.get(column) ?? column.heading;
  }

  private isOpen(column: SourceColumn): boolean {
    const { field, isExact, isSingle } = column;
    return isSingle && !isExact && !this.chosen.has(column) && !this.context.deck.declared.includes(field);
  }

  /** A column that the deck reads by its own name keeps its meaning, whatever it resembles. */
  private isRead({ field }: SourceColumn): boolean {
    return this.context.deck.isRead(field) || this.context.isInText(field);
  }

  private unclaimed(): SourceColumn[] {
    return this.columns.filter(
      (column) =>
        this.isOpen(column) && !this.languages.translations.has(column) && !BUILT_IN_FIELDS.includes(column.field),
    );
  }

  private free(): SourceColumn[] {
    return this.unclaimed().filter((column) => !this.isRead(column));
  }

  private choose(column: SourceColumn | undefined, field: string, why: string): void {
    if (column) this.chosen.set(column, { field, why });
  }

  private byUsualHeading(role: FieldRole): void {
    if (this.has(role)) return;
    const [column] = usualHeadings(role).flatMap((heading) =>
      this.columns.filter((each) => this.isOpen(each) && loosely(each.field) === loosely(heading)),
    );
    this.choose(column, role, 'that is a usual heading for it');
  }

  private byHeading(role: FieldRole): void {
    const { deck } = this.context;
    // A deck with its own templates has already decided what its backs show.
    if (this.has(role) || (role === 'back' && (deck.hasBacks || deck.isDesigned))) return;
    const certainty = (column: SourceColumn) => certaintyOf(this.headingOf(column), role);
    const isOpen = (column: SourceColumn) => !(deck.isDesigned && isNumberingWord(column.heading));
    const fitting = this.free().filter(
      (each) => certainty(each) && isOpen(each) && FITS[role](each.content(), this.headingOf(each)),
    );
    const sure = fitting.filter((column) => certainty(column) !== 'maybe');
    const [fullest] = sure.toSorted((one, other) => other.content().fill - one.content().fill);
    if (fullest) this.choose(fullest, role, 'its heading means that');
    else this.choose(fitting[0], role, 'its heading can mean that, and its cells fit');
  }

  private findLanguages(): void {
    const whole = this.free().filter((column) => languageOf(column.heading) && column.content().isText);
    const isNameless = !this.context.deck.isDesigned && !this.has('name');
    // Two languages side by side are the two sides of a flashcard, and more are translations of a name.
    if (isNameless && whole.length === 2 && !this.has('back') && !this.context.deck.hasBacks)
      for (const [at, field] of ['name', 'back'].entries()) this.choose(whole[at], field, 'it is one of two languages');
    const named = this.columns.flatMap((column) => {
      const language = isNameless && whole.length > 2 && whole.includes(column) && languageOf(column.heading);
      if (language) return { column, base: 'name', language, key: 'name' };
      const isWords = () => column.content().fill === 0 || column.content().isText;
      const split =
        !column.isExact && !this.context.deck.declared.includes(column.field) && splitLanguage(column.heading);
      return split && !this.isRead(column) && isWords()
        ? { column, ...split, key: headingWords(split.base).join('') }
        : [];
    });
    this.languages = pairLanguages(named, this.columns, this.context.language);
  }

  private findFront(): void {
    const front = this.free().find(
      (column) => certaintyOf(this.headingOf(column), 'front') && column.content().fill > 0,
    );
    if (!front || front.field === 'face') return;
    const field = front.content().isPictures ? 'face' : ['name', 'text'].find((each) => !this.has(each));
    if (field && !this.has(field)) this.choose(front, field, 'it is the front of the card');
  }

  private findName(): void {
    const { deck, isTable } = this.context;
    const id = this.columns.find(({ field }) => field === 'id');
    const texts = this.columns.filter((column) => column.isSingle && column.content().isText);
    const text = texts.find((column) => this.fieldOf(column) === 'text');
    if (this.has('face') || (deck.isDesigned && !isTable)) return;
    if (deck.isDesigned) {
      // Templates, translations and approvals may depend on this choice, so it must not change with the cells.
      const first = this.unclaimed().find((column) => texts.includes(column));
      if (!id || texts[0] !== id)
        this.choose(first ?? (id ? undefined : text), 'name', 'it is the first column of text');
      return;
    }
    const candidates = this.unclaimed().filter(
      (column) => texts.includes(column) && !column.content().isReferences && !isBookkeeping(column),
    );
    const type = texts.find((column) => this.fieldOf(column) === 'type');
    const hasWords = text || id || candidates.some((column) => column.content().isProse);
    // Some files give the copies of a card as rows that repeat.
    const distinct = this.columns.map((column) => (isBookkeeping(column) ? 0 : column.content().distinct));
    const cards = Math.max(...distinct, hasWords ? 0 : (texts[0]?.content().cells.length ?? 0) / 2);
    const scores = candidates.map((column) => nameScore(column.content(), cards) * this.nameLikeness(column));
    const best = Math.max(0, ...scores);
    // The built-in face makes a title of ids that are words, and of types that differ from card to card.
    const isTitled =
      (id && texts[0] === id && nameScore(id.content()) >= Math.min(best, 0.8)) ||
      (best < 0.8 && type?.content().isDistinct);
    const isBare = this.columns.every(
      (column) => column === text || ['count', 'type', 'category'].includes(this.fieldOf(column)),
    );
    if (isTitled) return;
    const likeliest = candidates[scores.findIndex((score) => score >= 0.8 * best)];
    if (best >= 0.45) this.choose(likeliest, 'name', 'no heading says "name", and its cells are most like names');
    else if (!hasWords) this.choose(candidates[0], 'name', 'it is the first column of text');
    else if (isTable && isBare && text && text.content().usualWidth <= MOST_NAME_LETTERS)
      this.choose(text, 'name', 'it is all that the cards say');
  }

  /** A heading such as `Spell Name` makes a column a likelier name, and `Clue 1` beside `Clue 2` a less likely one. */
  private nameLikeness(column: SourceColumn): number {
    const heading = this.headingOf(column);
    if (headingWords(heading).some((word) => surelyMeans(word, 'name'))) return 1.5;
    const sibling = heading.replace(/\d+$/, (number) => (Number(number) === 1 ? '2' : '1'));
    const isNumbered = sibling !== heading && this.columns.some((other) => other.heading === sibling);
    return isNumbered || meaningsOf(heading).length > 0 ? 0.35 : 1;
  }

  private byContent(): void {
    // A list of a deck is often typed as "4, Lightning".
    const [first, second] = this.columns;
    const isCount =
      first?.heading === '' && first.content().isCountLike && !first.content().isRising && !first.content().isSeries;
    if (isCount && second?.content().isText && this.isOpen(first) && !this.has('count'))
      this.choose(first, 'count', 'it comes first, and holds small numbers');
    // A path from the top, such as `/img/axe.png`, is part of a web site's address.
    const pictures = this.free().filter(
      ({ field, content }) => field !== 'face' && content().isPictures && !content().mostly((cell) => cell[0] === '/'),
    );
    // The most varied column is the art, since a frame or a symbol is the same on many cards.
    const [art] = pictures.toSorted((one, other) => other.content().distinct - one.content().distinct);
    if (!this.has('art') && !this.has('face')) this.choose(art, 'art', 'its cells name pictures');
    const prose = this.free().find((column) => column.heading === '' && column.content().isProse);
    if (!this.has('text')) this.choose(prose, 'text', 'its cells are sentences');
    const isPair = this.columns.length === 2 && second?.heading === '' && this.isOpen(second);
    const words = isPair ? second.content() : undefined;
    const isAnswers = words?.isText && words.isDistinct && !words.mostly((cell) => /\d|(\s+\S+){3}/.test(cell));
    if (isAnswers && !this.has('count') && !this.context.deck.hasBacks)
      this.choose(second, 'back', 'it pairs words with words, as flashcards do');
  }

  private assignmentOf(column: SourceColumn): Assignment {
    const { heading, label, field: own, isExact } = column;
    const { deck, isInText } = this.context;
    const base = this.languages.bases.get(column);
    const translation = this.languages.translations.get(column);
    const { field = own, why = isExact ? 'it is named so under "columns:", or in quotes' : '' } =
      this.chosen.get(column) ?? {};
    return {
      heading: base ?? heading,
      label,
      field,
      isExact,
      why: translation ? `it is ${translation.of.label} in ${translation.language}` : why,
      keepsOwn: field !== own && !BUILT_IN_FIELDS.includes(own) && (isInText(own) || deck.isUsed(own)),
    };
  }

  /** Notes on the guesses that decide how many cards print and what they are called, and on other possible counts. */
  private notes(): string[] {
    const guessed = (field: string) =>
      [...this.chosen.keys()].filter((column) => this.fieldOf(column) === field && loosely(column.field) !== field);
    const isCounted = this.has('count');
    const guesses = [
      ...guessed('name').map(({ label }) => `${label} is read as the name`),
      ...guessed('count').map(({ label }) => `${label} is read as the number of copies`),
      ...guessed('back').flatMap(({ heading, label }) => (heading ? [] : `${label} prints on the back`)),
    ];
    const notes = guesses.length > 0 ? [`${guesses.join(', and ')}.`] : [];
    for (const { label, content } of guessed('count'))
      if (content().cells.some((cell) => countIn(cell) === undefined))
        notes.push(`if ${label} is a value that should print on the cards, give it another heading.`);
    const rivals = this.free().filter(
      (column) =>
        (!isCounted || surelyMeans(column.heading, 'count')) &&
        !this.context.isGenerated?.(column.field) &&
        mayBeCount(column),
    );
    if (rivals.length === 0) return notes;
    const question = `${listed(rivals.map(({ label }) => label))} is the number of copies`;
    if (isCounted)
      return guesses.length > 0 ? [...notes, `if ${question} instead, give it the heading "count".`] : notes;
    return [...notes, `each card prints once. If ${question}, give it the heading "count".`];
  }
}

function mayBeCount({ heading, content: contentOf }: SourceColumn): boolean {
  const content = contentOf();
  const isRowNumber =
    content.isSeries && content.variety === 1 && (content.cells.length > 3 || isNumberingWord(heading));
  if (content.fill === 0 || isRowNumber || content.cells.every((cell) => countIn(cell) === 1)) return false;
  if (surelyMeans(heading, 'count') || (mayMean(heading, 'count') && !content.isText)) return true;
  const isOther = isGameValue(heading) || endsAs(heading, 'bookkeeping');
  // A few cells that are not numbers are no reason to leave the note out.
  const numbers = new ColumnContent(content.cells.filter((cell) => countIn(cell) !== undefined));
  return !isOther && content.fill >= 0.3 && numbers.cells.length >= content.cells.length * 0.8 && numbers.isCountLike;
}
