import { listed } from '../core/english.ts';
import { isPicturePath } from '../core/picture-paths.ts';
import type { Problems } from '../core/problems.ts';
import type { Deck } from '../deck/deck.ts';
import { facePlanOf, fieldsIn } from '../deck/face-plan.ts';
import { MAIN_FILES } from '../deck/read-deck.ts';
import type { Templates } from './templates.ts';

// Says what the built-in face and back do with a deck's columns, where that could come as a surprise.

const columnsOf = ({ files = [] }: Deck) => files.flatMap(({ columns = [] }) => columns);

function labelsOf(deck: Deck, fields: readonly string[]): string {
  const columns = columnsOf(deck);
  const labelOf = (field: string) => columns.find((each) => each.field === field)?.label ?? `"${field}"`;
  return listed(fields.map(labelOf), 'and');
}

export function noteFieldsLeftOff(deck: Deck, { note }: Problems): void {
  const plan = facePlanOf(deck);
  const isUnused = (field: string) =>
    plan.get(field)?.slot === 'setting' &&
    columnsOf(deck).some((each) => each.field === field) &&
    !deck.cards.some(({ fields }) => isPicturePath(fields[field]));
  // Whoever lists cards in cards.yaml knows what an id is for.
  const isOwnList = deck.files?.every(({ path, columns }) => !columns?.length || MAIN_FILES.includes(path));
  const known = isOwnList ? [] : ['id', 'template', 'back'].filter(isUnused);
  const off = [...known, ...fieldsIn(plan, 'bookkeeping')];
  if (off.length > 0)
    note(
      `Left off the cards as bookkeeping: ${labelsOf(deck, off)}. "scrollwork list --explain" says how to print one.`,
    );
}

/** For a deck with no backs of its own: whether the built-in one has words to show, such as answers. */
export function hasWordsForBacks(deck: Deck, templates: Templates, { note }: Problems): boolean {
  if (!columnsOf(deck).some(({ field }) => /^back/i.test(field))) return false;
  const expressions = templates.all().flatMap(({ source }) => source.text.match(/\{\{[^{}]*/g) ?? []);
  const isShown = (field: string) => expressions.some((each) => each.includes(field));
  const fields = fieldsIn(facePlanOf(deck), 'back').filter((field) => !isShown(field));
  if (fields.length > 0) note(`The backs show ${labelsOf(deck, fields)}. To print the faces alone, add --backs none.`);
  return fields.length > 0;
}
