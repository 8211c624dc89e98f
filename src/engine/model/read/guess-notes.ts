import { listed } from '../../base/english.ts';
import { ColumnContent, countIn, type SourceColumn } from './column-content.ts';
import { certaintyOf, endsAs, isNumberingWord, meaningsOf, surelyMeans } from './vocabulary.ts';

/**
 * Tells the guesses that decide how many cards print and what they are called, and the `others` that might be the count.
 * `guessed` gives the columns that stand for a field under another heading.
 */
export function guessNotes(
  guessed: (field: string) => readonly SourceColumn[],
  others: readonly SourceColumn[],
  isCounted: boolean,
): string[] {
  const guesses = [
    ...guessed('name').map(({ label }) => `${label} is read as the name`),
    ...guessed('count').map(({ label }) => `${label} is read as the number of copies`),
    ...guessed('back').flatMap(({ heading, label }) => (heading ? [] : `${label} prints on the back`)),
  ];
  const notes = guesses.length > 0 ? [`${guesses.join(', and ')}.`] : [];
  for (const { label, content } of guessed('count'))
    if (content().cells.some((cell) => countIn(cell) === undefined))
      notes.push(`if ${label} is a value that should print on the cards, give it another heading.`);
  const rivals = others.filter((column) => (!isCounted || surelyMeans(column.heading, 'count')) && mayBeCount(column));
  if (rivals.length === 0) return notes;
  const question = `${listed(rivals.map(({ label }) => label))} is the number of copies`;
  if (isCounted) return guesses.length > 0 ? [...notes, `if ${question} instead, give it the heading "count".`] : notes;
  return [...notes, `each card prints once. If ${question}, give it the heading "count".`];
}

function mayBeCount({ heading, content: contentOf }: SourceColumn): boolean {
  const content = contentOf();
  const isRowNumber =
    content.isSeries && content.variety === 1 && (content.cells.length > 3 || isNumberingWord(heading));
  if (content.fill === 0 || isRowNumber || content.cells.every((cell) => countIn(cell) === 1)) return false;
  if (certaintyOf(heading, 'count') && (certaintyOf(heading, 'count') !== 'maybe' || !content.isText)) return true;
  const isOther =
    meaningsOf(heading).some(({ role }) => role === 'stat' || role === 'cost') || endsAs(heading, 'bookkeeping');
  // One cell that is no number would be no reason to keep silent.
  const numbers = new ColumnContent(content.cells.filter((cell) => countIn(cell) !== undefined));
  return !isOther && content.fill >= 0.3 && numbers.cells.length >= content.cells.length * 0.8 && numbers.isCountLike;
}
